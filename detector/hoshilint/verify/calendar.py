"""The days that a date in a text may mean. What its words leave out comes from the dates around it, or from today."""

from calendar import monthrange
from collections.abc import Iterator
from datetime import date, datetime, timedelta
from functools import lru_cache

from hoshilint.claims import Day, When
from hoshilint.verify.scene import Days

_Month = tuple[int, int]  # with its year first

_YEAR = timedelta(365)
# How far back a date with no year may lie, in a text that names no year, and in one that does.
_RECENT, _JUST_PAST = timedelta(200), timedelta(45)
# Each part, as fractions of its month, year or decade. They overlap, as writers differ.
_PARTS = {
    "start": (0.0, 0.25),
    "early": (0.0, 0.38),
    "mid": (0.3, 0.7),
    "late": (0.62, 1.0),
    "end": (0.75, 1.0),
    "first_half": (0.0, 0.54),
    "second_half": (0.46, 1.0),
    "spring": (0.12, 0.44),
    "summer": (0.39, 0.7),
    "autumn": (0.64, 0.94),
}
_SEASONS = ("spring", "summer", "autumn", "winter")


def stretches(when: When, today: date | None, born: datetime | None) -> list[Days]:
    """The likeliest first; none where it cannot be placed."""
    return list(_placed(when, today, born.date() if born else None))


@lru_cache(maxsize=64)  # A passage's claims share their date.
def _placed(when: When, today: date | None, born: date | None) -> tuple[Days, ...]:
    try:
        found = list(_stretches(when, today, born))
    except (ValueError, OverflowError):  # A year that no calendar has.
        return ()
    for other in when.others:
        found += _placed(other, today, born)
    return tuple(dict.fromkeys(found))


