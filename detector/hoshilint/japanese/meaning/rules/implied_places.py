"""The place that a predicate of place leaves to the context."""

from hoshilint.japanese.lexicon import EXISTING
from hoshilint.japanese.meaning.discourse import Discourse
from hoshilint.japanese.meaning.facts import Ref, of_sort
from hoshilint.japanese.meaning.ledger import Ledger
from hoshilint.japanese.meaning.rules.cases import WHERE, Cases
from hoshilint.japanese.syntax.words import Word


def shared_places(gapped: Word) -> list[Ref]:
    """海王星が1月に、土星が2月に牡羊座へ入る: the clause that has the predicate has the place too."""
    full = gapped.follower
    is_on_angle = any((word.kind, word.mark) == ("angle", "に") for word in gapped.children)
    if not full or full.start != gapped.start or is_on_angle:
        return []
    places = (word for word in full.children if word.kind in ("house", "sign") and word.mark == "に")
    return [Ref("house" if word.kind == "house" else "sign", word.value, word) for word in places]


def implied_place(ledger: Ledger, cases: Cases, bodies: list[Ref]) -> list[Ref]:
    """7ハウスは結婚の部屋。金星が入っています。"""
    predicate, discourse = cases.predicate, ledger.discourse
    if _wants_no_house(cases):
        return []
    if predicate.kind == "have":  # 2ハウスは射手座に始まり、金星を抱える
        is_topic = discourse.is_current(discourse.house) and discourse.is_about_house and not cases.gap
        return of_sort(discourse.house.refs, "house") if is_topic else []
    if predicate.kind != "locate" or _only_exists(cases) or _is_placed(ledger, bodies):
        return []
    return _last_house(discourse, predicate)


def _wants_no_house(cases: Cases) -> bool:
    if cases.predicate.value == "loose" or cases.has_other_place or cases.has_other_object:
        return True
    if cases.gap and cases.predicate.ending.past and not cases.arguments:  # 大きく入った月ほど
        return True
    adds_group = any(word.value == "group" and word.ending.additive for word, _ in cases.arguments)
    return adds_group or bool(cases.marked(WHERE, "body"))


def _only_exists(cases: Cases) -> bool:
    """金星はありますが only says that there is such a body."""
    return cases.predicate.lemma in EXISTING and any(not body.could_be_none for body in cases.marked(("は",), "body"))


def _is_placed(ledger: Ledger, bodies: list[Ref]) -> bool:
    """8ハウスの冥王星がある."""
    places = (fact.target for fact in ledger.facts if fact.subject in bodies and fact.relation is None)
    sorts = {place.sort for place in places if place}
    return "house" in sorts or (bool(sorts) and not ledger.discourse.is_current(ledger.discourse.house))


def _last_house(discourse: Discourse, predicate: Word) -> list[Ref]:
    house, site = discourse.house, discourse.site
    if discourse.is_current(site) and site.order > house.order:
        return site.refs
    if not discourse.is_near(house):
        return []
    has_moved_on = site.order > house.order and site.refs != house.refs and not discourse.is_current(house)
    is_guess = has_moved_on and not discourse.has_label and predicate.parent is None
    houses = of_sort(discourse.recall(house), "house")
    return [ref.copy(guessed=True) for ref in houses] if is_guess else houses
