"""Finds astrological terms by their spelling."""

import re
from collections.abc import Mapping

from hoshilint.common.patterns import deferred
from hoshilint.japanese.lexicon import PERIOD_SUFFIXES, QUALITY_STEMS, YOGA_STEMS, Entry, by_first_letter
from hoshilint.japanese.lexicon.contexts import (
    BEFORE_QUALITY,
    BIRTH,
    NEAR_PHASE,
    SHORT_FOR_YOGA,
    SURELY_YOGA,
    YOGA_SUFFIXES,
)
from hoshilint.japanese.surface.boundaries import stands_alone
from hoshilint.japanese.surface.dates import DATE_STARTS, date_end
from hoshilint.japanese.surface.numeric import NUMERIC, NUMERIC_PREFIX, NUMERIC_START, is_orb, numeric_term
from hoshilint.japanese.surface.term import Term
from hoshilint.relations import PHASES

__all__ = ["Term", "TermFinder"]


_PERIOD_SUFFIXES = by_first_letter(PERIOD_SUFFIXES)
_IN_TALLY = deferred(
    r"(?:[と・][火地風水]){0,2}[がはも:( ]{0,2}(?:各?[0-9]{1,2}(?![0-9ハ室H度°年月日.%点割])|ゼロ)"
    r"|の(?:太陽|月|.王?星|天体|星(?!座))|には?.{1,3}の?(?:星|天体)"
)
_KATAKANA_RUN = deferred(r"[\u30a1-\u30fc]+ ?$")
_AS_STEM = {"ヴァ": "バ", "ヴィ": "ビ", "ヴ": "ブ", "ー": "", "・": "", " ": ""}
_TREND = {"first_quarter": "waxing", "last_quarter": "waning"}
_SAME_PASSAGE = 200
_PHASE_OF = {"new_moon": "new", "full_moon": "full"}


class TermFinder:
    def __init__(self, entries: Mapping[str, Entry]) -> None:
        self._entries = entries
        self._numeric_start = re.compile(f"[{NUMERIC_START}]|{NUMERIC_PREFIX}")
        self._date_starts = frozenset((*DATE_STARTS, *NUMERIC_START))
        starts = [*NUMERIC_START, "H", "L", "D", *DATE_STARTS, *QUALITY_STEMS, *YOGA_SUFFIXES]
        self._spellings = by_first_letter({*entries, *starts})
        self._first_letter = re.compile(f"[{re.escape(''.join(self._spellings))}]")

    def find(self, text: str, first: int, end: int) -> list[Term]:
        terms: list[Term] = []
        start = first
        for letter in self._first_letter.finditer(text, first, end):
            at = letter.start()
            if at < start or not text.startswith(self._spellings[letter[0]], at, end):
                continue
            word = next(filter(text[at:end].startswith, self._spellings[letter[0]]))
            term = self._term_at(text, word, at, first, end, terms[-1] if terms else None)
            start = max(at + len(word), term.end)
            if term.kind != "noun" or term.value:
                while terms and terms[-1].end > term.start:  # the チャンドラ of チャンドラ・マンガラ・ヨーガ
                    terms.pop()
                terms.append(term)
        terms = [term for index, term in enumerate(terms) if stands_alone(text, terms, index)]
        return _in_context(text, terms, first, end)

    def _term_at(self, text: str, word: str, at: int, first: int, end: int, before: Term | None) -> Term:
        """The longest of a date, a number and the word. A noun with no value where there is none."""
        entry, stop = self._entries.get(word), at + len(word)
        numeric = NUMERIC.match(text, at, end) if self._numeric_start.match(text, at, end) else None
        dated = _date_end(text, at, end, numeric) if numeric or word in self._date_starts else 0
        if dated > stop or (dated == stop and entry is None):
            return Term("time", "date", at, dated)
        if numeric and _outweighs(numeric, entry, stop):
            return numeric_term(numeric, before) or Term("noun", "", at, numeric.end())
        return _spelt_term(text, word, entry, at, first, end)


