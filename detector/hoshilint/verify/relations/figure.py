"""Aspects make a figure, such as a T-square."""

from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import Any

from hoshilint.astro.aspects import widened
from hoshilint.astro.chart import Chart
from hoshilint.astro.patterns.figures import APEXES, FIGURES, NARROW_ORBS, figures, in_aspect, orb_of
from hoshilint.astro.terms import ASPECTS, PLANETS
from hoshilint.common.errors import Bilingual
from hoshilint.common.records import changed
from hoshilint.verify.fact_names import (
    FIGURE_NAMES,
)
from hoshilint.verify.phrases import Facts, Phrasing
from hoshilint.verify.scene import NOWHERE, Outcome, Said, Scene, drift, missing

# The far end of an axis is left out, or every square to an angle or a node would be a T-square.
_CORNERS = (*PLANETS, "asc", "mc", "north_node", "chiron")


def judge(said: Said, scene: Scene) -> Outcome:
    chart, figure = scene.source, said["figure"]
    named = list(dict.fromkeys(filter(None, (said.get("subject"), *said.get("members", ())))))
    wide = {name: widened(name, scene.orbs) for name in ASPECTS}
    actual: dict[str, Any] = {"figures": [list(found) for found in figures(chart, figure, PLANETS, scene.orbs)[:3]]}
    if said["negated"]:
        holds = _formed(said, chart, named, PLANETS, NARROW_ORBS)
    else:
        holds = _formed(said, chart, named, PLANETS, wide) or _formed(said, chart, named, _CORNERS, scene.orbs)
    if holds:
        return Outcome(True, actual)
    needed = named if len(named) >= len(FIGURES[figure]) else [*named, *PLANETS]
    if lacking := [name for name in needed if chart.points.get(name, NOWHERE).longitude is None]:
        return missing("longitude", chart, subject=lacking[0])
    by_sign = len(named) > 1 and _formed(said, _by_sign(chart), named, PLANETS, NARROW_ORBS)
    unsure = "moon" in named and bool(drift("moon", chart))
    return Outcome(False, actual | _broken_side(chart, figure, named, wide), doubtful=by_sign or unsure)


def _formed(said: Said, chart: Chart, named: list[str], among: Sequence[str], orbs: Mapping[str, float]) -> bool:
    """Whether one figure has every named body at a corner, or conjunct one, and the named apex at its apex."""

    def stands_at(body: str, corners: Sequence[str]) -> bool:
        return any(body == corner or in_aspect(chart, body, corner, "conjunction") for corner in corners)

    figure = said["figure"]
    return any(
        all(stands_at(body, corners) for body in named)
        and ("subject" not in said or stands_at(said["subject"], corners[: APEXES.get(figure)]))
        for corners in figures(chart, figure, list(dict.fromkeys((*named, *among))), orbs)
    )


def _by_sign(chart: Chart) -> Chart:
    placed = {
        name: point._replace(longitude=point.sign * 30.0)
        for name, point in chart.points.items()
        if point.sign is not None
    }
    return changed(chart, points=placed)


def _broken_side(chart: Chart, figure: str, named: list[str], orbs: Mapping[str, float]) -> dict[str, Any]:
    """Two of the named bodies that make none of the figure's aspects."""
    sides = {"conjunction", *(aspect for corner in FIGURES[figure] for aspect in corner)}
    for a, b in combinations(named, 2):
        if not any(in_aspect(chart, a, b, aspect, orbs) for aspect in sides):
            return {"pair": [a, b], "separation": round(orb_of(chart, a, b, "conjunction") or 0.0, 1)}
    return {}


def say_claim(it: Phrasing) -> Bilingual:
    figure, who = FIGURE_NAMES[it.claim["figure"]], it.names(it.claim.get("members", ()))
    en, ja = (f" with {who.en}", f"{who.ja}による") if who.en else ("", "")
    if "subject" in it.claim:
        en, ja = f"{en} whose apex is {it.subject.en}", f"{it.subject.ja}を頂点とする{'、' * bool(ja)}{ja}"
    return Bilingual(f"there is {'no' if it.denied else 'a'} {figure.en}{en}", f"{ja}{figure.ja}が{it.aru}")


def say_actual(it: Phrasing, actual: Facts) -> Bilingual:
    figure = FIGURE_NAMES[it.claim["figure"]]
    if "pair" in actual:
        who, arc = it.names(actual["pair"]), f"{actual['separation']:g}"
        return Bilingual(
            f"{who.en} are {arc}° apart, which is no side of a {figure.en}",
            f"{who.ja}は{arc}度離れており、{figure.ja}の角度になりません",
        )
    if not actual["figures"]:
        return Bilingual(
            f"the planets make no {figure.en} within the usual orbs",
            f"通常のオーブでは惑星どうしの{figure.ja}はありません",
        )
    groups = [_described(it, corners) for corners in actual["figures"]]
    en, ja = ", and by ".join(group.en for group in groups), "／".join(group.ja for group in groups)
    return Bilingual(f"a {figure.en} is formed by {en}", f"{figure.ja}を作るのは{ja}です")


def _described(it: Phrasing, corners: list[str]) -> Bilingual:
    who, apex = it.names(corners), it.name(corners[0])
    return (
        Bilingual(f"{who.en} (apex: {apex.en})", f"{who.ja}（頂点は{apex.ja}）")
        if it.claim["figure"] in APEXES
        else who
    )
