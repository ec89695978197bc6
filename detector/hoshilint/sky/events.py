"""When things happen between two moments. Each list is in order of time."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from hoshilint.sky.estimates import ERRORS, rough_longitude, rough_speed, sure_speed
from hoshilint.sky.positions import MOTIONS, longitude, signed, speed

_Curve = Callable[[float], float]

_PRECISION = 1e-4  # days
_RINGS = (0, 1 / 8, 1 / 4, 1 / 2, 1)


class _Pace(NamedTuple):
    """How a gap changes, as in `Motion`, and how far off it may be wherever it is wider than that."""

    top_speed: float
    stride: float
    error: float


def crossings(
    body: str, target_longitude: float, start: float, end: float, *, sidereal: bool = False
) -> list[tuple[float, bool]]:
    """Each time that a body passes a longitude, and whether it is going forward."""
    motion = MOTIONS[body]
    error = ERRORS[body].longitude

    def gap(jd: float) -> float:
        rough = signed(rough_longitude(body, jd, sidereal=sidereal) - target_longitude)
        return rough if abs(rough) > error else signed(longitude(body, jd, sidereal=sidereal) - target_longitude)

    return list(_zeros(gap, partial(sure_speed, body), _Pace(motion.top_speed, motion.stride, error), start, end))


def separations(body: str, other: str, angle: float, start: float, end: float) -> list[float]:
    """Each time that two bodies are exactly `angle` apart, on either side."""
    if body.replace("south", "north") == other.replace("south", "north"):  # They never move against each other.
        return []
    a, b = MOTIONS[body], MOTIONS[other]
    pace = _Pace(a.top_speed + b.top_speed, min(a.stride, b.stride), ERRORS[body].longitude + ERRORS[other].longitude)

    def gap(side: float, jd: float) -> float:
        rough = signed(rough_longitude(body, jd) - rough_longitude(other, jd) - side)
        return rough if abs(rough) > pace.error else signed(longitude(body, jd) - longitude(other, jd) - side)

    def rate(jd: float) -> float:
        if "moon" in (body, other):  # It outruns them all, and only a change of sign matters.
            return 1.0
        rough = rough_speed(body, jd) - rough_speed(other, jd)
        return rough if abs(rough) > ERRORS[body].speed + ERRORS[other].speed else speed(body, jd) - speed(other, jd)

    sides = {angle % 360, -angle % 360}
    return sorted(jd for side in sides for jd, _ in _zeros(partial(gap, side), rate, pace, start, end))


def stations(body: str, start: float, end: float) -> list[tuple[float, bool]]:
    """Each time that a body turns, and whether it turns retrograde."""
    motion, rate = MOTIONS[body], partial(sure_speed, body)
    if not motion.loop or end <= start:
        return []
    # Multiples of the stride, so that every search meets the same cached positions.
    inner = (step * motion.stride for step in range(int(start // motion.stride) + 1, int(end // motion.stride) + 1))
    marks = ((jd, rate(jd) >= 0) for jd in (start, *inner, end))
    return [(_solve(rate, a, b), direct) for (a, direct), (b, later) in pairwise(marks) if direct != later]


def swept(body: str, start: float, end: float, *, sidereal: bool = False) -> tuple[float, float]:
    """The lowest and highest longitudes reached. The lowest is from 0 to 360, and the highest runs on past 360."""
    motion, first = MOTIONS[body], longitude(body, start, sidereal=sidereal)

    def unwrapped(jd: float) -> float:
        expected = first + motion.mean_speed * (jd - start)
        return expected + signed(longitude(body, jd, sidereal=sidereal) - expected)

    # Only a loop at either end can reach further than the rest.
    ends = [(start, end)]
    if end - start > 2 * motion.loop:
        ends = [(start, start + motion.loop), (end - motion.loop, end)]
    reached = [first, unwrapped(end), *(unwrapped(jd) for span in ends for jd, _ in stations(body, *span))]
    turns = min(reached) // 360 * 360
    return min(reached) - turns, max(reached) - turns


def nearest(search: Callable[[tuple[float, float]], list[float]], middle: float, reach: float) -> float | None:
    """Of the moments that a search of a span finds, the nearest within reach. It looks outwards, a ring at a time."""
    for inner, outer in pairwise(reach * share for share in _RINGS):
        if found := search((middle - outer, middle - inner)) + search((middle + inner, middle + outer)):
            return min(found, key=lambda jd: abs(jd - middle))
    return None


def _zeros(gap: _Curve, rate: _Curve, pace: _Pace, start: float, end: float) -> Iterator[tuple[float, bool]]:
    """Where a gap closes, and whether it is rising. Time in which it could not close at top speed is leapt over."""
    now = start
    while now < end:
        if (leap := (abs(gap(now)) - pace.error) / pace.top_speed) > min(pace.stride, end - now):
            now += leap
            continue
        marks = [now, later := min(now + pace.stride, end)]
        if (rate(now) >= 0) != (rate(later) >= 0):
            marks.insert(1, _solve(rate, now, later))
        for a, b in pairwise(marks):
            if (gap(a) >= 0) != (rising := gap(b) >= 0):
                yield _solve(gap, a, b), rising
        now = later


def _solve(curve: _Curve, a: float, b: float) -> float:
    """The zero between two moments at which a curve has opposite signs, by false position (the Illinois method)."""
    at_a, at_b = curve(a), curve(b)
    while (width := abs(b - a)) > _PRECISION:
        least = _PRECISION / 2 / width  # A step that is never shorter soon closes the bracket.
        guess = b + (a - b) * min(max(at_b / (at_b - at_a), least), 1 - least)
        value = curve(guess)
        a, at_a = (a, at_a / 2) if (value >= 0) == (at_b >= 0) else (b, at_b)
        b, at_b = guess, value
    return (a + b) / 2
