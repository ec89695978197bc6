"""Vimshottari periods, from the Moon's place in its nakshatra at birth."""

from collections.abc import Sequence
from datetime import date, datetime, timedelta
from functools import cache
from itertools import accumulate, pairwise
from typing import NamedTuple

from hoshilint.astro.jyotish.tables import DASHA_LORDS, DASHA_YEARS, nakshatra_lord
from hoshilint.astro.zodiac import nakshatra_at

SOLAR_YEAR, SAVANA_YEAR = 365.25, 360.0
YEAR_LENGTHS = (SOLAR_YEAR, SAVANA_YEAR)

_CYCLE = sum(DASHA_YEARS.values())
_NAKSHATRA = 360 / 27
# The tropical, Gregorian and sidereal years stay within a day of 365.25 for a lifetime.
_BETWEEN_SOLAR_YEARS = timedelta(days=1)
_ANY_ZONE = timedelta(days=3)
_DAY = timedelta(days=1)


Lords = tuple[str, ...]


class Period(NamedTuple):
    """`lords` runs from the mahadasha down. The period of birth starts before the birth."""

    lords: Lords
    start: datetime
    end: datetime


class Vimshottari(NamedTuple):
    """One school's periods for one birth. `leeway` is how many degrees the stored Moon may be off."""

    moon: float
    born: datetime
    year: float = SOLAR_YEAR
    leeway: float = 0.0

    @property
    def slack(self) -> timedelta:
        """How far every date may be off. A hundredth of a degree is five days for a birth in Venus's period."""
        years = max(DASHA_YEARS[lord_at_birth(self.moon + way * self.leeway)] for way in (-1, 0, 1))
        return timedelta(days=self.leeway / _NAKSHATRA * years * self.year) + _BETWEEN_SOLAR_YEARS

    def periods(self, depth: int = 1, near: tuple[date, date] | None = None, named: Lords = ()) -> list[Period]:
        """One cycle of 120 years in order, less what ended before the birth. Depth 2 gives the sub-periods.

        With `near`, only those that may touch these days are sure to be there. With `named`, only those whose last
        lords these are.
        """
        first = lord_at_birth(self.moon)
        elapsed = self.moon * 27 / 360 % 1 * DASHA_YEARS[first]
        start = self.born - timedelta(days=elapsed * self.year)
        found = [Period((), start, start + timedelta(days=_CYCLE * self.year))]
        reach = (self.slack + _ANY_ZONE).days + 1 if near else 0
        window = near and (near[0].toordinal() - reach, near[1].toordinal() + reach)
        for lord in (*[None] * depth, *named)[-depth:]:
            found = [part for whole in found for part in _divide(whole, first, lord, window) if part.end > self.born]
        return found

    def running(self, moment: datetime, depth: int = 1) -> Period | None:
        """The period at a moment; None before the birth and after the cycle."""
        periods = self.periods(depth) if moment >= self.born else ()
        return next((period for period in periods if period.start <= moment < period.end), None)


def lord_at_birth(moon: float) -> str:
    return nakshatra_lord(nakshatra_at(moon % 360))


def lords_from(first: str) -> Sequence[str]:
    """The nine lords in their fixed order."""
    at = DASHA_LORDS.index(first)
    return DASHA_LORDS[at:] + DASHA_LORDS[:at]


def _divide(whole: Period, first: str, only: str | None, window: tuple[int, int] | None) -> list[Period]:
    """Nine parts in proportion to their lords' years, starting with the period's own lord.

    `only` keeps one lord's, and `window` those that touch the days between two ordinals.
    """
    lords, start, end = whole
    length = end - start
    low, high = ((day - start.toordinal()) * _DAY / length for day in window) if window else (0.0, 1.0)
    return [
        Period((*lords, lord), start + length * begins, start + length * ends)
        for lord, begins, ends in _shares(lords[-1] if lords else first)
        if begins <= high and low <= ends and only in (None, lord)
    ]


@cache
def _shares(first: str) -> list[tuple[str, float, float]]:
    """Each lord in turn, with the fractions of the whole at which its part begins and ends."""
    lords = lords_from(first)
    edges = pairwise(accumulate((DASHA_YEARS[lord] for lord in lords), initial=0))
    return [(lord, begins / _CYCLE, ends / _CYCLE) for lord, (begins, ends) in zip(lords, edges, strict=True)]
