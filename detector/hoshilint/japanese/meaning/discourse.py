"""What a report is talking about, for the arguments that later clauses leave out or replace with a pronoun.

Where more than one earlier referent could be meant, the others go along as rivals, and the claim is an error only
if it is false of them all.
"""

from hoshilint.japanese.meaning.facts import Ref, of_sort
from hoshilint.japanese.meaning.mentions import Mention, Mentions, rivalled


class Discourse(Mentions):
    """Chooses among the mentions. Nothing here changes them."""

    def last_subject(self) -> list[Ref]:
        """Across a full stop, a writer may go back past a が subject to the topic before it."""
        is_plain = self.has_subject or self.in_cell or self.has_label
        return self.recall(self.subject, self.rival, *([] if is_plain else self._undisplaced))

    def last_body(self) -> list[Ref]:
        """What この星 means: the subject, or a body that has been named since."""
        since = [m.refs[0] for m in self._bodies if m.order > self.subject.order and self.is_near(m)]
        subject = self.last_subject() if self.is_near(self.subject) or not since else []
        return rivalled(subject, since) if subject else rivalled(since[-1:], since)

    def subjects_before(self, present: list[Ref]) -> list[Ref]:
        """What そこに means to a new subject: the one before it."""
        earlier = [m for m in (*self._subjects, self.subject) if m.refs not in ([], present) and self.is_near(m)]
        return self.with_any_body(self.recall(earlier[-1]), present) if earlier else []

    def with_any_body(self, refs: list[Ref], apart_from: list[Ref]) -> list[Ref]:
        """The other end of an aspect, when left out, could be any body named of late."""
        return refs if self.in_cell else rivalled(refs, self.recent_bodies([*apart_from, *refs])[-3:])

    def recent_bodies(self, apart_from: list[Ref]) -> list[Ref]:
        """The distinct bodies named in the last few sentences, the latest last."""
        excluded = {ref.value for ref in apart_from}
        recent: dict[str | None, Ref] = {}
        for mention in filter(self.is_near, reversed(self._bodies)):
            recent.setdefault(mention.refs[0].value, mention.refs[0])
        return [ref for value, ref in reversed(recent.items()) if value not in excluded]

    def stand_ins(self, ref: Ref, role: str) -> tuple[object, ...]:
        """What else could have been meant, where a referent comes from earlier prose and no title gives it."""
        if ref.start >= self.started or self._is_titled(ref) or ref.word.role == "conjunct":
            return ()
        is_far = ref.start < self._line_start
        if ref.word.with_role("conjunct") or (is_far and ref.word.root.is_fragment):
            return ()
        if role == "house":
            return self._house_numbers() if is_far else ()
        if is_far:
            return (*(m.refs[0].value for m in filter(self.is_near, self._bodies)), "sun", "asc")
        recent = (m for m in self._bodies if 1 <= self.age(m) <= 2 and m.order > self._paragraph_order)
        return tuple(m.refs[0].value for m in recent)

    def _is_titled(self, ref: Ref) -> bool:
        titles = (*self.sections[-1].subject, *self.sections[-1].house, *self.label)
        return self.in_cell or self.has_label or any(title.word is ref.word for title in titles)

    def _house_numbers(self) -> tuple[int, ...]:
        houses = (ref for mention in (*self._houses, self.site) for ref in of_sort(mention.refs, "house"))
        return tuple(int(ref.value) for ref in houses if ref.value)

    def subjects_here(self) -> list[Ref]:
        """Those of this sentence's clauses, for それぞれ to go through."""
        return [ref for mention in (*self._subjects, self.subject) if self.is_current(mention) for ref in mention.refs]

    def last_list(self) -> list[Ref]:
        lists = [m.refs for m in (*self._subjects, self.subject) if len(m.refs) > 1 and self.is_near(m)]
        return lists[-1] if lists else []

    def last_two_houses(self, *, past_bodies: bool) -> list[Ref]:
        """Unless `past_bodies`, only where no body has been named since."""
        since = 0 if past_bodies else max((mention.order for mention in self._bodies), default=0)
        near = (mention.refs[0] for mention in self._houses if mention.order > since and self.is_near(mention))
        houses = list({house.value: house for house in near}.values())
        return houses[-2:] if len(houses) > 1 else []

    def signs_like(self, houses: list[Ref]) -> list[Ref]:
        """The list of signs, just before, that それぞれ pairs with these houses."""
        return self.sign.refs if self.is_current(self.sign) and len(self.sign.refs) == len(houses) > 1 else []

    def last_house(self) -> list[Ref]:
        """What ここ or この部屋 means: the topic, where something last stood, or any house named of late."""
        latest, newest = self._houses[-1], max(self.house, self.site, key=lambda mention: mention.order)
        if not self.is_near(newest) or newest.sentence < latest.sentence < self._sentence:
            houses = rivalled(self.recall(latest, *self._houses), newest.refs)
        elif newest is self.site and self.is_current(newest):
            rivals = [m for m in (self.house, latest) if m is self.house or m.order > newest.order]
            houses = self.recall(newest, *filter(self.is_current, rivals))
        else:
            rivals = [m for m in (self.house, self.site, latest) if m.sentence >= newest.sentence - 1]
            since = newest.sentence - bool(of_sort(newest.refs, "angle"))  # 牡牛座ラグナで、この部屋に
            houses = self.recall(newest, *rivals, *(m for m in self._houses if m.sentence >= since))
            if self.signed.sentence > newest.sentence:  # 火星が蠍座にあり、そこに means the sign.
                houses = [house.copy(guessed=True) for house in houses]
        return rivalled(houses, self.sections[-1].house)

    def last_numbered_house(self) -> list[Ref]:
        """The same, where an angle will not do."""
        return of_sort(self.last_house(), "house") or self.recall(self._houses[-1])

    def last_named_house(self) -> Ref | None:
        return next(iter(of_sort(self._houses[-1].refs, "house")), None)

    def owners(self) -> list[Ref]:
        """Whose ruler a bare 支配星 is: the house in question, or else what was mentioned last."""
        near = [m for m in (self.house, self.ruled, self.signed, self._houses[-1]) if m.refs and self.is_near(m)]
        if self.age(self.nakshatra) <= 1 and self.nakshatra.order > max((m.order for m in near), default=0) - 2:
            return self.recall(self.nakshatra, *near)
        if near and near[0] is not self.house:
            return self.recall(near[0], *near)
        return self.recall(self.house, *filter(self._rivals_topic, near))

    def _rivals_topic(self, mention: Mention) -> bool:
        """It came later, and not in passing, as house 1 does in 7ハウスは、1ハウスにある木星を支配星とする."""
        is_passing = mention.refs == self.site.refs and self.site.refs[0].word.in_relative_clause
        return mention.order > self.house.order and not (is_passing and self.is_current(self.house))
