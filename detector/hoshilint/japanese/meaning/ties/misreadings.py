"""How else a tie could have been meant, where the tree does not settle its role, its body or its house.

A false tie is an error only if all of these are false too. Otherwise the reader may be the one that has mixed the
ruler up with the occupant, and the finding is a warning.
"""

from collections.abc import Iterator
from itertools import product

from hoshilint.claims import Doubt, Misreading
from hoshilint.japanese.meaning.ties import roles, support
from hoshilint.japanese.meaning.ties.passage import RULES, SITS, Passage, Tie, name_of, number_of
from hoshilint.japanese.syntax.words import Word
from hoshilint.relations import Relation

_Reading = tuple[Relation, str | None, str | None]  # a role, a body and a house


def note(passage: Passage, *, is_whole: bool, jyotish: bool) -> None:
    """`is_whole` if every word for a role in the sentence has been read."""
    ties = passage.ties_here
    is_broken = any(tie.body.value for tie in ties) and _is_broken(passage)
    for tie in ties:
        others = [other for other in passage.ties if other.fact is not tie.fact and not other.is_denied]
        tie.fact.doubt_if(any(support.is_at_odds(tie, other) for other in others), Doubt.CONFLICT)
        if support.is_adjacent(tie):
            continue
        tie.fact.doubt_if(is_broken, Doubt.UNREAD_WORD)
        if not tie.is_denied:
            is_suspect = _is_suspect(tie, others, passage, is_whole=is_whole)
            readings = _readings(tie, others, passage, is_suspect=is_suspect, jyotish=jyotish)
            tie.fact.misreadings = _still_open(readings, [tie, *others], passage)


def _is_broken(passage: Passage) -> bool:
    """The sentence gives one of its roles or houses to nobody, or it contradicts itself."""
    stated = {tie.role for tie in passage.ties_here}
    stated |= {RULES for fact in passage.facts if fact.relation is RULES and fact.target and fact.target.value}
    for word in roles.free_words(passage):
        is_sure = (word.is_term or word.parent_kind == "cleft") and passage.is_here(word)
        if is_sure and roles.named_by(word) not in stated:
            return True
    return any(_is_stray(house, passage) for house in passage.houses) or support.has_clash(passage)


def _is_stray(house: Word, passage: Passage) -> bool:
    return passage.is_here(house) and not passage.is_used(house) and passage.needs_tie(house)


def _is_suspect(tie: Tie, others: list[Tie], passage: Passage, *, is_whole: bool) -> bool:
    """The signs by which a tie has most often turned out to be misread."""
    if any(_is_both(tie, other) for other in others):
        return True
    if not tie.is_completed:
        return any(other.is_completed for other in others) and (support.is_borrowed(tie) or not is_whole)
    has_sure_role = tie.has_role_word or len(others) < 2
    has_sure_body = passage.has_one_body or support.has_marked_body(tie, passage)
    return _shares_house(tie, others) or not (is_whole and has_sure_role and has_sure_body)


def _is_both(tie: Tie, other: Tie) -> bool:
    """A body both rules a house and sits in it, as it seems to when a pronoun has been misread."""
    is_same_pair = (name_of(tie.body), number_of(tie.house)) == (name_of(other.body), number_of(other.house))
    return is_same_pair and tie.role is not other.role


def _shares_house(tie: Tie, others: list[Tie]) -> bool:
    return any(other.house.word is tie.house.word for other in others)


def _readings(tie: Tie, others: list[Tie], passage: Passage, *, is_suspect: bool, jyotish: bool) -> Iterator[_Reading]:
    """With another role or body, and then with another house."""
    possible, bodies = [tie.role], [tie.body]
    if not support.has_marked_role(tie) or (is_suspect and support.is_verbless(tie)):
        possible = [RULES, SITS, *((Relation.DRISHTI,) if jyotish else ())]
    if is_suspect or not support.has_marked_body(tie, passage):
        bodies += passage.bodies(passage.words)
    for role, body in product(possible, bodies):
        has_room = not passage.houses_of(body, role) or len(passage.houses_of(tie.body, role)) > 1
        if body is tie.body or is_suspect or has_room:
            yield role, body.value, number_of(tie.house)
    if support.is_borrowed(tie) or (is_suspect and _shares_house(tie, others)):
        houses = (house for house in passage.houses if is_suspect or not passage.is_used(house))
        yield from ((tie.role, tie.body.value, house.value) for house in houses)


def _still_open(readings: Iterator[_Reading], ties: list[Tie], passage: Passage) -> tuple[Misreading, ...]:
    """Those that the text neither states nor firmly rules out. The first of the ties is the one in question."""
    said = {(tie.role, tie.body.value, number_of(tie.house)) for tie in ties}
    unsaid = [reading for reading in dict.fromkeys(readings) if reading not in said]
    firm = [tie for tie in ties[1:] if unsaid and support.is_sure(tie, passage)]
    seated = {tie.body.value for tie in firm if tie.role is SITS}
    ruled = {number_of(tie.house) for tie in firm if tie.role is RULES}
    return tuple(
        Misreading(role, body, int(house))
        for role, body, house in unsaid
        if body and house and not (body in seated if role is SITS else role is RULES and house in ruled)
    )
