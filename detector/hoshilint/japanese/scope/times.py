"""Turns dates into cues."""

from operator import attrgetter

from hoshilint.claims import Day, When
from hoshilint.japanese.kinds import NOMINAL, RELATIONS
from hoshilint.japanese.lexicon import BIRTH_SUFFIXES, BIRTH_WORDS, RETURNS, TIMES_OF_DAY
from hoshilint.japanese.scope.cues import Cues, Dating, Reach
from hoshilint.japanese.surface.dates import read_date
from hoshilint.japanese.surface.layout import Segment
from hoshilint.japanese.surface.terms import Term
from hoshilint.japanese.syntax.words import Word
from hoshilint.relations import LUNATIONS

_TITLE_LENGTH = 60
_PARTICLES = {"から": "から", "より": "から", "まで": "まで", "は": "は"}


def is_birthday(text: str, start: int, end: int) -> bool:
    """生年月日: 4月17日, 4月17日生まれ, or any whole date of long ago."""
    before, after = text[max(text.rfind("\n", 0, start) + 1, start - 12) : start], text[end : end + 2]
    if any(word in before and f"{word}の" not in before for word in BIRTH_WORDS):
        return True
    if any(suffix in after for suffix in BIRTH_SUFFIXES):
        return True
    first = read_date(text[start:end]).first
    return first is not None and (first.year or 3000) < 2015 and first.day is not None


def is_in_calendar(text: str, start: int, end: int) -> bool:
    """Whether a date is of the days in question, and not an age, a season or a birthday."""
    when = read_date(text[start:end])
    day = when.first or when.last
    return day is not None and any((day.year, day.month, day.day, day.shift)) and not is_birthday(text, start, end)


class Calendar:
    """The dates that the text has given so far, for those that leave their year or month out."""

    def __init__(self, text: str, cues: Cues) -> None:
        self._text, self._cues = text, cues
        self._latest: tuple[Day, ...] = ()
        self._headed: tuple[Day, ...] = ()  # as it stood after the last heading with a date
        self._in_heading = False

    def open(self, segment: Segment) -> None:
        """A year that prose or a table named in passing does not date the next section."""
        if segment.opens == "heading" or (
            segment.opens == "paragraph" and not any(day.month or day.year for day in self._latest)
        ):
            self._latest = self._headed
        self._in_heading = segment.opens == "heading"

    def when(self, start: int, end: int) -> When:
        when = read_date(self._text[start:end])
        headings = (cue.value.when for cue in self._cues.around("time", start) if cue.reach >= Reach.SECTION)
        above = list(dict.fromkeys(day for one in headings if one for day in (one.first, one.last) if day))
        return when._replace(context=tuple(dict.fromkeys((*self._latest, *above[:4], *self._headed))))

    def _take(self, start: int, end: int) -> When:
        when = self.when(start, end)
        day = when.last or when.first
        if day and _sets_month_or_year(day):
            year = next(filter(_gives_year, self._latest), None)
            self._latest = (day, year._replace(month=None, day=None)) if year and not day.year else (day,)
            self._headed = self._latest if self._in_heading or start < _TITLE_LENGTH else self._headed
        return when

    def skim(self, terms: list[Term], segment: Segment) -> None:
        """A sentence that is not parsed still dates what follows it."""
        for term in terms:
            if term.value == "date" and not is_birthday(self._text, term.start, term.end):
                dating = Dating(self._take(term.start, term.end))
                is_label = bool(segment.opens) and not self._text[segment.start : term.start].strip()
                self._cues.add("time", dating, term.start, Reach.LINE if is_label else Reach.PARAGRAPH, inferred=True)
                self._cues.add("time", dating, term.start, Reach.PARAGRAPH, inferred=True)

    def collect(self, words: list[Word], segment: Segment, *, is_title: bool) -> None:
        """The dates in a sentence about a dasha are the period's, and say nothing of the sky."""
        if _is_about_period(words):
            self._cues.add("live", "period", segment.start, Reach.LINE)
            return
        for word in sorted((word for word in words if word.kind == "time"), key=attrgetter("start")):
            if dating := self._dating(word):
                self._hear(word, dating, segment, is_title=is_title)

    def _dating(self, word: Word) -> Dating | None:
        is_date = word.value == "date"
        if word.value == "any" or (is_date and is_birthday(self._text, word.start, word.end)):
            return None
        tail = self._text[word.end : word.stop]
        particle = next((meant for mark, meant in _PARTICLES.items() if tail.startswith(mark)), "")
        return Dating(self._take(word.start, word.end) if is_date else None, particle)

    def _hear(self, word: Word, dating: Dating, segment: Segment, *, is_title: bool) -> None:
        cues, clauses = self._cues, _dated_by(word)
        for clause in clauses:
            cues.put("time", dating, word.start, Reach.CLAUSE, clause)
        cues.put("time", dating, word.start, Reach.PHRASE, word)
        noun = _dated_noun(word)
        if noun and (noun.kind == "body" or noun.value == "chart"):
            cues.put("time", dating, word.start, Reach.PHRASE, noun)
        if word.role == "modifier" and not (clauses or is_title):  # 今年のテーマ
            cues.add("time", dating, word.start, Reach.PARAGRAPH, inferred=True)
        else:
            self._from_here(word, dating, segment)

    def _from_here(self, word: Word, dating: Dating, segment: Segment) -> None:
        cues = self._cues
        cues.add("time", dating, word.start, Reach.SENTENCE)
        if word.start < segment.start:  # A column's header dates only its cell.
            return
        if segment.in_table:
            cues.add("time", dating, word.start, Reach.LINE)
            return
        if _labels_line(word, segment):
            cues.add("time", dating, word.start, Reach.LINE, inferred=True)
        cues.add("time", dating, word.start, Reach.SECTION if segment.opens == "heading" else Reach.PARAGRAPH)


