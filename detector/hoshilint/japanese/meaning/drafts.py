"""How a fact becomes claims, once its sentence has ended. They have no charts yet: scope/ gives them those."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import product

from hoshilint.claims import Arg, Claim, Doubt, Voice, When
from hoshilint.japanese.meaning.facts import Fact, Ref, of_sort
from hoshilint.japanese.meaning.statements import AT, Roles, statement_of
from hoshilint.japanese.syntax.words import Word
from hoshilint.relations import FORMS, Relation

_PRESUPPOSING = ("modifier", "shared modifier", "possessive", "brackets", "ruler of")


@dataclass(slots=True)
class Draft:
    claim: Claim
    clause: Word
    near: Ref  # what the claim's first argument refers to
    far: Ref | None = None  # the other body, the house, or what that is counted from
    far_role: str = "other"
    is_main: bool = True
    one_of_several: Word | None = None  # its own member of a list that is said of one thing, perhaps in two charts
    when: When | None = None
    titles: tuple[Word | None, Word | None] = (None, None)  # the words that stood for the two before they were named
    place: Word | None = None  # the sign that the body is in
    alternatives: tuple["Draft", ...] = ()


def drafts_of(fact: Fact, first: int, last: int) -> Iterator[Draft]:
    """Each spans those of the fact's words that lie in the sentence from `first` to `last`."""
    for subject, target in _ends(fact):
        draft = _draft(fact, subject, target)
        if draft is None:
            continue
        spans = [(ref.start, ref.end) for ref in (fact.subject, subject, fact.target, target) if ref]
        draft.claim.start, draft.claim.end = _cover([*spans, fact.span], first, last)
        if subject.rivals or fact.otherwise or (target and target.rivals) or fact.subject.rivals:
            draft.alternatives = tuple(_alternatives(fact, subject, target))
        yield draft


def _ends(fact: Fact) -> Iterator[tuple[Ref, Ref | None]]:
    return product(fact.subject.resolve(), fact.target.resolve() if fact.target else [None])


def _cover(spans: list[tuple[int, int] | None], first: int, last: int) -> tuple[int, int]:
    inside = [span for span in spans if span and first <= span[0] < span[1] <= last]
    return (min(inside)[0], max(end for _, end in inside)) if inside else (first, last)


def is_productive(fact: Fact) -> bool:
    """Whether it makes a claim, which it does not while what it speaks of has no name."""
    return any(statement_of(fact, subject, target) for subject, target in _ends(fact))


def _alternatives(fact: Fact, subject: Ref, target: Ref | None) -> Iterator[Draft]:
    subjects = [name for rival in dict.fromkeys((*subject.rivals, *fact.subject.rivals)) for name in rival.resolve()]
    readings = [(fact, rival, target) for rival in subjects]
    readings += [(fact, subject, rival) for rival in (target.rivals if target else ())]
    for other in fact.otherwise:
        other = replace(other, voice=fact.voice, negated=fact.negated)
        readings += product([other], other.subject.resolve(), other.target.resolve() if other.target else [None])
    # A body that may be either end is not both.
    readings = [one for one in readings if one[2] is None or one[1].value != one[2].value or one[1].value is None]
    return filter(None, (_draft(*reading) for reading in readings))


def _draft(fact: Fact, subject: Ref, target: Ref | None) -> Draft | None:
    found = statement_of(fact, subject, target)
    if found is None:
        return None
    relation, roles, near, far = found
    args = roles | fact.detail
    if not FORMS[relation].fits(args) or (subject.amount and (fact.negated or subject.denied)):
        return None
    claim = Claim(relation, 0, 0, fact.rule, {role: Arg(value) for role, value in args.items()})
    _set_stance(claim, fact, subject, target)
    _add_doubts(claim, fact, subject, target)
    titles = fact.subject.word if near is subject else None, fact.target.word if fact.target and far is target else None
    place = target.word if target and relation is Relation.IN_SIGN and target.word.mark == "から" else None
    several = _member_of_list(fact, subject, target)
    return Draft(claim, fact.clause, near, far, _far_role(roles), _is_main(fact), several, fact.when, titles, place)


def _set_stance(claim: Claim, fact: Fact, subject: Ref, target: Ref | None) -> None:
    claim.negated = fact.negated != (subject.denied or (target is not None and target.denied))
    is_option = subject.is_option or (target is not None and target.is_option)
    claim.voice = Voice.HYPOTHETICAL if is_option else fact.voice


def _add_doubts(claim: Claim, fact: Fact, subject: Ref, target: Ref | None) -> None:
    if fact.doubt:
        claim.doubt(fact.doubt)
    if subject.guessed or fact.subject.guessed or (target is not None and target.guessed):
        claim.doubt(Doubt.ANTECEDENT)
    if fact.relation is None and fact.target and target and len(of_sort(fact.target.resolve(), target.sort)) > 1:
        claim.doubt(Doubt.PAIRING)
    if subject.sort == "angle" and claim.relation is Relation.IN_HOUSE and subject.value in ("mc", "ic"):
        claim.doubt(Doubt.LOOSE_WORDS)


def _member_of_list(fact: Fact, subject: Ref, target: Ref | None) -> Word | None:
    if fact.is_one_of_several and target:
        return target.word
    return subject.word if len(fact.subject.resolve()) > 1 else None


def _far_role(roles: Roles) -> str:
    return "other" if "other" in roles else "counted_from" if "counted_from" in roles else "house"


def _is_main(fact: Fact) -> bool:
    """It is what its clause asserts, and not what a phrase in it presupposes: 10ハウスの金星."""
    return fact.rule not in _PRESUPPOSING and (fact.rule != "verbless run" or fact.clause.kind in AT)
