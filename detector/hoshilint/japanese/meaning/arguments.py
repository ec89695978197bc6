"""Gathers a predicate's arguments by their cases, and drops those that belong to another clause."""

from hoshilint.japanese.kinds import CUES, NOMINAL, RELATIONS
from hoshilint.japanese.lexicon import APART, BODY_PARTS
from hoshilint.japanese.meaning import topics
from hoshilint.japanese.meaning.facts import BODIES, Ref, of_sort
from hoshilint.japanese.meaning.ledger import Ledger
from hoshilint.japanese.meaning.nouns import NounPhrases
from hoshilint.japanese.meaning.rules.cases import Cases
from hoshilint.japanese.syntax.words import Word


def gather(ledger: Ledger, nouns: NounPhrases, clause: Word, gap: list[Ref], *, is_noun: bool) -> Cases:
    """A noun keeps its modifiers to itself; any other predicate takes all its children."""
    cases = Cases(clause, gap)
    words = clause.with_role("argument") if is_noun else clause.children
    if clause.aside and clause.kind in RELATIONS:  # スクエア(金星と火星)
        words = [*words, *(word for word in clause.aside if word.kind in NOMINAL and word.is_fragment)]
    cases.is_parallel = cases.in_order = _is_parallel(words)
    for word in words:
        if word.mark == "として" and (house := _house_served(words)):
            ledger.discourse.take_up(nouns.refer(house), displaces=True)
        _read_argument(ledger, nouns, cases, word)
    if cases.arguments:
        _drop_origins(cases)
    for role in cases.roles:
        ledger.identify([role], _first_subject(cases) or gap or ledger.discourse.last_subject())
    if cases.arguments:
        _drop_outer_topic(cases)
        _take_title(ledger, cases)
    return cases


def _read_argument(ledger: Ledger, nouns: NounPhrases, cases: Cases, word: Word) -> None:
    if word.mark == "among":
        ledger.discourse.pair = ledger.discourse.mention(nouns.refer(word))
    elif word.role == "relative":
        nouns.clauses.read_relative(word, [])
    elif word.kind == "each":
        cases.in_order = True
    elif word.value == "group" and not word.children and _only_sums_up(ledger, cases):
        return
    elif refs := nouns.refer(_place_within(word)):
        _add(ledger, cases, word, refs)
    elif word.kind not in CUES and word.kind != "anyone" and word.value != "chart":
        _add_other(cases, word)


def _only_sums_up(ledger: Ledger, cases: Cases) -> bool:
    """The どちらも of 太陽と月はどちらも, and of 太陽は、…天王星とトラインを、どちらも."""
    has_both_ends = ledger.discourse.has_subject and cases.marked(("と",), "body")
    return bool(has_both_ends or cases.marked(("は", "が"), *BODIES, "house"))


def _house_served(words: list[Word]) -> Word | None:
    """The house of 支配星として7ハウスに関わる."""
    if any(word.mark == "から" for word in words):
        return None
    return next((word for word in words if (word.kind, word.mark) == ("house", "に")), None)


def _first_subject(cases: Cases) -> list[Ref]:
    return next((refs for word, refs in cases.arguments if word.mark in ("は", "が") and of_sort(refs, "body")), [])


def _place_within(word: Word) -> Word:
    """3ハウスの舞台裏にいる is in house 3."""
    is_near_edge = word.value == "beside" and [child.kind for child in word.children] == ["facet"]  # 牡羊座の終わり近く
    if not (word.kind == "noun" or is_near_edge) or word.mark != "に" or not _locates_body(word.parent):
        return word
    inner = word.children[0] if is_near_edge else word
    while inner.kind in ("noun", "facet") and len(inner.children) == 1 and inner.lemma not in APART:
        inner = inner.children[0]
    return inner if inner.kind in ("house", "sign") and inner.role == "modifier" else word


def _locates_body(verb: Word | None) -> bool:
    """金星が…いる, 金星が…入る."""
    if verb is None or verb.kind != "locate" or verb.value not in ("any", "arrive"):
        return False
    return any(word.kind == "body" and word.is_subject for word in verb.children)


def _drop_origins(cases: Cases) -> None:
    """9室からは土星が、支配星として2室に入る: a house that the body comes from is one that it rules."""
    if cases.predicate.kind not in ("locate", "move"):
        return
    origins = [(word, refs) for word, refs in cases.arguments if (word.kind, word.mark) == ("house", "から")]
    if origins and any(word.kind == "ruler" for word in (cases.predicate.follower or cases.predicate).walk()):
        cases.arguments = [argument for argument in cases.arguments if argument not in origins]


