"""Joins a noun predicate to its subject, and states what the two say together."""

from hoshilint.japanese.meaning.discourse import Discourse
from hoshilint.japanese.meaning.facts import BODIES, PLACES, Fact, Ref, of_sort, pairs
from hoshilint.japanese.meaning.ledger import Ledger
from hoshilint.japanese.meaning.rules.cases import SUBJECT, Cases, named_bodies
from hoshilint.japanese.meaning.rules.implied_subjects import implied_subjects
from hoshilint.japanese.syntax.words import Word
from hoshilint.relations import Relation


def link(ledger: Ledger, cases: Cases, complement: list[Ref], label: list[Ref]) -> bool:
    """Whether the complement found a subject."""
    discourse = ledger.discourse
    subjects = _own_subjects(cases, complement)
    if cases.predicate.kind == "asking" or _asks_whether(cases, subjects, complement):  # 支配星は何でしょうか
        discourse.asked = discourse.mention([ref for ref in subjects if ref.is_unknown])
        return True
    if _points_at_body(cases, complement):
        return False
    subjects = _just_signed(discourse, cases, complement) or subjects or _answered(discourse, complement)
    if not subjects:
        return _link_to_context(ledger, cases, complement, label)
    if of_sort(subjects, *BODIES) and of_sort(complement, *PLACES):
        subjects, complement = [*subjects, *cases.companions("body")], [*complement, *cases.marked(("で",), *PLACES)]
    return _state(ledger, cases, subjects, complement, rule="copula")


def _asks_whether(cases: Cases, subjects: list[Ref], complement: list[Ref]) -> bool:
    """支配星は木星でしょうか."""
    is_unnamed = any(ref.is_unnamed_ruler for ref in subjects)
    return cases.predicate.form == "question" and is_unnamed and bool(named_bodies(complement))


def _own_subjects(cases: Cases, complement: list[Ref]) -> list[Ref]:
    marks = (*SUBJECT, "を") if cases.predicate.ending.as_role else SUBJECT
    if of_sort(complement, *PLACES):  # 火星は、支配するハウスが2ハウス
        asked = [ref for ref in cases.marked(marks, *PLACES) if ref.is_unknown and ref.definition]
        if asked:
            return asked
    return cases.marked(marks, *BODIES) or cases.marked((*marks, "に", "で"), *PLACES)


def _points_at_body(cases: Cases, complement: list[Ref]) -> bool:
    """そこは月ですね, それがあなたの牡羊座です."""
    if cases.predicate.kind == "sign" and any(word.kind == "scope" for word in cases.predicate.with_role("modifier")):
        return any(word.value == "thing" for word, _ in cases.arguments)
    return any(word.value == "place" for word, _ in cases.arguments) and bool(named_bodies(complement))


def _just_signed(discourse: Discourse, cases: Cases, complement: list[Ref]) -> list[Ref]:
    """木星が蟹座へ戻ります。ここはあなたの10室です: the place is where that body is."""
    points = any((word.kind, word.value, word.mark) == ("pronoun", "place", "は") for word in cases.predicate.children)
    is_house = cases.predicate.kind == "house" and of_sort(complement, "house") == complement
    is_last = discourse.age(discourse.signed) <= 1 and discourse.signed.values == discourse.subject.values
    return of_sort(discourse.signed.refs, "body") if points and is_house and is_last else []


def _answered(discourse: Discourse, complement: list[Ref]) -> list[Ref]:
    """支配星は何でしょうか。金星です。"""
    if discourse.age(discourse.asked) > 1:
        return []
    return [ref for ref in discourse.asked.refs if ref.is_unknown and of_sort(complement, ref.sort)]


