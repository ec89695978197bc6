"""Works out what a noun phrase refers to, and states the facts that it presupposes."""

from typing import Protocol

from hoshilint.japanese.kinds import NOMINAL, PLACE_LIKE, RELATIONS
from hoshilint.japanese.meaning import heads, lists, place_nouns
from hoshilint.japanese.meaning.facts import BODIES, Fact, Ref, of_sort
from hoshilint.japanese.meaning.ledger import Ledger
from hoshilint.japanese.syntax.words import Word, members_of


class InnerClauses(Protocol):
    """Reads the clauses inside a noun phrase, of which the noun is an argument."""

    def read_relative(self, clause: Word, gap: list[Ref]) -> None: ...

    def read_aside(self, clauses: list[Word], host: list[Ref]) -> None: ...


class NounPhrases:
    def __init__(self, ledger: Ledger, clauses: InnerClauses) -> None:
        self.clauses = clauses
        self._ledger = ledger

    def refer(self, word: Word) -> list[Ref]:
        """The referents of the word and of all that is listed with it."""
        if word.is_idle:
            return []
        if not word.children:
            can_refer = word.is_chart_word or word.aside or word.kind == "landmark"
            return self._with_aside(word, self._member(word)) if can_refer else []
        members = members_of(word)
        referents = self._each_member(members)
        if len(members) > 1:
            _name_rulers(self._ledger, members, referents)
            lists.share(members, referents, self._ledger.facts)
        refs = [ref for own in referents for ref in own]
        return [ref.copy(is_option=True) for ref in refs] if any(m.mark == "か" for m in members) else refs

    def _each_member(self, members: list[Word]) -> list[list[Ref]]:
        referents: list[list[Ref]] = []
        unglossed: list[Ref] = []
        for member in members:
            own = self._member(member)
            if member.aside and member.kind in BODIES:  # 太陽・水星(蟹座)
                self._with_aside(member, [*unglossed, *own])
            else:
                own = self._with_aside(member, own)
            unglossed = [*unglossed, *own] if _shares_next_brackets(member) else []
            referents.append(own)
        return referents

    def _member(self, word: Word) -> list[Ref]:
        if word.kind in RELATIONS and word.role != "root":
            stated = len(self._ledger.facts)
            self.clauses.read_relative(word, [])
            return _meeting(word, self._ledger.facts[stated:])
        given: list[Ref] = []
        alongside: list[Ref] = []
        for child in word.with_role("modifier"):
            is_alongside = child.mark == "と" and not child.ending.genitive
            (alongside if is_alongside else given).extend(self._modifier(child))
        refs = heads.refer(self._ledger, word, given)
        if bodies := of_sort(alongside, *BODIES):
            refs = place_nouns.same_place(self._ledger, word, bodies, refs)
        for clause in word.with_role("relative"):
            self.clauses.read_relative(clause, refs)
        if word.ending.negated and word.form:
            refs = [ref.copy(denied=True) for ref in refs]
        if word.kind in BODIES and self._ledger.discourse.in_cell:
            self._ledger.discourse.row += refs
        if word.kind == "body" and word.mark != "origin":
            self._ledger.discourse.note_body(refs[0])
        return refs

    def _modifier(self, word: Word) -> list[Ref]:
        if word.kind == "voice":
            self._ledger.voices.hear_word(word)
        if word.value == "group":  # 7室と10室の2つのケンドラ
            return [ref for child in word.with_role("modifier") for ref in self.refer(child)]
        refs = self.refer(word)
        if word.mark == "origin" and word.kind != "scope":
            self._ledger.count_from(refs or self._ledger.discourse.last_subject())
            return []
        return refs

    def _with_aside(self, word: Word, refs: list[Ref]) -> list[Ref]:
        """Brackets after a place add to the place (牡牛座(7H)); after anything else they hold clauses about it."""
        if not word.aside or word.kind in ("unchecked", "pattern"):  # A yoga's brackets hold its definition.
            return refs
        for index, clause in enumerate(word.aside):
            if not _is_gloss(word, refs, clause):
                self.clauses.read_aside(word.aside[index:], refs)
                break
            added = _new_sorts(self.refer(clause), refs)
            if clause.value == "house":  # 3ハウス(双子座のハウス) is doctrine.
                continue
            if refs and (of_sort(added, *BODIES) or word.value == "cusp"):
                self._ledger.link("brackets", refs, added)
                return [] if word.value == "cusp" and word.form else refs
            refs = _glossed(refs, added)
        return refs


def _name_rulers(ledger: Ledger, members: list[Word], referents: list[list[Ref]]) -> None:
    """6室と7室の支配星である金星と水星: the title on the first member names the others in turn."""
    titles = members[0].with_role("modifier")
    rulers = [fact.subject for fact in ledger.facts if fact.rule == "ruler of" and fact.subject.word in titles]
    if len(rulers) == len(members):
        ledger.identify(rulers[1:], [ref for refs in referents[1:] for ref in of_sort(refs, "body")], in_order=True)


def _is_gloss(word: Word, refs: list[Ref], clause: Word) -> bool:
    adds = not refs or (clause.kind in PLACE_LIKE and not of_sort(refs, *BODIES))
    return adds and clause.is_fragment and clause.punctuation != "label" and {clause.kind, word.kind} <= NOMINAL


def _new_sorts(gloss: list[Ref], refs: list[Ref]) -> list[Ref]:
    """What a gloss adds: a sort that its host lacks, or a house counted from elsewhere."""
    return [ref for ref in gloss if ref.origin or not any(own.sort == ref.sort and not own.origin for own in refs)]


def _glossed(refs: list[Ref], added: list[Ref]) -> list[Ref]:
    """The sign in 7ハウス(天秤座) may be the cusp's."""
    return [*refs, *(ref.copy(may_be_cusp=True) if ref.sort == "sign" and refs else ref for ref in added)]


def _shares_next_brackets(member: Word) -> bool:
    """The 太陽 of 太陽・水星(蟹座), which has no place of its own."""
    if not member.punctuation or member.mark or member.aside:
        return False
    return member.punctuation == "join" or not member.with_role("modifier")


def _meeting(word: Word, facts: list[Fact]) -> list[Ref]:
    """水星と金星の合が11ハウスにある: a conjunction is wherever its bodies are."""
    if (word.value != "conjunction" and word.kind != "together") or not _is_placed(word):
        return []
    ends = (ref for fact in facts if fact.clause is word and fact.relation for ref in (fact.subject, fact.target))
    return list(dict.fromkeys(ref for ref in ends if ref and ref.sort == "body"))


def _is_placed(word: Word) -> bool:
    """〜は11ハウスです, 〜が11ハウスにある."""
    head = word.parent
    if head is None or not word.is_subject:
        return False
    return any(part.kind in ("house", "sign") for part in (head.children if head.kind == "locate" else [head]))
