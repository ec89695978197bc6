"""Jyotish's divisional charts, by Parashara's rules."""

from bisect import bisect_right
from collections.abc import Callable, Mapping

from hoshilint.astro.chart import Chart
from hoshilint.astro.parts import Point
from hoshilint.astro.stated import Stated
from hoshilint.common.records import changed

# D30 has five unequal parts: their signs and their last degrees, in odd signs and in even ones.
_THIRTIETHS = (0, 10, 8, 2, 6), (1, 5, 11, 9, 7)
_THIRTIETHS_END = (5, 10, 18, 25), (5, 12, 20, 25)

# From a sign and the number of the part within it, both counted from 0, to the sign in the division.
# Aries is 0, so `sign % 2` marks what the texts call even signs, and `sign % 3` tells movable, fixed and dual.
_RULES: dict[int, Callable[[int, int], int]] = {
    2: lambda sign, part: 4 - (sign + part) % 2,
    3: lambda sign, part: sign + 4 * part,
    4: lambda sign, part: sign + 3 * part,
    7: lambda sign, part: sign + 6 * (sign % 2) + part,
    9: lambda sign, part: 9 * sign + part,
    10: lambda sign, part: sign + 8 * (sign % 2) + part,
    12: lambda sign, part: sign + part,
    16: lambda sign, part: 4 * (sign % 3) + part,
    20: lambda sign, part: 8 * (sign % 3) + part,
    24: lambda sign, part: 4 - sign % 2 + part,
    27: lambda sign, part: 3 * sign + part,
    30: lambda sign, part: _THIRTIETHS[sign % 2][bisect_right(_THIRTIETHS_END[sign % 2], part)],
    40: lambda sign, part: 6 * (sign % 2) + part,
    45: lambda sign, part: 4 * (sign % 3) + part,
    60: lambda sign, part: sign + part,
}

DIVISIONS = tuple(_RULES)


def division(chart: Chart, number: int) -> Chart | None:
    """Signs and whole-sign houses in the division. None if it is not a usual one, or without sidereal longitudes."""
    if number not in _RULES or not chart.sidereal or all(p.longitude is None for p in chart.points.values()):
        return None
    blur = chart.resolution

    def divided(points: Mapping[str, Point]) -> dict[str, Point]:
        return {
            name: Point(sign=_certain_sign(point.longitude, blur, number), retrograde=point.retrograde)
            for name, point in points.items()
            # Noon's Moon may be several parts away from the true one.
            if name not in ("mc", "ic", "dsc") and (chart.time_known or name != "moon")
        }

    # Ketu is divided for itself: in some divisions it shares Rahu's sign.
    points = divided(chart.points)
    found = chart.derived(Stated(points, divided(chart.variants)), tradition="jyotish", house_system="whole_sign")
    return changed(found, points={name: point for name, point in found.points.items() if point.sign is not None})


def _certain_sign(longitude: float | None, blur: float, number: int) -> int | None:
    if longitude is None:
        return None
    # The longitude may have been rounded, or cut short.
    lowest, highest = longitude - blur / 2, longitude + blur * 0.999
    signs = {_sign_in(number, at % 360) for at in (lowest, longitude, highest)}
    return signs.pop() if len(signs) == 1 else None


def _sign_in(number: int, longitude: float) -> int:
    sign, part = divmod(int(longitude * number / 30), number)
    return _RULES[number](sign, part) % 12
