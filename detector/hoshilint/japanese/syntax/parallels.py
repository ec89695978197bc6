"""Lines up two clauses of one shape, of which only the last is finished: 太陽は4室の、水星は2室の主です."""

from hoshilint.japanese.kinds import NOMINAL, RULING
from hoshilint.japanese.syntax.words import Word
from hoshilint.relations import LUNATIONS

_PIVOTS = ("は", "が", "に", "を", "から")
_FAMILY = {"house": "house", "angle": "house", "body": "body", "ruler": "role", "star": "role"}


def shared_ending(words: list[Word], index: int) -> list[Word]:
    """Copies of the words that finish the clause which breaks off at `index`. Only after a ruler or an object."""
    last = words[index]
    if last.form or last.kind not in _FAMILY or last.mark not in ("の", "に", "を", "として", ""):
        return []
    is_object = (last.kind, last.mark) == ("house", "を")
    if not (is_object or any(word.kind in RULING or word.value == "ruled" for word in words)):
        return []
    twin = _twin(words, index)
    if twin is None:
        return []
    if words[twin].punctuation == "comma" and (further := shared_ending(words, twin)):
        return further
    return _copies(words[twin + 1 :]) if last.mark or last.kind == "ruler" else []


def shared_event(words: list[Word], index: int) -> list[Word]:
    """The same for 8日に牡羊座で新月、23日に天秤座で満月を迎えます, and for 7日に火星が、13日に木星が順行します."""
    last = words[index]
    rest = [word for word in words[index + 1 :] if word.kind != "adverb"] if last.kind == "body" else []
    if not rest or rest[0].value != "date":
        return []
    twin = next((at for at, word in enumerate(rest) if word.kind == "body" and word.mark), None)
    if twin is None:
        return []
    if last.value in LUNATIONS:
        is_parallel = last.is_bare and rest[twin].value in LUNATIONS
    else:
        is_parallel = twin == 1 and last.mark == rest[twin].mark == "が" and words[index - 1].value == "date"
    ending = _copies(rest[twin + 1 :]) if is_parallel else []
    last.mark = rest[twin].mark if ending else last.mark
    return ending


def _twin(words: list[Word], index: int) -> int | None:
    """Where the next clause has a word like the last of this one, after another that the two have in common."""
    last, pivot = words[index], _pivot(words, index)
    rest = range(index + 1, len(words))
    start = next((at for at in rest if words[at].mark in _PIVOTS and not words[at].form), None)
    if pivot is None or start is None or not _are_alike(words[start], pivot):
        return None
    for at in range(start + 1, len(words) - 1):
        is_like = _FAMILY.get(words[at].kind) == _FAMILY[last.kind] and words[at].mark == last.mark
        if is_like and not (last.mark == "の" and words[at + 1].kind == "body"):
            return at
        if words[at].form in ("final", "pause") or words[at].punctuation:
            break
    return None


def _pivot(words: list[Word], index: int) -> Word | None:
    """The clause's first word with a case."""
    pivot = None
    for word in reversed(words[:index]):
        if (word.punctuation == "comma" and not word.ending.topic) or word.form in ("final", "pause"):
            break
        if word.mark in _PIVOTS and word.kind in NOMINAL and not word.form:
            pivot = word
    return pivot


def _are_alike(one: Word, other: Word) -> bool:
    return one.mark == other.mark and _FAMILY.get(one.kind, one.kind) == _FAMILY.get(other.kind)


def _copies(rest: list[Word]) -> list[Word]:
    """Up to the first predicate, which becomes one that leads on."""
    copies = []
    for word in rest:
        copy = word.gapped()
        copies.append(copy)
        if word.form or (word.mark in ("", "で") and word.kind in NOMINAL) or word is rest[-1]:
            copy.mark, copy.punctuation = "", "comma"
            return copies
        copy.form = ""
    return []
