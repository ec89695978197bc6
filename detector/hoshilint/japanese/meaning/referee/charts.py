"""Second thoughts on a hard sentence's claims, once the rules have given them their charts."""

from itertools import combinations
from typing import TYPE_CHECKING

from hoshilint.claims import MOVING, NATAL, OWN, TRANSIT, Arg, Claim, Doubt, Voice
from hoshilint.japanese.learned.links import Stance
from hoshilint.japanese.meaning.drafts import Draft
from hoshilint.japanese.meaning.referee.chances import CERTAIN, SURE, as_stated, chances_of
from hoshilint.relations import Relation

if TYPE_CHECKING:
    from hoshilint.japanese.learned.opinion import Opinion


def weigh(claim: Claim, draft: Draft, opinion: "Opinion", *, has_sky: bool) -> bool:
    """True if the network is sure of the claim. `has_sky` if the report has spoken of transits or is a forecast."""
    chances = chances_of(draft, opinion)
    if chances is None or claim.voice is not Voice.ASSERTED:
        return False
    chance, technique = as_stated(claim, chances), claim.source.technique
    may_be_birth = opinion.names_birth_chart or (technique == TRANSIT and not has_sky)
    if chances[Stance.ELSEWHERE] >= SURE and claim.source == claim.target == OWN:
        _leave_birth_chart(claim)
    elif chance >= CERTAIN and technique != NATAL and may_be_birth:
        _move_to_birth_chart(claim)
    if chance >= SURE:
        claim.args = {role: arg._replace(stand_ins=()) for role, arg in claim.args.items()}
    return chance >= SURE


def _leave_birth_chart(claim: Claim) -> None:
    """1室にいるのはナヴァムシャでのこと: another chart that the text has left open comes first, if there is one."""
    role, first = next(iter(claim.args.items()))
    if first.chart and first.rivals and first.rivals[0].technique not in (NATAL, *MOVING):
        rivals = (first.chart, *first.rivals[1:])
        claim.args[role] = first._replace(chart=first.rivals[0], rivals=rivals, mention=_apart(first))
    elif any(arg.rivals for arg in claim.args.values()):
        claim.args = {role: arg._replace(unsure=arg.rivals) for role, arg in claim.args.items()}
    else:
        claim.doubt(Doubt.NETWORK)


def _apart(arg: Arg) -> int:
    """A mention of its own, since its candidates are no longer those of the other claims about it."""
    return -2 - arg.mention


def _move_to_birth_chart(claim: Claim) -> None:
    """出生図で10室、ナヴァムシャで6室に: the rules gave the sentence's other chart to this claim too."""
    claim.args.pop("event", None)
    claim.alternatives = ()
    for role, arg in claim.args.items():
        if arg.chart:
            chart = arg.chart._replace(technique=NATAL, when=None)
            rivals = tuple(ref for ref in arg.rivals if ref.technique == NATAL and ref != chart)
            claim.args[role] = arg._replace(chart=chart, rivals=rivals, remote=(), unsure=(), mention=_apart(arg))


def doubt_two_seats(claims: list[tuple[Claim, Draft]]) -> None:
    """Where a hard sentence gives a body two houses, and not in a list, it is more likely misread than wrong."""
    seats = [claim for claim, draft in claims if _is_seat(claim) and not draft.one_of_several]
    for one, other in combinations(seats, 2):
        is_one_chart = (one.source, one.target) == (other.source, other.target) and one.source.technique == NATAL
        if is_one_chart and one.get("subject") == other.get("subject") and one.get("house") != other.get("house"):
            one.doubt(Doubt.CONFLICT)
            other.doubt(Doubt.CONFLICT)


def _is_seat(claim: Claim) -> bool:
    is_firm = claim.voice is Voice.ASSERTED and not (claim.negated or claim.doubts or claim.alternatives)
    is_open = "counted_from" in claim.args or any(arg.unsure for arg in claim.args.values())
    return is_firm and claim.relation is Relation.IN_HOUSE and not is_open
