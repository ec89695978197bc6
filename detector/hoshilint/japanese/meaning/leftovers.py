"""Accounts for every chart word: a fact has used it, a named rule excuses it, or its sentence is not understood."""

from collections.abc import Callable
from typing import NamedTuple

from hoshilint.astro.terms import ASPECTS
from hoshilint.claims import Arg, Claim, Doubt, Voice
from hoshilint.japanese.kinds import NOMINAL, PLACE_LIKE, RELATIONS, RULING
from hoshilint.japanese.lexicon import SURELY_HOUSE, TERMS
from hoshilint.japanese.meaning.facts import Fact
from hoshilint.japanese.scope.voice import Tone
from hoshilint.japanese.syntax.words import Word
from hoshilint.relations import LUNATIONS, Relation

NAMED_ASPECTS = frozenset(ASPECTS)
_KATAKANA = "".join(map(chr, range(0x30A1, 0x30FD)))
_THEMES = PLACE_LIKE | {"facet", "ruler", "star", "pattern", "body", "angle"}


class Account(NamedTuple):
    """One sentence's words, and where each starts that a fact was made of."""

    words: list[Word]
    used: set[int]
    bodies: list[Word]
    rulings: set[Word]  # the main clauses that say what a body rules


def used_words(facts: list[Fact]) -> set[int]:
    used = {fact.span[0] for fact in facts if fact.span}
    for fact in facts:
        for ref in (fact.subject, fact.target) if fact.target else (fact.subject,):
            for name in (ref, ref.origin or ref, ref.owner or ref, *ref.resolve()):
                used.add(name.word.start)
    return used


def account_of(words: list[Word], facts: list[Fact]) -> Account:
    bodies = [word for word in words if word.kind in ("body", "ruler") and _names_body(word)]
    rulings = {fact.clause.root for fact in facts if fact.relation is Relation.RULES}
    return Account(words, used_words(facts), bodies, rulings)


def is_excused(word: Word, account: Account) -> bool:
    return any(excuses(word, account) for excuses in EXCUSES.values())


def is_other_ruler(word: Word, account: Account) -> bool:
    """It is no word for ruling a house."""
    return _is_sign_doctrine(word, account) or _is_manner(word, account) or _is_looked_up(word, account)


def has_unknown_subject(words: list[Word], facts: list[Fact]) -> bool:
    """もうひとつの星は, or 老人は第5室を見据える: the subject may be a body that goes by another name."""
    used = used_words(facts)
    for word in (word for word in words if word.is_subject and word.start not in used and word.parent):
        has_place = any(other.kind in ("house", "sign") and other.start not in used for other in word.root.children)
        if (word.kind == "star" and word.children and not word.root.ending.negated) or (
            word.kind == "noun" and has_place
        ):
            return True
    return False


def unchecked(words: list[Word], facts: list[Fact]) -> list[Claim]:
    """Techniques that are only named, and houses that no chart has."""
    has_period = any(fact.relation in (Relation.DASHA, Relation.SADE_SATI) for fact in facts)
    claims = []
    for word in words:
        # With no lord or stem, the word is only a topic.
        is_named = " " in word.value if word.kind == "period" else word.kind == "unchecked" and word.lemma not in TERMS
        if is_named and not (word.kind == "period" and has_period):
            topic = Arg(word.value if word.kind == "unchecked" else "dasha")
            claims.append(Claim(Relation.OTHER, word.start, word.end, "unchecked term", {"topic": topic}))
        elif _is_no_house(word) and word.start not in used_words(facts):
            claims.append(
                Claim(Relation.IN_HOUSE, word.start, word.end, "no such house", {"house": Arg(int(word.value))})
            )
    return claims


def _is_no_house(word: Word) -> bool:
    """13ハウス."""
    is_out_of_range = word.kind == "house" and int(word.value) not in range(1, 13)
    return is_out_of_range and any(counter in word.lemma for counter in SURELY_HOUSE)


def unread(words: list[Word], facts: list[Fact], tone: Tone, explained: set[int]) -> tuple[Word, Word] | None:
    """A word that nothing accounts for, with the nearest that it may be said of. Its clause's facts get a doubt.

    `explained` has the start of each word that the network accounts for.
    """
    if not words or tone.voice is Voice.HYPOTHETICAL or tone.textbook:
        return None
    account, supposed = account_of(words, facts), _end_of_supposition(words)
    found = None
    for word in words:
        if word.start in account.used or word.start in explained or word.start < supposed:
            continue
        if (partners := _partners(word, account)) and not is_excused(word, account):
            found = found or (word, min(partners, key=lambda other: abs(other.start - word.start)))
            if word.kind in RULING:
                _doubt_placings(facts, word.root)
    return found


def _end_of_supposition(words: list[Word]) -> int:
    """もし…なら may end before its sentence does."""
    if not any(word.value == "if" for word in words):
        return 0
    return max((word.end for word in words if word.form == "condition"), default=0)


def _doubt_placings(facts: list[Fact], clause: Word) -> None:
    for fact in facts:
        fact.doubt_if(fact.relation is None and fact.clause.root is clause, Doubt.UNREAD_WORD)


