"""One claim on the charts that it names. Every way of reading its words is tried, and the kindest verdict stands."""

from collections.abc import Callable

from hoshilint.astro.chart import Chart
from hoshilint.astro.parts import House, house_at
from hoshilint.astro.terms import SIGNS
from hoshilint.astro.zodiac import DISPUTED_DOMICILES, sign_at, sign_rulers
from hoshilint.claims import MOVING, NATAL, ChartRef, Claim, RulerOf, Voice
from hoshilint.common.forking import import_whole
from hoshilint.common.records import changed
from hoshilint.relations import FORMS, Relation
from hoshilint.settings import Settings
from hoshilint.verify.calendar import stretches
from hoshilint.verify.charts import SOLAR_RETURN, Charts
from hoshilint.verify.scene import Scene
from hoshilint.verify.unnamed import in_scene
from hoshilint.verify.verdicts import Judgement, is_far_fetched, kinder, unverifiable


def judge(claim: Claim, charts: Charts | None, settings: Settings) -> Judgement:
    if claim.relation is None and charts and not charts.has(claim.source):
        return unverifiable(claim, "frame", frame=charts.named(claim.source).frame)
    best = _without_chart(claim) or _on_charts(claim, charts, settings)
    if claim.names_rulership and _needs_only_other_rulers(best):
        return best._replace(verdict="supported")
    for alternative in claim.alternatives:
        if not best.holds and not is_far_fetched(other := judge(alternative, charts, settings)):
            is_doctrine = alternative.relation is Relation.RULES and "sign" in alternative.args
            best = kinder(best, other._replace(doubtful=False) if is_doctrine else other)
    return best


def _needs_only_other_rulers(judgement: Judgement) -> bool:
    actual = judgement.actual or {}
    is_scheme = actual.get("convention") in ("modern_rulers", "traditional_rulers")
    return judgement.verdict == "convention" and is_scheme and not actual.get("second_convention")


def _without_chart(claim: Claim) -> Judgement | None:
    """The verdicts that are the same for every chart."""
    if claim.relation is None:
        return Judgement(claim, "unparsed")
    if claim.voice in (Voice.HYPOTHETICAL, Voice.QUESTION):
        return Judgement(claim, "not_asserted")
    if claim.relation is Relation.RULES and "sign" in claim.args and isinstance(claim.get("subject"), str):
        return _sign_doctrine(claim, claim.get("subject"), SIGNS.index(claim.get("sign")))
    if claim.voice is Voice.DOCTRINE:
        return Judgement(claim, "not_asserted")
    if (number := _impossible_house(claim)) is not None:
        return Judgement(claim, "supported" if claim.negated else "contradicted", {"no_such_house": number})
    return unverifiable(claim, "method") if claim.relation is Relation.OTHER else None


def _sign_doctrine(claim: Claim, body: str, sign: int) -> Judgement:
    """天秤座の支配星は金星 says nothing of this chart, but can still be wrong."""
    usual = sign_rulers(sign)
    taught = body in usual or sign in DISPUTED_DOMICILES.get(body, ())
    false = usual == (body,) if claim.negated else not taught
    actual = {"subject": body, "rulers": list(usual), "sign": SIGNS[sign]}
    return Judgement(claim, "contradicted", actual, doubtful=True) if false else Judgement(claim, "not_asserted")


def _impossible_house(claim: Claim) -> int | None:
    for role, arg in claim.args.items():
        if role == "house" or type(arg.value) is RulerOf:
            number = arg.value if role == "house" else arg.value.owner
            if isinstance(number, int) and not 1 <= number <= 12:
                return number
    return None


def _on_charts(claim: Claim, charts: Charts | None, settings: Settings) -> Judgement:
    if charts is None:
        return unverifiable(claim, "chart")
    if _aspects_itself(claim, charts):
        return unverifiable(claim, "method")
    near, far = claim.source, claim.target
    if FORMS[claim.relation or ""].jyotish:
        near, far = _sidereal(near, charts), _sidereal(far, charts)
    if near.technique in MOVING or far.technique in MOVING:
        return _in_motion(claim, (near, far), charts, settings)
    if _is_cast_return(near, charts) or _is_cast_return(far, charts):
        import_whole("hoshilint.verify.returns")
        from hoshilint.verify.returns import in_solar_return

        return _visiting(in_solar_return, claim, (near, far), charts, settings)
    return _on_fixed_charts(claim, near, far, charts, settings)


