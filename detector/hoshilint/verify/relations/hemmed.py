"""A body has malefics, or benefics, in the signs on both sides of its own."""

from itertools import product

from hoshilint.astro.jyotish.tables import BENEFICS, MALEFICS
from hoshilint.common.errors import Bilingual
from hoshilint.verify.phrases import Facts, Phrasing
from hoshilint.verify.scene import NOWHERE, Outcome, Said, Scene, missing

# The Moon is a benefic or a malefic by its phase, and Mercury by its company.
_EITHER = ("moon", "mercury")
_GRAHAS = (*MALEFICS, *BENEFICS, "moon")
_NATURES = {"malefic": Bilingual("malefics", "凶星"), "benefic": Bilingual("benefics", "吉星")}


def judge(said: Said, scene: Scene) -> Outcome:
    body, chart = said["subject"], scene.source
    signs = {point: chart.points.get(point, NOWHERE).sign for point in (*_GRAHAS, body)}
    own = signs[body]
    if own is None or None in signs.values():
        return missing("position", chart, subject=next(point for point, sign in signs.items() if sign is None))
    before, after = ([graha for graha in _GRAHAS if signs[graha] == (own + step) % 12] for step in (-1, 1))
    usual = set(MALEFICS if said["nature"] == "malefic" else BENEFICS)
    counted = usual.difference(_EITHER) if said["negated"] else usual.union(_EITHER)
    # Some schools count those in its own sign, by their degrees.
    beside = [] if said["negated"] else [graha for graha in _GRAHAS if signs[graha] == own and graha != body]
    sides = product(*(counted.intersection((*side, *beside)) for side in (before, after)))
    return Outcome(any(one != other for one, other in sides), {"subject": body, "before": before, "after": after})


def say_claim(it: Phrasing) -> Bilingual:
    a, nature = it.subject, _NATURES[it.claim["nature"]]
    return Bilingual(f"{a.en} {it.be} hemmed in by {nature.en}", f"{a.ja}は{nature.ja}に挟まれて{it.iru}")


def say_actual(it: Phrasing, actual: Facts) -> Bilingual:
    a, (before, after) = it.found("subject", actual), (_listed(it, actual[side]) for side in ("before", "after"))
    return Bilingual(
        f"the sign before {a.en} holds {before.en}, and the sign after it {after.en}",
        f"{a.ja}の一つ前の星座は{before.ja}、一つ後の星座は{after.ja}です",
    )


def _listed(it: Phrasing, bodies: list[str]) -> Bilingual:
    names = [it.name(body) for body in bodies] or [Bilingual("no planet", "惑星なし")]
    return Bilingual(" and ".join(name.en for name in names), "・".join(name.ja for name in names))
