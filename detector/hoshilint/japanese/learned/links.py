"""What the network can say of two mentions."""

from enum import IntEnum
from typing import Literal, NamedTuple

# A `lord` is the ruler of a place, whether or not the text names it. A `place` is a house or an angle.
Sort = Literal["body", "lord", "place", "sign"]
SORTS: tuple[Sort, ...] = ("body", "lord", "place", "sign")


class Stance(IntEnum):
    UNSAID = 0
    AFFIRMED = 1
    DENIED = 2
    ELSEWHERE = 3  # supposed, asked, or said of another chart


class Link(NamedTuple):
    subjects: tuple[Sort, ...]
    targets: tuple[Sort, ...] = ()  # none for a state of its subject
    is_mutual: bool = False

    def fits(self, subject: Sort, target: Sort) -> bool:
        return subject in self.subjects and target in (self.targets or (subject,))


class Thing(NamedTuple):
    sort: Sort
    name: str


class Tie(NamedTuple):
    link: str
    subject: Thing
    target: Thing  # the subject again, for a state

    @property
    def is_of_lord(self) -> bool:
        return "lord" in (self.subject.sort, self.target.sort)


class Found(NamedTuple):
    tie: Tie
    stance: Stance
    chance: float


_STAR: tuple[Sort, ...] = ("body", "lord")
_POINT: tuple[Sort, ...] = (*_STAR, "place")

# The trained weights have one output for each, in this order.
LINKS = {
    "in": Link(_STAR, ("place",)),
    "rules": Link(("body",), ("place",)),
    "sign": Link(_POINT, ("sign",)),
    "counted": Link(_STAR, ("place",)),  # in a house that is not counted from the Ascendant
    "origin": Link(("place",), ("body",)),  # what that house is counted from
    "drishti": Link(_STAR, _POINT),
    "together": Link(_STAR, _STAR, is_mutual=True),
    **dict.fromkeys(("conjunction", "opposition", "square", "trine", "sextile"), Link(_POINT, _POINT, is_mutual=True)),
    **dict.fromkeys(("retro", "exalted", "debilitated", "own_sign"), Link(_STAR)),
    "empty": Link(("place",)),
}
