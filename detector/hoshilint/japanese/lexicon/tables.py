"""Reads the TOML files beside this one, and turns their lists of words into lookups and patterns."""

import re
import tomllib
from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import Any

Table = dict[str, str]  # a meaning, and the words that have it


def load(name: str) -> dict[str, Table]:
    return tomllib.loads(Path(__file__).with_name(name).read_text(encoding="utf-8"))


def listed(table: Table) -> Iterator[tuple[str, str]]:
    """Each word with its meaning. "_" in a word is a space."""
    for meaning, words in table.items():
        for word in words.split():
            yield word.replace("_", " "), meaning


def meanings(table: Table) -> dict[str, str]:
    return dict(listed(table))


def by_first_letter(words: Iterable[str]) -> dict[str, tuple[str, ...]]:
    """The longest first, for `startswith`. One pattern for hundreds of words would be slow to compile."""
    ordered = sorted(words, key=lambda word: (word[0], -len(word)))
    return {letter: tuple(group) for letter, group in groupby(ordered, key=itemgetter(0))}


def any_of(words: Iterable[str]) -> str:
    """A pattern for the longest of the words, shaped as a trie: a flat alternation is several times slower."""
    trie: dict[str, Any] = {}
    for word in words:
        node = trie
        for char in word:
            node = node.setdefault(char, {})
        node[""] = {}
    return _pattern(trie)


def _pattern(node: dict[str, Any]) -> str:
    branches = [re.escape(char) + _pattern(rest) for char, rest in node.items() if char]
    if not branches:
        return ""
    if len(branches) == 1 and "" not in node:
        return branches[0]
    return f"(?:{'|'.join(branches)}){'?' if '' in node else ''}"