def _link_to_context(ledger: Ledger, cases: Cases, complement: list[Ref], label: list[Ref]) -> bool:
    predicate = cases.predicate
    if _fills_slot(ledger, cases, complement, label):
        return True
    if predicate.punctuation == "label" and any(ref.is_unknown for ref in complement):
        return False  # 支配星: only announces what follows.
    if of_sort(complement, "region") and any(word.kind == "cleft" for word in predicate.children):
        return False
    if predicate.is_bare and predicate.punctuation == "comma" and _lists_topics(predicate, complement):
        return False
    takes_label = _takes_label(ledger, cases, complement, label)
    subjects = label if takes_label else implied_subjects(ledger.discourse, cases, complement)
    rule = "copula" if subjects is not label else "brackets" if cases.gap else "label"
    return _state(ledger, cases, subjects, complement, rule=rule)


def _lists_topics(item: Word, complement: list[Ref]) -> bool:
    """月、結婚の部屋、…; and 月、7室、時期の順に見ます."""
    last = item
    while last.follower and last.is_bare:
        last = last.follower
    return any(ref.lead for ref in complement) or any(word.kind == "each" and word.children for word in last.children)


def _state(ledger: Ledger, cases: Cases, subjects: list[Ref], complement: list[Ref], *, rule: str) -> bool:
    houses, listed = of_sort(complement, "house"), ledger.discourse.row_relation or ledger.discourse.listed
    if houses and _has_another_sign(ledger, subjects, complement):  # 乙女座にあり、獅子座の7室
        ledger.state_cusps(complement)
        complement = houses
    if listed and rule == "label" and of_sort(subjects, "body") and houses == complement:
        return bool([ledger.state("list under a title", listed, *pair) for pair in pairs(subjects, complement)])
    facts = ledger.link(rule, subjects, complement, in_order=cases.in_order)
    if cases.gap:
        _allow_sign_of_body(ledger.discourse, facts)
    _allow_ruler(cases, subjects, facts)
    return bool(facts) or (bool(subjects) and any(ref.value is None for ref in (*subjects, *complement)))


def _allow_sign_of_body(discourse: Discourse, facts: list[Fact]) -> None:
    """12ハウス(サインでいえば獅子座)に入る."""
    for fact in facts:
        is_destination = fact.subject.sort == "house" and fact.subject.word.mark == "に"
        if is_destination and (bodies := of_sort(discourse.recent_bodies([]), "body")):
            fact.allow(None, subject=bodies[-1])


def _allow_ruler(cases: Cases, subjects: list[Ref], facts: list[Fact]) -> None:
    """7ハウスは金星です may name the occupant or the ruler."""
    if of_sort(subjects, *BODIES) or cases.marked(("に",), *PLACES):
        return
    for fact in facts:
        if fact.subject.sort == "body" and fact.target and fact.target.value:
            fact.allow(Relation.RULES)


def _fills_slot(ledger: Ledger, cases: Cases, complement: list[Ref], label: list[Ref]) -> bool:
    """Each body listed under 10ハウスの天体: is one."""
    slot, bodies = ledger.discourse.slot, named_bodies(complement)
    is_open = all(ref is slot or (ref.is_unknown and not ref.definition) for ref in label)
    if slot is None or slot.sort != "body" or not is_open or not cases.predicate.is_bare or cases.gap:
        return False
    for body in bodies:
        ledger.restate(slot, body)
    return bool(bodies)


def _takes_label(ledger: Ledger, cases: Cases, complement: list[Ref], label: list[Ref]) -> bool:
    if any(ref.amount and ref.start < ledger.discourse.started for ref in label):
        return False  # エレメント(10天体), as a heading
    if not label or cases.has_other_subject or (cases.predicate.kind == "ruler" and not of_sort(label, *BODIES)):
        return False
    # The next line of a list is complete in itself.
    is_complete = label[0].start < ledger.discourse.started and bool(ledger.facts)
    return not is_complete and not (label[0].value and of_sort(label, "house") and of_sort(complement, "house"))


def _has_another_sign(ledger: Ledger, subjects: list[Ref], complement: list[Ref]) -> bool:
    signs = {ref.value for ref in of_sort(complement, "sign")}
    stated = (fact.target for fact in ledger.facts if fact.rule == "location" and fact.subject in subjects)
    return bool(signs) and any(place and place.sort == "sign" and place.value not in signs for place in stated)
