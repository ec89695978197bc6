"""A predicate with its arguments, by case and in no order."""

from dataclasses import dataclass, field

from hoshilint.claims import NATAL
from hoshilint.japanese.kinds import PAIRING
from hoshilint.japanese.meaning.discourse import Discourse
from hoshilint.japanese.meaning.facts import PLACES, Ref, of_sort
from hoshilint.japanese.syntax.words import Word

MARKED_SUBJECT = ("は", "が", "も")
SUBJECT = (*MARKED_SUBJECT, "の", "")
WHERE = ("に", "で", "から")


@dataclass(slots=True)
class Cases:
    predicate: Word
    gap: list[Ref]  # the noun that a relative clause or an aside describes
    arguments: list[tuple[Word, list[Ref]]] = field(default_factory=list)
    roles: list[Ref] = field(default_factory=list)  # 支配星として
    in_order: bool = False  # それぞれ
    is_parallel: bool = False  # two clauses in one
    # Something that is no part of a chart fills the slot (気分が高揚する), so the context must not.
    has_other_subject: bool = False
    has_other_agent: bool = False  # such a subject, marked with が and next to the predicate
    has_other_object: bool = False
    has_other_place: bool = False

    def add(self, word: Word, refs: list[Ref]) -> None:
        """A clause has one subject: in 水星は…、土星は逆行している the first belongs to a clause of its own."""
        if _is_named_subject(word) and self.predicate.kind not in PAIRING and not self.is_parallel:
            self.arguments = [argument for argument in self.arguments if not _is_named_subject(argument[0])]
        elif word.mark == "が" and word.kind == "facet":  # これは9ハウスのカスプが双子座だから
            self.arguments = [argument for argument in self.arguments if argument[0].value != "thing"]
        elif (word.ending.topic or word.mark == "for") and word.kind == "body":  # 太陽には厳しい土星が、月にはトライン
            self.arguments = [(w, r) for w, r in self.arguments if (w.kind, w.mark) != ("body", word.mark)]
        self.arguments.append((word, refs))
        self.has_other_agent = False

    def marked(self, marks: tuple[str, ...], *sorts: str) -> list[Ref]:
        return [ref for word, refs in self.arguments if word.mark in marks for ref in refs if ref.sort in sorts]

    def named_places(self, marks: tuple[str, ...]) -> list[Ref]:
        """Those that no pronoun stands for: そこに may as well mean a body."""
        named = (refs for word, refs in self.arguments if word.mark in marks and word.kind != "pronoun")
        return [ref for refs in named for ref in refs if ref.sort in PLACES]

    def of_sort(self, *sorts: str) -> list[Ref]:
        return [ref for word, refs in self.arguments if word.mark != "for" for ref in refs if ref.sort in sorts]

    def in_gap(self, *sorts: str) -> list[Ref]:
        return of_sort(self.gap, *sorts)

    def companions(self, *sorts: str) -> list[Ref]:
        """月と共に, 太陽のほかに."""
        listed = (refs for word, refs in self.arguments if word.ending.also and word.mark == "と")
        return [ref for refs in listed for ref in refs if ref.sort in sorts]

    def own_bodies(self) -> list[Ref]:
        return self.marked(SUBJECT, "body") or self.in_gap("body")

    def bodies(self, discourse: Discourse) -> list[Ref]:
        """The clause's own subjects, or else what the text is about."""
        own = self.own_bodies()
        describes_other = self.describes_other and not discourse.has_subject
        if own or self.has_other_subject or describes_other or (self.gap and not self.in_gap(*PLACES)):
            return own
        if not (self.gap or discourse.has_subject) and (topic := self._topic_to_come()):
            return [Ref("body", topic.value, topic, rivals=tuple(of_sort(discourse.last_subject(), "body")))]
        if self.gap and any(word.kind == "each" for word in self.predicate.root.children):  # 支配するハウスはそれぞれ
            return of_sort(discourse.subjects_here() or discourse.last_subject(), "body")
        return of_sort(discourse.last_subject(), "body")

    def _topic_to_come(self) -> Word | None:
        """12ハウスにいるとはいえ、土星は…"""
        clause = self.predicate
        if clause.form not in ("pause", "linking") or clause.has_topic or not clause.follower:
            return None
        topic = next((word for word in clause.follower.children if word.ending.topic and word.mark == "は"), None)
        if topic and topic.kind == "facet" and topic.children:
            topic = topic.children[0]
        return topic if topic and topic.kind == "body" and not topic.children else None

    @property
    def describes_other(self) -> bool:
        """支配する力: the clause describes a noun that is no part of a chart."""
        return self.predicate.form == "adnominal" and not self.gap

    @property
    def is_transitive(self) -> bool:
        """金星を持つ, 金星を置く: the body is the object."""
        return self.predicate.kind == "have" or self.predicate.value == "put"

    @property
    def points_back(self) -> bool:
        """そこに and その真向かいに leave one end of a relation to the text before."""
        return any(
            (word.kind == "this" and word.value != "same") or (word.value, word.mark) == ("place", "に")
            for word in self.predicate.children
        )

    @property
    def negated(self) -> bool:
        is_only = any(word.ending.also and word.mark != "と" for word, _ in self.arguments)  # 火星しかない
        return (self.predicate.is_denied and not is_only) or is_said_absent(self.predicate)


def is_said_absent(noun: Word) -> bool:
    """スクエアは、この図にはありません: its clause says nothing else of it."""
    verb = noun.parent
    if verb is None or verb.kind != "locate" or not noun.is_subject or noun.is_verb or not verb.is_denied:
        return False
    return all(word is noun or word.kind in ("facet", "time") or word.value == NATAL for word in verb.children)


def named_bodies(refs: list[Ref]) -> list[Ref]:
    return [ref for ref in refs if ref.sort == "body" and ref.value]


def _is_named_subject(word: Word) -> bool:
    return (word.kind in ("body", "angle") or word.value == "thing") and word.mark in ("は", "が")
