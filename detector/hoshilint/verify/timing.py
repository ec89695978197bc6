"""Claims about the moving sky. A state must hold at some time in its days; an event must fall in them."""

from collections.abc import Callable, Iterator
from datetime import date, timedelta
from functools import cache, partial
from itertools import pairwise
from math import inf

from hoshilint.claims import MOVING, PROGRESSED, ChartRef, Claim, Day, When
from hoshilint.relations import Relation
from hoshilint.settings import Settings
from hoshilint.sky.events import nearest
from hoshilint.verify.calendar import slack, stretches
from hoshilint.verify.charts import Charts
from hoshilint.verify.motion import Motion, Span, day_of, span_of
from hoshilint.verify.scene import Days
from hoshilint.verify.verdicts import Judgement, is_far_fetched, kinder, unverifiable

# Where a dated aspect is this close, its date is right. Out to the second, it is only doubtful.
_AS_GOOD_AS_EXACT, _WITHIN_REACH = 1.0, 3.0
_A_MONTH, _A_SEASON = 45, timedelta(180)
_SOME_YEARS = timedelta(3650)  # how far off an undated progression may be
_SLOW = frozenset(("jupiter", "saturn", "uranus", "neptune", "pluto", "north_node", "south_node", "chiron"))


def in_time(claim: Claim, near: ChartRef, far: ChartRef, charts: Charts, settings: Settings) -> Judgement:
    moving = near if near.technique in MOVING else far
    for ref in (near, far):
        if (charts.birth(ref) if ref.technique in MOVING else charts.find(ref)) is None:
            return unverifiable(claim, "frame", frame=charts.named(ref).frame)
    birth = charts.birth(moving)
    assert birth is not None
    motion = Motion(claim, (near, far), birth, charts, settings)
    when, today = moving.when, charts.chart.as_of
    if when is None and not motion.lunation:
        return _at_present(motion, today)
    return _at_stated_time(motion, when or When(None, None), today)


def _at_stated_time(motion: Motion, when: When, today: date | None) -> Judgement:
    found = stretches(when, today, motion.birth.born)
    if today and motion.technique == PROGRESSED and any(map(_is_any_time, (when, *when.others))):
        found.append((today - _SOME_YEARS, today + _SOME_YEARS))
    if not found:
        return _undated(motion, when)
    if today and (present := _as_of_today(motion, when, found, today)):
        return present
    best = _in_any_of(motion, when, found)
    return _with_right_date(best, motion, found[0]) if best.verdict == "contradicted" else best


def _is_any_time(when: When) -> bool:
    return when.first is None and when.last is None


def _as_of_today(motion: Motion, when: When, found: list[Days], today: date) -> Judgement | None:
    """Today settles a state that is said of today alone, or that holds today and may be meant of it."""
    if motion.lunation or "event" in motion.claim.args:
        return None
    if found == [(today, today)]:
        return _at_present(motion, today)._replace(days=found[0])
    if not (when.inherited or any(first <= today <= last for first, last in found)):
        return None
    present = motion.as_shown() or _state(motion, span_of((today, today)))
    return present._replace(days=None if when.inherited else found[0]) if present.holds else None


def _in_any_of(motion: Motion, when: When, found: list[Days]) -> Judgement:
    best = None
    for days in found:
        judgement = _in_days(motion, when, days)._replace(days=None if _is_any_time(when) else days)
        best = judgement if best is None else kinder(best, judgement)
        if best.holds:
            break
    assert best is not None
    return best


def _at_present(motion: Motion, today: date | None) -> Judgement:
    """The chart that the model was shown wins, but for the Moon and for what changes within the day."""
    shown = motion.as_shown()
    if today is None:
        return shown or unverifiable(motion.claim, "frame", frame=motion.technique)
    if shown and (shown.holds or (shown.verdict != "unverifiable" and not _moves_on(motion, today))):
        return shown
    sky = _state(motion, span_of((today, today)))
    return shown if shown and not sky.holds and shown.verdict != "unverifiable" else sky


def _moves_on(motion: Motion, today: date) -> bool:
    day = span_of((today, today))
    return motion.is_fast or (motion.covers(day) and motion.like(day[0]).holds != motion.like(day[1]).holds)


def _undated(motion: Motion, when: When) -> Judgement:
    """With no day of writing, the chart that was shown can still stand for 今日, and for a slow body's 今月."""
    claim, unit = motion.claim, _present_unit(when.first)
    shown = None if motion.lunation else motion.as_shown()
    if shown and shown.holds and (unit or when.inherited or _is_any_time(when)):
        return shown
    if shown and unit and "event" not in claim.args:
        is_sure = unit == "day" or (unit != "year" and claim.get("subject") in _SLOW)
        return shown._replace(doubtful=shown.doubtful or not is_sure)
    return unverifiable(claim, "date")


def _present_unit(day: Day | None) -> str | None:
    """Of 今日, 今週, 今月 or 今年: day, week, month or year."""
    if day is None or day.shift is None or day.month or day.day:
        return None
    unit, count = day.shift
    return unit if count == 0 else None


