"""Restores the plain form of what focus and emphasis have rearranged, so that the tree has one to know."""

from itertools import pairwise

from hoshilint.japanese.kinds import BODY_LIKE, NOMINAL, PAIRING, RELATIONS, RULING
from hoshilint.japanese.lexicon import CONJUNCTIONS, QUOTING
from hoshilint.japanese.syntax import omissions
from hoshilint.japanese.syntax.endings import Ending
from hoshilint.japanese.syntax.words import Word

_PAIRED = ("body", "house", "ruler", "rule")


def restore(words: list[Word]) -> list[Word]:
    words = _with_owner_restored(_without_retracted(words))
    for index, (word, after) in enumerate(pairwise(words)):
        is_restored = word.kind in NOMINAL and _restore_noun(word, after, words, index)
        if _is_date_set_off(word, after) and _is_focus(words, index):
            word.take_ending(Ending(form="linking"), word.stop)
        elif word.form and not is_restored:
            _restore_clause(word, after, words, index)
    return _unpostposed(omissions.filled_in(words))


def _restore_noun(word: Word, after: Word, words: list[Word], index: int) -> bool:
    """False if no rule is for this noun."""
    if word.ending.adds:
        _list_addition(word, words[index + 1 :])
    elif word.mark == after.mark == "も" and word.kind == after.kind == "house" and word.stop - word.end == 1:
        _make_member(word)  # 8ハウスも1ハウスも
    elif (word.mark, word.punctuation) == ("に", "comma") and word.kind in ("ruler", "star"):
        _share_role(word, words[index + 1 :])
    elif (word.kind, word.punctuation) == ("house", "namely") and _is_focus(words, index):
        word.form = "linking"  # 〜のは12ハウス、つまり…
    elif (word.kind, word.punctuation, after.kind) == ("house", "namely", "noun") and after.mark in ("を", "に"):
        word.mark, word.punctuation, after.kind = "の", "", "facet"  # 第10室、すなわち職業を
    else:
        return False
    return True


def _is_focus(words: list[Word], index: int) -> bool:
    return index > 0 and words[index - 1].kind == "cleft"


def _is_date_set_off(date: Word, after: Word) -> bool:
    """順行に戻るのは3月21日で、…; but not in a list of dates."""
    return date.value == "date" and date.punctuation == "comma" and date.mark in ("で", "") and after.kind != "time"


def _restore_clause(word: Word, after: Word, words: list[Word], index: int) -> None:
    match word.form:
        case "final" if _is_polite_modifier(word, after):
            word.form = "plain"
        case "plain" if _is_light_noun(word, after):
            after.kind, after.value = "cleft", ""
        case "plain" if word.punctuation == "comma" and _is_spliced(words[:index], after):
            word.form = "linking"
        case "condition" if _is_topic(word, words[:index], words[index + 1 :]):
            word.take_ending(Ending("は", topic=True), word.stop)
        case "condition" if _only_lists(word, words[:index], words[index + 1 :]):
            word.form = "linking"
        case "pause" | "generic" if word.kind in RELATIONS and _is_quoted(word, words[index + 1 :]):
            word.form = "linking"


def _is_topic(condition: Word, before: list[Word], after: list[Word]) -> bool:
    """木星なら10ハウスです, 4室なら火星が主です; but not 金星なら接客, nor one of a list of cases."""
    clause = before[max((at + 1 for at, word in enumerate(before) if word.punctuation == "comma"), default=0) :]
    if any(word.kind == "voice" for word in before) or any(w.is_subject and w.kind in BODY_LIKE for w in clause):
        return False
    words = (*before, *after)
    is_about_ruler = any(word.kind in RULING for word in (condition, *words))
    is_case = any(word.ending.form == "condition" for word in words) and not is_about_ruler
    if condition.kind == "body":
        return after[0].kind != "noun" and not (is_case and any(word.is_subject for word in before))
    return not is_case and (condition.kind == "ruler" or (condition.kind == "house" and not before))


def _only_lists(condition: Word, before: list[Word], after: list[Word]) -> bool:
    """月が3室の主なら、土星は9室の主です sets two facts side by side, and supposes neither."""
    if any(word.kind == "voice" for word in before) or any(word.form == "condition" for word in after):
        return False
    left, right = ({word.kind for word in side if word.kind in _PAIRED} for side in ((*before, condition), after))
    is_same_shape = left == right and bool(left & RULING) and not after[-1].ending.past
    return is_same_shape and _named(before) != _named(after)


