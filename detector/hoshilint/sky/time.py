"""Moments as Julian days, in Universal Time."""

from datetime import UTC, datetime, timedelta

J2000 = 2451545.0
_NOON_2000 = datetime(2000, 1, 1, 12, tzinfo=UTC)
_DAY = timedelta(days=1)


def julian_day(when: datetime) -> float:
    """`when` must have a time zone."""
    return J2000 + (when - _NOON_2000) / _DAY


def moment(jd: float) -> datetime:
    """In UTC, to the second."""
    return _NOON_2000 + timedelta(seconds=round((jd - J2000) * 86400))


# ephem's theory of the outer planets holds from 1689 to 2247.
RANGE = julian_day(datetime(1800, 1, 1, tzinfo=UTC)), julian_day(datetime(2200, 1, 1, tzinfo=UTC))


def in_range(jd: float) -> bool:
    return RANGE[0] <= jd <= RANGE[1]


def require_range(jd: float) -> None:
    if not in_range(jd):
        raise ValueError(f"Julian day {jd} is outside the ephemeris's range")
