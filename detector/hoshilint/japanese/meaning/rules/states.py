"""Predicates that describe a body by itself: retrograde, dignity and the like."""

from hoshilint.astro.terms import PLANETS
from hoshilint.japanese.lexicon import ALL, APART, PERSONAL_PLANETS, YEARS
from hoshilint.japanese.meaning.discourse import Discourse
from hoshilint.japanese.meaning.facts import BODIES, PLACES, Ref, of_sort, qualify
from hoshilint.japanese.meaning.ledger import Ledger
from hoshilint.japanese.meaning.rules.cases import Cases, is_said_absent
from hoshilint.japanese.syntax.words import Word
from hoshilint.relations import Relation

_CAN_RETROGRADE = PLANETS[2:]  # Not the Sun or the Moon.


def state(ledger: Ledger, cases: Cases) -> None:
    """土星は4ハウスで逆行しています。木星は蟹座で高揚しています。"""
    predicate, discourse = cases.predicate, ledger.discourse
    if predicate.value == "interception":
        _intercepted(ledger, cases)
        return
    if _is_yearly(predicate) or _describes_sign(cases) or _none_retrograde(ledger, cases):
        return
    bodies, places = _named_subjects(cases), [*cases.of_sort(*PLACES), *cases.in_gap(*PLACES)]
    if not bodies:
        if not _is_about_last_subject(discourse, cases):
            return
        sorts = BODIES if predicate.value == "vargottama" else ("body",)
        bodies, places = of_sort(discourse.last_subject(), *sorts), [] if cases.gap else places
    if predicate.kind == "retrograde" and cases.marked(("を",), "body"):  # 木星を逆行の状態で持つ
        discourse.take_up(bodies, displaces=True)
    _state_of(ledger, cases, [*bodies, *cases.companions("body")], places)


def _state_of(ledger: Ledger, cases: Cases, bodies: list[Ref], places: list[Ref]) -> None:
    predicate = cases.predicate
    relation = Relation(predicate.value if predicate.kind == "state" else predicate.kind)
    detail = {"dignity": predicate.value} if relation is Relation.DIGNITY else {}
    facts = [ledger.state(relation.value, relation, body, **detail) for body in bodies]
    qualify(facts, negated=cases.negated != (predicate.value == "no"))
    ledger.place("place of action", bodies, places, in_order=cases.in_order)


def _none_retrograde(ledger: Ledger, cases: Cases) -> bool:
    """逆行している天体はありません, 個人天体はすべて順行です."""
    predicate = cases.predicate
    stars = [ref.word for ref in cases.own_bodies() if ref.is_unknown and ref.word.kind == "star"]
    if predicate.kind != "retrograde" or not stars or cases.of_sort(*PLACES):
        return False
    star, words = stars[0], list(predicate.root.walk())
    if any(word.kind in ("body", "other") or word.lemma in APART for word in words) or star.with_role("modifier"):
        return False
    if predicate.value == "no":
        is_none = not cases.negated and not cases.gap and (star.value == "all" or any(w.lemma in ALL for w in words))
    else:
        is_none = is_said_absent(star) if cases.gap else cases.negated and len(stars) > 1
    planets = _CAN_RETROGRADE[: 3 if star.lemma in PERSONAL_PLANETS else 5 if ledger.jyotish else None]
    if is_none and (star.value in ("any", "all") or star.lemma in PERSONAL_PLANETS):
        for name in planets:
            ledger.state("retrograde", Relation.RETROGRADE, Ref("body", name, star)).negated = True
    return is_none


def _is_yearly(predicate: Word) -> bool:
    """年に3回逆行します."""
    return predicate.kind == "retrograde" and any(
        (word.kind, word.value, word.mark) == ("time", "any", "に") and word.lemma in YEARS
        for word in predicate.children
    )


def _describes_sign(cases: Cases) -> bool:
    """金星が高揚する魚座, 月にとって蠍座はフォール."""
    is_retrograde_sign = (cases.predicate.kind, cases.predicate.role) == ("retrograde", "relative")
    if cases.in_gap("sign") and (is_retrograde_sign or cases.marked(("が",), "body")):
        return True
    return bool(cases.marked(("for",), "body") and cases.of_sort("sign"))


def _named_subjects(cases: Cases) -> list[Ref]:
    if _is_dated_by_cleft(cases.predicate) and not cases.of_sort("body"):
        return []
    bodies = cases.own_bodies() or cases.marked(
        ("for", "を") if cases.predicate.kind == "retrograde" else ("for",), "body"
    )
    if not bodies and cases.predicate.value == "vargottama":
        return cases.of_sort("angle") or cases.in_gap("angle")
    return bodies


def _is_dated_by_cleft(state: Word) -> bool:
    """順行に戻るのは3月21日です: the の is a day, and no body."""
    return state.parent is not None and state.parent.kind == "cleft" and state.root.value == "date"


def _is_about_last_subject(discourse: Discourse, cases: Cases) -> bool:
    """逆行しています is; a mention in passing is only within the subject's own sentence."""
    predicate = cases.predicate
    if cases.has_other_subject or (not cases.gap and _is_spoken_of(predicate)):
        return False
    is_in_passing = not predicate.form or cases.describes_other
    return not is_in_passing or (predicate.kind != "state" and discourse.has_subject)


def _is_spoken_of(state: Word) -> bool:
    """減衰は打ち消されます, 恋の高揚 and 減衰の弱さは say nothing of the last body."""
    if not state.form:
        is_figurative = any((child.kind, child.mark) == ("noun", "の") for child in state.children)
        return is_figurative or state.mark in ("は", "が", "を", "も")
    noun = state
    while noun.parent and noun.role in ("relative", "modifier"):
        noun = noun.parent
    return noun.kind == "noun" and noun.mark == "は"


def _intercepted(ledger: Ledger, cases: Cases) -> None:
    """2ハウスで水瓶座がインターセプトされています。"""
    signs, houses = (cases.of_sort(sort) or cases.in_gap(sort) for sort in ("sign", "house"))
    signs = [sign for sign in signs if sign.value]
    if not signs:
        ledger.state("unchecked term", Relation.OTHER, Ref("chart", "", cases.predicate), topic="interception")
    for index, sign in enumerate(signs):
        where = {"house": int(houses[index].value or 0)} if len(houses) == len(signs) == 1 and houses[0].value else {}
        qualify([ledger.state("interception", Relation.INTERCEPTION, sign, **where)], negated=cases.negated)
