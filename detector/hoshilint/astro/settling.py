"""Settling a chart's facts: cusps that cannot be used go, and a birth supplies what the data leaves out."""

from collections.abc import Iterator
from contextlib import suppress

from hoshilint.astro.calculated import ACCURACY, bodies_at, houses_from, shift_at
from hoshilint.astro.derive import all_cusps, derive, in_order
from hoshilint.astro.given import Given
from hoshilint.astro.house_systems import calculable_system
from hoshilint.astro.parts import House, PassedOver, Point
from hoshilint.astro.stated import Stated, resolution_of
from hoshilint.astro.terms import ANGLES, PLANETS
from hoshilint.astro.zodiac import nakshatra_at, separation, sign_at
from hoshilint.common.errors import Bilingual, InputError
from hoshilint.common.records import changed
from hoshilint.sky import houses
from hoshilint.sky.time import in_range, julian_day

_STAND_INS = tuple(30.0 * step for step in range(12))
# Enough for longitudes cut to whole degrees, and for a Moon that is seen from the birthplace.
_AGREEMENT = 2.0
# Calculated cusps must start where a stated Ascendant is.
_ANGLES_AGREEMENT = 0.4

_BACKWARDS = Bilingual(
    "the cusps do not run forward round the zodiac, as can happen near the poles",
    "カスプが黄道の順に並んでいません（極地方で起こります）",
)
_PLACEHOLDERS = Bilingual(
    'cusps of 0, 30, 60… with no Ascendant look like stand-ins; if they are real, add "house_system"',
    'アセンダントがなくカスプが0, 30, 60…なので、仮の値とみなしました。実際の値なら"house_system"を指定してください',
)
_OTHER_BIRTH = Bilingual(
    "its chart is not the one stated, so nothing was added from it",
    "ここから計算したチャートが記載と合わないため、何も補っていません",
)


def settle(given: Given) -> tuple[Given, tuple[float, ...] | None]:
    """The chart with all its facts filled in, and its cusps. Its tradition, rulership and zodiac must be set."""
    given = changed(given, stated=_without_false_cusps(given))
    if not _wants_calculation(given):
        return _derived(given)
    fitting = []
    for candidate in _candidates(given):
        with suppress(InputError):
            fitting.append(_derived(candidate))
    if not fitting:
        if not given.stated.has_positions() and not given.frames:
            raise InputError(
                "birth: charts are calculated for the years 1800 to 2199", "birth: 計算できるのは1800〜2199年です"
            )
        given.stated.passed_over.append(PassedOver("birth", _OTHER_BIRTH))
        return _derived(given)
    best, cusps = fitting[0]
    others = {other.house_system: own for other, own in fitting[1:] if own and other.house_system}
    return changed(best, other_cusps={} if given.house_system else others), cusps


def _derived(given: Given) -> tuple[Given, tuple[float, ...] | None]:
    jyotish = given.tradition == "jyotish"
    return given, derive(
        given.stated, jyotish=jyotish, rulership=given.rulership or "", house_system=given.house_system
    )


def _without_false_cusps(given: Given) -> Stated:
    stated = given.stated.copy()
    cusps, points = all_cusps(stated.houses), stated.points
    if cusps is None:
        return stated
    if cusps == _STAND_INS and given.tradition == "western" and not given.house_system:
        reason = None if "asc" in points or any(point.house for point in points.values()) else _PLACEHOLDERS
    else:
        # In the user's own data other disorder is a slip, and a first cusp of 0 is pysweph's dummy: both are refused.
        reason = _BACKWARDS if not in_order(cusps) and (in_order(cusps[::-1]) or (given.source and cusps[0])) else None
    if reason:
        stated.passed_over.append(PassedOver("cusps", reason))
        stated.houses = {}
        points |= {name: points[name]._replace(house=None) for name in ANGLES if name in points}
    return stated


def _wants_calculation(given: Given) -> bool:
    """Whether there is a birth, and a planet's longitude or the houses are missing. A full chart is left alone."""
    if given.birth is None or not given.calculable or (given.complete and given.stated.has_positions()):
        return False
    points = given.stated.points
    if any(points.get(name, Point()).longitude is None for name in PLANETS[:7]):
        return True
    placed = all_cusps(given.stated.houses) or (given.tradition == "jyotish" and "asc" in points)
    return bool(not placed and not given.source and given.birth.place and given.birth.timed and given.time_known)


