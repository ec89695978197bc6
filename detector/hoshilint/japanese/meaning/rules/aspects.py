"""Predicates that name an angle between two bodies."""

from itertools import product

from hoshilint.astro.terms import ASPECTS
from hoshilint.japanese.lexicon import MAJOR, RIDING
from hoshilint.japanese.meaning.facts import BODIES, Fact, Ref, pairs, qualify
from hoshilint.japanese.meaning.ledger import Ledger
from hoshilint.japanese.meaning.rules.cases import Cases
from hoshilint.japanese.meaning.rules.ends import Couple, ends
from hoshilint.japanese.meaning.rules.implied_ends import gapped_partner
from hoshilint.japanese.meaning.rules.meetings import lies_over_place, place_meeting
from hoshilint.japanese.syntax.words import Word
from hoshilint.relations import Relation

_ASPECT_MEANT = {"overlap": "conjunction", "facing": "opposition", "grand_trine": "trine", "any": None, "mutual": None}
# Plain words for a family of aspects.
_FAMILIES = {"soft": ("trine", "sextile", "conjunction"), "hard": ("square", "opposition", "conjunction", "quincunx")}


def aspect(ledger: Ledger, cases: Cases) -> None:
    """金星は火星とスクエアです。"""
    word = cases.predicate
    value = _most_exact(word)
    name, *kin = _FAMILIES.get(value) or (_ASPECT_MEANT.get(value, value),)
    if value == "overlap" and lies_over_place(ledger, cases):
        return
    if (kin and cases.negated) or _bare_figure(ledger, cases) or _unaspected(ledger, cases) or _rides_other(cases):
        return
    stated = len(ledger.facts)
    _state_aspects(ledger, cases, name, kin)
    if value == "overlap" and cases.points_back:  # そこへ火星が重なる may as well mean the house.
        for fact, house in product(ledger.facts[stated:], cases.marked(("に",), "house")):
            fact.allow(None, target=house)


def double_transit(ledger: Ledger, cases: Cases) -> None:
    """Jupiter and Saturn each sit in the house or aspect it."""
    if cases.negated:
        return
    houses = cases.of_sort("house") or cases.in_gap("house")
    for body, house in product(("jupiter", "saturn"), houses):
        named = next((ref for ref in cases.of_sort("body") if ref.value == body), Ref("body", body, cases.predicate))
        ledger.state("double transit", Relation.DRISHTI, named, house).allow(None)


def planet_return(ledger: Ledger, cases: Cases) -> None:
    """2027年にサターンリターンを迎えます: the body is back where it was at birth."""
    word = cases.predicate
    body = Ref("body", word.value.removesuffix("_return"), word)
    if (word.role == "root" or (word.is_subject and word.root.value == "date")) and not cases.negated:
        ledger.state("return", Relation.ASPECT, body, body.copy(), aspect="conjunction")


def _most_exact(word: Word) -> str:
    """スクエアで向き合う is a square."""
    if word.value not in ("facing", "overlap"):
        return word.value
    exact = [part.value for part in word.walk() if part.kind == "aspect" and part.value in ASPECTS]
    return exact[0] if len(exact) == 1 else word.value


def _rides_other(cases: Cases) -> bool:
    """軌道に乗る."""
    return cases.predicate.lemma in RIDING and cases.has_other_place and not cases.marked(("に",), *BODIES)


def _qualifiers(word: Word) -> set[str]:
    """The 良い of 良いアスペクト."""
    return {child.lemma for child in word.children if child.role != "argument" and not child.is_chart_word}


def _known_bodies(cases: Cases) -> list[Ref]:
    return [ref for ref in cases.of_sort(*BODIES) if not ref.is_unknown]


def _bare_figure(ledger: Ledger, cases: Cases) -> bool:
    """グランドトラインがあります."""
    word = cases.predicate
    if word.value != "grand_trine" or _known_bodies(cases) or cases.in_gap("body") or ledger.discourse.has_subject:
        return False
    if word.is_verb or word.ending.answered or any(child.kind == "scope" for child in word.root.walk()):
        fact = ledger.state("figure", Relation.FIGURE, Ref("chart", "", word), figure="grand_trine")
        fact.negated = cases.negated
    return True


def _unaspected(ledger: Ledger, cases: Cases) -> bool:
    """火星はどの天体ともアスペクトを作りません."""
    if cases.predicate.value != "any" or not cases.negated:
        return False
    bodies = _known_bodies(cases)
    if len(bodies) != 1 or not bodies[0].word.ending.topic or _qualifiers(cases.predicate) - MAJOR:
        return False
    is_partner = bodies[0].word.mark == "と" or ledger.discourse.is_current(ledger.discourse.rival)
    if not is_partner:
        ledger.state("unaspected", Relation.UNASPECTED, bodies[0])
    return not is_partner


def _is_loose(cases: Cases, name: str | None, kin: list[str]) -> bool:
    """An everyday word for a family may mean no aspect at all, and 良いアスペクトはない denies only some."""
    if kin:
        return not cases.predicate.is_term
    return name is None and cases.negated and bool(_qualifiers(cases.predicate))


def _state_aspects(ledger: Ledger, cases: Cases, name: str | None, kin: list[str]) -> None:
    """`kin` are the other aspects that the same word could mean."""
    word, named = cases.predicate, {"aspect": name} if name else {}
    shared_partner = gapped_partner(ledger.discourse, cases)
    couples = ends(ledger, cases, is_cluster=name == "conjunction" or word.value == "grand_trine")
    if ledger.discourse.in_cell and not couples:
        ledger.discourse.row_aspect = name
    places = place_meeting(ledger, cases, couples, both=name == "conjunction")
    for couple in pairs(cases.own_bodies(), shared_partner) or couples:
        fact = _state_aspect(ledger, couple, named)
        qualify([fact], negated=cases.negated, loose=_is_loose(cases, name, kin))
        for other_name in kin:
            fact.allow(Relation.ASPECT, detail={"aspect": other_name})
        if shared_partner and couples:
            fact.allow(Relation.ASPECT, subject=couples[0][0], target=couples[0][1], detail=named)
        elif word.value == "overlap" and places and word.form != "linking":  # 重なる may only mean sharing the house.
            fact.allow(Relation.TOGETHER)


def _state_aspect(ledger: Ledger, couple: Couple, named: dict[str, str]) -> Fact:
    if ledger.jyotish and named.get("aspect") == "opposition":
        return _opposite_signs(ledger, *couple)
    return ledger.state("aspect", Relation.ASPECT, *couple, **named)


def _opposite_signs(ledger: Ledger, one: Ref, other: Ref) -> Fact:
    seventh = Ref("house", "7", other.word, origin=other, guessed=other.guessed)
    fact = ledger.state("opposite signs", None, one, seventh)
    if "node" not in f"{one.value}{other.value}" and other.sort == "body":  # Only the nodes' drishti is disputed.
        ledger.state("opposite signs", Relation.DRISHTI, one, other)
    return fact
