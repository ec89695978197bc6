"""Predicates that say what a body rules."""

from hoshilint.japanese.lexicon import EACH_OTHER, HOMES
from hoshilint.japanese.meaning.discourse import Discourse
from hoshilint.japanese.meaning.facts import PLACES, Ref, of_sort, qualify
from hoshilint.japanese.meaning.ledger import Ledger
from hoshilint.japanese.meaning.rules.cases import SUBJECT, Cases
from hoshilint.japanese.meaning.rules.ends import Couple, ends
from hoshilint.relations import Relation

_RULED = ("house", "angle", "sign")


def rule(ledger: Ledger, cases: Cases) -> None:
    """金星が7ハウスを支配する. The sorts tell ruler from ruled, so word order and the passive change nothing."""
    if _holds_title(ledger, cases) or _lacks_object(cases):
        return
    rulers = _named_rulers(cases)
    if _is_everyday_use(cases, rulers):
        return
    if stars := cases.of_sort("nakshatra") or cases.in_gap("nakshatra"):  # ローヒニー(月支配)
        qualify(ledger.rules("rulership", rulers or cases.bodies(ledger.discourse), stars), negated=cases.negated)
    elif not _rules_other_division(cases):
        _state_rulership(ledger, cases, rulers)


def acts_as_verb(cases: Cases) -> bool:
    """7ハウスは金星が支配星です: the noun has no owner of its own, and takes one as the verb would."""
    noun = cases.predicate
    if (
        noun.kind != "ruler"
        or noun.value != "any"
        or any(child.role != "argument" and not (child.is_idle and noun.ending.as_role) for child in noun.children)
    ):
        return False
    has_ruler = bool(cases.of_sort("body")) or noun.form == "adnominal" or noun.ending.as_role
    return has_ruler and bool(cases.of_sort(*_RULED) or cases.in_gap(*_RULED))


def exchange(ledger: Ledger, cases: Cases) -> None:
    """4室と9室の支配星が星座交換: each ruler is in the other's house."""
    if swaps_homes(ledger, cases):
        return
    houses = cases.of_sort("house")
    if len(houses) == 2:
        one, other = (Ref("body", None, house.word, owner=house) for house in houses)
        couples = [(one, other)]
    elif cases.predicate.is_term or any(child.kind == "place" for child in cases.predicate.children):
        couples = ends(ledger, cases)
    else:
        return
    _exchanged(ledger, cases, couples)


def swaps_homes(ledger: Ledger, cases: Cases) -> bool:
    """木星と土星は互いの星座に入っています."""
    homes = [word for word in cases.predicate.children if word.lemma in HOMES and word.mark in ("に", "を")]
    if not any(child.lemma in EACH_OTHER or child.value == "partner" for home in homes for child in home.children):
        return False
    bodies = cases.own_bodies()
    if len(bodies) != 2 or not any(word.lemma in EACH_OTHER for word in cases.predicate.walk()):
        return False
    _exchanged(ledger, cases, [(bodies[0], bodies[1])])
    return True


def _exchanged(ledger: Ledger, cases: Cases, couples: list[Couple]) -> None:
    if cases.negated:
        return
    for couple in couples:
        for guest, host in (couple, couple[::-1]):
            if host.owner and host.owner.sort == "house" and host.owner.start <= host.start and ledger.jyotish:
                ledger.state("exchange", None, guest, host.owner)
            else:  # A Western reception may be by exaltation instead.
                qualify([ledger.state("exchange", Relation.RULES, host, guest)], loose=not ledger.jyotish)


def _holds_title(ledger: Ledger, cases: Cases) -> bool:
    """支配星を金星が務める."""
    titles = [ref for ref in cases.marked(("を", "も"), "body") if ref.is_unknown and ref.owner]
    if titles:
        names = [ref for ref in cases.marked(SUBJECT, "body") if ref not in titles] or cases.in_gap("body")
        ledger.identify(titles, names or of_sort(ledger.discourse.subjects_before(titles), "body")[:1])
    return bool(titles)


def _lacks_object(cases: Cases) -> bool:
    """Some verbs mean ruling only with a place as their object, or beside a word for ruler."""
    if not cases.predicate.value.startswith("を") or cases.marked(("を", "も"), *_RULED):
        return False
    return not any(word.kind == "ruler" for word in cases.predicate.children)


def _named_rulers(cases: Cases) -> list[Ref]:
    predicate = cases.predicate
    marks = ("に", "の", "") if predicate.ending.passive else (*SUBJECT, "を") if predicate.kind == "ruler" else SUBJECT
    by = () if predicate.is_verb else ("に",)  # 月による支配
    return cases.marked((*marks, *by), "body") or cases.in_gap("body")


