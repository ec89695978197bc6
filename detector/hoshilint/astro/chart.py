"""The chart that a report is judged against."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date, datetime
from os import PathLike
from pathlib import Path
from typing import Any

from hoshilint.astro.birth import Birth
from hoshilint.astro.calculated import shift_at
from hoshilint.astro.given import Given, is_person
from hoshilint.astro.house_systems import is_solar, is_whole_sign
from hoshilint.astro.loading import read_given
from hoshilint.astro.options import read_tradition
from hoshilint.astro.parts import House, PassedOver, Point, StatedPeriod
from hoshilint.astro.settling import settle
from hoshilint.astro.shapes.prompt import is_prompt
from hoshilint.astro.stated import Stated, resolution_of
from hoshilint.astro.stated_aspects import could_make, versions
from hoshilint.astro.stored import as_dict
from hoshilint.astro.terms import ANGLES, Tradition
from hoshilint.astro.zodiac import sign_rulers
from hoshilint.common.errors import Bilingual, InputError
from hoshilint.common.files import read_json, read_text
from hoshilint.common.records import changed
from hoshilint.sky.positions import BEYOND_LAHIRI

__all__ = ["Chart", "is_person", "read_chart_file"]

_NEED_THE_TIME = {*ANGLES, "fortune"}
_OTHER_CHARTS = Bilingual("the two charts' positions do not make them", "2つのチャートの位置と合いません")


@dataclass(frozen=True, kw_only=True, repr=False)
class Chart:
    """A calculated chart. Make one with `Chart.load` or `Chart.from_dict`, and read it with `to_dict`.

    It never changes, so threads may share it.
    """

    tradition: Tradition
    tradition_assumed: bool  # Western only because nothing said otherwise
    rulership: str
    house_system: str | None
    time_known: bool
    complete: bool
    points: dict[str, Point]
    variants: dict[str, Point]  # the mean node beside the true one, and the like
    houses: dict[int, House]
    cusps: tuple[float, ...] | None
    stated_aspects: dict[frozenset[str], str]
    frames: dict[str, "Chart"]
    sidereal: bool
    ayanamsa: str
    as_of: date | None  # the day on which the report was written
    other_cusps: dict[str, tuple[float, ...]]  # by system, where the house system was assumed
    cross_aspects: dict[tuple[str, str], str]  # in a frame: (its body, the natal body) -> the stated aspect
    periods: tuple[StatedPeriod, ...]
    yogas: tuple[str, ...]
    known_resolution: float | None  # where the longitudes' own digits do not show it
    # These identify a person, or may, so `to_dict` leaves them out.
    names: tuple[str, ...] = field(compare=False)
    birth: Birth | None = field(compare=False)
    passed_over: tuple[PassedOver, ...] = field(compare=False)
    given: Given = field(compare=False)

    @classmethod
    def load(cls, path: str | PathLike[str], *, tradition: str | None = None) -> "Chart":
        """Read a file of JSON in any shape that `from_dict` knows, or of a prompt's Japanese lines."""
        data = read_chart_file(Path(path))
        try:
            return cls.from_dict(data, tradition=tradition)
        except InputError as error:
            raise error.within(str(path)) from None

    @classmethod
    def from_dict(cls, data: Mapping[str, Any], *, tradition: str | None = None) -> "Chart":
        """Read hoshilint's own form, a chart library's or an application's. `tradition` is for data that names none.

        A malformed or self-contradictory chart is a ValueError that names the field.
        """
        default = None if tradition is None else read_tradition(tradition, "tradition")
        return _build(read_given(data), default)

    def to_dict(self) -> dict[str, Any]:
        """Plain data with everything derived, which `from_dict` reads back. It has no names and no birth."""
        return as_dict(self)

    def defaulting_to(self, tradition: Tradition | None) -> "Chart":
        """The chart as it would have been read with this default tradition."""
        return _build(self.given, tradition) if tradition and self.tradition_assumed else self

    def dated(self, as_of: date | None) -> "Chart":
        """The same chart, for a report written on that day. None changes nothing."""
        if as_of is None:
            return self
        frames = {name: frame.dated(as_of) for name, frame in self.frames.items()}
        return changed(self, as_of=as_of, frames=frames, given=self.given.dated(as_of))

    def derived(self, stated: Stated, **options: Any) -> "Chart":
        """Another chart of the same person, with this one's conventions unless `options` (fields of Given) differ."""
        tradition = options.get("tradition", self.tradition)
        inherited = Given(
            stated,
            tradition=tradition,
            rulership=self.rulership if tradition == self.tradition else None,
            time_known=self.time_known,
            names=self.names,
            as_of=self.as_of,
            birth=self.birth,
            sidereal=self.sidereal,
            ayanamsa=self.ayanamsa,
        )
        return _build(changed(inherited, **options), None)

    def __repr__(self) -> str:
        return f"<Chart: {self.tradition}, {len(self.points)} points, {len(self.houses)} houses>"

    @property
    def born(self) -> datetime | None:
        """Noon stands in if only the day is known."""
        return self.birth.time if self.birth else None

    @property
    def resolution(self) -> float:
        """The step, in degrees, to which the longitudes seem to have been rounded."""
        return self.known_resolution or resolution_of(self.points)

    @property
    def beyond_lahiri(self) -> float:
        """What to add to this chart's longitudes before comparing them with the sky's sidereal ones."""
        return BEYOND_LAHIRI[self.ayanamsa] if self.sidereal else 0.0

    def shift_at(self, jd: float) -> float:
        """What to take from a tropical longitude at that moment to have it in this chart's zodiac."""
        return shift_at(jd, self.ayanamsa, sidereal=self.sidereal)

    @property
    def whole_sign(self) -> bool:
        """Whether each house is one sign, so that no body is near enough to a cusp to cross it."""
        return self.tradition == "jyotish" or is_whole_sign(self.house_system)

    def rulers(self, number: int) -> tuple[str, ...]:
        """A house's rulers, as the chart is set."""
        house = self.houses.get(number, House())
        return house.rulers or (() if house.sign is None else sign_rulers(house.sign, self.rulership))


