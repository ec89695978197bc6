"""What a claim is judged in: which charts, and which bodies its unnamed rulers stand for."""

from collections.abc import Mapping
from datetime import date
from functools import cache
from typing import Any, NamedTuple

from hoshilint.astro.aspects import ORBS
from hoshilint.astro.chart import Chart
from hoshilint.astro.parts import House, Point, intercepted_signs
from hoshilint.astro.terms import ANGLES, SIGNS
from hoshilint.astro.zodiac import MODERN_RULERS, TRADITIONAL_RULERS, place_from, sign_rulers
from hoshilint.claims import RulerOf, Subject
from hoshilint.common.records import changed
from hoshilint.settings import Settings

NOWHERE = Point()

# A claim's values by role, with its unnamed rulers named, and "negated".
Said = Mapping[str, Any]
# The first and the last day.
Days = tuple[date, date]

# The furthest that the Moon moves between noon and either midnight.
_MOON_HALF_DAY = 7.7


class Outcome(NamedTuple):
    """Whether a statement holds as the chart is set, before any denial is applied. None: the chart cannot say."""

    holds: bool | None
    actual: dict[str, Any]
    # A convention under which the answer would be the opposite.
    convention: str | None = None
    # Schools differ or the words are loose, so this is never worth more than a warning.
    doubtful: bool = False


class Candidate(NamedTuple):
    """A body that a subject may mean, and the convention that it takes to mean it, if any."""

    body: str
    convention: str | None = None


class Scene(NamedTuple):
    """The chart that holds a claim's subject, and the one that holds its house or other body."""

    source: Chart
    target: Chart
    settings: Settings
    # For a period such as a dasha: each stretch that the claim's date may mean. None where it gives no time.
    times: tuple[Days, ...] | None = None

    @property
    def orbs(self) -> dict[str, float]:
        return ORBS | dict(self.settings.orbs) if self.settings.orbs else ORBS

    def stance(self, convention: str) -> str:
        return str(getattr(self.settings.conventions, convention, "warn"))

    def settle(self, holds: bool, actual: dict[str, Any], convention: str | None) -> Outcome:
        """An outcome that a convention would reverse, under the user's stance on it."""
        stance = self.stance(convention) if convention else "reject"
        if stance == "reject":
            return Outcome(holds, actual)
        if stance == "adopt" and not holds:
            return Outcome(True, actual | {"convention": convention}, convention)
        return Outcome(holds, actual, convention)


def missing(what: str, chart: Chart, *, timed: bool = False, **about: Any) -> Outcome:
    """The chart lacks `what`. If that is `timed`, an unknown birth time is the deeper reason."""
    timed = timed or about.get("subject") in ANGLES or about.get("other") in ANGLES
    return Outcome(None, about | {"missing": "birth_time" if timed and not chart.time_known else what})


def drift(body: str, chart: Chart) -> float:
    """How far the body may have been from where the chart puts it, for want of a birth time."""
    return _MOON_HALF_DAY if body == "moon" and not chart.time_known else 0.0


def counted_from(chart: Chart, sign: int) -> Chart:
    """The chart seen from a sign: that sign is house 1, and each house is a whole sign."""
    points = {
        name: Point(at, own, None if own is None else place_from(sign, own), retrograde, nakshatra)
        for name, (at, own, _, retrograde, nakshatra) in chart.points.items()
    }
    houses, cusps = _whole_signs(sign)
    return changed(chart, points=points, houses=houses, cusps=cusps, house_system="whole_sign", time_known=True)


@cache
def _whole_signs(first: int) -> tuple[dict[int, House], tuple[float, ...]]:
    signs = [(first + step) % 12 for step in range(12)]
    return {number: House(sign * 30.0, sign) for number, sign in enumerate(signs, 1)}, tuple(30.0 * s for s in signs)


def candidates(subject: Subject, chart: Chart, scene: Scene) -> list[Candidate]:
    """Every body that the subject may mean; none if the chart cannot say."""
    return rulers(subject.owner, chart, scene) if isinstance(subject, RulerOf) else [Candidate(subject)]


def owned_house(owner: int | str, chart: Chart) -> int | None:
    """The house whose rulers are the owner's: itself, or the house that an angle opens."""
    if isinstance(owner, int):
        return owner
    if owner not in ANGLES:
        return None
    sign = chart.points.get(owner, NOWHERE).sign
    if sign is None:
        return ANGLES[owner] if owner in ("asc", "dsc") or chart.tradition == "jyotish" else None
    return ANGLES[owner] if sign == chart.houses.get(ANGLES[owner], House()).sign else None


def owned_sign(owner: int | str, chart: Chart) -> int | None:
    if house := owned_house(owner, chart):
        return chart.houses.get(house, House()).sign
    return SIGNS.index(owner) if owner in SIGNS else chart.points.get(str(owner), NOWHERE).sign


def rulers(owner: int | str, chart: Chart, scene: Scene) -> list[Candidate]:
    """The rulers of a house, an angle, a sign or a body's sign: those that the chart is set to come first."""
    house, sign = owned_house(owner, chart), owned_sign(owner, chart)
    stated = chart.houses.get(house or 0, House()).rulers
    if sign is None:
        return [Candidate(body) for body in stated or ()]
    rulership = chart.rulership
    if rulership == "both":
        conventions = scene.settings.conventions
        if "reject" in (conventions.modern_rulers, conventions.traditional_rulers):
            rulership = "traditional" if conventions.modern_rulers == "reject" else "modern"
    found: dict[str, str | None] = dict.fromkeys(stated or sign_rulers(sign, rulership))
    if chart.tradition == "western":
        others = [(TRADITIONAL_RULERS[sign], "traditional_rulers"), (MODERN_RULERS[sign], "modern_rulers")]
        for inner in intercepted_signs(chart.houses, owner) if isinstance(owner, int) else ():
            usual = sign_rulers(inner, rulership)
            for body, scheme in (
                (MODERN_RULERS[inner], "modern_rulers"),
                (TRADITIONAL_RULERS[inner], "traditional_rulers"),
            ):
                if body in usual or scene.stance(scheme) != "reject":
                    others.append((body, "intercepted_signs"))
        for body, convention in others:
            if body not in found and (stance := scene.stance(convention)) != "reject":
                found[body] = None if stance == "adopt" else convention
    return [Candidate(*pair) for pair in found.items()]
