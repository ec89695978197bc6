"""From data in any known shape to a chart as given, with its frames in their places and a note of what was left."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from hoshilint.astro import spellings, values
from hoshilint.astro.given import Given, is_person
from hoshilint.astro.options import OPTIONS, with_options
from hoshilint.astro.parts import PassedOver, Point
from hoshilint.astro.shapes import frame_beside, recast, without_pandas
from hoshilint.astro.shapes.prompt import is_prompt, with_prompt_read
from hoshilint.astro.shapes.unknown import tables
from hoshilint.astro.stated import read_stated
from hoshilint.astro.terms import ASPECTS
from hoshilint.astro.zodiac import separation
from hoshilint.common.errors import Bilingual, InputError
from hoshilint.common.records import changed

_MOST_FRAME_DEPTH = 2
_UNREAD_POSITIONS = Bilingual(
    "it seems to hold chart facts, in a shape or a place that is not read",
    "チャートの情報があるようですが、形式か場所が対応していません",
)


def read_given(data: object) -> Given:
    if isinstance(data, str) and is_prompt(data):
        data = {"chart_text": data}
    return _read(without_pandas(data), 0, None)


def _read(data: object, depth: int, source: str | None) -> Given:
    if isinstance(data, list) and data and all(isinstance(entry, dict) for entry in data):
        data = {"planets": data}
    if not isinstance(data, dict):
        raise values.wrong(data, "chart", "a JSON object", "JSONオブジェクト")
    data, unread_lines = with_prompt_read(data)
    plain, library, about = recast(data)
    stated, rest = read_stated(plain)
    stated.passed_over += unread_lines
    given = changed(with_options(stated, rest), source=library or source, about=about)
    unread = {key: value for key, value in rest.items() if spellings.fold(key) not in OPTIONS}

    if not stated.has_positions() and len(bundled := [k for k in unread if _is_tradition(k, unread[k])]) == 1:
        others = {key: value for key, value in plain.items() if key != bundled[0]}
        if any(tables(unread[bundled[0]])):
            return _read({"tradition": bundled[0]} | others | unread[bundled[0]], depth, source)
    listed = values.fields(rest, OPTIONS, "").get("frames")
    frames = _read_frames(listed[0], given, depth + 1) if listed else {}
    given = changed(given, frames=frames | _take_frames_beside(unread, given, frames, depth + 1))
    lost = [key for key, value in unread.items() if key.startswith("aspects ") or any(tables(value))]
    stated.passed_over += [PassedOver(key, _UNREAD_POSITIONS if key in lost else None) for key in unread]
    _require_facts(given, lost, stored="hoshilint_chart" in plain, is_frame=depth > 0, listed=bool(frames))
    return _with_cross_aspects_placed(given) if depth == 0 and given.cross_aspects else given


def _is_tradition(key: str, value: object) -> bool:
    return isinstance(value, dict) and spellings.fold(key) in spellings.TRADITIONS


def _require_facts(given: Given, lost: list[str], *, stored: bool, is_frame: bool, listed: bool) -> None:
    stated = given.stated
    if stated.has_positions() or stated.aspects or stored or listed or given.birth:
        return
    if not lost and (given.frames or given.cross_aspects or (is_frame and given.names)):
        return
    if lost:
        raise InputError(
            f"no chart facts found, though there seem to be some under {', '.join(lost)}; write a chart adapter",
            f"チャートのデータが見つかりません。{'、'.join(lost)}にあるようなので、変換関数を書いてください",
        )
    place, reason = next((entry for entry in stated.passed_over if entry.reason), PassedOver(""))
    raise InputError(
        'no chart facts found: expected "bodies" or "planets" with a longitude, sign or house for each, or a "birth"'
        + (f" ({place}: {reason.en})" if reason else ""),
        'チャートのデータが見つかりません。"bodies"か"planets"に各天体の黄経・星座・ハウスのいずれかを書くか、'
        '"birth"を指定してください' + (f"（{place}: {reason.ja}）" if reason else ""),
    )


def _read_frames(frames: object, parent: Given, depth: int) -> dict[str, Given]:
    if not isinstance(frames, dict) or depth > _MOST_FRAME_DEPTH + (parent.about is not None):
        raise values.wrong(
            frames, "frames", "a map of charts, at most two levels deep", "チャートのマップ（2階層まで）"
        )
    found: dict[str, Given] = {}
    for key, data in frames.items():
        folded = spellings.fold(str(key))
        name = spellings.FRAMES.get(folded) or spellings.TRADITIONS.get(folded, folded)
        try:
            if data is not None:
                found |= _in_place(name, _read(data, depth, parent.source), parent)
        except InputError as error:
            raise error.within(f"frames.{key}") from None
    return found


def _take_frames_beside(
    unread: dict[str, Any], parent: Given, taken: Mapping[str, Given], depth: int
) -> dict[str, Given]:
    """The frames that stand beside the chart's own fields. Each that can be read leaves `unread`."""
    found: dict[str, Given] = {}
    for key, value in list(unread.items()) if depth <= _MOST_FRAME_DEPTH else ():
        name = frame_beside(key, value)
        # With no chart of its own to be the other tradition of, the data does not say which one a report is about.
        if (
            name is None
            or name in taken
            or name in found
            or (name in spellings.TRADITIONS and not parent.stated.points)
        ):
            continue
        with suppress(InputError):
            frame = _in_place(name, _read(value, depth, parent.source), parent)
            if all(chart.stated.has_positions() or chart.birth or chart.frames for chart in frame.values()):
                found |= frame
                del unread[key]
    return found


def _in_place(name: str, chart: Given, parent: Given) -> dict[str, Given]:
    """A frame under its right name. Of a library's output about some chart, that is the chart, not the whole."""
    inner = chart.frames.get(chart.about or "")
    if inner is None or chart.about is None or (is_person(name) and chart.about != "partner"):
        return {name: chart}
    if chart.about == "partner" and is_person(name) and _same_sun(inner, parent):  # The client came second.
        return {name: changed(chart, frames={}, cross_aspects=_reversed(inner.cross_aspects))}
    # A second subject of no stated type is taken for a partner only where nothing else says what it is.
    return {name if chart.about == "partner" else chart.about: inner}


def _same_sun(a: Given, b: Given) -> bool:
    ours, theirs = (chart.stated.points.get("sun", Point()).longitude for chart in (a, b))
    return ours is not None and theirs is not None and separation(ours, theirs) < 0.02


def _reversed(aspects: Mapping[tuple[str, str], str]) -> dict[tuple[str, str], str]:
    return {(second, first): aspect for (first, second), aspect in aspects.items()}


def _with_cross_aspects_placed(given: Given) -> Given:
    """A birth chart's aspects to an unnamed chart go to the frame whose positions make them, or else to a partner."""
    crossing = _reversed(given.cross_aspects)

    def makes_them(frame: Given) -> bool:
        misses = [
            abs(separation(a, b) - ASPECTS[aspect])
            for (theirs, ours), aspect in crossing.items()
            if (a := frame.stated.points.get(theirs, Point()).longitude) is not None
            and (b := given.stated.points.get(ours, Point()).longitude) is not None
        ]
        return bool(misses) and max(misses) <= 15

    name = next((name for name, frame in given.frames.items() if makes_them(frame)), "partner")
    frame = given.frames.get(name) or Given(read_stated({})[0])
    frame = changed(frame, cross_aspects=crossing | frame.cross_aspects)
    return changed(given, cross_aspects={}, frames=given.frames | {name: frame})
