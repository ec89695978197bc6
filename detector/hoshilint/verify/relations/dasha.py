"""A Vimshottari period runs, begins or ends at a time, or follows another."""

from datetime import timedelta
from typing import Any

from hoshilint.astro.chart import Chart
from hoshilint.astro.jyotish.dashas import lord_at_birth, lords_from
from hoshilint.astro.jyotish.tables import DASHA_LORDS, nakshatra_lord
from hoshilint.common.errors import Bilingual
from hoshilint.common.records import changed
from hoshilint.verify.periods import MARGIN, UNDATED, Term, calculated_terms, running_terms, terms_for
from hoshilint.verify.phrases import Facts, Phrasing, say_day
from hoshilint.verify.scene import NOWHERE, Days, Outcome, Said, Scene, missing
from hoshilint.verify.schools import by_longitude, by_schools, not_sidereal

# Over longer than this, many lords have a period of the third level, so it would excuse too much.
_THIRD_LEVEL_SPAN = timedelta(14)
_PRESENT = {
    False: Bilingual("the present period", "現在のダシャー"),
    True: Bilingual("the present sub-period", "現在のアンタルダシャー"),
}


def judge(said: Said, scene: Scene) -> Outcome:
    chart, lords = scene.source, _lords(said)
    if not lords:
        return _of_present(said, scene)
    if strangers := [lord for lord in lords if lord not in DASHA_LORDS]:
        return Outcome(False, {"no_period": strangers[0]})
    if said.get("stage") == 0:
        return _at_birth(said, chart)
    if "after" in said:
        order = _in_order(said, chart)
        if not order.holds or scene.times is None:
            return order
    if scene.times is not None:
        return _dated(said, chart, scene.times) if scene.times else missing("date", chart)
    if chart.as_of is None and all(period.start or period.end for period in chart.periods):
        return missing("date", chart)
    today = chart.as_of or UNDATED
    chart = chart if chart.as_of else changed(chart, birth=None)
    present = _dated({role: value for role, value in said.items() if role != "event"}, chart, ((today, today),))
    # 「やがて木星期に入ります」 may be any time.
    return missing("date", chart) if "event" in said and not present.holds else present


def _of_present(said: Said, scene: Scene) -> Outcome:
    """今のアンタルダシャーは3月までです is said of whichever is running."""
    chart = scene.source
    if chart.as_of is None or not scene.times:
        return missing("date", chart)
    running = running_terms(chart, chart.as_of)
    wanted = {"major": running[:1], "sub": running[1:]}.get(said["level"], running)
    if not wanted:
        return _obstacle(said, chart, scene.times[0], 2) or missing("birth_date", chart)
    rest = {role: value for role, value in said.items() if role != "level"}
    outcomes = [_dated(rest | _roles_of(term.lords), chart, scene.times) for term in wanted]
    return next((outcome for outcome in outcomes if outcome.holds), outcomes[-1])


def _roles_of(lords: tuple[str, ...]) -> dict[str, str]:
    """A sub-period needs both its lords, since its own has another in every period."""
    return {"lord": lords[0], "sub_lord": lords[1]} if len(lords) > 1 else {"lord": lords[0], "level": "major"}


def _lords(said: Facts) -> tuple[str, ...]:
    return tuple(said[role] for role in ("lord", "sub_lord") if role in said)


def _at_birth(said: Said, chart: Chart) -> Outcome:
    moon = chart.points.get("moon", NOWHERE)
    if moon.nakshatra and (moon.longitude is None or not chart.sidereal):
        return Outcome(nakshatra_lord(moon.nakshatra) == said["lord"], {"at_birth": nakshatra_lord(moon.nakshatra)})
    if not chart.sidereal:
        return not_sidereal(chart)
    return by_longitude(
        said, "moon", chart, lambda at: lord_at_birth(at) == said["lord"], lambda at: {"at_birth": lord_at_birth(at)}
    )


def _in_order(said: Said, chart: Chart) -> Outcome:
    after, lords = said["after"], _lords(said)
    if after not in DASHA_LORDS:
        return Outcome(False, {"no_period": after})
    _, following, next_but_one, *_ = lords_from(after)
    # A period's last sub-period is followed by the first of the next, which skips one lord.
    skips = lords[-1] == next_but_one and said.get("level") != "major" and lords[0] == lords[-1]
    if skips and len(lords) == 1 and chart.as_of:
        today = chart.as_of, chart.as_of
        running = {
            term.lords[0] for terms in terms_for(chart, 1, today, None) for term in terms if not term.away(today)
        }
        skips = not running or bool(running & {following, next_but_one})
    holds = lords[-1] == following or (skips and said.get("level") == "sub")
    return Outcome(holds, {"after": after, "follows": following}, doubtful=skips)


def _depths(said: Said, days: Days) -> list[int]:
    """The levels that the words may mean, the likeliest first."""
    level = said.get("level", "either")
    usual = [2] if "sub_lord" in said or level == "sub" else [1]
    if level != "either" or said["negated"]:
        return usual
    return list(range(usual[0], 4 if days[1] - days[0] <= _THIRD_LEVEL_SPAN else 3))


