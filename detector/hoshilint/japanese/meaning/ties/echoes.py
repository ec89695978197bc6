"""Ties that repeat or turn round the ones before them: 金星も同様です, 木星はその逆, 互いの部屋に."""

from collections.abc import Iterator

from hoshilint.japanese.lexicon import EACH_OTHER, REVERSE, SAME
from hoshilint.japanese.meaning.facts import Ref
from hoshilint.japanese.meaning.ties.passage import RULES, SITS, Passage, Tie, name_of
from hoshilint.japanese.syntax.words import Word
from hoshilint.relations import Relation

Echo = tuple[Relation, Ref, Ref, Word]  # a role, a body, a house, and the word that says so


def ties(passage: Passage) -> Iterator[Echo]:
    if turn := next(filter(_turns_round, passage.here), None):
        yield from _crossed(passage, turn)
    same = next((word for word in passage.here if word.lemma in SAME and not word.ending.negated), None)
    for body in passage.bodies(passage.here):
        if body.value and not passage.houses_of(body, SITS) and (by := _joins(body.word, same)):
            yield from _seated_alike(passage, body, by)
    for house in passage.here:
        if house.kind == "house" and house.last_member.mark == "も" and not passage.is_used(house):
            yield from _ruled_alike(passage, house, same)


def _turns_round(word: Word) -> bool:
    """互いのハウスにある, 木星はその逆です; but not 互いの星座に."""
    if word.lemma in REVERSE:
        return word.role == "root" or word.root.kind in ("locate", "verb")
    parts = list(word.root.walk()) if word.lemma in EACH_OTHER else []
    names_house = any((part.kind, part.value) == ("place", "house") for part in parts)
    return names_house and word.root.kind in ("locate", "rule", "ruler")


def _firm(passage: Passage, role: Relation) -> list[Tie]:
    return [tie for tie in passage.ties if tie.role is role and tie.is_firm and tie.house.sort == "house"]


def _crossed(passage: Passage, by: Word) -> Iterator[Echo]:
    """Of two bodies, each has in one role the house that the other has in the other."""
    bodies = {body.value: body for body in passage.bodies(passage.words) if body.value}
    if len(bodies) != 2:
        return
    for role, opposite in ((RULES, SITS), (SITS, RULES)):
        for tie in _firm(passage, role):
            other = next(body for name, body in bodies.items() if name != name_of(tie.body))
            if not passage.houses_of(other, opposite) and passage.is_open(opposite, other, tie.house):
                yield opposite, other, tie.house, by


def _joins(body: Word, same: Word | None) -> Word | None:
    """The word by which a body with no seat takes another's: 金星も同様です, 金星もです, 金星と同じく."""
    phrase = body.last_member
    if phrase.ending.also and phrase.mark == "と" and phrase.parent_kind in ("locate", "house", "star"):
        return phrase
    if same and (same.root is phrase.root or same.root is phrase.root.follower) and same.role == "root":
        return same
    is_bare_also = phrase.mark == "も" and phrase.parent is not None and phrase.parent.value == "implied"
    return phrase if is_bare_also else None


def _seated_alike(passage: Passage, body: Ref, by: Word) -> Iterator[Echo]:
    seats = _firm(passage, SITS)
    if seats and len({tie.house.value for tie in seats}) == 1:
        yield SITS, body, seats[-1].house, by


def _ruled_alike(passage: Passage, house: Word, same: Word | None) -> Iterator[Echo]:
    """11室も同様です, 9室もです."""
    earlier = [tie for tie in _firm(passage, RULES) if tie.house.start < house.start]
    if earlier and (same or house.root.value == "implied" or house.root is house):
        yield RULES, earlier[-1].body, Ref("house", house.value, house), same or house
