"""What the head of a noun phrase refers to: one rule for each kind of word."""

from collections.abc import Callable

from hoshilint.japanese.lexicon import AXES
from hoshilint.japanese.meaning import anaphora, body_nouns, patterns, place_nouns, ruler_nouns, star_nouns
from hoshilint.japanese.meaning.facts import BODIES, Ref, of_sort, qualify
from hoshilint.japanese.meaning.ledger import Ledger
from hoshilint.japanese.syntax.words import Word


def refer(ledger: Ledger, word: Word, given: list[Ref]) -> list[Ref]:
    """`given` is what the word's modifiers refer to."""
    return _RULES.get(word.kind, _everyday)(ledger, word, given)


def _everyday(ledger: Ledger, word: Word, given: list[Ref]) -> list[Ref]:
    """金星の影響 refers to nothing in a chart, but the body is still what the text is about."""
    if not ledger.discourse.has_subject:
        _sign_of_topic(ledger, word, given)
        ledger.discourse.take_up(of_sort(given, "body"), displaces=True)
    return []


def _sign_of_topic(ledger: Ledger, word: Word, given: list[Ref]) -> None:
    """ASCは扉です。獅子座の明るさが… most likely gives the Ascendant's sign."""
    discourse = ledger.discourse
    if word.mark != "が" or discourse.starts_line or discourse.age(discourse.subject) != 1:
        return
    topics, signs = of_sort(discourse.subject.refs, "angle"), of_sort(given, "sign")
    if len(signs) == len(topics) == 1 and all(ref.value != topics[0].value for ref in discourse.cusps.values()):
        qualify(ledger.place("modifier", topics, signs), loose=True)


def _scope(ledger: Ledger, word: Word, given: list[Ref]) -> list[Ref]:
    if _is_person(word) and word.role != "modifier" and of_sort(given, "sign") == given:  # 天秤座のあなた
        _state_birth_sign(ledger, word, given)
        return []
    if word.value in ("transit", "progressed", "natal"):  # 土星のトランジット
        return of_sort(given, "body")
    return _everyday(ledger, word, given)


def _is_person(word: Word) -> bool:
    return word.value[0] == "@" or AXES.get(word.value) == "person"


def _born(ledger: Ledger, word: Word, given: list[Ref]) -> list[Ref]:
    """獅子座生まれ."""
    if not word.ending.negated:
        _state_birth_sign(ledger, word, given)
    return []


def _state_birth_sign(ledger: Ledger, word: Word, signs: list[Ref]) -> None:
    """It is the Sun's, or in Jyotish the Ascendant's or the Moon's."""
    sun, moon = (Ref("body", body, word) for body in ("sun", "moon"))
    subjects = of_sort(ledger.discourse.subjects_here(), *BODIES)  # 水星は牡牛座生まれの熟考型
    sun = sun.copy(rivals=tuple(subjects))
    ledger.link("sun sign", [Ref("angle", "asc", word, rivals=(moon, sun)) if ledger.jyotish else sun], signs)


def _unnamed_place(ledger: Ledger, word: Word, given: list[Ref]) -> list[Ref]:
    """部屋, 持ち場, カスプ."""
    if (word.kind, word.value) == ("place", "ruled"):
        return [ruler_nouns.ruled_house(ledger, word, given)]
    return given or anaphora.place(ledger.discourse, word)


def _pronoun(ledger: Ledger, word: Word, given: list[Ref]) -> list[Ref]:
    return anaphora.pronoun(ledger.discourse, word, given)


def _asking(ledger: Ledger, word: Word, _: list[Ref]) -> list[Ref]:
    return [anaphora.asked(ledger.discourse, word)]


def _pattern(ledger: Ledger, word: Word, _: list[Ref]) -> list[Ref]:
    patterns.state(ledger, word)
    return []


def _cleft(ledger: Ledger, word: Word, given: list[Ref]) -> list[Ref]:
    """牡羊座なのは."""
    if anaphora.is_fact(word):
        return []
    unknown = anaphora.cleft(word)
    ledger.link("modifier", of_sort([unknown], "body"), given)
    return [unknown]


def _landmark(ledger: Ledger, word: Word, given: list[Ref]) -> list[Ref]:
    """木星の隣に, その隣に."""
    if word.value == "any" or word.mark not in ("に", "から", "で", "を"):
        return _everyday(ledger, word, given)
    discourse = ledger.discourse
    if word.value == "beside" and _points_back(word) and discourse.is_near(discourse.subject):
        return anaphora.other_than_subject(discourse, word)
    return of_sort(given, *BODIES)


def _points_back(landmark: Word) -> bool:
    """その隣に, and 水星も隣にいる; but not そばにいてほしい."""
    if landmark.children:
        return all(child.kind == "this" for child in landmark.children)
    siblings = landmark.parent.children if landmark.parent and landmark.mark in ("に", "を") else []
    is_verbless = bool(siblings) and landmark.parent_kind == "body"
    return is_verbless or any(word.kind == "body" and word.is_subject for word in siblings)


_RULES: dict[str, Callable[[Ledger, Word, list[Ref]], list[Ref]]] = {
    **dict.fromkeys(BODIES, body_nouns.body),
    **dict.fromkeys(place_nouns.SORTS, place_nouns.place),
    "ruler": ruler_nouns.ruler,
    "star": star_nouns.star,
    "scope": _scope,
    "born": _born,
    "place": _unnamed_place,
    "facet": _unnamed_place,
    "pronoun": _pronoun,
    "asking": _asking,
    "pattern": _pattern,
    "cleft": _cleft,
    "landmark": _landmark,
}
