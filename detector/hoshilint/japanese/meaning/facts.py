"""What words refer to, and the facts stated of those referents.

A referent may be unknown when a fact is stated of it (7ハウスの支配星, 10ハウスにある天体) and be named later in the
sentence, so facts turn into claims only when the sentence ends.
"""

from dataclasses import dataclass, field, replace
from itertools import product
from typing import Any, Literal

from hoshilint.claims import Doubt, Voice, When
from hoshilint.japanese.syntax.words import Word
from hoshilint.relations import Relation

# A fact about the whole chart, such as a yoga, has "chart" for its subject.
Sort = Literal["body", "angle", "house", "sign", "nakshatra", "degree", "region", "chart"]

BODIES: tuple[Sort, ...] = ("body", "angle")
PLACES: tuple[Sort, ...] = ("house", "sign", "nakshatra", "degree", "region")
LONGEST_LINE = 12  # the most facts of one sentence that are compared each with each
_LONGEST_LIST = 24


@dataclass(slots=True, eq=False)
class Ref:
    sort: Sort
    value: str | None  # None until the text names it
    word: Word
    denied: bool = False  # the 火星 of 火星ではなく金星
    guessed: bool = False
    rivals: tuple["Ref", ...] = ()  # what else the words could refer to
    origin: "Ref | None" = None  # of a house: the body that it is counted from
    owner: "Ref | None" = None  # of a ruler: what it rules
    alongside: "Ref | None" = None  # of 金星と同じハウス: Venus
    named: list["Ref"] | None = None
    definition: "Fact | None" = None  # of an unknown: the first fact stated of it
    could_be_none: bool = False  # 天体 may be denied outright: 天体がありません
    is_option: bool = False  # one branch of 蟹座か獅子座, which asserts neither
    may_be_cusp: bool = False  # the sign in 7ハウス(天秤座)
    amount: dict[str, Any] | None = None  # of 4天体: its count or extent
    lead: Word | None = None  # where its words start, if before its own: 結婚の部屋

    @property
    def start(self) -> int:
        return (self.lead or self.word).start

    @property
    def end(self) -> int:
        return self.word.end

    def copy(self, **changes: Any) -> "Ref":
        """An unknown may yet be named, so its copy points at it."""
        named = [self] if self.value is None else None
        return replace(self, named=named, **changes)

    @property
    def is_unknown(self) -> bool:
        return self.value is None and all(name.is_unknown for name in self.named or ())

    @property
    def is_unnamed_ruler(self) -> bool:
        """7ハウスの支配星, before the text has said which body that is."""
        return self.owner is not None and self.is_unknown

    def resolve(self) -> list["Ref"]:
        return [ref for name in self.named for ref in name.resolve()] if self.named else [self]


@dataclass(slots=True, eq=False)
class Fact:
    """`relation` is None for "is at", which the sorts of the two referents turn into a relation."""

    rule: str
    relation: Relation | None
    clause: Word
    subject: Ref
    target: Ref | None = None
    detail: dict[str, Any] = field(default_factory=dict)  # its other roles, such as the aspect
    negated: bool = False
    doubt: Doubt | None = None
    shared: bool = False  # from a modifier that may belong to its nearest noun alone: 蟹座の太陽と月
    is_one_of_several: bool = False  # of the places given to one body
    voice: Voice = Voice.ASSERTED
    when: When | None = None  # of a period
    span: tuple[int, int] | None = None  # of the predicate
    otherwise: list["Fact"] = field(default_factory=list)

    def allow(self, relation: Relation | None, **changes: Any) -> None:
        """Adds another reading of the same words."""
        self.otherwise.append(replace(self, **{"relation": relation, "detail": {}, "otherwise": [], **changes}))

    def allow_any_tie(self, *, jyotish: bool) -> None:
        """The body may rule the house instead of sitting in it, or in Jyotish aspect it."""
        self.allow(Relation.RULES)
        if jyotish:
            self.allow(Relation.DRISHTI)

    def doubt_if(self, condition: object, reason: Doubt) -> None:
        if condition and self.doubt is None:
            self.doubt = reason

    def reaches_before(self, start: int) -> bool:
        return self.subject.start < start or (self.target is not None and self.target.start < start)


def of_sort(refs: list[Ref], *sorts: str) -> list[Ref]:
    if len(refs) < 2:  # as nearly always, and a comprehension costs a call
        return [refs[0]] if refs and refs[0].sort in sorts else []
    return [ref for ref in refs if ref.sort in sorts]


def pairs(left: list[Ref], right: list[Ref], *, in_order: bool = False) -> list[tuple[Ref, Ref]]:
    """Each with each, or for それぞれ, the first with the first."""
    if in_order and len(left) == len(right) and not any(ref.denied for ref in (*left, *right)):
        return list(zip(left, right, strict=True))
    return list(product(left[:_LONGEST_LIST], right[:_LONGEST_LIST]))


def qualify(facts: list[Fact], *, negated: bool = False, loose: bool = False) -> None:
    for fact in facts:
        fact.negated = negated
        fact.doubt_if(loose, Doubt.LOOSE_WORDS)
