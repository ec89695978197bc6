"""Keeps track of what a report has mentioned, when, and what it is now about."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from hoshilint.japanese.meaning.facts import BODIES, Ref, of_sort
from hoshilint.japanese.surface.layout import Segment
from hoshilint.relations import Relation

# A referent that is more sentences back than this is only a guess.
_REACH = 4


@dataclass(slots=True)
class Mention:
    refs: list[Ref]
    sentence: int = -100
    order: int = 0
    is_doubtful: bool = False

    @property
    def values(self) -> tuple[str | None, ...]:
        return tuple(ref.value for ref in self.refs)


@dataclass(slots=True)
class Section:
    """What a heading is about."""

    level: int
    subject: list[Ref] = field(default_factory=list)
    house: list[Ref] = field(default_factory=list)


class Mentions:
    def __init__(self) -> None:
        self.sections = [Section(0)]
        self.label: list[Ref] = []  # the bare noun phrase just before, as in 太陽: 蟹座
        self.slot: Ref | None = None  # an unknown that the next lines list, as under 10ハウスの天体:
        self.listed: Relation | None = None  # what the next lines' pairs mean, as under ドリシュティ
        self.epithets: dict[str, str] = {}  # the body that the text has called the star of each theme
        self._line_start = 0
        self._carried: list[Ref] = []  # the subject before the last heading
        self._named: set[str | None] = set()  # every body that has been a subject
        self._sentence = self._order = self._paragraph_order = 0
        self._start_sentence(Segment(0, 0))
        self._forget()

    def _start_sentence(self, segment: Segment) -> None:
        self._sentence += 1
        self.started = segment.label[0] if segment.label else segment.start
        self._segment = segment
        self.starts_line, self.in_cell = bool(segment.opens), segment.in_table
        self.in_heading = segment.opens == "heading"
        self.has_label = False
        self.after_other_label = False  # as in キーワード: 蟹座
        self.after_condition = False  # the clause before ended in なら or たら

    def _forget(self) -> None:
        self.subject = Mention([])
        self.rival = Mention([])  # the subject before, in this sentence, where the next clause could mean either
        self.house = Mention([])  # the house or angle that is the topic
        self.site = Mention([])  # the last house that something was in
        self.sign = Mention([])
        self.nakshatra = Mention([])
        self.asked = Mention([])  # the unknown of a question
        self.signed = Mention([])  # the last body whose sign was given
        self.ruled = Mention([])  # the owner of the last ruler
        self.partner = Mention([])  # the other end of the last aspect
        self.pair = Mention([])  # what 前者 and 後者 pick from
        self.row: list[Ref] = []  # the bodies and angles since the row began
        self.row_region: list[Ref] = []  # the element or the like that the row is about
        self.row_aspect: str | None = None  # named in a cell, before the bodies that it joins
        self.row_relation: Relation | None = None  # between each header and its cell
        self.cusps: dict[str, Ref] = {}  # the house or angle that each sign was last said to open
        self._houses = [Mention([])]  # in any role, the latest last
        self._bodies: list[Mention] = []
        self._subjects: list[Mention] = []  # before the present one
        self._undisplaced: list[Mention] = []  # those of them that no new topic has displaced

    def open(self, segment: Segment) -> None:
        self._start_sentence(segment)
        if not segment.opens:
            return
        self._line_start = segment.start
        if segment.opens == "heading" or (segment.opens == "paragraph" and self._bodies):
            self.listed = None
        if segment.opens != "line":
            self._undisplaced, self._paragraph_order = [], self._order
        if segment.opens in ("heading", "row"):
            self._start_afresh(segment)
        self._return_to_heading(is_new_block=segment.opens != "line")

    def _start_afresh(self, segment: Segment) -> None:
        self._carried = self.subject.refs if segment.opens == "heading" else []
        self._forget()
        is_subtitle = segment.level > self.sections[-1].level
        self.label, self.slot = self.label if is_subtitle else [], None
        if segment.opens == "heading":
            while self.sections[-1].level >= segment.level:
                self.sections.pop()
            self.sections.append(replace(self.sections[-1], level=segment.level))

    def _return_to_heading(self, *, is_new_block: bool) -> None:
        """What the heading is about counts as said in the sentence before. A mere line keeps a topic of its own."""
        section = self.sections[-1]
        if section.house and (is_new_block or not self.house.refs):
            self.house = replace(self.mention(section.house), sentence=self._sentence - 1)
        if section.subject and (is_new_block or not self.subject.refs):
            self.rival, self.subject = self.subject, replace(self.mention(section.subject), sentence=self._sentence - 1)

    def close(self, segment: Segment, *, is_date: bool = False) -> None:
        if segment.opens == "heading":
            section = self.sections[-1]
            section.subject = self.subject.refs if self.has_subject else section.subject
            if is_date and not section.subject:  # 【11月9日から】乙女座に入ります
                self.subject = self.mention([ref.copy(guessed=len(self._named) > 2) for ref in self._carried])
            if houses := [mention for mention in (*self._houses, self.house) if self.is_current(mention)]:
                section.house = self.recall(self.house if len(self.house.refs) > 1 else houses[0], *houses)

    @contextmanager
    def digress(self, host: list[Ref]) -> Iterator[None]:
        before = self.subject, self.rival, self.house, self.label, self.has_label
        after_other_label = self.after_other_label
        self.label = host
        self.take_up(host, displaces=True)
        yield
        self.after_other_label = after_other_label
        if host:
            self.subject, self.rival, self.house, self.label, self.has_label = before

    def mention(self, refs: list[Ref]) -> Mention:
        self._order += 1
        return Mention(refs, self._sentence, self._order)

    def note_body(self, body: Ref) -> None:
        self._bodies = [*self._bodies[-7:], self.mention([body])]

    def note_house(self, houses: list[Ref]) -> None:
        self._houses = [*self._houses[-3:], self.mention(houses)]

    def take_up(self, refs: list[Ref], *, displaces: bool) -> None:
        """Makes these the topic. は displaces the old subject; after が, a clause with none may go back to it."""
        if not refs:
            return
        refs = [ref for ref in refs if not ref.denied]
        if self.in_cell and self.starts_line:
            self.row_region = of_sort(refs, "region")
        if houses := [ref for ref in of_sort(refs, "house", "angle") if ref.value]:
            self.house = self.mention(houses)
        if bodies := [ref for ref in of_sort(refs, *BODIES) if ref.value or ref.owner or ref.named]:
            self._change_subject(bodies, displaces=displaces)
        elif displaces and any(map(_is_of_period, refs)):
            self.rival, self.subject = Mention([]), self.mention([])

    def _change_subject(self, bodies: list[Ref], *, displaces: bool) -> None:
        stays = not displaces and self.subject.order > self._paragraph_order
        self.rival = self.subject if stays and self.has_subject else Mention([])
        self._undisplaced = [*self._undisplaced[-1:], self.subject] if stays else []
        self._subjects = [*self._subjects[-2:], self.subject]
        self.subject = self.mention(bodies)
        self._named.update(ref.value for ref in bodies)

    def lose_track(self) -> None:
        """Something that may be a body has been spoken of, so the last subject is no longer safe to go back to."""
        self.subject = replace(self.subject, is_doubtful=True)

    def is_earlier(self, start: int) -> bool:
        """Whether a word is of an earlier sentence or cell. A cell's header, though it stands far back, is not."""
        header = self._segment.label
        return start < self._segment.start and not (header and header[0] <= start < header[1])

    def in_header(self, start: int) -> bool:
        return start < self._segment.start and not self.is_earlier(start)

    def age(self, mention: Mention) -> int:
        return self._sentence - mention.sentence

    def is_current(self, mention: Mention) -> bool:
        return mention.sentence == self._sentence

    def is_near(self, mention: Mention) -> bool:
        """All of a row is."""
        return self._sentence - mention.sentence <= _REACH or (self.in_cell and bool(mention.refs))

    @property
    def has_subject(self) -> bool:
        """Whether this sentence has had one."""
        return self.subject.sentence == self._sentence

    @property
    def house_age(self) -> int:
        """Of the last that was named, in any role."""
        return self.age(self._houses[-1])

    @property
    def is_about_house(self) -> bool:
        return self.house.order > self.subject.order

    def recall(self, mention: Mention, *rivals: Mention) -> list[Ref]:
        """The referents, carrying the doubt that distance and rivals cast on them."""
        is_guess = mention.is_doubtful or not self.is_near(mention)
        refs = [ref.copy(guessed=True) for ref in mention.refs] if is_guess else mention.refs
        return rivalled(refs, (ref for rival in rivals if self.is_near(rival) for ref in rival.refs))


def rivalled(refs: list[Ref], candidates: Iterable[Ref]) -> list[Ref]:
    values = {ref.value or ref for ref in refs}
    rivals = {key: ref for ref in candidates if (key := ref.value or ref) not in values}.values()
    return [ref.copy(rivals=(*ref.rivals, *rivals)) for ref in refs] if rivals else refs


def _is_of_period(ref: Ref) -> bool:
    """ダシャーの星 is none that was named."""
    return any(child.kind == "period" for child in ref.word.children)