def slack(when: When, days: Days) -> timedelta:
    """How far outside the days an event may fall."""
    length = (days[1] - days[0]).days
    return timedelta(min(4 + length // 2, 60) if when.loose else 1 if length < 7 else 3)


def _stretches(when: When, today: date | None, born: date | None) -> Iterator[Days]:
    first, last, context = when.first, when.last, when.context
    if first and last and first != last:
        yield from _between(first, last, context, today, born)
    elif first:
        for start, end in _days(first, context, today, born):
            yield start, end if last else end + _YEAR
    elif last:
        for start, end in _days(last, context, today, born):
            yield min(start, today or start), end
    elif today:
        yield today - _JUST_PAST, today + _YEAR + _JUST_PAST


def _between(first: Day, last: Day, context: tuple[Day, ...], today: date | None, born: date | None) -> Iterator[Days]:
    """4月28日〜5月3日: the end is the first such day after the start, unless it is counted from today."""
    for start, _ in _days(first, (*context[:1], last, *context[1:]), today, born):
        if last.shift:
            ends = _days(last, (), today, born)
        else:
            ends = _days(last, (Day(start.year, start.month, start.day),), start, born)
        if later := [stop for _, stop in ends if stop >= start]:
            yield start, min(later)


def _days(day: Day, context: tuple[Day, ...], today: date | None, born: date | None) -> list[Days]:
    if day.age is not None:
        return [_age(day, day.age, born)] if born else []
    if day.shift and day.shift[0] not in ("year", "month"):
        return _near_today(*day.shift, today) if today else []
    if _is_within_month(day):
        found = [_in_month(year, month, day) for year, month in _months(day, context, today)]
        return [days for days in found if days]
    return [days for year in _years(day, context, today) for days in _in_year(year, day.part)]


def _names_month(day: Day) -> bool:
    """4月, 来月."""
    return bool(day.month) or (day.shift is not None and day.shift[0] == "month")


def _is_within_month(day: Day) -> bool:
    """4月, 28日, or 上旬 with no year."""
    is_bare_part = bool(day.part) and day.part not in _SEASONS and not (day.year or day.shift)
    return _names_month(day) or bool(day.day) or is_bare_part


def _age(day: Day, age: int, born: date) -> Days:
    """In whole months, since a finding stores these days and must not give the birthday away."""
    first, last = _part((born + timedelta(age * 365.25), born + timedelta((age + day.years) * 365.25)), day.part)
    return first.replace(day=1), last.replace(day=monthrange(last.year, last.month)[1])


def _near_today(unit: str, count: int, today: date) -> list[Days]:
    monday = today - timedelta(today.weekday())
    if unit == "weekday":
        days = [monday + timedelta(count + week) for week in (0, 7)]
        return [(day, day) for day in sorted(days, key=lambda day: day < today)]
    if unit == "week":  # A weekly forecast may be written on the weekend before.
        start = monday + timedelta(7 * count)
        return [(start - timedelta(1), start + timedelta(13 if today.weekday() >= 4 else max(6, today.weekday() + 6)))]
    return [(today + timedelta(count),) * 2]


def _named_years(context: tuple[Day, ...], today: date | None) -> list[int]:
    years = [
        day.year or (today and day.shift and day.shift[0] == "year" and today.year + day.shift[1]) for day in context
    ]
    return [year for year in years if year]


def _years(day: Day, context: tuple[Day, ...], today: date | None) -> list[int]:
    if day.year:
        return [day.year]
    named = _named_years(context, today)
    if not day.shift:
        return [*named, *((today.year, today.year + 1) if today else ())]
    # 今年, in a forecast that was written just before its year.
    coming = [year for year in named if today and today.month >= 10 and year == today.year + 1]
    return [year + day.shift[1] for year in (*coming[:1], *((today.year,) if today else ()))]


def _months(day: Day, context: tuple[Day, ...], today: date | None) -> list[_Month]:
    if day.month:
        years = _years(day, context, today) if day.year or day.shift else _years_of_month(day.month, context, today)
        return [(year, day.month) for year in years]
    named = _named_months(day, context, today)
    if today is None:
        return [] if day.shift else named
    return _months_near(day, named, today)


def _named_months(day: Day, context: tuple[Day, ...], today: date | None) -> list[_Month]:
    """Those that the dates around it give to a day without one."""
    named = []
    for index, near in enumerate(context):
        if _names_month(near):
            months = _months(near._replace(day=None), context[index + 1 :], today)[:1]
            # 30日…、2日 has run into the next month.
            named += months + [_later(*month, 1) for month in months if (day.day or 31) < (near.day or 0)]
            if not near.day:  # A month by itself heads all that follows it.
                break
    return named


def _months_near(day: Day, named: list[_Month], today: date) -> list[_Month]:
    present, coming = (today.year, today.month), _later(today.year, today.month, 1)
    if day.shift:  # 今月, in a forecast that was written just before its month.
        bases = [coming, present] if coming in named else [present]
        return [_later(*month, day.shift[1]) for month in bases]
    if not named:
        return [present, coming] if (day.day or 0) < today.day else [present]
    return named if present <= named[0] <= coming else [*named, present]


def _years_of_month(month: int, context: tuple[Day, ...], today: date | None) -> list[int]:
    years = _named_years(context, today)
    if years and context[0].month and month < context[0].month - 5:  # 11月…、2月 has run into the next year.
        years.insert(1, years[0] + 1)
    if today is None:
        return years
    back = _JUST_PAST if years and max(years) >= today.year else _RECENT
    near = [year for year in (today.year, today.year + 1, today.year - 1) if -back <= date(year, month, 28) - today]
    return [*years, *(year for year in near if date(year, month, 1) - today < _YEAR - _JUST_PAST / 2)]


def _later(year: int, month: int, count: int) -> _Month:
    year, month = divmod(year * 12 + month - 1 + count, 12)
    return year, month + 1


def _in_month(year: int, month: int, day: Day) -> Days | None:
    length = monthrange(year, month)[1]
    if day.day:
        return (date(year, month, day.day),) * 2 if day.day <= length else None
    return _part((date(year, month, 1), date(year, month, length)), day.part)


def _in_year(year: int, part: str | None) -> list[Days]:
    if part == "winter":
        return [(date(start, 11, 20), date(start + 1, 3, 10)) for start in (year, year - 1)]
    return [_part((date(year, 1, 1), date(year, 12, 31)), part)]


def _part(days: Days, part: str | None) -> Days:
    low, high = _PARTS.get(part or "", (0.0, 1.0))
    length = (days[1] - days[0]).days
    return days[0] + timedelta(round(length * low)), days[0] + timedelta(round(length * high))
