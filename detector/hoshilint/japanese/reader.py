"""Reads a whole report, one segment after another."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from operator import attrgetter
from typing import NamedTuple

from hoshilint.astro.terms import Tradition
from hoshilint.claims import CLIENT, OWN, PARTNER, Arg, Claim, Person, Reading
from hoshilint.japanese.kinds import CHART_TERMS
from hoshilint.japanese.learned.passages import Passages
from hoshilint.japanese.lexicon import BLANK_HEADERS, JYOTISH_WORDS, RELATIVES
from hoshilint.japanese.lexicon.contexts import RULERSHIP
from hoshilint.japanese.meaning import comparisons, elimination, leftovers, orbs
from hoshilint.japanese.meaning.clauses import ClauseReader, with_labels_applied
from hoshilint.japanese.meaning.drafts import Draft, drafts_of, is_productive
from hoshilint.japanese.meaning.facts import Fact
from hoshilint.japanese.meaning.hunches import hunches
from hoshilint.japanese.meaning.ledger import Ledger
from hoshilint.japanese.meaning.periods import Periods
from hoshilint.japanese.meaning.referee.referee import Referee
from hoshilint.japanese.meaning.report_revision import revise
from hoshilint.japanese.meaning.revision import doubt_conflicts, doubt_distant, exclusions, limit_voices, mark_doctrine
from hoshilint.japanese.scope import collect, genre
from hoshilint.japanese.scope.assign import Assigner
from hoshilint.japanese.scope.cues import Cues, Reach
from hoshilint.japanese.scope.resolve import Resolver
from hoshilint.japanese.scope.times import Calendar
from hoshilint.japanese.scope.voice import Voices
from hoshilint.japanese.surface.layout import Segment, Span, lay_out
from hoshilint.japanese.surface.names import find_people, find_spouses
from hoshilint.japanese.surface.numeric import under_header
from hoshilint.japanese.surface.terms import Term
from hoshilint.japanese.surface.tokens import Morph, Token, tokenise
from hoshilint.japanese.surface.vocabulary import lexicon_for
from hoshilint.japanese.syntax.phrases import parse
from hoshilint.japanese.syntax.words import Word
from hoshilint.settings import Vocabulary

_SHORT_CELL = 12  # as long as 10 or なし, which hold no term
_NEAR_A_CUT = 30
_WORTH_PARSING = CHART_TERMS | {"star", "place", "count", "rule"}


class Sentence(NamedTuple):
    """Each stage of one sentence's reading. Its offsets are into the text without markup, but for the claims'."""

    segment: Segment
    tokens: list[Token]
    clauses: list[Word]
    claims: list[Claim]


class Reader:
    def __init__(
        self,
        text: str,
        tradition: Tradition,
        vocabulary: Vocabulary | None = None,
        names: Sequence[str] = (),
        *,
        asks_network: bool = True,
    ) -> None:
        self._text = text
        self.plain, self._segments = lay_out(text)
        self._lexicon = lexicon_for(vocabulary or Vocabulary())
        named, mentions = find_people(self.plain.text, names)
        spouses, spouse_mentions = find_spouses(self.plain.text)
        self._people = named + spouses
        self._names = sorted(mentions + spouse_mentions, key=attrgetter("start"))
        self._name_starts = [term.start for term in self._names]
        clients = [person.label for person in self._people if person.is_client]
        self._cues = Cues()
        self._calendar = Calendar(self.plain.text, self._cues)
        self._resolver = Resolver(self._cues, tradition, frozenset((CLIENT, *clients)))
        self._assigner = Assigner(self._cues, self._resolver, tradition)
        voices = Voices(frozenset(("self", "either", "both", *(f"@{person.label}" for person in self._people))))
        self._ledger = Ledger(voices, self._resolver.tradition)
        self._clauses = ClauseReader(self._ledger)
        self._periods = Periods(self.plain.text, self._ledger, self._calendar)
        self._found = list(self._terms_of_each())
        self.passages = Passages(self.plain.text, self._segments, self._found, self._lexicon.words, tradition)
        self._referee = Referee(self.passages, self._ledger, self._cues, asks=asks_network)
        self._meetings: list[Fact] = []  # of the sentence before
        self._hunches: list[Claim] = []
        self._shared: list[Claim] = []
        self._inferred: list[Claim] = []
        self._jyotish_words: dict[str, Span] = {}  # the first in each tradition's passages

    def read(self) -> Reading:
        claims = [claim for sentence in self.sentences() for claim in sentence.claims]
        claims = revise(self._text, claims, self._shared, self._inferred, self._referee.confirmed)
        wording = self._jyotish_words.get("western")
        if not any(claim.source == OWN for claim in claims):
            wording = wording or self._jyotish_words.get("jyotish")
        return Reading(claims, wording, self._with_relative(claims), tuple(self._hunches))

    def sentences(self) -> Iterator[Sentence]:
        text = self.plain.text
        genre.survey(self._cues, text, self._segments, self._found)
        for index, (segment, terms) in enumerate(zip(self._segments, self._found, strict=True)):
            self._cues.open(segment)
            self._calendar.open(segment)
            self._ledger.open(segment)
            if segment.opens == "heading":
                genre.hear_heading(self._cues, text, segment)
            self._referee.open(index)
            if _is_worth_parsing(segment, terms):
                sentence = self._sentence(segment, terms, self.passages.tokens(index))
            else:
                sentence = self._skim(segment, terms)
            if sentence.tokens or sentence.claims:
                yield sentence
            if segment.cut_short and (severed := self._severed(segment.end)):
                yield Sentence(segment, [], [], [severed])
            self._ledger.close(segment, is_date=[term.value for term in terms] == ["date"])

    def _terms_of_each(self) -> Iterator[list[Term]]:
        text, row_title = self.plain.text, ""
        for segment in self._segments:
            terms, cell = self._terms(segment.start, segment.end), text[segment.start : segment.end]
            if segment.label:
                terms = under_header(terms, text[slice(*segment.label)], cell, segment.start, row_title)
            row_title = cell if segment.opens == "row" else row_title
            yield terms

    def _terms(self, start: int, end: int) -> list[Term]:
        terms = self._lexicon.terms.find(self.plain.text, start, end)
        names = self._names[bisect_left(self._name_starts, start) : bisect_left(self._name_starts, end)]
        if not names:
            return terms
        names = [
            name
            for index, name in enumerate(names)
            if name.end <= end and not (index and names[index - 1].end > name.start)
        ]
        apart = [term for term in terms if not any(term.start < name.end and name.start < term.end for name in names)]
        return sorted([*apart, *names], key=attrgetter("start"))

    def _with_relative(self, claims: list[Claim]) -> tuple[Person, ...]:
        """A relative has the second chart only if the text speaks of nobody else."""
        named = {arg.chart.person for claim in claims for arg in claim.args.values() if arg.chart}
        others = named - {CLIENT, *(person.label for person in self._people if person.is_client)}
        people = tuple(person for person in self._people if person.label in named or person.is_client)
        if self._cues.is_live("family", Reach.REPORT):  # In a parent's and child's reading, these are the two.
            return (*people, *(Person(label, is_alias=True) for label in sorted(others & RELATIVES)))
        if not self._cues.is_live(PARTNER, Reach.REPORT):  # お二人 is then the client and the relative.
            others.discard(PARTNER)
        return (*people, Person(others.pop(), is_certain=True)) if len(others) == 1 and others <= RELATIVES else people

    def _skim(self, segment: Segment, terms: list[Term]) -> Sentence:
        """A sentence with no chart term still ends a list, may turn back to the client, and may date a period."""
        discourse = self._ledger.discourse
        if not segment.in_table:
            discourse.label = []
            discourse.slot = None if segment.opens else discourse.slot
        if any(term.value in ("self", "either") for term in terms):
            self._ledger.voices.address_client()
        collect.skim(self._cues, terms)
        self._periods.read(segment, terms, [], [])
        if not self._ledger.facts:
            self._calendar.skim(terms, segment)
        return Sentence(segment, [], [], self._placed(self._claims(segment, terms, [], [])))

    def _sentence(self, segment: Segment, terms: list[Term], tokens: list[Token]) -> Sentence:
        text = self.plain.text
        header = self._terms(*segment.label) if segment.label else []
        clauses = with_labels_applied(parse(text, [*self._header(segment, header), *tokens], self._lexicon.words))
        words = [word for clause in clauses for word in clause.walk()]
        ends_in_colon = bool(clauses) and clauses[-1].punctuation == "label" and not segment.in_table
        is_title = segment.opens == "heading" or ends_in_colon
        collect.collect(self._cues, words, segment, is_title=is_title)
        self._calendar.collect(words, segment, is_title=is_title)
        self._clauses.read(clauses)
        self._periods.read(segment, terms, header, words)
        claims = self._placed(self._claims(segment, terms, clauses, [w for w in words if w.start >= segment.start]))
        for word in words:
            if word.lemma in JYOTISH_WORDS:
                self._jyotish_words.setdefault(self._resolver.tradition(word), self.plain.span(word.start, word.end))
        return Sentence(segment, tokens, clauses, claims)

    def _claims(self, segment: Segment, terms: list[Term], clauses: list[Word], words: list[Word]) -> list[Claim]:
        ledger, assigner = self._ledger, self._assigner
        is_prose = not segment.in_table and not ledger.discourse.has_label
        mark_doctrine(ledger)
        limit_voices(words, ledger.facts)
        doubt_conflicts(words, ledger.facts)
        if is_prose and clauses:
            doubt_distant(ledger, clauses, segment.start)
        comparisons.read(ledger, words)
        elimination.complete(ledger, words)
        ledger.facts += exclusions(words, ledger.facts)
        self._referee.hear()
        stated = [fact for fact in ledger.facts if is_productive(fact)]
        unread = leftovers.unread(words, stated, ledger.voices.sentence, self._referee.explained())
        unread = unread or self._referee.unread()
        facts = self._with_orbs(segment, terms, words)
        if not ledger.discourse.has_subject and leftovers.has_unknown_subject(words, stated):
            ledger.discourse.lose_track()
        assigner.open(ledger.discourse)
        drafted = self._distinct(facts, segment, is_prose=is_prose)
        assigner.agree()
        self._referee.weigh(drafted)
        claims = [*(claim for claim, _ in drafted), *leftovers.unchecked(words, facts)]
        if RULERSHIP.search(self.plain.text, segment.start, segment.end):
            for claim in claims:
                claim.names_rulership = True
        if unread:
            start, end = min(word.start for word in unread), max(word.end for word in unread)
            claims.append(Claim(None, start, end, "unparsed", {"subject": Arg(None, assigner.chart_of(unread[1]))}))
        else:
            guessed = self._distinct(list(hunches(ledger, words, stated)), segment)
            self._hunches += self._placed([claim for claim, _ in guessed])
        return claims

    def _with_orbs(self, segment: Segment, terms: list[Term], words: list[Word]) -> list[Fact]:
        """An orb may be that of an aspect in the sentence before, or anywhere earlier in a table's row."""
        facts = self._ledger.facts
        earlier = [] if segment.opens else self._meetings
        self._meetings = orbs.meetings(facts) or (earlier if segment.in_table else [])
        return [*facts, *orbs.orbs(self.plain.text, terms, words, facts, earlier)]

    def _distinct(self, facts: list[Fact], segment: Segment, *, is_prose: bool = False) -> list[tuple[Claim, Draft]]:
        found: dict[tuple[object, ...], tuple[Claim, Draft]] = {}
        for fact in facts:
            for drafted in self._claims_of(fact, segment):
                if found.setdefault(_meaning(drafted[0]), drafted) is not drafted:
                    continue
                if fact.shared:
                    self._shared.append(drafted[0])
                elif is_prose and fact.reaches_before(segment.start):
                    self._inferred.append(drafted[0])
        return list(found.values())

    def _claims_of(self, fact: Fact, segment: Segment) -> Iterator[tuple[Claim, Draft]]:
        for draft in filter(self._referee.upholds, drafts_of(fact, segment.start, segment.end)):
            for claim in self._assigner.claims(draft):
                yield claim, draft

    def _placed(self, claims: list[Claim]) -> list[Claim]:
        """With their spans in the text as it was given, and in its order."""
        for claim in claims:
            claim.start, claim.end = self.plain.span(claim.start, claim.end)
            for alternative in claim.alternatives:
                alternative.start, alternative.end = claim.start, claim.end
        return sorted(claims, key=attrgetter("start", "end"))

    def _header(self, segment: Segment, terms: list[Term]) -> list[Token]:
        """A table's header reads as the label of each cell under it."""
        if segment.label is None or self.plain.text[slice(*segment.label)] in BLANK_HEADERS:
            return []
        start, end = segment.label
        return [*tokenise(self.plain.text, start, end, terms), Token(Morph(":", "mark", ":", ":"), end, end + 1)]

    def _severed(self, cut: int) -> Claim | None:
        """A fact may have been lost where an overlong sentence was cut."""
        near = self._lexicon.terms.find(self.plain.text, cut - _NEAR_A_CUT, cut + _NEAR_A_CUT)
        near = [term for term in near if term.kind in CHART_TERMS]
        return Claim(None, *self.plain.span(near[0].start, near[-1].end), "sentence too long") if near else None


def _meaning(claim: Claim) -> tuple[object, ...]:
    return claim.relation, *claim.said.items(), claim.source, claim.target, claim.negated, claim.voice


def _is_worth_parsing(segment: Segment, terms: list[Term]) -> bool:
    if segment.opens == "heading" or (segment.in_table and segment.end - segment.start < _SHORT_CELL):
        return segment.end > segment.start
    return any(
        term.kind in _WORTH_PARSING or (term.kind == "scope" and collect.is_news(term, segment)) for term in terms
    )
