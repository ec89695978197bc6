"""Chart data as it was given: its facts, its options and its frames, read but not yet derived."""

import re
from dataclasses import dataclass, field
from datetime import date

from hoshilint.astro.birth import Birth
from hoshilint.astro.parts import StatedPeriod
from hoshilint.astro.stated import Stated
from hoshilint.astro.terms import Tradition
from hoshilint.common.records import changed

VERSION = 1

_TECHNIQUES = re.compile(r"transit|progressed|(lunar_)?return|composite|western|jyotish|d\d+")


@dataclass(frozen=True)
class Given:
    stated: Stated
    tradition: Tradition | None = None
    rulership: str | None = None
    house_system: str | None = None
    time_known: bool | None = None
    complete: bool = False
    frames: dict[str, "Given"] = field(default_factory=dict)
    names: tuple[str, ...] = ()
    as_of: date | None = None
    birth: Birth | None = None
    calculable: bool = False  # whether this is the chart of that birth, which may then supply what is left out
    sidereal: bool | None = None
    ayanamsa: str | None = None
    resolution: float | None = None  # only where the longitudes' own digits do not show it
    other_cusps: dict[str, tuple[float, ...]] = field(default_factory=dict)
    cross_aspects: dict[tuple[str, str], str] = field(default_factory=dict)
    periods: tuple[StatedPeriod, ...] = ()
    yogas: tuple[str, ...] = ()
    source: str | None = None  # the library that wrote it
    about: str | None = None  # the frame that the library's output is for, unless it is a birth chart

    def dated(self, as_of: date) -> "Given":
        return changed(self, as_of=as_of, frames={name: frame.dated(as_of) for name, frame in self.frames.items()})

    def inheriting(self, name: str, parent: "Given") -> "Given":
        """This frame, with what it does not say taken from the chart that holds it."""
        jyotish = name == "jyotish" or (name[:1] == "d" and name[1:].isdigit())
        tradition = self.tradition or ("jyotish" if jyotish else "western" if name == "western" else parent.tradition)
        alike, person = tradition == parent.tradition, is_person(name)
        timed = parent.time_known or person or name == "transit"
        return changed(
            self,
            tradition=tradition,
            rulership=self.rulership or (parent.rulership if alike else None),
            # A partner who is only a birth is calculated as the client is.
            house_system=self.house_system
            or (parent.house_system if alike and person and not self.stated.points and self.birth else None),
            sidereal=parent.sidereal if self.sidereal is None and alike else self.sidereal,
            ayanamsa=self.ayanamsa or parent.ayanamsa,
            time_known=timed if self.time_known is None else self.time_known,
            as_of=self.as_of or parent.as_of,
            birth=self.birth if person else parent.birth or self.birth,
            calculable=self.calculable and (person or name in ("western", "jyotish")),
        )


def is_person(frame: str) -> bool:
    """Whether a frame of this name is someone else's chart."""
    return not _TECHNIQUES.fullmatch(frame)
