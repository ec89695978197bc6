"""Terms that are written with a number: houses, counts, degrees, aspects and orbs."""

import re

from hoshilint.astro.terms import ASPECTS
from hoshilint.common.patterns import deferred
from hoshilint.japanese.kinds import Kind
from hoshilint.japanese.lexicon.contexts import (
    AFTER_ORB,
    BEFORE_DEGREE,
    BEFORE_ORB,
    CAPTION,
    DEGREE_HEADERS,
    PADA_HEADERS,
    ROOM,
)
from hoshilint.japanese.surface.numerals import KANJI_DIGITS, NUMBER, ROMAN, in_digits, number
from hoshilint.japanese.surface.term import Term

_COUNTER = r"\ ?番?(?:の館|のバーヴァ|ハウス|室|宮|バーヴァ|(?:st|nd|rd|th)?\ ?[Hh]ouse|[Hh](?![A-Za-z]))"
_NEXT_NUMBER = rf"(?:[-・、,と/や&]|および|及び)\ ?第?{NUMBER}"
_BODIES = "(?:天体|惑星|星(?![座宿回]))"
NUMERIC = re.compile(
    rf"""(?P<range>第?{NUMBER}(?:ハウス|室)?[~\-–]第?{NUMBER}{_COUNTER}(?!の?(?:支配|主|ルーラー))|全12{_COUNTER})
      | (?P<method>5度前(?:ルール)?)
      | (?P<out_of>{NUMBER}[つ個]?の?{_BODIES}(?:中|のうち|の中で))
      | (?P<amount>{NUMBER})(?:[つ個](?:もの|の)?{_BODIES}|天体|惑星)
      | 第?(?P<pada>[1-4一二三四])(?:番目の)?パー?ダ
      | 第?{NUMBER}(?:番目の|の)?(?:特別)?(?P<aspect>アスペクト|ドリシュティ)
      | 第?(?P<count>{NUMBER})(?:{_COUNTER}目|[番つ]目(?:の(?:ハウス|室|お?部屋))?)
      | (?:第\ ?)?(?P<house>{NUMBER})(?:{_COUNTER}|(?=(?:{_NEXT_NUMBER}){{1,11}}(?:の?[両各])?{_COUNTER})
                                     |(?=の?[両各]{_COUNTER}))
      | 第(?P<ordinal>{NUMBER})(?:の(?:ハウス|室|部屋)
                                       |(?=と第|を支配|の支配星|の主星|、[^、。]{{1,8}}第{NUMBER}(?:ハウス|室)))
      | (?:ハウス|House\ ?|H)(?P<after>[0-9]{{1,2}})(?![0-9度°.つ個天])
      | (?P<exchanged>{NUMBER})(?=(?:-{NUMBER})?の?星座交換)
      | (?P<combination>[0-9]{{1,2}}-[0-9]{{1,2}}(?=の))
      | (?P<lord_after>[0-9]{{1,2}})L(?![A-Za-z])
      | (?:ロード|L)(?P<lord>[0-9]{{1,2}})(?![0-9])
      | D-?(?P<division>[0-9]{{1,2}})(?![0-9])
      | (?P<duration>{NUMBER}年間)
      | (?P<degree>[0-9]{{1,3}}(?:\.[0-9]{{1,4}})?)\ ?[度°](?:\ ?(?P<minutes>[0-9]{{1,2}})(?:[分']|(?![0-9ハ室H])))?
      | (?P<kanji_degree>〇・[{KANJI_DIGITS}]|〇|{NUMBER})度
      | (?P<roman>[{ROMAN}])(?![.)部章]|\ [A-Za-z])
      | (?P<bare>[0-9]{{1,2}})(?:[.:][0-9]{{1,2}}){{1,2}}(?![0-9])
      | [0-9]+""",
    re.VERBOSE,
)
NUMERIC_START = f"0123456789第全十〇{KANJI_DIGITS}{ROMAN}"
NUMERIC_PREFIX = r"(?:ハウス|House ?|ロード|[HL]|D-?)(?=[0-9])"

_NUMBERED: dict[str, Kind] = {
    "count": "count",
    "amount": "star",
    "pada": "region",
    "lord": "ruler",
    "lord_after": "ruler",
}
_UNNUMBERED: dict[str, tuple[Kind, str]] = {
    "aspect": ("aspect", "any"),
    "duration": ("time", "any"),
    "method": ("voice", "method"),
    "out_of": ("adverb", "out_of"),
    "range": ("noun", "any"),
    "combination": ("facet", "combination"),
}
_ASPECT_AT = {str(angle): name for name, angle in ASPECTS.items()}
_WIDEST_BARE_ORB = 5
_NEAR = 100  # characters
_FIGURE = deferred(r"第?([0-9]{1,2}(?:\.[0-9]{1,4})?)")
_NUMBERED_ROOM = deferred(f"{NUMBER}室")
_HOUSE_TITLE = deferred(rf"(?!.*{NUMBER}).*(?:ハウス|室)")
_IS_MANNER = deferred("で(?![すあ、は])")


def numeric_term(found: re.Match[str], before: Term | None) -> Term | None:
    """What a match of NUMERIC means, if anything."""
    start, end = found.span()
    name = found.lastgroup or ""
    if name in ("house", "exchanged", "ordinal", "after", "roman"):
        house = number(found[name])
        return None if _is_everyday(found, house, before) else Term("house", str(house), start, end)
    if name in ("degree", "minutes", "kanji_degree", "bare"):
        return _measure(found, before)
    if name == "division":
        return Term("scope", "natal" if found[name] == "1" else f"d{found[name]}", start, end)
    if name in _NUMBERED:
        return Term(_NUMBERED[name], str(number(found[name])), start, end)
    return Term(*_UNNUMBERED[name], start, end) if name in _UNNUMBERED else None


