"""Tells a term from the same letters inside a longer word."""

import re

from hoshilint.japanese.lexicon.contexts import AFTER_TERM, BEFORE_TERM, LORD, LORD_AS_NOUN, RISING
from hoshilint.japanese.surface.term import Term

_ONE_SCRIPT = re.compile(r"[\u4e00-\u9fff々0-9]{2}|[\u30a1-\u30faー]{2}|[A-Za-z]{2}")
_SITTING = re.compile("[ぁ-ゖ]+座[らりるれろっ]")  # 落ち着いて座れる
_IN_HEADER = re.compile(r"(?:.\||\| )[NTP](?: ?\||の|側)")  # | N | Pの在室 |
_DISTINCTIVE = frozenset(("degree", "orb", "unchecked", "period", "pattern", "star", "region", "time", "adverb"))


def stands_alone(text: str, terms: list[Term], index: int) -> bool:
    """False for 月 in 今月 and ロード in ダウンロード; true for 月 in 太陽月水星."""
    kind, _, start, end = term = terms[index]
    if kind == "sign" and _SITTING.match(text, start):
        return False
    if _is_kanji_word(text, term):
        return kind != "angle" or text[start:end] not in RISING or _beside_sign(terms, index)
    if kind == "house" or (kind in _DISTINCTIVE and end - start > 1):
        return kind != "pattern" or not _runs_through(text, end)
    if kind == "aspect" and text[start].isdigit():
        return True
    if kind == "aspect" and not text[start].isalnum():
        return index > 0  # △ may be a bullet.
    if kind == "scope" and end - start == 1:
        is_prefix = _is_prefix(text, terms, index) and _starts_and_ends(text, terms, index, is_prefix=True)
        return is_prefix or bool(_IN_HEADER.match(text, max(start - 2, 0)))
    return _starts_and_ends(text, terms, index)


def _is_kanji_word(text: str, term: Term) -> bool:
    """金星 and 牡羊座, but not 月, or 天秤 without its 座."""
    is_stem = term.kind == "sign" and text[term.end - 1] not in "座宮ン"
    return text[term.start] >= "\u4e00" and term.end - term.start > 1 and not is_stem


def _runs_through(text: str, at: int) -> bool:
    """Whether the letters on either side of this place are of one script."""
    return at > 0 and bool(_ONE_SCRIPT.fullmatch(text, at - 1, at + 1))


def _is_prefix(text: str, terms: list[Term], index: int) -> bool:
    """The T of T木星."""
    return index + 1 < len(terms) and text[terms[index].end : terms[index + 1].start] in ("", ".", " ", "-")


def _starts_and_ends(text: str, terms: list[Term], index: int, *, is_prefix: bool = False) -> bool:
    """Each side must meet another term, another script, or one of a few words: 現在月は, 月自身."""
    kind, _, start, end = terms[index]
    if not index or terms[index - 1].end != start:
        if text[start:end] in LORD and text[start - 1 : start] != "の":
            return not _runs_through(text, start) and bool(LORD_AS_NOUN.match(text, start))
        if _runs_through(text, start):
            return text.endswith(BEFORE_TERM, 0, start)
    precedes_term = is_prefix or (index + 1 < len(terms) and terms[index + 1].start == end)
    return precedes_term or kind == "region" or not _runs_through(text, end) or text.startswith(AFTER_TERM, end)


def _beside_sign(terms: list[Term], index: int) -> bool:
    """上昇 is the Ascendant in 双子座上昇, and not in 運気が上昇."""
    term = terms[index]
    return any(
        other.kind == "sign" and (other.end == term.start or 0 <= other.start - term.end <= 2)
        for other in terms[max(0, index - 1) : index + 2]
    )
