"""One report's turn with the second reader: choose the passages, ask once, and settle each passage."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from hoshilint.claims import Claim, RulerOf, Voice
from hoshilint.common.errors import Bilingual, InputError
from hoshilint.relations import Relation
from hoshilint.second_reader.calls import CallLimitError, Calls
from hoshilint.second_reader.judging import Bench
from hoshilint.second_reader.passages import Passages
from hoshilint.second_reader.prompt import prompt_for
from hoshilint.second_reader.replies import Answer, read_reply
from hoshilint.second_reader.settling import Read, settle

_IN_PART = Bilingual("some passages have no usable answer", "一部の箇所に使える返答がありません")


def consult(calls: Calls, bench: Bench, claims: Sequence[Claim], tradition: str) -> tuple[list[Read], dict[str, Any]]:
    """The settled reading, and the account of it that a result carries."""
    account: dict[str, Any] = {"passages": 0, "answered": 0, "discarded": 0, "note": None}
    reads, vocabulary = bench.reads(claims, "grammar"), bench.settings.vocabulary
    passages = Passages(bench.text, bench.people)
    asked = places_to_ask(passages, reads, everything=calls.reader.everything)
    if not asked:
        return reads, account
    prompt = prompt_for(passages, asked, tradition, (*vocabulary.terms, *vocabulary.predicates))
    try:
        answer = read_reply(calls.ask(prompt), passages, asked, tradition, bench)
        theirs = bench.reads(answer.claims, "second", [read.claim for read in reads if not read.is_in_question])
        cause = None if len(answer.whole) == len(asked) else _IN_PART
    except CallLimitError:
        raise
    except InputError as error:
        answer, theirs, cause = Answer([], set(), set(), 0), [], error.message
    account |= {"passages": len(asked), "answered": len(answer.whole), "discarded": answer.discarded}
    if cause:
        note = Bilingual(
            f"second reader: {cause.en}; the grammar's findings stand",
            f"第二の読み手: {cause.ja}。文法による判定をそのまま使います",
        )
        calls.note(note)
        account["note"] = note._asdict()
    return _settled(passages, reads, theirs, answer), account


def places_to_ask(passages: Passages, reads: Sequence[Read], *, everything: bool) -> list[int]:
    places = {passages.at(read.claim.start, read.claim.end) for read in reads if everything or read.is_worth_a_call}
    return sorted(places | (passages.with_chart_words() if everything else _half_read(passages, reads)))


def _half_read(passages: Passages, reads: Sequence[Read]) -> set[int]:
    """Passages about rulers with a house or a body that no claim has, or with a body but no rulership."""
    asserted: defaultdict[int, list[Claim]] = defaultdict(list)
    for claim in (read.claim for read in reads if read.claim.voice is Voice.ASSERTED):
        asserted[passages.at(claim.start, claim.end)].append(claim)
    places = set()
    for place, (houses, bodies) in passages.about_rulers().items():
        values = (value for claim in asserted[place] for value in claim.said.values())
        said = {str(value.owner if isinstance(value, RulerOf) else value) for value in values}
        lacks_ruler = bodies and not any(claim.relation is Relation.RULES for claim in asserted[place])
        if lacks_ruler or (houses | bodies) - said:
            places.add(place)
    return places


def _settled(passages: Passages, ours: Sequence[Read], theirs: Sequence[Read], answer: Answer) -> list[Read]:
    by_place: defaultdict[int, tuple[list[Read], list[Read]]] = defaultdict(lambda: ([], []))
    for side, reads in enumerate((ours, theirs)):
        for read in reads:
            by_place[passages.at(read.claim.start, read.claim.end)][side].append(read)
    settled = (
        read
        for place, sides in by_place.items()
        for read in settle(*sides, is_sound=place in answer.sound, is_whole=place in answer.whole)
    )
    return sorted(settled, key=lambda read: read.claim.start)
