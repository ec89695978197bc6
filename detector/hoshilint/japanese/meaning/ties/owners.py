"""Which body a house belongs to: of those that have room for the tie, the one that the sentence is about there."""

from collections.abc import Iterator

from hoshilint.claims import Doubt
from hoshilint.japanese.lexicon import FORMAL_NOUNS, IT
from hoshilint.japanese.meaning.facts import Ref
from hoshilint.japanese.meaning.ties.passage import RULES, Passage, Tie, name_of
from hoshilint.japanese.syntax.words import Word, members_of
from hoshilint.relations import KARAKAS, Relation


def body_for(role: Relation, house: Ref, passage: Passage, hint: Tie | None) -> Ref | None:
    """`hint` is what the rules made of the house."""
    word = house.word
    bodies = passage.bodies(passage.here) or (passage.bodies(passage.words) if passage.is_here(word) else [])
    if hint and hint.body.value is None:
        bodies = [hint.body]
    able = [body for body in bodies if passage.is_open(role, body, house)]
    if not able and hint is None and passage.is_here(word) and role is RULES:
        able = [body for body in passage.bodies(passage.words) if passage.is_open(role, body, house)]
    if role is RULES:
        able = [body for body in able if not passage.houses_of(body, RULES)] or able
    is_listed = len(members_of(word.last_member)) > 1
    if is_listed and bodies and not passage.bodies(passage.here):  # They are all the last body's.
        return bodies[-1] if passage.is_open(role, bodies[-1], house) else None
    if is_listed and word.role == "conjunct":  # A list goes with the bodies in order.
        return next(iter(able), None)
    if hint and hint.fact.doubt is Doubt.PAIRING:
        hint = None
    if hint and not hint.body.guessed and name_of(hint.body) in map(name_of, able):
        return hint.body
    return min(able, key=lambda body: _remoteness(body.word, word), default=None)


def pair_for(role: Relation, title: Word, houses: list[Ref], passage: Passage) -> tuple[Ref, Ref] | None:
    """For a word that names the role: a body that lacks it, and one of the houses."""
    lacking = [body for body in passage.bodies(passage.here) if not passage.houses_of(body, role)]
    pairs = [(body, house) for body in lacking for house in houses if passage.is_open(role, body, house)]

    seats = {(tie.house.word, tie.body.value) for tie in passage.ties if tie.role is not role}
    if role is RULES and not any(word.kind in ("pronoun", "this") for word in title.walk()):
        pairs = [(body, house) for body, house in pairs if (house.word, body.value) not in seats]

    def remoteness(pair: tuple[Ref, Ref]) -> tuple[object, ...]:
        body, house = pair
        return passage.is_used(house.word), _remoteness(body.word, title), _remoteness(house.word, title)

    return min(pairs, key=remoteness, default=None)


def of_unnamed_rulers(passage: Passage) -> Iterator[tuple[Ref, Ref]]:
    """7室の主は3室にいます。土星です。"""
    named = (body for body in passage.bodies(passage.here) if body.value and _is_only_named(body.word))
    spare = [body for body in named if not passage.houses_of(body, RULES)]
    for fact in [fact for sentence in passage.sentences[-2:] for fact in sentence.facts]:
        house = fact.target if fact.relation is RULES and fact.subject.is_unknown else None
        is_unnamed = house and house.value and house.sort in ("house", "angle")
        if spare and house and is_unnamed and passage.is_open(RULES, spare[0], house):
            yield spare.pop(0), house


def _remoteness(body: Word, word: Word) -> tuple[bool, bool, int]:
    """A body that is only another's partner, or in another clause, comes last."""
    is_partner = body.last_member.mark in ("と", "に") and body.last_member.parent_kind in ("aspect", "together")
    return is_partner, body.root is not word.root and not body.last_member.ending.topic, abs(body.start - word.start)


def _is_only_named(body: Word) -> bool:
    """土星です, 土星がそれです."""
    root = body.root
    is_pointed_at = body.is_subject and any(word.lemma in IT for word in (root, *root.children))
    is_answer = body.last_member is root and root.punctuation != "label" and not _has_other_subject(root)
    is_named = is_answer or is_pointed_at or (body.parent is root and root.lemma in FORMAL_NOUNS)
    return is_named and root.form != "question"


def _has_other_subject(root: Word) -> bool:
    return any(word.mark == "は" or (word.is_subject and word.value in KARAKAS) for word in root.children)
