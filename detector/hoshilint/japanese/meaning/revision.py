"""Second thoughts, once a sentence has been read. They use the text alone, never the chart."""

from dataclasses import replace
from itertools import combinations

from hoshilint.astro.zodiac import sign_rulers
from hoshilint.claims import Doubt, Voice
from hoshilint.japanese.meaning.facts import LONGEST_LINE, Fact, Ref
from hoshilint.japanese.meaning.ledger import Ledger
from hoshilint.japanese.meaning.leftovers import used_words
from hoshilint.japanese.syntax.words import Word, members_of
from hoshilint.relations import Relation

_SHORTHAND = {"label", "brackets", "verbless run"}


def doubt_distant(ledger: Ledger, clauses: list[Word], start: int) -> None:
    """Weighs the facts of the sentence at `start` that take an argument from an earlier one."""
    distant = [fact for fact in ledger.facts if fact.reaches_before(start)]
    if not distant:
        return
    is_crowded = sum(body.start < start for body in ledger.discourse.recent_bodies([])) > 2
    named = [fact.subject for fact in ledger.facts if fact.subject.start >= start and fact.subject.sort == "body"]
    used = used_words(ledger.facts)
    for fact in distant:
        fact.doubt_if(_has_many_houses(fact) or (is_crowded and _is_placed_from_afar(fact, start)), Doubt.ANTECEDENT)
        if fact.subject.start < start:
            _weigh_earlier_subject(fact, clauses, used, named)


def _has_many_houses(fact: Fact) -> bool:
    house = fact.target
    return house is not None and house.sort == "house" and len({ref.value for ref in house.rivals}) > 2


def _is_placed_from_afar(fact: Fact, start: int) -> bool:
    """Neither the body nor its place is in the sentence."""
    return fact.relation is None and fact.target is not None and max(fact.subject.start, fact.target.start) < start


def _weigh_earlier_subject(fact: Fact, clauses: list[Word], used: set[int], named: list[Ref]) -> None:
    """A body of this sentence may be meant instead. `named` are those that are subjects in it."""
    fact.doubt_if(fact.negated and fact.relation is not Relation.RETROGRADE, Doubt.ANTECEDENT)
    if fact.subject.sort != "body" or fact.span is None:
        return
    start, end = fact.span
    passed = _unused_before(start, clauses, used)
    has_unnamed = any(word.kind == "star" and word.mark == "が" for word in passed)
    fact.doubt_if(has_unnamed or _passes_over_body(fact.span, clauses, used), Doubt.ANTECEDENT)
    _add_rivals(fact, [Ref("body", word.value, word) for word in passed if word.kind == "body"])
    # The subject that was left out may come later: 太陽に90度で挑むのは、5ハウスの天王星だ.
    _add_rivals(fact, [ref for ref in named if ref.start > end][:1])


def _unused_before(end: int, clauses: list[Word], used: set[int]) -> list[Word]:
    return [word for clause in clauses for word in clause.walk() if word.start < end and word.start not in used]


def _add_rivals(fact: Fact, rivals: list[Ref]) -> None:
    if rivals:
        fact.subject = fact.subject.copy(rivals=(*fact.subject.rivals, *rivals))


def _passes_over_body(predicate: tuple[int, int], clauses: list[Word], used: set[int]) -> bool:
    """Whether the predicate's own clause names a body that nothing was said of, which may be the subject after all."""
    clause = next((clause for clause in clauses if predicate[0] <= clause.start < predicate[1]), None)
    return clause is not None and any(word.kind == "body" and word.start not in used for word in clause.walk())


def exclusions(words: list[Word], facts: list[Fact]) -> list[Fact]:
    """太陽と月のうち10ハウスにあるのは月だけ denies it of the Sun."""
    among = [member for word in words if word.mark == "among" for member in members_of(word)]
    if not among or not any(word.ending.only for word in words):
        return []
    fact = next((fact for fact in facts if fact.rule == "location" and _is_placing(fact)), None)
    if fact is None:
        return []
    return [
        replace(fact, subject=Ref("body", other.value, other), negated=True, rule="exclusion")
        for other in _not_chosen(among, fact.subject)
    ]


