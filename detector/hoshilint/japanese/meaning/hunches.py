"""Chart words that no rule has used, in places where they most often do state a fact.

Each is tied, in every way, to all that it could be said of. A hunch is never a finding in itself: where none of its
readings is true, the words are reported as not understood.
"""

from collections.abc import Iterator
from itertools import combinations, product

from hoshilint.claims import Voice
from hoshilint.japanese.meaning import leftovers
from hoshilint.japanese.meaning.facts import BODIES, Fact, Ref, of_sort
from hoshilint.japanese.meaning.ledger import Ledger
from hoshilint.japanese.syntax.words import Word
from hoshilint.relations import LUNATIONS, Relation

Reading = tuple[Relation | None, Ref, Ref]

_STATING = ("body", "aspect", "house", "sign", "nakshatra")
_MOST_BODIES = 5
_REACH = 3  # sentences


def hunches(ledger: Ledger, words: list[Word], stated: list[Fact]) -> Iterator[Fact]:
    terms = [word for word in words if word.is_term and word.kind in _STATING]
    if not terms or not _is_plain_prose(ledger, words):
        return
    used = leftovers.used_words(stated)
    said = {(word.kind, word.value) for word in words if word.start in used}
    here = [Ref("body" if w.kind == "body" else "angle", w.value, w) for w in words if w.kind in BODIES]
    for word in terms:
        if (word.kind, word.value) not in said and _may_state(word, len(here)):
            yield from _hunch(ledger, word, here)


def _is_plain_prose(ledger: Ledger, words: list[Word]) -> bool:
    tone, discourse = ledger.voices.sentence, ledger.discourse
    if tone.voice is not Voice.ASSERTED or tone.textbook or discourse.in_cell or discourse.in_heading:
        return False
    return not any(word.value in ("if", "interception") or word.kind == "landmark" for word in words)


def _hunch(ledger: Ledger, word: Word, here: list[Ref]) -> list[Fact]:
    """One fact with all the word's readings, or none."""
    detail, span = {"aspect": word.value} if word.kind == "aspect" else {}, (word.start, word.end)
    readings = _readings(ledger, word, _candidates(ledger, here))
    facts = [Fact("hunch", tie, word.root, one, other, detail, span=span) for tie, one, other in readings]
    if facts:
        facts[0].otherwise = facts[1:]
    return facts[:1]


def _may_state(word: Word, points: int) -> bool:
    """`points` is how many bodies and angles its sentence names."""
    if word.root.ending.negated:
        return False
    if word.kind == "aspect":
        return word.value in leftovers.NAMED_ASPECTS and bool(points or word.is_verb) and not word.lemma[0].isdigit()
    phrase = word.last_member
    if phrase.role == "modifier" and phrase.parent:  # 3ハウスの窓辺で
        phrase = phrase.parent
    if word.kind == "body":
        return points == 1 and _is_somewhere(word, phrase.parent)
    return _may_hold(word, phrase, has_points=bool(points))


def _is_somewhere(body: Word, verb: Word | None) -> bool:
    """土星も控えています, with no word for where."""
    if verb is None or verb.kind not in ("locate", "together") or body.mark not in ("が", "も"):
        return False
    return body.value not in LUNATIONS and not any(word.mark in ("に", "で") for word in verb.children)


def _may_hold(place: Word, phrase: Word, *, has_points: bool) -> bool:
    """蟹座です, 3ハウスで待っています."""
    if phrase.parent is None:
        is_stem = place.kind == "sign" and len(place.lemma) < 3 and not place.lemma.endswith("座")  # 中身は乙女です
        return place is phrase and place.kind != "house" and not (has_points or place.is_bare or is_stem)
    is_where = phrase.mark in ("に", "で") or (phrase.mark == "を" and place is phrase)
    return is_where and not phrase.ending.topic and (has_points or phrase.parent.ending.ongoing)


def _candidates(ledger: Ledger, here: list[Ref]) -> list[Ref]:
    discourse = ledger.discourse
    is_near = discourse.age(discourse.subject) <= _REACH
    earlier = [*of_sort(discourse.last_subject(), *BODIES), *discourse.recent_bodies([])[::-1]] if is_near else []
    named: dict[str | None, Ref] = {}
    for ref in (*here, *earlier):
        named.setdefault(ref.value, ref)
    return [ref for value, ref in named.items() if value][:_MOST_BODIES]


def _readings(ledger: Ledger, word: Word, points: list[Ref]) -> Iterator[Reading]:
    houses = of_sort(ledger.discourse.last_house(), "house")
    ties = (None, Relation.RULES, *((Relation.DRISHTI,) if ledger.jyotish else ()))
    if word.kind == "aspect":
        yield from ((Relation.ASPECT, one, other) for one, other in combinations(points, 2))
    elif word.kind == "house":
        house = Ref("house", word.value, word)
        yield from ((tie, body, house) for tie, body in product(ties, of_sort(points, "body")))
    elif word.kind == "body":
        yield from ((tie, points[0], house) for tie, house in product(ties, houses))
        yield from ((Relation.TOGETHER, points[0], other) for other in points[1:])
    else:
        place = Ref("sign" if word.kind == "sign" else "nakshatra", word.value, word)
        yield from ((None, one, place) for one in (*points, *houses))
