"""Rewrites the shorthand of lists and data sheets as the words that it stands for."""

from itertools import pairwise

from hoshilint.japanese.kinds import NOMINAL
from hoshilint.japanese.lexicon.grammar import PEOPLE
from hoshilint.japanese.syntax.words import Word
from hoshilint.relations import LUNATIONS

_ENDS = ("body", "angle")
_PEERS = ({"body"}, {"body", "angle"}, {"house"})


def expand(words: list[Word]) -> list[Word]:
    for earlier, later in pairwise(index for index, word in enumerate(words) if word.punctuation == "label"):
        _end_value(words[earlier + 1 : later + 1])
    if len(words) > 2 and words[-3].punctuation == "label" and _is_pair_in_cell(*words[-2:]):
        words[-2].punctuation = "join"
    _read_gaps(words)
    if len(words) > 1 and _is_dated_lunation(*words[-2:]):
        date = words.pop()
        date.form, words[-1].punctuation = "final", ""
        words[-1].aside.append(date)
    return words


def _is_dated_lunation(label: Word, value: Word) -> bool:
    """新月: 6月5日."""
    return label.value in LUNATIONS and label.punctuation == "label" and value.value == "date" and value.is_bare


def _read_gaps(words: list[Word]) -> None:
    """Says what each dash or space between two words stands for."""
    for index, (word, after) in enumerate(list(pairwise(words))):
        if word.kind == "scope" and _is_prefix(word, after):
            word.punctuation = ""
        elif word.punctuation == "label" and (_is_hyphenated(word, after) or _is_couple(words[index : index + 4])):
            word.punctuation = "join"
        elif word.punctuation == "join" and index and _ends_run(words[index - 1], word, after):
            word.form, word.punctuation = "final", "comma"
        elif word.punctuation == "join" and word.kind in ("sign", "house") and _turns_to(after):
            word.form, word.punctuation = "linking", "comma"
        elif (word.kind == "body" and _ends_title(word, after, words, index)) or (
            not index and _heads_line(word, after)
        ):
            word.punctuation = "label"
        elif word.kind == "aspect" and index and word.is_bare and _is_infix(*words[index - 1 : index + 1]):
            _move_infix(words, index)


def _turns_to(cue: Word) -> bool:
    """西洋式では."""
    return cue.kind == "scope" and cue.mark == "で" and cue.ending.topic


def _heads_line(subject: Word, after: Word) -> bool:
    """ASC 西洋式では山羊座."""
    is_apart = subject.is_bare and not subject.punctuation and after.start > subject.stop
    return subject.kind in _ENDS and is_apart and _turns_to(after)


def _ends_run(subject: Word, value: Word, after: Word) -> bool:
    """天王星 10ハウス/土星 天秤座."""
    is_run = subject.kind in (*_ENDS, "region") and subject.is_bare and not subject.punctuation and value.is_bare
    is_next = after.kind in (*_ENDS, "region") and after.is_bare and not after.punctuation
    return is_run and is_next and value.start > subject.stop and value.kind in ("house", "sign", "star")


def _is_prefix(cue: Word, after: Word) -> bool:
    """N-MC."""
    return len(cue.lemma) == 1 and cue.lemma not in PEOPLE and after.start - cue.stop == 1


def _ends_title(body: Word, after: Word, words: list[Word], index: int) -> bool:
    """ラーフとケートゥ ラーフは8室."""
    is_next_subject = after.kind == "body" and after.mark == "は" and after.start > body.stop
    is_unmarked = body.is_bare and not body.punctuation
    return is_next_subject and is_unmarked and any(one.value == after.value for one in words[: index + 1])


def _is_hyphenated(word: Word, after: Word) -> bool:
    """月-冥王星のスクエア, 牡羊座→魚座."""
    if word.kind == after.kind == "sign" or (word.kind == after.kind == "house" and word.lemma.isdigit()):
        return True
    return after.start - word.stop == 1 and bool(after.mark) and not word.form and {word.kind, after.kind} in _PEERS


def _is_pair_in_cell(word: Word, after: Word) -> bool:
    """水星-MC, under a header."""
    return word.punctuation == "label" and word.kind in _ENDS and after.kind in _ENDS and after.is_bare


def _is_couple(words: list[Word]) -> bool:
    """太陽 - 土星: トライン, where the second may have its owner before it."""
    words = [word for word in words if word.kind != "scope"][:3]
    is_pair = [word.kind in _ENDS for word in words] == [True, True, False]
    return is_pair and words[1].punctuation == "label" and words[2].kind == "aspect"


def _end_value(words: list[Word]) -> None:
    """In ASC:天秤座 MC:蟹座, one label's value ends where the next label starts: at the last of the widest gaps."""
    gaps = [
        (word.punctuation == "comma", after.start - word.stop > bool(word.punctuation), index)
        for index, (word, after) in enumerate(pairwise(words))
        if not word.mark and not word.form and after.start > word.stop
    ]
    value, label = words[max(gaps)[-1]] if gaps else None, words[-1]
    if value and value.kind in NOMINAL and not (value.kind in _ENDS and label.kind in _ENDS and label.aside):
        value.form, value.punctuation = "final", "comma"


def _is_infix(left: Word, aspect: Word) -> bool:
    """太陽 トライン…, and 太陽-トライン-…."""
    if left.kind not in _ENDS or not left.is_bare or left.punctuation == "comma":
        return False
    return not aspect.punctuation or left.punctuation == aspect.punctuation == "label"


def _move_infix(words: list[Word], index: int) -> None:
    """太陽 トライン 火星, and 太陽-トライン-火星, are 太陽が火星とトライン."""
    left, aspect = words[index - 1], words[index]
    at = index + 1
    while at < len(words) - 1 and words[at].kind in ("scope", "sign", "house") and not words[at].punctuation:
        at += 1
    right = words[at]
    starts_list = right.punctuation == "join" and at + 1 < len(words) and words[at + 1].start - right.stop == 1
    if right.kind not in _ENDS or starts_list:
        return
    aspect.take_ending(right.ending, aspect.stop)
    aspect.form, aspect.punctuation = right.form or ("" if right.mark else "final"), right.punctuation
    left.mark, left.form, left.punctuation = "の" if right.mark else "が", "", ""
    right.mark, right.form, right.punctuation = "と", "", ""
    words[index : at + 1] = [*words[index + 1 : at + 1], aspect]