def _candidates(given: Given) -> Iterator[Given]:
    """The stated facts joined with the birth's, in each house system that may be meant and then with no houses."""
    assert given.birth is not None
    jd = julian_day(given.birth.time)
    if not (in_range(jd - 1) and in_range(jd + 1)):
        return
    timed = bool(given.birth.timed and given.time_known)
    shift = shift_at(jd, given.ayanamsa, sidereal=bool(given.sidereal))
    sky = bodies_at(jd, shift) if timed else _all_day(jd, shift, given.stated)
    if not all(_agrees(point, sky, name) for name, point in given.stated.points.items() if name in sky.points):
        return
    blur = max(resolution_of(given.stated.points), ACCURACY)
    # A Moon that was stated stays as sure as the data says it is.
    known = timed or (bool(given.time_known) and "moon" in given.stated.points)
    base = changed(given, resolution=blur, time_known=known)
    if timed and given.birth.place:
        asc, mc = (Point(round((at - shift) % 360, 4) % 360) for at in houses.angles(jd, *given.birth.place))
        whole = Stated(sky.points | {"asc": asc, "mc": mc}, sky.variants)
        if all(_agrees(given.stated.points.get(name, Point()), whole, name) for name in ("asc", "mc")):
            for system in _systems(given):
                if cusps := houses.cusps(system, jd, *given.birth.place, shift=shift):
                    joined = _joined(given.stated, whole, houses_from(cusps))
                    yield changed(base, stated=joined, house_system=given.house_system or system)
            sky = whole if not any(point.house for point in given.stated.points.values()) else sky
    yield changed(base, stated=_joined(given.stated, sky, {}), house_system=given.house_system)


def _systems(given: Given) -> tuple[str, ...]:
    if all_cusps(given.stated.houses):
        return ()
    if given.house_system:
        return (system,) if (system := calculable_system(given.house_system)) else ()
    return ("whole_sign",) if given.tradition == "jyotish" else houses.SYSTEMS


def _all_day(jd: float, shift: float, stated: Stated) -> Stated:
    """Noon's sky, less what the hour would decide. The Moon stays, since its whole day is allowed for in judging."""
    sky, early, late = (bodies_at(jd + hours / 24, shift) for hours in (0, -12, 12))
    for name, noon in list(sky.points.items()):
        a, b = early.points[name], late.points[name]
        changes_sign = sign_at(a.longitude or 0) != sign_at(b.longitude or 0)
        if name in stated.points if name == "moon" else changes_sign:
            del sky.points[name]
            sky.variants.pop(name, None)
        elif a.retrograde != b.retrograde:
            sky.points[name] = noon._replace(retrograde=None)
    return sky


def _agrees(point: Point, sky: Stated, name: str) -> bool:
    at = sky.points[name].longitude or 0.0
    if point.longitude is not None:
        leeway = _ANGLES_AGREEMENT if name in ANGLES else _AGREEMENT * (2 if name in sky.variants else 1)
        return separation(point.longitude, at) <= leeway
    return point.sign is None or separation(point.sign * 30 + 15, at) <= 15 + _AGREEMENT


def _joined(stated: Stated, sky: Stated, cusps: dict[int, House]) -> Stated:
    joined = stated.copy()
    for name, found in sky.points.items():
        point, at = stated.points.get(name, Point()), found.longitude or 0.0
        if name.endswith("node") and any(other.endswith("node") for other in stated.points):
            continue  # The data has chosen its kind of node.
        # At the very edge of a sign or a nakshatra, what was stated stands alone.
        if point.sign in (None, sign_at(at)) and point.nakshatra in (None, nakshatra_at(at)):
            retrograde = found.retrograde if point.retrograde is None else point.retrograde
            at = at if point.longitude is None else point.longitude
            joined.points[name] = point._replace(longitude=at, retrograde=retrograde)
        if name in sky.variants:
            joined.variants[name] = sky.variants[name]
    for number, house in cusps.items():
        joined.houses[number] = stated.houses.get(number, House())._replace(longitude=house.longitude)
    return joined
