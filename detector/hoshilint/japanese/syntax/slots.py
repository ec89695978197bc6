"""Finds the predicate that a case-marked word belongs to."""

from hoshilint.japanese.kinds import BODY_LIKE, CUES, NOMINAL, PAIRING, PLACE_LIKE, PLACING, RELATIONS, STATES
from hoshilint.japanese.syntax.site import Attachment, Site
from hoshilint.japanese.syntax.words import Word

_PLACES = {"house", "sign", "angle", "nakshatra"}
_PLACELESS = PAIRING | STATES


def predicate_for(site: Site) -> Attachment:
    """The nearest one with room for it. A main clause takes anything, unless its own predicate was left out."""
    word = site.word
    for head in reversed(site.heads):
        if head.form == "adnominal" or (not head.form and (head.kind in RELATIONS or head.kind == "landmark")):
            if _has_room(head, word, adjacent=head is site.nearest):
                return head, "argument"
        elif head.form and head.role == "root":
            return None if _is_gapped(word, head) else (head, "argument")
    return None


def _has_room(clause: Word, word: Word, *, adjacent: bool) -> bool:
    """Whether a relative clause, or a relation used as a noun, can take this argument."""
    noun = clause.parent if clause.role == "relative" else None
    if clause.kind == "landmark":
        return _landmark_takes(clause, word, adjacent)
    if word.kind not in NOMINAL:
        return _takes_other_word(clause, word, noun, adjacent)
    if word.value == "chart" and clause.ending.past and clause.kind == "locate":  # 西洋の図では12室にいた水星が
        return not word.punctuation
    if not clause.is_chart_word:
        return _everyday_verb_takes(clause, word, noun, adjacent)
    if clause.form != "adnominal":
        return word.kind in BODY_LIKE and word.mark in ("と", "に", "から") and not word.punctuation
    return _relative_clause_takes(clause, word, noun, adjacent)


def _is_set_off(word: Word) -> bool:
    """By は or a comma."""
    return word.ending.topic or bool(word.punctuation)


def _landmark_takes(landmark: Word, word: Word, adjacent: bool) -> bool:
    """4ハウスと対極の; but 月と正面から向かい合う."""
    marks = ("に", "から") if landmark.mark == "から" else ("に", "と", "から")
    return word.mark in marks and not word.punctuation and (adjacent or word.kind in BODY_LIKE)


def _takes_other_word(clause: Word, word: Word, noun: Word | None, adjacent: bool) -> bool:
    """For a cue or an everyday noun."""
    if word.kind == "each" and not clause.is_chart_word:  # それぞれ家を表す4室と…
        return False
    if word.kind == "scope" and noun is not None and noun.kind in NOMINAL:
        if clause.ending.past and clause.kind != "rule":  # 出生図で輝いていた金星が
            return not word.punctuation
        return adjacent and not _is_set_off(word)  # D9で5室支配の水星が3室にある
    return not _is_set_off(word) and (adjacent or word.kind in CUES or not word.is_subject)


def _everyday_verb_takes(clause: Word, word: Word, noun: Word | None, adjacent: bool) -> bool:
    if clause.value == "adjective" or not clause.is_verb or _is_set_off(word):
        return False
    acts_there = word.mark in ("で", "から") and noun is not None and noun.kind in BODY_LIKE  # 7室で力を放つ金星
    return adjacent or acts_there or not _leads_to_term(noun)


def _relative_clause_takes(clause: Word, word: Word, noun: Word | None, adjacent: bool) -> bool:
    if noun is None or noun.kind not in NOMINAL or noun.kind == "facet":  # 〜こと, 〜人: nothing is missing
        return word.mark != "は" or (word.kind == "cleft" and clause.kind in NOMINAL)
    if noun.kind == "cleft":  # 支配するのも入るのも水星: one cleft is no part of the next.
        return not word.ending.topic and word.kind != "cleft"
    if adjacent and _is_other_end(word, clause):
        return True
    return not word.ending.topic and (adjacent or not word.punctuation) and _is_missing(word, clause, noun, adjacent)


