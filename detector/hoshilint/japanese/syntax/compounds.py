"""Joins words that say one thing: スクエアを形成する is one predicate, and 7ハウスになる a copula."""

from hoshilint.japanese.kinds import NOMINAL, PAIRING, PLACING, RELATIONS, STATES
from hoshilint.japanese.lexicon import AVOIDING, DENIALS, EDGES, LIGHT
from hoshilint.japanese.lexicon.grammar import ARISING, DURING, LASTING, OWN_VOICE
from hoshilint.japanese.surface.numerals import count_in
from hoshilint.japanese.syntax.endings import Ending
from hoshilint.japanese.syntax.words import Word

_NAMES_NOTHING = ("noun", "adverb", "verb", "describe", "each", "landmark")
_CARRIED = PAIRING | STATES | {"rule"}
_ONLY_ADJACENT = DENIALS | ARISING
_BROAD_ASPECTS = ("any", "soft", "hard")


def join_compounds(words: list[Word]) -> list[Word]:
    joined = words[:1]
    for word in words[1:]:
        if not (
            _repeats(joined[-1], word)
            or _counts(joined[-1], word)
            or _absorb_light(joined, word)
            or _becomes(joined[-1], word)
        ):
            joined.append(word)
    return joined


def is_light(verb: Word) -> bool:
    """The つくる of 月がつくるトライン, which says nothing of its own."""
    return verb.lemma in LIGHT and (not verb.is_chart_word or verb.value == "loose")


def promote_relation(verb: Word) -> None:
    """The same for words that stand apart, once they are in a tree: 土星のアスペクトが7室に届く, 月がつくるトライン."""
    noun = verb.parent if verb.role == "relative" else None
    if noun and noun.kind == "aspect" and is_light(verb):
        noun.take_children([*verb.children, *(child for child in noun.children if child is not verb)])
        return
    relation = next((child for child in verb.children if child.kind in _CARRIED and child.role == "argument"), None)
    if relation is None or not _only_carries(verb, relation):
        return
    verb.ending = verb.ending._replace(
        negated=verb.is_denied,
        passive=LIGHT.get(verb.lemma) == "passive",
        edge=_edge(relation, verb),
    )
    verb.kind, verb.value, verb.lemma = relation.kind, relation.value, relation.lemma
    verb.start, verb.is_term = relation.start, relation.is_term
    verb.take_children([*(child for child in verb.children if child is not relation), *relation.children])


def _edge(relation: Word, verb: Word) -> str:
    """逆行に入る and 順行に戻っている tell of a change, and 逆行に入っている only of a state."""
    is_sky = relation.kind == "retrograde" and not (verb.ending.ongoing and verb.kind == "locate")
    return EDGES.get(verb.lemma, "") if is_sky else ""


def _only_carries(verb: Word, relation: Word) -> bool:
    if (relation.kind, relation.mark) == ("aspect", "から") and relation.is_term and not relation.children:
        return verb.kind in ("verb", "describe", "look")  # 90度の角度から睨みを利かせる
    if relation.mark not in ("が", "は", "も", "を", "に", "から") or _says_more(verb, relation):
        return False
    if relation.kind == "rule":  # 10ハウスの支配を金星が担う
        return verb.lemma in LIGHT
    if _edge(relation, verb) or (relation.kind == "retrograde" and verb.lemma in LASTING):
        return True
    if verb.kind not in ("verb", "noun", "describe"):
        return verb.kind in PLACING
    return verb.value != "adjective" and (verb.lemma in LIGHT or _is_made(relation, verb))


def _says_more(verb: Word, relation: Word) -> bool:
    has_own_object = any(child.mark == "を" and child is not relation for child in verb.children)
    return has_own_object or _is_means(relation, verb) or _is_complete(relation, verb)


def _is_means(relation: Word, verb: Word) -> bool:
    """逆行により魚座に戻る."""
    return (relation.kind, relation.mark) == ("retrograde", "に") and any(
        (child.kind, child.mark) == ("sign", "に") for child in verb.children
    )


def _is_complete(relation: Word, verb: Word) -> bool:
    """月と火星のスクエア has both its ends, unless the verb gives it a house to reach."""
    goals = (child for child in verb.children if child.mark == "に")
    if any(goal.kind == "house" or (goal.value, relation.value) == ("place", "any") for goal in goals):
        return False
    return sum(word.kind == "body" for word in relation.walk()) > 1


def _is_made(relation: Word, verb: Word) -> bool:
    """An aspect is the same whatever one does with it (差し出す), but 減衰を補う is not 減衰する."""
    is_undone = verb.ending.negated or verb.lemma in AVOIDING
    return relation.mark in ("を", "から") and relation.kind != "dignity" and not is_undone


