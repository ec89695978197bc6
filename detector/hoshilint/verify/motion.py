"""One claim about moving bodies, as a function of time."""

from collections import deque
from collections.abc import Hashable
from dataclasses import replace
from datetime import date, datetime, time
from functools import cached_property
from math import ceil

from hoshilint.astro.birth import JAPAN
from hoshilint.astro.cast import can_progress
from hoshilint.astro.chart import Chart
from hoshilint.astro.parts import Point
from hoshilint.astro.terms import ASPECTS, BODIES
from hoshilint.astro.zodiac import NODES, separation
from hoshilint.claims import MOVING, PROGRESSED, ChartRef, Claim
from hoshilint.relations import FORMS, LUNATIONS, Relation
from hoshilint.settings import Settings
from hoshilint.sky.events import crossings, separations
from hoshilint.sky.positions import MOTIONS
from hoshilint.sky.time import in_range, julian_day
from hoshilint.verify.charts import Charts
from hoshilint.verify.lookouts import Lookout, lookout_for
from hoshilint.verify.scene import NOWHERE, Days, Scene
from hoshilint.verify.tracks import Track
from hoshilint.verify.unnamed import in_scene
from hoshilint.verify.verdicts import Judgement, kinder, unverifiable

# Two Julian days.
Span = tuple[float, float]

YEAR = 365.2422
# Days between looks: too few for a body to pass through a house, an orb or a retrograde loop.
_STEPS = {"moon": 0.75, "mercury": 4.0, "sun": 6.0, "venus": 6.0, "mars": 10.0}
_SLOW_STEP = 20.0
# Days by which a cusp's rounding, another ayanamsa or the other node moves a slow body's ingress.
_LAGS = {"jupiter": 0.5, "saturn": 1.0, "uranus": 2.0, "neptune": 3.0, "pluto": 4.0, **dict.fromkeys(NODES, 35.0)}
_MOST_LOOKS = 400
_DAY_ZERO = julian_day(datetime.combine(date.min, time(), JAPAN)) - 1  # of the calendar's ordinals


def span_of(days: Days) -> Span:
    """From one midnight in Japan to the other."""
    return _DAY_ZERO + days[0].toordinal(), _DAY_ZERO + days[1].toordinal() + 1


