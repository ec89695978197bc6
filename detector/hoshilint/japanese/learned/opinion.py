"""What the network makes of one passage: for each link between two things, how likely each stance is."""

from collections.abc import Sequence
from operator import attrgetter

import numpy as np

from hoshilint.japanese.learned.features import Encoded
from hoshilint.japanese.learned.links import LINKS, SORTS, Found, Stance, Thing, Tie
from hoshilint.japanese.learned.network import trained
from hoshilint.japanese.learned.passages import speaks_of_ruling
from hoshilint.japanese.surface.tokens import Token

_NAMES = tuple(LINKS)
IS_MUTUAL = np.array([link.is_mutual for link in LINKS.values()])
_IS_STATE = np.array([not link.targets for link in LINKS.values()])
_IS_SAID = np.isin(list(Stance), (Stance.AFFIRMED, Stance.DENIED))
_FITS = np.array([[[link.fits(one, other) for link in LINKS.values()] for other in SORTS] for one in SORTS])


def possible(things: Sequence[Thing]) -> "np.typing.NDArray[np.bool_]":
    """For each two things, the links that their sorts allow."""
    sorts = np.array([SORTS.index(thing.sort) for thing in things])
    allowed: np.typing.NDArray[np.bool_] = _FITS[sorts[:, None], sorts] & (np.eye(len(things))[..., None] == _IS_STATE)
    return allowed


class Opinion:
    def __init__(self, passage: Encoded, tokens: Sequence[Token]) -> None:
        self.start, self.end = tokens[0].start, tokens[-1].end
        self.names_birth_chart = any(token.term and token.term[:2] == ("scope", "natal") for token in tokens)
        self.speaks_of_ruling = speaks_of_ruling(passage)
        self.unmet = {
            token.start for token, row in zip(tokens, passage.rows[1:], strict=True) if not trained().has_met(row)
        }
        self._tokens = [tokens[mention.at - 1] for mention in passage.mentions]
        self._things = list(dict.fromkeys(mention.thing for mention in passage.mentions))
        self._members = np.array([[mention.thing == thing for mention in passage.mentions] for thing in self._things])
        odds = np.exp(trained().scores(passage).clip(-40, 40))
        self._odds = odds + odds.transpose(1, 0, 2, 3) * IS_MUTUAL[:, None]
        # Any two mentions may be the ones that tie their things.
        members = self._members.astype(np.float32)
        summed = np.tensordot(members, np.tensordot(members, self._odds, (1, 1)), (1, 1))
        summed = np.concatenate([np.ones_like(summed[..., :1]), summed * possible(self._things)[..., None]], axis=-1)
        self._chances = summed / summed.sum(-1, keepdims=True)

    def chances(self, tie: Tie) -> list[float] | None:
        """By stance. None where the passage does not mention both ends."""
        if tie.subject not in self._things or tie.target not in self._things:
            return None
        found: list[float] = self._chances[self._place(tie)].tolist()
        return found

    def ties(self, least: float) -> list[Found]:
        """Those that are affirmed or denied with at least this chance, the likeliest first."""
        found = []
        for one, other, link, stance in np.argwhere((self._chances >= least) & _IS_SAID).tolist():
            if one < other or not IS_MUTUAL[link]:
                tie = Tie(_NAMES[link], self._things[one], self._things[other])
                found.append(Found(tie, Stance(stance), float(self._chances[one, other, link, stance])))
        return sorted(found, key=attrgetter("chance"), reverse=True)

    def mentions(self, tie: Tie, stance: Stance) -> tuple[Token, Token]:
        """The two that the network has most in mind."""
        one, other, link = self._place(tie)
        odds = self._odds[:, :, link, stance - 1] * self._members[one, :, None] * self._members[other]
        subject, target = divmod(int(odds.argmax()), len(self._tokens))
        return self._tokens[subject], self._tokens[target]

    def _place(self, tie: Tie) -> tuple[int, int, int]:
        return self._things.index(tie.subject), self._things.index(tie.target), _NAMES.index(tie.link)
