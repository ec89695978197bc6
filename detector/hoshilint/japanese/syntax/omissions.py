"""Puts back the words that parallel clauses say only once."""

from itertools import pairwise

from hoshilint.japanese.kinds import BODY_LIKE, NOMINAL, RULING
from hoshilint.japanese.lexicon import EDGES
from hoshilint.japanese.syntax import parallels
from hoshilint.japanese.syntax.endings import Ending
from hoshilint.japanese.syntax.words import Word
from hoshilint.relations import LUNATIONS

CASES = ("は", "が", "も", "を", "に", "で")
_FROM_AND_TO = ["date", "begins", "date", "ends"]
_TWO_BIRTHS = ["scope", "sign", "scope", "sign", "born"]
_TWO_CHARTS = ["scope", "house", "scope", "house", "locate"]


def filled_in(words: list[Word]) -> list[Word]:
    return _with_titles_repeated(_with_shared_edges(_with_dates_ahead(_with_end_restored(words))))


def _with_end_restored(words: list[Word]) -> list[Word]:
    """逆行は7日に始まり、28日に終わります leaves out what ends."""
    for index, word in enumerate(words):
        if word.kind != "retrograde" or not word.is_subject:
            continue
        rest = words[index + 1 : index + 5]
        if [later.value if later.kind == "time" else EDGES.get(later.lemma) for later in rest] == _FROM_AND_TO:
            again = word.gapped()
            again.form = ""
            return [*words[: index + 3], again, *words[index + 3 :]]
    return words


def _with_titles_repeated(words: list[Word]) -> list[Word]:
    """3ハウスの支配星は土星、8ハウスは水星です leaves the second 支配星 out."""
    restored: list[Word] = []
    title = None
    for word, after in pairwise(words):
        restored.append(word)
        if word.kind == "ruler" and _is_answered(word, after):
            title = word if len(restored) > 1 and restored[-2].kind == "house" else None
        elif title and word.kind == "house" and _is_answered(word, after):
            copy = title.gapped()
            word.take_ending(Ending("の"), word.stop)
            copy.form = ""
            restored.append(copy)
        elif word.kind not in ("house", "body"):
            title = None
    return restored + words[-1:]


def _is_answered(topic: Word, after: Word) -> bool:
    """…は土星, with no more said of it."""
    return topic.mark == "は" and not topic.form and after.kind == "body" and not after.mark and not after.aside


def _with_dates_ahead(words: list[Word]) -> list[Word]:
    """3日に月、7日に火星とトライン is one list, with both dates before it."""
    dates = [index for index, word in enumerate(words) if word.value == "date"]
    for first, second in pairwise(dates):
        if _is_dated_list(words, first, second):
            words[second - 1].mark, words[second - 1].punctuation = "や", ""
            ahead = max(at for at in dates if at <= first and (not at or words[at - 1].mark != "や"))
            return _with_dates_ahead([*words[:ahead], words[second], *words[ahead:second], *words[second + 1 :]])
    return words


def _is_dated_list(words: list[Word], first: int, second: int) -> bool:
    """Whether only a member of a list stands between these two dates, and another after them."""
    member = words[second - 1]
    if member.kind not in BODY_LIKE or member.mark not in ("", "に", "と") or member.punctuation != "comma":
        return False
    if member.value in LUNATIONS:
        return False
    after = next((word for word in words[second + 1 : second + 5] if word.kind in NOMINAL), None)
    return after is not None and not any(word.is_subject or word.form for word in (*words[first:second], after))


def _with_shared_edges(words: list[Word]) -> list[Word]:
    """太陽は4ハウスの、水星は2ハウスの支配星です leaves the first 支配星 out."""
    restored = []
    for index, word in enumerate(words):
        restored.append(word)
        if word.punctuation != "comma":
            continue
        if ending := parallels.shared_ending(words, index) or parallels.shared_event(words, index):
            word.punctuation = ""
            restored += ending
            continue
        edge = _shared_edge(words, index)
        if edge and edge.kind in ("locate", "rule"):
            word.mark, word.punctuation = "に" if edge.kind == "locate" else "を", ""
            restored.append(edge.gapped())
        elif edge:
            copy = edge.gapped()
            copy.form = "linking" if edge.form or not edge.mark else ""
            word.mark, word.punctuation, copy.punctuation = "の", "", "comma"
            restored.append(copy)
    return restored


def _shared_edge(words: list[Word], index: int) -> Word | None:
    """The later word that the place at `index` goes with too."""
    if words[index].kind == "house":
        return _edge_of_house(words, index)
    is_of_two = index and [word.kind for word in words[index - 1 : index + 4]] == _TWO_BIRTHS
    return words[index + 3] if is_of_two and words[index].is_bare else None  # 私は蟹座、彼は双子座の生まれ


def _edge_of_house(words: list[Word], index: int) -> Word | None:
    house, rest = words[index], words[index + 1 :]
    if house.is_bare and [word.kind for word in words[max(index - 1, 0) : index + 4]] == _TWO_CHARTS:
        return rest[2]  # 出生図で3ハウス、進行図で4ハウスにある
    edge = next((word for before, word in pairwise(rest) if before.kind == "house" and _is_role(word)), None)
    if edge is None:
        return None
    if house.mark == "の":
        return edge if rest[0].mark in CASES else None
    return edge if house.is_bare and _are_parallel(words, index, edge) else None


def _is_role(word: Word) -> bool:
    return word.kind in RULING or (word.kind, word.value) == ("star", "occupant")


def _are_parallel(words: list[Word], index: int, edge: Word) -> bool:
    """太陽は4ハウス、水星は2ハウスの支配星です: every clause up to the edge is a subject and its houses."""
    subject = next((word for word in reversed(words[:index]) if word.kind != "house"), words[index])
    between = words[index + 1 : words.index(edge, index + 1)]
    is_alike = all(word.kind == "house" or (word.kind == "body" and word.is_subject) for word in (subject, *between))
    is_predicate = edge.form in ("final", "pause", "linking") or edge.mark == "で" or edge is words[-1]
    return is_alike and is_predicate and subject.kind == words[index + 1].kind == "body"
