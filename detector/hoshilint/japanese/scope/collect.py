"""Turns the words that name a person, a technique or a tradition into cues, each with the reach of its place."""

from typing import NamedTuple

from hoshilint.claims import CLIENT, MOVING, NATAL, PARTNER, PARTNER_IF_ANY
from hoshilint.japanese.kinds import BODY_LIKE, NOMINAL, RELATIONS
from hoshilint.japanese.lexicon import CLAUSE_CUES, LAYING, RELATIVES
from hoshilint.japanese.lexicon.grammar import AT_BIRTH_PREFIX, INBORN
from hoshilint.japanese.scope.cues import BOTH, Axis, Cues, Reach, meaning
from hoshilint.japanese.scope.phrases import is_epithet, noun_of, whole_phrase
from hoshilint.japanese.scope.titles import hear_title
from hoshilint.japanese.surface.layout import Segment
from hoshilint.japanese.surface.terms import Term
from hoshilint.japanese.syntax.words import Word, members_of

HERE = "here"
_CHARTS = ("chart", NATAL)
_PASSING = ("に", "を", "から", "の", "と", "や")


def is_news(term: Term, segment: Segment) -> bool:
    """Whether a sentence with this scope word, and no chart word, may change whose chart the text is about."""
    axis, value = meaning(term.value)
    return axis != "person" or value == PARTNER or (term.start == segment.start and value not in (CLIENT, BOTH))


def skim(cues: Cues, terms: list[Term]) -> None:
    """A sentence that is not parsed still speaks of people."""
    for term in terms:
        if term.kind == "scope":
            cues.note(meaning(term.value)[1], term.start)


def collect(cues: Cues, words: list[Word], segment: Segment, *, is_title: bool) -> None:
    """`is_title` for a heading, and for a line that ends in a colon."""
    for word in words:
        if word.value == HERE and word.parent:
            _return_to_section(cues, word)
        elif word.kind == "body":
            cues.note_body(word)
            if _is_inborn(word):
                cues.put("technique", NATAL, word.start, Reach.PHRASE, word)
    heard = [word for word in words if word.kind == "scope" and word.value != HERE and not _is_other_body(word)]
    for word in heard:
        _Hearing(cues, segment, word, *meaning(word.value)).hear(words)
    if is_title:
        hear_title(cues, words, heard, Reach.SECTION if segment.opens == "heading" else Reach.PARAGRAPH)


def _is_other_body(word: Word) -> bool:
    """月が同室している相手はケートゥです."""
    is_described = word.value == PARTNER and word.mark == "は" and bool(word.with_role("relative"))
    is_of_aspect = word.value == PARTNER and word.has_child_in(("aspect",))  # トラインの相手
    return is_of_aspect or (is_described and word.root.kind in ("body", "ruler"))


def _is_inborn(body: Word) -> bool:
    """射手座の月を持って生まれた, ジャンマ・ラーシ."""
    return body.lemma.startswith(AT_BIRTH_PREFIX) or (body.parent is not None and body.parent.lemma in INBORN)


def _return_to_section(cues: Cues, here: Word) -> None:
    """ここでは turns back to the chart that the heading names."""
    for axis in ("technique", "tradition"):
        if cue := next((cue for cue in cues.around(axis, here.start) if cue.reach is Reach.SECTION), None):
            cues.put(axis, cue.value, here.start, Reach.CLAUSE, here.root)
    if divisions := [cue for cue in cues.within(Reach.REPORT, "live") if cue.value[1:].isdigit()]:
        is_contrast = any(word.value == NATAL for word in here.root.walk())  # 出生図で輝いた金星が、ここでは
        cues.put("technique", divisions[-1].value, here.start, Reach.CLAUSE, here.root, inferred=not is_contrast)


