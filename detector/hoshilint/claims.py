"""What a text says about a chart. A reader makes claims; the verifier judges them."""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any, NamedTuple

from hoshilint.relations import Relation

CLIENT, PARTNER = "", "partner"
# お相手の人物像 is the partner's chart if the data has one, and otherwise is read from the client's.
PARTNER_IF_ANY = "partner?"
NATAL, TRANSIT, PROGRESSED = "natal", "transit", "progressed"
# These have no houses of their own: their bodies move through the natal ones.
MOVING = (TRANSIT, PROGRESSED)


class Voice(StrEnum):
    ASSERTED = "asserted"
    GENERIC = "generic"
    HYPOTHETICAL = "hypothetical"
    QUESTION = "question"
    DOCTRINE = "doctrine"


class Doubt(StrEnum):
    """Why a reading may be wrong. A claim with a doubt can draw a warning, but never an error."""

    LOOSE_WORDS = "loose words"  # the words only suggest the fact: 5室には火星の影響も及ぶ
    ANTECEDENT = "antecedent"  # an argument was supplied from far back, or from among several
    PAIRING = "pairing"  # two lists do not match one for one
    TEXTBOOK = "textbook"  # it may be doctrine
    UNREAD_WORD = "unread word"  # its clause has a chart word that nothing accounts for
    WHICH_CHART = "which chart"
    WHO = "who"
    WHEN = "when"
    RETRACTED = "retracted"  # the text may only quote it, to take it back
    CONFLICT = "conflict"  # as read, its sentence contradicts itself
    NETWORK = "network"  # the trained network is unsure of it, or reads the words otherwise
    SECOND_READER = "second reader"  # the two readers disagree


class Day(NamedTuple):
    """A date, as far as its own words give it."""

    year: int | None = None
    month: int | None = None
    day: int | None = None
    part: str | None = None  # of the year, month or decade: early, mid, late, first_half, second_half, or a season
    shift: tuple[str, int] | None = None  # from the day of writing: ("year", 1) is 来年
    age: int | None = None
    years: int = 1  # that an age covers: 10 for 20代


class When(NamedTuple):
    """A stretch of time. An end that is None is open."""

    first: Day | None
    last: Day | None
    loose: bool = False  # ごろ
    context: tuple[Day, ...] = ()  # the dates around it, which supply the year or the month that it leaves out
    inherited: bool = False  # from a heading or an earlier sentence, so the present may be meant instead
    others: tuple["When", ...] = ()  # further times that may be meant


class ChartRef(NamedTuple):
    """Which chart something is in, in the text's own terms."""

    person: str = CLIENT  # or PARTNER, or what the text calls someone
    technique: str = NATAL  # or transit, progressed, return, composite, or a division such as d9
    tradition: str | None = None  # None is the report's own
    when: When | None = None  # None is the present

    @property
    def frame(self) -> str:
        """Its name in a finding."""
        own = self.technique if self.technique != NATAL or self.person else self.tradition or NATAL
        if self.person == CLIENT or own in ("composite", TRANSIT):
            return own
        return self.person if own == NATAL else f"{self.person}.{own}"


OWN = ChartRef()


class RulerOf(NamedTuple):
    """A ruler that the text does not name. Its owner is a house number, an angle, a sign or a body."""

    owner: int | str


# A body, an angle or an unnamed ruler.
Subject = str | RulerOf


class Arg(NamedTuple):
    """One argument. With no chart of its own, it is in that of the claim's first."""

    value: Any
    chart: ChartRef | None = None
    rivals: tuple[ChartRef, ...] = ()  # the other charts that the text leaves open
    remote: tuple[ChartRef, ...] = ()  # those that it speaks of elsewhere: being true there only earns a doubt
    mention: int = -1  # all that is said of one mention must hold on one chart
    stand_ins: tuple[Any, ...] = ()  # what else words that point back may mean: being true of one only earns a doubt
    is_stated: bool = True  # the text names its chart, and does not only leave it to be inferred
    unsure: tuple[ChartRef, ...] = ()  # the rivals so likely that, if one cannot be checked, the claim is in doubt


@dataclass(slots=True)
class Claim:
    """One statement, at `text[start:end]`. With no relation, it looks like a chart fact and was not understood."""

    relation: Relation | None
    start: int
    end: int
    rule: str
    args: dict[str, Arg] = field(default_factory=dict)  # by role; see relations.py
    negated: bool = False
    voice: Voice = Voice.ASSERTED
    doubts: tuple[Doubt, ...] = ()
    # Other readings of the same words. The claim is contradicted only if all of them are false too.
    alternatives: tuple["Claim", ...] = ()
    # Its sentence says that it goes by the traditional or the modern rulers, so the other scheme needs no warning.
    names_rulership: bool = False

    def get(self, role: str) -> Any:
        arg = self.args.get(role)
        return None if arg is None else arg.value

    @property
    def said(self) -> dict[str, Any]:
        return {role: arg.value for role, arg in self.args.items()}

    @property
    def source(self) -> ChartRef:
        """The chart of the first argument."""
        for arg in self.args.values():
            return arg.chart or OWN
        return OWN

    @property
    def target(self) -> ChartRef:
        """The chart that holds the other body or the house."""
        source, args = self.source, self.args
        far = args.get("other") or args.get("counted_from") or (args.get("house") if "subject" in args else None)
        if far is not None and far.chart is not None:
            return far.chart
        is_visitor = far is not None and source.technique in MOVING
        return source._replace(technique=NATAL, when=None) if is_visitor else source

    def with_args(self, **args: Arg) -> "Claim":
        return replace(self, args=self.args | args)

    def doubt(self, reason: Doubt) -> None:
        if reason not in self.doubts:
            self.doubts = (*self.doubts, reason)


class Person(NamedTuple):
    """Someone whom the text speaks of, and what the text alone suggests about them."""

    label: str
    names: tuple[str, ...] = ()
    is_client: bool = False
    is_certain: bool = False  # by a letter or by kinship; one who is certainly not the client never gets that chart
    is_alias: bool = False  # a word of kinship for someone who may be named as well


class Reading(NamedTuple):
    """All that a reader found in one text."""

    claims: list[Claim]
    # The span of the first word that only Jyotish uses, outside any passage marked as being in that tradition.
    jyotish_wording: tuple[int, int] | None = None
    people: tuple[Person, ...] = ()
    # Words that no claim used, with all that they could mean. Where none of that is true, they were not understood.
    hunches: tuple[Claim, ...] = ()
