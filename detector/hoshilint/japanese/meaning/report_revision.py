"""Second thoughts, once the whole text has been read. They use the text alone, never the chart."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import pairwise

from hoshilint.astro.terms import SIGNS
from hoshilint.claims import MOVING, Claim, Doubt, Voice
from hoshilint.common.patterns import deferred
from hoshilint.japanese.lexicon.contexts import RETRACTION
from hoshilint.relations import Relation

_PLACINGS = (Relation.IN_HOUSE, Relation.IN_SIGN, Relation.CUSP_SIGN)
_CASES_IN_A_LEGEND = 3
_OPENING_WORDS = 6  # A correction that starts so early in its sentence is of the one before.
_LEADS_ON = deferred(r"[ *】)）]*[→⇒:：]")


def revise(
    text: str, claims: list[Claim], shared: list[Claim], inferred: list[Claim], confirmed: set[int]
) -> list[Claim]:
    """`shared` claims come from a modifier spread over a list; `inferred` ones take an argument from earlier text."""
    shared_ids, inferred_ids = set(map(id, shared)), set(map(id, inferred))
    indirect, overruled = shared_ids | inferred_ids, set()
    for group in _placings_of_each(claims):
        for claim in _gainsaid(group, indirect):
            if id(claim) in inferred_ids and id(claim) not in confirmed:
                claim.doubt(Doubt.ANTECEDENT)
            if id(claim) in shared_ids:
                overruled.add(id(claim))
    _mark_legends(text, claims)
    _doubt_retracted(text, [claim for claim in claims if id(claim) not in confirmed])
    _doubt_natural_houses([claim for claim in claims if claim.relation is Relation.CUSP_SIGN])
    return [claim for claim in claims if id(claim) not in overruled]


def _placings_of_each(claims: list[Claim]) -> Iterable[list[Claim]]:
    """The groups of claims that place the same thing in the same chart, where there are several."""
    groups: dict[tuple[object, ...], list[Claim]] = defaultdict(list)
    for claim in filter(_is_fixed_placing, claims):
        about = claim.get("house" if claim.relation is Relation.CUSP_SIGN else "subject")
        groups[claim.relation, about, claim.source, claim.target, claim.get("counted_from")].append(claim)
    return (group for group in groups.values() if len(group) > 1)


def _is_fixed_placing(claim: Claim) -> bool:
    if claim.relation not in _PLACINGS or claim.voice not in (Voice.ASSERTED, Voice.HYPOTHETICAL) or claim.negated:
        return False
    return claim.source.technique not in MOVING and not any(arg.rivals for arg in claim.args.values())


def _gainsaid(group: list[Claim], indirect: set[int]) -> list[Claim]:
    """Those of which the report says otherwise in so many words."""
    places = {_place(claim) for claim in group if id(claim) not in indirect and claim.voice is Voice.ASSERTED}
    return [claim for claim in group if _place(claim) not in places] if places else []


def _place(claim: Claim) -> object:
    return claim.get("house" if claim.relation is Relation.IN_HOUSE else "sign")


def _doubt_natural_houses(cusps: list[Claim]) -> None:
    """9ハウス(射手座), 10ハウス(山羊座): where every house has its own sign, the text may be quoting the textbook."""
    are_natural = all(SIGNS[claim.get("house") % 12 - 1] == claim.get("sign") for claim in cusps)
    if are_natural and len({claim.get("house") for claim in cusps}) > 1:
        for claim in cusps:
            claim.doubt(Doubt.TEXTBOOK)


def _doubt_retracted(text: str, claims: list[Claim]) -> None:
    """「木星は10室」は誤りでした: a correction may quote what it takes back, in its own sentence or just before."""
    for found in RETRACTION.finditer(text):
        start = text.rfind("。", 0, max(found.start() - _OPENING_WORDS, 0)) + 1
        for claim in claims:
            if max(start, text.rfind("\n", 0, found.start())) <= claim.start < found.start() and not claim.negated:
                claim.doubt(Doubt.RETRACTED)


def _mark_legends(text: str, claims: list[Claim]) -> None:
    """Lines in a row that each label one more place of one body (月 牡羊座→…, 月 牡牛座→…) list the cases."""
    labels = [claim for claim in claims if claim.rule == "verbless run" and _LEADS_ON.match(text, claim.end)]
    for run in zip(labels, labels[1:], labels[2:], strict=False):
        is_one_body = len({(claim.relation, claim.get("subject"), claim.source) for claim in run}) == 1
        are_adjacent = all(text.count("\n", one.end, other.start) <= 2 for one, other in pairwise(run))
        if is_one_body and are_adjacent and len(set(map(_place, run))) == _CASES_IN_A_LEGEND:
            for claim in run:
                claim.voice = Voice.HYPOTHETICAL
