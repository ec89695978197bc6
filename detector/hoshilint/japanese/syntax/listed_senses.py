"""Compiles lexicon/senses.toml into tests, and gives a word the first sense that fits it."""

from collections import defaultdict
from collections.abc import Callable
from operator import attrgetter
from typing import Any, NamedTuple

from hoshilint.japanese.kinds import NOMINAL, RELATIONS, Kind
from hoshilint.japanese.lexicon import EPITHETS, LIGHT, SENSES
from hoshilint.japanese.lexicon.grammar import (
    DEGREE_SUFFIXES,
    LAGNA_SUFFIXES,
)
from hoshilint.japanese.surface.numerals import count_in
from hoshilint.japanese.syntax.words import Word

Test = Callable[[Word], bool]

NOTHING = Word("adverb", "", "", -1, -1)  # before the first word, and after the last
_FLAGS: dict[str, Test] = {
    "absent": lambda word: word is NOTHING,
    "verb": lambda word: word.is_verb,
    "bare": lambda word: word.is_bare,
    "terse": lambda word: word.stop - word.end == 1,  # its ending is one letter
    "subject": lambda word: word.is_subject,
    "modifier": lambda word: word.kind in NOMINAL and word.mark in ("", "の") and not word.form,
    "relation": lambda word: word.kind in RELATIONS,
    "stative": lambda word: word.ending.stative,
    "negated": lambda word: word.ending.negated,
    "epithet": lambda word: word.lemma in EPITHETS,
    "light": lambda word: word.lemma in LIGHT,
    "number": lambda word: count_in(word.lemma) is not None,
    "passive": lambda word: word.ending.passive,
    "additive": lambda word: word.ending.additive,
    "stressed": lambda word: word.ending.additive or word.ending.topic,
    "in_degrees": lambda word: word.lemma.endswith(DEGREE_SUFFIXES),
    "as_role": lambda word: word.ending.as_role,
    "as_lagna": lambda word: word.lemma.endswith(LAGNA_SUFFIXES),
}


class Sense(NamedTuple):
    tests: tuple[Test, Test, Test]  # of the word before, the word and the word after
    kind: Kind
    value: str
    mark: str | None
    absorbs: bool  # the word before is part of it


def _condition(key: str, listed: str) -> Test:
    if key == "is":
        flags = [(_FLAGS[name.lstrip("!")], name[0] != "!") for name in listed.split()]
        return lambda word: all(flag(word) == wanted for flag, wanted in flags)
    values, get, wanted = {value.strip("-") for value in listed.lstrip("!").split()}, attrgetter(key), listed[0] != "!"
    return lambda word: (get(word) in values) == wanted


def _listed(descriptions: Any) -> list[dict[str, str]]:
    return descriptions if isinstance(descriptions, list) else [descriptions]


def _test(descriptions: Any) -> Test:
    choices = [[_condition(*item) for item in one.items()] for one in _listed(descriptions)]

    def fits(word: Word) -> bool:  # Loops, since `any` and `all` would make a generator for each word and sense.
        for choice in choices:
            for holds in choice:
                if not holds(word):
                    break
            else:
                return True
        return False

    return fits


def _index() -> dict[str, list[Sense]]:
    """By the lemma that each asks for, or else by its kind."""
    index = defaultdict(list)
    for entry in SENSES.values():
        kind, _, value = entry["means"].partition(" ")
        before, word, after = (_test(entry.get(side, {})) for side in ("before", "word", "after"))
        sense = Sense((before, word, after), kind, value, entry.get("mark"), entry.get("absorbs", False))
        for key in {key for one in _listed(entry["word"]) for key in (one.get("lemma") or one["kind"]).split()}:
            index[key].append(sense)
    return dict(index)


_SENSES = _index()


def take_listed(word: Word, before: Word, after: Word) -> bool:
    for sense in (*_SENSES.get(word.lemma, ()), *_SENSES.get(word.kind, ())):
        if sense.tests[1](word) and sense.tests[0](before) and sense.tests[2](after):
            value = sense.value or (word.value if word.kind == sense.kind == "scope" else "")
            word.kind, word.value, word.mark = sense.kind, value, sense.mark or word.mark
            if sense.mark and word.is_verb:
                word.form, word.is_verb = "", False
            if sense.absorbs:
                before.kind, before.aside = "adverb", []
            return True
    return False
