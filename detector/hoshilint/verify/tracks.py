"""A moving body in a birth chart's zodiac, placed no more finely than a claim needs."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from hoshilint.astro.chart import Chart
from hoshilint.astro.parts import CUSP_ORB, Point
from hoshilint.astro.zodiac import sign_at
from hoshilint.relations import Relation
from hoshilint.sky.estimates import ERRORS, rough_longitude, sure_speed
from hoshilint.sky.positions import MOTIONS, longitude, speed
from hoshilint.sky.zones import Zones

SIGN_EDGES = tuple(30.0 * sign for sign in range(12))
SIGN_ZONES = Zones(SIGN_EDGES)


class Track(NamedTuple):
    body: str
    birth: Chart

    def longitude(self, jd: float) -> float:
        return (longitude(self.body, jd, sidereal=self.birth.sidereal) - self.birth.beyond_lahiri) % 360

    def rough_longitude(self, jd: float) -> float:
        return rough_longitude(self.body, jd, sidereal=self.birth.sidereal) - self.birth.beyond_lahiri

    def zone(self, zones: Zones, jd: float) -> tuple[float, float]:
        """The middle of its zone, and the days before and after for which it is sure to be there."""
        middle, room = zones.find(self.rough_longitude(jd), ERRORS[self.body].longitude, lambda: self.longitude(jd))
        return middle, room / MOTIONS[self.body].top_speed

    def point(self, jd: float) -> Point:
        at = self.longitude(jd)
        return Point(at, sign_at(at), retrograde=speed(self.body, jd) < 0)

    def rough_point(self, jd: float) -> Point:
        at = self.rough_longitude(jd) % 360
        return Point(at, sign_at(at))

    def point_for(self, relation: Relation | None, cusps: tuple[float, ...], jd: float) -> Point:
        """One of which that relation's judge says all that it would of the true one, in houses with these cusps."""
        if relation is Relation.RETROGRADE:
            return Point(retrograde=sure_speed(self.body, jd) < 0)
        if relation not in (Relation.IN_SIGN, Relation.IN_HOUSE, Relation.DRISHTI):
            return self.point(jd)
        at, _ = self.zone(_house_zones(cusps) if relation is Relation.IN_HOUSE else SIGN_ZONES, jd)
        return Point(at, sign_at(at))


def house_edges(cusps: Iterable[float]) -> list[float]:
    """A body may be read in a house from a little before its cusp."""
    return [cusp - early for cusp in cusps for early in (0, CUSP_ORB)]


@lru_cache(maxsize=8)
def _house_zones(cusps: tuple[float, ...]) -> Zones:
    return Zones([*SIGN_EDGES, *house_edges(cusps)])
