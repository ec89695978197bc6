"""Cuts a report's prose into passages as short as those that the network was trained on."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property

from hoshilint.claims import TRANSIT
from hoshilint.japanese.kinds import RULING
from hoshilint.japanese.learned.features import Encoded, encode
from hoshilint.japanese.lexicon import Entry
from hoshilint.japanese.lexicon.contexts import AS_SUBJECT, POINTING_BACK
from hoshilint.japanese.surface.layout import Segment
from hoshilint.japanese.surface.term import Term
from hoshilint.japanese.surface.tokens import Token, tokenise

MOST_MENTIONS = 26

_MOST_SENTENCES = 4
_LONGEST_PASSAGE = 150  # characters
_LONGEST_SENTENCE = 200
_LONGEST_ASIDE = 25  # A longer sentence with no term has changed the subject.


class Passages:
    def __init__(
        self,
        text: str,
        segments: Sequence[Segment],
        terms: Sequence[list[Term]],
        lexicon: Mapping[str, Entry],
        tradition: str,
    ) -> None:
        """`terms` are those of each segment."""
        self._text, self._segments, self._terms = text, segments, terms
        self._lexicon, self._tradition = lexicon, tradition
        self._tokens: dict[int, list[Token]] = {}
        self.around = {index: passage for passage in _cut(text, segments, terms) for index in passage}

    def tokens(self, index: int) -> list[Token]:
        """Of the segment with this index. Each is tokenised once, though the network reads ahead of the rules."""
        if index not in self._tokens:
            segment = self._segments[index]
            self._tokens[index] = tokenise(self._text, segment.start, segment.end, self._terms[index])
        return self._tokens[index]

    @cached_property
    def has_dates_or_transits(self) -> bool:
        """Anywhere in the report."""
        return any(term.value in ("date", "now", TRANSIT) for terms in self._terms for term in terms)

    def speaks_of_ruling(self, index: int) -> bool:
        """Only by its terms, so that a sentence need not be tokenised for this."""
        return index in self.around and any(term.kind in RULING for term in self._terms[index])

    def encode(self, passage: range) -> tuple[Encoded, list[Token]] | None:
        """None where it has no house or angle, or too many mentions."""
        tokens = [token for index in passage for token in self.tokens(index)]
        encoded = encode(self._text, tokens, self._lexicon, self._tradition)
        has_place = any(mention.thing.sort == "place" for mention in encoded.mentions)
        return (encoded, tokens) if has_place and len(encoded.mentions) <= MOST_MENTIONS else None

    def encoded(self) -> Iterator[tuple[Encoded, list[Token]]]:
        return filter(None, map(self.encode, dict.fromkeys(self.around.values())))


def speaks_of_ruling(passage: Encoded) -> bool:
    return any("kind:ruler" in row or "kind:rule" in row for row in passage.rows)


def _cut(text: str, segments: Sequence[Segment], terms: Sequence[Sequence[Term]]) -> Iterator[range]:
    """The indices of each passage's sentences."""
    first = 0
    for index, segment in enumerate(segments):
        length = segment.end - segment.start
        is_apart = segment.in_table or length > (_LONGEST_SENTENCE if terms[index] else _LONGEST_ASIDE)
        if first < index and (
            is_apart
            or not _continues(segments[first:index], segment)
            or _starts_afresh(text, segment, terms[first : index + 1])
        ):
            yield range(first, index)
            first = index
        if is_apart:
            first = index + 1
    if first < len(segments):
        yield range(first, len(segments))


def _continues(passage: Sequence[Segment], segment: Segment) -> bool:
    is_under_heading = passage[-1].opens == "heading" and segment.opens != "heading"
    if segment.opens not in ("", "line") and not is_under_heading:
        return False
    return len(passage) < _MOST_SENTENCES and segment.end - passage[0].start <= _LONGEST_PASSAGE


def _starts_afresh(text: str, segment: Segment, terms: Sequence[Sequence[Term]]) -> bool:
    """It has a subject and a house of its own, points at nothing, and follows a whole statement.

    The shorter a passage, the less the network mixes its sentences up. The last of the `terms` are the sentence's.
    """
    *earlier, own = terms
    has_subject = any(term.kind == "body" and AS_SUBJECT.match(text, term.end) for term in own)
    first = next((term.kind for term in own if term.kind == "house" or term.kind in RULING), None)
    if not has_subject or first != "house":  # A word for ruling that comes first may be of an earlier house.
        return False
    kinds = [term.kind for sentence in earlier for term in sentence]
    is_whole = "house" in kinds and kinds.count("house") + kinds.count("body") > 1
    return is_whole and not POINTING_BACK.search(text, segment.start, segment.end)
