"""Chooses, from its neighbours, the sense of a word that the lexicon cannot judge alone."""

from collections.abc import Callable

from hoshilint.japanese.kinds import BODY_LIKE, PLACE_LIKE, Kind
from hoshilint.japanese.lexicon.grammar import (
    DESTINATION_SUFFIXES,
    DURING,
    TALLY_SUFFIXES,
)
from hoshilint.japanese.surface.numerals import count_in
from hoshilint.japanese.syntax.listed_senses import NOTHING, take_listed
from hoshilint.japanese.syntax.words import Word

_HAVE_FACETS = ("house", "sign", "body", "angle", "ruler")


def choose(words: list[Word]) -> None:
    for index, (before, word, after) in enumerate(zip([NOTHING, *words], words, [*words[1:], NOTHING], strict=False)):
        if word.mark == "から" and _is_counted_from(word, words[index + 1 : index + 5]):
            word.mark = "origin"  # 月から4室
        elif word.mark == "と" and _is_counted_list(before, word, words[index + 1 :]):
            word.mark, word.punctuation = "の", ""
        if before.mark == "を" and _is_made_lagna(word, before):
            before.mark, word.kind, word.mark, word.form = "origin", "adverb", "", ""
        elif not take_listed(word, before, after) and (worked_out := _WORKED_OUT.get(word.kind)):
            worked_out(word, before, after)
        if word.kind == "landmark" and word.punctuation == "comma" and not word.form:
            word.mark = word.mark or "に"  # 月の真向かい、2ハウスには


def gloss(host: Word, term: Word) -> None:
    """Lets a term in brackets say what an ordinary word means: 天底付近(4室), 協力関係(トライン)."""
    is_cue = term.kind == "scope" and not term.children
    if term.kind == "aspect" and host.kind in ("noun", "facet", "aspect") and not term.children:
        _gloss_as_aspect(host, term)
    elif host.kind == "scope" and is_cue and term.value[0] == "d":  # 分割図(D10)
        host.value, host.aside = term.value, []
    elif host.kind == "noun" and (term.value == "cusp" or is_cue):
        host.kind, host.value, host.aside = term.kind, term.value, []
    elif host.kind in ("noun", "landmark") and term.kind in _HAVE_FACETS and term.is_bare:
        host.kind = "facet"


def _gloss_as_aspect(host: Word, term: Word) -> None:
    """The narrower of the two counts: トライン(吉角) is a trine."""
    is_narrower = host.kind == "aspect" and host.value != "any" and term.value in ("any", "soft", "hard")
    host.value = host.value if is_narrower else term.value
    host.kind, host.aside, host.is_term = "aspect", [], True


def _is_counted_from(word: Word, rest: list[Word]) -> bool:
    """月から4室, 月からは蓄財の2室, 月から土星は6番目; but not 木星から7室へのアスペクト."""
    place = next((later for later in rest if not (later.kind == "noun" and later.mark == "の")), NOTHING)
    beyond = next((later for later in rest if later.kind not in ("body", "scope")), NOTHING)
    is_next = [place] == rest[:1] and not (word.punctuation and place.mark == "から")  # 金星より、12室から
    return not (word.ending.additive and word.punctuation) and (
        "count" in (place.kind, beyond.kind)
        or (place.kind == "region" and word.kind == "body")
        or (place.kind == "house" and word.kind in BODY_LIKE and (is_next or word.ending.topic))
    )


def _is_counted_list(before: Word, word: Word, rest: list[Word]) -> bool:
    """太陽、水星、金星と、三つも入っています."""
    after = next((later for later in rest if later.kind != "adverb"), NOTHING)
    is_count = after.value == "group" or (after.kind == "star" and after.value.isdigit())
    return before.kind == word.kind == "body" and not before.is_subject and is_count and after.mark in ("も", "が")


def _is_made_lagna(word: Word, before: Word) -> bool:
    """月をラグナとすると and 月の星座を1室として count houses from the Moon."""
    is_role = (word.mark in ("と", "に", "として") and not word.punctuation) or word.ending.supposed
    is_first = word.value == "asc" or (word.kind, word.value) == ("house", "1")
    return is_first and is_role and (before.kind == "body" or (before.kind, before.value) == ("place", "sign"))


def _number(word: Word, before: Word, after: Word) -> None:
    """A house in 支配: 2, and so many bodies in 火が3."""
    if word.lemma.isdigit() and word.lemma.isascii() and _counts_houses(before):
        if len(word.lemma) <= 2:
            word.kind, word.value = "house", word.lemma
    elif _is_tally(word, before, after) and (count := count_in(word.lemma)) is not None:
        word.kind, word.value = "star", str(count)
        if before.kind == "star" and before.is_bare and not before.punctuation:  # 天体7個 is 7天体.
            before.kind = "adverb"


def _is_tally(word: Word, before: Word, after: Word) -> bool:
    """火が3, 在室数: 3, 10天体中3, 天体は3."""
    is_label = before.punctuation == "label"
    if before.kind == "region" or before.value == "out_of" or (is_label and before.lemma.endswith(TALLY_SUFFIXES)):
        return True
    if before.kind != "star":
        return False
    is_run = before.is_bare and not before.punctuation and not word.lemma.isdigit()
    return _ends_statement(word, after) if before.mark == "が" else before.mark == "は" or is_label or is_run


def _ends_statement(number: Word, after: Word) -> bool:
    """天体が3つです; but not 天体が3、4ハウスに."""
    is_set_off = bool(number.punctuation) and after.kind not in PLACE_LIKE
    return after is NOTHING or bool(number.form) or is_set_off or number.mark == "で" or number.ending.only


def _ordinal(word: Word, before: Word, _: Word) -> None:
    """ハウスは2番目."""
    if before.value == "house" and _counts_houses(before):
        word.kind = "house"


def _passing(word: Word, before: Word, after: Word) -> None:
    """トランジット is a verb in 7ハウスをトランジット中."""
    has_path = before.mark == "を" and (
        word.lemma[-1] in DURING or (before.kind in ("house", "sign") and after.kind != "body")
    )
    if (word.value == "transit" and word.is_verb) or (word.value in ("transit", "progressed") and has_path):
        word.ending = word.ending._replace(ongoing=word.ending.ongoing or not word.is_verb)
        word.kind, word.value = "move", "passes"


def _which(word: Word, _: Word, after: Word) -> None:
    """どの星 asks for a body."""
    if word.value == "any" and after.kind in ("star", "place") and not word.form:
        after.value = "body" if after.kind == "star" else after.value
        after.kind = "asking"
        word.kind, word.value = "adverb", ""


_WORKED_OUT: dict[Kind, Callable[[Word, Word, Word], None]] = {
    "noun": _number,
    "pronoun": _number,
    "count": _ordinal,
    "scope": _passing,
    "asking": _which,
}


def _counts_houses(before: Word) -> bool:
    """A bare number is a house in ハウス: 7 and in 支配: 2, 7."""
    if before.kind == "house":
        return before.lemma.isdigit() and bool(before.punctuation)
    names_houses = (
        (before.kind, before.value) == ("place", "house")
        or before.kind in ("rule", "locate")
        or (before.kind == "facet" and before.lemma.endswith(DESTINATION_SUFFIXES))  # 飛び先
    )
    return names_houses and (before.punctuation == "label" or before.mark == "は")
