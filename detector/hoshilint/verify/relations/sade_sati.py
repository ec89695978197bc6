"""Saturn is passing the natal Moon's sign, or the one before or after it."""

from typing import Any

from hoshilint.astro.chart import Chart
from hoshilint.astro.jyotish.tables import sade_sati_arcs, sade_sati_phase
from hoshilint.astro.terms import SIGNS
from hoshilint.astro.zodiac import sign_at
from hoshilint.common.errors import Bilingual
from hoshilint.sky.events import crossings, nearest, swept
from hoshilint.sky.positions import longitude
from hoshilint.sky.time import in_range
from hoshilint.verify.motion import Span, day_of, span_of
from hoshilint.verify.periods import MARGIN
from hoshilint.verify.phrases import Facts, Phrasing
from hoshilint.verify.places import within_drift
from hoshilint.verify.scene import NOWHERE, Outcome, Said, Scene, missing
from hoshilint.verify.schools import by_schools, not_sidereal

_HALF_A_CIRCUIT = 15 * 365
_Arc = tuple[float, float]


def judge(said: Said, scene: Scene) -> Outcome:
    chart = scene.source
    moon = chart.points.get("moon", NOWHERE)
    if not chart.sidereal:
        return not_sidereal(chart)
    if moon.sign is None or any(within_drift("moon", chart, (moon.sign + way) * 30, 30) for way in (-1, 1)):
        return missing("sign", chart, timed=True, subject="moon")
    by_sign, *by_degree = sade_sati_arcs(moon.sign, moon.longitude, said.get("stage"))
    outcome = _on_arc(said, scene, by_sign)
    if outcome.holds != said["negated"]:
        return outcome
    # Few count by degrees, so that only softens an error.
    return outcome._replace(doubtful=any(_on_arc(said, scene, arc).holds != outcome.holds for arc in by_degree))


def _on_arc(said: Said, scene: Scene, arc: _Arc) -> Outcome:
    chart, event = scene.source, said.get("event")
    present = ((chart.as_of, chart.as_of),) if chart.as_of else ()
    times = present if scene.times is None else scene.times
    is_now = scene.times is None or (bool(present) and times == present and not event)
    if is_now and (shown := _shown(chart)) is not None:
        outcome = Outcome(_within(said, arc, shown), _facts(chart, shown[0]))
    elif not times:
        return missing("date", chart)
    else:
        outcome = _in_sky(said, chart, [span_of(days) for days in times], arc, None if is_now else event)
    return missing("date", chart) if is_now and event and not outcome.holds else outcome


def _shown(chart: Chart) -> tuple[float, float] | None:
    """The longitudes that the data's own transit allows Saturn."""
    transit = chart.frames.get("transit")
    saturn = transit.points.get("saturn", NOWHERE) if transit and transit.sidereal else NOWHERE
    if saturn.longitude is not None:
        return saturn.longitude, saturn.longitude
    return None if saturn.sign is None else (saturn.sign * 30.0, saturn.sign * 30 + 29.99)


def _in_sky(said: Said, chart: Chart, spans: list[Span], arc: _Arc, event: str | None) -> Outcome:
    if not all(in_range(first - _HALF_A_CIRCUIT) and in_range(last + _HALF_A_CIRCUIT) for first, last in spans):
        return missing("ephemeris", chart)
    middle, margin = sum(spans[0]) / 2, 0 if said["negated"] else MARGIN.days
    actual = _facts(chart, longitude("saturn", middle, sidereal=True))
    if not event:
        reached = (swept("saturn", *span, sidereal=True) for span in spans)
        return Outcome(by_schools(said, (_within(said, arc, reach) for reach in reached)), actual)
    changes = (_changes(arc, event, first - margin, last + margin) for first, last in spans)
    holds = by_schools(said, map(bool, changes))
    if not holds and (real := nearest(lambda span: _changes(arc, event, *span), middle, _HALF_A_CIRCUIT)):
        actual["happens"] = day_of(real).isoformat()
    return Outcome(holds, actual)


def _within(said: Said, arc: _Arc, reach: tuple[float, float]) -> bool:
    """Saturn must touch the arc; to refute a denial it must stay inside."""
    (start, length), low, width = arc, reach[0], reach[1] - reach[0]
    if said["negated"]:
        return (low - start) % 360 + width < length
    return (low - start) % 360 < length or (start - low) % 360 <= width


def _changes(arc: _Arc, event: str, first: float, last: float) -> list[float]:
    """Each time that Saturn enters the arc, or leaves it, at either end."""
    start, length = arc
    return [
        instant
        for edge, inward in ((start, True), ((start + length) % 360, False))
        for instant, forward in crossings("saturn", edge, first, last, sidereal=True)
        if (forward == inward) == (event != "ends")
    ]


def _facts(chart: Chart, saturn: float) -> dict[str, Any]:
    moon = chart.points["moon"].sign or 0
    return {"moon": SIGNS[moon], "saturn": SIGNS[sign_at(saturn)], "stage": sade_sati_phase(moon, sign_at(saturn))}


def _named(stage: int | None) -> Bilingual:
    return (
        Bilingual(f"stage {stage} of sade sati", f"サディサティの第{stage}期")
        if stage
        else Bilingual("sade sati", "サディサティ")
    )


def say_claim(it: Phrasing) -> Bilingual:
    return it.running(_named(it.claim.get("stage")))


def say_actual(it: Phrasing, actual: Facts) -> Bilingual:
    moon, saturn, what = it.name(actual["moon"]), it.name(actual["saturn"]), _named(actual["stage"])
    en, ja = (what.en, "です") if actual["stage"] else (f"not {what.en}", "ではありません")
    return Bilingual(
        f"the natal Moon is in {moon.en} and Saturn is then in {saturn.en}, which is {en}",
        f"出生の月は{moon.ja}、その時期の土星は{saturn.ja}にあり、{what.ja}{ja}",
    )