def _in_days(motion: Motion, when: When, days: Days) -> Judgement:
    claim, margin, (start, end) = motion.claim, slack(when, days).days, span_of(days)
    span = start - margin, end + margin
    if not motion.covers(span):
        return unverifiable(claim, "ephemeris")
    if motion.lunation:
        # 今月の新月 and 今日の満月 may be a few days off; an undated one is the last or the next.
        reach = motion.cycle if when.inherited or _is_any_time(when) else motion.lag
        return _lunation(motion, (span[0] - reach, span[1] + reach))
    match claim.get("event"):
        case None:
            return _state(motion, span if when.loose else (start, end))
        case "exact":
            return _exact_aspect(motion, span)
        case event:
            return _change(motion, (span[0] - motion.lag, span[1] + motion.lag), event, (days[1] - days[0]).days)


def _exact_aspect(motion: Motion, span: Span) -> Judgement:
    state = _state(motion, span)
    if is_far_fetched(state):
        actual = {name: fact for name, fact in (state.actual or {}).items() if name != "convention"}
        return state._replace(verdict="contradicted", actual=actual)
    orb = motion.least_orb(span) if state.holds else None
    if orb is None or orb <= _AS_GOOD_AS_EXACT:
        return state
    return state._replace(verdict="contradicted", doubtful=orb <= _WITHIN_REACH)


def _change(motion: Motion, span: Span, event: str, length: int) -> Judgement:
    """A state begins or ends in the span, for a date that is `length` days long."""
    state = _state(motion, span)
    if not state.holds or _changes(motion, span, event):
        return state
    is_leaving = event == "ends" and motion.claim.relation is not Relation.RETROGRADE
    return state._replace(verdict="contradicted", doubtful=length > (0 if is_leaving else _A_MONTH))


def _state(motion: Motion, span: Span) -> Judgement:
    if not motion.covers(span):
        return unverifiable(motion.claim, "ephemeris")
    middle = (span[0] + span[1]) / 2
    best = motion.at(middle)
    if best.verdict not in ("contradicted", "convention"):
        return best
    motion.like(middle)  # Most of the span may be like it.
    for instant in motion.instants(span):
        like = motion.like(instant)
        best = kinder(best, like if like.verdict in (best.verdict, "contradicted") else motion.at(instant))
        if best.holds:
            break
    return best


def _lunation(motion: Motion, span: Span) -> Judgement:
    if motion.technique == PROGRESSED and not motion.can_be_cast:
        return unverifiable(motion.claim, "birth_date")
    if not motion.covers(span):
        return unverifiable(motion.claim, "ephemeris")
    best = None
    for instant in motion.lunations(span):
        best = motion.at(instant) if best is None else kinder(best, motion.at(instant))
    return best or Judgement(motion.claim, "supported" if motion.claim.negated else "contradicted", {})


def _changes(motion: Motion, span: Span, event: str) -> bool:
    """Under the five-degree rule a body enters a house earlier, so either change will do."""
    instants = motion.instants(span)
    verdicts = (motion.like(instant).verdict for instant in (instants if event == "begins" else instants[::-1]))
    return any(
        before != after and before != "supported" and after != "contradicted" for before, after in pairwise(verdicts)
    )


def _with_right_date(judgement: Judgement, motion: Motion, days: Days) -> Judgement:
    """Gives the nearest date on which the event does happen, where that is the news."""
    claim, middle = motion.claim, sum(span_of(days)) / 2
    if judgement.actual and "event" not in claim.args:
        return judgement
    if not motion.covers((middle - motion.horizon, middle + motion.horizon)):
        return judgement if judgement.actual else unverifiable(claim, "ephemeris")
    true_day = cache(partial(_true_day, motion, middle))
    # However vague the date, a progression that is half its length outside it is wrong.
    if judgement.doubtful and motion.technique == PROGRESSED and claim.get("event") == "begins" and (day := true_day()):
        is_far = max(days[0] - day, day - days[1]) > max(days[1] - days[0], _A_SEASON) / 2
        judgement = judgement._replace(doubtful=not is_far)
    return judgement._replace(true_day=true_day)


def _true_day(motion: Motion, middle: float) -> date | None:
    event, reach = motion.claim.get("event"), motion.horizon
    if motion.lunation or event == "exact":
        instant = nearest(motion.lunations if motion.lunation else motion.exact_times, middle, reach)
    else:
        looks = motion.instants((middle - reach, middle + reach))
        turns = _turning_points(lambda at: motion.like(at).holds == (event == "begins"), looks, middle)
        instant = min(turns, key=lambda turn: abs(turn - middle), default=None)
    return None if instant is None else day_of(instant)


def _turning_points(is_after: Callable[[float], bool], instants: list[float], middle: float) -> Iterator[float]:
    """Moments at which it turns true, found by halving. The search goes outwards, and ends once it has the nearest."""
    state = cache(is_after)
    least = inf
    for away, before, after in sorted((max(a - middle, middle - b), a, b) for a, b in pairwise(instants)):
        if away > least:
            return
        if state(after) and not state(before):
            turn = _turn(is_after, before, after)
            least = min(least, abs(turn - middle))
            yield turn


def _turn(is_after: Callable[[float], bool], before: float, after: float) -> float:
    while after - before > 0.01:
        half = (before + after) / 2
        before, after = (before, half) if is_after(half) else (half, after)
    return after
