"""Charts that follow from a given one: the sky, progressions, returns, composites and the other zodiac."""

from collections.abc import Mapping
from datetime import UTC, datetime

from hoshilint.astro.calculated import ACCURACY, bodies_at, houses_from
from hoshilint.astro.chart import Chart
from hoshilint.astro.parts import ELSEWHERE, Point
from hoshilint.astro.stated import Stated
from hoshilint.astro.terms import Tradition
from hoshilint.astro.zodiac import separation
from hoshilint.sky import houses
from hoshilint.sky.events import crossings
from hoshilint.sky.positions import ayanamsa, longitude, signed
from hoshilint.sky.time import in_range, julian_day

_YEAR = 365.2422


def sky_chart(chart: Chart, jd: float) -> Chart:
    """The sky in the chart's zodiac, without houses. A moment outside the ephemeris's range is a ValueError."""
    return _bodies_only(chart, jd, time_known=True)


def progressed_chart(chart: Chart, jd: float) -> Chart | None:
    """Secondary progressions, a day for a year. Bodies only, since schools move the angles in different ways."""
    if chart.birth is None or not can_progress(chart):
        return None
    born = julian_day(chart.birth.time)
    day = born + (jd - born) / _YEAR
    return _bodies_only(chart, day, time_known=chart.time_known and chart.birth.timed) if in_range(day) else None


def can_progress(chart: Chart) -> bool:
    """It needs a birth. A time in the wrong zone shows in the Moon, and would put the progressed Moon months out."""
    if chart.birth is None or not in_range(born := julian_day(chart.birth.time)):
        return False
    moon, leeway = chart.points.get("moon", Point()).longitude, 2.5 if chart.time_known and chart.birth.timed else 16
    return moon is None or separation(moon, longitude("moon", born) - chart.shift_at(born)) <= leeway


def solar_return_chart(chart: Chart, year: int) -> Chart | None:
    """The sky at the Sun's return in that year. Bodies only, since the houses depend on where the client is."""
    sun = chart.points.get("sun", Point()).longitude
    if sun is None or not 1800 < year < 2199:
        return None
    sun += chart.beyond_lahiri
    blur, start = chart.resolution, julian_day(datetime(year, 1, 1, tzinfo=UTC)) - 9 / 24
    if chart.birth and in_range(born := julian_day(chart.birth.time)):
        exact = longitude("sun", born, sidereal=chart.sidereal)
        if chart.birth.timed and separation(exact, sun) <= max(blur, ACCURACY):
            sun, blur = exact, 0.0
        # A birthday at New Year can have its return in the neighbouring year.
        start = max(start - 5, born + (year - chart.birth.time.year - 0.5) * _YEAR)
    if blur >= 1:  # A degree of the Sun is a whole day.
        return None
    found = crossings("sun", sun, start, start + _YEAR + 10, sidereal=chart.sidereal)
    return _bodies_only(chart, found[0][0], time_known=chart.time_known and blur < 0.1)


def composite_chart(a: Chart, b: Chart) -> Chart:
    """The nearer midpoints of what both charts have. It is empty if they cannot be put in one zodiac."""
    other = b if a.sidereal == b.sidereal else in_tradition(b, a.tradition)
    if other is None or other.sidereal != a.sidereal:
        return a.derived(Stated())
    stated = Stated(_midpoints(a.points, other.points), _midpoints(a.variants, other.variants))
    timed = a.time_known and other.time_known
    if a.whole_sign and other.whole_sign:
        return a.derived(stated, house_system="whole_sign", time_known=timed)
    if a.cusps and other.cusps and not (a.whole_sign or other.whole_sign):
        gaps = [signed(theirs - ours) for ours, theirs in zip(a.cusps, other.cusps, strict=True)]
        # Where the nearer midpoints fall out of order, programs differ on which of them to turn round.
        if max(gaps) - min(gaps) < 180 and "asc" in stated.points:
            stated.houses = houses_from(tuple(at + gap / 2 for at, gap in zip(a.cusps, gaps, strict=True)))
    return a.derived(stated, house_system=f"midpoints {ELSEWHERE}", time_known=timed)


def in_tradition(chart: Chart, tradition: Tradition) -> Chart | None:
    """The same birth in Lahiri's zodiac and whole signs, or in the tropical one. None if that needs an unknown date."""
    if chart.tradition == tradition:
        return chart
    sidereal = tradition == "jyotish"
    born = julian_day(chart.birth.time) if chart.birth else 0.0
    if sidereal != chart.sidereal and not in_range(born):
        return None
    shift = 0.0 if sidereal == chart.sidereal else chart.shift_at(born) - sidereal * ayanamsa(born)
    stated = Stated(_shifted(chart.points, shift), _shifted(chart.variants, shift))
    if not stated.points:
        return None
    other_cusps = {}
    if not sidereal and chart.time_known and chart.birth and chart.birth.timed and (place := chart.birth.place):
        asc = stated.points.get("asc", Point()).longitude
        if asc is not None and separation(asc, houses.angles(born, *place)[0]) < 0.4:
            other_cusps = {name: found for name in houses.SYSTEMS if (found := houses.cusps(name, born, *place))}
            stated.houses = houses_from(other_cusps.pop("placidus", None))
    return chart.derived(
        stated,
        tradition=tradition,
        sidereal=sidereal,
        ayanamsa=chart.ayanamsa if sidereal == chart.sidereal else None,
        house_system="placidus" if stated.houses else None,
        other_cusps=other_cusps if stated.houses else {},
        resolution=max(chart.resolution, ACCURACY),
    )


def _bodies_only(chart: Chart, jd: float, *, time_known: bool) -> Chart:
    stated = bodies_at(jd, chart.shift_at(jd))
    return chart.derived(stated, time_known=time_known, resolution=ACCURACY)


def _midpoints(ours: Mapping[str, Point], theirs: Mapping[str, Point]) -> dict[str, Point]:
    return {
        name: Point((at + signed(other - at) / 2) % 360)
        for name, point in ours.items()
        if (at := point.longitude) is not None and (other := theirs.get(name, Point()).longitude) is not None
    }


def _shifted(points: Mapping[str, Point], shift: float) -> dict[str, Point]:
    return {
        name: Point((point.longitude + shift) % 360, retrograde=point.retrograde)
        for name, point in points.items()
        if point.longitude is not None
    }
