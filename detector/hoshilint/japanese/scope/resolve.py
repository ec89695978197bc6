"""Decides which chart an argument is in, with persons.py and techniques.py for two of the three axes.

What a cue states is obeyed. What is only inherited or inferred keeps the other charts that the text has made live as
rivals, and the verifier chooses among them.
"""

from collections.abc import Callable

from hoshilint.claims import MOVING, NATAL
from hoshilint.japanese.scope.cues import OPEN, Axis, Cue, Cues, Reach
from hoshilint.japanese.scope.mentions import Mention, comes_after, narrowest, on_clause, on_phrase
from hoshilint.japanese.scope.motion import is_dated
from hoshilint.japanese.scope.options import Options, Scope
from hoshilint.japanese.scope.persons import Persons
from hoshilint.japanese.scope.techniques import technique
from hoshilint.japanese.syntax.words import Word, members_of


class Resolver:
    def __init__(self, cues: Cues, tradition: str, clients: frozenset[str]) -> None:
        """`clients` are the labels that most likely mean the client."""
        self._cues, self._tradition = cues, tradition
        self._other_tradition = "jyotish" if tradition == "western" else "western"
        self.persons = Persons(cues, clients)
        self._homes: dict[Word, Scope] = {}  # of each mention, in its own clause
        self._latest: dict[str, Word] = {}  # mention of each body

    def tradition(self, clause: Word) -> str:
        cue = on_clause(self._cues, "tradition", clause)
        return self._tradition if cue is None or cue.value == OPEN else cue.value

    def scope(self, mention: Mention) -> Scope:
        home = self._homes.get(mention.word) if mention.word and not mention.is_here else None
        if home is None and mention.word:
            home = self._pointed_at(mention.word)
            mention = mention._replace(is_here=home is None, is_pointed_at=home is not None)
        scope = Scope(
            self._axis("person", mention, home and home.person, self.persons.owner),
            technique(self._cues, mention, home and home.technique),
            self._axis("tradition", mention, home and home.tradition, self._school),
        )
        self._remember(mention, scope)
        return scope

    def _remember(self, mention: Mention, scope: Scope) -> None:
        """Later clauses may point back at the mention, and a body that moves makes its sky live."""
        word, how = mention.word, scope.technique
        if word and (mention.can_move or word.kind != "body") and (mention.is_main or word not in self._homes):
            self._homes[word] = scope
            self._latest[word.value] = word
        if how.value in MOVING and (NATAL not in how.rivals or is_dated(self._cues, mention)):
            self._cues.note(how.value, mention.clause.start)

    def _pointed_at(self, word: Word) -> Scope | None:
        """その金星 is in the chart of the last Venus."""
        earlier = self._latest.get(word.value)
        if earlier is None or earlier is word:
            return None
        if not any(child.kind == "this" for member in members_of(word.last_member) for child in member.children):
            return None
        last = self._cues.mention_before.get(word)
        if last is not None and last.start > earlier.start and any(part.kind == "pattern" for part in last.root.walk()):
            return None  # It was named since, in a figure, whose members have no scope of their own.
        is_owned = any(self._cues.on(word, Reach.PHRASE, axis) for axis in ("person", "technique", "tradition"))
        return None if is_owned else self._homes[earlier]

    def _axis(
        self, axis: Axis, mention: Mention, home: Options | None, weigh: Callable[[Cue | None, Mention], Options]
    ) -> Options:
        cue = narrowest(self._cues, axis, mention)
        if cue is None and not mention.is_here:
            if home:
                return home
            cue = on_phrase(self._cues, axis, mention) or on_clause(self._cues, axis, mention.clause)
        return weigh(cue, mention)

    def _school(self, cue: Cue | None, mention: Mention) -> Options:
        own, other = self._tradition, self._other_tradition
        if not self._cues.is_live(other, Reach.REPORT):
            return Options(own)
        if cue is None or cue.value == OPEN:
            before = [cue.value for cue in self._cues.last_paragraph if cue.axis == "tradition"]
            return Options(own, (other,), unsure=before[-1:] == [other])
        rest = (own if cue.value == other else other,)
        if comes_after(cue, mention):
            return Options(rest[0], (cue.value,))
        if cue.reach <= Reach.LINE and not cue.inferred:
            return Options(cue.value, stated=True)
        is_mixed = self._cues.is_live(rest[0], Reach.SECTION) or cue.reach is not Reach.SECTION
        return Options(cue.value, rest if is_mixed else ())
