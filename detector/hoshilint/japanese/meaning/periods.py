"""States the facts of dashas and sade sati: when each begins and ends, which comes next, and which runs now."""

from dataclasses import dataclass, field

from hoshilint.claims import Day, Doubt, When
from hoshilint.common.patterns import deferred
from hoshilint.japanese.lexicon import TERMS, any_of
from hoshilint.japanese.lexicon.contexts import ANSWER
from hoshilint.japanese.lexicon.periods import TIMING
from hoshilint.japanese.meaning import period_names
from hoshilint.japanese.meaning.facts import Fact, Ref
from hoshilint.japanese.meaning.ledger import Ledger
from hoshilint.japanese.meaning.period_dates import (
    allow_other_edge,
    allow_other_owners,
    clause_end,
    edges_on,
    is_told,
    owner_of,
)
from hoshilint.japanese.meaning.period_names import Period
from hoshilint.japanese.scope.times import Calendar, is_birthday
from hoshilint.japanese.surface.layout import Segment
from hoshilint.japanese.surface.numerals import number
from hoshilint.japanese.surface.terms import Term
from hoshilint.japanese.syntax.words import Word
from hoshilint.relations import Relation

_TODAY = When(Day(shift=("day", 0)), Day(shift=("day", 0)))
_VERBS = ("lasts", "ends", "begins")
_SUB_LEVEL = deferred(any_of(word for word, entry in TERMS.items() if entry == ("period", "sub")))


@dataclass(slots=True)
class _Row:
    """What the cells before have given."""

    dates: list[tuple[Term, Segment]] = field(default_factory=list)
    levels: list[Term] = field(default_factory=list)
    is_now: bool = False


