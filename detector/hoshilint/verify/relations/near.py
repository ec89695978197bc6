"""A body is on or beside an angle or another body."""

from hoshilint.astro.terms import ANGLES
from hoshilint.astro.zodiac import separation
from hoshilint.common.errors import Bilingual
from hoshilint.verify.phrases import Facts, Phrasing
from hoshilint.verify.places import houses_of
from hoshilint.verify.scene import NOWHERE, Outcome, Said, Scene, drift, missing

# Nobody would deny it within the first, most would say it within the second, and a few out to the third.
_TOUCHING, _NEAR, _WITHIN_REACH = 5.0, 12.0, 20.0
_TWO_SIGNS = 60.0


def judge(said: Said, scene: Scene) -> Outcome:
    body, other, source, target = said["subject"], said["other"], scene.source, scene.target
    a, b = source.points.get(body, NOWHERE), target.points.get(other, NOWHERE)
    if a.longitude is None or b.longitude is None:
        if source is target and source.stated_aspects.get(frozenset((body, other))) == "conjunction":
            return Outcome(True, {"subject": body, "other": other})
        return missing("longitude", target, subject=body, other=other)
    arc = separation(a.longitude, b.longitude)
    actual = {"subject": body, "other": other, "separation": round(arc, 1)}
    if arc <= (_TOUCHING if said["negated"] else _NEAR):
        return Outcome(True, actual)
    if _NEAR < arc <= _NEAR + drift(body, source) + drift(other, target):
        return missing("longitude", source if drift(body, source) else target, timed=True, subject="moon")
    house, angle = (houses_of(body, source, target)[0], other) if other in ANGLES else (b.house, body)
    if angle not in ANGLES:  # Between two bodies, 近く is a looser word.
        return Outcome(False, actual, doubtful=arc <= _TWO_SIGNS)
    return Outcome(False, actual, doubtful=arc <= _WITHIN_REACH or a.sign == b.sign or house == ANGLES[angle])


def say_claim(it: Phrasing) -> Bilingual:
    a, b = it.subject, it.far
    return Bilingual(f"{a.en} {it.be} near {b.en}", f"{a.ja}は{b.ja}の近くに{it.aru}")


def say_actual(it: Phrasing, actual: Facts) -> Bilingual:
    a, b = it.found("subject", actual), it.found("other", actual)
    if "separation" not in actual:
        return Bilingual(f"{a.en} is in conjunction with {b.en}", f"{a.ja}と{b.ja}はコンジャンクションです")
    arc = f"{actual['separation']:g}"
    return Bilingual(f"{a.en} and {b.en} are {arc}° apart", f"{a.ja}と{b.ja}は{arc}度離れています")
