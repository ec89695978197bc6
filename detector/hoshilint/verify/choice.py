"""Chooses among the charts that the text left open. All that is said of one mention must hold on one of them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice, product
from math import prod

from hoshilint.claims import MOVING, NATAL, TRANSIT, Arg, Claim, Doubt, When
from hoshilint.settings import Settings
from hoshilint.verify.charts import Charts
from hoshilint.verify.elsewhere import with_doubts, with_passages_moved
from hoshilint.verify.judge import judge
from hoshilint.verify.people import Bound
from hoshilint.verify.verdicts import Judgement, is_far_fetched

# For each mention, the place of its chart among its candidates. The text's own choice is the first.
Choice = dict[int, int]

_WORTH = {"supported": 1.0, "convention": 0.4, "contradicted": -1.0}
_MOST_CHOICES = 48


def judge_all(claims: Sequence[Claim], bound: Bound, settings: Settings) -> list[Judgement]:
    charts = bound.charts
    judgements = [judge(claim, charts, settings) for claim in claims]
    if all(judgement.verdict in ("supported", "not_asserted", "unparsed") for judgement in judgements):
        return judgements
    for group in _linked(claims):
        if not all(judgements[index].verdict in ("supported", "not_asserted") for index in group):
            chosen = _best([claims[index] for index in group], [judgements[index] for index in group], charts, settings)
            for index, judgement in zip(group, chosen, strict=True):
                judgements[index] = judgement
    judgements = with_passages_moved(judgements, charts, settings)
    confirmed = [judgement.claim for judgement in judgements if judgement.holds]
    return [
        with_doubts(judgement.dated(), claim, confirmed, bound, settings)
        if judgement.verdict == "contradicted"
        else judgement
        for claim, judgement in zip(claims, judgements, strict=True)
    ]


def unexplained(hunches: Sequence[Claim], bound: Bound, settings: Settings) -> list[Claim]:
    """The words of each hunch that is false in all its readings, as not understood."""
    judged = zip(hunches, judge_all(hunches, bound, settings), strict=True)
    false = (
        hunch
        for hunch, judgement in judged
        if judgement.verdict == "contradicted" and not _is_true_elsewhere(judgement)
    )
    return [Claim(None, hunch.start, hunch.end, "unparsed") for hunch in false if hunch.relation not in settings.ignore]


def _is_true_elsewhere(judgement: Judgement) -> bool:
    return Doubt.WHICH_CHART in judgement.claim.doubts


def _open_mentions(claim: Claim) -> dict[int, int]:
    """How many candidates each has."""
    readings = (claim, *claim.alternatives)
    return {arg.mention: len(arg.rivals) + 1 for reading in readings for arg in reading.args.values() if arg.rivals}


def _linked(claims: Sequence[Claim]) -> list[list[int]]:
    """The claims in groups, where no two groups share an open mention."""
    groups: list[tuple[set[int], list[int]]] = []
    for index, claim in enumerate(claims):
        if mentions := set(_open_mentions(claim)):
            joined = [group for group in groups if group[0] & mentions]
            groups = [group for group in groups if not group[0] & mentions]
            members = sorted([index, *(member for group in joined for member in group[1])])
            groups.append((mentions.union(*(group[0] for group in joined)), members))
    return [members for _, members in groups]


def _best(claims: list[Claim], given: list[Judgement], charts: Charts, settings: Settings) -> list[Judgement]:
    mentions = [_open_mentions(claim) for claim in claims]
    tried: dict[tuple[int, ...], Judgement] = {}

    def under(choice: Choice) -> list[Judgement]:
        found = []
        for index, (claim, own) in enumerate(zip(claims, mentions, strict=True)):
            key = index, *(choice[mention] for mention in own)
            if key not in tried:
                chosen = _chosen(claim, choice)
                is_other = any(key[1:]) and not _loses_its_date(claim, chosen)
                other = judge(chosen, charts, settings) if is_other else given[index]
                tried[key] = given[index] if is_far_fetched(other) and given[index].verdict == "contradicted" else other
            found.append(tried[key])
        return found

    def worth(choice: Choice) -> float:
        # A claim that could be checked is not to be hidden on a chart that cannot check it.
        lost = (-1.1 if first.verdict != "unverifiable" else 0.0 for first in given)
        total = sum(_WORTH.get(j.verdict, hidden) for j, hidden in zip(under(choice), lost, strict=True))
        return total - 0.01 * sum(map(bool, choice.values()))

    sizes = {mention: size for own in mentions for mention, size in own.items()}
    best = max(_choices(sizes), key=worth)
    if prod(sizes.values()) > _MOST_CHOICES:  # Not all were tried.
        for mention, size in sizes.items():
            best = max((best | {mention: place} for place in range(size)), key=worth)
    unsure: defaultdict[int, bool] = defaultdict(bool)
    for (index, *_), judgement in tried.items():
        args = judgement.claim.args.values()
        unsure[index] |= _lacks_chart(judgement) and any(arg.chart in arg.unsure for arg in args)
    return [
        judgement.doubted(Doubt.WHICH_CHART) if unsure[index] and judgement.verdict == "contradicted" else judgement
        for index, judgement in enumerate(under(best))
    ]


def _loses_its_date(claim: Claim, chosen: Claim) -> bool:
    """An event is in the sky. Either end of an aspect with a date of its own may be the moving one, but one is."""
    when = claim.source.when
    can_be_dated = "other" in claim.args or ("event" in claim.args and when and when.first and when.first.day)
    is_dated = bool(can_be_dated) and when is not None and not when.inherited and claim.source.technique in MOVING
    return is_dated and chosen.source.technique == chosen.target.technique == NATAL


def _lacks_chart(judgement: Judgement) -> bool:
    return (judgement.actual or {}).get("missing") in ("frame", "date", "birth_date")


def _choices(sizes: dict[int, int]) -> Iterator[Choice]:
    """First each one alone and all together, which are the likely ones where there are too many to try."""
    own = dict.fromkeys(sizes, 0)
    yield from (own | {mention: place} for mention, size in sizes.items() for place in range(size))
    yield from ({mention: min(place, size - 1) for mention, size in sizes.items()} for place in (1, 2))
    for places in islice(product(*map(range, sizes.values())), _MOST_CHOICES):
        yield dict(zip(sizes, places, strict=True))


def _chosen(claim: Claim, choice: Choice) -> Claim:
    def pick(arg: Arg) -> Arg:
        place = min(choice.get(arg.mention, 0), len(arg.rivals))
        return arg._replace(chart=arg.rivals[place - 1]) if place else arg

    args = {role: pick(arg) for role, arg in claim.args.items()}
    if args.keys() >= {"subject", "other"} and args["other"].chart != claim.args["other"].chart:
        args = _in_present_sky(args)
    return replace(claim, args=args, alternatives=tuple(_chosen(other, choice) for other in claim.alternatives))


def _in_present_sky(args: dict[str, Arg]) -> dict[str, Arg]:
    """In a month, the moving Moon makes every aspect to every planet, so that reading would excuse anything."""
    ends = {role: (arg, arg.chart) for role, arg in args.items() if role in ("subject", "other") and arg.chart}
    is_vague = all(chart.technique == TRANSIT and chart.when and _is_vague(chart.when) for _, chart in ends.values())
    if not is_vague or args["other"].value != "moon":
        return args
    return args | {role: arg._replace(chart=chart._replace(when=None)) for role, (arg, chart) in ends.items()}


def _is_vague(when: When) -> bool:
    return when.inherited and not (when.first and when.first.day)
