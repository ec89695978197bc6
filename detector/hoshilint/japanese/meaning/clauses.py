"""Reads a sentence's clauses in turn: settles each one's voice, and hands its arguments to the rule for it."""

from collections.abc import Iterator
from contextlib import contextmanager

from hoshilint.claims import Voice
from hoshilint.japanese.kinds import NOMINAL, PAIRING, PLACE_LIKE, RELATIONS, STATES
from hoshilint.japanese.lexicon import DENIALS
from hoshilint.japanese.meaning.anaphora import is_fact
from hoshilint.japanese.meaning.arguments import gather
from hoshilint.japanese.meaning.facts import Ref, Sort, of_sort
from hoshilint.japanese.meaning.ledger import Ledger
from hoshilint.japanese.meaning.nouns import NounPhrases
from hoshilint.japanese.meaning.rules import Rule, copula, counts, rule_for, rulership
from hoshilint.japanese.meaning.rules.cases import Cases
from hoshilint.japanese.scope.voice import states_fact
from hoshilint.japanese.syntax.words import Word
from hoshilint.relations import Relation

_TITLES = {"rule": Relation.RULES, "aspect": Relation.DRISHTI}


class ClauseReader:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self._nouns = NounPhrases(ledger, self)
        self._awaited: dict[Word, Ref] = {}  # the subject that a later relative clause is to supply

    def read(self, clauses: list[Word]) -> None:
        self._awaited.clear()
        self._ledger.words = [word for clause in clauses for word in clause.walk()]
        self._ledger.voices.hear_sentence(clauses)
        for clause, leads_to in zip(clauses, _led_to(clauses), strict=True):
            self._read(clause, [], leads_to)
        if self._ledger.discourse.in_cell and self._ledger.discourse.starts_line:
            self._open_row()

    def _open_row(self) -> None:
        """| 支配するハウス | 4 | 5 |, under the bodies' names, says what each of its cells means."""
        kinds = {word.kind for word in self._ledger.words}
        is_of_ruling = "rule" in kinds and kinds.isdisjoint(("body", "house", "locate"))
        self._ledger.discourse.row_relation = Relation.RULES if is_of_ruling else None

    def read_relative(self, clause: Word, gap: list[Ref]) -> None:
        if clause.is_idle:  # 7室を支配すると述べた木星
            self._supply_awaited(clause, gap)
        else:
            with self._inside():
                self._read(clause, gap, leads_to=clause)

    def read_aside(self, clauses: list[Word], host: list[Ref]) -> None:
        """Reads what stands in brackets, about their host. What it turns to is forgotten when they close."""
        with self._ledger.discourse.digress(host), self._inside():
            for clause in with_labels_applied(clauses):
                self._read(clause, host, leads_to=clause)

    @contextmanager
    def _inside(self) -> Iterator[None]:
        ledger = self._ledger
        clause, span = ledger.clause, ledger.span
        yield
        ledger.clause, ledger.span = clause, span

    def _read(self, clause: Word, gap: list[Ref], leads_to: Word) -> None:
        ledger, voices, sentence = self._ledger, self._ledger.voices, self._ledger.voices.sentence
        voice_before, first_fact = sentence.voice, len(ledger.facts)
        voices.hear(clause, leads_to)
        voice = voices.of(clause, leads_to) if sentence.voice is not Voice.HYPOTHETICAL else None
        if voice and _covers_arguments(voice, clause):
            sentence.voice = voice
        ledger.clause, ledger.span = clause, None
        rule = rule_for(clause)
        cases = gather(ledger, self._nouns, clause, gap, is_noun=rule is None and not clause.is_verb)
        self._supply_awaited(clause, gap)
        if voice and sentence.voice is not Voice.HYPOTHETICAL:
            sentence.voice = voice

        if not counts.tally(ledger, cases):
            self._read_predicate(rule, cases)

        ledger.discourse.after_condition = clause.form == "condition"
        if voice and _ends_with_clause(voice, clause):
            sentence.voice = voice_before
        elif voices.turns_back(clause):
            sentence.voice = voices.paragraph.voice
        elif len(ledger.facts) > first_fact and (clause.ending.supposed or voices.giving_example):
            voices.paragraph.voice = sentence.voice

    def _supply_awaited(self, clause: Word, gap: list[Ref]) -> None:
        if awaited := self._awaited.pop(clause, None):
            self._ledger.identify([awaited], of_sort(gap, awaited.sort))

    def _read_predicate(self, rule: Rule | None, cases: Cases) -> None:
        if rule:
            self._apply(rule, cases)
        elif not cases.predicate.is_verb:
            self._read_noun(cases)
        elif cases.predicate.aside:
            self.read_aside(cases.predicate.aside, [])

    def _apply(self, rule: Rule, cases: Cases) -> None:
        ledger, discourse, clause = self._ledger, self._ledger.discourse, cases.predicate
        if _is_everyday(cases):
            return
        if clause.next_clause:
            self._await_noun(cases, clause.next_clause)
        ledger.span = (clause.start, clause.end if clause.form == "adnominal" else clause.stop)
        rule(ledger, cases)
        if clause.role == "root" and not discourse.has_subject:  # 土星 R
            discourse.take_up(cases.marked(("", "の"), "body"), displaces=True)
        is_relation = clause.kind in RELATIONS  # Its fragments were its arguments.
        if asides := [a for a in clause.aside if not (is_relation and a.is_fragment) or a.kind in RELATIONS]:
            self.read_aside(asides, [])
        if clause.role == "root":
            discourse.label = []
            self._open_list(cases)

    def _await_noun(self, cases: Cases, relative: Word) -> None:
        """A clause that leads into a relative one may describe the same noun, which is read later."""
        discourse, clause = self._ledger.discourse, cases.predicate
        if sort := _shared_sort(clause, relative):
            stands_apart = bool(clause.children or clause.punctuation)  # unlike the 定座で of 定座で高揚する水星
            is_taken = sort == "body" and stands_apart and discourse.has_subject and not discourse.is_about_house
            cases.gap = [] if is_taken else [self._awaited.setdefault(relative, Ref(sort, None, clause))]

    def _open_list(self, cases: Cases) -> None:
        """ドリシュティ, alone on its line, says what the pairs under it mean."""
        ledger, discourse, clause = self._ledger, self._ledger.discourse, cases.predicate
        if discourse.starts_line and clause.is_bare and not (ledger.facts or cases.arguments or discourse.in_cell):
            discourse.listed = _TITLES.get(clause.kind) if clause.kind == "rule" or ledger.jyotish else None

    def _read_noun(self, cases: Cases) -> None:
        ledger, clause = self._ledger, cases.predicate
        if ledger.facts and ledger.facts[-1].detail.get("topic") == "interception":  # インターセプトで双子座でもある
            return
        if rulership.acts_as_verb(cases):
            ledger.span = (clause.start, clause.stop)
            rulership.rule(ledger, cases)
            return
        label, ledger.discourse.label = ledger.discourse.label, []
        complement = self._nouns.refer(clause)
        ledger.span = (clause.start, clause.stop)
        copula.read(ledger, cases, complement, label)


