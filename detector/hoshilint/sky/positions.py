"""Apparent geocentric longitudes. Every client has the same sky, so they are interpolated from a shared grid."""

from functools import lru_cache
from math import atan2, cos, degrees, floor, radians, sin
from typing import NamedTuple

from hoshilint.common.forking import import_whole
from hoshilint.sky.earth import centuries, mean_node, nutation, obliquity
from hoshilint.sky.time import require_range


class Motion(NamedTuple):
    """How a body moves, in degrees and days."""

    mean_speed: float
    top_speed: float
    grid: float  # close enough that interpolation errs by about an arcsecond at most
    stride: float  # too short to hold two stations, or a quarter of the zodiac
    loop: float  # longer than a retrograde loop; 0 for a body that never turns


_TRUE_NODE = Motion(-0.052954, 0.3, 0.5, 1, 90)
_MEAN_NODE = Motion(-0.052954, 0.054, 32, 400, 0)
MOTIONS = {
    "sun": Motion(0.985647, 1.03, 4, 30, 0),
    "moon": Motion(13.176396, 15.5, 0.5, 4, 0),
    "mercury": Motion(0.985647, 2.3, 1, 12, 80),
    "venus": Motion(0.985647, 1.3, 2, 24, 160),
    "mars": Motion(0.524071, 0.82, 4, 40, 240),
    "jupiter": Motion(0.083129, 0.25, 8, 80, 400),
    "saturn": Motion(0.033498, 0.14, 10, 80, 400),
    "uranus": Motion(0.011769, 0.07, 10, 80, 400),
    "neptune": Motion(0.006020, 0.04, 16, 80, 400),
    "pluto": Motion(0.004014, 0.045, 16, 80, 400),
    "north_node": _TRUE_NODE,
    "south_node": _TRUE_NODE,
    "mean_north_node": _MEAN_NODE,
    "mean_south_node": _MEAN_NODE,
}
MOVING = tuple(MOTIONS)

# How much more than Lahiri's each ayanamsa takes off.
BEYOND_LAHIRI = {
    "lahiri": 0.0,
    "true_citra": -0.017,
    "krishnamurti": -0.0969,
    "raman": -1.4463,
    "yukteshwar": -1.3783,
    "fagan_bradley": 0.8832,
}

OPPOSITE = {"south_node": "north_node", "mean_south_node": "mean_north_node"}
_EPHEM_EPOCH = 2415020.0


def longitude(body: str, jd: float, *, sidereal: bool = False) -> float:
    """Tropical, or with Lahiri's ayanamsa taken off. A moment outside `RANGE` is a ValueError."""
    x, (a, b, c, d) = _curve_at(body, jd)
    at = a + x * (b + x * (c + x * d))
    # Twice, because the remainder of a tiny negative number rounds to 360.
    return (at - ayanamsa(jd) if sidereal else at) % 360 % 360


def speed(body: str, jd: float) -> float:
    """Degrees a day, negative when retrograde."""
    x, (_, b, c, d) = _curve_at(body, jd)
    return (b + x * (2 * c + x * 3 * d)) / MOTIONS[body].grid


def ayanamsa(jd: float) -> float:
    """Lahiri's, from the true equinox: what to take from a tropical longitude."""
    t = centuries(jd)
    return 23.857092 + 1.396888 * t + 0.000307 * t * t + nutation(jd)[0]


def signed(arc: float) -> float:
    """The same arc, from -180 to 180."""
    return (arc + 180) % 360 - 180


def _curve_at(body: str, jd: float) -> tuple[float, tuple[float, float, float, float]]:
    require_range(jd)
    place = jd / MOTIONS[body].grid
    cell = floor(place)
    return place - cell, _curve(body, cell)


@lru_cache(maxsize=16384)
def _curve(body: str, cell: int) -> tuple[float, float, float, float]:
    """The coefficients of the cubic through the four grid points around a cell."""
    at = _grid_point(body, cell)
    before, after, later = (signed(_grid_point(body, cell + step) - at) for step in (-1, 1, 2))
    return at, after - before / 3 - later / 6, (before + after) / 2, (later - before) / 6 - after / 2


@lru_cache(maxsize=32768)
def _grid_point(body: str, cell: int) -> float:
    if body in OPPOSITE:
        return _grid_point(OPPOSITE[body], cell) + 180
    jd = cell * MOTIONS[body].grid
    if body == "mean_north_node":
        return mean_node(jd) + nutation(jd)[0]
    if body == "north_node":
        # Where the plane through two near positions of the Moon cuts the ecliptic.
        (x, y, z), (u, v, w) = _direction("moon", jd - 0.05), _direction("moon", jd + 0.05)
        return degrees(atan2(y * w - z * v, x * w - z * u))
    x, y, _ = _direction(body, jd)
    return degrees(atan2(y, x))


def _direction(body: str, jd: float) -> tuple[float, float, float]:
    """A unit vector, on the ecliptic and equinox of the date."""
    import_whole("ephem")
    import ephem

    seen = getattr(ephem, body.title())()
    seen.compute(jd - _EPHEM_EPOCH, epoch=jd - _EPHEM_EPOCH)
    ra, dec, tilt = seen.g_ra, seen.g_dec, radians(obliquity(jd))
    y, z = cos(dec) * sin(ra), sin(dec)
    return cos(dec) * cos(ra), y * cos(tilt) + z * sin(tilt), z * cos(tilt) - y * sin(tilt)