def _dated(said: Said, chart: Chart, times: tuple[Days, ...]) -> Outcome:
    readings = [(days, depth) for days in times for depth in _depths(said, days)]
    # Reports seldom mean the third level, which changes every few weeks, so it only softens an error.
    weak = [(days, depth) for days, depth in readings if depth == 3]
    holds = by_schools(said, (_holds(said, chart, *reading) for reading in readings if reading not in weak))
    actual = _facts(said, chart, times[0])
    if holds and not said["negated"]:
        return Outcome(True, actual)
    obstacle, *deeper = (_obstacle(said, chart, times[0], depth) for depth in _depths(said, times[0]) if depth < 3)
    return obstacle or Outcome(holds, actual, doubtful=any(deeper) or any(_holds(said, chart, *one) for one in weak))


def _holds(said: Said, chart: Chart, days: Days, depth: int) -> bool:
    lords, event = _lords(said), said.get("event")
    event = "begins" if event == "exact" else event

    def fits(term: Term) -> bool:
        # The margin is longer than many periods of the third level.
        margin = term.slack + (MARGIN if depth < 3 else timedelta(0))
        if said["negated"] and not event:
            return min(days[0] - term.first, term.last - days[1]) >= term.slack
        return term.away(days, event) <= (timedelta(0) if said["negated"] else margin)

    return by_schools(said, (any(map(fits, terms)) for terms in terms_for(chart, depth, days, event, lords)))


def _obstacle(said: Said, chart: Chart, days: Days, depth: int) -> Outcome | None:
    """Why the chart cannot refute it."""
    event, lords = said.get("event"), _lords(said)
    stated = next(terms_for(changed(chart, birth=None), depth, days, event))
    if any(term.lords[-len(lords) :] == lords if event else not term.away(days) for term in stated):
        return None
    if not chart.sidereal:
        return not_sidereal(chart)
    if chart.points.get("moon", NOWHERE).longitude is None or not chart.time_known:
        return missing("longitude", chart, timed=True, subject="moon")
    return None if any(calculated_terms(chart, 1)) else missing("birth_date", chart)


def _facts(said: Said, chart: Chart, days: Days) -> dict[str, Any]:
    """The named period nearest to the days, and the one that runs in the middle of them."""
    lords, event = _lords(said), said.get("event")
    actual: dict[str, Any] = {}
    terms = next(terms_for(chart, _depths(said, days)[0], days, event, lords))
    if named := [term for term in terms if term.edges]:
        nearest = min(named, key=lambda term: term.away(days, event))
        actual["period"] = {"lords": list(nearest.lords)} | nearest.months
    middle = days[0] + (days[1] - days[0]) // 2
    if running := running_terms(chart, middle):
        actual["running"] = list(running[-1].lords)
    return actual


def _period(it: Phrasing, lords: list[Any], *, sub: bool = False) -> Bilingual:
    names = [it.name(lord) for lord in lords]
    en, ja = "–".join(name.en.removeprefix("the ") for name in names), "／".join(name.ja for name in names)
    return (
        Bilingual(f"the {en} sub-period", f"{ja}のアンタルダシャー")
        if sub
        else Bilingual(f"the {en} period", f"{ja}期")
    )


def say_claim(it: Phrasing) -> Bilingual:
    claim = it.claim
    sub = claim.get("level") == "sub" and "sub_lord" not in claim
    period = _period(it, list(_lords(claim)), sub=sub)
    if "lord" not in claim:
        period = _PRESENT[sub]
    if claim.get("stage") == 0:
        return Bilingual(f"{period.en} {it.be} running at birth", f"出生時は{period.ja}{it.da}")
    if "after" in claim:
        after = it.name(claim["after"])
        return Bilingual(f"{period.en} {it.be} next after that of {after.en}", f"{after.ja}の次は{period.ja}{it.da}")
    return it.running(period)


def say_actual(it: Phrasing, actual: Facts) -> Bilingual:
    if "no_period" in actual:
        body = it.name(actual["no_period"])
        return Bilingual(f"{body.en} has no Vimshottari period", f"{body.ja}のヴィムショッタリ・ダシャーはありません")
    if "at_birth" in actual:
        period = _period(it, [actual["at_birth"]])
        return Bilingual(f"{period.en} runs at birth", f"出生時は{period.ja}です")
    if "follows" in actual:
        a, b = it.name(actual["after"]), it.name(actual["follows"])
        return Bilingual(f"{b.en} comes after {a.en}", f"{a.ja}の次は{b.ja}です")
    clauses = [_dates(it, actual["period"])] if "period" in actual else []
    if "running" in actual:
        period = _period(it, actual["running"])
        clauses.append(Bilingual(f"{period.en} runs at that time", f"その時期は{period.ja}"))
    if not clauses:
        return Bilingual("no period runs at that time", "その時期に当たるダシャーはありません")
    return Bilingual(", and ".join(c.en for c in clauses), "で、".join(c.ja for c in clauses) + "です")


def _dates(it: Phrasing, term: Facts) -> Bilingual:
    en, ja = _period(it, term["lords"])
    en, ja = f"{en} runs", f"{ja}は"
    for edge, word, particle in (("begins", "from", "から"), ("ends", "until", "まで")):
        if edge in term:
            day = say_day(term[edge])
            en, ja = f"{en} {word} {day.en}", f"{ja}{day.ja}{particle}"
    return Bilingual(en, ja)
