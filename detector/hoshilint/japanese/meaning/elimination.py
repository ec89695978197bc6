"""What a construction that no rule knows must still mean, where the sentence leaves it only one thing to mean."""

from dataclasses import replace

from hoshilint.claims import Doubt, Voice
from hoshilint.japanese.kinds import RULING
from hoshilint.japanese.meaning import leftovers
from hoshilint.japanese.meaning.drafts import is_productive
from hoshilint.japanese.meaning.facts import Ref
from hoshilint.japanese.meaning.ledger import Ledger
from hoshilint.japanese.surface.numerals import count_in
from hoshilint.japanese.syntax.words import Word
from hoshilint.relations import LUNATIONS, Relation

_LEFT_OVER = ("house", "sign", "region", "aspect")


def complete(ledger: Ledger, words: list[Word]) -> None:
    tone = ledger.voices.sentence
    if tone.voice is not Voice.ASSERTED or tone.textbook or not any(word.kind in _LEFT_OVER for word in words):
        return
    account = _account(ledger, words)
    if all(word.start in account.used for word in words if word.kind in _LEFT_OVER) or any(map(_is_unsafe, words)):
        return
    _tally(ledger, account)
    bodies = {word.value: word for word in words if word.kind == "body" and word.value not in LUNATIONS}
    if not bodies:
        _impression(ledger, account)
    elif len(bodies) == 1:
        _sign(ledger, account, *bodies.values())
        _house(ledger, account, *bodies.values())
    elif len(bodies) == 2:
        _pair(ledger, account, *bodies.values())


def _account(ledger: Ledger, words: list[Word]) -> leftovers.Account:
    return leftovers.account_of(words, [fact for fact in ledger.facts if is_productive(fact)])


def _is_unsafe(word: Word) -> bool:
    """A denial, a movement or another origin could turn any of this round."""
    is_denial = word.ending.negated and (word.is_chart_word or any(part.kind in _LEFT_OVER for part in word.children))
    return is_denial or word.kind in ("move", "anyone", "landmark", "asking") or word.mark == "origin"


def _sign(ledger: Ledger, account: leftovers.Account, body: Word) -> None:
    """月がまとう衣装は獅子座です."""
    sign = body.root
    if sign.kind != "sign" or sign.start in account.used or body.start in account.used:
        return
    ledger.clause, ledger.span = sign, (sign.start, sign.end)
    fact = ledger.state("elimination", None, Ref("body", body.value, body), Ref("sign", sign.value, sign))
    fact.doubt_if(any(word.kind in ("ruler", "rule", "dignity", "describe") for word in account.words), Doubt.TEXTBOOK)


def _impression(ledger: Ledger, account: leftovers.Account) -> None:
    """第一印象をつくる星座は魚座, and 見た目の印象: 天秤座タイプ, give the Ascendant's sign."""
    theme = next((word for word in account.words if word.value == "impression"), None)
    signs = [word for word in account.words if word.kind == "sign"]
    if theme is None or len(signs) != 1 or signs[0].start in account.used or signs[0].start < theme.start:
        return
    (sign,) = signs
    is_answer = sign is sign.root or (sign.parent is sign.root and not sign.mark)
    if is_answer and not any(word.kind == "angle" for word in account.words):
        ledger.clause, ledger.span = sign.root, (sign.start, sign.end)
        ledger.state("elimination", None, Ref("angle", "asc", theme), Ref("sign", sign.value, sign))


def _house(ledger: Ledger, account: leftovers.Account, body: Word) -> None:
    """金星は蟹座にあり、彼の8室を温めます: whatever it does to the house, it sits in it, rules it or aspects it."""
    houses = [word for word in account.words if word.kind == "house"]
    if len(houses) != 1 or not body.is_subject or any(word.kind in RULING for word in account.words):
        return
    (house,) = houses
    own = (fact for fact in ledger.facts if fact.subject.word is body)
    signed = next((fact for fact in own if fact.target and fact.target.sort == "sign"), None)
    if signed and house.start not in account.used and _is_acted_on(house, body):
        ledger.clause, ledger.span = signed.clause, (house.start, house.end)
        target = ledger.counted(Ref("house", house.value, house), is_last=True)
        ledger.state("elimination", None, signed.subject, target).allow_any_tie(jyotish=ledger.jyotish)


def _is_acted_on(house: Word, body: Word) -> bool:
    has_other_subject = any(word.is_subject and word is not body for word in house.root.children)
    is_object = house.mark in ("を", "に") and house.parent is house.root
    return is_object and house.start > body.start and not has_other_subject


def _tally(ledger: Ledger, account: leftovers.Account) -> None:
    """地のサインの天体は合計8つ: an element and a number in one clause, and nothing else said of either."""
    for region in (word for word in account.words if word.kind == "region" and word.start not in account.used):
        clause = region.root
        counts = [word for word in (clause, *clause.children) if word.start > region.start and _count(word) is not None]
        kinds = [word.kind for word in clause.walk()]
        if len(counts) == kinds.count("region") == 1 and "star" in kinds and "body" not in kinds:
            ledger.clause, ledger.span = clause, (counts[0].start, counts[0].end)
            group = Ref("body", None, counts[0], amount={"count": _count(counts[0])})
            ledger.state("tally", None, group, Ref("region", region.value, region))


def _count(word: Word) -> int | None:
    if word.kind not in ("star", "noun", "pronoun"):
        return None
    return count_in(word.value if word.kind == "star" else word.lemma)


def _pair(ledger: Ledger, account: leftovers.Account, *bodies: Word) -> None:
    """Two bodies and an aspect that is left over."""
    aspects = [word for word in account.words if word.kind == "aspect" and word.value in leftovers.NAMED_ASPECTS]
    has_others = any(word.kind in ("angle", "ruler", "star", "pronoun", "pattern") for word in account.words)
    if len(aspects) != 1 or aspects[0].start in account.used or has_others or ledger.jyotish:
        return
    if not leftovers.is_excused(aspects[0], account) and any(body in aspects[0].root.walk() for body in bodies):
        one, other = (Ref("body", body.value, body) for body in bodies)
        ledger.clause, ledger.span = aspects[0].root, (aspects[0].start, aspects[0].end)
        fact = ledger.state("elimination", Relation.ASPECT, one, other, aspect=aspects[0].value)
        earlier = ledger.discourse.recent_bodies([one, other])[-2:]
        fact.otherwise = [replace(fact, subject=ref, target=end) for ref in earlier for end in (one, other)]
