"""The word lists beside this file, as lookups. Each TOML file says what its lists are for."""

import re
from functools import cache
from typing import Any, Literal

from hoshilint.common.patterns import deferred
from hoshilint.japanese.lexicon import entries
from hoshilint.japanese.lexicon.entries import Entry as Entry
from hoshilint.japanese.lexicon.tables import Table, listed, load, meanings
from hoshilint.japanese.lexicon.tables import any_of as any_of
from hoshilint.japanese.lexicon.tables import by_first_letter as by_first_letter

_terms, _cues, _usage, _endings = load("terms.toml"), load("cues.toml"), load("usage.toml"), load("endings.toml")


def _set(name: str) -> frozenset[str]:
    return frozenset(_sequence(name))


def _sequence(name: str) -> tuple[str, ...]:
    return tuple(_usage["usage"][name].split())


def _patterns(table: Table) -> dict[str, re.Pattern[str]]:
    return {name: deferred(any_of(words.split())) for name, words in table.items()}


def _tags(table: Table) -> dict[str, tuple[str, ...]]:
    return {words: tuple(tags.split()) for words, tags in listed(table)}


# Every word that has a kind: those found by their spelling, and those matched against one token.
TERMS = entries.terms(_terms, _cues)
WORDS = dict(entries.by_kind(load("words.toml")))
SENSES: dict[str, dict[str, Any]] = load("senses.toml")

# terms.toml
EVERYDAY_TERMS = frozenset(meanings(_terms["everyday"]))
JYOTISH_WORDS = frozenset(meanings(_terms["jyotish"]))
PERIOD_SUFFIXES = meanings(_terms["period_suffix"]) | {
    joint + word + tail: level
    for word, level in listed(_terms["period"])
    for joint in ("", "の", "・")
    for tail in ("", *meanings(_terms["period_tail"]))
}
QUALITY_STEMS = meanings(_terms["quality_stem"])
RETURNS = frozenset(value for value in _terms["aspect"] if value.endswith("_return"))
YOGA_STEMS = meanings(_terms["yoga_stem"])

# cues.toml
AXES: dict[str, Literal["person", "technique", "tradition"]] = {
    **dict.fromkeys((*_cues["person"], *_cues["relative"]), "person"),
    **dict.fromkeys(_cues["technique"], "technique"),
    **dict.fromkeys(_cues["tradition"], "tradition"),
}
CLAUSE_CUES = frozenset(_cues["reach"]["clause"].split())
DATE_WORDS = meanings(_cues["date"])
GENRES = _patterns(_cues["genre"])
PARTS = meanings(_cues["part"])
RELATIVES = frozenset(_cues["relative"])
SHIFTS = {word: (shift.split()[0], int(shift.split()[1])) for word, shift in listed(_cues["shift"])}
SPOUSES = meanings(_cues["spouse"])

# endings.toml
ENDINGS = _tags(_endings["endings"])
PREDICATE_ENDINGS = ENDINGS | _tags(_endings["predicate_endings"])

# usage.toml
BODY_EPITHETS = meanings(_usage["body_epithets"])
EDGES = meanings(_usage["edges"])
EPITHETS = {word: tuple(map(int, houses.split())) for word, houses in listed(_usage["epithets"])}
STEPS = {word: int(step) for word, step in listed(_usage["steps"])}
LIGHT = meanings(_usage["light"])

# Its [usage] lists. A sequence can be handed to `startswith` and `endswith`.
ACQUAINTANCES = _set("acquaintances")
ALL = _set("all")
ANNOUNCING = _set("announcing")
APART = _set("apart")
APEXES = _set("apex")
AVOIDING = _set("avoiding")
AS_OF = _set("as_of")
BEFORE_OR_AFTER = _set("before_or_after")
BEING = _set("being")
BEING_BORN = _set("being_born")
BENEFICS = _set("benefics")
BIRTH_SUFFIXES = _set("birth_suffix")
BLANK_HEADERS = _set("blank_headers")
BODY_PARTS = _set("idiom")
COMING = _set("coming")
CONJUNCTIONS = _set("conjunctions")
DAY_WORDS = _set("day")
DENIALS = _set("no")
DIFFERENCES = _set("differences")
EACH_OTHER = _set("each_other")
EARLY_LIFE = _set("early_life")
ENTERING = _set("entering")
EXCEPTING = _set("excepting")
EXISTING = _set("existing")
FLANKING = _set("flanking")
FORMAL_NOUNS = _set("formal")
FORMING = _set("forming")
HOMES = _set("homes")
INSIDE = _set("inside")
IT = _set("it")
LATER = _set("later")
LAYING = _set("laying")
LEANING = _set("leaning")
MAJOR = _set("major")
MALEFICS = _set("malefics")
MUTUAL = _set("mutual")
OTHERWISE_BORN = _set("otherwise_born")
PERSONAL_PLANETS = _set("personal_planets")
QUOTING = _set("quoting")
REVERSE = _set("reverse")
RIDING = _set("riding")
SAME = _set("same")
RISING = _set("rising")
SEEKING = _set("seeking")
SETTING_ASIDE = AVOIDING - _set("naming")
SIDES = _set("sides")
TIMES_OF_DAY = _set("time_of_day")
YEARS = _set("year")

BIRTH_WORDS = _sequence("birth")
DESTINATIONS = _sequence("destination")
HONORIFICS = _sequence("honorifics")
KINDS_OF_PERSON = _sequence("kind_of_person")
NO_NAMES = _sequence("no_names")
SURELY_HOUSE = _sequence("surely_house")
THAT = _sequence("that")
THESE = _sequence("these")


@cache
def by_identifier() -> dict[str, Entry]:
    """The entries that a user's alias can name in English: venus, libra, house7, in_house."""
    named = ("body", "angle", "sign", "nakshatra", "aspect", "dignity", "scope")
    return (
        {entry.value: entry for entry in TERMS.values() if entry.kind in named and entry.value != "any"}
        | {f"house{number}": Entry("house", str(number)) for number in range(1, 13)}
        | {"ruler": Entry("ruler", "any"), "in_house": Entry("locate", "any"), "rules": Entry("rule", "any")}
    )
