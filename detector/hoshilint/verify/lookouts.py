"""Where a claim's verdict can change as the sky moves, so that a search judges each stretch once.

These follow the relations' judges. A test holds them to it, by judging at every instant as well.
"""

from bisect import bisect
from collections.abc import Callable, Hashable, Sequence
from functools import partial

from hoshilint.astro.parts import CUSP_ORB
from hoshilint.astro.terms import ASPECTS, SIGNS
from hoshilint.astro.zodiac import separation, sign_at, steps_apart
from hoshilint.claims import Claim
from hoshilint.relations import Relation
from hoshilint.sky.estimates import ERRORS, sure_speed
from hoshilint.sky.positions import MOTIONS
from hoshilint.sky.zones import Zones
from hoshilint.verify.relations.aspect import limits
from hoshilint.verify.scene import NOWHERE, Scene, drift
from hoshilint.verify.tracks import SIGN_ZONES, Track, house_edges

# For a moment: a view, which is equal only where the verdict is, and the days either way for which it surely lasts.
Lookout = Callable[[float], tuple[Hashable, float]]

# Further than this from an aspect, two bodies cannot make it by sign either.
_BY_SIGN = 30.0


def lookout_for(claim: Claim, tracks: Sequence[Track], scene: Scene) -> Lookout | None:
    """The `tracks` are of the subject, then of the other body if that moves too. None where nothing can be foreseen."""
    if claim.relation is Relation.ASPECT:
        return _for_aspect(claim, tracks, scene)
    if len(tracks) != 1:
        return None
    [track], cusps = tracks, scene.target.cusps
    match claim.relation:
        case Relation.RETROGRADE:
            return lambda jd: (sure_speed(track.body, jd) < 0, 0.0)
        case Relation.IN_SIGN:
            start = SIGNS.index(claim.get("sign")) * 30
            return partial(track.zone, Zones((start, start + 30)))
        case Relation.IN_HOUSE if cusps and claim.get("counted_from") in (None, "asc"):
            start, end = cusps[claim.get("house") - 1], cusps[claim.get("house") % 12]
            # Near the poles, the house before can be narrower than the five degrees.
            crowded = [cusp for cusp in cusps if (start - cusp) % 360 < CUSP_ORB]
            return partial(track.zone, Zones((start, end) if scene.target.whole_sign else house_edges([*crowded, end])))
        case Relation.IN_HOUSE | Relation.DRISHTI:
            return partial(track.zone, SIGN_ZONES)
    return None


def both(first: Lookout, second: Lookout) -> Lookout:
    def look(jd: float) -> tuple[Hashable, float]:
        (view, days), (other_view, other_days) = first(jd), second(jd)
        return (view, other_view), min(days, other_days)

    return look


def _for_aspect(claim: Claim, tracks: Sequence[Track], scene: Scene) -> Lookout | None:
    name, other = claim.get("aspect"), scene.target.points.get(claim.get("other"), NOWHERE)
    fixed = other.longitude if len(tracks) == 1 else 0.0
    if name is None or fixed is None or drift(claim.get("other"), scene.target):
        return None
    angle = ASPECTS[name]
    offs = sorted((*limits(name, scene.orbs), _BY_SIGN))
    zones = Zones(side * angle + way * off for side in (1, -1) for way in (1, -1) for off in offs)
    error = sum(ERRORS[track.body].longitude for track in tracks)
    top_speed = sum(MOTIONS[track.body].top_speed for track in tracks)

    def arc(place: Callable[[Track, float], float], jd: float) -> float:
        return place(tracks[0], jd) - (place(tracks[1], jd) if len(tracks) == 2 else fixed)

    def look(jd: float) -> tuple[Hashable, float]:
        middle, room = zones.find(arc(Track.rough_longitude, jd), error, partial(arc, Track.longitude, jd))
        off = abs(separation(middle, 0) - angle)
        if off > offs[-1]:
            return None, room / top_speed
        places, days = zip(*(track.zone(SIGN_ZONES, jd) for track in tracks), strict=True)
        signs = [*map(sign_at, places), other.sign or 0]
        return (bisect(offs, off), steps_apart(*signs[:2]) * 30 == angle), min(room / top_speed, *days)

    return look
