"""A word with its ending: the unit that the grammar attaches into a tree."""

from collections.abc import Container, Iterator
from typing import Literal

from hoshilint.japanese.kinds import NOMINAL, RELATIONS, Kind
from hoshilint.japanese.syntax.endings import Ending, Form

Role = Literal["root", "argument", "modifier", "conjunct", "relative"]
Punctuation = Literal["", "comma", "join", "label", "namely"]

_BARE = Ending()
_EVERYDAY = frozenset(("noun", "verb", "adverb", "describe"))


class Word:
    __slots__ = (
        "aside", "children", "depth", "end", "ending", "follower", "form", "holds_terms", "host", "is_term",
        "is_verb", "kind", "lemma", "mark", "next_clause", "parent", "punctuation", "role", "start", "stop",
        "value",
    )  # fmt: skip

    def __init__(self, kind: Kind, value: str, lemma: str, start: int, end: int, is_verb: bool = False) -> None:
        self.kind = kind
        self.value = value
        self.lemma = lemma
        self.start = start
        self.end = end
        self.stop = end  # after the ending
        self.is_verb = is_verb
        self.is_term = False  # a term of art, as against an everyday word that can serve as one
        self.ending = _BARE
        self.mark = ""
        self.form: Form = ""
        self.punctuation: Punctuation = ""
        self.aside: list[Word] = []  # the clauses in brackets after it
        self.role: Role = "root"
        self.parent: Word | None = None
        self.follower: Word | None = None  # the main clause after this one
        self.host: Word | None = None  # of a clause in brackets
        self.children: list[Word] = []
        self.holds_terms = False  # some word under it is a chart word or a cue
        self.depth = 0
        self.next_clause: Word | None = None  # the relative clause that this one leads into

    def take_ending(self, ending: Ending, stop: int) -> None:
        self.ending, self.mark, self.form, self.stop = ending, ending.mark, ending.form, stop

    def adopt(self, child: "Word", role: Role) -> None:
        """Children arrive from right to left, and are kept in text order."""
        child.parent, child.role, child.depth = self, role, self.depth + 1
        self.children.insert(0, child)
        head = None if child.is_idle else self
        while head and not head.holds_terms:
            head.holds_terms, head = True, head.parent

    def take_children(self, children: list["Word"]) -> None:
        self.children = sorted(children, key=lambda child: child.start)
        for child in children:
            child.parent = self

    def gapped(self) -> "Word":
        """A second use of this predicate, for a clause that leaves it out: 太陽は10ハウスに、月は…にあります."""
        copy = Word(self.kind, self.value, self.lemma, self.start, self.end, self.is_verb)
        copy.take_ending(self.ending, self.stop)
        copy.form, copy.is_term = "linking", self.is_term
        return copy

    def with_role(self, role: Role) -> list["Word"]:
        return [child for child in self.children if child.role == role] if self.children else []

    def has_child_marked(self, mark: str) -> bool:
        return any(child.mark == mark for child in self.children)

    def has_child_in(self, kinds: Container[Kind]) -> bool:
        return any(child.kind in kinds for child in self.children)

    def walk(self) -> Iterator["Word"]:
        """Its children, itself and then its asides, at every depth."""
        words: list[Word] = []
        self._gather(words)
        return iter(words)

    def _gather(self, words: list["Word"]) -> None:
        for child in self.children:
            child._gather(words)
        words.append(self)
        for clause in self.aside:
            clause._gather(words)

    @property
    def root(self) -> "Word":
        word = self
        while word.parent:
            word = word.parent
        return word

    @property
    def parent_kind(self) -> Kind | None:
        return self.parent.kind if self.parent else None

    @property
    def modified_kind(self) -> Kind | None:
        """Of the noun that it modifies, if it does."""
        return self.parent_kind if self.role == "modifier" else None

    @property
    def last_member(self) -> "Word":
        """Of the list that it is in."""
        return self.parent.last_member if self.role == "conjunct" and self.parent else self

    @property
    def is_bare(self) -> bool:
        """With no particle or copula after it."""
        return self.stop == self.end

    @property
    def is_fragment(self) -> bool:
        return self.stop == self.end and not self.with_role("argument")

    @property
    def in_relative_clause(self) -> bool:
        return self.role == "argument" and self.parent is not None and self.parent.form == "adnominal"

    @property
    def ends_noun_phrase(self) -> bool:
        return self.role == "root" or (self.role == "argument" and not self.in_relative_clause)

    @property
    def has_topic(self) -> bool:
        return any(child.ending.topic and child.kind in NOMINAL for child in self.children)

    @property
    def is_chart_word(self) -> bool:
        return self.kind in NOMINAL or self.kind in RELATIONS

    @property
    def is_idle(self) -> bool:
        """Nothing in it or under it can bear on a chart, so it need not be read. Most words are."""
        return self.kind in _EVERYDAY and not (self.holds_terms or self.aside)

    @property
    def is_denied(self) -> bool:
        """By its ending or by a word of absence. The two together affirm."""
        return self.ending.negated != (self.value == "absent")

    @property
    def is_subject(self) -> bool:
        return self.mark in ("は", "が", "も") and not self.form


def members_of(word: Word) -> list[Word]:
    """The list that ends in this word, in text order."""
    members = [word]
    for member in members:
        members += member.with_role("conjunct")
    return sorted(members, key=lambda member: member.start) if len(members) > 1 else members
