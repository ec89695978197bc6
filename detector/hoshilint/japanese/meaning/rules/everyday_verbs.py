"""Verbs that the lexicon does not list, whose cases may still say where a body is."""

from hoshilint.claims import Doubt
from hoshilint.japanese.meaning.discourse import Discourse
from hoshilint.japanese.meaning.facts import PLACES, Fact, Ref, of_sort, qualify
from hoshilint.japanese.meaning.ledger import Ledger
from hoshilint.japanese.meaning.rules import landmarks, rulership
from hoshilint.japanese.meaning.rules.cases import WHERE, Cases
from hoshilint.japanese.syntax.words import Word
from hoshilint.relations import Relation


def unlisted_verb(ledger: Ledger, cases: Cases) -> None:
    """7ハウスで金星が微笑む: で and から say where the body acts. With に that is only likely."""
    if rulership.swaps_homes(ledger, cases):
        return
    own = cases.own_bodies()
    bodies = own or _topic_as_actor(ledger.discourse, cases)
    # 牡牛座で力強い places a body, but 7ハウスに強い does not.
    places = cases.named_places(("で",) if cases.predicate.value == "adjective" else WHERE)
    _acts_on(ledger, cases, bodies)
    if not places and not cases.companions("body") and landmarks.stand_by(ledger, cases, own):
        return
    if bodies:
        places += [ref for ref in cases.in_gap("house") if ref.is_unknown]
    if places and not cases.negated and not cases.marked(("を",), "body"):
        _place_action(ledger, cases, bodies, places)


def hedge(ledger: Ledger, fact: Fact) -> None:
    """Whatever a body does to a house, it sits in it, rules it or aspects it. A sign it can only be in."""
    is_plain = _is_plain(fact)
    fact.doubt_if(not is_plain, Doubt.LOOSE_WORDS)
    if not fact.target or fact.target.sort != "house":
        return
    is_ruler = any(other.relation is Relation.RULES for other in ledger.facts)  # So this is not what it rules.
    if ledger.jyotish or not (is_ruler and is_plain):
        fact.allow_any_tie(jyotish=ledger.jyotish)


def _is_plain(fact: Fact) -> bool:
    """The clause names the place itself, and not as a topic such as 7ハウスには."""
    if fact.target is None or fact.target.word.root is not fact.clause.root or fact.target.word.kind == "pronoun":
        return False
    words = fact.clause.children
    return not any(word.ending.topic and word.mark != "は" and word.kind in ("house", "sign") for word in words)


def _topic_as_actor(discourse: Discourse, cases: Cases) -> list[Ref]:
    gives = cases.has_other_object and cases.predicate.ending.ongoing  # 6ハウスから朗らかさを添えている
    if not discourse.has_subject or not cases.marked(WHERE if gives else ("で", "に"), *PLACES):
        return []
    is_everyday = cases.has_other_object and any(word.kind == "place" for word, _ in cases.arguments)
    return [] if is_everyday else cases.bodies(discourse)  # 同じ部屋で本を読む has no body.


def _acts_on(ledger: Ledger, cases: Cases, bodies: list[Ref]) -> None:
    """三つの星が第五室を満たしている."""
    predicate = cases.predicate
    if predicate.kind == "verb" and predicate.ending.ongoing and not cases.negated and not cases.of_sort("sign"):
        bodies = bodies or (cases.bodies(ledger.discourse) if ledger.discourse.has_subject else [])
        houses = [ref for ref in cases.named_places(("を",)) if ref.sort == "house" and ref.word.mark == "を"]
        for fact in ledger.place("object of action", bodies, houses):
            fact.allow_any_tie(jyotish=ledger.jyotish)


def _place_action(ledger: Ledger, cases: Cases, bodies: list[Ref], places: list[Ref]) -> None:
    if not bodies and (signs := cases.marked(("が",), "sign")):  # 10ハウスには蟹座が広がる
        qualify(ledger.place("cusp", of_sort(places, "house"), signs), loose=True)
    is_only_likely = any(_may_be_no_place(cases, word) for word, refs in cases.arguments if refs[0] in places)
    if cases.has_other_object and (is_only_likely or cases.marked(("に",), *PLACES)):
        return
    for fact in ledger.place("place of action", bodies, places):
        if is_only_likely:
            hedge(ledger, fact)


def _may_be_no_place(cases: Cases, place: Word) -> bool:
    """7ハウスに微笑む, 金星は7ハウスでは微笑む."""
    is_goal = place.mark == "に" and not cases.predicate.ending.ongoing
    return is_goal or (place.ending.topic and not cases.marked(("が",), "body"))
