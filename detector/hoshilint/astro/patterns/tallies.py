"""Which points lie in an element, a sign, a house or a part of the wheel, under each usual way to count."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from hoshilint.astro.chart import Chart
from hoshilint.astro.jyotish.tables import HOUSE_CLASSES
from hoshilint.astro.parts import CUSP_ORB, Point, house_at
from hoshilint.astro.precision import MOON_HALF_DAY
from hoshilint.astro.terms import ANGLES, BODIES, PLANETS, SIGNS
from hoshilint.astro.zodiac import NODES, sign_at

# A group of signs, a sign or a region by its name, or a house by its number.
Place = str | int

ELEMENTS = ("fire", "earth", "air", "water")
MODALITIES = ("cardinal", "fixed", "mutable")
POLARITIES = ("masculine", "feminine")
QUADRANTS = ("first_quadrant", "second_quadrant", "third_quadrant", "fourth_quadrant")

SIGN_GROUPS = {
    name: tuple(range(first, 12, len(family)))
    for family in (ELEMENTS, MODALITIES, POLARITIES)
    for first, name in enumerate(family)
}
REGIONS = {
    "lower": (1, 2, 3, 4, 5, 6),
    "upper": (7, 8, 9, 10, 11, 12),
    "east": (10, 11, 12, 1, 2, 3),
    "west": (4, 5, 6, 7, 8, 9),
} | {name: (3 * at + 1, 3 * at + 2, 3 * at + 3) for at, name in enumerate(QUADRANTS)}
HOUSE_GROUPS = HOUSE_CLASSES | {"succedent": (2, 5, 8, 11), "cadent": (3, 6, 9, 12)}

# The places that are compared with each other.
_FAMILIES: tuple[tuple[Place, ...], ...] = (
    ELEMENTS, MODALITIES, POLARITIES, SIGNS, ("upper", "lower"), ("east", "west"), QUADRANTS,
    ("kendra", "succedent", "cadent"), ("trikona", "dusthana", "upachaya"), tuple(range(1, 13)),
)  # fmt: skip

SEVEN_PLANETS = PLANETS[:7]


class Tally(NamedTuple):
    """One school's count: the points that it counts, and those of them in each place of one family."""

    counted: tuple[str, ...]
    members: dict[Place, tuple[str, ...]]


def family_of(place: Place) -> tuple[Place, ...]:
    return next(family for family in _FAMILIES if place in family)


def tallies(chart: Chart, place: Place) -> list[Tally]:
    """The place's family as each school counts it, the commonest first. Empty if the chart lacks a planet."""
    found: list[Tally] = []
    for tally in each_tally(chart, place):
        if tally not in found:
            found.append(tally)
    return found


def each_tally(chart: Chart, place: Place) -> Iterator[Tally]:
    """The same, with repeats, counted only as far as they are asked for."""
    by_sign = place in SIGN_GROUPS or place in SIGNS
    placings = _signs(chart) if by_sign else _houses(chart, by_axes=place in REGIONS)
    rosters, family = _rosters(chart, angles=by_sign), {p: _cells(p) for p in family_of(place)}
    countable = ((cells, counted) for cells in placings for counted in rosters if all(n in cells for n in counted))
    for index, (cells, counted) in enumerate(countable):
        # A count of seven is no ground for judging a text that may have counted ten.
        if index == 0 and counted != rosters[0]:
            return
        yield Tally(counted, {p: tuple([n for n in counted if cells[n] in own]) for p, own in family.items()})


def house_by_axes(longitude: float, chart: Chart) -> int | None:
    """A house of the quadrant that the horizon and the meridian give. They are cusps only in a quadrant system."""
    asc, mc = (chart.points.get(angle, Point()).longitude for angle in ("asc", "mc"))
    if asc is None:
        return None
    mc = (asc + 270) % 360 if mc is None else mc
    return 3 * house_at(longitude, (asc, (mc + 180) % 360, (asc + 180) % 360, mc))


def _cells(place: Place) -> tuple[int, ...]:
    if isinstance(place, int):
        return (place,)
    return SIGN_GROUPS.get(place) or REGIONS.get(place) or HOUSE_GROUPS.get(place) or (SIGNS.index(place),)


def _rosters(chart: Chart, *, angles: bool) -> list[tuple[str, ...]]:
    """Whom each school counts. An angle is counted by its sign only, since it lies between houses."""
    cores = [(*SEVEN_PLANETS, *NODES), SEVEN_PLANETS]
    if chart.tradition == "western":
        everything = tuple(name for name in BODIES if name in PLANETS or name in chart.points)
        additions = (("chiron",), ("north_node",), ("north_node", "chiron"))
        cores = [PLANETS, SEVEN_PLANETS, *((*PLANETS, *more) for more in additions), everything]
    return [(*core, *more) for core in cores for more in ((), ("asc",), ("asc", "mc"))[: 3 if angles else 1]]


def _signs(chart: Chart) -> Iterator[Mapping[str, int]]:
    signs = {name: point.sign for name, point in chart.points.items() if point.sign is not None}
    yield signs
    if not chart.time_known and "moon" in signs and (moon := chart.points["moon"].longitude) is not None:
        yield from (signs | {"moon": sign_at(moon + way * MOON_HALF_DAY)} for way in (-1, 1))


def _houses(chart: Chart, *, by_axes: bool) -> Iterator[Mapping[str, int]]:
    houses = {name: point.house for name, point in chart.points.items() if point.house and name not in ANGLES}
    yield houses
    at = {name: point.longitude for name, point in chart.points.items() if point.longitude is not None}
    for cusps in chart.other_cusps.values():
        yield {name: house_at(longitude, cusps) for name, longitude in at.items()}
    if by_axes and "asc" in at:
        yield {name: house_by_axes(longitude, chart) or 0 for name, longitude in at.items()}
    elif chart.cusps and not chart.whole_sign:
        yield houses | {name: house_at(longitude + CUSP_ORB, chart.cusps) for name, longitude in at.items()}
