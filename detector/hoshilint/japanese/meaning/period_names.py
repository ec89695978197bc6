"""Which dashas, and whether sade sati, a sentence names."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from hoshilint.japanese.lexicon.periods import TIMING
from hoshilint.japanese.surface.layout import Segment
from hoshilint.japanese.surface.terms import Term
from hoshilint.relations import Relation

_LORDS = frozenset(("sun", "moon", "mars", "mercury", "jupiter", "venus", "saturn", "north_node", "south_node"))
_LEVELS = ("major", "sub", "either")


class Period(NamedTuple):
    roles: dict[str, Any]
    start: int
    end: int
    is_labelled: bool = False  # マハーダシャー: 土星

    @property
    def is_dasha(self) -> bool:
        return "subject" not in self.roles

    @property
    def relation(self) -> Relation:
        return Relation.DASHA if self.is_dasha else Relation.SADE_SATI

    @property
    def lords(self) -> dict[str, str]:
        """By level, where that is known."""
        if "sub_lord" in self.roles:
            return {"major": self.roles["lord"], "sub": self.roles["sub_lord"]}
        return {self.roles["level"]: self.roles["lord"]} if "lord" in self.roles else {}

    def with_roles(self, **roles: Any) -> "Period":
        return self._replace(roles=self.roles | roles)


def named(text: str, terms: list[Term], header: list[Term], *, is_dated: bool) -> Iterator[Period]:
    """木星期; a level with its lord, as in 大周期は土星; and the bare first of a pair, as in 木星-水星期."""
    level = next((term.value for term in header if term.kind == "period"), None)
    spoken_of = _level_spoken_of(terms, is_dated=is_dated or level is not None)
    listed = next((term.value.split()[1] for term in terms if term.kind == "period" and " " in term.value), None)
    terms = [term for term in terms if term.kind != "ruler" or not text.startswith("の", term.start - 1)]
    for before, term, after in zip([None, *terms], terms, [*terms[1:], None], strict=False):
        if term.value == "sade_sati":
            yield Period({"subject": "saturn"}, term.start, term.end)
        lord, _, own = term.value.partition(" ")
        if lord not in _LORDS or term.kind not in ("body", "period"):
            continue
        is_half = _are_halves(text, term, after, spoken_of) or _are_halves(text, before, term, spoken_of)
        if before and _is_label(text, before, term):
            labelled = own if own and before.value == "either" else before.value
            yield Period({"lord": lord, "level": labelled}, before.start, term.end, is_labelled=True)
        elif own:
            yield Period({"lord": lord, "level": own}, term.start, term.end)
        elif _takes_over(text, before, term, spoken_of or listed):
            yield Period({"lord": lord, "level": spoken_of or listed}, term.start, term.end)
        elif is_half or (listed and TIMING["season"].match(text, term.end)):
            yield Period({"lord": lord, "level": "either"}, term.start, term.end)
        elif level in (*_LEVELS, "minor"):
            yield Period({"lord": lord, "level": level}, term.start, term.end)


def _level_spoken_of(terms: list[Term], *, is_dated: bool) -> str | None:
    """One that is named with no lord. Bodies with nothing but a date imply one: 木星/火星(2027年11月〜)."""
    if level := next((term.value for term in terms if term.kind == "period" and " " not in term.value), None):
        return level
    has_date = is_dated or any(term.value == "date" for term in terms)
    return "either" if has_date and {term.kind for term in terms} - {"time"} == {"body"} else None


def _is_label(text: str, level: Term, lord: Term) -> bool:
    """大周期は土星."""
    is_level = level.kind == "period" and level.value in (*_LEVELS, "minor")
    return is_level and bool(TIMING["labelled"].fullmatch(text, level.end, lord.start))


def _takes_over(text: str, before: Term | None, lord: Term, level: str | None) -> bool:
    """来月には火星へ移ります; 2027年2月から土星、2028年3月から水星です."""
    is_dated = before is not None and before.value == "date" and text[before.end : lord.start] in ("から", "からは")
    return level in _LEVELS and bool(
        (level != "either" and TIMING["takes_over"].match(text, lord.end))
        or (is_dated and TIMING["ends_item"].match(text, lord.end))
    )


def _are_halves(text: str, left: Term | None, right: Term | None, spoken_of: str | None) -> bool:
    """Of a pair of lords (木星-水星期), or of a change from one to the next (太陽から月期へ)."""
    if not (left and right and {left.kind, right.kind} <= {"body", "period"}):
        return False
    gap = text[left.end : right.start].strip()
    is_period = right.kind == "period" and " " in right.value
    is_period = is_period or bool(TIMING["dates_follow"].match(text, right.end))  # 土星/火星(〜2033年6月)
    if not (gap and (is_period or spoken_of)):
        return False
    if gap == "から":
        return text[right.end : right.end + 1] in "にへ"
    return gap in "-/・―–—−ー×" and (is_period or gap != "・")


def turns(text: str, terms: list[Term], segment: Segment) -> list[Period]:
    """2031年には土星にバトンが渡ります: a date, one lord, and a word for taking over."""
    bodies = {term.value: term for term in terms if term.kind == "body"}
    if len(bodies) != 1 or not {term.kind for term in terms} <= {"body", "time", "scope", "star"}:
        return []
    (lord,) = bodies.values()
    if lord.value not in _LORDS or not any(term.value in ("date", "now") for term in terms):
        return []
    is_sub = TIMING["assisting"].search(text, segment.start, segment.end)
    if not (is_sub or TIMING["turn"].search(text, segment.start, segment.end)):
        return []
    return [Period({"lord": lord.value, "level": "sub" if is_sub else "either"}, lord.start, lord.end)]


def paired(text: str, periods: list[Period]) -> list[Period]:
    """Makes one of each period and the sub-period after it."""
    joined = periods[:1]
    for period in periods[1:]:
        last = joined[-1]
        if _is_sub_period(text, last, period):
            roles = {"lord": last.roles["lord"], "sub_lord": period.roles["lord"]}
            joined[-1] = last._replace(roles=roles, end=period.end)
        else:
            joined.append(period)
    return joined


def _is_sub_period(text: str, outer: Period, inner: Period) -> bool:
    """木星期の中の水星期, 大周期は木星で、小周期は水星."""
    levels = outer.roles.get("level"), inner.roles.get("level")
    if not inner.is_dasha or levels[0] not in ("major", "either") or levels[1] == "major":
        return False
    gap = text[outer.end : inner.start]
    return bool(TIMING["paired"].fullmatch(gap)) or (levels == ("major", "sub") and gap in ("、", "で、", "と"))
