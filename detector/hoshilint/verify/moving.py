"""A claim's two charts as time passes. One that moves has only the bodies that the claim names."""

from collections.abc import Callable

from hoshilint.astro.cast import can_progress
from hoshilint.astro.chart import Chart
from hoshilint.astro.parts import Point
from hoshilint.astro.terms import BODIES
from hoshilint.astro.zodiac import NODES
from hoshilint.claims import MOVING, PROGRESSED, ChartRef, Claim
from hoshilint.common.records import changed
from hoshilint.relations import FORMS, LUNATIONS
from hoshilint.settings import Settings
from hoshilint.sky.positions import MOTIONS
from hoshilint.sky.time import julian_day
from hoshilint.verify.charts import Charts
from hoshilint.verify.lookouts import Lookout, both, lookout_for
from hoshilint.verify.scene import Scene
from hoshilint.verify.tracks import Track

YEAR = 365.2422

_Placing = Callable[[Track, float], Point]


class MovingCharts:
    def __init__(self, claim: Claim, ends: tuple[ChartRef, ChartRef], birth: Chart, charts: Charts) -> None:
        """`ends` are the charts of its subject and of its far end, and `birth` is the one that they move through."""
        self._claim, self._ends, self._birth, self._charts = claim, ends, birth, charts
        roles = [role for role, ref in zip(("subject", "other"), ends, strict=True) if ref.technique in MOVING]
        self._named = named = [claim.get(role) for role in roles if role in claim.args]
        self.lunation = next((name for name in named if name in LUNATIONS), None)
        is_all_named = bool(named) and all(isinstance(name, str) for name in named)
        self.bodies = [name for name in (named if is_all_named else BODIES) if name in MOTIONS]
        if FORMS[claim.relation or ""].by_sun:
            self.bodies.append("sun")
        techniques = {ref.technique for ref in ends}
        self.can_be_cast = PROGRESSED not in techniques or can_progress(birth)
        # Shortcuts need one clock, and no Moon that drifts for want of a birth time.
        self._is_plain = PROGRESSED not in techniques or (self._is_timed(PROGRESSED) and techniques != set(MOVING))

    def at(self, instant: float, *, roughly: bool = False) -> tuple[Chart, Chart] | None:
        """As exactly as the claim's judge can tell; or `roughly`, where a lookout has found the verdict steady."""
        near, far = self._ends
        place = Track.rough_point if roughly else self._place if self._is_plain else Track.point
        source = self._chart(near, instant, place)
        target = source if near == far else self._chart(far, instant, place)
        return (source, target) if source and target else None

    def lookout(self, settings: Settings) -> Lookout | None:
        """It goes by the sky's own time. A node is watched in both its kinds, as it is judged in both."""
        is_simple = self._is_plain and self.bodies == self._named and sum(body in NODES for body in self.bodies) < 2
        if not (is_simple and self.can_be_cast and self._ends[0].technique in MOVING):
            return None
        scene = Scene(self._charts.empty(self._birth), self._host, settings)

        def watching(bodies: list[str]) -> Lookout | None:
            return lookout_for(self._claim, [Track(body, self._birth) for body in bodies], scene)

        true, means = watching(self.bodies), [f"mean_{body}" if body in NODES else body for body in self.bodies]
        return both(true, mean) if true and means != self.bodies and (mean := watching(means)) else true

    def sky_time(self, technique: str, instant: float) -> float:
        """A progression takes a day for a year."""
        if technique != PROGRESSED or self._birth.birth is None:
            return instant
        born = julian_day(self._birth.birth.time)
        return born + (instant - born) / YEAR

    @property
    def _host(self) -> Chart:
        """The chart of the far end, but for any bodies that move."""
        far = self._ends[1]
        return (far.technique not in MOVING and self._charts.find(far)) or self._charts.empty(self._birth)

    def _is_timed(self, technique: str) -> bool:
        return technique != PROGRESSED or bool(self._birth.birth and self._birth.birth.timed and self._birth.time_known)

    def _place(self, track: Track, jd: float) -> Point:
        return track.point_for(self._claim.relation, self._host.cusps or (), jd)

    def _chart(self, ref: ChartRef, instant: float, place: _Placing) -> Chart | None:
        if ref.technique not in MOVING:
            return self._charts.find(ref)
        if not self.can_be_cast:
            return None
        birth, jd = self._birth, self.sky_time(ref.technique, instant)
        points = {body: place(Track(body, birth), jd) for body in self.bodies}
        if self.lunation:
            points[self.lunation] = place(Track("moon", birth), jd)
        variants = {body: place(Track(f"mean_{body}", birth), jd) for body in self.bodies if body in NODES}
        timed = self._is_timed(ref.technique)
        return changed(self._charts.empty(birth), points=points, variants=variants, time_known=timed)