def day_of(instant: float) -> date:
    """In Japan, at the nearest second."""
    return date.fromordinal(round((instant - _DAY_ZERO) * 86400) // 86400)


class Motion:
    def __init__(self, claim: Claim, ends: tuple[ChartRef, ChartRef], birth: Chart, charts: Charts, settings: Settings):
        """`ends` are the charts of its subject and of its far end, and `birth` is the one that they move through."""
        self.claim, self.birth = claim, birth
        self._ends, self._charts, self._settings = ends, charts, settings
        self.technique = next(ref.technique for ref in ends if ref.technique in MOVING)
        roles = [role for role, ref in zip(("subject", "other"), ends, strict=True) if ref.technique in MOVING]
        named = [claim.get(role) for role in roles if role in claim.args]
        self.lunation = next((name for name in named if name in LUNATIONS), None)
        is_all_named = bool(named) and all(isinstance(name, str) for name in named)
        self._bodies = [name for name in (named if is_all_named else BODIES) if name in MOTIONS]
        if FORMS[claim.relation or ""].by_sun:
            self._bodies.append("sun")
        self._scale = YEAR if self.technique == PROGRESSED else 1.0
        self._step = min((_STEPS.get(body, _SLOW_STEP) for body in self._bodies), default=_SLOW_STEP) * self._scale
        self._is_all_named = is_all_named and len(self._bodies) == len(named)
        self._by_instant: dict[float, Judgement] = {}
        self._by_view: dict[Hashable, Judgement] = {}
        # A search goes outwards, so it has two fronts.
        self._steady: deque[tuple[float, float, Judgement]] = deque(maxlen=2)

    @property
    def is_fast(self) -> bool:
        return self._step < 1

    @property
    def lag(self) -> float:
        if self.technique == PROGRESSED:
            return 30.0
        return 0.0 if self.claim.relation is Relation.RETROGRADE else _LAGS.get(self.claim.get("subject"), 0.0)

    @property
    def horizon(self) -> float:
        """How far to look for the true date of an event."""
        return 16.0 * self._scale if self.lunation else min(self._step * 40, 50 * YEAR)

    def covers(self, span: Span) -> bool:
        return in_range(span[0]) and in_range(span[1])

    def instants(self, span: Span) -> list[float]:
        count = min(max(ceil((span[1] - span[0]) / self._step), 1), _MOST_LOOKS)
        return [span[0] + (span[1] - span[0]) * index / count for index in range(count + 1)]

    def as_shown(self) -> Judgement | None:
        """On the frame in the data, if there is one."""
        source, target = map(self._charts.find, self._ends)
        if source is None or target is None:
            return None
        judgement = self._judged(source, target)
        # A house that the frame itself states is all that the model was shown, if it was shown no other.
        if self.claim.relation is Relation.IN_HOUSE and not judgement.holds and "counted_from" not in self.claim.args:
            own = self._judged(source, source)
            if own.verdict != "unverifiable" and not (source.cusps and self.claim.args["house"].chart):
                return own if judgement.verdict == "unverifiable" and not source.cusps else kinder(judgement, own)
        return judgement

    def at(self, instant: float) -> Judgement:
        if instant not in self._by_instant:
            self._by_instant[instant] = self._in_sky(instant)
        return self._by_instant[instant]

    def like(self, instant: float) -> Judgement:
        """With the verdict of that instant, but perhaps the facts of another."""
        for first, last, judgement in self._steady:
            if first <= instant <= last:
                return judgement
        if self._lookout is None:
            return self.at(instant)
        view, days = self._lookout(self._sky_time(self.technique, instant))
        judgement = self._by_view[view] = self._by_view.get(view) or self.at(instant)
        self._steady.append((instant - days * self._scale, instant + days * self._scale, judgement))
        return judgement

    def lunations(self, span: Span) -> list[float]:
        angle = LUNATIONS[self.lunation or ""]
        if self.technique != PROGRESSED or self.birth.birth is None:
            return separations("sun", "moon", angle, *span)
        born = julian_day(self.birth.birth.time)
        found = separations("sun", "moon", angle, *(self._sky_time(PROGRESSED, edge) for edge in span))
        return [born + (instant - born) * YEAR for instant in found]

    @property
    def cycle(self) -> float:
        """Days from one new moon to the next."""
        return 30.0 * self._scale

    def exact_times(self, span: Span) -> list[float]:
        """When a transit's aspect is exact."""
        body, other, angle = self.claim.get("subject"), self.claim.get("other"), self._angle
        if angle is None or body not in MOTIONS or self.technique == PROGRESSED:
            return []
        if self._ends[1].technique in MOVING:
            return separations(body, other, angle, *span) if other in MOTIONS else []
        at = self.birth.points.get(other, NOWHERE).longitude
        places = () if at is None else {(at + self.birth.beyond_lahiri + side) % 360 for side in (angle, -angle)}
        return [jd for place in places for jd, _ in crossings(body, place, *span, sidereal=self.birth.sidereal)]

    def least_orb(self, span: Span) -> float | None:
        if self._angle is None or self.technique == PROGRESSED:
            return None
        orbs = []
        for instant in span:
            ends = zip(("subject", "other"), (self._chart(ref, instant) for ref in self._ends), strict=True)
            points = (chart.points.get(self.claim.get(role), NOWHERE) if chart else NOWHERE for role, chart in ends)
            at, other = (point.longitude for point in points)
            if at is None or other is None:
                return None
            orbs.append(abs(separation(at, other) - self._angle))
        return 0.0 if self.exact_times(span) else min(orbs)

    @property
    def _angle(self) -> int | None:
        return ASPECTS.get(self.claim.get("aspect"))

    def _judged(self, source: Chart, target: Chart) -> Judgement:
        judgement = in_scene(self.claim, Scene(source, target, self._settings), (self.birth,))
        if judgement.verdict == "contradicted" and source.variants:
            other = replace(source, points=source.points | source.variants)
            scene = Scene(other, other if target is source else target, self._settings)
            return kinder(judgement, in_scene(self.claim, scene, (self.birth,)))
        return judgement

    @cached_property
    def can_progress(self) -> bool:
        return can_progress(self.birth)

    def _in_sky(self, instant: float) -> Judgement:
        near, far = self._ends
        source = self._chart(near, instant)
        target = source if near == far else self._chart(far, instant)
        if source is None or target is None:
            return unverifiable(self.claim, "birth_date")
        judgement = self._judged(source, target)
        if judgement.verdict in ("supported", "unverifiable"):
            return judgement
        return judgement.noting(on=day_of(instant).isoformat())

    @cached_property
    def _empty(self) -> Chart:
        return self._charts.empty(self.birth)

    @cached_property
    def _host(self) -> Chart:
        """The chart of the far end, but for any bodies that move."""
        far = self._ends[1]
        return (far.technique not in MOVING and self._charts.find(far)) or self._empty

    @cached_property
    def _lookout(self) -> Lookout | None:
        near, far = (ref.technique for ref in self._ends)
        has_one_clock = near in MOVING and (far == near or far not in MOVING)
        # A node is judged in both its kinds, and an untimed Moon with its drift.
        is_plain = self._is_all_named and self._is_timed(near) and set(NODES).isdisjoint(self._bodies)
        if not (has_one_clock and is_plain) or (near == PROGRESSED and not self.can_progress):
            return None
        tracks = [Track(body, self.birth) for body in self._bodies]
        return lookout_for(self.claim, tracks, Scene(self._empty, self._host, self._settings))

    def _is_timed(self, technique: str) -> bool:
        return technique != PROGRESSED or bool(self.birth.birth and self.birth.birth.timed and self.birth.time_known)

    def _sky_time(self, technique: str, instant: float) -> float:
        """A progression takes a day for a year."""
        if technique != PROGRESSED or self.birth.birth is None:
            return instant
        born = julian_day(self.birth.birth.time)
        return born + (instant - born) / YEAR

    def _chart(self, ref: ChartRef, instant: float) -> Chart | None:
        """The moving chart has only the bodies that the claim names."""
        if ref.technique not in MOVING:
            return self._charts.find(ref)
        if ref.technique == PROGRESSED and not self.can_progress:
            return None
        jd, timed = self._sky_time(ref.technique, instant), self._is_timed(ref.technique)

        def point(body: str) -> Point:
            track = Track(body, self.birth)
            return track.point_for(self.claim.relation, self._host.cusps or (), jd) if timed else track.point(jd)

        points = {body: point(body) for body in self._bodies}
        if self.lunation:
            points[self.lunation] = point("moon")
        variants = {body: point(f"mean_{body}") for body in self._bodies if body in NODES}
        return replace(self._empty, points=points, variants=variants, time_known=timed)
