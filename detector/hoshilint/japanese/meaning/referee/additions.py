"""The ties that the network finds in a sentence and the rules did not."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from hoshilint.claims import Doubt
from hoshilint.japanese.kinds import PAIRING, STATES
from hoshilint.japanese.learned.links import Found, Stance, Thing, Tie
from hoshilint.japanese.meaning import leftovers
from hoshilint.japanese.meaning.drafts import Draft, drafts_of, is_productive
from hoshilint.japanese.meaning.facts import Fact, Ref
from hoshilint.japanese.meaning.ledger import Ledger
from hoshilint.japanese.meaning.referee import blind_spots
from hoshilint.japanese.meaning.referee.asking import is_ruling
from hoshilint.japanese.meaning.referee.chances import CERTAIN, LIKELY, POSSIBLE, SURE, chances_of
from hoshilint.japanese.meaning.referee.ties import RELATIONS, alike, fact_of, referent, thing, tie_of
from hoshilint.japanese.meaning.referee.verdicts import upholds
from hoshilint.japanese.surface.tokens import Token
from hoshilint.japanese.syntax.words import Word

if TYPE_CHECKING:
    from hoshilint.japanese.learned.opinion import Opinion

_ASPECTS_AND_STATES = PAIRING | STATES | {"look"}


class Additions:
    def __init__(self, ledger: Ledger, opinion: "Opinion", since: int) -> None:
        """Ties whose ends both come before `since` were settled with an earlier sentence."""
        self._ledger, self._opinion, self._since = ledger, opinion, since
        self._words = [word for said in ledger.passage for word in said.words]
        self._here = range(min(word.start for word in ledger.words), max(word.start for word in ledger.words) + 1)
        self._found = opinion.ties(POSSIBLE)
        stated = [fact for said in ledger.passage for fact in said.facts if is_productive(fact)]
        self._used = leftovers.used_words(stated)
        upheld = list(self._upheld(stated))
        self._covered = {said for draft in upheld for said in _covered_by(draft, opinion)}
        here = (draft for draft in upheld if draft.clause.start in self._here and chances_of(draft, opinion) is None)
        self._unseen = {tie[:2] for draft in here if (tie := tie_of(draft.claim))}

    def facts(self) -> Iterator[Fact]:
        for found in filter(self._is_new, self._found):
            tie, stance, chance = found
            ends = [self._word_at(token) for token in self._opinion.mentions(tie, stance)]
            if self._is_due(tie, ends) and self._is_likely_enough(found, ends) and (fact := self._fact(tie, ends)):
                is_blind = blind_spots.casts_doubt(tie, ends, self._words, self._opinion.unmet)
                is_sure = chance >= (SURE if min(word.start for word in ends) in self._here else CERTAIN)
                fact.doubt_if(not is_sure or is_blind or self._clashes(found), Doubt.NETWORK)
                fact.doubt_if(self._reuses_sign(tie, ends), Doubt.NETWORK)
                fact.negated = stance is Stance.DENIED
                self._covered.update((same, stance) for same in alike(tie))
                self._used.update(word.start for word in ends)
                yield fact

    def _upheld(self, stated: list[Fact]) -> Iterator[Draft]:
        """Not an earlier sentence's, of a body that only this one names: its claims were made without the name."""
        for fact in stated:
            for draft in drafts_of(fact, 0, 0):
                is_made = fact in self._ledger.facts or draft.near.word.start not in self._here
                if is_made and upholds(draft, self._opinion, may_assert=True):
                    yield draft

    def _is_new(self, found: Found) -> bool:
        """Nor is what is said of a house's lord, where the passage says which body that is."""
        rulings = (tie for tie, stance, _ in self._found if (tie.link, stance) == ("rules", Stance.AFFIRMED))
        is_named = any(Thing("lord", tie.target.name) in found.tie[1:] for tie in rulings)
        # Where the rules have tied the body to a house that the network cannot see, it takes the nearest.
        is_known = found.tie[:2] in self._unseen and found.tie.link in ("in", "rules")
        return found.tie.link in RELATIONS and not (is_named or is_known) and found[:2] not in self._covered

    def _is_due(self, tie: Tie, ends: list[Word]) -> bool:
        """Whether this is the sentence that states it."""
        first, last = sorted(word.start for word in ends)
        if not self._since <= last < self._here.stop:
            return False
        if first not in self._here and (self._is_said_of_body(tie) or not self._has_word_for(tie)):
            return False
        has_ruling = self._opinion.speaks_of_ruling or any(map(is_ruling, self._words))
        return not blind_spots.rules_out(tie, ends, self._ledger.words, self._ledger.facts, has_ruling=has_ruling)

    def _has_word_for(self, tie: Tie) -> bool:
        """An aspect or a state is said in the sentence that has a word left over for it."""
        left = (word for word in self._ledger.words if word.start not in self._used)
        return tie.link in ("in", "rules", "counted", "sign") or any(word.kind in _ASPECTS_AND_STATES for word in left)

    def _is_said_of_body(self, tie: Tie) -> bool:
        """The network has taken a lord for the body that the tie is really said of."""
        named = (other for other, _, _ in self._found if other.link == tie.link and not other.is_of_lord)
        return tie.is_of_lord and any({*other[1:]} & {*tie[1:]} for other in named)

    def _is_likely_enough(self, found: Found, ends: list[Word]) -> bool:
        """Less will do where it explains a body or a house that is left over."""
        if blind_spots.lacks_its_term(found.tie, self._words):
            return found.chance >= SURE and found.tie.link not in ("retro", "drishti")
        if self._reuses_sign(found.tie, ends):
            return found.chance >= CERTAIN
        if found.tie.is_of_lord and ends[0] is ends[1]:  # A ruler at home, with its house named only once
            return found.chance >= SURE
        is_left_over = any(word.start not in self._used for word in ends)
        return found.chance >= LIKELY or (is_left_over and blind_spots.is_of_house(found.tie, ends))

    def _reuses_sign(self, tie: Tie, ends: list[Word]) -> bool:
        """The rules seldom give a sign to the wrong body."""
        return tie.link == "sign" and ends[1].start in self._used

    def _clashes(self, found: Found) -> bool:
        """A likelier tie, a sure one or one of the rules' gives its body another place, or its house another ruler."""
        tie = found.tie
        affirmed = (other for other in self._found if other.stance is found.stance is Stance.AFFIRMED)
        rivals = (other for other in affirmed if other.tie != tie and other.chance > min(found.chance, SURE))
        stated = (other for other, stance in self._covered if stance is found.stance and found.chance < CERTAIN)
        likelier = [other for other in (*(rival.tie for rival in rivals), *stated) if other.link == tie.link]
        if tie.link == "rules":  # A house may have a traditional ruler and a modern one.
            return found.chance < CERTAIN and any(other.target == tie.target for other in likelier)
        return tie.link in ("in", "sign") and any(other.subject == tie.subject for other in likelier)

    def _fact(self, tie: Tie, ends: list[Word]) -> Fact | None:
        subject, target = referent(tie.subject, ends[0], tie.link), referent(tie.target, ends[1], tie.link)
        if subject is None or target is None:
            return None
        if tie.link == "counted":
            return self._counted(fact_of(tie.link, _clause(ends), subject, target), tie.target)
        if target.sort == "house":
            # An origin in the passage is spent if the network has counted another house from it.
            is_spent = any(found.tie.link == "counted" and found.tie.target != tie.target for found in self._found)
            target = self._ledger.as_earlier_counted(target, self._opinion.start if is_spent else target.start)
        return fact_of(tie.link, _clause(ends), subject, target)

    def _counted(self, fact: Fact, house: Thing) -> Fact | None:
        """None where the network cannot say from which body."""
        origin = next((found for found in self._found if found.tie[:2] == ("origin", house)), None)
        if origin is None or fact.target is None:
            return None
        word = self._word_at(self._opinion.mentions(origin.tie, origin.stance)[1])
        fact.target.origin = Ref("body", origin.tie.target.name, word)
        fact.doubt_if(origin.chance < SURE, Doubt.NETWORK)
        return fact

    def _word_at(self, token: Token) -> Word:
        """A term that the syntax has merged into another word has none of its own."""
        words = (word for word in self._words if word.start <= token.start < word.end)
        kind, value = token.term[:2] if token.term else ("noun", "")
        return min(words, key=lambda word: word.kind != kind, default=Word(kind, value, "", token.start, token.end))


def _covered_by(draft: Draft, opinion: "Opinion") -> Iterator[tuple[Tie, Stance]]:
    """The ties that would only say again what the rules have said, perhaps knowing less of the context."""
    claim, tie = draft.claim, tie_of(draft.claim)
    if tie is None:
        return
    is_unseen = chances_of(draft, opinion) is None
    stances = (Stance.AFFIRMED, Stance.DENIED) if is_unseen else (Stance.DENIED if claim.negated else Stance.AFFIRMED,)
    ties = [tie, *([tie._replace(link="in")] if tie.link == "counted" and is_unseen else [])]
    owner = draft.near.owner
    if owner and tie.subject.sort == "body" and (place := thing(owner.value)) and tie.link != "rules":
        ties += [one._replace(subject=Thing("lord", place.name)) for one in ties]
    yield from ((same, stance) for one in ties for same in alike(one) for stance in stances)


def _clause(ends: list[Word]) -> Word:
    """The lowest word over both, or else the later one's main clause."""
    earlier, later = sorted(ends, key=lambda word: word.start)
    while later.parent and (earlier is later or earlier not in later.walk()):
        later = later.parent
    return later