def _covers_arguments(voice: Voice, clause: Word) -> bool:
    """What a topic presupposes stands outside a question or a concession about it."""
    is_set_off = any(word.mark == "も" and word.punctuation for word in clause.children)
    return voice is not Voice.QUESTION and not (clause.form == "generic" and (clause.has_topic or is_set_off))


def _ends_with_clause(voice: Voice, clause: Word) -> bool:
    is_conceded = clause.form == "generic" and not clause.ending.quoted and clause.ending.negated  # 星がなくても
    return voice is Voice.QUESTION or clause.kind == "dignity" or is_conceded


def _shared_sort(clause: Word, relative: Word) -> Sort | None:
    """6ハウスにあって10ハウスを支配する土星, 火星が入り木星が支配する11ハウス: both clauses describe the noun."""
    if relative.parent is None or clause.kind == "begin" or is_fact(relative.parent):
        return None
    noun = relative.parent.kind
    if not _has_subject(clause):
        return "body" if noun in ("body", "ruler", "star") or (noun == "cleft" and not _has_subject(relative)) else None
    is_shared = noun in ("house", "cleft", "place") and relative.kind in ("locate", "rule") and _has_subject(relative)
    return "house" if is_shared and _lacks_house(clause) else None


def _has_subject(clause: Word) -> bool:
    return any(w.mark in ("は", "が") and w.kind not in ("house", "cleft", "time", "scope") for w in clause.children)


def _lacks_house(clause: Word) -> bool:
    """火星が入り, 木星が支配し."""
    has_place = any(word.kind in PLACE_LIKE or word.kind == "pronoun" for word in clause.children)
    return clause.kind in ("locate", "rule") and not has_place


def _is_everyday(cases: Cases) -> bool:
    """初対面で and 自室で本を読む have nothing of a chart about them but the word itself."""
    clause, noun = cases.predicate, cases.predicate.parent
    if _is_aspected_home(cases):
        return True
    if clause.is_term or cases.arguments or clause.kind not in (*PAIRING, "dignity", "empty", "state"):
        return False
    if cases.gap:
        outer = noun.parent.kind if noun and noun.parent else None
        return clause.kind != "empty" and not cases.in_gap("body") and outer not in (None, "locate")
    return clause.kind in PAIRING or not (clause.is_verb or clause.form in ("final", "pause"))


def _is_aspected_home(cases: Cases) -> bool:
    """自室の7室にアスペクトする says whose the house is, not where its ruler is."""
    noun = cases.predicate.parent
    if cases.predicate.kind != "dignity" or noun is None or noun.parent is None:
        return False
    return noun.mark in ("に", "を") and noun.parent.kind in ("aspect", "look") and bool(cases.in_gap("house", "sign"))


def with_labels_applied(clauses: list[Word]) -> list[Word]:
    """In 逆行: 水星、土星 the label is a predicate, and what follows it is an argument."""
    applied = clauses[:1]
    for clause in clauses[1:]:
        label = applied[-1]
        is_predicate = label.kind in RELATIONS and label.is_bare and label.punctuation in ("label", "join")
        if is_predicate and clause.kind in NOMINAL and clause.is_fragment and clause.punctuation != "label":
            clause.parent, clause.role, clause.form, label.punctuation = label, "argument", "", ""
            label.children.append(clause)
        elif is_predicate and label.kind in STATES and clause.kind == label.kind:  # 逆行: 順行
            applied[-1] = clause
        elif is_predicate and label.kind in STATES and clause.lemma in DENIALS and not clause.children:
            label.ending = label.ending._replace(negated=True)
        else:
            applied.append(clause)
    return applied


def _led_to(clauses: list[Word]) -> list[Word]:
    """In 〜にあり、〜にあれば, a clause that only links takes its voice and time from the one that it leads to."""
    ends: list[Word] = []
    for clause in reversed(clauses):
        end = clause.next_clause or (ends[-1] if ends else clause)
        only_links = clause.is_bare or (not clause.has_topic and (states_fact(end) or end.form == "adnominal"))
        is_anywhere = end.form == "generic" and end.has_child_in(("asking",))  # どこにいても
        ends.append(end if clause.form == "linking" and only_links and not is_anywhere else clause)
    return ends[::-1]
