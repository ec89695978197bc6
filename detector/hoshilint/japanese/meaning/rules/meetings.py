"""Predicates that bring bodies together, and the place where they meet."""

from hoshilint.japanese.meaning.facts import BODIES, PLACES, Ref, of_sort, qualify
from hoshilint.japanese.meaning.ledger import Ledger
from hoshilint.japanese.meaning.rules.cases import SUBJECT, Cases
from hoshilint.japanese.meaning.rules.ends import Couple, ends
from hoshilint.relations import Relation


def together(ledger: Ledger, cases: Cases) -> None:
    """金星は月と同室しています。"""
    value = cases.predicate.value
    if _joins_last_place(ledger, cases) or (value == "overlap" and lies_over_place(ledger, cases)):
        return
    couples = ends(ledger, cases, is_cluster=True)
    is_placing = value != "meets" or cases.marked(("で",), *PLACES)
    places = place_meeting(ledger, cases, couples, both=True) if is_placing else []
    if value == "stellium" and places:
        group = Ref("body", None, cases.predicate, amount={"count": 3, "extent": "at_least"})
        qualify(ledger.place("tally", [] if couples else [group], places), negated=cases.negated)
    elif value == "meets":
        _linked_somehow(ledger, cases, couples)
    else:
        _side_by_side(ledger, cases, couples)


def lies_over_place(ledger: Ledger, cases: Cases) -> bool:
    """木星があなたの4室に重なる."""
    bodies, houses = cases.of_sort(*BODIES), [ref for ref in cases.named_places(("に",)) if ref.sort == "house"]
    is_overlay = any(child.kind == "scope" for house in houses for child in house.word.children)
    bodies = bodies or (cases.bodies(ledger.discourse) if is_overlay else [])
    if not houses or not (len(bodies) == 1 or (bodies and is_overlay)):
        return False
    qualify(ledger.place("location", bodies, houses), negated=cases.negated)
    return True


def place_meeting(ledger: Ledger, cases: Cases, couples: list[Couple], *, both: bool) -> list[Ref]:
    """10ハウスで太陽と月が重なる places both; 4ハウスから月とスクエア places the subject."""
    if not both and len(cases.marked(SUBJECT, *BODIES)) > 1:
        return []
    places = [*cases.named_places((*SUBJECT, "に", "で") if both else ("で", "から")), *cases.in_gap(*PLACES)]
    if both and not places and not ledger.discourse.subjects_before(cases.own_bodies()):  # ここに can only be a house.
        places = cases.marked(("に",), "house")
    bodies = list(dict.fromkeys(ref for couple in couples for ref in (couple if both else couple[:1])))
    if not cases.negated:
        ledger.place("place of action", of_sort(bodies, "body") or cases.own_bodies(), places)
    return places


def _side_by_side(ledger: Ledger, cases: Cases, couples: list[Couple]) -> None:
    for couple in couples:
        fact = ledger.state("together", Relation.TOGETHER, *couple)
        fact.negated = cases.negated
        if not ledger.jyotish:
            fact.allow(Relation.ASPECT, detail={"aspect": "conjunction"})


def _linked_somehow(ledger: Ledger, cases: Cases, couples: list[Couple]) -> None:
    """In Jyotish, a loose word for meeting is any of the ways in which two planets are linked."""
    if not ledger.jyotish or cases.negated or not _names_both(ledger, cases):
        return
    for couple in couples:
        link(ledger, *couple)


def link(ledger: Ledger, one: Ref, other: Ref) -> None:
    """Together, or one aspects the other, or one is in the other's sign."""
    fact = ledger.state("together", Relation.TOGETHER, one, other)
    for relation in (Relation.DRISHTI, Relation.RULES):
        fact.allow(relation)
        fact.allow(relation, subject=other, target=one)


def _names_both(ledger: Ledger, cases: Cases) -> bool:
    return len(cases.of_sort("body")) > 1 or (ledger.discourse.has_subject and bool(cases.marked(("と",), "body")))


def _joins_last_place(ledger: Ledger, cases: Cases) -> bool:
    """お部屋は9ハウスで、太陽も一緒です."""
    bodies, site = cases.marked(("も",), "body"), ledger.discourse.site
    site = max(site, ledger.discourse.house, key=lambda mention: mention.order)
    if not bodies or bodies != cases.of_sort(*BODIES, *PLACES) or not ledger.discourse.is_current(site):
        return False
    if site.refs[0].word in cases.predicate.walk():  # 9室を持つ水星も一緒です
        return False
    qualify(ledger.place("same place", bodies, of_sort(site.refs, "house")), negated=cases.negated)
    return True