def _is_everyday_use(cases: Cases, rulers: list[Ref]) -> bool:
    """言葉を司る3ハウス, 支配する力."""
    if cases.gap:
        return not rulers and cases.has_other_object
    return cases.describes_other and not cases.arguments


def _rules_other_division(cases: Cases) -> bool:
    """月が支配するナクシャトラ, 火のサインを支配する."""
    parent = cases.predicate.parent
    if parent is not None and parent.value in ("nakshatra", "mansion"):
        return True
    return bool(cases.of_sort("region") or cases.in_gap("region")) and not cases.of_sort("house")


def _state_rulership(ledger: Ledger, cases: Cases, rulers: list[Ref]) -> None:
    discourse = ledger.discourse
    houses, signs = _ruled_places(ledger, cases)
    if houses and signs:  # 2室射手座を支配する; 7ハウスは天秤座が支配する
        ledger.place("cusp", houses, signs, in_order=True)
    elif signs:
        discourse.sign = discourse.mention(signs)
    ruled = houses or signs or _disposed(cases, rulers)
    if not ruled:
        ruled = houses = _implied_houses(ledger, cases)
    if not rulers and _leaves_ruler_out(cases, signs):
        rulers = cases.bodies(discourse)
    facts = ledger.rules("rulership", rulers, ruled, in_order=cases.in_order)
    qualify(facts, negated=cases.negated, loose=not _is_certain(discourse, cases))
    places = [ref for ref in cases.marked(("で", "から"), *PLACES) if not _is_ruled(ref, houses)]
    ledger.place("place of action", rulers, places)


def _disposed(cases: Cases, rulers: list[Ref]) -> list[Ref]:
    """The 月 of 金星が月を支配する."""
    marks = ("は", "が") if cases.predicate.ending.passive else ("を",)
    return [ref for ref in cases.marked(marks, "body") if ref not in rulers]


def _implied_houses(ledger: Ledger, cases: Cases) -> list[Ref]:
    """7ハウスは結婚の部屋。金星が支配します。"""
    discourse = ledger.discourse
    if cases.has_other_object or cases.has_other_subject or cases.describes_other:
        return []
    if _is_at_site(ledger, cases) and not discourse.is_current(discourse.house):
        return discourse.recall(discourse.site)
    return discourse.recall(discourse.house) if discourse.is_near(discourse.house) else []


def _leaves_ruler_out(cases: Cases, signs: list[Ref]) -> bool:
    """7ハウスを支配します does; 天秤座が支配する and 双子座支配 do not."""
    predicate = cases.predicate
    if predicate.ending.passive or cases.marked(("が", "は"), "sign") or (signs and _is_fragment(cases)):
        return False
    is_contrast = predicate.is_verb and not cases.has_other_object  # 4ハウスは支配しますが
    return (predicate.is_term and (predicate.ending.ongoing or is_contrast)) or not cases.marked(("が", "は"), "house")


def _is_certain(discourse: Discourse, cases: Cases) -> bool:
    """An everyday verb, such as 預かる, is rulership for certain only beside what it rules."""
    if cases.predicate.is_term or cases.of_sort(*_RULED) or cases.in_gap(*_RULED):
        return True
    return discourse.is_current(discourse.house) and bool(cases.marked(("が",), "body"))


def _is_ruled(place: Ref, houses: list[Ref]) -> bool:
    """7ハウスでは主人です."""
    return place.word.ending.topic and any(house.word is place.word for house in houses)


def _is_fragment(cases: Cases) -> bool:
    return not cases.gap and not any(word.mark for word, _ in cases.arguments)


def _ruled_places(ledger: Ledger, cases: Cases) -> tuple[list[Ref], list[Ref]]:
    marks = SUBJECT if cases.predicate.ending.passive else ("を", *SUBJECT)
    houses = [*cases.companions("house"), *cases.marked(marks, "house", "angle")]
    signs = cases.marked((*marks, "に"), "sign")
    if not houses:
        houses, signs = cases.in_gap("house", "angle"), signs or cases.in_gap("sign")
    if signs and not houses and _is_fragment(cases) and ledger.discourse.is_near(ledger.discourse.house):
        houses = ledger.discourse.house.refs  # 双子座支配, under a house's heading
    return houses, signs


def _is_at_site(ledger: Ledger, cases: Cases) -> bool:
    """8ハウスにいるのは土星ですが、支配するのは金星です: an earlier clause has just named the house."""
    site = ledger.discourse.site
    return ledger.discourse.is_current(site) and site.refs[0].word.root is not cases.predicate.root
