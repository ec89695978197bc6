"""What chart data states, in whatever layout: lists or maps, and English, abbreviated or Japanese names."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from hoshilint.astro import spellings, values
from hoshilint.astro.parts import House, PassedOver, Point
from hoshilint.astro.spellings import fold, table
from hoshilint.astro.stated_aspects import read_aspects
from hoshilint.astro.stated_position import (
    POINT_FIELDS,
    has_other_fields,
    read_bare_position,
    read_point,
    read_position,
)
from hoshilint.astro.terms import ANGLES
from hoshilint.common.errors import Bilingual, InputError

_SECTIONS = table(
    {
        "bodies": "",
        "planets": "points objects placements positions planet_positions grahas angles axes variant_bodies "
        "天体 惑星 感受点 アングル",
        "houses": "cusps house_cusps bhavas ハウス カスプ",
        "aspects": "アスペクト",
    }
)
_HOUSE_FIELDS = table(
    {
        "house": "number num house_number ハウス 室 番号",
        "longitude": "lon lng long abs_pos cusp absolute_degree full_degree 黄経 カスプ",
        "sign": "sign_name cusp_sign zodiac rashi rasi サイン 星座",
        "degree": "deg degrees degree_in_sign 度数",
        "ruler": "lord 支配星 ルーラー",
        "rulers": "",
        "occupants": "planets bodies 天体 在住",
    }
)

_STEPS = (1.0, 0.1, 1 / 60, 0.01)
_NO_POSITION = Bilingual("no longitude, sign or house was found in it", "黄経・星座・ハウスのどれも読み取れません")
_UNKNOWN_POINT = Bilingual("not the name of a point that hoshilint knows", "hoshilintの知らない天体名です")


@dataclass(slots=True)
class Stated:
    """The facts as given, before anything is derived from them."""

    points: dict[str, Point] = field(default_factory=dict)
    variants: dict[str, Point] = field(default_factory=dict)
    houses: dict[int, House] = field(default_factory=dict)
    aspects: dict[frozenset[str], str] = field(default_factory=dict)
    # The field that each point, house or aspect came from.
    places: dict[object, str] = field(default_factory=lambda: defaultdict(str))
    passed_over: list[PassedOver] = field(default_factory=list)

    def copy(self) -> "Stated":
        facts = dict(self.points), dict(self.variants), dict(self.houses), dict(self.aspects)
        return Stated(*facts, defaultdict(str, self.places), list(self.passed_over))

    def has_positions(self) -> bool:
        return any(value is not None for part in (*self.points.values(), *self.houses.values()) for value in part)


def resolution_of(points: Mapping[str, Point]) -> float:
    """The step, in degrees, to which the longitudes seem to have been rounded; the finest if there are none."""
    known = [point.longitude for point in points.values() if point.longitude is not None]
    for step in _STEPS if known else ():
        if all(abs(at / step - round(at / step)) < 1e-6 for at in known):
            return step
    return 0.001


def read_stated(data: Mapping[str, Any]) -> tuple[Stated, dict[str, Any]]:
    """The facts, and the fields that hold none."""
    stated = Stated()
    rest = {str(key): value for key, value in data.items() if value is not None and not _add(stated, str(key), value)}
    for name in stated.variants.keys() - stated.points.keys():
        stated.points[name] = stated.variants.pop(name)
    return stated, rest


def _add(stated: Stated, place: str, value: Any) -> bool:
    """Take in one field, if it is of a kind that holds facts."""
    folded = fold(place)
    section = _SECTIONS.get(folded)
    if section == "houses":
        for number, entry, where in _house_entries(value, place):
            _add_house(stated, number, entry, where)
    elif section == "aspects":
        _add_aspects(stated, value, place)
    elif section or (folded == "signs" and _is_map_of_signs(value)):
        for name, entry, where in _point_entries(value, place):
            _add_point(stated, name, entry, where, strict=section == "bodies")
    elif folded in spellings.HOUSE_KEYS:
        _add_house(stated, spellings.HOUSE_KEYS[folded], value, place)
    elif _is_loose_point(name := folded.removesuffix("sign"), value):
        _add_point(stated, name, value, place, strict=False)
    else:
        return False
    return True


def _is_map_of_signs(value: object) -> bool:
    return isinstance(value, dict) and all(
        isinstance(v, str) and fold(v) in spellings.SIGN_NUMBERS for v in value.values()
    )


def _is_loose_point(name: str, value: object) -> bool:
    """Whether a field beside the sections is a position, and not, say, "fortune": "大吉"."""
    body = spellings.POINTS.get(name) or spellings.VARIANT_POINTS.get(name)
    if body is None or name in ("dt", "des"):  # more often a time step and a description
        return False
    if isinstance(value, dict | float) or body in ANGLES:
        return True
    return isinstance(value, str) and fold(value) in spellings.SIGN_NUMBERS


def _point_entries(section: object, place: str) -> Iterator[tuple[str, Any, str]]:
    if isinstance(section, Mapping):
        numbers = [entry for entry in section.values() if type(entry) is int and 1 <= entry <= 12]
        if numbers and len(numbers) == len(section):
            raise InputError(
                'these numbers could be houses or longitudes; write {"house": N} or {"longitude": N}',
                '数値がハウスか黄経か分かりません。{"house": N}か{"longitude": N}の形で書いてください',
            ).within(place)
        yield from ((str(name), entry, f"{place}.{name}") for name, entry in section.items())
    elif isinstance(section, list):
        for index, entry in enumerate(section):
            where = f"{place}[{index}]"
            found = values.fields(entry, POINT_FIELDS, where) if isinstance(entry, dict) else {}
            names = [str(value) for key, value in entry.items() if _is_name(key)] if "name" in found else []
            if not names:
                raise values.wrong(entry, where, "an object with a name", "名前（name）のあるオブジェクト")
            yield next(filter(_is_point, names), names[0]), entry, where
    else:
        raise values.wrong(section, place, "a map or list of bodies", "天体のマップかリスト")


def _is_point(name: str) -> bool:
    return fold(name) in spellings.POINTS or fold(name) in spellings.VARIANT_POINTS


def _is_name(key: object) -> bool:
    return POINT_FIELDS.get(fold(str(key))) == "name"


def _add_point(stated: Stated, name: str, entry: Any, place: str, *, strict: bool) -> None:
    folded = fold(name)
    body = spellings.POINTS.get(folded) or spellings.VARIANT_POINTS.get(folded)
    if body is None and strict and folded not in spellings.UNCHECKED_POINTS:
        raise values.wrong(name, place, "the name of a body", "天体の名前")
    if body is None and entry is not None:
        expected = folded in spellings.UNCHECKED_POINTS or folded.isdigit()
        stated.passed_over.append(PassedOver(place, None if expected else _UNKNOWN_POINT))
    if body is None or entry is None:
        return
    is_variant = folded not in spellings.POINTS or place.startswith("variant_bodies")
    point = read_point(entry, place)
    if point[:3] == (None, None, None) and point.nakshatra is None and has_other_fields(entry):
        stated.passed_over.append(PassedOver(place, _NO_POSITION))
    if (stated.variants if is_variant else stated.points).setdefault(body, point) != point:
        if is_variant:
            return
        stated.points[body] = Point(*_merged(stated.points[body], point, stated.places[body], place))
    if not is_variant or body not in stated.places:
        stated.places[body] = place


def _house_entries(section: object, place: str) -> Iterator[tuple[int, Any, str]]:
    if isinstance(section, Mapping):
        for key, entry in section.items():
            yield values.house(key, place), entry, f"{place}.{key}"
        return
    if not isinstance(section, list):
        raise values.wrong(section, place, "a map or list of houses", "ハウスのマップかリスト")
    dummies = int(len(section) == 13 and section[0] in (0, None))  # pysweph's list starts with one.
    for index, entry in enumerate(section[dummies:], dummies):
        where = f"{place}[{index}]"
        number = values.fields(entry, _HOUSE_FIELDS, where).get("house") if isinstance(entry, dict) else None
        if number is None and len(section) - dummies != 12:
            raise InputError(
                f"expected 12 cusps (or 13, the first being 0), not {len(section)}",
                f"カスプは12個（先頭が0なら13個）必要ですが、{len(section)}個あります",
            ).within(place)
        yield values.house(*number) if number else index - dummies + 1, entry, where


def _add_house(stated: Stated, number: int, entry: Any, place: str) -> None:
    if isinstance(entry, dict):
        found = values.fields(entry, _HOUSE_FIELDS, place)
        rulers = found.get("rulers") or found.get("ruler")
        house = House(*read_position(found, entry), values.bodies(*rulers) or None if rulers else None)
        occupants, where = found.get("occupants", ([], place))
        for occupant in occupants if isinstance(occupants, list) else [occupants]:
            details = occupant if isinstance(occupant, dict) else {"name": occupant}
            name, details, _ = next(_point_entries([details], where))
            _add_point(stated, name, details | {"house": number}, where, strict=False)
    else:
        house = House(*read_bare_position(entry, place))
    if number in stated.houses:
        house = House(*_merged(stated.houses[number], house, stated.places[number], place))
    stated.houses[number], stated.places[number] = house, place


def _merged(old: tuple[Any, ...], new: tuple[Any, ...], old_place: str, place: str) -> Iterator[Any]:
    """Two statements about one thing as one, if they agree."""
    for before, after in zip(old, new, strict=True):
        rounded = isinstance(before, float) and isinstance(after, float) and abs(before - after) < 0.1
        if before is not None and after is not None and before != after and not rounded:
            raise InputError(f"disagrees with {old_place}", f"{old_place}と食い違っています").within(place)
        yield after if before is None else before


def _add_aspects(stated: Stated, section: object, place: str) -> None:
    for first, second, aspect, of_variant, where in read_aspects(section, place):
        pair = frozenset((first, second))
        if len(pair) == 2 and pair not in stated.aspects:
            stated.aspects[pair], stated.places[pair] = aspect, where
        elif len(pair) == 2 and stated.aspects[pair] != aspect and not of_variant:
            earlier = stated.places[pair]
            raise InputError(f"disagrees with {earlier}", f"{earlier}と食い違っています").within(where)
