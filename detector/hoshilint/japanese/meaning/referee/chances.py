"""How likely the network finds a claim, and how likely is enough."""

from typing import TYPE_CHECKING

from hoshilint.claims import Claim
from hoshilint.japanese.learned.links import Stance, Tie
from hoshilint.japanese.meaning.drafts import Draft
from hoshilint.japanese.meaning.referee.ties import alike, thing, tie_of
from hoshilint.relations import Relation

if TYPE_CHECKING:
    from hoshilint.japanese.learned.opinion import Opinion

# Chosen on text that the network was not trained on. docs/network.md has them in a table.
CERTAIN = 0.98
SURE = 0.9
LIKELY = 0.7
EVEN = 0.5
POSSIBLE = 0.25
RULED_OUT = 0.05

Chances = list[float]  # by stance
_UNSAID: Chances = [1, 0, 0, 0]


def is_seen(draft: Draft, opinion: "Opinion") -> bool:
    """Not where one of its words comes before the passage."""
    ends = (draft.near, draft.far, draft.near.owner if draft.near.value is None else None)
    return all(ref.word.start >= opinion.start for ref in ends if ref)


def chances_of(draft: Draft, opinion: "Opinion") -> Chances | None:
    """None where the network has not seen all of its words, or has no link for it."""
    claim, tie = draft.claim, tie_of(draft.claim)
    is_direct = claim.negated and claim.relation is Relation.RETROGRADE  # 順行, of which it was taught little
    if tie is None or is_direct or not is_seen(draft, opinion):
        return None
    found = min((chances for one in alike(tie) if (chances := opinion.chances(one))), key=_unsaid, default=None)
    if found is None or "counted_from" not in claim.args:
        return found
    origin = thing(claim.get("counted_from"))
    counted = opinion.chances(Tie("origin", tie.target, origin)) if origin else None
    if tie.link == "counted":
        return max(found, counted, key=_unsaid) if counted else None
    # Only a house that is sat in has a link for being counted. Any other is not, if the plain tie is beyond doubt.
    is_plain = found[Stance.AFFIRMED] >= CERTAIN and (counted is None or _unsaid(counted) >= SURE)
    return _UNSAID if is_plain else None


def as_stated(claim: Claim, chances: Chances) -> float:
    """That it is affirmed, or for a denial that it is denied, of the client's birth chart."""
    return chances[Stance.DENIED if claim.negated else Stance.AFFIRMED]


def of_any_chart(claim: Claim, chances: Chances) -> float:
    return as_stated(claim, chances) + chances[Stance.ELSEWHERE]


def _unsaid(chances: Chances) -> float:
    return chances[Stance.UNSAID]
