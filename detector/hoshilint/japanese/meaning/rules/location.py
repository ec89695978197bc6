"""Predicates that put a body somewhere."""

from hoshilint.claims import NATAL
from hoshilint.japanese.lexicon import COMING, EACH_OTHER
from hoshilint.japanese.meaning.discourse import Discourse
from hoshilint.japanese.meaning.facts import BODIES, PLACES, Fact, Ref, qualify
from hoshilint.japanese.meaning.ledger import Ledger
from hoshilint.japanese.meaning.rules import counts, landmarks, rulership
from hoshilint.japanese.meaning.rules.cases import SUBJECT, WHERE, Cases
from hoshilint.japanese.meaning.rules.cusps import opens_house
from hoshilint.japanese.meaning.rules.everyday_verbs import hedge
from hoshilint.japanese.meaning.rules.implied_places import implied_place, shared_places
from hoshilint.relations import LUNATIONS, Relation


def locate(ledger: Ledger, cases: Cases) -> None:
    """金星は10ハウスにあります。"""
    predicate = cases.predicate
    if _is_about_other(ledger.discourse, cases):
        return
    places, left = _places_and_left(cases)
    own = _own_subjects(ledger, cases, places)
    places = places or shared_places(predicate)
    if left:  # 出生図の3ハウスから4ハウスへ進む
        ledger.place("modifier", own, [ref for ref in left if any(word.value == NATAL for word in ref.word.children)])
    if predicate.lemma in COMING and cases.has_other_object:
        return  # 贈りものを届けに来る
    if predicate.value == "most":
        counts.most(ledger, cases)
    elif not _reads_otherwise(ledger, cases, own, places):
        _place_bodies(ledger, cases, own, places)


def _is_about_other(discourse: Discourse, cases: Cases) -> bool:
    """変化が起こる, 才能を持つ, 金星は7ハウスに影響があります."""
    if cases.predicate.value == "occur" and not any(ref.value in LUNATIONS for ref in cases.bodies(discourse)):
        return True
    if cases.predicate.value == "nears" and cases.marked(("に",), "house", "sign"):  # It is not there yet.
        return True
    if cases.predicate.kind == "have":
        return cases.has_other_object and not cases.of_sort("body")
    return cases.has_other_agent and not cases.marked(("が", "も"), *BODIES, "sign")


def _places_and_left(cases: Cases) -> tuple[list[Ref], list[Ref]]:
    """Where the body is, and for 3ハウスから4ハウスへ進む, where it has been."""
    predicate = cases.predicate
    places = cases.marked((*SUBJECT, *WHERE, "を"), *PLACES)
    if predicate.value == "arrive" and not predicate.ending.ongoing:
        places = cases.named_places((*WHERE, "も")) or places  # The そこへ of そこへ海王星が牡羊座まで来る is no place.
    if not (predicate.punctuation and places and cases.marked(("が",), "body")):  # 月が12室に入る、天秤座ラグナの図
        places += cases.in_gap(*PLACES)
    if predicate.kind != "move" or not cases.marked(("に",), *PLACES):
        return places, []
    left = cases.marked(("から",), *PLACES)
    return [ref for ref in places if ref not in left], left


def _own_subjects(ledger: Ledger, cases: Cases, places: list[Ref]) -> list[Ref]:
    marks = (*SUBJECT, "を") if cases.is_transitive else SUBJECT
    if bodies := cases.marked(marks, *BODIES) or cases.in_gap("body"):
        return _identified(ledger, bodies, places) if len(cases.arguments) > 1 else bodies
    if cases.predicate.value == "absent" and not cases.arguments:  # 在室天体: なし
        return [ref for ref in ledger.discourse.label if ref.could_be_none]
    risen = cases.marked(("を",), "angle") if cases.predicate.kind == "locate" else []  # 東の地平線を昇る
    return risen or ([] if cases.marked(("に",), "angle") else cases.in_gap("angle"))


def _identified(ledger: Ledger, bodies: list[Ref], places: list[Ref]) -> list[Ref]:
    """12ハウスの天体は火星しかありません: the two subjects are one."""
    named, unknown = [ref for ref in bodies if ref.value], [ref for ref in bodies if ref.is_unknown]
    if not named or not unknown or (places and unknown[0].owner):
        return bodies
    ledger.identify(unknown[:1], named)
    return named


def _reads_otherwise(ledger: Ledger, cases: Cases, own: list[Ref], places: list[Ref]) -> bool:
    """States an exchange, an absence or a cusp, if the clause is one. True if it places no body."""
    predicate = cases.predicate
    if rulership.swaps_homes(ledger, cases):
        return True
    if not own and (counts.absence(ledger, cases) or opens_house(ledger, cases, places)):
        return True
    # 5ハウス集中: only announces its bodies.
    is_label = not own and predicate.is_bare and predicate.punctuation == "label"
    return is_label or predicate.kind == "begin"


def _place_bodies(ledger: Ledger, cases: Cases, own: list[Ref], places: list[Ref]) -> None:
    bodies = own or cases.bodies(ledger.discourse)
    landmarks.passes_over(ledger, cases, bodies)
    if landmarks.share_a_place(ledger, cases, bodies) or (not places and landmarks.stand_by(ledger, cases, bodies)):
        return
    is_on_angle = landmarks.on_angle(ledger, cases, bodies)
    if not is_on_angle and not places and (own or cases.predicate.is_term):
        places = implied_place(ledger, cases, bodies)
    if counts.occupancy(ledger, cases, bodies, places):
        return
    if len(bodies) == 2 and _is_mutual(cases, places):  # 木星と月は互いにケンドラにある
        bodies, places = bodies[:1], [place.copy(origin=bodies[1], rivals=()) for place in places]
    facts = ledger.place("location", [*bodies, *cases.companions("body")], places, in_order=cases.in_order)
    qualify(facts, negated=cases.negated)
    for fact in facts:
        _allow_other_ties(ledger, cases, fact)


def _is_mutual(cases: Cases, places: list[Ref]) -> bool:
    is_said = any(word.lemma in EACH_OTHER for word in cases.predicate.walk())
    return is_said and all(place.value in ("kendra", "trikona", "7") and place.word.kind != "house" for place in places)


def _allow_other_ties(ledger: Ledger, cases: Cases, fact: Fact) -> None:
    predicate = cases.predicate
    if (predicate.kind, predicate.value) == ("locate", "loose"):
        hedge(ledger, fact)
    elif predicate.kind == "have" and fact.target in cases.marked(("を",), "house", "sign"):
        fact.allow(Relation.RULES)  # 9室を持つ水星 may rule it.
