"""Which period a date is of, and whether the period begins on it, ends on it or only runs through it."""

from hoshilint.claims import Day, Doubt, When
from hoshilint.common.patterns import deferred
from hoshilint.japanese.lexicon.periods import TIMING
from hoshilint.japanese.meaning.facts import Fact
from hoshilint.japanese.meaning.period_names import Period
from hoshilint.japanese.surface.layout import Segment
from hoshilint.japanese.surface.terms import Term

Edge = tuple[str | None, When]  # "begins", "ends", or None for some time in the period

_CLAUSE_END = deferred("[、。]")


def clause_end(text: str, start: int, segment: Segment) -> int:
    stop = _CLAUSE_END.search(text, start, segment.end)
    return stop.start() if stop else segment.end


def owner_of(text: str, date: Term, periods: list[Period]) -> tuple[Period, bool]:
    """The period that a date is of, and whether the two stand so close that no other can be meant."""
    earlier = [period for period in periods if period.end <= date.start]
    later = [period for period in periods if period.start >= date.end]
    leads_on = bool(later and TIMING["from_date"].fullmatch(text, date.end, later[0].start))
    if len(later) > 1 and text.startswith("から", later[0].end):  # 5月に太陽期から月期へ
        return later[1], leads_on
    opener = text[date.start - 1]
    if earlier and _is_appended(text, date, earlier[-1], leads_on=leads_on):
        return earlier[-1], opener in "(:" or (opener != "、" and not later)
    return (later[0], leads_on) if later else ((earlier or periods)[-1], False)


def _is_appended(text: str, date: Term, period: Period, *, leads_on: bool) -> bool:
    """木星期(2020年〜). Outside brackets, a date that leads on to the next period is that one's."""
    return bool(TIMING["to_date"].fullmatch(text, period.end, date.start)) and (
        not leads_on or text[date.start - 1] == "("
    )


def edges_on(text: str, date: Term, when: When, period: Period, segment: Segment) -> list[Edge]:
    """What falls on the date: the period's beginning, its end, both, or only some time in it."""
    if when.first and when.last and when.first != when.last:
        return _edges_of_range(text, date, when, when.first, when.last)
    if edge := _edge_named(text, date, period):
        return [(edge, when)]
    if when.last is None or TIMING["since"].match(text, date.end):
        return [("begins", when._replace(last=when.first))]
    if when.first is None or text.startswith("まで", date.end):
        is_deadline = text.startswith("までに", date.end) and not TIMING["ends"].search(text, period.end, date.start)
        return [] if is_deadline else [("ends", when._replace(first=when.last))]
    if edge := _edge_in_header(text, segment) or _edge_in_predicate(text, date, period, segment):
        return [(edge, when)]
    return [(None, when)] if period.start > date.start and TIMING["as_of"].match(text, date.end) else []


def _edges_of_range(text: str, date: Term, when: When, first: Day, last: Day) -> list[Edge]:
    is_equated = first.month is not None and TIMING["equated"].search(text, max(date.start - 4, 0), date.start)
    is_within = text.startswith(("は", "にかけて"), date.end)  # 2026〜2027年は木星期 need not be the whole of it.
    if is_within and not is_equated:
        return [(None, when)]
    context = when.context if last.year or last.shift or last.age else (first, *when.context)
    return [("begins", when._replace(last=first)), ("ends", when._replace(first=last, context=context))]


def _edge_in_header(text: str, segment: Segment) -> str | None:
    """Under a header such as 終了."""
    if segment.label is None:
        return None
    return next((edge for edge in ("ends", "begins") if TIMING[edge].search(text, *segment.label)), None)


def _edge_in_predicate(text: str, date: Term, period: Period, segment: Segment) -> str | None:
    """5月に木星期が始まります, 5月に始まる木星期."""
    start = period.end if period.start >= segment.start else date.end
    tail = text[start : clause_end(text, max(period.end, segment.start, date.end), segment)]
    if not text.startswith("に", date.end) and TIMING["running"].match(tail):
        return None
    between = text[date.end : period.start]
    predicates = [between] if TIMING["describes_period"].search(between) else [tail]
    if between == "に" and text.startswith("、", period.end):  # 2031年に太陽期、2037年に月期が始まる
        predicates.append(text[period.end : segment.end])
    if between.startswith("に、"):  # 1月に、長く続いたラーフ期が終わる
        predicates.append(tail)
    edges = (edge for words in predicates for edge in ("ends", "begins") if TIMING[edge].search(words))
    return next(edges, "begins" if tail == "へ" else None)


def _edge_named(text: str, date: Term, period: Period) -> str | None:
    """ラーフ期が始まる2月までに, ケートゥ期を抜けた2024年から, 7月の土星期までに."""
    if period.end > date.start:
        return "begins" if text[date.end : period.start] == "の" and text.startswith("まで", period.end) else None
    named = (edge for edge in ("ends", "begins") if TIMING[f"{edge}_then"].fullmatch(text, period.end, date.start))
    return next(named, None)


def is_told(text: str, date: Term, period: Period, segment: Segment) -> bool:
    """Whether its own words make the date an edge of the period, and not the day of something else."""
    first, last = sorted((date.end, period.start))
    is_in_clause = period.start >= segment.start and "、" not in text[first + 1 : last].removeprefix("は").lstrip("、")
    is_in_clause = is_in_clause or bool(TIMING["on_date"].fullmatch(text, date.end, period.start))
    return is_in_clause or bool(TIMING["told"].match(text, date.end, segment.end))


def allow_other_owners(fact: Fact, period: Period, periods: list[Period], event: str | None) -> None:
    """A date that stands apart may be another period's."""
    others = [other for other in periods if other is not period]
    if event and "sub_lord" in period.roles:
        others.append(period._replace(roles={"lord": period.roles["lord"], "level": "major"}))
    for other in others:
        fact.allow(other.relation, detail=other.roles | ({"event": event} if event else {}))


def allow_other_edge(fact: Fact, period: Period) -> None:
    """続くケートゥ期は静かですが、12月からは… may date what comes after the period."""
    fact.doubt_if(True, Doubt.WHEN)
    if fact.detail.get("event") == "begins":
        fact.allow(period.relation, detail=period.roles | {"event": "ends"})
