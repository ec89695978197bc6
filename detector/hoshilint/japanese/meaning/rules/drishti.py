"""Predicates for Jyotish aspects, which have a direction."""

from dataclasses import replace

from hoshilint.japanese.meaning.discourse import Discourse
from hoshilint.japanese.meaning.facts import BODIES, PLACES, Ref, of_sort, pairs, qualify
from hoshilint.japanese.meaning.ledger import Ledger
from hoshilint.japanese.meaning.rules.cases import MARKED_SUBJECT, Cases
from hoshilint.relations import LUNATIONS, Relation

_TARGETS = (*BODIES, "house", "sign")


def drishti(ledger: Ledger, cases: Cases) -> None:
    """土星は7室にアスペクトする; the passive, and から, turn it round."""
    is_received = _is_received(ledger.discourse, cases)
    casters, targets = _received(ledger, cases) if is_received else _cast(ledger.discourse, cases)
    ledger.place("place of action", casters, cases.marked(("から",) if is_received else ("から", "で"), *PLACES))
    if of_sort(targets, "house"):
        targets = [ref for ref in targets if ref.sort != "sign"]
    is_stated = cases.predicate.value == "mutual" or (cases.predicate.form and cases.predicate.is_term)
    if not targets and len(casters) == 2 and is_stated:
        _state(ledger, cases, casters[0], casters[1], either_way=True)
    either_way = any(ref in targets for ref in cases.marked(("と",), "body"))
    for caster, target in pairs(casters, targets, in_order=cases.in_order):
        _state(ledger, cases, caster, target, either_way=either_way)


def look(ledger: Ledger, cases: Cases) -> None:
    """土星が7室を見ている is drishti. 太陽が4ハウスを照らす is, in Western use, where the body sits."""
    predicate = cases.predicate
    bodies = _lookers(ledger.discourse, cases)
    if not bodies and predicate.value == "light" and predicate.ending.passive:
        _lit_by_lunation(ledger, cases)
    if not (bodies or predicate.ending.passive) or predicate.form == "generic" or _is_said_of_other(cases):
        return
    if ledger.jyotish:
        first_fact = len(ledger.facts)
        drishti(ledger, cases)
        if predicate.value == "light":
            for fact in ledger.facts[first_fact:]:
                fact.allow(None)
    elif predicate.value == "light":
        ledger.place("place of action", bodies, cases.marked(("を", "で", "から"), *PLACES) or cases.in_gap(*PLACES))
    else:
        ledger.place("place of action", bodies, cases.marked(("で", "から"), *PLACES))


def _lit_by_lunation(ledger: Ledger, cases: Cases) -> None:
    """3日は満月。あなたの3ハウスが照らされます。"""
    discourse = ledger.discourse
    if discourse.age(discourse.subject) <= 1:
        lunations = [ref for ref in discourse.subject.refs if ref.value in LUNATIONS]
        ledger.place("place of action", lunations, cases.marked(MARKED_SUBJECT, "house"))


def _lookers(discourse: Discourse, cases: Cases) -> list[Ref]:
    bodies = cases.marked((*MARKED_SUBJECT, "の"), "body")
    is_readers = cases.predicate.value == "see" and not cases.predicate.ending.stative  # 7室を見ると
    if is_readers and len(cases.arguments) < 2 and not cases.gap:  # 金星も見てみましょう
        return []
    if bodies or is_readers:
        return bodies
    return cases.in_gap("body") or (cases.bodies(discourse) if discourse.has_subject or cases.predicate.is_term else [])


def _is_said_of_other(cases: Cases) -> bool:
    """誰も見たことのない."""
    return cases.describes_other and not cases.of_sort("house")


def _is_received(discourse: Discourse, cases: Cases) -> bool:
    predicate = cases.predicate
    is_cause = not predicate.form and predicate.mark == "に" and discourse.has_subject  # 土星のアスペクトによって
    return predicate.ending.passive or is_cause or bool(cases.marked(("から",), "body"))


def _state(ledger: Ledger, cases: Cases, caster: Ref, target: Ref, *, either_way: bool) -> None:
    fact = ledger.state("drishti", Relation.DRISHTI, caster, target)
    qualify([fact], negated=cases.negated, loose=not ledger.jyotish)
    if target.sort == "body" and cases.predicate.value == "mutual":
        ledger.facts.append(replace(fact, subject=target, target=caster))
    elif target.sort == "body" and either_way:
        fact.allow(Relation.DRISHTI, subject=target, target=caster)


def _with_gap(cases: Cases, casters: list[Ref], marks: tuple[str, ...]) -> tuple[list[Ref], list[Ref]]:
    targets = [ref for ref in cases.marked(marks, *_TARGETS) if ref not in casters]
    if not cases.gap or (casters and targets):
        return casters, targets
    return (casters, cases.gap) if casters else (cases.in_gap("body"), targets)


def _received(ledger: Ledger, cases: Cases) -> tuple[list[Ref], list[Ref]]:
    discourse = ledger.discourse
    casters = cases.marked(("から",), "body") or cases.marked(("の", ""), "body") or cases.marked(("に",), "body")
    casters, targets = _with_gap(cases, casters, (*MARKED_SUBJECT, "に"))
    if not targets and not cases.has_other_subject:
        topics = (discourse.house, discourse.subject, *([] if discourse.has_subject else [discourse.site]))
        targets = discourse.recall(*sorted(topics, key=lambda mention: -mention.order), discourse.rival)
    return casters, targets


def _cast(discourse: Discourse, cases: Cases) -> tuple[list[Ref], list[Ref]]:
    is_mutual = cases.predicate.value == "mutual"
    casters = cases.marked(("が", "の", ""), "body") or cases.marked(("は", "も"), "body")
    casters, targets = _with_gap(cases, casters + cases.companions("body"), ("に", "を", "と", "は", "も", ""))
    if not casters:
        if is_mutual and len(of_sort(targets, "body")) == 2 and not discourse.has_subject:
            return targets[:1], targets[1:]  # 火星と土星との相互アスペクト
        if not cases.has_other_subject and (targets or is_mutual):
            casters = of_sort(discourse.last_subject(), "body")
    if casters and not targets and _leaves_target_out(cases):
        return casters, _with_rivals(discourse, cases, casters, _earlier_targets(discourse, casters))
    return casters, _with_rivals(discourse, cases, casters, targets) if cases.points_back else targets


def _leaves_target_out(cases: Cases) -> bool:
    """土星がアスペクトしています."""
    has_other = cases.has_other_object or cases.has_other_place
    return cases.predicate.is_verb and cases.predicate.value != "mutual" and not has_other


def _earlier_targets(discourse: Discourse, casters: list[Ref]) -> list[Ref]:
    mentions = (discourse.rival, discourse.house, discourse.site)
    earlier = [mention for mention in mentions if discourse.age(mention) <= 1 and mention.refs not in ([], casters)]
    return discourse.recall(*earlier) if earlier else []


def _with_rivals(discourse: Discourse, cases: Cases, casters: list[Ref], targets: list[Ref]) -> list[Ref]:
    """月と土星がアスペクトする may also be one upon the other."""
    rivals = (*discourse.subjects_before(casters), *(casters if len(casters) == 2 and cases.predicate.is_term else ()))
    return [ref.copy(rivals=(*ref.rivals, *rivals)) for ref in targets]
