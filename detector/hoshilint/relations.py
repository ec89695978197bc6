"""The kinds of claim, as data. Keys, labels, settings and the second reader's schema are all made from this table."""

from collections.abc import Collection
from enum import StrEnum
from functools import cache
from typing import NamedTuple

from hoshilint.astro.terms import ANGLES, ASPECTS, BODIES, NAKSHATRAS, SIGNS
from hoshilint.common.errors import Bilingual

# A new or full moon stands wherever a body can: 蟹座の新月.
LUNATIONS = {"new_moon": 0, "full_moon": 180}
POINTS = (*BODIES, *ANGLES, *LUNATIONS)
QUALITIES = ("fire", "earth", "air", "water", "cardinal", "fixed", "mutable", "masculine", "feminine")
HALVES = ("upper", "lower", "east", "west", "first_quadrant", "second_quadrant", "third_quadrant", "fourth_quadrant")
HOUSE_CLASSES = ("kendra", "trikona", "dusthana", "upachaya", "succedent", "cadent")
PHASES = ("new", "crescent", "first_quarter", "gibbous", "full", "disseminating", "last_quarter", "balsamic")
KARAKAS = ("atma", "amatya", "bhratri", "matri", "pitri", "putra", "gnati", "dara", "yoga")
YOGAS = (
    "ruchaka", "bhadra", "hamsa", "malavya", "shasha", "gajakesari", "budhaditya", "chandra_mangala", "guru_chandala",
    "raja", "dhana", "dharma_karma", "viparita", "neechabhanga", "kemadruma", "kala_sarpa", "amala", "mangal_dosha",
    "mahapurusha",
)  # fmt: skip

# What each role holds: one of some identifiers, or a kind of number. A key names the roles in this order.
ROLES: dict[str, tuple[str, ...] | type] = {
    "subject": POINTS,
    "other": POINTS,
    "house": int,  # as written, so 13 can occur
    "sign": SIGNS,
    "aspect": tuple(ASPECTS),
    "dignity": ("domicile", "exaltation", "detriment", "fall", "moolatrikona"),
    "degree": float,
    "nakshatra": NAKSHATRAS,
    "topic": ("dasha", "yoga", "interception"),
    "quality": QUALITIES,
    "half": HALVES,
    "house_class": HOUSE_CLASSES,
    "phase": (*PHASES, "waxing", "waning"),
    "figure": ("t_square", "grand_trine", "grand_cross", "yod", "kite"),
    "members": tuple,  # of bodies
    "karaka": KARAKAS,
    "yoga": YOGAS,
    "nature": ("benefic", "malefic"),
    "lord": BODIES,
    "sub_lord": BODIES,
    "level": ("major", "sub", "either"),
    "after": BODIES,
    "pada": int,
    "stage": int,
    "count": int,
    "extent": ("about", "at_least", "at_most", "most", "least", "majority", "all"),
    "counted_from": (*BODIES, *ANGLES, *SIGNS),
    "event": ("begins", "ends", "exact"),  # of a dated claim: the change falls on the date, not only the state
    "step": float,  # the last unit written: 1 for 12度, 0.1 for 12.5度, 1/60 for 12度30分
}


class Relation(StrEnum):
    IN_HOUSE = "in_house"
    RULES = "rules"
    IN_SIGN = "in_sign"
    CUSP_SIGN = "cusp_sign"
    ASPECT = "aspect"
    RETROGRADE = "retrograde"
    EMPTY_HOUSE = "empty_house"
    TOGETHER = "together"
    DRISHTI = "drishti"
    DIGNITY = "dignity"
    DEGREE = "degree"
    DISPOSITOR = "dispositor"
    NAKSHATRA = "nakshatra"
    LUNATION = "lunation"
    QUALITY = "quality"
    TALLY = "tally"
    HEMISPHERE = "hemisphere"
    PHASE = "phase"
    INTERCEPTION = "interception"
    UNASPECTED = "unaspected"
    ORB = "orb"
    NEAR = "near"
    FIGURE = "figure"
    DASHA = "dasha"
    SADE_SATI = "sade_sati"
    PADA = "pada"
    NAKSHATRA_LORD = "nakshatra_lord"
    HOUSE_CLASS = "house_class"
    KARAKA = "karaka"
    COMBUST = "combust"
    HEMMED = "hemmed"
    VARGOTTAMA = "vargottama"
    YOGA = "yoga"
    OTHER = "other"


class Form(NamedTuple):
    """A relation's label, its roles, and what it means. In `roles`, a|b is one of the two and a? is optional."""

    label: Bilingual
    roles: str
    meaning: str
    symmetric: bool = False  # subject and other may change places
    single: str | None = None  # the role that has one value once the others are fixed; "" if only denial can clash
    jyotish: bool = False  # judged on the sidereal chart, whichever tradition the passage is in
    moves: bool = True  # the moving sky can have it, and not only a chart that is cast for a birth or a return
    by_sun: bool = False  # its judge needs the Sun as well as the bodies that the claim names
    was_other: bool = False  # settings for `other` cover it too

    def fits(self, roles: Collection[str]) -> bool:
        """Whether these are all that it needs, and no more than it takes."""
        needed, allowed = _parsed(self.roles)
        return allowed.issuperset(roles) and all(not choice.isdisjoint(roles) for choice in needed)


@cache
def _parsed(roles: str) -> tuple[list[frozenset[str]], frozenset[str]]:
    needed = [frozenset(role.split("|")) for role in roles.split() if not role.endswith("?")]
    return needed, frozenset(roles.replace("|", " ").replace("?", "").split())


