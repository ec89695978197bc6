"""Gives each orb to its aspect: the nearest in the sentence, or else the one in the sentence before."""

from dataclasses import replace

from hoshilint.claims import Doubt
from hoshilint.japanese.kinds import PAIRING
from hoshilint.japanese.lexicon.contexts import AT_MOST, ROUGHLY
from hoshilint.japanese.meaning.drafts import is_productive
from hoshilint.japanese.meaning.facts import Fact, Ref
from hoshilint.japanese.meaning.statements import degrees
from hoshilint.japanese.surface.terms import Term
from hoshilint.japanese.syntax.words import Word
from hoshilint.relations import Relation

_MEETINGS = (Relation.ASPECT, Relation.TOGETHER, Relation.NEAR)


def meetings(facts: list[Fact]) -> list[Fact]:
    """Of those that one word states, only the ones whose ends are known, if there are any."""
    found = [fact for fact in facts if fact.relation in _MEETINGS and fact.target and not fact.negated]
    known = {fact.clause for fact in found if is_productive(fact)}
    return [fact for fact in found if fact.clause not in known or is_productive(fact)]


def orbs(text: str, terms: list[Term], words: list[Word], facts: list[Fact], earlier: list[Fact]) -> list[Fact]:
    """`earlier` are the meetings of the sentence before."""
    given = [term for term in terms if term.kind == "orb"]
    if not given:
        return []
    if own := [fact for fact in meetings(facts) if fact.span] or _bare_pair(words):
        given = [orb for orb in given if not _is_of_unread_meeting(orb, words, own)]
        return [_of_nearest(text, orb, own, is_certain=len(own) <= len(given)) for orb in given]
    if not earlier or any(term.kind in ("body", "angle") for term in terms):
        return []
    return [_of_nearest(text, orb, earlier, is_certain=False) for orb in given]


def _is_of_unread_meeting(orb: Term, words: list[Word], read: list[Fact]) -> bool:
    """木星が1度の差で寄り添い、金星はセクスタイルです, where what Jupiter is beside is not known."""
    clause = next((word.root for word in words if word.start == orb.start), None)
    return clause is not None and clause.kind in PAIRING and all(fact.clause.root is not clause for fact in read)


def _of_nearest(text: str, orb: Term, candidates: list[Fact], *, is_certain: bool) -> Fact:
    nearest = min(candidates, key=lambda fact: _distance(text, fact, orb))
    fact = _orb(text, orb, nearest)
    others = [_orb(text, orb, other) for other in candidates if other is not nearest]
    fact.otherwise = [] if is_certain else others
    fact.doubt_if(len(others) > 3, Doubt.ANTECEDENT)
    return fact


def _bare_pair(words: list[Word]) -> list[Fact]:
    """太陽は10ハウスで、MCとの差は1度: with no aspect named, the orb is between the only two points."""
    points = {word.value: word for word in words if word.kind in ("body", "angle")}
    if len(points) != 2 or not any(word.mark in ("と", "から") for word in points.values()):
        return []
    one, other = (Ref("body" if word.kind == "body" else "angle", name, word) for name, word in points.items())
    return [Fact("orb", Relation.ORB, other.word.root, one, other, span=(other.start, other.end))]


def _distance(text: str, fact: Fact, orb: Term) -> tuple[bool, int]:
    """An orb that closes a bracket is of what came before: 太陽□月(オーブ2°)、金星△木星."""
    start, end = fact.span or (0, 0)
    return start >= orb.end and text.startswith(")", orb.end), max(start - orb.end, orb.start - end, 0)


def _orb(text: str, term: Term, meeting: Fact) -> Fact:
    detail = degrees(term.value) | ({} if meeting.otherwise else meeting.detail)
    if AT_MOST.match(text, term.end):
        detail["extent"] = "at_most"
    elif ROUGHLY.search(text, max(0, term.start - 3), term.end + 4) or term.value.endswith(":30"):
        detail["extent"] = "about"
    span = term.start, term.end
    return replace(meeting, rule="orb", relation=Relation.ORB, detail=detail, span=span, otherwise=[])
