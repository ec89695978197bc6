"""Gives each word its kind and value, under every spelling that it can have."""

import unicodedata
from collections.abc import Iterable, Iterator
from typing import NamedTuple, cast

from hoshilint.astro.spellings import SIGN_SUFFIXES, report_spellings
from hoshilint.japanese.kinds import Kind
from hoshilint.japanese.lexicon.tables import Table, listed

# The tables of terms.toml that are not named after a kind.
_NO_KINDS = ("yoga_stem", "quality_stem", "quality_suffix", "period_suffix", "period_tail", "jyotish", "everyday")
_CUE_TABLES = ("person", "relative", "technique", "tradition")


class Entry(NamedTuple):
    kind: Kind
    value: str


Entries = Iterator[tuple[str, Entry]]


def terms(tables: dict[str, Table], cues: dict[str, Table]) -> dict[str, Entry]:
    """Where two sources have one spelling, the later wins."""
    own = by_kind({kind: table for kind, table in tables.items() if kind not in _NO_KINDS})
    scopes = ((word, Entry("scope", value)) for name in _CUE_TABLES for word, value in listed(cues[name]))
    return dict((*_qualities(tables), *_respelt(_shared()), *_respelt(own), *_signs(), *_respelt(scopes)))


def by_kind(tables: dict[str, Table]) -> Entries:
    for kind, table in tables.items():
        for word, value in listed(table):
            yield word, Entry(cast(Kind, "noun" if kind == "plain" else kind), value)


def _report_spellings() -> Iterator[tuple[str, str, str]]:
    for kind, table in report_spellings().items():
        for value, words in table.items():
            yield from ((word, kind, value) for word in words)


def _shared() -> Entries:
    """The words that the chart loader knows too."""
    return ((word, Entry(cast(Kind, kind), value)) for word, kind, value in _report_spellings() if kind != "sign_stem")


def _signs() -> Entries:
    """牡羊座 and 牡羊宮, from 牡羊."""
    for stem, kind, sign in _report_spellings():
        if kind in ("sign", "sign_stem") and unicodedata.category(stem[0]) == "Lo":
            yield from ((stem + suffix, Entry("sign", sign)) for suffix in SIGN_SUFFIXES)


def _qualities(tables: dict[str, Table]) -> Entries:
    """火のサイン and 風星座; but 火星座 is Mars's sign."""
    for suffix, _ in listed(tables["quality_suffix"]):
        for stem, quality in listed(tables["quality_stem"]):
            if len(stem) == 1 and (not suffix.startswith("星") or stem in "地風"):
                yield stem + suffix, Entry("region", quality)


def _respelt(entries: Iterable[tuple[str, Entry]]) -> Entries:
    return ((spelling, entry) for word, entry in entries for spelling in _spellings(word))


def _spellings(word: str) -> set[str]:
    if word.isascii() and len(word) > 2:
        return {word, word.lower(), word.upper(), word.capitalize()}
    return {word, word.replace("・", ""), word.replace("・", " ")}
