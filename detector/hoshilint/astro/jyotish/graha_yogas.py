"""Yogas that particular grahas form, whatever houses they rule."""

from hoshilint.astro.jyotish.kundali import Formation, Kundali, Yoga, listed, named, placed
from hoshilint.astro.jyotish.tables import BENEFICS, GRAHAS, KENDRAS, MALEFICS
from hoshilint.astro.names import SIGN_NAMES
from hoshilint.astro.terms import SIGNS
from hoshilint.astro.zodiac import NODES
from hoshilint.common.errors import Bilingual

MAHAPURUSHAS = {"ruchaka": "mars", "bhadra": "mercury", "hamsa": "jupiter", "malavya": "venus", "shasha": "saturn"}

_FIVE = tuple(MAHAPURUSHAS.values())
# The houses of Mangal dosha, each with the signs in which Mars is said to do no harm there.
_MANGAL_HOUSES = {1: (), 2: (2, 5), 4: (0, 7), 7: (3, 9), 8: (8, 11), 12: (1, 6)}


def mahapurusha(k: Kundali, body: str) -> Yoga:
    if not k.dignified(body):
        who, sign = named(body), SIGN_NAMES[SIGNS[k.sign(body)]]
        en = f"{who.en} is in {sign.en}, neither its own sign nor its exaltation"
        return Yoga([], Bilingual(en, f"{who.ja}は{sign.ja}にあり、定座でも高揚でもありません"))
    spoilt = k.combust(body) or k.together(body, "moon") or k.together(body, "sun")
    origins = (origin for origin in ("asc", "moon") if k.place(body, origin) in KENDRAS)
    return Yoga([Formation((body,), origin == "asc", spoilt, origin) for origin in origins], placed(k, body, "asc"))


def any_mahapurusha(k: Kundali) -> Yoga:
    found = [formation for body in _FIVE for formation in mahapurusha(k, body).formations]
    en = "none of the five planets is in a kendra in its own sign or exaltation"
    return Yoga(found, formed_by(found) or Bilingual(en, "ケンドラで定座または高揚となる惑星がありません"))


def gajakesari(k: Kundali) -> Yoga:
    reason = placed(k, "jupiter", "moon")
    if k.place("jupiter", "moon") not in KENDRAS:
        return Yoga([], reason)
    weak = k.debilitated("jupiter") or k.combust("jupiter") or k.dispositor("jupiter") in ("mercury", "venus")
    helped = any(k.has(body) and k.reaches(body, "jupiter") for body in ("moon", "venus", "mercury"))
    return Yoga([Formation(("moon", "jupiter"), cancelled=weak or not helped)], reason)


def budhaditya(k: Kundali) -> Yoga:
    found = [Formation(("sun", "mercury"), cancelled=k.combust("mercury"))] if k.together("sun", "mercury") else []
    return Yoga(found, placed(k, "mercury", "sun"))


def chandra_mangala(k: Kundali) -> Yoga:
    found = [Formation(("moon", "mars"), k.together("moon", "mars"))] if k.joined("moon", "mars") else []
    return Yoga(found, placed(k, "mars", "moon"))


def guru_chandala(k: Kundali) -> Yoga:
    nodes = (node for node in NODES if k.together("jupiter", node))
    found = [Formation(("jupiter", node), node == "north_node") for node in nodes]
    return Yoga(found, placed(k, "jupiter", "north_node"))


def kemadruma(k: Kundali) -> Yoga:
    if beside := [body for body in _FIVE if k.place(body, "moon") in (2, 12)]:
        return Yoga([], placed(k, beside[0], "moon"))
    origins = [origin for origin in ("moon", "asc") if k.has(origin)]
    relieved = (
        any(k.place(body, origin) in KENDRAS for body in _FIVE for origin in origins)
        or (k.has("asc") and k.place("moon") in KENDRAS)
        or k.aspects("jupiter", "moon")
    )
    reason = Bilingual("no planet is in the signs beside the Moon", "月の両隣の星座に惑星がありません")
    return Yoga([Formation(("moon",), cancelled=relieved)], reason)


def kala_sarpa(k: Kundali) -> Yoga:
    places = {body: k.place(body, "north_node") for body in GRAHAS}
    after, before = ([body for body, place in places.items() if low < place < low + 6] for low in (1, 7))
    if after and before:
        strays = listed(after if len(after) < len(before) else before)
        en = f"the other side of the nodal axis holds {strays.en}"
        return Yoga([], Bilingual(en, f"{strays.ja}がラーフとケートゥの軸の反対側にあります"))
    # A graha in a node's sign is inside for those who go by signs, and for the rest it depends on the degrees.
    rahu = k.longitude("north_node")
    sides = {(at - rahu) % 360 < 180 for body in GRAHAS if rahu is not None and (at := k.longitude(body)) is not None}
    found = Formation((*NODES, *GRAHAS), len(sides) < 2, cancelled=len(after + before) < len(GRAHAS))
    en = "all seven planets are on one side of the nodal axis"
    return Yoga([found], Bilingual(en, "7惑星すべてがラーフとケートゥの軸の片側にあります"))


def amala(k: Kundali) -> Yoga:
    found = []
    for origin in ("asc", "moon"):
        tenth = [body for body in (*GRAHAS, *NODES) if (body in GRAHAS or k.has(body)) and k.place(body, origin) == 10]
        mixed = any(body in MALEFICS for body in tenth)
        # The Moon is a benefic only while it is bright.
        found += [Formation((b,), b != "moon", mixed, origin) for b in tenth if b in (*BENEFICS, "moon")]
    en = "no benefic is in house 10 from the Lagna or the Moon"
    return Yoga(found, formed_by(found) or Bilingual(en, "ラグナからも月からも10室目に吉星がありません"))


def mangal_dosha(k: Kundali) -> Yoga:
    excused = (
        k.dignified("mars")
        or k.sign("mars") in (4, 10)
        or k.together("mars", "moon")
        or k.reaches("jupiter", "mars")
        or 1 in (k.place("jupiter"), k.place("venus"))
    )
    # North India leaves out house 2, and the south house 1.
    found = [
        Formation(("mars",), origin == "asc", excused or place < 3 or k.sign("mars") in _MANGAL_HOUSES[place], origin)
        for origin in ("asc", "moon", "venus")
        if (place := k.place("mars", origin)) in _MANGAL_HOUSES
    ]
    return Yoga(found, placed(k, "mars", "asc"))


def formed_by(formations: list[Formation]) -> Bilingual | None:
    """Who forms a yoga: by the usual definition, or failing that by a looser one."""
    chosen = [formation for formation in formations if formation.usual] or formations
    groups = [listed(bodies) for bodies in dict.fromkeys(formation.bodies for formation in chosen)]
    en, ja = ", and by ".join(group.en for group in groups), "、".join(group.ja for group in groups)
    return Bilingual(f"it is formed by {en}", f"形成しているのは{ja}です") if groups else None
