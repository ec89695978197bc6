"""Cuts a report into headings, sentences and table cells."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from hoshilint.common.patterns import deferred
from hoshilint.japanese.surface.plain import Plain, strip_markup
from hoshilint.japanese.surface.wrapping import unwrap

# The tokeniser is quadratic on a long run of one script, and crashes on a very long one.
LONGEST_SENTENCE = 400
_MINOR_HEADING = 8
_PLAIN_TITLE = 20
_WIDEST_TABLE = 40

Span = tuple[int, int]
Opening = Literal["", "line", "item", "paragraph", "row", "heading"]


class Segment(NamedTuple):
    """A stretch of text that is read as one sentence."""

    start: int
    end: int
    opens: Opening = ""
    level: int = 0  # of a heading
    label: Span | None = None  # the header over a table cell
    in_table: bool = False
    cut_short: bool = False


_HEADING = re.compile(
    r"""\ *(?: (?P<hashes>\#{1,7})\ *(?:\d{1,2}[.)]\ )?(?P<marked>.*)
            | [【《〈<\[](?P<bracketed>[^】》〉>\]\n]{1,60})[】》〉>\]]:?(?![はがのをにとで])
            | [■□◆◇▼▽◎★☆]+\ *(?P<flagged>[^。\n]{1,60})$
            | (?:[一二三四五六七八九十]{1,2}、|第.{1,2}章\ ?|[ⅠⅡⅢⅣⅤⅥⅦⅧⅨⅩ][.\ ]+(?!ハウス|室))
              (?P<numbered>[^。\n]{1,30})$
            | [━─=―]{2,}\ *(?P<ruled>[^。\n━─=―]{1,40}?)\ *[━─=―]{2,}\ *$ )""",
    re.VERBOSE,
)
_BULLET = re.compile(r" *(?:>+ *)*(?:[-+・•●○▶▷►※■□◆◇★☆◎①-⑳]|\d{1,2}[.)](?!\d)|\(\d{1,2}\)) *")
_RULE = re.compile(r"[-=─━|:+ ]*$")
_SENTENCE = re.compile(r"[^。!?]+[。!?]*")
_FOLLOWS_ON = re.compile(r" *(?:なので|すると|[そこ]の場合)")
# A table that starts with one of these is a list of labels and values.
_LIST_HEADER = deferred(r" *(?:項目|要素|区分|種類|指標|ポイント)? *\|")
# A table that starts with one of these has no header.
_DATA_ROW = deferred(
    r" *(?:\w{1,5}の)?(?:太陽|月|[水金火木土]星|[天海冥]王星|ASC|第?\d+(?:室|ハウス))(?: ?[-×と] ?\w{1,3})? *$"
)
_VALUE = deferred(r"(?<!星)座|\d(?:室|ハウス)")
_MONTHS_HEADER = deferred(r"[ |]*月 *\|[^座\d]*")
_TITLE = re.compile(r"[^。、:!?\n]{2,24}\n{1,2}(?=[^\n]{0,200}。)|\d{1,2}\. ?[^。、:!?\n]{2,24}\n\n(?! *\d)")
_PAUSE = deferred(r".*[、, ]|.*[\u3041-\u3096](?![\u3041-\u3096])")


def lay_out(text: str) -> tuple[Plain, list[Segment]]:
    plain = unwrap(strip_markup(text), _is_prose, _BULLET.match)
    return plain, list(_Cutter(plain.text).segments())


def _lines(text: str) -> Iterator[tuple[int, str]]:
    start = 0
    for line in text.split("\n"):
        yield start, line
        start += len(line) + 1


def _is_row(line: str) -> bool:
    return line.count("|") >= 2


def _is_prose(line: str) -> bool:
    return not (_is_row(line) or _HEADING.match(line) or _RULE.match(line))


class _Cutter:
    """Goes down the lines, and remembers what each leaves for the next."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._opens: Opening = "paragraph"
        self._header: list[Span] | None = None
        self._styles: list[str] = []  # of the headings with no level of their own, the outermost first

    def segments(self) -> Iterator[Segment]:
        leads_on = False  # as お相手の配置: does
        for start, line in _lines(self._text):
            if _RULE.match(line):
                self._opens = "line" if leads_on else "paragraph"
                continue
            leads_on = line.rstrip().endswith(":")
            if _is_row(line) and not line.lstrip().startswith("#"):
                yield from self._table_row(start, line)
                self._opens = "paragraph"
            else:
                self._header = None
                yield from self._line(start, line)

    def _table_row(self, start: int, line: str) -> Iterator[Segment]:
        text, header, cells = self._text, self._header, _cells(start, line)
        if header and len(cells) == 2 and _LIST_HEADER.match(text, header[0][0]):
            return (item._replace(opens="item") for item in _sentences(text, cells[0][0], cells[1][1]))
        is_header = not header and not _is_data(text, line, cells)
        if is_header:
            self._header = cells
        return _row(text, cells, header, is_header=is_header)

    def _line(self, start: int, line: str) -> Iterator[Segment]:
        opens: Opening = "line" if self._opens == "paragraph" and _FOLLOWS_ON.match(line) else self._opens
        offset, bullet = 0, _BULLET.match(line)
        if heading := _HEADING.match(line):
            yield from self._heading(start, heading)
            opens, offset = "", heading.end()
        elif opens == "paragraph" and (title := _title(self._text, start)) is not None:
            yield Segment(title, start + len(line), "heading", _PLAIN_TITLE)
            self._opens = "line"
            return
        elif bullet:
            opens, offset = "item", bullet.end()
        for sentence in _sentences(self._text, start + offset, start + len(line)):
            yield sentence._replace(opens=opens) if opens else sentence
            opens = ""
        self._opens = "paragraph" if line.count("。") > 1 and not bullet else "line"

    def _heading(self, start: int, heading: re.Match[str]) -> list[Segment]:
        title_start, title_end = heading.span(heading.lastgroup or 0)
        level = len(heading["hashes"] or "") or self._minor_level(heading)
        first, *rest = list(_sentences(self._text, start + title_start, start + title_end)) or [Segment(start, start)]
        return [first._replace(opens="heading", level=level), *rest]

    def _minor_level(self, heading: re.Match[str]) -> int:
        """The style that comes first is the outer one. A label with text after it is the innermost."""
        if self._styles and len(heading.string[heading.end() :].strip()) > 2:
            return _PLAIN_TITLE - 1
        style = heading.lastgroup or ""
        if style not in self._styles:
            self._styles.append(style)
        return _MINOR_HEADING + self._styles.index(style)


