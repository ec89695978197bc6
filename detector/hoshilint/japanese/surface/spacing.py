"""Spaces and emoji: some part the words of a shorthand or end a sentence, and others only decorate."""

import re
from collections.abc import Iterator
from itertools import pairwise

from hoshilint.common.patterns import deferred
from hoshilint.japanese.surface.characters import COUNTER, JAPANESE, PICTURE, Edit

# Letters that are no words alone, unlike those of 月 蟹 4.
_SPELT_OUT = deferred(r" (?:[ァ-ヺ] [ァ-ー]|[ぁ-ゖ] [ぁ-ゖ]|(?<=[一-鿿] )[星座陽])(?!\S)")
_PIECE = deferred(r"\S+")
_LIST_MARK = deferred(r" *(?:\d{1,2} ?[.)]|[-*+]|#+) ")
_PARTICLE = r"(?:[はがをにのとでもへや](?![ぁ-ゖ])|です|であ|に[あいは]|[でと]は|から|[、。])"
_IDLE_SPACE = deferred(
    rf"""(?=\ )(?: (?<=\d)\ +(?={COUNTER}) | (?<=第)\ +(?=\d) | (?<=[^\s\d.)#>+|-])\ +(?={_PARTICLE})
                | (?<=[一-鿿ァ-ー][はがをにのと])\ +(?=[{JAPANESE}\d]) )""",
    re.VERBOSE,
)
_PICTURES = deferred(f"{PICTURE}+")
_ENDS_SENTENCE = deferred(r"(?:[すよねただうん]|[るいたなんす]の|[かだるいよ]な|ください)\Z")
_IN_PROSE = deferred(r"[はがをにもて][^\s:。]*[^\sはがをにのとでもへや、:。]\Z")
# The phrase goes on after the emoji, or after the word that a pair of them sets off.
_GOES_ON = deferred(rf"{_PARTICLE}|[^{PICTURE}\sぁ-ゖ。]{{1,12}}{PICTURE}+[はがをにのとでもへや、]")
_INSIDE_TERM = deferred(rf"(?<=\d{PICTURE}){COUNTER}|(?<=第{PICTURE})\d")


def spaced_out_letters(text: str) -> Iterator[Edit]:
    """金 星 は, as copied from a PDF. A wider gap among such letters was a real space."""
    if not _SPELT_OUT.search(text):
        return
    for line in re.finditer(".+", text):
        if _SPELT_OUT.search(line[0]):
            yield from _gaps_between_letters(text, *line.span())


def _gaps_between_letters(text: str, start: int, end: int) -> Iterator[Edit]:
    pieces = list(_PIECE.finditer(text, start, end))
    mark = _LIST_MARK.match(text, start, end)
    # In a line that is spaced out all through, markup may still cling to a letter.
    is_throughout = 3 * sum(len(piece[0]) == 1 for piece in pieces) > 2 * len(pieces)
    for left, right in pairwise(pieces):
        is_idle = is_throughout or len(left[0]) == len(right[0]) == 1
        if is_idle and not (mark and mark.end() == right.start()):
            yield left.end(), right.start(), " " * (right.start() - left.end() > 1)


def pictures(text: str) -> Iterator[Edit]:
    for found in _PICTURES.finditer(text):
        start, end = found.span()
        # In a chat, one often stands for the full stop.
        is_stop = _ENDS_SENTENCE.search(text, max(start - 4, 0), start) or _ends_prose(text, start, end)
        is_stop = is_stop and not _GOES_ON.match(text, end)
        yield start, end, "。" if is_stop else "" if _INSIDE_TERM.match(text, end) else " "


def _ends_prose(text: str, start: int, end: int) -> bool:
    """寄り添ってる✨ アセンダントは: it clings to a sentence's last word, and a space parts it from the next."""
    return text.startswith(" ", end) and bool(_IN_PROSE.search(text, max(start - 12, 0), start))


def idle_spaces(text: str) -> Iterator[Edit]:
    """Those beside a particle or inside 第 7 ハウス, where they cannot be parting two items."""
    return ((*found.span(), "") for found in _IDLE_SPACE.finditer(text))
