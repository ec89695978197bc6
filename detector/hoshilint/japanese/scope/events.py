"""Whether a dated fact is a state, or an event: an ingress, a station or an exact aspect."""

from typing import NamedTuple

from hoshilint.claims import When
from hoshilint.japanese.lexicon import AS_OF
from hoshilint.japanese.syntax.words import Word
from hoshilint.relations import Relation

_CHANGING = (Relation.IN_SIGN, Relation.IN_HOUSE, Relation.RETROGRADE)


class Timing(NamedTuple):
    when: When | None  # None is the present
    event: str | None = None


class Date(NamedTuple):
    """A date as the text gives it, with its から, まで or は."""

    when: When
    particle: str = ""

    @property
    def is_point(self) -> bool:
        """4月 or 4月28日, as against 4月〜6月."""
        return self.when.first == self.when.last

    @property
    def has_day(self) -> bool:
        day = self.when.first or self.when.last
        return bool(day and day.day)

    @property
    def starts(self) -> bool:
        return self.particle == "から" or self.when.last is None

    @property
    def stops(self) -> bool:
        return self.particle == "まで" or self.when.first is None

    @property
    def is_deictic(self) -> bool:
        """今日, 今週, 今月, 今年."""
        day = self.when.first
        if day is None or day.shift is None or day.month or day.day:
            return False
        unit, count = day.shift
        return unit != "weekday" and count == 0


def timing_of(date: Date, relation: Relation | None, clause: Word) -> Timing:
    when = date.when
    if relation in _CHANGING and not date.is_deictic and (edge := _change(date, clause) or _limit(date, clause)):
        day = when.first or when.last
        return Timing(when._replace(first=day, last=day), edge)
    if not date.is_point:
        return Timing(when)
    if event := _on_the_day(date, relation, clause):
        return Timing(when, event)
    if date.particle == "から":
        return Timing(when._replace(loose=not date.has_day))
    return Timing(when._replace(first=None) if date.particle == "まで" else when)


def _change(date: Date, clause: Word) -> str | None:
    """5月に土星が10ハウスに入ります; but 5月は only frames what follows."""
    if date.stops or (date.particle == "は" and not date.has_day):
        return None
    is_moment = date.is_point or (date.when.last is None and clause.value != "implied")
    return _edge(clause) if is_moment else None


def _limit(date: Date, clause: Word) -> str | None:
    """24日から逆行します, 24日まで獅子座にあります."""
    is_lasting = clause.kind in ("retrograde", "move", "locate") and clause.value != "leave"
    is_range = date.when.first and date.when.last and not date.is_point
    if not (is_lasting and date.has_day) or is_range:
        return None
    return "begins" if date.starts else "ends" if date.stops else None


def _on_the_day(date: Date, relation: Relation | None, clause: Word) -> str | None:
    """3月23日に土星と重なる, 3月23日に順行する."""
    is_snapshot = any(word.lemma in AS_OF for word in clause.children)  # 1月4日の時点で
    if not date.has_day or clause.ending.ongoing or is_snapshot:
        return None
    if relation is Relation.ASPECT and not (date.starts or date.stops):
        return "exact"
    is_manner = clause.form == "linking" and not clause.punctuation  # 逆行して蟹座へ戻る
    is_news = clause.is_verb or _is_calendar_entry(clause) or (clause.value == "no" and clause.root.value == "date")
    is_station = relation is Relation.RETROGRADE and is_news and not (date.particle or is_manner)
    return "begins" if is_station else None


def _is_calendar_entry(clause: Word) -> bool:
    """3月3日 水星順行: nobody lists a day on which it merely stays direct."""
    kinds = {child.kind for child in clause.children}
    return clause.value == "no" and clause.is_bare and clause.role == "root" and kinds - {"time"} == {"body"}


def _edge(clause: Word) -> str | None:
    """Whether the predicate tells of a change, and not of how things stand."""
    if clause.ending.ongoing and not clause.ending.is_coming:
        return None
    if clause.ending.edge:
        return clause.ending.edge
    is_implied = clause.value == "implied" and clause.kind == "locate"  # 金星が乙女座へ。
    if is_implied or clause.value in ("arrive", "ingress"):
        return "begins"
    if clause.kind != "move" or clause.value in ("passes", "occur"):
        return None
    if any(child.mark == "に" and child.kind in ("sign", "house") for child in clause.children):
        return "begins"
    return "ends" if clause.value == "leave" else None
