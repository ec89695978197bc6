"""One claim about moving bodies, as a function of time."""

from collections import deque
from collections.abc import Hashable
from datetime import date, datetime, time
from functools import cached_property
from math import ceil

from hoshilint.astro.birth import JAPAN
from hoshilint.astro.chart import Chart
from hoshilint.astro.terms import ASPECTS
from hoshilint.astro.zodiac import NODES, separation
from hoshilint.claims import MOVING, PROGRESSED, ChartRef, Claim
from hoshilint.common.records import changed
from hoshilint.relations import LUNATIONS, Relation
from hoshilint.settings import Settings
from hoshilint.sky.events import crossings, separations
from hoshilint.sky.positions import MOTIONS
from hoshilint.sky.time import in_range, julian_day
from hoshilint.verify.charts import Charts
from hoshilint.verify.lookouts import Lookout
from hoshilint.verify.moving import YEAR, MovingCharts
from hoshilint.verify.scene import NOWHERE, Days, Scene
from hoshilint.verify.unnamed import in_scene
from hoshilint.verify.verdicts import Judgement, kinder, unverifiable

# Two Julian days.
Span = tuple[float, float]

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
        self._moving = MovingCharts(claim, ends, birth, charts)
        self.lunation, self.can_be_cast = self._moving.lunation, self._moving.can_be_cast
        self._scale = YEAR if self.technique == PROGRESSED else 1.0
        steps = (_STEPS.get(body, _SLOW_STEP) for body in self._moving.bodies)
        self._step = min(steps, default=_SLOW_STEP) * self._scale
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
            judgement = self._in_sky(instant)
            is_false = judgement.verdict not in ("supported", "unverifiable")
            self._by_instant[instant] = judgement.noting(on=day_of(instant).isoformat()) if is_false else judgement
        return self._by_instant[instant]

    def like(self, instant: float) -> Judgement:
        """With the verdict of that instant, but perhaps the facts of another."""
        for first, last, judgement in self._steady:
            if first <= instant <= last:
                return judgement
        if self._lookout is None:
            return self.at(instant)
        view, days = self._lookout(self._moving.sky_time(self.technique, instant))
        if view not in self._by_view:
            self._by_view[view] = self._by_instant.get(instant) or self._in_sky(instant, roughly=days > 0)
        judgement = self._by_view[view]
        self._steady.append((instant - days * self._scale, instant + days * self._scale, judgement))
        return judgement

    def lunations(self, span: Span) -> list[float]:
        angle = LUNATIONS[self.lunation or ""]
        if self.technique != PROGRESSED or self.birth.birth is None:
            return separations("sun", "moon", angle, *span)
        born = julian_day(self.birth.birth.time)
        found = separations("sun", "moon", angle, *(self._moving.sky_time(PROGRESSED, edge) for edge in span))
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
            if (charts := self._moving.at(instant)) is None:
                return None
            at = charts[0].points.get(self.claim.get("subject"), NOWHERE).longitude
            other = charts[1].points.get(self.claim.get("other"), NOWHERE).longitude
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
            other = changed(source, points=source.points | source.variants)
            scene = Scene(other, other if target is source else target, self._settings)
            return kinder(judgement, in_scene(self.claim, scene, (self.birth,)))
        return judgement

    def _in_sky(self, instant: float, *, roughly: bool = False) -> Judgement:
        charts = self._moving.at(instant, roughly=roughly)
        return self._judged(*charts) if charts else unverifiable(self.claim, "birth_date")

    @cached_property
    def _lookout(self) -> Lookout | None:
        return self._moving.lookout(self._settings)