class Periods:
    def __init__(self, text: str, ledger: Ledger, calendar: Calendar) -> None:
        self._text, self._ledger, self._calendar = text, ledger, calendar
        self._earlier: list[Period] = []  # of the sentence before, or of the row
        self._is_under_now = self._is_live = False
        self._has_three_levels = bool(_SUB_LEVEL.search(text))  # With only two, 小周期 is the second.
        self._last: Period | None = None  # in this paragraph
        self._other_system: str | None = None  # where one was named, what ends its reach
        self._row = _Row()
        self._running: set[int] = set()  # where each starts that was said to run now
        self._present: dict[str, str] = {}  # the lord at each level, of those
        self._words: dict[int, Word] = {}

    def read(self, segment: Segment, terms: list[Term], header: list[Term], words: list[Word]) -> None:
        """States the facts. `header` has the terms of a cell's header."""
        self._open(segment, terms)
        if self._other_system:
            return
        turns = period_names.turns(self._text, terms, segment) if self._ledger.jyotish else []
        if not (self._earlier or header or self._is_live or turns or segment.in_table):
            return
        periods = self._named(segment, terms, header) or turns
        if periods and self._row.levels and any(term.kind == "scope" for term in header):  # | 大周期 | 火星 | 土星 |
            self._row.is_now = True
        self._words = {word.start: word for word in words if word.kind == "period"}
        dates = [term for term in terms if term.value == "date" and not is_birthday(self._text, term.start, term.end)]
        dated = self._read_dates(segment, terms, dates, periods)
        self._read_order(segment, periods, has_dates=bool(dates))
        for before, period in zip([None, *periods], periods, strict=False):
            self._undated(period, before, segment, is_dated=period.start in dated)

    def _open(self, segment: Segment, terms: list[Term]) -> None:
        if segment.opens == "heading":
            self._is_under_now, self._is_live = self._says("now", segment), False
        if segment.opens:
            self._earlier, self._row = [], _Row()
        ends_at = self._other_system
        if ends_at and (segment.opens in (ends_at, "heading") or self._says("vimshottari", segment)):
            self._other_system = None
        if any((term.kind, term.value) == ("unchecked", "dasha") for term in terms):
            self._other_system = "heading" if segment.opens == "heading" else self._other_system or "paragraph"
        self._is_live = self._is_live or any(term.kind == "period" for term in terms)

    def _says(self, timing: str, segment: Segment) -> bool:
        return bool(TIMING[timing].search(self._text, segment.start, segment.end))

    def _named(self, segment: Segment, terms: list[Term], header: list[Term]) -> list[Period]:
        is_dated = segment.in_table and self._ledger.jyotish
        periods = []
        for period in period_names.named(self._text, terms, [*header, *self._row.levels], is_dated=is_dated):
            if period.roles.get("level") != "minor":
                periods.append(period)
            elif not self._has_three_levels:
                periods.append(period.with_roles(level="sub"))
        return period_names.paired(self._text, periods)

    def _read_dates(self, segment: Segment, terms: list[Term], dates: list[Term], periods: list[Period]) -> set[int]:
        """Returns where each period starts that was given one."""
        if self._has_three_levels and any(term.value.endswith("minor") for term in terms):
            self._earlier = []
        if periods or segment.in_table:
            is_remark = segment.in_table and self._earlier and not dates and not self._is_whole_cell(periods, segment)
            owners = self._earlier = self._earlier if is_remark else periods or self._earlier
            owners = [*self._running_before(terms, periods, segment), *owners]
        elif levels := [term for term in terms if term.kind == "period"]:
            owners, self._earlier = self._running_at(levels[0], segment), []
        else:
            owners = self._carry_over(segment, terms, dates)
        if owners and not (periods or segment.in_table):
            dates = self._reaching_back(terms, dates)
        dated = {self._date(date, owners, segment) for date in dates} if owners else set()
        return dated | self._across_row(segment, terms, dates, periods) if segment.in_table else dated

    def _running_before(self, terms: list[Term], periods: list[Period], segment: Segment) -> list[Period]:
        """今のアンタルダシャーは3月で終わり、4月から金星期です."""
        levels = (term for term in terms if term.kind == "period" and periods and term.end < periods[0].start)
        dated = (term for term in levels if TIMING["dated_next"].match(self._text, term.end))
        return next((self._running_at(term, segment) for term in dated), [])

    def _reaching_back(self, terms: list[Term], dates: list[Term]) -> list[Term]:
        """The dates that may be an earlier period's: not 週末, and none after そのあとは金星が."""
        turn = next((term.start for term in terms if term.kind == "body"), len(self._text))
        return [
            date
            for date in dates
            if date.start < turn and TIMING["long_range"].search(self._text, date.start, date.end)
        ]

    def _running_at(self, term: Term, segment: Segment) -> list[Period]:
        """今のアンタルダシャーは2033年まで続きます dates the one that is running, named or not."""
        level = "sub" if term.value == "minor" and not self._has_three_levels else term.value
        is_now = bool(TIMING["present"].search(self._text, max(segment.start, term.start - 10), term.start))
        if level in self._present and (is_now or self._says("now", segment) or self._says("this", segment)):
            return [Period({"lord": self._present[level], "level": level}, term.start, term.end)]
        is_known_level = level in ("major", "sub", "either")
        return [Period({"level": level}, term.start, term.end)] if is_now and is_known_level else []

    def _carry_over(self, segment: Segment, terms: list[Term], dates: list[Term]) -> list[Period]:
        """2031年まで続きます dates the periods of the sentence before. Any date, or another topic, ends their reach."""
        if any(term.kind in ("body", "sign", "house") for term in terms):
            self._earlier = []
        if not (dates and self._earlier):
            return []
        # After ラーフから木星へ, only the second goes on.
        earlier = [one for one in self._earlier if not self._text.startswith("から", one.end)]
        self._earlier = []
        if not any(TIMING["long_range"].search(self._text, date.start, date.end) for date in dates):
            return []
        told = [period for period in earlier if any(is_told(self._text, date, period, segment) for date in dates)]
        is_limit = any(self._text.startswith("まで", date.end) for date in dates)
        # Sade sati is often named only to say that it is not running, so a date needs a verb to be its own.
        has_verb = any(self._says(timing, segment) for timing in _VERBS)
        return [period for period in earlier if (period in told and has_verb) or (period.is_dasha and is_limit)]

    def _read_order(self, segment: Segment, periods: list[Period], *, has_dates: bool) -> None:
        goes_on = TIMING["later"].match(self._text, segment.start)
        if segment.opens == "heading" or (segment.opens == "paragraph" and not goes_on):
            self._last = None
        if periods:
            if self._last and not has_dates:
                self._succession(periods[0], self._last, segment)
            self._last = periods[-1]

    def _succession(self, period: Period, last: Period, segment: Segment) -> None:
        """続くケートゥ期は: it comes after the last one named, at either of that one's levels."""
        if not (period.is_dasha and last.is_dasha) or last.roles == period.roles:
            return
        start = max(segment.start, period.start - 6)
        is_next, is_later = (TIMING[name].search(self._text, start, period.start) for name in ("next", "later"))
        if is_next or (is_later and (period.roles.get("level") == "sub" or "sub_lord" in period.roles)):
            fact = self._state(period.with_roles(after=last.roles.get("sub_lord", last.roles["lord"])), None)
            fact.doubt_if(not is_next, Doubt.LOOSE_WORDS)
            if "sub_lord" in last.roles:
                fact.allow(Relation.DASHA, detail=period.roles | {"after": last.roles["lord"]})
            elif period.roles.get("level") == "sub" and last.roles.get("level") != "sub":
                self._allow_earlier_sub_period(fact, period)

    def _allow_earlier_sub_period(self, fact: Fact, period: Period) -> None:
        """After a major period, 続く太陽の副周期 follows the sub-period that is running."""
        if running := self._present.get("sub"):
            fact.allow(Relation.DASHA, detail=period.roles | {"after": running})

    def _across_row(self, segment: Segment, terms: list[Term], dates: list[Term], periods: list[Period]) -> set[int]:
        """A row may give the dates, or the level, before the lord."""
        row = self._row
        waiting, row.dates = (row.dates, []) if periods else ([], row.dates)
        if not periods:
            row.dates += [(date, segment) for date in dates if not self._earlier]
            is_label = any(term.kind == "period" for term in terms) and self._says("now", segment)
            row.is_now = row.is_now or is_label or bool(TIMING["now"].fullmatch(self._text, segment.start, segment.end))
            row.levels = [term for term in terms if term.kind == "period"] or row.levels
        return {self._date(date, periods, cell) for date, cell in waiting}

    def _date(self, date: Term, periods: list[Period], segment: Segment) -> int:
        """Returns where its period starts."""
        period, is_tight = owner_of(self._text, date, periods)
        if not is_tight and len(periods) == 1 and _is_other_topic(self._text[date.end : period.start]):
            return -1
        edges = edges_on(self._text, date, self._calendar.when(date.start, date.end), period, segment)
        for event, day in edges:
            fact = self._state(period, day, event, (date.start, date.end))
            fact.negated = not event and bool(TIMING["not_running"].match(self._text, period.end))
            if not period.is_dasha and self._says("stage", segment):
                fact.detail.pop("event", None)  # Only one of its stages begins.
            if not (is_tight or segment.in_table):
                allow_other_owners(fact, period, periods, event)
                if not is_told(self._text, date, period, segment) and not self._is_limit(date, period, segment):
                    allow_other_edge(fact, period)
        return period.start if edges else -1

    def _is_limit(self, date: Term, period: Period, segment: Segment) -> bool:
        """現在は火星期です。8月までは好機です。"""
        return period.start in self._running and date.start == segment.start and self._text.startswith("まで", date.end)

    def _is_whole_cell(self, periods: list[Period], segment: Segment) -> bool:
        """Unlike 土星期の終了後, which only refers to one."""
        return not periods or not self._text[periods[-1].end : segment.end].startswith("の")

    def _undated(self, period: Period, before: Period | None, segment: Segment, *, is_dated: bool) -> None:
        """What its own words say of it: that it ran at birth, follows the one `before`, or runs now."""
        text = self._text
        lead = text[max(segment.start, before.end if before else 0) : period.start]
        tail = text[period.end : clause_end(text, period.end, segment)]
        is_now = self._is_said_now(period, before, lead)
        if not period.is_dasha:
            self._sade_sati(period, segment, tail, is_now=is_now)
        elif TIMING["birth"].search(lead):
            self._at_birth(period)
        elif before and _follows(text, before, period, tail):
            self._state(period.with_roles(after=before.roles["lord"]), None)
        elif left := TIMING["remaining"].match(text, period.end):
            self._state(period, _in_about(number(left[1])), "ends", (period.start, left.end()))
        elif TIMING["born_in"].match(tail):
            self._at_birth(period)
        elif not _is_of_another_time(lead, tail) and (is_now or (not is_dated and self._runs(period, segment, tail))):
            self._running.add(period.start)
            self._present |= period.lords
            self._state(period, _TODAY).negated = bool(TIMING["not_running"].match(tail))

    def _at_birth(self, period: Period) -> None:
        self._state(period.with_roles(level="major", stage=0), None, "begins")

    def _is_said_now(self, period: Period, before: Period | None, lead: str) -> bool:
        """現在は木星期, 木星期(現在), or in one breath with a period that runs now."""
        if TIMING["now"].search(lead) or TIMING["marked_now"].match(self._text, period.end, period.end + 6):
            return True
        if before is None or before.start not in self._running:
            return False
        return "、" not in self._text[before.end : period.start].removesuffix("の、").removeprefix("、その中")

    def _runs(self, period: Period, segment: Segment, tail: str) -> bool:
        """With no word for now: 木星期の最中, a field such as ダシャー: 木星/水星, or under a heading such as 現在."""
        if TIMING["running"].match(tail) or self._row.is_now:
            return True
        is_bare_pair = "sub_lord" in period.roles and not tail and self._text[period.start - 1] in ": "
        is_bare_pair = is_bare_pair and segment.opens != "heading"
        if (period.is_labelled or is_bare_pair) and not (segment.in_table or self._row.dates):
            return True
        return self._is_under_now and period.start == segment.start and not tail.strip()

    def _sade_sati(self, period: Period, segment: Segment, tail: str, *, is_now: bool) -> None:
        if answer := ANSWER.match(self._text, period.end):
            self._state(period, _TODAY).negated = bool(answer["no"])
            return
        if topic := TIMING["as_topic"].match(self._text, period.end):
            tail = "の" + self._text[topic.end() : segment.end]
        is_denied = bool(TIMING["not_running"].match(tail))
        if not (is_denied or TIMING["running"].match(tail) or (is_now and not _is_changing(tail))):
            return
        stage = TIMING["numbered_stage"].search(self._text, segment.start, segment.end)
        roles = {"stage": "123一二三".index(stage[1]) % 3 + 1} if stage else {}
        fact = self._state(period, _TODAY)
        fact.detail, fact.negated = period.roles | roles, is_denied

    def _state(
        self, period: Period, when: When | None, event: str | None = None, span: tuple[int, int] | None = None
    ) -> Fact:
        ledger = self._ledger
        word = self._words.get(period.start) or Word("period", "", "", max(period.start, 0), period.end)
        ledger.clause, ledger.span = word, span or (period.start, period.end)
        roles = period.roles | ({"event": event} if event else {})
        fact = ledger.state("period", period.relation, Ref("chart", "", word), **roles)
        fact.when = when
        return fact


def _follows(text: str, before: Period, period: Period, tail: str) -> bool:
    """木星期の次は土星期, 木星期から土星期へ."""
    if not before.is_dasha:
        return False
    gap = text[before.end : period.start]
    if gap == "から":
        return tail[:1] in "にへ"
    return bool(TIMING["follows"].fullmatch(gap.rstrip("、"))) and "sub_lord" not in period.roles | before.roles


def _in_about(years: int) -> When:
    return When(Day(shift=("year", years - 1)), Day(shift=("year", years + 1)))


def _is_other_topic(between: str) -> bool:
    """一つは来年の春、もう一つは火星期です."""
    return bool(TIMING["another_item"].search(between))


def _is_changing(tail: str) -> bool:
    """が始まります; but に入っています tells of one that runs."""
    return not TIMING["running"].match(tail) and any(TIMING[edge].search(tail) for edge in ("begins", "ends"))


def _is_of_another_time(lead: str, tail: str) -> bool:
    """かつての木星期, 木星期が終わる, 木星期まで."""
    return bool(TIMING["another"].search(lead[-8:])) or _is_changing(tail) or tail.startswith(("から", "まで"))
