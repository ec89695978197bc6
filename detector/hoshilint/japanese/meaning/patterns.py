"""What the whole chart is said to have: a yoga, an aspect figure, or a phase of the Moon."""

from hoshilint.claims import Doubt, Voice
from hoshilint.japanese.lexicon import APEXES, FORMING, SETTING_ASIDE
from hoshilint.japanese.meaning.facts import Fact, Ref
from hoshilint.japanese.meaning.ledger import Ledger
from hoshilint.japanese.meaning.rules import meetings
from hoshilint.japanese.syntax.words import Word, members_of
from hoshilint.relations import LUNATIONS, PHASES, YOGAS, Relation

# Clients ask about these, so reports name them whether or not the chart has them.
_FEARED = ("mangal_dosha", "kemadruma", "kala_sarpa")


def state(ledger: Ledger, word: Word) -> None:
    chart, phrase = Ref("chart", word.value, word), word.last_member
    if word.value in (*PHASES, "waxing", "waning"):
        _state_phase(ledger, chart)
        return
    predicate = phrase.parent if phrase.role == "argument" else None
    is_formed = _is_formed(word, phrase, predicate)
    if _is_only_named(phrase) or (word.value in _FEARED and not is_formed):
        if word.value in YOGAS:
            ledger.state("unchecked term", Relation.OTHER, chart, topic="yoga")
        return
    is_yoga = word.value in YOGAS
    fact = ledger.state("yoga", Relation.YOGA, chart, yoga=word.value) if is_yoga else _figure(ledger, chart, predicate)
    fact.negated = predicate.is_denied if predicate else word.ending.negated
    is_sure = is_formed or _is_presupposed(phrase) or (not fact.negated and _is_affirmed(phrase, is_yoga=is_yoga))
    fact.doubt_if(not is_sure, Doubt.LOOSE_WORDS)
    if is_yoga:
        _count_from_origin(ledger, fact)
        _state_lords(ledger, word, fact)


def _state_lords(ledger: Ledger, word: Word, yoga: Fact) -> None:
    """9-11のダナヨーガ says that those two houses' rulers are linked."""
    for numbers in (child for child in word.children if child.value == "combination" and not yoga.negated):
        one, other = (Ref("body", None, numbers, owner=Ref("house", n, numbers)) for n in numbers.lemma.split("-"))
        meetings.link(ledger, one, other)


def _state_phase(ledger: Ledger, chart: Ref) -> None:
    fact = ledger.state("phase", Relation.PHASE, chart, phase=chart.value)
    fact.negated = chart.word.ending.negated
    if any(word.kind == "anyone" and word.is_subject for word in chart.word.root.walk()):  # 満月生まれの人は
        fact.voice = Voice.GENERIC


def _figure(ledger: Ledger, chart: Ref, predicate: Word | None) -> Fact:
    listed = ledger.discourse.subject.refs if ledger.discourse.has_subject else []  # 太陽と月と火星で
    if len(listed) == 1 and not (listed[0].word.mark == "が" and predicate and predicate.lemma in FORMING):
        listed = []  # But 月が直角に関わって、Tスクエアができる names one member.
    members = _members(chart.word, predicate) or tuple(ref.value for ref in listed if ref.value and len(listed) != 2)
    apex = _apex(ledger.words)
    members = tuple(member for member in members if member != apex)
    roles = ({"members": members} if members else {}) | ({"subject": apex} if apex else {})
    return ledger.state("figure", Relation.FIGURE, chart, figure=chart.value, **roles)


def _count_from_origin(ledger: Ledger, yoga: Fact) -> None:
    if ledger.is_counting and ledger.origin is None:  # ラグナから見て
        yoga.detail["counted_from"] = "asc"
    elif ledger.origin and ledger.origin.value:
        yoga.allow(Relation.YOGA, detail=yoga.detail | {"counted_from": ledger.origin.value})


def _is_formed(word: Word, phrase: Word, predicate: Word | None) -> bool:
    """〜が成立します, 〜です, 〜: あり."""
    if word.ending.answered:
        return True
    if phrase.role not in ("argument", "root") and not phrase.ending.names:
        return False
    return predicate.lemma in FORMING if predicate else not (phrase.is_bare and word.value in _FEARED)


def _is_affirmed(phrase: Word, *, is_yoga: bool) -> bool:
    """〜が働く, 〜を活かす; and a yoga anywhere but as a topic."""
    return (phrase.role == "argument" and phrase.mark in ("を", "が")) or (is_yoga and not phrase.is_subject)


def _is_only_named(phrase: Word) -> bool:
    """〜とは, 〜を免れる, and a denial of something else about it."""
    is_defined = phrase.mark == "と" and phrase.ending.topic
    return is_defined or any(word.lemma in SETTING_ASIDE for word in phrase.root.walk() if word.start > phrase.start)


def _is_presupposed(phrase: Word) -> bool:
    """このヨーガは, 生まれ持ったヨーガを: it is taken for granted."""
    return any(child.kind in ("this", "scope", "body") for child in phrase.children)


def _apex(sentence: list[Word]) -> str | None:
    """海王星を頂点とする, 頂点の海王星, 頂点は海王星."""
    words = sorted(sentence, key=lambda word: word.start)
    for before, word, after in zip([None, *words], words, [*words[1:], None], strict=False):
        if word.lemma not in APEXES:
            continue
        is_before = before is not None and before.kind == "body" and before.mark in ("を", "が")
        body = before if is_before else after if word.mark in ("の", "は") else None
        if body and body.kind == "body" and body.role != "conjunct" and not body.with_role("conjunct"):
            return body.value
    return None


def _members(figure: Word, predicate: Word | None) -> tuple[str, ...]:
    phrases = _phrases_about(figure, predicate)
    phrases += [child for word in phrases if _holds_members(word) for child in word.children]
    bodies = (member.value for word in phrases for member in members_of(word) if member.kind == "body")
    return tuple(dict.fromkeys(body for body in bodies if body not in LUNATIONS))


def _holds_members(word: Word) -> bool:
    """月と火星の配置, 月と火星の三つで, 水星と土星の対立に."""
    return word.kind in ("facet", "star", "aspect") or word.value == "group" or (word.kind, word.mark) == ("noun", "に")


def _phrases_about(figure: Word, predicate: Word | None) -> list[Word]:
    """Those that modify it, or that its own verb has as subjects."""
    phrases, root = [*figure.children, *figure.aside], figure.root
    phrases += [child for clause in figure.with_role("relative") for child in clause.children]
    if predicate:
        phrases += [word for word in predicate.children if word.mark in ("が", "は", "で", "と")]
    if root.kind == "body" and any(word.kind == "cleft" for word in root.children):  # 作るのは月と火星です
        phrases.append(root)
    return phrases
