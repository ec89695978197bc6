"""Asks the network about a hard sentence, and applies its opinion to what the rules made of it."""

from typing import TYPE_CHECKING

from hoshilint.claims import Claim, Doubt, Voice
from hoshilint.common.forking import import_whole
from hoshilint.japanese.kinds import RULING
from hoshilint.japanese.learned.passages import Passages
from hoshilint.japanese.meaning.drafts import Draft, is_productive
from hoshilint.japanese.meaning.ledger import Ledger
from hoshilint.japanese.meaning.referee import asking, blind_spots, charts, verdicts
from hoshilint.japanese.meaning.referee.additions import Additions
from hoshilint.japanese.meaning.referee.chances import SURE
from hoshilint.japanese.meaning.referee.ties import RULE
from hoshilint.japanese.scope.cues import Cues
from hoshilint.japanese.scope.motion import is_forecast
from hoshilint.japanese.syntax.words import Word

if TYPE_CHECKING:
    from hoshilint.japanese.learned.opinion import Opinion


class Referee:
    def __init__(self, passages: Passages, ledger: Ledger, cues: Cues, *, asks: bool) -> None:
        self._passages, self._ledger, self._asks = passages, ledger, asks
        self._cues, self._index = cues, 0
        self._opinions: dict[range, Opinion | None] = {}  # only the latest passage's
        self._opinion: Opinion | None = None  # on this sentence, if it is hard
        self._may_assert = True  # Not in a supposition that began before the passage, which the network cannot see.
        self.confirmed: set[int] = set()  # the ids of the claims that the network is sure of

    def open(self, index: int) -> None:
        """Of the segment that is read next."""
        self._index, self._opinion = index, None
        if index in self._passages.around and self._passages.around[index].start == index:
            tone = self._ledger.voices.paragraph
            self._may_assert = tone.voice is Voice.ASSERTED and not tone.textbook

    def hear(self) -> None:
        """Adds to the ledger what the rules have missed in the sentence."""
        ledger, passage = self._ledger, self._passages.around.get(self._index)
        if passage is None or not (self._asks and ledger.words and self._is_hard(passage)):
            return
        since = min(word.start for word in ledger.words) if passage in self._opinions else 0
        if passage not in self._opinions:
            self._opinions = {passage: self._ask(passage)}
        self._opinion = self._opinions[passage]
        if self._opinion and self._may_assert:
            ledger.facts += [*Additions(ledger, self._opinion, since).facts()]

    def upholds(self, draft: Draft) -> bool:
        if self._opinion is None or draft.claim.rule in (RULE, "hunch"):
            return True
        return verdicts.upholds(draft, self._opinion, may_assert=self._may_assert)

    def weigh(self, claims: list[tuple[Claim, Draft]]) -> None:
        """The sentence's claims, once they have their charts."""
        if self._opinion is None:
            return
        has_sky = is_forecast(self._cues) or self._passages.has_dates_or_transits
        for claim, draft in claims:
            if charts.weigh(claim, draft, self._opinion, has_sky=has_sky):
                self.confirmed.add(id(claim))
            if blind_spots.is_misled(claim, [other for other, _ in claims], self._ledger.words):
                claim.doubt(Doubt.NETWORK)
        charts.doubt_two_seats(claims)

    def explained(self) -> set[int]:
        """Where each word starts that a sure tie accounts for, though no fact of this sentence is made of it.

        Those are its words for ruling, and the first end of a tie that a later sentence completes.
        """
        opinion, words = self._opinion, self._ledger.words
        if opinion is None or not self._may_assert:
            return set()
        sure, last = opinion.ties(SURE), max(word.start for word in words)
        ends = (sorted(token.start for token in opinion.mentions(tie, stance)) for tie, stance, _ in sure)
        has_ruler = any(found.tie.link == "rules" for found in sure)
        titles = {word.start for word in words if has_ruler and word.kind in RULING}
        return titles | {first for first, second in ends if second > last}

    def unread(self) -> tuple[Word, Word] | None:
        """金星がいるのは9ハウスの隣です: a house that neither reader can use, with the sentence's first body."""
        words = self._ledger.words if self._opinion else []
        house = next((word for word in words if word.kind == "house" and blind_spots.is_landmark(word)), None)
        body = next((word for word in words if word.kind == "body"), None)
        is_answer = house is not None and house.parent is house.root
        return (house, body) if house and body and is_answer else None

    def _is_hard(self, passage: range) -> bool:
        words, index = self._ledger.words, self._index
        near = {*passage, *((index - 1, index + 1) if asking.may_be_elsewhere(words) else ())} - {index}
        if self._opinions.get(passage) or any(map(self._passages.speaks_of_ruling, near)):
            return True
        return asking.is_hard(words, [fact for fact in self._ledger.facts if is_productive(fact)])

    def _ask(self, passage: range) -> "Opinion | None":
        if (found := self._passages.encode(passage)) is None:
            return None
        import_whole("hoshilint.japanese.learned.opinion")  # Late, since NumPy takes long.
        from hoshilint.japanese.learned.opinion import Opinion

        return Opinion(*found)
