"""Ties each house and each word for ruling that is left over to the body that has room for it.

A body sits in one house, and a house has one ruler. So once the rules have stated what they can, a word that is left
over has few things to mean, and most often only one.
"""

from hoshilint.claims import Doubt, Voice
from hoshilint.japanese.kinds import PAIRING
from hoshilint.japanese.meaning.facts import Ref
from hoshilint.japanese.meaning.ledger import Ledger
from hoshilint.japanese.meaning.ties import echoes, owners, roles, support
from hoshilint.japanese.meaning.ties.passage import RULES, SITS, Passage, Tie, ties_of
from hoshilint.japanese.syntax.words import Word, members_of
from hoshilint.relations import Relation


class Completion:
    def __init__(self, ledger: Ledger, passage: Passage) -> None:
        self._ledger, self._passage = ledger, passage
        self._free = roles.free_words(passage)
        self._hints: dict[Word, Tie] = {}  # what the rules made of each house that is read afresh

    def run(self) -> list[Word]:
        """Returns the sentence's words for a role that are still left over."""
        passage = self._passage
        self._reopen()
        houses = [word for word in passage.houses if not passage.is_used(word)]
        for house in sorted(houses, key=lambda house: roles.word_for(house, passage, self._free) is None):
            self._tie_house(house)
        for echo in echoes.ties(passage):
            self._state(*echo)
        for word in filter(self._is_left, self._free):
            self._tie_role(word)
        for body, ruled in owners.of_unnamed_rulers(passage):
            self._state(RULES, body, ruled, body.word)
        return list(filter(self._is_left, self._free))

    def _is_left(self, word: Word) -> bool:
        """Not one that only names again a role that its clause has stated: 居場所は7室です."""
        passage = self._passage
        if not passage.is_here(word) or passage.is_used(word) or word.root.form == "question":
            return False
        if word.last_member.parent_kind == "pattern":
            return False
        return not any(tie.role is roles.named_by(word) and tie.fact.clause.root is word.root for tie in passage.ties)

    def _reopen(self) -> None:
        """Takes back the ties whose role, body or house the rules only guessed. That may free words for others."""
        passage = self._passage
        while tie := next(filter(self._is_guess, passage.ties_here), None):
            passage.withdraw(tie.fact)
            self._free = roles.free_words(passage)
            if not (support.is_borrowed(tie) or support.only_exists(tie)):
                self._hints.setdefault(tie.house.word, tie)

    def _is_guess(self, tie: Tie) -> bool:
        passage, fact, house = self._passage, tie.fact, tie.house.word
        if tie.is_denied or fact.voice is not Voice.ASSERTED or len(list(ties_of(fact))) > 1:
            return False
        if support.only_exists(tie) or support.is_borrowed(tie):
            return support.only_exists(tie) or support.has_own_house(tie, passage)
        if house.kind != "house" or not passage.is_here(house):
            return False
        if tie.may_be_ruled and fact.doubt is not Doubt.PAIRING:
            is_told = roles.word_for(house, passage, self._free) or roles.by_parallel(house, passage)
            return bool(is_told or passage.houses_of(tie.body, SITS)) and not tie.may_change_chart
        if fact.doubt is Doubt.PAIRING or (tie.body.guessed and passage.has_one_body):
            return True
        named = roles.word_for(house, passage, self._free) if support.is_verbless(tie) else None
        return (named is not None and roles.named_by(named) is not tie.role) or support.loses_clash(tie, passage)

    def _tie_house(self, word: Word) -> None:
        passage, hint = self._passage, self._hints.get(word)
        named = roles.word_for(word, passage, self._free)
        if hint or self._is_wanted(word, named):
            house = hint.house if hint else passage.counted(word)
            for role in self._roles(word, named, hint):
                if body := owners.body_for(role, house, passage, hint):
                    self._state(role, body, house, named or word)
                    return
        if hint and (named is None or roles.named_by(named) is hint.role or hint.fact.otherwise):
            passage.restore(hint.fact)

    def _is_wanted(self, house: Word, named: Word | None) -> bool:
        """A house that no rule tied may be only a theme, a question, or one that the passage has dealt with."""
        passage = self._passage
        if not passage.is_here(house):  # It may come before its body: 7室の主でもある。それが金星です。
            is_said = named is not None and not (named.kind == "ruler" and named.is_bare) and not roles.is_topic(named)
            return is_said and not passage.bodies(passage.sentence_of(house)) and not _is_partner(named)
        has_body = any(word.kind == "body" for word in passage.here)
        if house.root.form == "question" or (not has_body and any(word.kind == "asking" for word in passage.here)):
            return False
        if named and not has_body and named.last_member.parent_kind == "pattern":
            return False  # 4室の支配星によるヨーガ does not say which that is.
        if named:
            return not roles.is_topic(named) or (has_body and len(members_of(named.last_member)) == 1)
        return passage.needs_tie(house)

    def _roles(self, house: Word, named: Word | None, hint: Tie | None) -> list[Relation]:
        """Those that the house may have, the likeliest first. With no word for ruling to spare, it is sat in."""
        passage = self._passage
        if told := (roles.named_by(named) if named else hint and roles.by_parallel(house, passage)):
            return [told]
        usual = roles.by_particle(house)
        if usual is None and hint is None:
            return []
        has_title = any(roles.named_by(word) is RULES and self._is_left(word) for word in self._free)
        if has_title or (hint and hint.may_be_ruled):
            return [RULES] if usual is RULES or (usual is None and has_title) else [SITS, RULES]
        bodies = passage.bodies(passage.here)
        is_ruler = any(passage.houses_of(body, RULES) for body in bodies)
        return [SITS] if usual is not RULES and (hint or is_ruler or not bodies) else []

    def _tie_role(self, word: Word) -> None:
        """A word for a role, where every house has been used: 金星は7ハウスにあり、そこの主でもあります."""
        role, houses = roles.named_by(word), roles.houses_for(word, self._passage)
        if role and (found := owners.pair_for(role, word, houses, self._passage)):
            self._state(role, *found, word)

    def _state(self, role: Relation, body: Ref, house: Ref, by: Word) -> None:
        ledger, passage = self._ledger, self._passage
        ledger.clause = next(filter(passage.is_here, (house.word, by, body.word, passage.here[-1]))).root
        ledger.span = (by.start, by.end)
        fact = ledger.state("completion", None if role is SITS else role, body, house)
        fact.doubt_if(any(map(_is_unsafe, ledger.clause.walk())) or roles.is_topic(by), Doubt.LOOSE_WORDS)
        is_in_passing = by.kind == "ruler" and by.last_member.role == "modifier"  # 7室の支配星の時代です
        fact.doubt_if(is_in_passing and not passage.is_here(body.word), Doubt.ANTECEDENT)
        passage.refresh()


def _is_partner(title: Word | None) -> bool:
    """2室の主と11室の主が結びつく is complete without their names."""
    return title is not None and title.last_member.parent_kind in (*PAIRING, "exchange")


def _is_unsafe(word: Word) -> bool:
    """A denial or a movement could turn any of this round."""
    is_denial = word.ending.negated and word.kind != "house" and (word.is_chart_word or word.has_child_in(("house",)))
    return is_denial or word.kind in ("move", "anyone", "landmark")