class _Hearing(NamedTuple):
    """One scope word, while its cues are placed."""

    cues: Cues
    segment: Segment
    word: Word
    axis: Axis
    value: str

    def hear(self, words: list[Word]) -> None:
        if self._is_header:
            self._over_cell(words)
        else:
            self.cues.note(self.value, self.word.start)
        if self.axis != "person":
            self._place()
            return
        self._put(Reach.PHRASE, self.word)  # 乙女座のあなた
        (self._replace(value=BOTH) if _lists_people(self.word) else self)._place()

    @property
    def _is_header(self) -> bool:
        return self.word.start < self.segment.start

    def _put(self, reach: Reach, on: Word, *, inferred: bool = False) -> None:
        self.cues.put(self.axis, self.value, self.word.start, reach, on, inferred=inferred)

    def _over_cell(self, words: list[Word]) -> None:
        """A column's header is no news, but it owns a body that stands alone in its cell."""
        self.cues.add("live", self.value, self.word.start, Reach.SENTENCE)
        if self.value == BOTH:
            return
        header = self.word.root.host or self.word.root
        if self.axis == "person" and (header.kind, header.value) == ("place", "house"):  # お相手のハウス
            for house in (word for word in words if word.kind == "house"):
                self._put(Reach.PHRASE, house)
        for body in words:
            if (
                body.kind in ("body", "angle")
                and body.start >= self.segment.start
                and body.is_bare
                and not body.children
            ):
                self._put(Reach.PHRASE, body)

    def _place(self) -> None:
        phrase = whole_phrase(self.word)
        if self.axis == "person":
            for clause in phrase.with_role("relative"):  # 蟹座に月を持つお相手
                self._put(Reach.CLAUSE, clause)
        if noun := noun_of(phrase):
            if not (self.value == PARTNER and is_epithet(self.word, phrase, noun)):
                self._on_noun(noun)
        elif bodies := [child for child in self.word.with_role("modifier") if child.kind == "body"]:
            if self.axis == "technique":  # 土星のトランジット
                for body in bodies:
                    self._on_noun(body)
        elif phrase.role != "modifier" or (phrase.parent and phrase.parent.kind in RELATIONS):
            self._on_predicate(phrase, phrase.parent or phrase)

    def _on_noun(self, noun: Word) -> None:
        """It holds for what the noun goes on to describe, and for the bare members of its list."""
        inferred = False
        self._put(Reach.PHRASE, noun)
        while head := _next_in_reach(noun, self.axis):
            inferred = inferred or _may_end_reach(noun)
            noun = head
            self._put(Reach.PHRASE, noun, inferred=inferred)
        if self.value not in MOVING and _is_sentence_topic(noun):
            self._from_here(inferred=True)

    def _on_predicate(self, phrase: Word, clause: Word) -> None:
        """お相手は, ナヴァムシャでは, あなたのチャートでは, Aさん:; but not お相手と or お相手を."""
        is_chart = phrase.value == "chart" or phrase is not self.word
        if self.axis == "person":
            is_only_host = phrase.mark in ("for", "origin") or (is_chart and phrase.mark in ("に", "から"))
            if is_only_host or phrase.value in _CHARTS:
                self.cues.put("host", self.value, self.word.start, Reach.CLAUSE, clause)
            if is_only_host or _is_in_passing(phrase, clause):
                return
        if phrase.mark in ("と", "for") or self._is_beneath_sky(phrase, clause):
            return
        if is_chart or not self._describes_partner(clause):
            self._on_clause(phrase, clause)
        else:
            self._from_description(clause)

    def _is_beneath_sky(self, phrase: Word, clause: Word) -> bool:
        """空を出生図に重ねる, 出生図に重ねると."""
        is_laid = clause.lemma in LAYING or any(word.value in MOVING for word in clause.children)
        return self.value == NATAL and phrase.mark == "に" and is_laid

    def _describes_partner(self, clause: Word) -> bool:
        """お相手は優しい人です."""
        is_other = self.value == PARTNER or self.value in RELATIVES
        return is_other and self.segment.opens != "heading" and not _is_about_chart(clause)

    def _from_description(self, clause: Word) -> None:
        """What follows a description of the partner may be read from the client's own chart."""
        at = self.word.start if clause.kind == "period" else clause.stop
        self.cues.add(
            self.axis, PARTNER_IF_ANY, at, Reach.LINE if self.cues.in_item else Reach.PARAGRAPH, inferred=True
        )

    def _on_clause(self, phrase: Word, clause: Word) -> None:
        # 彼の図では7室に入る may be said of another's planet.
        is_host = self.axis == "person" and phrase.value in _CHARTS
        self._put(Reach.CLAUSE, clause, inferred=is_host)
        if clause.parent is not None and clause.parent.kind == "cleft":  # 出生図で支配しているのは
            self._put(Reach.CLAUSE, clause.root)
        if phrase.host and phrase.punctuation != "label":
            self._put(Reach.CLAUSE, phrase.host)
        elif clause.root.host is None and not _describes_noun(clause):
            self._from_here(inferred=is_host)

    def _from_here(self, *, inferred: bool) -> None:
        """To the end of the sentence, and of the line or the paragraph where it is no mere aside."""
        cues, segment, word, axis, value = self
        is_brief = word.lemma in CLAUSE_CUES
        cues.add(axis, value, word.start, Reach.SENTENCE, inferred=inferred or is_brief)
        if self._is_header or is_brief or value == BOTH or segment.opens == "heading":
            return
        if segment.in_table:
            cues.add(axis, value, word.start, Reach.LINE, inferred=inferred)
        else:
            self._through_prose(inferred=inferred)

    def _through_prose(self, *, inferred: bool) -> None:
        cues, segment, word, axis, value = self
        if cues.in_item or (word.punctuation == "label" and segment.opens):
            cues.add(axis, value, word.start, Reach.LINE, inferred=inferred or not segment.opens)
        if segment.opens or not cues.in_item:
            is_guess = value == PARTNER and not _speaks_of_own_chart(word.root)
            cues.add(axis, PARTNER_IF_ANY if is_guess else value, word.start, Reach.PARAGRAPH, inferred=inferred)