def _is_cast_return(ref: ChartRef, charts: Charts) -> bool:
    return ref.technique == SOLAR_RETURN and charts.find(ref) is None


def _aspects_itself(claim: Claim, charts: Charts) -> bool:
    """No body does, within one chart."""
    if "other" not in claim.args or claim.get("subject") != claim.get("other"):
        return False
    return FORMS[claim.relation or ""].symmetric and charts.named(claim.source)[:3] == charts.named(claim.target)[:3]


def _on_fixed_charts(claim: Claim, near: ChartRef, far: ChartRef, charts: Charts, settings: Settings) -> Judgement:
    source, target = charts.find(near), charts.find(far)
    if source is None or target is None:
        return unverifiable(claim, "frame", frame=charts.named(far if source else near).frame)
    times = None if near.when is None else tuple(stretches(near.when, source.as_of, source.born))
    # 7室の支配星はナヴァムシャで高揚: in a chart that is cast from the natal one, the ruler may be the natal ruler.
    birth = None if near.technique in (NATAL, "composite") else charts.birth(near)
    scene = Scene(source, target, settings, times)
    best = in_scene(claim, scene, (birth, source) if birth else (source,))
    if best.verdict == "contradicted":
        best = _excused(best, scene)
    return best._replace(days=times[0]) if times else best


def _in_motion(claim: Claim, ends: tuple[ChartRef, ChartRef], charts: Charts, settings: Settings) -> Judgement:
    """A forecast repeats itself, and a search of the sky is dear, so each fact is judged once."""
    import_whole("hoshilint.verify.timing")  # A check that never speaks of the sky starts sooner without it.
    from hoshilint.verify.timing import in_time

    args = tuple([(role, arg.value, arg.chart) for role, arg in claim.args.items()])
    fact = claim.relation, args, ends, claim.negated, bool(claim.doubts)
    if (known := charts.judged.get(fact)) is None:
        known = charts.judged[fact] = _visiting(in_time, claim, ends, charts, settings)
    return known._replace(claim=claim, actual=known.actual and dict(known.actual))


def _visiting(
    judged: Callable[[Claim, ChartRef, ChartRef, Charts, Settings], Judgement],
    claim: Claim,
    ends: tuple[ChartRef, ChartRef],
    charts: Charts,
    settings: Settings,
) -> Judgement:
    """Bodies that are cast for a date visit a birth chart's houses, whose system may have been only assumed."""
    judgement, host = judged(claim, *ends, charts, settings), charts.birth(ends[1])
    has_house = "house" in claim.args or any(isinstance(value, RulerOf) for value in claim.said.values())
    if judgement.verdict == "contradicted" and host and has_house:
        for system in host.other_cusps:
            if judged(claim, *ends, charts.replacing(host, _with_cusps(host, system)), settings).holds:
                return judgement.dated().noting(convention="house_system")._replace(verdict="convention")
    return judgement


def _sidereal(ref: ChartRef, charts: Charts) -> ChartRef:
    """Only a Jyotish chart in the data says that a nakshatra or a drishti in a Western report is meant of it."""
    return ref._replace(tradition="jyotish") if "jyotish" in charts.chart.frames else ref


def _excused(judgement: Judgement, scene: Scene) -> Judgement:
    """With the other node or Lilith, or in another house system where the chart's own was only assumed."""
    claim, source, target = judgement.claim, scene.source, scene.target

    def on(chart: Chart, other: Chart) -> Judgement:
        view = scene._replace(source=other if source is chart else source, target=other if target is chart else target)
        return in_scene(claim, view, (view.source,))

    if source.variants:
        judgement = kinder(judgement, on(source, changed(source, points=source.points | source.variants)))
    if judgement.verdict == "contradicted" and any(
        on(target, _with_cusps(target, system)).holds for system in target.other_cusps
    ):
        return Judgement(claim, "convention", (judgement.actual or {}) | {"convention": "house_system"})
    return judgement


def _with_cusps(chart: Chart, system: str) -> Chart:
    cusps = chart.other_cusps[system]
    points = {
        name: point if point.longitude is None else point._replace(house=house_at(point.longitude, cusps))
        for name, point in chart.points.items()
    }
    houses = {number: House(at, sign_at(at)) for number, at in enumerate(cusps, 1)}
    return changed(chart, points=points, houses=houses, cusps=cusps, house_system=system)
