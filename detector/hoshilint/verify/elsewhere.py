"""Doubts a false statement that is true elsewhere: on another chart, of another person or of another antecedent."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from hoshilint.claims import CLIENT, MOVING, NATAL, TRANSIT, Arg, ChartRef, Claim, Doubt
from hoshilint.relations import FORMS, Relation
from hoshilint.settings import Settings
from hoshilint.verify.charts import Charts
from hoshilint.verify.judge import judge
from hoshilint.verify.people import Bound
from hoshilint.verify.verdicts import Judgement

_SHOWN = (TRANSIT, "return", "lunar_return", "composite", "progressed")
_TOLD_OF_THE_SKY = (Relation.IN_SIGN, Relation.IN_HOUSE, Relation.DEGREE, Relation.ASPECT, Relation.COMBUST)
_A_PASSAGE = 300  # characters
_RUNS_ON = 1


def with_passages_moved(judgements: list[Judgement], charts: Charts, settings: Settings) -> list[Judgement]:
    """Where statements of several bodies in a row hold only on a chart that the text speaks of, it means that one."""
    found = {}
    for index, judgement in enumerate(judgements):
        claim = judgement.claim
        first = next(iter(claim.args.values()), None)
        remote = first.remote if first and judgement.verdict in ("contradicted", "convention") else ()
        for ref in remote:
            if (moved := judge(_moved(claim, ref), charts, settings)).holds:
                found[index] = moved
    kept = list(judgements)
    for index, moved in found.items():
        alike = (other.claim for other in found.values() if other.claim.source.frame == moved.claim.source.frame)
        near = {str(claim.get("subject")) for claim in alike if abs(claim.start - moved.claim.start) < _A_PASSAGE}
        kept[index] = moved if len(near) > 1 else kept[index]
    return kept


def with_doubts(
    judgement: Judgement, claim: Claim, confirmed: Sequence[Claim], bound: Bound, settings: Settings
) -> Judgement:
    """Says on which other chart a false statement would be true, and doubts it if the text may mean that one.

    `confirmed` are the report's true claims. Another reading is no excuse if it makes one of the same phrase false.
    """
    charts, read = bound.charts, judgement.claim

    def may_mean(role: str, arg: Arg) -> bool:
        mates = (mate for mate in confirmed if _shares_mention(mate, read, role))
        return all(judge(_with(mate, role, arg), charts, settings).verdict != "contradicted" for mate in mates)

    if bound.runner_up and judge(claim, bound.runner_up, settings).holds:
        judgement = judgement.doubted(Doubt.WHO)
    for role, arg in read.args.items():
        stand_ins = (arg._replace(value=value) for value in _stand_ins(read, role))
        if any(_is_true(judge(_with(read, role, one), charts, settings)) and may_mean(role, one) for one in stand_ins):
            judgement = judgement.doubted(Doubt.ANTECEDENT)
        for ref, moved, may_be_meant in _on_other_charts(read, role, charts):
            if judge(moved, charts, settings).holds:
                judgement = judgement.noting(true_of=charts.named(ref).frame)
                is_open = may_be_meant and may_mean(role, arg._replace(chart=ref))
                return judgement.doubted(Doubt.WHICH_CHART) if is_open else judgement
    return judgement


def _is_true(judgement: Judgement) -> bool:
    return judgement.holds and not judgement.doubtful


def _shares_mention(one: Claim, other: Claim, role: str) -> bool:
    """Their words overlap or run on, and both say something of this argument."""
    is_near = one.start <= other.end + _RUNS_ON and other.start <= one.end + _RUNS_ON
    return is_near and role in one.args and one.args[role][:2] == other.args[role][:2]


def _with(claim: Claim, role: str, arg: Arg) -> Claim:
    return replace(claim, args=claim.args | {role: arg}, alternatives=())


def _stand_ins(claim: Claim, role: str) -> list[object]:
    """Not the claim's other end, since every body is with itself."""
    return [value for value in claim.args[role].stand_ins if value not in (claim.get("subject"), claim.get("other"))]


def _on_other_charts(claim: Claim, role: str, charts: Charts) -> Iterator[tuple[ChartRef, Claim, bool]]:
    """Each other chart for this argument, the claim as it would be there, and whether the text may mean it."""
    arg, is_first = claim.args[role], role == next(iter(claim.args))
    if is_first and not arg.is_stated:
        can_move = claim.relation in _TOLD_OF_THE_SKY
        for ref in _shown(claim.source, charts):
            if can_move or ref.technique != TRANSIT:
                yield ref, _moved(claim, ref), True
    mix_ups = _likely_mix_ups(claim, charts) if is_first else []
    for ref in (*arg.remote, *mix_ups):
        yield ref, _with(claim, role, arg._replace(chart=ref)), ref in arg.remote


def _moved(claim: Claim, ref: ChartRef) -> Claim:
    """With its subject on another chart, and any other argument that the text leaves free to follow."""
    first = next(iter(claim.args))
    args = {
        role: arg._replace(chart=ref)
        if role == first or (arg.chart == claim.source and ref.technique not in MOVING and role != "house")
        else arg
        for role, arg in claim.args.items()
    }
    return replace(claim, args=args, alternatives=())


def _shown(ref: ChartRef, charts: Charts) -> list[ChartRef]:
    """A report that was written from a second chart may speak of it without naming it."""
    frames = charts.chart.frames
    techniques = [
        ref._replace(technique=name, when=None) for name in _SHOWN if name in frames and name != ref.technique
    ]
    return techniques + [
        ref._replace(tradition=name) for name in ("western", "jyotish") if name in frames and not ref.tradition
    ]


def _likely_mix_ups(claim: Claim, charts: Charts) -> list[ChartRef]:
    ref = claim.source
    if "event" in claim.args:  # Nothing enters or turns in a birth chart.
        return []
    if ref.technique == TRANSIT:
        return [ChartRef(CLIENT, NATAL, ref.tradition)]
    others = [ref._replace(person=person) for person in charts.people if person != charts.bound.get(ref.person)]
    is_shown = ref.technique == NATAL and FORMS[claim.relation or ""].moves and TRANSIT in charts.chart.frames
    return [*others, *([ChartRef(CLIENT, TRANSIT, ref.tradition)] if is_shown else ())]
