"""A Western aspect joins two points."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from hoshilint.astro.aspects import MAJOR_ASPECTS, aspect_at, widened
from hoshilint.astro.names import ASPECT_NAMES
from hoshilint.astro.terms import ASPECTS, SIGNS
from hoshilint.astro.zodiac import (
    separation,
    steps_apart,
)
from hoshilint.common.errors import Bilingual
from hoshilint.verify.phrases import Facts, Phrasing
from hoshilint.verify.scene import NOWHERE, Outcome, Said, Scene, drift, missing

# Within this orb nobody would deny an aspect.
_TIGHT_ORB = 3.0


class _Pair(NamedTuple):
    body: str
    other: str
    stated: str | None  # the aspect that the chart itself lists
    signs: tuple[int, int] | None

    @property
    def actual(self) -> dict[str, Any]:
        return {"subject": self.body, "other": self.other, "aspect": self.stated}


def judge(said: Said, scene: Scene) -> Outcome:
    body, other = said["subject"], said["other"]
    if "aspect" in said:
        return _named_aspect(said["aspect"], body, other, scene)
    # To have "no aspect" is to have none of the major ones, while any aspect will do for having one.
    outcomes = [_named_aspect(name, body, other, scene) for name in (MAJOR_ASPECTS if said["negated"] else ASPECTS)]
    best = max(outcomes, key=lambda outcome: (outcome.holds is True, outcome.holds is None, bool(outcome.convention)))
    return best._replace(doubtful=not said["negated"] or scene.source.tradition == "jyotish")


def _named_aspect(name: str, body: str, other: str, scene: Scene) -> Outcome:
    source, target = scene.source, scene.target
    a, b = source.points.get(body, NOWHERE), target.points.get(other, NOWHERE)
    across = source.cross_aspects.get((body, other)) or target.cross_aspects.get((other, body))
    stated = source.stated_aspects.get(frozenset((body, other))) if source is target else across
    signs = None if a.sign is None or b.sign is None else (a.sign, b.sign)
    pair = _Pair(body, other, stated, signs)
    if a.longitude is None or b.longitude is None:
        return _without_degrees(name, pair, scene)
    return _by_degrees(name, pair, separation(a.longitude, b.longitude), scene)


def _without_degrees(name: str, pair: _Pair, scene: Scene) -> Outcome:
    if pair.stated:
        return Outcome(pair.stated == name, pair.actual)
    if pair.signs:
        error = _sign_error(name, pair.signs)
        if scene.source.tradition == "jyotish" or error - 30 > widened(name, scene.orbs):
            return Outcome(error == 0, pair.actual | {"signs": [SIGNS[sign] for sign in pair.signs]})
    return missing("longitude", scene.target, subject=pair.body, other=pair.other)


def _by_degrees(name: str, pair: _Pair, arc: float, scene: Scene) -> Outcome:
    orbs, off = scene.orbs, abs(arc - ASPECTS[name])
    found = pair.stated or (name if off <= orbs[name] else aspect_at(arc, orbs))
    actual = pair.actual | {"aspect": found, "separation": round(arc, 1)}
    if found:
        actual["orb"] = round(abs(arc - ASPECTS[found]), 1)
    is_by_sign = pair.signs is not None and _sign_error(name, pair.signs) == 0
    if is_by_sign and scene.source.tradition == "jyotish":
        return Outcome(True, actual)
    reach = drift(pair.body, scene.source) + drift(pair.other, scene.target)
    if found == name:
        return Outcome(True, actual, "narrow_orbs" if off + reach > _TIGHT_ORB and not pair.stated else None)
    if reach and off <= orbs[name] + reach:
        return Outcome(None, {"subject": pair.body, "other": pair.other, "missing": "birth_time"})
    generous = off <= widened(name, orbs) + reach or is_by_sign
    return scene.settle(False, actual, "wide_orbs" if generous else None)


def limits(name: str, orbs: Mapping[str, float]) -> tuple[float, ...]:
    """The orbs at which the verdict on two timed longitudes can change."""
    return _TIGHT_ORB, orbs[name], widened(name, orbs)


def _sign_error(name: str, signs: tuple[int, int]) -> float:
    """How many degrees the two signs are from making the aspect."""
    return abs(steps_apart(*signs) * 30 - ASPECTS[name])


def say_claim(it: Phrasing) -> Bilingual:
    a, b, kind = it.subject, it.far, ASPECT_NAMES.get(it.claim.get("aspect", ""), Bilingual("aspect", "アスペクト"))
    return Bilingual(f"{a.en} {it.be} in {kind.en} with {b.en}", f"{a.ja}は{b.ja}と{kind.ja}を形成して{it.iru}")


def say_actual(it: Phrasing, actual: Facts) -> Bilingual:
    a, b = it.found("subject", actual), it.found("other", actual)
    if actual["aspect"]:
        kind = ASPECT_NAMES[actual["aspect"]]
        en, ja = (f" (orb {actual['orb']:g}°)", f"（オーブ{actual['orb']:g}度）") if "orb" in actual else ("", "")
        return Bilingual(f"{a.en} is in {kind.en} with {b.en}{en}", f"{a.ja}と{b.ja}は{kind.ja}です{ja}")
    if "separation" not in actual:
        return it.two_places(actual)
    arc = f"{actual['separation']:g}"
    return Bilingual(
        f"{a.en} and {b.en} are {arc}° apart, with no aspect in orb",
        f"{a.ja}と{b.ja}は{arc}度離れており、オーブ内のアスペクトはありません",
    )
