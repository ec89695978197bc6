"""Collects a sentence's facts, and holds the one operation behind の, です, brackets and labels: linking two things."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from hoshilint.astro.terms import ANGLES
from hoshilint.claims import Voice
from hoshilint.japanese.meaning import lists
from hoshilint.japanese.meaning.discourse import Discourse
from hoshilint.japanese.meaning.facts import BODIES, PLACES, Fact, Ref, of_sort, pairs
from hoshilint.japanese.scope.voice import Voices
from hoshilint.japanese.surface.layout import Segment
from hoshilint.japanese.syntax.words import Word
from hoshilint.relations import Relation

_PASSAGE = 4  # sentences

_BLOCKS = ("paragraph", "item")


class Said(NamedTuple):
    words: list[Word]
    facts: list[Fact]


class Ledger:
    def __init__(self, voices: Voices, tradition_of: Callable[[Word], str]) -> None:
        self.facts: list[Fact] = []
        self.discourse = Discourse()
        self.voices = voices
        self.clause = Word("noun", "", "", 0, 0)  # being read
        self.span: tuple[int, int] | None = None  # of its predicate
        self.words: list[Word] = []  # of the sentence
        self.origin: Ref | None = None
        self._earlier: list[Said] = []
        self._follows_heading = False
        self._tradition_of = tradition_of
        self._last_origin: Ref | None = None  # in this paragraph
        self._section_origin: Ref | None = None
        self._counts_next = False
        self._last_counted: Word | None = None

    def open(self, segment: Segment) -> None:
        is_apart = segment.opens not in ("", "line") and not (self._follows_heading and segment.opens in _BLOCKS)
        self._earlier = [] if is_apart else self.passage[1 - _PASSAGE :]
        self._follows_heading = segment.opens == "heading"
        self.words, self.facts, self.origin, self._counts_next = [], [], None, False
        if segment.opens in ("heading", "paragraph"):
            self._last_origin = self._section_origin if segment.opens == "paragraph" else None
        self.voices.open(segment)
        self.discourse.open(segment)

    def close(self, segment: Segment, *, is_date: bool) -> None:
        if segment.opens == "heading":
            self._section_origin = self._last_origin
        self.voices.close(segment)
        self.discourse.close(segment, is_date=is_date)

    @property
    def passage(self) -> list[Said]:
        """This sentence, after the last few of its paragraph and any heading just over that."""
        return [*self._earlier, Said(self.words, self.facts)]

    @property
    def jyotish(self) -> bool:
        return self._tradition_of(self.clause) == "jyotish"

    @property
    def is_counting(self) -> bool:
        return self._counts_next or self.origin is not None

    def count_from(self, origins: list[Ref]) -> None:
        """月から見て: the next house is counted from the Moon."""
        # 月のある星座から is from the Moon.
        origins = [
            ref.definition.subject if ref.sort != "body" and ref.is_unknown and ref.definition else ref
            for ref in origins
        ]
        self.origin = next((ref for ref in origins if ref.value not in ("asc", "1")), None)
        self._counts_next = True
        self._last_origin = self.origin if self.origin and self.origin.value in ("moon", "sun") else None

    def counted(self, house: Ref, *, is_last: bool) -> Ref:
        """Later houses in the paragraph may be counted from there as well, or from the Ascendant."""
        if self.origin is not None:
            is_sure = self._counts_next or house.word.kind == "count" or self._is_like_last(house.word)
            self._last_counted, rivals = house.word, () if is_sure else (house,)
            house = house.copy(origin=self.origin, rivals=rivals)
        elif (origin := self._last_origin) and not self._counts_next:
            house = house.copy(rivals=(house.copy(origin=origin),))
        self._counts_next = self._counts_next and not is_last
        if not house.origin and house.sort == "house":
            self.discourse.note_house([house])
        return house

    def as_earlier_counted(self, house: Ref, start: int) -> Ref:
        """It may be counted from a body that was made the origin before `start`."""
        origin = self._last_origin
        return house.copy(rivals=(house.copy(origin=origin),)) if origin and origin.start < start else house

    def _is_like_last(self, house: Word) -> bool:
        """月から見て、1室に土星、4室に火星."""
        last = self._last_counted
        if last is None or not last.mark == house.mark == "に":
            return False
        return not (last.root.is_verb and last.root.end <= house.start)

    def state(
        self, rule: str, relation: Relation | None, subject: Ref, target: Ref | None = None, /, **detail: Any
    ) -> Fact:
        fact = Fact(
            rule, relation, self.clause, subject, target, detail, voice=self.voices.sentence.voice, span=self.span
        )
        if fact.voice is Voice.QUESTION and any(word.kind == "asking" for word in self.clause.walk()):
            fact.voice = Voice.ASSERTED  # どの星が支配するのか takes it that one does.
        if self.voices.sentence.textbook and (relation is Relation.RULES or subject.sort == "house"):
            fact.voice = Voice.DOCTRINE
        for ref in (subject, target):
            if ref and ref.value is None and ref.definition is None:
                ref.definition = fact
        self.facts.append(fact)
        return fact

    def place(self, rule: str, subjects: list[Ref], places: list[Ref], *, in_order: bool = False) -> list[Fact]:
        """Puts bodies in places. Where there is no body, a house and a sign make a cusp."""
        sorts = sorted({place.sort for place in places if place.sort in PLACES}, key=PLACES.index)
        return [fact for sort in sorts for fact in self._place(rule, subjects, places, sort, in_order=in_order)]

    def _place(self, rule: str, subjects: list[Ref], places: list[Ref], sort: str, *, in_order: bool) -> Iterator[Fact]:
        targets = of_sort(places, sort)
        certain = [ref for ref in targets if not ref.denied]
        is_list = lists.are_several(certain) and (sort != "region" or len(subjects) > 1)
        for subject, target in pairs(subjects, targets, in_order=in_order or is_list):
            if _says_nothing(subject, target):
                continue
            if target.alongside and not target.value:
                yield self.state("same place", Relation.TOGETHER, subject, target.alongside)
                continue
            fact = self.state(rule, None, subject, target)
            if is_list and len(subjects) != len(targets):
                lists.weigh(fact, certain, is_alone=len(subjects) == 1, in_order=in_order)
            self._add_readings(fact, target, places)
            self._remember(subject, target, is_passing=rule == "modifier")
            yield fact

    def _add_readings(self, fact: Fact, place: Ref, places: list[Ref]) -> None:
        subject = fact.subject
        if place.alongside and place.alongside.start > place.start and place.alongside.sort == "body":
            fact.allow(Relation.TOGETHER, target=place.alongside)  # 同じ部屋 may be that of a body named since.
        if place.sort == "nakshatra" and subject.sort == "angle":  # ラグナ 獅子座/月 射手座/ナクシャトラ ムーラ
            fact.subject = self._moon_between(subject, place) or subject
        if place.may_be_cusp and subject.sort == "body":
            fact.otherwise += [Fact("cusp", None, self.clause, house, place) for house in of_sort(places, "house")]
        amount = subject.amount
        if amount and place.sort != "region" and len(self.discourse.recent_bodies([])) >= amount.get("count", 99):
            fact.allow(None, subject=replace(subject, amount=amount | {"extent": "at_least"}))

    def _moon_between(self, first: Ref, last: Ref) -> Ref | None:
        bodies = self.discourse.recent_bodies([])
        return next((ref for ref in bodies if ref.value == "moon" and first.start < ref.start < last.start), None)

    def state_cusps(self, places: list[Ref]) -> list[Fact]:
        """天秤座の7ハウス gives the cusp, except where a body is put there: it may be in the house's second sign."""
        if not of_sort(places, "sign") or of_sort(places, *BODIES):
            return []
        return self.place("cusp", of_sort(places, "house"), of_sort(places, "sign", "degree"), in_order=True)

    def _remember(self, subject: Ref, place: Ref, *, is_passing: bool) -> None:
        discourse = self.discourse
        if place.sort == "house" and place.value and not place.denied and not place.origin:
            discourse.site = discourse.mention([place])
        if place.sort != "sign" or place.denied:
            return
        if subject.sort == "body":
            discourse.signed = discourse.mention([subject])
        else:
            if subject not in discourse.house.refs and not (is_passing and discourse.house.refs):
                discourse.house = discourse.mention([subject])
            if place.value and self.voices.sentence.voice is Voice.ASSERTED:
                discourse.cusps[place.value] = subject

    def rules(self, rule: str, rulers: list[Ref], ruled: list[Ref], *, in_order: bool = False) -> list[Fact]:
        facts = []
        for ruler, target in pairs(rulers, ruled, in_order=in_order or len(rulers) > 1):
            fact = self.state(rule, Relation.RULES, ruler, target)
            if target.sort == "sign" and (house := self.discourse.cusps.get(target.value or "")):
                # After 7ハウスは天秤座, 天秤座の支配星 is the house's too.
                fact.target, fact.otherwise = house, [replace(fact)]
                fact.span = (target.start, max(target.end, fact.span[1] if fact.span else 0))
            if ruler.owner is None and not target.denied:
                ruler.owner = target
            facts.append(fact)
        return facts

    def identify(self, left: list[Ref], right: list[Ref], *, in_order: bool = False) -> None:
        """Names the unknowns on either side after the referents on the other."""
        if in_order and self._name_in_order(left, right):
            return
        for one, other in pairs(left, right, in_order=in_order or len(left) > 1):
            unknown, name = _unknown_and_name(one, other)
            if unknown.value is not None or name.sort == "angle" or _leads_to(name, unknown):
                continue
            if unknown.owner and unknown.owner.value == name.value and name.word.in_relative_clause and name.value:
                continue  # 太陽のディスポジター、つまり太陽がいる星座の支配星
            if name.amount and (unknown.amount or unknown.named):  # Two counts are of different bodies.
                continue
            if one.denied or other.denied:
                self.restate(unknown, name.copy(denied=True))
            else:
                self._name(unknown, name)

    def _name(self, unknown: Ref, name: Ref) -> None:
        """An unknown of an earlier sentence takes only one name, unless the cells of a row list them."""
        if self.discourse.is_earlier(unknown.start):
            if unknown.named and not self.discourse.in_cell:
                return
            self.restate(unknown, name)
        unknown.named = [*(unknown.named or ()), name]
        name.owner = name.owner or unknown.owner

    def _name_in_order(self, unknowns: list[Ref], names: list[Ref]) -> bool:
        """2室と9室にあるのは、それぞれ月と金星です."""
        facts = [fact for fact in self.facts if len(unknowns) == 1 and unknowns[0] in (fact.subject, fact.target)]
        if len(facts) != len(names) or len(names) < 2 or not unknowns[0].is_unknown:
            return False
        for fact, name in zip(facts, names, strict=True):
            fact.subject, fact.target = (name, fact.target) if fact.subject is unknowns[0] else (fact.subject, name)
            fact.doubt, fact.otherwise, fact.is_one_of_several = None, [], False
        return True

    def restate(self, unknown: Ref, name: Ref) -> None:
        """Says of a body what was said of an unknown: 支配星は火星ではない denies that Mars rules."""
        if (fact := unknown.definition) is None:
            return
        is_subject = fact.subject is unknown
        if not self.discourse.is_earlier(unknown.start):
            fact = replace(fact, span=(unknown.start, unknown.end))
        self.facts.append(replace(fact, subject=name) if is_subject else replace(fact, target=name))

    def link(self, rule: str, left: list[Ref], right: list[Ref], *, in_order: bool = False) -> list[Fact]:
        """Relates two noun phrases by their sorts alone, whichever comes first."""
        left_bodies, right_bodies = of_sort(left, *BODIES), of_sort(right, *BODIES)
        if left_bodies and right_bodies:
            self.identify(left_bodies, right_bodies, in_order=in_order)
        if left_bodies or right_bodies:
            bodies, places = (left_bodies, right) if left_bodies else (right_bodies, left)
            return self.place(rule, bodies, places, in_order=in_order)
        unknowns = [ref for ref in (*left, *right) if ref.is_unknown and not ref.alongside]
        if unknowns:
            names = [ref for ref in (*left, *right) if ref.value is not None]
            self.identify(unknowns[:1], names, in_order=in_order)
            return []
        houses, others = (left, right) if of_sort(left, "house") else (right, left)
        return self.place(rule, of_sort(houses, "house"), of_sort(others, "sign", "degree"), in_order=in_order)


def _leads_to(ref: Ref, unknown: Ref) -> bool:
    return ref is unknown or any(_leads_to(name, unknown) for name in ref.named or ())


def _unknown_and_name(one: Ref, other: Ref) -> tuple[Ref, Ref]:
    """An unknown that already stands for another gives way to that one."""
    is_first = one.value is None and (one.is_unknown or not other.is_unknown)
    unknown, name = (one, other) if is_first else (other, one)
    while unknown.named and unknown.named[0].value is None:
        unknown = unknown.named[0]
    return unknown, name


def _says_nothing(subject: Ref, place: Ref) -> bool:
    """A house in a house, MC in the house that it opens, or Venus in 金星と同じハウス."""
    if subject.sort == place.sort:
        return True
    if (subject.sort, place.sort) == ("angle", "house") and place.value == str(ANGLES[str(subject.value)]):
        return True
    return not place.value and place.alongside is not None and place.alongside.value == subject.value
