"""What a noun predicate leaves for the text after it: the topic, an open question, a label or a slot."""

from hoshilint.japanese.meaning.discourse import Discourse
from hoshilint.japanese.meaning.facts import BODIES, PLACES, Ref, of_sort
from hoshilint.japanese.meaning.ledger import Ledger
from hoshilint.japanese.meaning.rules.cases import SUBJECT, Cases, named_bodies
from hoshilint.japanese.syntax.words import Word
from hoshilint.relations import KARAKAS


def take_up(discourse: Discourse, cases: Cases, complement: list[Ref], *, is_linked: bool) -> None:
    predicate, houses = cases.predicate, of_sort(complement, "house")
    renames_house = houses and cases.marked(("は",), "house")
    if not renames_house and not _row_keeps_subject(discourse, predicate, is_linked=is_linked):
        _make_topic(discourse, cases, complement, is_linked=is_linked)
    if _sets_scene(predicate):
        discourse.site = discourse.mention(houses)
    if not is_linked and _awaits_answer(predicate, complement):
        discourse.asked = discourse.mention(complement)


def pass_label_on(ledger: Ledger, cases: Cases, complement: list[Ref], label: list[Ref], *, is_linked: bool) -> None:
    """A bare noun is the label of what comes next, as in 太陽: 蟹座."""
    predicate, discourse = cases.predicate, ledger.discourse
    if _is_header_to_skip(discourse, predicate, complement, label):
        discourse.label, discourse.has_label = label, True
    elif predicate.is_bare and not cases.arguments:
        is_label = predicate.punctuation == "label"
        if is_label or not (is_linked or ledger.facts):
            discourse.label = _next_label(predicate, complement, label, is_linked=is_linked)
        discourse.after_other_label = is_label and not complement and predicate.kind in ("noun", "verb")
        discourse.has_label = discourse.has_label or is_label
        _update_slot(discourse, predicate, complement)


def _row_keeps_subject(discourse: Discourse, predicate: Word, *, is_linked: bool) -> bool:
    """A row stays about its first cell."""
    is_ruler = predicate.kind == "ruler" or is_linked
    return discourse.in_cell and is_ruler and not discourse.house.refs and bool(named_bodies(discourse.subject.refs))


def _make_topic(discourse: Discourse, cases: Cases, complement: list[Ref], *, is_linked: bool) -> None:
    """The text goes on about the complement, unless that only says where or what the subject is."""
    has_body, introduces = bool(cases.marked(SUBJECT, "body")), _introduces(cases)
    if not is_linked or introduces or named_bodies(complement) or (of_sort(complement, *BODIES) and not has_body):
        discourse.take_up([ref for ref in complement if not (ref.sort == "angle" and has_body)], displaces=True)
        if introduces and cases.predicate.is_bare and cases.predicate.punctuation == "comma":
            discourse.subject.is_doubtful = True  # 学問を表すのは木星、9ハウスです may be a list.


def _introduces(cases: Cases) -> bool:
    """学問を表すのは木星です."""
    return any(word.kind == "cleft" and not refs[0].definition for word, refs in cases.arguments)


def _sets_scene(predicate: Word) -> bool:
    """目を引くのは12室で、五つの星が集まります."""
    goes_on = predicate.form in ("linking", "pause")
    return goes_on and predicate.kind == "house" and any(word.is_subject for word in predicate.children)


def _awaits_answer(predicate: Word, complement: list[Ref]) -> bool:
    """7ハウスの支配星は？"""
    return (
        (predicate.value in KARAKAS or predicate.form == "question") and bool(complement) and complement[0].is_unknown
    )


def _is_header_to_skip(discourse: Discourse, predicate: Word, complement: list[Ref], label: list[Ref]) -> bool:
    """| 7室の支配星 | 土星 |, under any header."""
    is_header = discourse.in_cell and discourse.in_header(predicate.start)
    if not is_header or any(ref.value or ref.owner for ref in complement):
        return False
    return any(ref.is_unknown or ref.sort == "region" for ref in label)


def _next_label(predicate: Word, complement: list[Ref], label: list[Ref], *, is_linked: bool) -> list[Ref]:
    if is_linked and of_sort(complement, *PLACES) == complement and (bodies := of_sort(label, "body")):
        return bodies  # 月 魚座 → 7ハウス
    names_column = predicate.kind in ("place", "facet", "scope", "star")  # 金星 | サイン: 蟹座
    return complement or (label if names_column else [])


def _update_slot(discourse: Discourse, predicate: Word, complement: list[Ref]) -> None:
    """10ハウスの天体: opens a list, which the next label that is no body ends. So does a row's first cell."""
    is_row_title = discourse.in_cell and discourse.starts_line and not discourse.in_header(predicate.start)
    defined = [ref for ref in complement if ref.is_unknown and ref.definition]
    if len(complement) == len(defined) == 1 and (is_row_title or not defined[0].owner):
        discourse.slot = defined[0]
    elif predicate.kind == "star" and predicate.value.isdigit() and not discourse.in_cell:
        discourse.slot = None  # 風の天体数: 1 lists none.
    elif predicate.punctuation == "label" and not named_bodies(complement):
        # A row's title goes on to the first body in the row, and to each person's.
        goes_on = discourse.in_cell and (predicate.kind == "scope" or not (discourse.row or defined))
        discourse.slot = discourse.slot if goes_on else None
