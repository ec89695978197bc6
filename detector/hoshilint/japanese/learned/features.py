"""A passage as the network sees it: the features of each token, and which tokens mention the same thing.

A body, a house or a sign shows only its sort. So the network cannot prefer the reading that is usual in astrology.
"""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import zip_longest
from typing import NamedTuple

from hoshilint.japanese.learned.links import Thing
from hoshilint.japanese.lexicon import Entry
from hoshilint.japanese.surface.term import Term
from hoshilint.japanese.surface.tokens import Morph, Token
from hoshilint.relations import LUNATIONS

Features = tuple[str, ...]

# The Ascendant is the first house. The MC need not be in the tenth.
SAME_PLACE = {"asc": "1", "dsc": "7"}

_NAMELESS = ("body", "house", "sign", "count", "degree", "orb", "nakshatra", "period", "pattern")
_HOUSES = frozenset(map(str, range(1, 13)))
_MOST_KANJI = 3
LAGNA = "ラグナ"


class Mention(NamedTuple):
    thing: Thing
    at: int  # among the passage's rows


class Encoded(NamedTuple):
    rows: list[Features]  # one for the tradition, and then one for each token
    mentions: list[Mention]


def encode(text: str, tokens: Sequence[Token], lexicon: Mapping[str, Entry], tradition: str) -> Encoded:
    rows: list[Features] = [(f"tradition:{tradition}",)]
    mentions: list[Mention] = []
    seen: set[Thing] = set()
    for token, after in zip_longest(tokens, tokens[1:]):
        morph, term = token.morph, token.term
        if term:
            row = _of_term(term, text[term.start : term.end])
        else:
            row = _of_morph(morph, lexicon.get(morph.base) or lexicon.get(morph.lemma))
        if thing := _thing(term) if term else _numbered_house(morph, after):
            row = (*(row if term else ("numeral",)), "again" if thing in seen else "new")
            seen.add(thing)
            mentions.append(Mention(thing, len(rows)))
            if thing.sort == "place":
                mentions.append(Mention(Thing("lord", thing.name), len(rows)))
        gap = text[token.end : after.start] if after else ""
        rows.append((*row, "line" if "\n" in gap else "space") if gap else row)
    return Encoded(rows, mentions)


def _thing(term: Term) -> Thing | None:
    if term.kind == "sign":
        return Thing("sign", term.value)
    if term.kind == "body" and term.value not in LUNATIONS:
        return Thing("body", term.value)
    if term.kind == "period" and " " in term.value:  # 金星期
        return Thing("body", term.value.split()[0])
    name = SAME_PLACE.get(term.value, term.value)
    is_place = term.kind == "angle" or (term.kind in ("house", "count", "ruler") and name in _HOUSES)
    return Thing("place", name) if is_place else None


def _numbered_house(morph: Morph, after: Token | None) -> Thing | None:
    """The 5 of 第5、第10両ハウス. A counter after it makes it something else."""
    if not morph.surface.isdigit() or (after and not after.term and after.morph.part == "suffix"):
        return None
    return Thing("place", morph.surface) if morph.surface in _HOUSES else None


def _of_term(term: Term, spelling: str) -> Features:
    kind = f"kind:{term.kind}"
    if term.kind in _NAMELESS and term.value not in LUNATIONS:
        shape = "lagna" if LAGNA in spelling else "bare" if spelling[-1].isdigit() else "whole"
        return "term", kind, f"shape:{term.kind} {shape}"
    if term.value in _HOUSES or term.value[:1] == "@" or term.value == "date":
        return "term", kind, f"sense:{term.kind} {'date' if term.value == 'date' else 'named'}"
    return "term", kind, f"sense:{term.kind} {term.value}", f"word:{spelling}", *_kanji(spelling)


@lru_cache(maxsize=20_000)
def _of_morph(morph: Morph, entry: Entry | None) -> Features:
    sense = (f"kind:{entry.kind}", f"sense:{entry.kind} {entry.value}") if entry else ()
    grammar = f"part:{morph.part} {' '.join(morph.tags)}"
    return f"part:{morph.part}", grammar, f"word:{morph.surface}", f"lemma:{morph.lemma}", *sense, *_kanji(morph.lemma)


def _kanji(word: str) -> list[str]:
    """They give a word that training never met something of the words that it did: 統括, 統治."""
    return [f"kanji:{char}" for char in word if "一" <= char <= "鿿"][:_MOST_KANJI]