def _named(words: list[Word]) -> list[str]:
    return [word.value for word in words if word.kind in ("body", "house")]


def _without_retracted(words: list[Word]) -> list[Word]:
    """8ハウスに、いえ、5ハウスに is 8ハウスではなく5ハウスに."""
    for before, word in pairwise(words):
        if word.value == "retract":
            before.take_ending(Ending(form="linking", negated=True), before.stop)
            before.punctuation = ""
    return words


def _with_owner_restored(words: list[Word]) -> list[Word]:
    """支配星でもあるのです、5ハウスの。"""
    last = words[-1] if words else None
    titles = [index for index, word in enumerate(words) if word.kind == "ruler"]
    if last and (last.kind, last.mark) == ("house", "の") and titles and words[-2].form == "final":
        return [*words[: titles[-1]], last, *words[titles[-1] : -1]]
    return words


def _list_addition(word: Word, rest: list[Word]) -> None:
    """3ハウスだけでなく6ハウスも is a list, whatever is then said of it."""
    for later in rest:
        if later.kind == word.kind and not (later.mark == "の" and not any(w.kind in RULING for w in rest)):
            _make_member(word)
            return
        if later.form not in ("", "plain") or (later.is_subject and later.kind in NOMINAL):
            return


def _make_member(word: Word) -> None:
    word.take_ending(Ending("や"), word.stop)
    word.punctuation = ""


def _is_spliced(before: list[Word], after: Word) -> bool:
    """月は9室にある、しかも…: a clause that has its subject does not describe a pronoun or a conjunction."""
    has_subject = any(word.kind == "body" and word.is_subject for word in before[-3:])
    is_parallel = (
        after.kind == "body" and after.mark == "は" and any(w.kind == "body" and w.mark == "は" for w in before[-3:])
    )
    return has_subject and (is_parallel or after.kind in ("this", "pronoun") or after.lemma in CONJUNCTIONS)


def _is_polite_modifier(word: Word, after: Word) -> bool:
    """支配しております金星."""
    runs_on = word.stop == after.start and not word.punctuation and word.ending.form == "final"
    return runs_on and (after.kind in NOMINAL or after.kind in ("scope", "time"))


def _share_role(word: Word, rest: list[Word]) -> None:
    """火星を在室天体に、木星を支配星に持つ."""
    last = next((later for later in rest if later.ending.as_role), None)
    if last:
        word.take_ending(last.ending, word.stop)
        word.form = "linking"


def _is_light_noun(clause: Word, noun: Word) -> bool:
    """支配しているほうは and トラインをとる相手は are clefts."""
    is_side = noun.kind == "facet" and noun.value == "side"
    is_far_end = clause.kind in PAIRING and noun.value == "partner" and not noun.is_term
    return noun.is_subject and clause.kind in RELATIONS and (is_side or is_far_end)


def _is_quoted(clause: Word, rest: list[Word]) -> bool:
    """12ハウスを支配していると先に述べた木星 is 支配していて…."""
    said = next((later for later in rest if later.form or later.kind in NOMINAL or later.punctuation), None)
    is_said = said is not None and said.form == "plain" and said.lemma in QUOTING and said is not rest[-1]
    return clause.ending.quoted and not clause.punctuation and is_said


def _unpostposed(words: list[Word]) -> list[Word]:
    """Moves an afterthought to the front: 5ハウスに来ているんですね、金星が。"""
    last = next((word for word in reversed(words) if word.kind != "adverb"), None)
    if last is None or last.form or last.mark not in omissions.CASES or last.kind not in NOMINAL:
        return words
    for index in range(len(words) - 2, -1, -1):
        word = words[index]
        if word.form == "final":
            # 月は5ハウスです、金星は10ハウスに has a clause of its own after the comma.
            has_own_subject = last.kind not in BODY_LIKE and any(w.mark == "は" for w in words[index + 1 : -1])
            if has_own_subject and last.kind != "cleft":
                break
            last.punctuation = last.punctuation or ("comma" if last.ending.topic else "")
            return words[index + 1 :] + words[: index + 1]
    return words