def _is_parallel(words: list[Word]) -> bool:
    """1室を太陽が、6室を土星が支配する, where the tree could not part the two."""
    if len(words) < 4:
        return False
    marks = [(word.kind, word.mark) for word in words if word.kind in ("body", "house", "sign")]
    return len(marks) == 4 and marks[:2] == marks[2:] and marks[0][0] != marks[1][0]


def _take_title(ledger: Ledger, cases: Cases) -> None:
    """水星は支配星としての役割も持つ."""
    titles = [ref for word, refs in cases.arguments if word.value == "role" for ref in refs if ref.is_unnamed_ruler]
    if titles and cases.predicate.kind != "rule":
        cases.arguments = [(word, refs) for word, refs in cases.arguments if word.value != "role"]
        bodies = cases.marked(("は", "が", "に"), "body") or cases.in_gap("body")
        cases.arguments = [(word, refs) for word, refs in cases.arguments if word.mark != "で"]  # 4ハウスでは
        ledger.identify(titles, bodies or of_sort(ledger.discourse.subjects_before(titles), "body")[:1])


def _drop_outer_topic(cases: Cases) -> None:
    """In 7ハウスは、支配星が3ハウスにある, house 7 is only what the sentence is about."""
    outer = [word for word, refs in cases.arguments if _is_house_topic(word, refs) or topics.is_held_over(word)]
    if not outer or cases.predicate.kind == "rule":
        return
    has_place = cases.predicate.kind not in NOMINAL and bool(cases.marked(("に", "で"), "house"))
    if has_place or (cases.predicate.kind != "ruler" and _has_bare_ruler(cases)):
        cases.arguments = [(word, refs) for word, refs in cases.arguments if word not in outer]


def _is_house_topic(word: Word, refs: list[Ref]) -> bool:
    return word.mark in ("は", "も") and of_sort(refs, "house") == refs


def _has_bare_ruler(cases: Cases) -> bool:
    """支配星が, with no house of its own."""
    parts = (part for word, _ in cases.arguments if word.mark == "が" for part in word.walk())
    return any(part.kind == "ruler" and not any(child.kind == "house" for child in part.children) for part in parts)


def _add(ledger: Ledger, cases: Cases, word: Word, refs: list[Ref]) -> None:
    if word.mark == "として" and word.kind == "ruler" and cases.in_gap("body"):  # ルーラーとして5ハウスにいる月
        ledger.identify(refs, cases.gap)
    elif word.mark == "として":
        if subjects := cases.marked(("は", "が"), "body"):
            ledger.identify(of_sort(refs, "body"), subjects)
        else:
            cases.roles += of_sort(refs, "body")
    elif word.mark == "origin":
        ledger.count_from(refs)
    else:
        if ledger.jyotish and word.value == "asc" and word.mark in ("で", "から") and not word.children:
            refs = [refs[0].copy(sort="house", value="1")]  # ラグナで高揚する
        cases.add(word, refs)
        topics.follow(ledger, cases, word, refs)


def _add_other(cases: Cases, word: Word) -> None:
    """Notes the slot that a word fills which is no part of a chart."""
    cases.has_other_agent = word.mark in ("が", "も") and not word.is_chart_word and bool(cases.arguments or cases.gap)
    if word.mark in ("が", "は") and not _asks_about_topic(word):
        cases.has_other_subject = True
    elif word.mark == "を" and word.lemma not in BODY_PARTS:
        cases.has_other_object = True
    elif word.mark == "に" or (word.mark == "で" and word.kind == "facet"):
        cases.has_other_place = True


def _asks_about_topic(word: Word) -> bool:
    """度数は and 所属ハウスは ask about the topic; they do not replace it."""
    if word.kind in RELATIONS:
        return word.mark == "は" and not word.is_verb
    return word.kind in ("facet", "place") and not any(map(_qualifies, word.children))


def _qualifies(word: Word) -> bool:
    """The 彼女の of 彼女の部屋 does not; 仕事の does."""
    is_plain = word.kind in ("facet", "place", "time", "scope", "voice") and not word.children
    return not is_plain and bool(word.mark or word.form)
