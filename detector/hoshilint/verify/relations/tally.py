"""So many planets are in an element, a sign, a house or a part of the wheel."""

from itertools import chain
from typing import Any

from hoshilint.astro.patterns.tallies import Place, Tally, each_tally
from hoshilint.common.errors import Bilingual
from hoshilint.verify.fact_names import (
    HALF_NAMES,
    HOUSE_CLASS_NAMES,
    QUALITY_NAMES,
)
from hoshilint.verify.phrases import Facts, Phrasing
from hoshilint.verify.scene import Outcome, Said, Scene, missing
from hoshilint.verify.schools import by_schools

_PLACE_ROLES = ("quality", "sign", "house", "half", "house_class")
_AMOUNTS = {
    None: Bilingual("{0}", "{0}個"),
    "about": Bilingual("about {0}", "約{0}個"),
    "at_least": Bilingual("at least {0}", "{0}個以上"),
    "at_most": Bilingual("at most {0}", "{0}個以下"),
    "most": Bilingual("the largest", "最多"),
    "least": Bilingual("the smallest", "最少"),
    "majority": Bilingual("half or more", "半数以上"),
    "all": Bilingual("all of them", "全部"),
}


def judge(said: Said, scene: Scene) -> Outcome:
    place, chart = _place(said), scene.source
    found = each_tally(chart, place)
    if (usual := next(found, None)) is None:
        return (
            missing("planets", chart)
            if "quality" in said or "sign" in said
            else missing("occupants", chart, timed=True)
        )
    actual: dict[str, Any] = {"members": list(usual.members[place]), "counted": len(usual.counted)}
    if said.get("extent") in ("most", "least"):
        pick = max if said["extent"] == "most" else min
        rival = pick(usual.members, key=lambda other: len(usual.members[other]))
        actual |= {"rival": rival, "rival_count": len(usual.members[rival])} if rival != place else {}
    return Outcome(by_schools(said, (_fits(said, tally, place) for tally in chain([usual], found))), actual)


def _place(said: Facts) -> Place:
    place: Place = next(said[role] for role in _PLACE_ROLES if role in said)
    return place


def _amount(said: Facts) -> tuple[str | None, int]:
    """With no number, it only says that there are some."""
    return said.get("extent", None if "count" in said else "at_least"), said.get("count", 1)


def _fits(said: Said, tally: Tally, place: Place) -> bool:
    (extent, count), found = _amount(said), len(tally.members[place])
    sizes = [len(members) for members in tally.members.values()]
    return {
        None: found == count,
        "about": abs(found - count) <= 1,
        "at_least": found >= count,
        "at_most": found <= count,
        "most": found == max(sizes),
        "least": found == min(sizes),
        "majority": 2 * found >= len(tally.counted),
        "all": found == len(tally.counted),
    }[extent]


def _named(it: Phrasing, place: Place) -> Bilingual:
    if isinstance(place, str) and (kind := QUALITY_NAMES.get(place) or HOUSE_CLASS_NAMES.get(place)):
        return Bilingual(f"{kind.en} {'signs' if place in QUALITY_NAMES else 'houses'}", kind.ja)
    return HALF_NAMES.get(str(place)) or it.name(place)


def say_claim(it: Phrasing) -> Bilingual:
    place, (extent, count) = _named(it, _place(it.claim)), _amount(it.claim)
    en, ja = (pattern.format(count) for pattern in _AMOUNTS[extent])
    return Bilingual(f"the count of planets in {place.en} {it.be} {en}", f"{place.ja}にある天体は{ja}{it.da}")


def say_actual(it: Phrasing, actual: Facts) -> Bilingual:
    place, who = _named(it, _place(it.claim)), it.names(actual["members"])
    count, of = len(actual["members"]), actual["counted"]
    en, ja = (f" ({who.en})", f"（{who.ja}）") if count else ("", "")
    en, ja = f"the count in {place.en} is {count} of {of}{en}", f"{place.ja}にある天体は{of}個中{count}個{ja}"
    if "rival" in actual:
        rival, count = _named(it, actual["rival"]), actual["rival_count"]
        en, ja = f"{en}, against {count} in {rival.en}", f"{ja}、{rival.ja}は{count}個"
    return Bilingual(en, f"{ja}です")