def _is_everyday(found: re.Match[str], house: int, before: Term | None) -> bool:
    """24H is a day, 表2 ハウス一覧 a caption, and マンションの一室 a room."""
    is_hours = not 1 <= house <= 12 and found[0][-1] in "Hh"
    is_caption = found[0][0].isdigit() and CAPTION.search(found.string, max(0, found.start() - 8), found.start())
    return is_hours or bool(is_caption) or (found[0] in ROOM and not _is_among_terms(found, before))


def _is_among_terms(found: re.Match[str], before: Term | None) -> bool:
    """It follows a sign or a body closely, or its sentence numbers another 室."""
    if before is not None and before.kind in ("sign", "body", "angle") and found.start() - before.end <= 2:
        return True
    earlier = found.string[max(found.start() - _NEAR, 0) : found.start()].rpartition("。")[2]
    rooms = _NUMBERED_ROOM.findall(earlier + found.string[found.start() : found.endpos])
    return any(other not in ROOM for other in rooms)


def _measure(found: re.Match[str], before: Term | None) -> Term | None:
    """So many degrees: a place in a sign, an aspect or an orb."""
    text, (start, end) = found.string, found.span()
    is_after_sign = _follows_sign(found, before)
    degrees = found[0] if found["bare"] else in_digits(found["degree"] or found["kanji_degree"])
    value = f"{degrees}:{found['minutes']}" if found["minutes"] else degrees
    if not found["degree"] and (is_after_sign or text.endswith(BEFORE_DEGREE, 0, start)):
        return Term("degree", found["bare"] or degrees, start, end)
    if not is_after_sign and _is_called_orb(found, before) and _can_be_orb(degrees):
        return Term("orb", f"{degrees}:30" if text.startswith("半", end) else value, start, end)
    return _aspect_or_degree(found, value, is_after_sign=is_after_sign) if found["degree"] else None


def _follows_sign(found: re.Match[str], before: Term | None) -> bool:
    """牡羊座の15度."""
    return before is not None and before.kind == "sign" and not found.string[before.end : found.start()].strip(" の(・")


def _is_called_orb(found: re.Match[str], before: Term | None) -> bool:
    """オーブ2度, 2度の誤差, トライン(2度)."""
    text, (start, end) = found.string, found.span()
    is_bracketed = before is not None and before.kind == "aspect" and text[before.end : start].strip() == "("
    return is_bracketed or bool(BEFORE_ORB.search(text, max(0, start - 9), start) or AFTER_ORB.match(text, end))


def _can_be_orb(degrees: str) -> bool:
    """1.5, but not 45, 1:30 or 1.30.15."""
    return ":" not in degrees and degrees.count(".") < 2 and float(degrees) < 30


def _aspect_or_degree(found: re.Match[str], value: str, *, is_after_sign: bool) -> Term | None:
    """90度 is a square, and 牡羊座0度 no conjunction."""
    is_in_sign = float(found["degree"]) <= 30
    if value in _ASPECT_AT and not (is_after_sign and is_in_sign):
        return Term("aspect", _ASPECT_AT[value], *found.span())
    return Term("degree", value, *found.span()) if is_in_sign else None


def under_header(terms: list[Term], header: str, cell: str, start: int, row_title: str) -> list[Term]:
    """A bare number is what its header or row calls it, and degrees under オーブ are orbs. `cell` is at `start`."""
    is_orb = bool(BEFORE_ORB.search(header))
    if figure := _FIGURE.fullmatch(cell):
        span = start + figure.start(1), start + figure.end(1)
        if (is_orb or header in DEGREE_HEADERS) and float(figure[1]) < 30:
            return [Term("orb" if is_orb else "degree", figure[1], *span)]
        if header in PADA_HEADERS and figure[1] in ("1", "2", "3", "4"):
            return [Term("region", figure[1], *span)]
        if _HOUSE_TITLE.fullmatch(row_title) and figure[1].isdigit():
            return [Term("house", figure[1], *span)]
    return [term._replace(kind="orb") if is_orb and term.kind == "degree" else term for term in terms]


def is_orb(text: str, terms: list[Term], index: int) -> bool:
    """Beside an aspect, a few degrees that follow no sign or body are its orb."""
    term, before, after = terms[index], terms[max(index - 1, 0)], terms[min(index + 1, len(terms) - 1)]
    is_attached = text[before.end : term.start].strip(" の(・:/、約") in ("", "は", "が", "も")
    if before.kind in ("sign", "house", "facet") and is_attached:
        return False
    if float(term.value.partition(":")[0]) > _WIDEST_BARE_ORB:
        return False
    has_aspect = any(other.kind == "aspect" for other in terms)
    if _IS_MANNER.match(text, term.end):  # 0.3度で重なる
        return has_aspect or sum(other.kind in ("body", "angle") for other in terms[:index]) > 1
    if text.startswith(("の", "に"), term.end):
        return after.kind == "aspect" and after.start == term.end + 1
    if has_aspect and before.kind in ("body", "angle") and is_attached:
        return _closes_aspect(text, terms, index)
    return has_aspect


def _closes_aspect(text: str, terms: list[Term], index: int) -> bool:
    """冥王星 トライン 土星(2.8°), where the first body has no degrees of its own."""
    kinds = [term.kind for term in terms[:index]]
    return "aspect" in kinds and "degree" not in kinds and text.startswith(")", terms[index].end)
