"""A report as passages: its sentences, headings and table rows, each with the others that it needs."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

from hoshilint.claims import Person
from hoshilint.japanese import CHART_TERMS, find_terms, lay_out

_SENTENCES_BEFORE = 3
_BODIES_BEFORE = 2


class Passage(NamedTuple):
    start: int
    end: int
    context: frozenset[int]  # the places of other passages
    section: int = 0  # the place of its first passage


class Passages:
    """Passages are known by their place in `all`."""

    def __init__(self, text: str, people: Sequence[Person] = ()) -> None:
        self.text, self.people = text, people
        self.all = _passages(text)
        self._ends = [passage.end for passage in self.all]

    def at(self, start: int, end: int) -> int:
        """The passage in which a span ends, since a claim may reach back to a header or an earlier sentence."""
        place = min(bisect_right(self._ends, end - 1), len(self.all) - 1)
        is_after_last = place > 0 and self.all[place].start >= end and self.all[place - 1].end > start
        return place - is_after_last

    def with_chart_words(self) -> set[int]:
        return {place for place, kind, _ in self._terms if kind in CHART_TERMS}

    def about_rulers(self) -> dict[int, tuple[set[str], set[str]]]:
        """The houses and the bodies of each passage that has a house and a word for ruling."""
        named: defaultdict[tuple[int, str], set[str]] = defaultdict(set)
        for place, kind, value in self._terms:
            named[place, kind].add(value)
        places = {place for place, kind in named if kind in ("ruler", "rule") and (place, "house") in named}
        return {place: (named[place, "house"], named[place, "body"]) for place in places}

    def with_context(self, places: Iterable[int]) -> list[int]:
        shown, with_chart_words = set(), self.with_chart_words()
        bodies = sorted({place for place, kind, _ in self._terms if kind == "body"})
        cues = self._cues()
        for place in places:
            section = self.all[place].section
            shown |= {place, *self.all[place].context, *_last_before(bodies, place, _BODIES_BEFORE)}
            shown |= {at for cued in cues for at in _last_before(cued, place, 1) if at >= section}
            # その星は7ハウスにあります。金星です。
            if place + 1 in with_chart_words and self.all[place + 1].section == section:
                shown.add(place + 1)
        # Who is who is told where each is first named.
        return sorted(shown | {named[0] for named in self._named if named and len(self.people) > 1})

    @cached_property
    def _terms(self) -> list[tuple[int, str, str]]:
        """The place, kind and value of each."""
        return [(self.at(term.start, term.end), term.kind, term.value) for term in find_terms(self.text)]

    @cached_property
    def _named(self) -> list[list[int]]:
        places = range(len(self.all))
        return [[at for at in places if any(name in self.words(at) for name in one.names)] for one in self.people]

    def _cues(self) -> list[list[int]]:
        """For each person and each kind of chart, the passages that turn to it."""
        cued = defaultdict(list)
        for place, kind, value in self._terms:
            if kind == "scope":
                cued[value].append(place)
        return [*cued.values(), *self._named]

    def words(self, place: int) -> str:
        return self.text[self.all[place].start : self.all[place].end]


def _last_before(places: list[int], place: int, count: int) -> list[int]:
    end = bisect_left(places, place)
    return places[max(end - count, 0) : end]


def _passages(text: str) -> list[Passage]:
    """The context is the headings above, the first passage of the report, section and paragraph, and the last few."""
    plain, segments = lay_out(text)
    passages: list[Passage] = []
    headings: dict[int, int] = {}  # by level
    section = paragraph = 0
    in_table = False
    for segment in (segment for segment in segments if segment.end > segment.start):
        start, end = plain.span(segment.start, segment.end)
        if segment.in_table and in_table and "\n" not in text[passages[-1].end : start]:
            passages[-1] = passages[-1]._replace(end=end)
            continue
        place = len(passages)
        if segment.opens == "heading":
            headings = {level: at for level, at in headings.items() if level < segment.level} | {segment.level: place}
            section = place + 1
        elif segment.opens == "paragraph" or segment.in_table != in_table:
            paragraph = place
        in_table = segment.in_table
        near = (at for at in (paragraph, section, *range(place - _SENTENCES_BEFORE, place)) if section <= at < place)
        passages.append(Passage(start, end, frozenset((0, *headings.values(), *near)), section))
    return passages or [Passage(0, len(text), frozenset())]
