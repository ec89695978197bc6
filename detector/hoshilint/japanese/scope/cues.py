"""Cues, and the widths of text that they reach. A cue never changes once it has been heard."""

from collections.abc import Iterator
from enum import IntEnum
from typing import Any, Literal, NamedTuple

from hoshilint.claims import CLIENT, NATAL, TRANSIT, When
from hoshilint.japanese.lexicon import AXES
from hoshilint.japanese.surface.layout import Segment
from hoshilint.japanese.syntax.words import Word

# `host` is whose houses are meant. `live` only notes that a person, a technique or a tradition has been spoken of.
Axis = Literal["person", "host", "technique", "tradition", "time", "live"]

BOTH = "both"
# The value of a heading that names several, and so settles none.
OPEN = "open"
_MEANT = {"self": CLIENT, "either": OPEN}


def meaning(value: str) -> tuple[Axis, str]:
    """The axis of a scope word's value, and its value there."""
    if value[0] == "@":
        return "person", value[1:]
    return AXES.get(value, "technique"), _MEANT.get(value, value)


class Reach(IntEnum):
    PHRASE = 0
    CLAUSE = 1
    SENTENCE = 2
    LINE = 3  # a list's item or a table's row
    PARAGRAPH = 4
    SECTION = 5
    REPORT = 6


class Cue(NamedTuple):
    axis: Axis
    value: Any
    at: int
    reach: Reach
    inferred: bool = False  # from a verb, a date or a neighbour, and not from a word that names a chart


class Dating(NamedTuple):
    """The value of a cue of time. With no `when`, it is the present."""

    when: When | None
    particle: str = ""  # から, まで or は, if it has one


# The cues of one stretch of text, by axis, since they are asked for far more often than they are heard.
_Width = dict[Axis, list[Cue]]


class Cues:
    """Those that reach the sentence being read, and the phrases of any earlier one."""

    def __init__(self) -> None:
        self._on_words: dict[tuple[Word | None, Reach, Axis], list[Cue]] = {}
        self._widths: dict[Reach, _Width] = {reach: {} for reach in Reach if reach > Reach.CLAUSE}
        self._live: dict[Reach, set[str]] = {reach: set() for reach in self._widths}
        self._outer: list[tuple[int, _Width]] = []  # the sections around this one, with their levels
        self._outwards = self._chain()
        self._level = 0
        self._on_bodies: set[int] = set()
        self._paragraph: list[Cue] = []
        self.heard: set[Axis] = set()  # the axes that have had any cue so far
        self.in_item = False
        self.mention_before: dict[Word, Word] = {}  # for each body, the last word before it for the same one
        self._last_mentions: dict[str, Word] = {}
        self.last_paragraph: list[Cue] = []
        self.skies: set[int] = set()  # where each section starts that is about the sky

    def open(self, segment: Segment) -> None:
        self._forget(Reach.SENTENCE)
        if segment.opens:
            self._forget(Reach.LINE)
            self.in_item = segment.opens == "item"
        if segment.opens in ("heading", "paragraph"):
            self.last_paragraph, self._paragraph = [] if segment.opens == "heading" else self._paragraph, []
            self._forget(Reach.PARAGRAPH)
        if segment.opens == "heading":
            sections = [*self._outer, (self._level, dict(self._widths[Reach.SECTION]))]
            self._outer = [section for section in sections if section[0] < segment.level]
            self._level, self._outwards = segment.level, self._chain()
            self._forget(Reach.SECTION)
        if segment.start in self.skies:
            self.add("live", TRANSIT, segment.start, Reach.SECTION)

    def _forget(self, reach: Reach) -> None:
        self._widths[reach].clear()
        self._live[reach].clear()

    def _chain(self) -> list[_Width]:
        *inner, report = self._widths.values()
        return [*inner, *(section for _, section in reversed(self._outer)), report]

    def add(self, axis: Axis, value: Any, at: int, reach: Reach, *, inferred: bool = False) -> None:
        cue = Cue(axis, value, at, reach, inferred)
        self._widths[reach].setdefault(axis, []).append(cue)
        self.heard.add(axis)
        if axis == "live":
            self._live[reach].add(value)
        if reach is Reach.PARAGRAPH:
            self._paragraph.append(cue)

    def put(self, axis: Axis, value: Any, at: int, reach: Reach, word: Word, *, inferred: bool = False) -> None:
        """On a noun or on a clause."""
        self._on_words[word, reach, axis] = [*self.on(word, reach, axis), Cue(axis, value, at, reach, inferred)]
        self.heard.add(axis)
        if word.kind == "body":
            self._on_bodies.add(at)

    def note_body(self, word: Word) -> None:
        if earlier := self._last_mentions.get(word.value):
            self.mention_before[word] = earlier
        self._last_mentions[word.value] = word

    def owns_body(self, cue: Cue) -> bool:
        return cue.at in self._on_bodies

    def note(self, value: str, at: int) -> None:
        """Something has been spoken of."""
        for reach in (Reach.SENTENCE, Reach.PARAGRAPH, Reach.SECTION, Reach.REPORT):
            if reach < Reach.SECTION or not self.is_live(value, reach):
                self.add("live", value, at, reach)

    def on(self, word: Word | None, reach: Reach, axis: Axis) -> list[Cue]:
        return self._on_words.get((word, reach, axis)) or []

    def within(self, reach: Reach, axis: Axis) -> list[Cue]:
        return [*self._widths[reach].get(axis, ())]

    def around(self, axis: Axis, before: int) -> Iterator[Cue]:
        """The narrowest first, and of those the latest."""
        for width in self._outwards:
            if axis in width:
                for cue in reversed(width[axis]):
                    if cue.at < before:
                        yield cue

    @property
    def is_about_birth(self) -> bool:
        """Whether the section has spoken of the birth chart, and not of the sky."""
        live = self.live(Reach.SECTION)
        return NATAL in live and TRANSIT not in live

    def live(self, reach: Reach) -> set[str]:
        return self._live[reach].copy()

    def is_live(self, value: str, reach: Reach) -> bool:
        return value in self._live[reach]
