"""A sentence with the few before it, and the ties between bodies and houses that they have stated so far."""

from collections.abc import Iterator
from operator import attrgetter
from typing import NamedTuple

from hoshilint.astro.terms import ANGLES
from hoshilint.claims import Voice
from hoshilint.japanese.lexicon import AXES
from hoshilint.japanese.meaning import leftovers
from hoshilint.japanese.meaning.drafts import is_productive
from hoshilint.japanese.meaning.facts import Fact, Ref
from hoshilint.japanese.meaning.ledger import Said
from hoshilint.japanese.syntax.words import Word
from hoshilint.relations import LUNATIONS, Relation

RULES, SITS = Relation.RULES, Relation.IN_HOUSE


class Tie(NamedTuple):
    role: Relation
    body: Ref
    house: Ref
    fact: Fact

    @property
    def is_firm(self) -> bool:
        """Affirmed of the houses as they are counted from the Ascendant, in only one way."""
        return self.fact.voice is Voice.ASSERTED and not (self.is_denied or self.house.origin or self.fact.otherwise)

    @property
    def is_denied(self) -> bool:
        return self.fact.negated or self.body.denied or self.house.denied

    @property
    def is_completed(self) -> bool:
        """No rule stated it."""
        return self.fact.rule == "completion"

    @property
    def has_role_word(self) -> bool:
        return self.fact.span != (self.house.word.start, self.house.word.end)

    @property
    def may_be_ruled(self) -> bool:
        """7室は金星です may name the occupant or the ruler."""
        return any(other.relation is RULES for other in self.fact.otherwise)

    @property
    def may_change_chart(self) -> bool:
        words = self.fact.clause.root.walk()
        return any(word.kind in ("scope", "time", "voice") and word.value != "self" for word in words)


def name_of(body: Ref) -> str | None:
    """An unnamed ruler goes by what it rules."""
    return body.value or (body.owner.value if body.owner else None)


def number_of(house: Ref) -> str | None:
    return str(ANGLES[house.value]) if house.value in ANGLES else house.value


def ties_of(fact: Fact) -> Iterator[Tie]:
    if fact.target is None or fact.relation not in (None, RULES):
        return
    places = ("house", "angle") if fact.relation else ("house",)
    for body in fact.subject.resolve():
        for house in fact.target.resolve():
            is_named = body.value or (body.owner and not fact.relation)
            if body.sort == "body" and is_named and house.sort in places and house.value:
                yield Tie(fact.relation or SITS, body, house, fact)


class Passage:
    def __init__(self, sentences: list[Said]) -> None:
        """The last is the one being read."""
        self.sentences = [Said(sorted(words, key=attrgetter("start")), facts) for words, facts in sentences]
        self.here, self.facts = self.sentences[-1]
        self.words = [word for sentence in self.sentences for word in sentence.words]
        self.houses = [word for word in self.words if word.kind == "house"]
        self.refresh()

    def refresh(self) -> None:
        """After a fact has been added, changed or taken away."""
        self.stated = [fact for sentence in self.sentences for fact in sentence.facts if is_productive(fact)]
        self.account = leftovers.account_of(self.words, self.stated)
        self.ties = [tie for fact in self.stated for tie in ties_of(fact)]
        self.ties_here = [tie for tie in self.ties if tie.fact in self.facts]

    def withdraw(self, fact: Fact) -> None:
        self.facts.remove(fact)
        self.refresh()

    def restore(self, fact: Fact) -> None:
        self.facts.append(fact)
        self.refresh()

    def is_used(self, word: Word) -> bool:
        return word.start in self.account.used

    def needs_tie(self, house: Word) -> bool:
        """No tie has its number, and it is neither denied nor excused."""
        is_known = any(number_of(tie.house) == house.value for tie in self.ties)
        return not (is_known or house.root.ending.negated or leftovers.is_excused(house, self.account))

    def is_here(self, word: Word) -> bool:
        return word.start >= self.here[0].start

    def sentence_of(self, word: Word) -> list[Word]:
        return next((words for words, _ in reversed(self.sentences) if words and words[0].start <= word.start), [])

    def bodies(self, words: list[Word]) -> list[Ref]:
        """Each mention of one among the words. Where none is named, the rulers that are not."""
        refs = {ref.word: ref for fact in self.stated for ref in fact.subject.resolve() if ref.sort == "body"}
        named = [refs.get(word) or Ref("body", word.value, word) for word in words if _is_body(word)]
        return named or [ref for word, ref in refs.items() if ref.is_unnamed_ruler and word in words]

    @property
    def has_one_body(self) -> bool:
        return len({body.value for body in self.bodies(self.words)}) == 1

    def counted(self, house: Word) -> Ref:
        """With the body that it is counted from: 月からなら7室."""
        before = (word for word in reversed(self.sentence_of(house)) if word.start < house.start)
        origin = next((word for word in before if word.mark == "origin" or word.kind in ("house", "count")), house)
        body = Ref("body", origin.value, origin) if origin.kind == "body" else None
        return Ref("house", house.value, house, origin=body)

    def houses_of(self, body: Ref, role: Relation) -> set[str | None]:
        name = name_of(body)
        return {number_of(t.house) for t in self.ties if t.role is role and t.is_firm and name_of(t.body) == name}

    def is_open(self, role: Relation, body: Ref, house: Ref) -> bool:
        """Whether the text has left room for this tie: a body has one seat, and a house one ruler."""
        if role is SITS:
            is_elsewhere = house.origin or any(AXES.get(word.value) == "technique" for word in house.word.root.walk())
            return bool(is_elsewhere) or not self.houses_of(body, SITS)
        number = number_of(house)
        is_ruled = any(tie.role is RULES and tie.is_firm and number_of(tie.house) == number for tie in self.ties)
        return body.value is not None and not is_ruled


def _is_body(word: Word) -> bool:
    return word.kind == "body" and word.value not in LUNATIONS and word.mark != "origin"
