"""Longitudes and speeds from mean orbits, at a small part of the ephemeris's cost and with a known error.

They are never reported. They settle which side of a line a body is on, wherever it is further off than they can err.
"""

from cmath import phase, rect
from functools import lru_cache
from math import cos, degrees, radians, sin, sqrt
from typing import NamedTuple

from hoshilint.sky.earth import centuries, mean_node
from hoshilint.sky.positions import OPPOSITE, ayanamsa, signed, speed
from hoshilint.sky.time import require_range


class Error(NamedTuple):
    """About twice the most by which an estimate differed from the ephemeris, at 20,000 moments across its range."""

    longitude: float
    speed: float


ERRORS = {
    "sun": Error(0.045, 0.0015),
    "moon": Error(0.3, 0.1),
    "mercury": Error(0.06, 0.006),
    "venus": Error(0.07, 0.004),
    "mars": Error(0.2, 0.004),
    "jupiter": Error(0.38, 0.0015),
    "saturn": Error(0.85, 0.002),
    "uranus": Error(0.43, 0.0007),
    "neptune": Error(0.14, 0.0004),
    "pluto": Error(0.25, 0.0004),
    **dict.fromkeys(("north_node", "south_node"), Error(0.6, 0.09)),
    **dict.fromkeys(("mean_north_node", "mean_south_node"), Error(0.01, 0.0001)),
}


class _Orbit(NamedTuple):
    """JPL's mean elements at J2000, in astronomical units and degrees. The rates are by the century."""

    axis: float
    eccentricity: float
    inclination: float
    node: float
    perihelion: float
    perihelion_rate: float
    longitude: float
    longitude_rate: float


_EARTH = _Orbit(1.0, 0.016711, 0.0, 0.0, 102.9377, 0.3233, 100.4646, 35999.3724)
_ORBITS = {
    "mercury": _Orbit(0.387099, 0.205636, 7.005, 48.331, 77.4578, 0.1605, 252.2503, 149472.6741),
    "venus": _Orbit(0.723336, 0.006777, 3.395, 76.680, 131.6025, 0.0027, 181.9791, 58517.8154),
    "mars": _Orbit(1.523710, 0.093394, 1.850, 49.560, -23.9436, 0.4444, -4.5534, 19140.3027),
    "jupiter": _Orbit(5.202887, 0.048386, 1.304, 100.474, 14.7285, 0.2125, 34.3964, 3034.7461),
    "saturn": _Orbit(9.536676, 0.053862, 2.486, 113.662, 92.5989, -0.4190, 49.9542, 1222.4936),
    "uranus": _Orbit(19.189165, 0.047257, 0.773, 74.017, 170.9543, 0.4081, 313.2381, 428.4820),
    "neptune": _Orbit(30.069923, 0.008590, 1.770, 131.784, 44.9648, -0.3224, -55.1200, 218.4595),
    "pluto": _Orbit(39.482117, 0.248827, 17.140, 110.304, 224.0689, -0.0406, 238.9290, 145.2078),
}
_PRECESSION = 1.39697  # degrees a century

# The largest periodic terms: an amplitude in degrees, then the multiples of the four angles in `_periodic`.
_MOON_TERMS = (
    (6.2888, 0, 0, 1, 0), (1.2740, 2, 0, -1, 0), (0.6583, 2, 0, 0, 0), (0.2136, 0, 0, 2, 0), (-0.1851, 0, 1, 0, 0),
    (-0.1143, 0, 0, 0, 2), (0.0588, 2, 0, -2, 0), (0.0571, 2, -1, -1, 0), (0.0533, 2, 0, 1, 0), (0.0458, 2, -1, 0, 0),
    (-0.0409, 0, 1, -1, 0), (-0.0347, 1, 0, 0, 0), (-0.0304, 0, 1, 1, 0),
)  # fmt: skip
_NODE_TERMS = (
    (-1.4979, 2, 0, 0, -2), (-0.15, 0, 1, 0, 0), (-0.1226, 2, 0, 0, 0), (0.1176, 0, 0, 0, 2), (-0.0801, 0, 0, 2, -2),
)  # fmt: skip


def rough_longitude(body: str, jd: float, *, sidereal: bool = False) -> float:
    """As `longitude`, to within the body's error."""
    require_range(jd)
    return (_tropical(body, jd) - (ayanamsa(jd) if sidereal else 0.0)) % 360


def rough_speed(body: str, jd: float) -> float:
    """As `speed`, to within the body's error."""
    require_range(jd)
    return signed(_tropical(body, jd + 0.5) - _tropical(body, jd - 0.5))


def sure_speed(body: str, jd: float) -> float:
    """Rough, but with the right sign: near a station it is the ephemeris's."""
    rough = rough_speed(body, jd)
    return rough if abs(rough) > ERRORS[body].speed else speed(body, jd)


@lru_cache(maxsize=1024)  # A search, and the claims of one passage, come back to the same moments.
def _tropical(body: str, jd: float) -> float:
    t = centuries(jd)
    if body in _ORBITS or body == "sun":
        seen = (_from_the_sun(_ORBITS[body], t) if body in _ORBITS else 0j) - _from_the_sun(_EARTH, t)
        return degrees(phase(seen)) + _PRECESSION * t
    if body == "moon":
        return 218.3164 + 481267.8812 * t + _periodic(_MOON_TERMS, t)
    if body in OPPOSITE:
        return _tropical(OPPOSITE[body], jd) + 180
    return mean_node(jd) + (_periodic(_NODE_TERMS, t) if body == "north_node" else 0.0)


def _from_the_sun(orbit: _Orbit, t: float) -> complex:
    """A planet's place, projected on the ecliptic."""
    axis, e, inclination, node, perihelion, perihelion_rate, longitude, longitude_rate = orbit
    perihelion += perihelion_rate * t
    mean = radians(longitude + longitude_rate * t - perihelion)
    anomaly = mean + e * sin(mean) * (1 + e * cos(mean))
    anomaly += (mean + e * sin(anomaly) - anomaly) / (1 - e * cos(anomaly))  # One of Newton's steps is enough.
    at = complex(cos(anomaly) - e, sqrt(1 - e * e) * sin(anomaly)) * rect(axis, radians(perihelion - node))
    return complex(at.real, at.imag * cos(radians(inclination))) * rect(1, radians(node))


def _periodic(terms: tuple[tuple[float, int, int, int, int], ...], t: float) -> float:
    elongation, latitude = radians(297.8502 + 445267.1114 * t), radians(93.2721 + 483202.0175 * t)
    sun, moon = radians(357.5291 + 35999.0503 * t), radians(134.9634 + 477198.8675 * t)  # their mean anomalies
    return sum([size * sin(a * elongation + b * sun + c * moon + d * latitude) for size, a, b, c, d in terms])
