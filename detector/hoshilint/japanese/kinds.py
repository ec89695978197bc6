"""The kinds of word that the grammar tells apart. The lexicon's tables are named after them."""

from typing import Literal

Kind = Literal[
    # What a chart is made of.
    "body", "angle", "house", "sign", "nakshatra", "degree", "count", "region",
    # What the whole chart has: a yoga, a figure or the Moon's phase; a dasha; how close an aspect is.
    "pattern", "period", "orb",
    # Nouns that stand for one of those.
    "ruler", "star", "place", "facet", "pronoun", "cleft", "born", "asking",
    # Relations, whether spelled as verbs or as nouns.
    "locate", "have", "move", "rule", "begin", "aspect", "together", "exchange", "retrograde", "dignity", "empty",
    "state",
    # Cues.
    "scope", "time", "voice", "this", "each", "anyone", "other", "landmark", "describe", "look", "become", "unchecked",
    # Everything else.
    "noun", "verb", "adverb",
]  # fmt: skip


def _kinds(*kinds: Kind) -> frozenset[Kind]:
    return frozenset(kinds)


BODY_LIKE = _kinds("body", "angle", "ruler", "star")
PLACE_LIKE = _kinds("house", "sign", "nakshatra", "degree", "count", "region", "place")
NOMINAL = BODY_LIKE | PLACE_LIKE | _kinds("facet", "pronoun", "cleft", "born", "pattern", "asking")
CUES = _kinds("scope", "time", "voice", "each", "this")
PLACING = _kinds("locate", "have", "move", "begin")
STATES = _kinds("retrograde", "dignity", "empty", "state")
RULING = _kinds("ruler", "rule")
PAIRING = _kinds("aspect", "together", "exchange")
RELATIONS = PLACING | STATES | PAIRING | _kinds("rule")

# A sentence with none of these says nothing about a chart, and is not tokenised.
CHART_TERMS = (
    _kinds("body", "angle", "house", "sign", "nakshatra", "degree", "ruler", "unchecked", "exchange") | STATES
) | _kinds("aspect", "region", "pattern", "period")
