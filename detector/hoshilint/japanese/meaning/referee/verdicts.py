"""What becomes of the rules' claims, given the network's opinion of their passage."""

from typing import TYPE_CHECKING

from hoshilint.claims import Claim, Doubt, Voice
from hoshilint.japanese.learned.links import Stance
from hoshilint.japanese.meaning.drafts import Draft
from hoshilint.japanese.meaning.referee.chances import (
    CERTAIN,
    EVEN,
    LIKELY,
    POSSIBLE,
    RULED_OUT,
    SURE,
    as_stated,
    chances_of,
    is_seen,
    of_any_chart,
)
from hoshilint.relations import Relation

if TYPE_CHECKING:
    from hoshilint.japanese.learned.opinion import Opinion

_OF_THE_WORDING = (Doubt.LOOSE_WORDS, Doubt.ANTECEDENT, Doubt.PAIRING, Doubt.UNREAD_WORD)


def upholds(draft: Draft, opinion: "Opinion", *, may_assert: bool) -> bool:
    """Also makes the claim firmer, or more doubtful."""
    claim, chances = draft.claim, chances_of(draft, opinion)
    if chances is None:
        if _is_stray_dispositor(draft, opinion):
            claim.doubt(Doubt.NETWORK)
        return True
    stated, anywhere = as_stated(claim, chances), of_any_chart(claim, chances)
    if may_assert and claim.voice is not Voice.ASSERTED and not draft.clause.root.ending.hearsay:
        _assert(claim, stated)
    if stated >= SURE:
        claim.doubts = tuple(doubt for doubt in claim.doubts if doubt not in _OF_THE_WORDING)
    if anywhere >= SURE:
        draft.alternatives = tuple(other for other in draft.alternatives if _may_be_meant(other, draft, opinion))
    elif claim.voice is Voice.ASSERTED and not any(_agrees(one, opinion) for one in (draft, *draft.alternatives)):
        claim.doubt(Doubt.NETWORK)
    return anywhere >= RULED_OUT or not _can_be_dropped(draft, opinion)


def _assert(claim: Claim, chance: float) -> None:
    """太陽が5ハウスなら、水星も5ハウス has only the form of a condition."""
    enough = CERTAIN if claim.voice is Voice.GENERIC else SURE  # The network met few textbook statements.
    if chance >= EVEN:
        claim.voice = Voice.ASSERTED
        if chance < enough:
            claim.doubt(Doubt.NETWORK)


def _can_be_dropped(draft: Draft, opinion: "Opinion") -> bool:
    """Not one that can raise nothing, an empty house, or one with a reading that the network has not seen."""
    can_raise = draft.claim.voice in (Voice.ASSERTED, Voice.GENERIC)
    is_all_seen = all(is_seen(other, opinion) for other in draft.alternatives)
    return can_raise and is_all_seen and draft.claim.relation is not Relation.EMPTY_HOUSE


def _is_stray_dispositor(draft: Draft, opinion: "Opinion") -> bool:
    """The rules have a body ruling another, with no word for that, where the network has it ruling a house."""
    if draft.claim.relation is not Relation.DISPOSITOR or draft.claim.rule == "exchange":
        return False
    is_named = any(word.value in ("body", "sign") or word.kind == "sign" for word in draft.clause.root.walk())
    rulers = (found.tie.subject.name for found in opinion.ties(SURE) if found.tie.link == "rules")
    return not is_named and draft.claim.get("other") in rulers


def _agrees(draft: Draft, opinion: "Opinion") -> bool:
    """It asks less of denials and of other charts, on which the network had fewer and looser labels."""
    claim, chances = draft.claim, chances_of(draft, opinion)
    if chances is None:
        return False
    least = POSSIBLE if claim.negated else LIKELY if chances[Stance.ELSEWHERE] > chances[Stance.AFFIRMED] else SURE
    return of_any_chart(claim, chances) >= least


def _may_be_meant(other: Draft, draft: Draft, opinion: "Opinion") -> bool:
    """Instead of a claim that the network is sure of. Not one that it rules out, nor one that is surely said too."""
    if draft.claim.relation is Relation.TOGETHER:  # 結びつく is any of several ties, though one label stood for them.
        return True
    chances = chances_of(other, opinion)
    if chances is None:
        return not (is_seen(other, opinion) and other.claim.relation is draft.claim.relation is Relation.IN_HOUSE)
    is_elsewhere = chances[Stance.ELSEWHERE] >= SURE
    return (
        of_any_chart(other.claim, chances) >= POSSIBLE and as_stated(other.claim, chances) < SURE and not is_elsewhere
    )