def _is_data(text: str, line: str, cells: list[Span]) -> bool:
    """Whether a table's first row is no header: | 太陽 | 牡羊座 |."""
    starts_with_term = _DATA_ROW.match(text, *cells[0]) and not _MONTHS_HEADER.fullmatch(line)
    return bool(starts_with_term or (len(cells) == 2 and _VALUE.search(text, *cells[1])))


def _title(text: str, start: int) -> int | None:
    """Where the words start, if this line is a short one, perhaps numbered, with prose under it."""
    title, bullet = _TITLE.match(text, start), _BULLET.match(text, start)
    if title and bullet:
        return bullet.end() if bullet[0].strip()[0].isdigit() and not _BULLET.match(text, title.end()) else None
    return start if title else None


def _sentences(text: str, start: int, end: int) -> Iterator[Segment]:
    for sentence in _SENTENCE.finditer(text, start, end):
        start, stop = sentence.span()
        while stop - start > LONGEST_SENTENCE:
            pause = _PAUSE.match(text, start + LONGEST_SENTENCE // 2, start + LONGEST_SENTENCE)
            cut = pause.end() if pause else start + LONGEST_SENTENCE
            yield Segment(start, cut, cut_short=True)
            start = cut
        yield Segment(start, stop)


def _cells(start: int, line: str) -> list[Span]:
    spans = []
    for cell in line.split("|"):
        first = start + len(cell) - len(cell.lstrip())
        spans.append((first, first + len(cell.strip())))
        start += len(cell) + 1
    bare = line.strip()
    return spans[bare.startswith("|") : len(spans) - bare.endswith("|")]


def _row(text: str, cells: list[Span], header: list[Span] | None, *, is_header: bool) -> Iterator[Segment]:
    """Each cell reads as `header: cell`, and the row's earlier cells are its context."""
    opens: Opening = "row"
    header = header[:_WIDEST_TABLE] if header else None
    for column, cell in enumerate(cells):
        # An empty header continues the one before it.
        label = next((span for span in reversed((header or [])[: column + 1]) if text[span[0] : span[1]].strip()), None)
        if label and label[1] - label[0] > LONGEST_SENTENCE // 4:
            label = None
        for sentence in _sentences(text, *cell):
            # A header says nothing about its neighbours.
            if text[sentence.start : sentence.end].strip(" -‐−—―–─ー/・"):
                yield sentence._replace(opens="row" if is_header else opens, label=label, in_table=True)
                opens, label = "", None
