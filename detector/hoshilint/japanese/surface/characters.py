"""Characters that look alike or cannot be seen, as the one form that the lexicon uses."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache

from hoshilint.common.patterns import deferred

Edit = tuple[int, int, str]

JAPANESE = "ぁ-ゖァ-ヺー々一-鿿"
# What makes the number before it a house or a degree. 室内 and 度胸 are other words.
COUNTER = r"(?:ハウス|番目|[室宮度](?![一-鿿])|[室宮](?=[支在主目])|°|H(?![A-Za-z]))"
# Stands for every emoji and ornament.
PICTURE = "✨"

# Not NFKC, which would turn ②10ハウス into 210ハウス.
_SAME_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | str.maketrans(
    "\u3000\xa0\t\u2028\u2029\x0b\x0c\x85〜′’″゜º˚｡､･〔〕", "   \n\n\n\n\n~''\"°°°。、・()"
)
_WIDE = re.compile(f"[{re.escape(''.join(map(chr, _SAME_WIDTH)))}]")
_UNUSUAL = re.compile(
    rf".[\u3099\u309a]|[ｦ-ﾝ][ﾞﾟ]|\u200d[♀♂]|[0-9]\ufe0f?\u20e3|[^\n\r -~、。「」・{JAPANESE}](?![\u3099\u309a])"
)
# Symbols that say something: degrees, retrograde, arrows, rules, shapes, stars, and the glyphs of astrology.
_MEANINGFUL = deferred("[°℞←-⇿─-◿★-☍☽-♓⚳-⚼➔-➿\ufffd]")
_RADICAL = deferred(r"CJK RADICAL (?:\S*SIMPLIFIED )?(.+?)(?: ONE| TWO| THREE| FOUR)?")
_ENCLOSED = deferred("CIRCLED|PARENTHESIZED|FULL STOP")
_CIRCLED = "⓪①②③④⑤⑥⑦⑧⑨⑩⑪⑫⑬⑭⑮⑯⑰⑱⑲⑳"
_CIRCLED_VALUE = re.compile(
    rf"(?:(?<=第)[{_CIRCLED}]|①[⓪①②]|[{_CIRCLED}])(?=(?:[・、,と][{_CIRCLED}]){{0,11}} ?{COUNTER})"
)
_TICK_OR_CROSS = re.compile(r"[|:] ?(?P<mark>(?:(?P<cross>[❌❎✕✖✗✘])|[✅⭕✓✔☑])\ufe0f?)(?= *(?:[|\r\n]|\Z))")
_STOP_OR_COMMA = re.compile(
    rf"""(?=[．，.,])
    (?: (?<=[{JAPANESE}])(?<![一二三四五六七八九十])[.．](?![.．a-z])
      | (?<=[)）」』】*°])．(?!．) | (?<=[^\n\d\s]\d[A-ZＡ-Ｚ])． | (?<![.．])．(?=\r?$)
      | (?P<comma>(?<=[{JAPANESE}]),|(?<!\d)，|，(?!\d)) )""",
    re.VERBOSE | re.MULTILINE,
)


def fold_widths(text: str) -> str:
    """Full-width letters, digits and punctuation as ASCII, one character for one."""
    return _WIDE.sub(lambda wide: wide[0].translate(_SAME_WIDTH), text)


def fold_punctuation(text: str) -> str:
    """．and ，as 。and 、, but not in 12．5度, a numbered item or T．木星. One character for one."""
    return _STOP_OR_COMMA.sub(lambda mark: "、" if mark["comma"] else "。", text)


def ticks_and_crosses(text: str) -> Iterator[Edit]:
    """Alone in a cell or after a colon, they answer yes or no."""
    for found in _TICK_OR_CROSS.finditer(text):
        yield *found.span("mark"), "×" if found["cross"] else "○"


def unusual_characters(text: str) -> Iterator[Edit]:
    for found in _UNUSUAL.finditer(text):
        if (usual := _usual(found[0])) != found[0]:
            yield *found.span(), usual


def circled_values(text: str) -> Iterator[Edit]:
    """⑦ハウス is house 7, while those of ②10ハウス and ⑥ ハウスの重なり stay bullets."""
    for found in _CIRCLED_VALUE.finditer(text):
        is_bullet = text[found.start() - 1 : found.start()] in ("", "\n") and text.startswith(" ", found.end())
        if not is_bullet:
            yield *found.span(), unicodedata.normalize("NFKC", found[0])


@lru_cache(maxsize=4096)
def _usual(typed: str) -> str:
    if typed[-1] == "\u20e3" and len(typed) > 1:  # a keycap
        return _CIRCLED[int(typed[0])]
    if len(typed) > 1:  # macOS stores ダ as タ and a mark. After a joiner, ♀ is part of an emoji.
        return "" if typed[0] == "\u200d" else unicodedata.normalize("NFKC", typed)
    category, form = unicodedata.category(typed), unicodedata.decomposition(typed)
    if category in ("Cc", "Cf", "Cs", "Mn", "Me") or form.startswith("<super>"):  # Raised ones mark footnotes.
        return ""
    if category == "Zs":
        return " "
    if category[0] == "N" or typed == "🔟":
        return _usual_number(typed)
    return _usual_letter_or_symbol(typed, category, form)


def _usual_number(typed: str) -> str:
    if typed.isdecimal():
        return str(int(typed))
    value = int(unicodedata.numeric(typed, 10))
    if typed == "🔟" or (_ENCLOSED.search(unicodedata.name(typed, "")) and value < len(_CIRCLED)):
        return _CIRCLED[value]
    return typed.upper()  # ⅶ as Ⅶ


def _usual_letter_or_symbol(typed: str, category: str, form: str) -> str:
    name = unicodedata.name(typed, "")
    if radical := _RADICAL.fullmatch(name):
        return _ideograph(radical[1]) or typed
    if category[0] == "L" or name.startswith("KANGXI") or form.startswith(("<small>", "<vertical>")):
        return "" if name.endswith("FILLER") else unicodedata.normalize("NFKC", typed)
    # An emoji newer than this Python is unassigned, and Word's bullets are for private use.
    is_picture = category in ("So", "Co", "Cn") or name.startswith("EMOJI")
    return PICTURE if is_picture and not _MEANINGFUL.match(typed) else typed


def _ideograph(radical: str) -> str | None:
    """These radicals have no decomposition, but share their names with ones that do."""
    try:
        return unicodedata.normalize("NFKC", unicodedata.lookup(f"KANGXI RADICAL {radical}")).replace("襾", "西")
    except KeyError:
        return None
