"""A place that is given by another body or an angle: with it, beside it, over it or across from it."""

from hoshilint.astro.terms import ANGLES
from hoshilint.japanese.meaning.facts import BODIES, Fact, Ref, of_sort, pairs, qualify
from hoshilint.japanese.meaning.ledger import Ledger
from hoshilint.japanese.meaning.rules.cases import Cases
from hoshilint.japanese.syntax.words import Word
from hoshilint.relations import Relation


def share_a_place(ledger: Ledger, cases: Cases, bodies: list[Ref]) -> bool:
    """土星と金星は同じハウスにあります。"""
    places = (word for word in cases.predicate.children if word.kind == "place")
    is_same = any([child.value for child in word.children] == ["same"] for word in places)
    if not is_same or len(cases.marked(("は", "が"), "body")) < 2:
        return False
    facts = [ledger.state("same place", Relation.TOGETHER, bodies[0], body) for body in bodies[1:]]
    qualify(facts, negated=cases.negated)
    return True


def stand_by(ledger: Ledger, cases: Cases, bodies: list[Ref]) -> bool:
    """月と共にある is together. 木星の隣に most likely is too, and 木星の向かいに is an opposition."""
    if not bodies:
        return False
    companions = cases.companions("body")
    if cases.negated and (titles := [ref for ref in bodies if ref.is_unknown and ref.owner]):
        ledger.identify(titles, companions)  # 太陽以外に支配星はありません
        return True
    if any(body.could_be_none for body in bodies):
        return False
    facts = [ledger.state("companion", Relation.TOGETHER, *pair) for pair in pairs(bodies[:1], companions)]
    for word, refs in cases.arguments:
        if word.kind == "landmark":
            facts += [_by_landmark(ledger, word, *pair) for pair in pairs(bodies, refs)]
    qualify(facts, negated=cases.negated)
    return bool(facts)


def passes_over(ledger: Ledger, cases: Cases, bodies: list[Ref]) -> None:
    """金星の上に来る, MCを通過する."""
    is_moving = cases.predicate.kind == "move"
    for word, refs in cases.arguments:
        if word.value == "over" or (is_moving and word.mark == "を" and word.kind in BODIES):
            for body, other in pairs(of_sort(bodies, "body"), of_sort(refs, *BODIES)):
                fact = ledger.state("passing over", Relation.ASPECT, body, other, aspect="conjunction")
                fact.negated = cases.negated
                if ledger.jyotish:
                    fact.allow(Relation.TOGETHER)


def on_angle(ledger: Ledger, cases: Cases, bodies: list[Ref]) -> bool:
    """ラグナに木星: in its house. 金星がMCにある: on the angle itself, or in its house."""
    if cases.is_transitive and any(_is_added_to(word, bodies) for word, _ in cases.arguments):
        return False  # 蟹座のアセンダントに、射手座の太陽を持つ adds one thing to another.
    beside = [ref for word, refs in cases.arguments if word.kind == "landmark" for ref in refs]
    angles = [ref for ref in cases.marked(("に",), "angle") or cases.in_gap("angle") if ref not in beside]
    for body, angle in pairs(of_sort(bodies, "body"), angles):
        fact = ledger.state("on an angle", None, body, angle.copy(sort="house", value=str(ANGLES[str(angle.value)])))
        fact.negated = cases.negated
        if not ledger.jyotish:
            fact.allow(Relation.ASPECT, target=angle, detail={"aspect": "conjunction"})
    return bool(angles)


def _is_added_to(angle: Word, bodies: list[Ref]) -> bool:
    if angle.kind != "angle" or not angle.children:
        return False
    heads = (angle, *(body.word for body in bodies))
    signs = {word.value for head in heads for word in head.children if word.kind == "sign"}
    return bool(angle.punctuation) or len(signs) > 1


def _by_landmark(ledger: Ledger, landmark: Word, body: Ref, other: Ref) -> Fact:
    if landmark.value != "beside":
        return ledger.state("landmark", Relation.ASPECT, body, other, aspect="opposition")
    if other.sort == "angle":
        return ledger.state("landmark", Relation.NEAR, body, other)
    fact = ledger.state("landmark", Relation.TOGETHER, body, other)
    fact.allow(Relation.NEAR)
    return fact