def _form(en: str, ja: str, roles: str, meaning: str, single: str | None = None, **flags: bool) -> Form:
    return Form(Bilingual(en, ja), roles, meaning, single=single, **flags)


# fmt: off
FORMS: dict[str, Form] = {
    Relation.IN_HOUSE: _form("in a house", "在室", "subject house counted_from? event?",
        "subject sits in the house", "house"),
    Relation.RULES: _form("rules", "支配", "subject house|other|sign counted_from?",
        "subject rules the house, the angle (other) or the sign", "subject", moves=False),
    Relation.IN_SIGN: _form("in a sign", "星座", "subject sign event?",
        "subject is in the sign", "sign"),
    Relation.CUSP_SIGN: _form("cusp sign", "カスプの星座", "house sign counted_from?",
        "the house begins in the sign", "sign", moves=False),
    Relation.ASPECT: _form("aspect", "アスペクト", "subject other aspect? event?",
        "a Western aspect joins the two", "aspect", symmetric=True),
    Relation.RETROGRADE: _form("retrograde", "逆行", "subject event?",
        "subject is retrograde; negated, it is direct", ""),
    Relation.EMPTY_HOUSE: _form("empty house", "天体のないハウス", "house counted_from?",
        "no planet is in the house", ""),
    Relation.TOGETHER: _form("together", "同居", "subject other",
        "the two share a house or a sign; this is also a Jyotish conjunction", symmetric=True),
    Relation.DRISHTI: _form("drishti", "ドリシュティ", "subject house|sign|other counted_from?",
        "subject casts a Jyotish aspect on it", jyotish=True),
    Relation.DIGNITY: _form("dignity", "品位", "subject dignity",
        "subject has the dignity"),
    Relation.DEGREE: _form("degree", "度数", "subject|house degree sign? step? counted_from?",
        "subject, or the house's cusp, is at this degree of its sign"),
    Relation.DISPOSITOR: _form("dispositor", "ディスポジター", "subject other",
        "other rules the sign that subject is in", moves=False),
    Relation.NAKSHATRA: _form("nakshatra", "ナクシャトラ", "subject nakshatra",
        "subject is in the nakshatra", "nakshatra", jyotish=True),
    Relation.LUNATION: _form("new or full moon", "新月・満月", "subject",
        "subject, new_moon or full_moon, falls on the date"),
    Relation.QUALITY: _form("element or modality", "エレメント・区分", "subject quality",
        "subject is in a sign of this element, modality or polarity"),
    Relation.TALLY: _form("tally", "天体の数", "quality|sign|house|half|house_class count? extent?",
        "so many planets are there; with no extent, exactly count"),
    Relation.HEMISPHERE: _form("hemisphere", "半球・象限", "subject half",
        "subject is in this half or quadrant of the chart"),
    Relation.PHASE: _form("Moon's phase", "月相", "phase",
        "the Moon is in this phase", by_sun=True),
    Relation.INTERCEPTION: _form("interception", "インターセプト", "sign house?",
        "the sign is intercepted, in that house", was_other=True, moves=False),
    Relation.UNASPECTED: _form("unaspected", "ノーアスペクト", "subject",
        "subject makes no major aspect", moves=False),
    Relation.ORB: _form("orb", "オーブ", "subject other degree aspect? extent? step?",
        "the aspect between the two is this many degrees from exact", symmetric=True),
    Relation.NEAR: _form("near", "近接", "subject other",
        "subject is on or beside the angle or the body", symmetric=True),
    Relation.FIGURE: _form("aspect pattern", "複合アスペクト", "figure members? subject?",
        "the chart has the figure, made by these members, with subject at its apex"),
    Relation.DASHA: _form("dasha", "ダシャー", "lord|level sub_lord? after? stage? event?",
        "the Vimshottari period runs, begins or ends at the time, or follows that of after; stage 0 is at birth; "
        "with no lord, it is the present one",
        jyotish=True, was_other=True, moves=False),
    Relation.SADE_SATI: _form("sade sati", "サディサティ", "subject stage? event?",
        "Saturn's sade sati, or its stage from 1 to 3, runs, begins or ends at the time", jyotish=True, moves=False),
    Relation.PADA: _form("pada", "パダ", "subject pada",
        "subject is in this quarter of its nakshatra", "pada", jyotish=True),
    Relation.NAKSHATRA_LORD: _form("nakshatra lord", "ナクシャトラの支配星", "subject|nakshatra other",
        "other is the lord of the nakshatra, or of the one that subject is in", jyotish=True),
    Relation.HOUSE_CLASS: _form("class of house", "ハウスの分類", "subject house_class counted_from?",
        "subject sits in a house of this class; kendra is also angular"),
    Relation.KARAKA: _form("karaka", "カーラカ", "subject karaka",
        "subject is this chara karaka, or the yogakaraka", jyotish=True, moves=False),
    Relation.COMBUST: _form("combustion", "コンバスト", "subject",
        "subject is combust", by_sun=True),
    Relation.HEMMED: _form("hemming", "挟まれた配置", "subject nature",
        "subject has planets of that nature in the signs on both sides of it", jyotish=True, moves=False),
    Relation.VARGOTTAMA: _form("vargottama", "ヴァルゴッタマ", "subject",
        "subject is in the same sign in the birth chart and the navamsha", jyotish=True, moves=False),
    Relation.YOGA: _form("yoga", "ヨーガ", "yoga counted_from?",
        "the chart has the yoga", jyotish=True, was_other=True, moves=False),
    Relation.OTHER: _form("other", "その他", "topic",
        "a statement about this topic that no other relation can hold", moves=False),
}
# fmt: on
