"""Joins the lines of a sentence that was broken over several."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import NamedTuple

from hoshilint.common.patterns import deferred
from hoshilint.japanese.surface.characters import COUNTER, Edit
from hoshilint.japanese.surface.plain import Plain

LineTest = Callable[[str], object]

_UNFINISHED = deferred(
    r"(?:[、,]|[はがをにでのもてやへば]|(?<!な)し|(?<![:/]あ)(?<!重な)(?<![っん].)り|(?<![こひご])と|から|ため) *$"
)
_SUBTITLE = deferred(r"(?:から|より|へ) *$")  # Before a blank line: 10室とその支配星から
_DATED_TITLE = deferred(r"[^、。]{0,8}\d[日)][ :]+[^、。]{2,16}(?:へ|入り) *$")  # 9月14日 金星が天秤座へ
_DATED_ENTRY = deferred(r"[^、。]{1,16}[ :][^、。]{0,10}\d[年月日歳](?:から|より) *$")  # 木星期 2017年6月より
_CONTINUES = deferred(r" *(?:[、。]|[はがをにのと][^\u3041-\u3096]|です|であ|にあ|には|では)")
_WRAPPED = deferred(r"[、。].*[\w]$")
_LABEL = deferred("[:=→⇒]")
# These two match across a line break.
_SPLIT_TERM = deferred(
    rf"ハ\nウス|ハウ\nス|[水金火木土王配]\n星(?!座)|太\n陽|支\n配|\w\n座[のにではと]|第\n\d|[はがのに第]\d+\n{COUNTER}"
)
_NEXT_ENTRY = deferred(r"(?:ハウス|[座室度)])\n(?:\w{1,5}の)?(?:太陽|月|.{1,2}星)[はが]|\n[^、。ぁ-ゖ]{1,12}[:=→⇒]")
_HIRAGANA = deferred("[ぁ-ゖ]")

# In columns, of which a kanji takes two. A line may end early to keep a word or its punctuation whole.
_NARROWEST, _WIDEST, _SLACK = 24, 200, 4


class _Line(NamedTuple):
    text: str
    start: int
    end: int
    is_prose: bool


def unwrap(plain: Plain, is_prose: LineTest, is_item: LineTest) -> Plain:
    found = re.finditer(".+", plain.text)
    lines = [_Line(line[0], *line.span(), bool(is_prose(line[0]))) for line in found if line[0].strip()]
    return plain.edited(lambda _: _breaks_inside_sentences(plain, lines, is_item))


def _breaks_inside_sentences(plain: Plain, lines: list[_Line], is_item: LineTest) -> Iterator[Edit]:
    pairs = [(a, b) for a, b in pairwise(lines) if a.is_prose and b.is_prose and not is_item(b.text)]
    full = _lines_at_margin(plain, lines, pairs)
    for above, below in pairs:
        if _is_broken(above, below) or (_is_next(above, below) and _runs_on(above, below, is_full=above in full)):
            yield above.end, below.end - len(below.text.lstrip()), ""


def _is_next(above: _Line, below: _Line) -> bool:
    return below.start == above.end + 1


def _seam(above: _Line, below: _Line) -> str:
    return f"{above.text[-8:].rstrip()}\n{below.text.lstrip()[:16]}"


def _is_broken(above: _Line, below: _Line) -> bool:
    """The words themselves show that the sentence goes on."""
    if _DATED_ENTRY.match(above.text):
        return False
    if _DATED_TITLE.match(above.text) or (not _is_next(above, below) and _SUBTITLE.search(above.text[-8:])):
        return False
    return bool(
        _UNFINISHED.search(above.text[-8:]) or _CONTINUES.match(below.text) or _SPLIT_TERM.search(_seam(above, below))
    )


def _runs_on(above: _Line, below: _Line, *, is_full: bool) -> bool:
    if is_full:
        return not _NEXT_ENTRY.search(_seam(above, below))
    is_long = len(above.text) >= 20 and "。" in below.text and not _LABEL.search(above.text + below.text)
    return is_long and bool(_WRAPPED.search(above.text[-80:]))


def _lines_at_margin(plain: Plain, lines: list[_Line], pairs: list[tuple[_Line, _Line]]) -> set[_Line]:
    """The lines that reach the margin, if the text was wrapped at one: by columns, or by counting characters."""
    open_ended = [(a, b) for a, b in pairs if _is_next(a, b) and a.text.rstrip()[-1] not in "。!?"]
    broken = [a for a, b in open_ended if _is_broken(a, b) or _HIRAGANA.match(b.text)]
    if not broken or "。" not in plain.text:
        return set()
    typed = {line: _as_typed(plain, line) for line in lines if line.is_prose}
    unfinished = [above for above, _ in open_ended]
    by_columns = {line: _columns(text) for line, text in typed.items()}
    by_count = {line: 2 * len(text) for line, text in typed.items()}
    return max(_full_lines(by_columns, broken, unfinished), _full_lines(by_count, broken, unfinished), key=len)


def _full_lines(widths: dict[_Line, int], broken: list[_Line], unfinished: list[_Line]) -> set[_Line]:
    """The margin is the usual width of a broken line, if enough lines end there and few go beyond."""
    margin = sorted(widths[line] for line in broken)[len(broken) // 2]
    near = {line for line, width in widths.items() if abs(width - margin) <= _SLACK}
    beyond = sum(width > margin + _SLACK for width in widths.values())
    wrapped = near.intersection(unfinished)
    if not _NARROWEST <= margin <= _WIDEST or len(wrapped) < max(2, 4 * beyond):
        return set()
    # A full stop near the margin may end a paragraph.
    return wrapped | {line for line in near if widths[line] >= margin}


def _as_typed(plain: Plain, line: _Line) -> str:
    """The line with its markup, which took up room too."""
    start, end = plain.span(line.start, line.end)
    before, after = plain.original[max(start - _WIDEST, 0) : start], plain.original[end : end + _WIDEST]
    return before.rpartition("\n")[2] + plain.original[start:end] + after.partition("\n")[0].rstrip("\r")


def _columns(text: str) -> int:
    return sum(1 + (unicodedata.east_asian_width(char) in "WFA") for char in text)