def _partners(word: Word, account: Account) -> list[Word]:
    """The words that it could make a fact with. With none, it is only a topic."""
    if word.kind == "noun":
        return [] if word.lemma.strip(_KATAKANA) else _mansions_named(word)
    if (
        word.mark == "origin"
        or (word.kind, word.mark) == ("sign", "for")
        or (word.value == "ruled" and not word.is_term)
    ):
        return []
    if word.kind in ("house", "sign"):
        return _bodies_for(word, account)
    if word.kind == "aspect" and word.value in NAMED_ASPECTS:
        return account.bodies if len(account.bodies) > 1 else []
    return _houses_for(word, account) if word.kind in RULING and word.is_term else []


def _mansions_named(noun: Word) -> list[Word]:
    """ナクシャトラは…です, with a name that the lexicon lacks."""
    return [child for child in noun.children if child.value == "mansion" and child.is_subject]


def _bodies_for(place: Word, account: Account) -> list[Word]:
    """Where the only body is the house's own unnamed ruler, the two are a topic: 7室の支配星を見ましょう."""
    is_topic = len(account.bodies) == 1 and account.bodies[0].kind == "ruler" and place in account.bodies[0].walk()
    bodies = [] if is_topic else account.bodies
    return [body for body in bodies if body.start not in account.used or _clause(body) is _clause(place)]


def _houses_for(title: Word, account: Account) -> list[Word]:
    """With no body in the sentence, only as in 7ハウスに支配星を."""
    houses = [word for word in account.words if word.kind == "house"]
    if any(word.kind == "body" for word in account.words):
        return houses
    return [house for house in houses if (house.mark, title.mark) == ("に", "を") and house.start not in account.used]


def _names_body(word: Word) -> bool:
    is_ruler = word.kind == "ruler" and any(child.kind in ("house", "angle") for child in word.with_role("modifier"))
    return (
        ((word.kind == "body" and word.value not in LUNATIONS) or is_ruler)
        and word.mark not in ("for", "among")
        and word.last_member.mark != "among"
    )


def _clause(word: Word) -> Word:
    while word.role in ("modifier", "conjunct") and word.parent:
        word = word.parent
    return word.parent if word.role == "argument" and word.parent else word


def _is_theme(place: Word, account: Account) -> bool:
    """7ハウスのテーマ, 7ハウスは結婚を表す, 魚座では力が出ない: the place is spoken of, and nothing is put in it."""
    place = place.last_member
    head = place.parent
    if head is None or place.kind not in _THEMES:
        return False
    if place.role == "modifier":
        return _modifies_theme(place, head, account)
    if head.kind in ("describe", "landmark", "move") or (place.kind == "sign" and place.ending.topic):
        return True
    if (place.kind, place.mark) == ("facet", "を") and not head.is_chart_word:  # 天秤座の、間を取り持つ力
        return True
    if head.kind == "locate" and (head.children[-1].kind, head.children[-1].mark) == ("noun", "が"):  # 関心がある
        return True
    return place.is_subject and (head.kind == "place" or not any(word.kind == "body" for word in head.children))


def _modifies_theme(place: Word, head: Word, account: Account) -> bool:
    root = place.root
    if root.kind == "body" and root.start not in account.used:
        return not any(word.kind == "cleft" for word in root.children)  # 7ハウスの鍵を握るのは火星です
    is_position = head.kind == "landmark" and head.role == "root"  # 1ハウスの隣です
    return not is_position and (head.kind not in NOMINAL or head.kind == "pattern" or _is_theme(head, account))


def _is_gloss(word: Word, _: Account) -> bool:
    """向かい合う(オポジション)."""
    return word.kind == "aspect" and word.host is not None and not word.children


def _describes_figure(word: Word, _: Account) -> bool:
    """火星が直角に関わるTスクエア."""
    if word.kind != "aspect":
        return False
    outer = word.parent
    while outer and outer.kind != "pattern":
        outer = outer.parent
    return outer is not None


def _is_sign_doctrine(word: Word, _: Account) -> bool:
    """ケンドラの支配星, ナクシャトラの主, 愛の守護星: what it rules is no house."""
    owners = [
        child
        for child in word.children
        if child.mark in ("の", "", "を") and child.kind not in ("this", "scope", "each")
    ]
    return (
        word.kind in RULING
        and bool(owners)
        and not any(part.kind in ("house", "angle") for owner in owners for part in owner.walk())
    )


def _is_manner(word: Word, _: Account) -> bool:
    """支配する力, 支配的."""
    return (
        word.kind == "rule"
        and word.parent is not None
        and word.parent.kind not in NOMINAL | RELATIONS
        and not word.children
    )


def _is_looked_up(word: Word, _: Account) -> bool:
    """9室の支配星について見ると."""
    return word.kind == "ruler" and word.ending.about and word.parent is not None and word.parent.kind == "look"


def _is_repeat(word: Word, account: Account) -> bool:
    """家主、つまり7室の支配星である金星: it has no house of its own, and its clause has named a ruler."""
    said = {other.value for other in account.words if other.start in account.used}
    has_house = any(part.kind in ("house", "angle") and part.value not in said for part in word.walk())
    return word.kind in RULING and word.root in account.rulings and not (has_house or word.ending.negated)


EXCUSES: dict[str, Callable[[Word, Account], bool]] = {
    "theme": lambda word, account: word.kind in ("house", "sign") and _is_theme(word, account),
    "gloss": _is_gloss,
    "figure": _describes_figure,
    "manner": _is_manner,
    "repeat": _is_repeat,
    "looked up": _is_looked_up,
    "ruler of something else": _is_sign_doctrine,
}