def read_chart_file(path: Path) -> Any:
    """The JSON in a file, or its text if that is a prompt's."""
    try:
        return read_json(path)
    except InputError:
        if is_prompt(text := read_text(path)):
            return text
        raise


def _build(given: Given, default: Tradition | None) -> Chart:
    tradition = given.tradition or default or "western"
    rulership = given.rulership or ("traditional" if tradition == "jyotish" else "both")
    sidereal = tradition == "jyotish" if given.sidereal is None else given.sidereal
    assumed = changed(
        given, tradition=tradition, rulership=rulership, sidereal=sidereal, time_known=given.time_known is not False
    )
    settled, cusps = settle(assumed)
    stated = settled.stated
    if not settled.time_known:
        cusps = _forget_birth_time(stated, cusps, keep_houses=is_solar(settled.house_system))
    parent = changed(assumed, time_known=settled.time_known)
    return Chart(
        tradition=tradition,
        tradition_assumed=not (given.tradition or default),
        rulership=rulership,
        house_system=settled.house_system,
        time_known=bool(settled.time_known),
        complete=given.complete,
        points=stated.points,
        variants=stated.variants,
        houses=stated.houses,
        cusps=cusps,
        stated_aspects=stated.aspects,
        frames={name: _build_frame(name, frame, parent, stated) for name, frame in given.frames.items()},
        sidereal=sidereal,
        ayanamsa=given.ayanamsa or "lahiri",
        as_of=given.as_of,
        other_cusps=settled.other_cusps if cusps else {},
        cross_aspects=given.cross_aspects,
        periods=given.periods,
        yogas=given.yogas,
        known_resolution=settled.resolution,
        names=given.names,
        birth=given.birth,
        passed_over=tuple(stated.passed_over),
        given=given,
    )


def _build_frame(name: str, given: Given, parent: Given, natal: Stated) -> Chart:
    try:
        frame = _build(given.inheriting(name, parent), None)
    except InputError as error:
        raise error.within(f"frames.{name}") from None
    if not frame.cross_aspects:
        return frame
    crossing = {
        (own, other): aspect
        for (own, other), aspect in frame.cross_aspects.items()
        if (frame.time_known or own not in _NEED_THE_TIME) and (parent.time_known or other not in _NEED_THE_TIME)
    }
    if all(
        could_make(aspect, versions(own, frame.points, frame.variants), versions(other, natal.points, natal.variants))
        for (own, other), aspect in crossing.items()
    ):
        return changed(frame, cross_aspects=crossing)
    return changed(
        frame, cross_aspects={}, passed_over=(*frame.passed_over, PassedOver("cross_aspects", _OTHER_CHARTS))
    )


def _forget_birth_time(
    stated: Stated, cusps: tuple[float, ...] | None, *, keep_houses: bool
) -> tuple[float, ...] | None:
    """Drop what a stand-in time such as noon produced, so that nothing is judged against it."""
    stated.aspects = {pair: aspect for pair, aspect in stated.aspects.items() if _NEED_THE_TIME.isdisjoint(pair)}
    stated.points, stated.variants = (
        {
            name: point if keep_houses else point._replace(house=None)
            for name, point in group.items()
            if name not in _NEED_THE_TIME
        }
        for group in (stated.points, stated.variants)
    )
    if keep_houses:
        return cusps
    stated.houses = {}
    return None
