"""A noun as the predicate: with です, bare, after a label or in a table's cell."""

from hoshilint.japanese.meaning.discourse import Discourse
from hoshilint.japanese.meaning.facts import BODIES, Ref, of_sort, qualify
from hoshilint.japanese.meaning.ledger import Ledger
from hoshilint.japanese.meaning.rules import complement_topics, landmarks
from hoshilint.japanese.meaning.rules.cases import Cases, named_bodies
from hoshilint.japanese.meaning.rules.complement_links import link
from hoshilint.japanese.syntax.words import Word
from hoshilint.relations import Relation


def read(ledger: Ledger, cases: Cases, complement: list[Ref], label: list[Ref]) -> None:
    """月は8ハウスです。 `label` is the bare noun phrase just before, if there is one."""
    predicate, discourse = cases.predicate, ledger.discourse
    if predicate.ending.as_role and cases.gap:  # 天秤座をカスプとする7ハウス
        complement = [ref.owner if predicate.value == "cusp" and ref.owner else ref for ref in cases.gap]
    _couple_in_row(ledger, predicate, complement)
    _listed_as_retrograde(ledger, predicate, complement)
    is_placing = cases.predicate.has_topic and not cases.gap and named_bodies(complement)  # ラグナには水星
    if is_placing and landmarks.on_angle(ledger, cases, complement):
        discourse.take_up(complement, displaces=True)
        return
    if not cases.gap and cases.predicate.is_bare and landmarks.stand_by(ledger, cases, _beside(cases, complement)):
        discourse.take_up(complement, displaces=False)
        return
    is_linked = bool(complement) and link(ledger, cases, complement, label)
    if not is_linked and _gives_cusp(discourse, predicate, complement):
        ledger.state_cusps(complement)
    complement_topics.take_up(discourse, cases, complement, is_linked=is_linked)
    if of_sort(complement, "region") and _is_superlative(predicate):
        ledger.place("tally", [Ref("body", None, predicate, amount={"extent": "most"})], complement)
    complement_topics.pass_label_on(ledger, cases, complement, label, is_linked=is_linked)


def _beside(cases: Cases, complement: list[Ref]) -> list[Ref]:
    """すぐそばに冥王星。"""
    has_landmark = any((word.kind, word.mark) == ("landmark", "に") for word, _ in cases.arguments)
    return named_bodies(complement) if has_landmark and not cases.of_sort("house", "sign") else []


def _couple_in_row(ledger: Ledger, predicate: Word, complement: list[Ref]) -> None:
    """トライン | 太陽と月, and 太陽 | トライン | 月."""
    discourse = ledger.discourse
    if not (discourse.in_cell and discourse.row_aspect and predicate.is_bare):
        return
    ends = complement if len(complement) == 2 else discourse.row
    if len(ends) == 2 and complement and of_sort(complement, *BODIES) == complement:
        ledger.state("aspect", Relation.ASPECT, ends[0], ends[1], aspect=discourse.row_aspect)
        discourse.row_aspect = None


def _listed_as_retrograde(ledger: Ledger, predicate: Word, complement: list[Ref]) -> None:
    """逆行は水星と土星です."""
    for word in predicate.children:
        if word.kind == "retrograde" and word.mark == "は":
            facts = [ledger.state("retrograde", Relation.RETROGRADE, body) for body in named_bodies(complement)]
            qualify(facts, negated=word.value == "no")


def _gives_cusp(discourse: Discourse, predicate: Word, complement: list[Ref]) -> bool:
    """7室 天秤座 gives a cusp, but 天秤座の7室 by itself gives some body's place."""
    if predicate.is_bare and discourse.has_label:
        return False
    if predicate.kind != "house" or discourse.in_heading:
        return True
    return not any(ref.start < predicate.start for ref in of_sort(complement, "sign"))


def _is_superlative(predicate: Word) -> bool:
    """最も多いのは火のサインです."""
    clefts = (word for word in predicate.children if word.kind == "cleft")
    return any(clause.value == "most" for cleft in clefts for clause in cleft.children)