def _date_end(text: str, at: int, end: int, numeric: re.Match[str] | None) -> int:
    """0 where there is no date, or the number reads further as something else: 3/4ハウス."""
    if numeric is None:
        return date_end(text, at, end)
    if numeric.lastgroup == "house" and numeric[0].endswith(("ハウス", "室")):
        return 0
    dated = date_end(text, at, end)
    return dated if dated >= numeric.end() else 0


def _outweighs(numeric: re.Match[str], entry: Entry | None, stop: int) -> bool:
    """The number must be longer than the lexicon's word, or as long as a cue: D1."""
    return entry is None or numeric.end() > stop or (numeric.end() == stop and entry.kind == "scope")


def _spelt_term(text: str, word: str, entry: Entry | None, at: int, first: int, end: int) -> Term:
    """The word by itself, or with what it makes: ラージャ・ヨーガ, 火が3, 金星期."""
    stop = at + len(word)
    if word in YOGA_SUFFIXES and (yoga := _yoga(text, first, at, stop)):
        return yoga
    if word in QUALITY_STEMS and _is_quality(text, at, stop, first, end):
        return Term("region", QUALITY_STEMS[word], at, stop)
    if entry is None or entry.kind == "noun":
        return Term("noun", "", at, stop)
    if entry.kind == "body" and entry.value not in _PHASE_OF and (suffix := _period_suffix(text[stop:end])):
        return Term("period", f"{entry.value} {PERIOD_SUFFIXES[suffix]}", at, stop + len(suffix))
    return Term(*entry, at, stop)


def _period_suffix(rest: str) -> str | None:
    """The 期 of 金星期, but not of 期待 or 期限."""
    suffixes = _PERIOD_SUFFIXES.get(rest[:1], ())
    found = filter(rest.startswith, suffixes) if rest.startswith(suffixes) else ()
    return next((suffix for suffix in found if not rest.startswith(("待", "限"), len(suffix))), None)


def _is_quality(text: str, at: int, stop: int, first: int, end: int) -> bool:
    """火 alone in a cell, in 火が3, and in エレメントは火."""
    is_alone = (at, stop) == (first, end)
    return is_alone or bool(_IN_TALLY.match(text, stop, end) or BEFORE_QUALITY.search(text, max(first, at - 9), at))


def _yoga(text: str, first: int, at: int, end: int) -> Term | None:
    run = _KATAKANA_RUN.search(text, max(first, at - 24), at)
    if run is None:
        return _named_earlier(text, at, end) if text[at:end] in SHORT_FOR_YOGA else None
    stem = run[0]
    for spelling, plain in _AS_STEM.items():
        stem = stem.replace(spelling, plain)
    if stem in YOGA_STEMS:
        return Term("pattern", YOGA_STEMS[stem], run.start(), end)
    return Term("unchecked", "yoga", run.start(), end) if text[at:end] in SURELY_YOGA else None


def _named_earlier(text: str, at: int, end: int) -> Term | None:
    """ドーシャ, soon after マンガル・ドーシャ."""
    earlier = text.find(text[at:end], max(0, at - _SAME_PASSAGE), at)
    is_full = earlier > 0 and _KATAKANA_RUN.search(text, earlier - 1, earlier)
    named = _yoga(text, 0, earlier, earlier + end - at) if is_full else None
    return named and named._replace(start=at, end=end)


def _in_context(text: str, terms: list[Term], start: int, end: int) -> list[Term]:
    """What only the rest of the sentence can tell."""
    for index, term in enumerate(terms):
        if term.kind == "degree" and is_orb(text, terms, index):
            terms[index] = term._replace(kind="orb")
        elif term.value in _PHASE_OF or term.value in PHASES:
            terms[index] = _phase(text, term, start, end)
    return terms


def _phase(text: str, term: Term, start: int, end: int) -> Term:
    """新月 is a phase where it tells of a birth, and else an event in the sky."""
    if NEAR_PHASE.match(text, term.end):  # Just before or after a quarter, the Moon still waxes or wanes.
        is_of_moon = term.value in _TREND and text.startswith("(", term.start - 1)
        return term._replace(kind="pattern", value=_TREND[term.value]) if is_of_moon else term._replace(kind="noun")
    if BIRTH.search(text, start, end):
        return term._replace(kind="pattern", value=_PHASE_OF.get(term.value, term.value))
    return term if term.kind == "body" else term._replace(kind="noun")
