"""A labelled passage, as the network's input and the stances that it should give."""

import re
from itertools import permutations
from typing import NamedTuple

from hoshilint.astro.terms import ANGLES
from hoshilint.japanese.learned.features import SAME_PLACE, Encoded, Mention, encode
from hoshilint.japanese.learned.links import LINKS, Stance, Thing, Tie
from hoshilint.japanese.surface.layout import lay_out
from hoshilint.japanese.surface.tokens import tokenise
from hoshilint.japanese.surface.vocabulary import lexicon_for
from hoshilint.settings import Vocabulary

_LABEL = re.compile(r"([!?~]*)(\w+)\(([^)]*)\)")


class Example(NamedTuple):
    encoded: Encoded
    stances: dict  # those that count as right, for each tie that need not be unsaid

    @property
    def things(self):
        return list(dict.fromkeys(mention.thing for mention in self.encoded.mentions))

    @property
    def is_learnable(self):
        """Not where a body or a house goes by a name that the lexicon lacks."""
        said = (tie for tie, stances in self.stances.items() if stances == (Stance.AFFIRMED,))
        return {end for tie in said for end in (tie.subject, tie.target) if end.sort != "lord"} <= set(self.things)


def example(text, labels, tradition):
    """`labels` are in the notation of README.md."""
    said = {}
    for marks, name, arguments in _LABEL.findall(labels):
        stance = Stance.ELSEWHERE if {"~", "?"} & set(marks) else Stance.DENIED if marks else Stance.AFFIRMED
        for tie in _ties(name, [argument.strip() for argument in arguments.split(",")]):
            said[tie] = min(stance, said.get(tie, stance))
    stances = {tie: (stance,) for tie, stance in said.items()} | _housemates(said)
    return Example(_encoded(text, tradition), completed(stances))


def completed(stances):
    """What is said of a named ruler is said of that house's lord too, and a mutual link holds both ways."""
    rulings = [tie for tie, right in stances.items() if tie.link == "rules" and right != (Stance.DENIED,)]
    for _, body, place in rulings:
        for tie, right in list(stances.items()):
            if tie.link not in ("rules", "origin"):
                ends = (Thing("lord", place.name) if end == body else end for end in (tie.subject, tie.target))
                stances.setdefault(Tie(tie.link, *ends), right)
    mutual = ((tie, right) for tie, right in stances.items() if LINKS[tie.link].is_mutual)
    return {Tie(tie.link, tie.target, tie.subject): right for tie, right in mutual} | stances


def joined(first, second):
    """One after the other, about different things. It teaches that sentences in a row need not be tied."""

    def other(thing):
        return thing._replace(name=f"{thing.name}'")

    shift = len(first.encoded.rows) - 1
    mentions = [Mention(other(thing), at + shift) for thing, at in second.encoded.mentions]
    stances = {Tie(link, other(one), other(two)): right for (link, one, two), right in second.stances.items()}
    encoded = Encoded(first.encoded.rows + second.encoded.rows[1:], first.encoded.mentions + mentions)
    return Example(encoded, first.stances | stances)


def _encoded(text, tradition):
    plain, segments = lay_out(text)
    lexicon = lexicon_for(Vocabulary())
    spans = [(segment.start, segment.end) for segment in segments]
    tokens = [token for span in spans for token in tokenise(plain.text, *span, lexicon.terms.find(plain.text, *span))]
    return encode(plain.text, tokens, lexicon.words, tradition)


def _housemates(said):
    """Labels do not agree on whether two bodies in one house are also said to be together."""
    seats = [tie for tie, stance in said.items() if (tie.link, stance) == ("in", Stance.AFFIRMED)]
    pairs = [(one.subject, other.subject) for one, other in permutations(seats, 2) if one.target == other.target]
    return {Tie("together", *pair): (Stance.UNSAID, Stance.AFFIRMED) for pair in pairs}


def _ties(name, arguments):
    first, last = _thing(arguments[0]), _thing(arguments[-1])
    if name in ("sign", "cusp"):
        return [Tie("sign", first, Thing("sign", arguments[1]))]
    if name == "aspect":
        return [Tie(arguments[2], first, _thing(arguments[1]))] if arguments[-1] in LINKS else []
    if name == "in_from":
        return [Tie("counted", first, last), Tie("origin", last, _thing(arguments[1]))]
    return [Tie(name, first, last)] if name in LINKS else []


def _thing(name):
    sort, name = ("lord", name[1:]) if name[0] == "L" else ("place", name)
    return Thing(sort, SAME_PLACE.get(name, name)) if name.isdigit() or name in ANGLES else Thing("body", name)
