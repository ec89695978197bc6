"""Jyotish doctrine that needs no more than a longitude or two."""

from hoshilint.astro.terms import NAKSHATRAS
from hoshilint.astro.zodiac import MOOLATRIKONAS, place_from, sign_at

GRAHAS = ("sun", "moon", "mars", "mercury", "jupiter", "venus", "saturn")
BENEFICS, MALEFICS = ("jupiter", "venus", "mercury"), ("sun", "mars", "saturn", "north_node", "south_node")

# The lords of the nakshatras in their order, with the years of each one's Vimshottari period.
DASHA_YEARS = {
    "south_node": 7, "venus": 20, "sun": 6, "moon": 10, "mars": 7,
    "north_node": 18, "jupiter": 16, "saturn": 19, "mercury": 17,
}  # fmt: skip
DASHA_LORDS = tuple(DASHA_YEARS)

KENDRAS, TRIKONAS, DUSTHANAS = (1, 4, 7, 10), (1, 5, 9), (6, 8, 12)
HOUSE_CLASSES = {"kendra": KENDRAS, "trikona": TRIKONAS, "dusthana": DUSTHANAS, "upachaya": (3, 6, 10, 11)}
# The house that some schools add to a class, or leave out of it.
DISPUTED_HOUSES = {"trikona": 1, "dusthana": 3}

SADE_SATI_PLACES = (12, 1, 2)

# The commonest range of degrees comes first.
MOOLATRIKONA_DEGREES = {
    "sun": ((0, 20), (4, 20)),
    "moon": ((3, 30), (4, 20)),
    "mars": ((0, 12),),
    "mercury": ((15, 20), (16, 20)),
    "jupiter": ((0, 10),),
    "venus": ((0, 15),),
    "saturn": ((0, 20),),
}

# Degrees from the Sun: when direct, when retrograde, and by a table that ignores direction.
_COMBUSTION = {
    "moon": (12, 12, 12),
    "mars": (17, 17, 17),
    "mercury": (14, 12, 13),
    "jupiter": (11, 11, 11),
    "venus": (10, 8, 9),
    "saturn": (15, 15, 15),
}
_WESTERN_COMBUSTION = (8.5, 8.0)


def nakshatra_lord(nakshatra: str) -> str:
    return DASHA_LORDS[NAKSHATRAS.index(nakshatra) % 9]


def pada_at(longitude: float) -> int:
    """The quarter of its nakshatra, from 1."""
    return _ninth_at(longitude) % 4 + 1


def is_vargottama(longitude: float) -> bool:
    """Whether the navamsha sign is the birth sign."""
    return _ninth_at(longitude) % 12 == sign_at(longitude)


def in_moolatrikona(body: str, longitude: float) -> list[bool]:
    """By each table of degrees, the commonest first."""
    in_sign = MOOLATRIKONAS.get(body) == sign_at(longitude)
    return [in_sign and low <= longitude % 30 < high for low, high in MOOLATRIKONA_DEGREES.get(body, ((0, 0),))]


def combustion_limits(body: str, *, retrograde: bool | None, jyotish: bool = True) -> tuple[float, ...]:
    """How near the Sun each school calls the body combust, the commonest first. Empty if it never is."""
    if not jyotish:
        return () if body == "sun" else _WESTERN_COMBUSTION
    if body not in _COMBUSTION:
        return ()
    direct, backward, either = _COMBUSTION[body]
    if retrograde is None:
        return direct, backward, either
    return (backward, direct, either) if retrograde else (direct, either)


def sade_sati_phase(moon_sign: int, saturn_sign: int) -> int | None:
    """1, 2 or 3 while Saturn passes the sign before the natal Moon's, that sign, and the next."""
    place = place_from(moon_sign, saturn_sign)
    return SADE_SATI_PLACES.index(place) + 1 if place in SADE_SATI_PLACES else None


def sade_sati_arcs(moon_sign: int, moon: float | None, phase: int | None) -> list[tuple[float, float]]:
    """The start and length of Saturn's path, for a phase or the whole: by signs, then by 45 degrees from the Moon."""
    starts = [moon_sign * 30 - 30.0] if moon is None else [moon_sign * 30 - 30.0, moon - 45]
    return [((start + 30 * ((phase or 1) - 1)) % 360, 30 if phase else 90) for start in starts]


def _ninth_at(longitude: float) -> int:
    """Padas and navamshas are the same 108 arcs."""
    return int(longitude * 108 / 360) % 108