def _is_other_end(word: Word, clause: Word) -> bool:
    """海王星とはスクエアの火星."""
    return clause.kind in PAIRING and word.mark == "と" and not word.punctuation


def _is_missing(word: Word, clause: Word, noun: Word, adjacent: bool) -> bool:
    """Whether the clause lacks this argument, given that the noun which it describes is one of its arguments too."""
    if clause.kind in STATES and not clause.is_verb:  # 蟹座で高揚の木星; but 太陽が自室の獅子座に
        return adjacent and (word.mark == "で" or (word.mark == "を" and clause.kind == "retrograde"))
    if any(other.mark == word.mark and _same_slot(other, word) for other in clause.children):
        return word.mark == "も"  # 8ハウスも11ハウスも支配する
    if word.is_subject and word.kind in BODY_LIKE:
        return _lacks_subject(clause, noun, adjacent)
    return adjacent or _reaches_from_afar(word, clause, noun)


def _lacks_subject(clause: Word, noun: Word, adjacent: bool) -> bool:
    """金星が支配する7ハウス; but in 金星が7ハウスにある火星と… the noun is the subject."""
    if any(other.kind in BODY_LIKE and other.mark in ("", "の") for other in clause.children):
        return False
    describes_place = noun.kind in PLACE_LIKE or noun.kind == "angle"
    return describes_place or clause.kind in NOMINAL or (clause.kind in PAIRING and adjacent)


def _reaches_from_afar(word: Word, clause: Word, noun: Word) -> bool:
    """For an argument with other words between it and the clause: 7ハウスに静かな顔で座る金星."""
    if word.kind in BODY_LIKE and word.kind != "angle":
        return clause.kind in PAIRING or (word.ending.also and noun.kind in BODY_LIKE)
    if word.is_subject or noun.kind in PLACE_LIKE:
        return word.kind == "sign" and any(other.value == "cusp" for other in clause.children)
    if clause.kind == "rule":
        return word.mark == "を"
    return word.mark in ("で", "から") or not (clause.kind in _PLACELESS or clause.has_child_in(PLACE_LIKE))


def _leads_to_term(noun: Word | None) -> bool:
    while noun and noun.kind not in NOMINAL and noun.role == "modifier":
        noun = noun.parent
    return noun is not None and noun.kind in NOMINAL and noun.kind != "cleft"


def _same_slot(one: Word, other: Word) -> bool:
    return one.kind == other.kind or (one.kind in BODY_LIKE and other.kind in BODY_LIKE)


def _is_gapped(word: Word, predicate: Word) -> bool:
    """Whether the predicate already has this argument and another, so that the word belongs to an earlier clause."""
    if word.value == "date" and word.punctuation == "comma" and word.mark == "に":
        return _has_own_date(predicate)
    if word.kind not in NOMINAL or word.ending.topic or not (word.punctuation or word.mark == "に"):
        return False
    return _is_stranded(word, predicate) or _is_taken(word, predicate)


def _has_own_date(predicate: Word) -> bool:
    """海王星が1月に、土星が2月に."""
    marks = {(child.kind, child.mark) for child in predicate.children}
    return predicate.kind in RELATIONS and ("time", "に") in marks and bool({("body", "が"), ("body", "は")} & marks)


def _is_stranded(word: Word, predicate: Word) -> bool:
    """水星は6ハウスに、木星は5ハウスを支配して…: this predicate has no use for a place."""
    is_place = word.mark == "に" and word.kind in PLACE_LIKE and bool(word.punctuation) and not word.ending.additive
    return is_place and predicate.kind not in PLACING and predicate.has_child_marked("は")


def _is_taken(word: Word, predicate: Word) -> bool:
    """太陽は10ハウスに、月は4ハウスにあります."""
    if predicate.kind not in RELATIONS:
        return False
    arguments = [child for child in predicate.children if child.kind in NOMINAL or child.kind == "scope"]
    twins = (other for other in arguments if other.mark == word.mark)
    return len(arguments) >= 2 and any(_same_slot(other, word) or {other.kind, word.kind} <= _PLACES for other in twins)