def _not_chosen(among: list[Word], subject: Ref) -> list[Word]:
    """None, unless the subject is among them."""
    chosen = {ref.value for ref in subject.resolve()}
    return [word for word in among if word.value not in chosen] if chosen <= {word.value for word in among} else []


def _is_placing(fact: Fact) -> bool:
    return fact.relation is None and not fact.negated


def mark_doctrine(ledger: Ledger) -> None:
    """7ハウスは本来、金星の部屋: where the textbook speaks, what may be a rulership is one."""
    if ledger.voices.sentence.textbook:
        for fact in ledger.facts:
            if any(other.relation is Relation.RULES for other in fact.otherwise):
                fact.voice = Voice.DOCTRINE


def limit_voices(words: list[Word], facts: list[Fact]) -> None:
    """What is said before もし is not supposed, and the client's own ruler is no doctrine."""
    supposed = next((word.start for word in words if word.value == "if" and not word.root.host), -1)
    is_about_client = any(word.value in ("self", "chart", "actual") for word in words)
    for fact in facts:
        is_before = fact.voice is Voice.HYPOTHETICAL and _is_complete_by(supposed, fact)
        if is_before or (fact.voice is Voice.DOCTRINE and is_about_client and _departs_from_textbook(fact)):
            fact.voice = Voice.ASSERTED


def _is_complete_by(end: int, fact: Fact) -> bool:
    is_stated = fact.rule in ("ruler of", "modifier") or fact.clause.start < end
    return is_stated and fact.target is not None and max(fact.subject.end, fact.target.end) <= end


def _departs_from_textbook(fact: Fact) -> bool:
    house, body = fact.target, fact.subject.resolve()[0].value
    if fact.relation is not Relation.RULES or house is None or house.sort != "house" or not (house.value and body):
        return False
    return body not in sign_rulers((int(house.value) - 1) % 12)


def doubt_conflicts(words: list[Word], facts: list[Fact]) -> None:
    """Where one sentence contradicts itself, it is more likely misread than wrong."""
    if len(facts) < 2:
        return
    placings = [fact for fact in facts if _is_placing(fact) and fact.subject.value]
    _doubt_shorthand([fact for fact in placings if fact.rule in _SHORTHAND and not fact.otherwise], words)
    for fact in facts:
        fact.doubt_if(_is_also_affirmed(fact, facts), Doubt.CONFLICT)
        if fact.relation is Relation.EMPTY_HOUSE and not fact.negated:
            fact.doubt_if(_is_occupied(fact.subject, placings), Doubt.LOOSE_WORDS)


def _is_also_affirmed(denial: Fact, facts: list[Fact]) -> bool:
    """合わせる天秤座ではなく、意見を言える天秤座です."""
    sign = denial.target
    if sign is None or sign.sort != "sign" or not (sign.denied or denial.negated):
        return False
    others = (fact.target for fact in facts if not fact.negated and fact.subject.value == denial.subject.value)
    return any(other and other.value == sign.value and not other.denied for other in others)


def _doubt_shorthand(placings: list[Fact], words: list[Word]) -> None:
    """太陽(天秤座)→乙女座, in a line that is about one chart."""
    if len(placings) > LONGEST_LINE or len({word.value for word in words if word.kind == "scope"}) > 1:
        return
    for one, other in combinations(placings, 2):
        is_at_odds = one.subject.value == other.subject.value and _differ(one.target, other.target)
        if is_at_odds and not any(word.kind == "scope" for fact in (one, other) for word in fact.clause.walk()):
            one.doubt = other.doubt = Doubt.CONFLICT


def _is_occupied(house: Ref, placings: list[Fact]) -> bool:
    """天体はなさそうですが、よく見ると天王星がいます."""
    return any(fact.target and fact.target.sort == "house" and fact.target.value == house.value for fact in placings)


def _differ(one: Ref | None, other: Ref | None) -> bool:
    return (
        one is not None
        and other is not None
        and one.sort == other.sort
        and one.sort not in ("degree", "region")
        and None not in (one.value, other.value)
        and one.value != other.value
    )