def _lists_people(word: Word) -> bool:
    """あなたとお相手."""
    members = list(word.root.walk()) if word.root.host else members_of(word.last_member)  # (あなた×彼)
    values = {member.value for member in members}
    return len(values) > 1 and not values <= RELATIVES and all(member.kind == "scope" for member in members)


def _next_in_reach(noun: Word, axis: Axis) -> Word | None:
    """The chart noun that this one describes or is listed with, unless it has a cue of its own."""
    head = noun.parent
    if head is None or noun.role not in ("modifier", "conjunct") or noun.mark == "origin":
        return None
    if head.kind not in NOMINAL and head.kind != "period":
        return None
    has_own = any(child.kind == "scope" and meaning(child.value)[0] == axis for child in head.children)
    return None if has_own else head


def _may_end_reach(noun: Word) -> bool:
    """あなたの4ハウスの木星 may be passing through, and あなたの月と土星 may be one each."""
    is_one_of_pair = noun.role == "conjunct" and noun.mark == "と" and noun.last_member.mark not in ("に", "と", "を")
    return noun.kind == "house" or is_one_of_pair


def _is_sentence_topic(noun: Word) -> bool:
    """After お相手の月は, a bare 金星は is the partner's too."""
    is_topic = noun.is_subject or (noun.role == "root" and noun.kind in BODY_LIKE)
    return is_topic and noun.root is (noun.parent or noun) and noun.root.host is None


def _is_in_passing(phrase: Word, clause: Word) -> bool:
    """お相手に, お相手を."""
    is_marked = phrase.mark in _PASSING and not phrase.ending.topic
    return is_marked and clause.value != "implied" and phrase.role != "modifier"


def _describes_noun(clause: Word) -> bool:
    """D9で高揚する金星."""
    head = clause.parent
    return clause.role != "root" and head is not None and (head.kind in NOMINAL or head.kind == "scope")


def _is_about_chart(clause: Word) -> bool:
    first = next(clause.follower.walk(), clause) if clause.follower else clause
    return (
        (clause.kind == "scope" and (clause.is_term or first.kind != "house"))  # パートナー: 7ハウスは…
        or clause.value == "implied"
        or (clause.is_chart_word and any(word.is_term and word.kind in NOMINAL for word in clause.walk()))
    )


def _speaks_of_own_chart(root: Word) -> bool:
    """お相手は月が蟹座です; a house alone may be the client's."""
    return root.value == "implied" or any(
        part.kind in ("body", "angle", "sign") or part.value == "chart" for part in root.walk()
    )