def _repeats(before: Word, word: Word) -> bool:
    """Merges ♀金星, 120度のトライン and アスペクトは90度."""
    if before.kind != word.kind or before.aside:
        return False
    if word.kind == "aspect":
        value = _as_one_aspect(before, word)
        if value is None:
            return False
        before.value = value
    elif not _is_same_name(before, word):
        return False
    _extend(before, word)
    return True


def _is_same_name(before: Word, word: Word) -> bool:
    """♀金星."""
    is_parted = before.form or before.mark or before.punctuation
    return word.kind in ("body", "sign", "angle") and before.value == word.value and not is_parted


def _as_one_aspect(before: Word, word: Word) -> str | None:
    """What two words for aspects mean together, or None if they are to stay apart."""
    is_apposed = (before.value, before.form) == ("any", "plain") and not before.is_verb
    if before.form and not is_apposed:
        return None
    if before.punctuation in ("", "namely") and before.mark not in ("や", "か"):
        return _narrower_aspect(before, word)
    if before.punctuation == "label" or before.mark not in ("", "や", "か"):
        return None
    return word.value if word.value == before.value else "any"  # トラインやセクスタイル


def _narrower_aspect(before: Word, word: Word) -> str | None:
    """アスペクトは90度, 120度のトライン, スクエアのアスペクト."""
    if before.value in ("any", "facing") or (before.value in ("soft", "hard") and word.value != "any"):
        return word.value
    agrees = before.value == word.value and before.mark in ("", "の")
    return before.value if agrees or (word.value in _BROAD_ASPECTS and not before.is_subject) else None


def _counts(before: Word, word: Word) -> bool:
    """金星ひとつだけ is 金星だけ."""
    if before.kind != "body" or not before.is_bare or before.punctuation or count_in(word.lemma) != 1:
        return False
    before.take_ending(word.ending, word.stop)
    before.punctuation = word.punctuation
    return True


def _becomes(before: Word, word: Word) -> bool:
    """7ハウスになる and 支配星を兼ねる are です by other means."""
    if word.kind != "become":
        return False
    is_ruled = before.kind in ("house", "sign") and before.mark in ("を", "も") and "を" in word.value  # 7室を兼ねる
    word.kind = "rule" if "を" in word.value and before.kind not in STATES else "verb"
    if is_ruled or before.kind not in NOMINAL or before.punctuation or before.mark not in word.value.split("/"):
        return False
    before.take_ending(word.ending, word.stop)
    before.punctuation = word.punctuation
    return True


def _absorb_light(joined: list[Word], word: Word) -> bool:
    """A relation's noun takes over the ending of a light word after it, past any adverbs: 合を(緊密に)成す."""
    at = _past_adverbs(joined, word) if _is_light_after(joined[-1], word) else None
    if at is None or not _can_absorb(joined[at], word):
        return False
    del joined[at + 1 :]
    head = joined[at]
    _extend(head, word)
    head.ending = _with_sense_of(word, head)
    return True


def _is_light_after(before: Word, word: Word) -> bool:
    """Some words are light only after one relation: 逆行を始める, 高揚の星座."""
    is_edge = before.kind == "retrograde" and word.lemma in EDGES
    return word.lemma in LIGHT or is_edge or (before.kind == "dignity" and word.kind == "place")


def _past_adverbs(joined: list[Word], light: Word) -> int | None:
    """Where the last word that names something is, if the light word can reach it."""
    at = len(joined) - 1
    while at > 0 and joined[at].kind in _NAMES_NOTHING and not joined[at].is_subject and not joined[at].punctuation:
        if joined[at].form in ("final", "pause") or joined[at].mark == "を" or light.lemma in _ONLY_ADJACENT:
            return None
        at -= 1
    return at


def _can_absorb(head: Word, light: Word) -> bool:
    if head.kind not in RELATIONS or head.is_verb or head.punctuation or head.form not in ("", "plain"):
        return False
    return head.kind not in PLACING or not (light.is_verb or light.kind == "place")


def _with_sense_of(light: Word, head: Word) -> Ending:
    """The head's ending, with the little that the light word says: 逆行中, アスペクトなし, アスペクトを受ける."""
    ending, is_passive = head.ending, LIGHT.get(light.lemma) == "passive"
    if head.kind == "rule" and light.lemma not in OWN_VOICE:  # 支配を任される is to rule.
        return ending._replace(passive=is_passive)
    if light.lemma in DURING:
        return ending._replace(ongoing=True)
    if edge := _edge(head, light):
        return ending._replace(edge=edge)
    if light.lemma in DENIALS:
        return ending._replace(negated=not ending.negated)
    return ending._replace(passive=True) if is_passive else ending


def _extend(head: Word, word: Word) -> None:
    head.take_ending(word.ending, word.stop)
    head.is_term |= word.is_term and word.kind == head.kind
    head.end, head.is_verb, head.punctuation = word.end, word.is_verb, word.punctuation
    head.aside += word.aside
