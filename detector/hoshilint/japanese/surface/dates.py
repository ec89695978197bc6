"""Finds dates by their spelling, and says what their own words give of them."""

import re
from functools import lru_cache
from typing import NamedTuple

from hoshilint.claims import Day, When
from hoshilint.common.patterns import deferred
from hoshilint.japanese.lexicon import DATE_WORDS, PARTS, SHIFTS, any_of
from hoshilint.japanese.surface.numerals import KANJI_DIGITS, KANJI_NUMBER, number

_BEFORE_REIWA = 2018
_WEEKDAYS = "月火水木金土日"
_N = rf"(?:[0-9]{{1,2}}|{KANJI_NUMBER})"
_YEAR = rf"(?:[12][0-9]{{3}}|令和{_N}|二〇[〇{KANJI_DIGITS}]{{2}})"
_ALONE = [word for word in PARTS if word.endswith("旬") or PARTS[word] in ("spring", "summer", "autumn", "winter")]


def _shifts(*units: str) -> str:
    return any_of(word for word, (unit, _) in SHIFTS.items() if unit in units)


# 3日間 and 1日に13度 are lengths of time.
_DAY = rf"{_N}日(?![間目分]|後(?!半)|前(?!後))"
_BARE_DAY = rf"(?!一日){_DAY}(?![中半]|を(?![待過境迎])|で(?![すし、])|に約|に[0-9一]|ほど|程|おき|ごと|以内|かけ)"
_MONTH = rf"{_N}月(?![曜星])"
_TAIL = rf"(?:の?{any_of(PARTS)}(?![の]?(?:支配|ハウス)))?"
_IN_MONTH = rf"(?:の?{_DAY}|{_TAIL})"
_POINT = rf"""(?:
    (?:{_YEAR}年度?|{_shifts("year")}|{_N}年[前後](?![半後])) (?:の?{_MONTH}{_IN_MONTH}|{_TAIL})
  | {_YEAR}[/.-][0-9]{{1,2}}(?![0-9])(?:[/.-][0-9]{{1,2}}(?![0-9]))?
  | (?:1[0-2]|0?[1-9])/(?:[12][0-9]|3[01]|0?[1-9])(?![0-9/点]|\ ?(?:ハウス|室|H|の関係))
  | {any_of(DATE_WORDS)}(?:の?{_DAY})? | (?:{_MONTH}|{_shifts("month")}){_IN_MONTH}
  | 翌?{_BARE_DAY} | {_N}(?:歳|才|代(?![目の]?(?:表|わ))){_TAIL}
  | {_shifts("day", "week")} | [{_WEEKDAYS}]曜日? | {any_of(_ALONE)}(?![分至])
)(?:\ ?\([{_WEEKDAYS}](?:曜日?)?(?:・祝)?\))?(?:ごろ|頃|前後|あたり|いっぱい)?"""
# A range is matched piece by piece: one pattern would hold this four times, and compiling that slows every start.
_ONE = deferred(_POINT, re.VERBOSE)
_DASH, _ONWARD = deferred(" ?(?:[~–—―−-]|から) ?"), deferred(" ?~|以降")
_LEAD = deferred(rf"(?P<bare>{_YEAR}|{_N})[~–-]|~ ?")
_FIELDS = deferred(
    rf"""(?:(?P<year>{_YEAR})(?:年度?|[/.-])|(?P<ago>{_N})年(?P<way>[前後])|(?P<shift>{any_of(SHIFTS)}))?の?
         (?:(?P<age>{_N})(?P<unit>[歳才代])|(?P<weekday>[{_WEEKDAYS}])曜日?)?
         (?:(?P<month>{_N})(?:月|[/.-]|(?![0-9日十{KANJI_DIGITS}])))?の?
         (?:翌?(?P<day>{_N})日?)?(?P<part>{any_of(PARTS)})?""",
    re.VERBOSE,
)
_LOOSE = deferred("ごろ|頃|前後|あたり|年[前後]|歳|才")

# What a date can start with, besides a number.
DATE_STARTS = (*SHIFTS, *DATE_WORDS, *_ALONE, *(f"{day}曜" for day in _WEEKDAYS), "翌", "令和", "~")


class _Range(NamedTuple):
    """The words of each end; None for one that is open. A `bare` first end is a number with no unit."""

    first: str | None
    last: str | None
    end: int
    bare: bool = False


def _range_at(text: str, start: int, end: int) -> _Range | None:
    if first := _ONE.match(text, start, end):
        dash = _DASH.match(text, first.end(), end)
        if dash and (last := _ONE.match(text, dash.end(), end)):
            return _Range(first[0], last[0], last.end())
        onward = _ONWARD.match(text, first.end(), end)
        return _Range(first[0], None, onward.end()) if onward else _Range(first[0], first[0], first.end())
    if (lead := _LEAD.match(text, start, end)) and (last := _ONE.match(text, lead.end(), end)):
        return _Range(lead["bare"], last[0], last.end(), bare=bool(lead["bare"]))
    return None


def date_end(text: str, start: int, end: int) -> int:
    """Where the date or the range that starts here ends; 0 if none does."""
    found = _range_at(text, start, end)
    return found.end if found else 0


@lru_cache(maxsize=4096)
def read_date(written: str) -> When:
    found = _range_at(written, 0, len(written))
    assert found is not None
    is_loose = bool(_LOOSE.search(written))
    last = _day(found.last) if found.last else None
    if found.bare:  # 1〜3月 and 2026〜2028年 name their unit once.
        unit = next((unit for unit in ("age", "year", "month", "day") if getattr(last, unit)), "day")
        return When(Day()._replace(**{unit: _number(found.first)}), last, is_loose)  # type: ignore[arg-type]
    return When(_day(found.first) if found.first else None, last, is_loose)


def _number(written: str | None) -> int | None:
    if written and written.startswith("令和"):
        return _BEFORE_REIWA + number(written[2:])
    return number(written) if written else None


def _day(written: str) -> Day:
    for word, meaning in DATE_WORDS.items():
        if written.startswith(word) and not written.startswith(f"{word}め"):
            return _day(meaning + written[len(word) :])
    fields = _FIELDS.match(written)
    assert fields is not None
    year, month, day, age = (_number(fields[name]) for name in ("year", "month", "day", "age"))
    shift = SHIFTS.get(fields["shift"] or "")
    if fields["ago"]:
        shift = "year", number(fields["ago"]) * (-1 if fields["way"] == "前" else 1)
    elif fields["weekday"]:
        shift = "weekday", _WEEKDAYS.index(fields["weekday"])
    if (month or 0) > 12:
        month = None
    return Day(year, month, day, PARTS.get(fields["part"] or ""), shift, age, 10 if fields["unit"] == "代" else 1)
