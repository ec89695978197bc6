"""Predicates of place that give a house its sign."""

from hoshilint.japanese.lexicon import INSIDE, RISING
from hoshilint.japanese.meaning.discourse import Discourse
from hoshilint.japanese.meaning.facts import Ref, of_sort, qualify
from hoshilint.japanese.meaning.ledger import Ledger
from hoshilint.japanese.meaning.rules.cases import SUBJECT, Cases
from hoshilint.japanese.syntax.words import Word


def opens_house(ledger: Ledger, cases: Cases, places: list[Ref]) -> bool:
    """7ハウスのカスプは天秤座にある, 蟹座が9ハウスに来る, 獅子座から始まる."""
    if _sign_in_focus(ledger, cases):
        return True
    houses, signs = _houses_and_signs(ledger.discourse, cases, places)
    if not (houses and signs):
        return bool(cases.marked(("が", "は"), "sign"))
    # 7ハウスの中に天秤座がある may be the house's second sign.
    is_within = any(word.lemma in INSIDE for word, _ in cases.arguments)
    qualify(ledger.place("cusp", houses, signs, in_order=cases.in_order), negated=cases.negated, loose=is_within)
    return True


def _sign_in_focus(ledger: Ledger, cases: Cases) -> bool:
    """天頂にかかるのは蟹座."""
    focus = [
        ref for ref in cases.gap if ref.word.kind == "cleft" and ref.word.parent and ref.word.parent.kind == "sign"
    ]
    owners = cases.marked(("に",), "angle", "house") if focus else []
    for owner in owners:
        ledger.state("cusp", None, owner, focus[0])
    return bool(owners)


def _houses_and_signs(discourse: Discourse, cases: Cases, places: list[Ref]) -> tuple[list[Ref], list[Ref]]:
    """One is empty unless the clause is about a place, and not about a body that it leaves out."""
    houses, signs = of_sort(places, "house"), of_sort(places, "sign", "degree")
    if not houses and cases.marked(("が",), "sign"):
        houses = cases.marked(("に", "から"), "angle")
        if not houses and cases.predicate.lemma in RISING:  # 魚座が昇っている
            houses = [Ref("angle", "asc", cases.predicate)]
    if cases.in_order and not signs:  # 蠍座と牡羊座を支配し、それぞれ4室と9室にある
        return houses, discourse.signs_like(houses)
    if not houses and not cases.marked(SUBJECT, "sign") and not cases.has_other_subject:
        return _house_in_question(discourse, cases.predicate), signs
    is_about_place = cases.gap or cases.marked(SUBJECT, "house", "sign")
    return houses if is_about_place else [], signs


def _house_in_question(discourse: Discourse, predicate: Word) -> list[Ref]:
    """7ハウスは結婚の部屋。天秤座から始まります。"""
    has_body = discourse.has_subject and of_sort(discourse.subject.refs, "body")
    is_about_house = predicate.kind == "begin" or (discourse.is_current(discourse.house) and not has_body)
    return discourse.recall(discourse.house) if is_about_house else []
