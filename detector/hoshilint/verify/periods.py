"""A chart's dashas as stretches of days: those that its data states, and those that its Moon gives."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import date, timedelta
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from hoshilint.astro.birth import JAPAN
from hoshilint.astro.chart import Chart
from hoshilint.astro.jyotish.dashas import YEAR_LENGTHS, Lords, Vimshottari
from hoshilint.verify.scene import NOWHERE, Days

# Reports give months, and ayanamsas and programs differ by weeks.
MARGIN = timedelta(45)
# Stands for today in data that has no day of writing, and says only which period is running.
UNDATED = date.min


class Term(NamedTuple):
    """A period, as far as it is known."""

    lords: Lords
    first: date
    last: date
    edges: tuple[str, ...] = ("begins", "ends")  # those of the two days that are the period's own
    slack: timedelta = timedelta(0)
    from_birth: bool = False

    @property
    def months(self) -> dict[str, str]:
        """The year and month of each known edge. The first period starts on the birthday, which is not given away."""
        days = {"begins": None if self.from_birth else self.first, "ends": self.last}
        return {edge: day.isoformat()[:7] for edge, day in days.items() if day and edge in self.edges}

    def away(self, days: Days, event: str | None = None) -> timedelta:
        """How far the period, or the day on which it begins or ends, is from the days."""
        first = self.last if event == "ends" else self.first
        last = self.first if event == "begins" else self.last
        return max(first - days[1], days[0] - last, timedelta(0))


def stated_terms(chart: Chart, depth: int) -> list[Term]:
    """A period with a date left out is known to run only between the other and today."""
    terms = []
    for period in chart.periods:
        lords = (period.lord, period.sub_lord) if period.sub_lord else (period.lord,)
        if len(lords) >= depth:
            dates = {"begins": period.start, "ends": period.end}
            edges = tuple(edge for edge, day in dates.items() if day and len(lords) == depth)
            known = [day for day in (period.start, period.end, chart.as_of) if day] or [UNDATED]
            terms.append(Term(lords[:depth], period.start or min(known), period.end or max(known), edges))
    return terms


def calculated_terms(
    chart: Chart, depth: int, near: Days | None = None, named: Lords = ()
) -> Iterator[tuple[Term, ...]]:
    """For each length of year, the commonest first. There are none without a birth and a sidereal Moon."""
    moon = chart.points.get("moon", NOWHERE).longitude
    if moon is not None and (born := chart.born) is not None and chart.sidereal:
        with suppress(OverflowError):  # A birth at the very end of the calendar.
            for year in YEAR_LENGTHS:
                yield _terms(Vimshottari(moon, born, year, chart.resolution), depth, near, named)


def terms_for(chart: Chart, depth: int, days: Days, event: str | None, named: Lords = ()) -> Iterator[list[Term]]:
    """Each school's periods: those whose last lords are `named`, or with no names, at least those that touch the days.

    Where the data speaks, it replaces the calculation.
    """
    stated = stated_terms(chart, depth)
    if event:
        stated = [term for term in stated if event in term.edges]
    is_covered = not event and all(any(term.first <= day <= term.last for term in stated) for day in days)
    spoken = {term.lords for term in stated if event or len(term.edges) == 2}
    # The nine periods are worked out once. Of the 81 and the 729 below them, only those that are wanted.
    wanted = (None, ()) if depth == 1 else (days if depth > 2 or not named else None, named)
    schools = iter(()) if is_covered else calculated_terms(chart, depth, *wanted)
    for calculated in chain([next(schools, ())], schools):
        terms = chain(stated, (term for term in calculated if term.lords not in spoken))
        yield [term for term in terms if not named or term.lords[-len(named) :] == named]


def running_terms(chart: Chart, day: date) -> list[Term]:
    """The period on that day, then its sub-period, as far as they are known."""
    found: list[Term] = []
    for depth in (1, 2):
        terms = [term for term in next(terms_for(chart, depth, (day, day), None)) if term.first <= day <= term.last]
        # A calculated sub-period is no part of another period that the data states.
        terms = [term for term in terms if not found or term.lords[0] == found[0].lords[0]]
        found += sorted(terms, key=lambda term: len(term.edges))[-1:]
    return found


@lru_cache(maxsize=32)
def _terms(dashas: Vimshottari, depth: int, near: Days | None, named: Lords) -> tuple[Term, ...]:
    born, slack = dashas.born, dashas.slack
    return tuple(
        Term(
            period.lords,
            max(period.start, born).astimezone(JAPAN).date(),
            period.end.astimezone(JAPAN).date(),
            slack=slack,
            from_birth=period.start <= born,
        )
        for period in dashas.periods(depth, near, named)
    )