def _sets_month_or_year(day: Day) -> bool:
    """4月, 2027年, 来年 and 今月; but not 今年 or 28日."""
    is_shifted = day.shift is not None and day.shift[0] in ("year", "month") and day.shift != ("year", 0)
    return bool(day.month or day.year) or is_shifted


def _gives_year(day: Day) -> bool:
    """2027年, 来年."""
    return bool(day.year) or (day.shift is not None and day.shift[0] == "year")


def _is_about_period(words: list[Word]) -> bool:
    """木星期は2031年まで; but not where something moves, nor where a dasha is named in passing: ダシャーの主."""
    periods = [word for word in words if word.kind == "period"]
    if not periods:
        return False
    kinds = {word.kind for word in words}
    is_aside = all(" " not in word.value for word in periods) and bool(kinds & {"sign", "retrograde"})
    return "move" not in kinds and not is_aside


def _labels_line(word: Word, segment: Segment) -> bool:
    """4/28 木星が獅子座へ."""
    return bool(segment.opens) and not word.mark and word.start - segment.start < 3 and word.punctuation != "comma"


def _dated_noun(word: Word) -> Word | None:
    """今年の木星, 19日の新月, 19日の夜の月, 満月(10/26)."""
    noun = word.parent if word.role == "modifier" else None
    if noun and noun.role == "modifier" and (noun.kind in ("scope", "time") or noun.lemma in TIMES_OF_DAY):
        noun = noun.parent
    return noun or (word.host if word.host and word.host.value in LUNATIONS else None)


def _dated_by(word: Word) -> list[Word]:
    """The clauses that a date belongs to: 24日に戻る, 24日からの逆行, 逆行(24日), and those under it."""
    clauses, node = _clauses_under(word), word.last_member
    while node.role == "modifier" and node.parent:
        node = node.parent
        if node.kind in RELATIONS:
            return [*clauses, node]
        if not _passes_date_on(node):
            return [*clauses, *_clefts_of(node)]
        if node.kind == "time":
            clauses += node.with_role("relative")
    clause = node.parent or node.host or node
    if clause.kind == "begin" and clause.role == "relative" and clause.parent and clause.parent.kind in RELATIONS:
        return [*clauses, clause, clause.parent]  # 1日から始まる逆行
    return [*clauses, clause, *(_clefts_of(clause) if clause.kind == "noun" else ())]  # 逆行するのは、2月と6月の2回


def _clefts_of(word: Word) -> list[Word]:
    return [inner for child in word.children if child.kind == "cleft" for inner in child.with_role("relative")]


def _clauses_under(date: Word) -> list[Word]:
    """戻る24日, 戻るのは24日, 逆行は24日."""
    subjects = [
        child
        for child in date.children
        if child.is_subject and (child.kind in ("move", "retrograde") or child.value in RETURNS)
    ]
    return [*date.with_role("relative"), *_clefts_of(date), *subjects]


def _passes_date_on(noun: Word) -> bool:
    """24日の夜に and 24日の月は date their clause, as 24日のテーマは does not."""
    return noun.kind in NOMINAL or noun.kind in ("time", "scope") or noun.value == "when" or noun.lemma in TIMES_OF_DAY
