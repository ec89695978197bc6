"""Collects the particles and auxiliaries after a word, as the tags that endings.py reads."""

from hoshilint.japanese.kinds import BODY_LIKE, NOMINAL, PLACE_LIKE, RELATIONS
from hoshilint.japanese.lexicon import ENDINGS, HONORIFICS, PREDICATE_ENDINGS, QUOTING, by_first_letter
from hoshilint.japanese.lexicon.grammar import AFTER_ADJECTIVE, AFTER_TE, BECOMING, HELPERS, HOW, PLURALS, STILL, TOWARD
from hoshilint.japanese.surface.tokens import Morph, Token
from hoshilint.japanese.syntax.endings import ending_of
from hoshilint.japanese.syntax.words import Word

Tags = tuple[str, ...]

_ENDINGS, _PREDICATE_ENDINGS = by_first_letter(ENDINGS), by_first_letter(PREDICATE_ENDINGS)
_PREDICATE_TAGS = frozenset(("plain", "linking", "copula", "and", "if", "verb"))
# Some fixed endings are one only after certain words: 支配星とする, 月から見て.
_ONLY_AFTER = {
    "as": {"ruler", "facet", "star"},
    "title": {"ruler"},
    "near": {"aspect"},
    "within": {"scope", "facet"},
    "among": {"body"},
    "like": {"sign"},
    "origin": BODY_LIKE | {"scope", "house", "sign", "pronoun", "facet", "place"},
}


def read_tail(word: Word, tags: Tags, text: str, tokens: list[Token], at: int) -> int:
    """Gives the word the ending that starts at token `at`, and returns where that stops."""
    stop = word.end
    while at < len(tokens) and not tokens[at].term and tokens[at].morph.part != "mark":
        length, added = _next_piece(word, tags, text, tokens, at)
        if added is None:
            break
        at += length
        tags, stop = () if added == ("noun",) else tags + added, tokens[at - 1].end
    if tags[:2] == ("verb", "linking") and tags[2:] and tags[2] in "がをにのやと" and not word.is_chart_word:
        word.kind, word.value, tags = "noun", "", tags[2:]  # 学びの, 遊びに
    word.is_verb = "verb" in tags
    if tags:
        word.take_ending(ending_of(tags), stop)
    return at


def _next_piece(word: Word, tags: Tags, text: str, tokens: list[Token], at: int) -> tuple[int, Tags | None]:
    """How many tokens it has, and its tags; None where the ending has stopped."""
    is_predicate = not _PREDICATE_TAGS.isdisjoint(tags)
    is_closed = not is_predicate and bool(tags) and tags[-1] in ("が", "は", "を", "も")
    if not is_closed and (fixed := _fixed_ending(word, text, tokens, at, is_predicate=is_predicate)):
        return fixed
    morph = tokens[at].morph
    if morph.part != "function":
        return 1, _helper(word, morph, tags)
    following = tokens[at + 1].morph if at + 1 < len(tokens) else None
    return 1, _after_predicate(morph, following, tags) if is_predicate else _after_noun(word, morph, following)


def _fixed_ending(
    word: Word, text: str, tokens: list[Token], at: int, *, is_predicate: bool
) -> tuple[int, Tags] | None:
    """The lexicon's run of tokens that starts here, such as に対して: its length and its tags."""
    spellings, endings = (_PREDICATE_ENDINGS, PREDICATE_ENDINGS) if is_predicate else (_ENDINGS, ENDINGS)
    start = tokens[at].start
    if not text.startswith(candidates := spellings.get(text[start], ()), start):
        return None
    found = next(spelling for spelling in candidates if text.startswith(spelling, start))
    end = start + len(found)
    if not _is_fixed_here(word, found, endings[found], text, end):
        return None
    for length, token in enumerate(tokens[at : at + len(found)], 1):
        if token.term:
            break
        if token.end == end:
            return length, endings[found]
    return None


def _is_fixed_here(word: Word, found: str, tags: Tags, text: str, end: int) -> bool:
    if found[-1] == "に" and text.startswith(BECOMING, end):  # と一緒になる
        return False
    if found.startswith("を") and word.kind == "retrograde":  # 逆行をはじめます
        return False
    if found.startswith("しか") and word.kind not in PLACE_LIKE:  # 火星しかありません
        return False
    return all(word.kind in _ONLY_AFTER[tag] for tag in tags if tag in _ONLY_AFTER)


def _after_noun(word: Word, particle: Morph, following: Morph | None) -> Tags | None:
    """What a particle adds, or None if it starts a word of its own: 最も多いのは."""
    is_cleft = word.value == "most" and particle.tags == ("の",) and following and following.surface in "はが"
    return None if is_cleft else particle.tags


def _after_predicate(particle: Morph, following: Morph | None, tags: Tags) -> Tags | None:
    """What a particle or auxiliary adds, or None if it starts a word of its own: 支配するのは."""
    match particle.tags:
        case ("just",):  # 支配しているだけで
            return ()
        case ("の",) if tags[-1] == "plain":
            return None if following and following.surface in ("は", "が", "も", "を", "こそ") else ()
        case ("when",) if following and following.part == "verb":  # あると読めます
            return ("but", "quoted")
        case ("と",) if following and _is_plain(tags) and _starts_result(following):
            return ("when",)
        case ("で",):
            return ("linking",)
    return particle.tags


def _is_plain(tags: Tags) -> bool:
    return tags[0] in ("verb", "copula") and tags[-1] == "plain"


def _starts_result(morph: Morph) -> bool:
    """あるとフォール; but not あると判断します."""
    return (morph.part in ("noun", "quality", "adjective") or morph.surface in HOW) and morph.lemma not in QUOTING


def _helper(word: Word, morph: Morph, tags: Tags) -> Tags | None:
    """What a verb or suffix adds where it only helps the word before it, or else None."""
    if morph.part == "noun" or not tags:
        return _noun_helper(word, morph, tags)
    if morph.surface == "さ" and morph.part == "suffix" and word.value == "adjective":  # 明るさ
        word.kind, word.value = "noun", ""
        return ("noun",)
    follows_stem = tags[-1] == "linking" and "verb" in tags
    if follows_stem and HELPERS.get(morph.lemma) == "be":
        return None
    if (added := _auxiliary_verb(word, morph.lemma, tags)) is not None:
        return (*added, *morph.tags)
    if word.value == "adjective" and morph.part == "verb" and morph.lemma not in AFTER_ADJECTIVE:  # 高く掲げる
        return None
    return _compound_verb(word, morph) if follows_stem and HELPERS.get(word.lemma) != "not" else None


def _noun_helper(word: Word, morph: Morph, tags: Tags) -> Tags | None:
    """支配する, 天体たち, 金星さん."""
    if HELPERS.get(morph.lemma) in ("do", "humble_do") and (word.kind not in NOMINAL or word.kind == "facet"):
        return ("verb", "suru", *morph.tags)
    is_suffix = morph.lemma in PLURALS or (morph.surface in HONORIFICS and word.kind in ("scope", "body", "sign"))
    return () if is_suffix and not tags else None


def _auxiliary_verb(word: Word, lemma: str, tags: Tags) -> Tags | None:
    """What the verb adds besides its own inflection: ではない, である, 入っている."""
    last = next((tag for tag in reversed(tags) if tag not in ("は", "も")), "")
    match HELPERS.get(lemma), last:
        case "not", "で" | "linking":
            return ("copula", "not")
        case "be" | "honoured_be", "で" | "linking":
            return ("copula",)
        case "not", "and":
            return ("not",)
        case ("try", "and") | ("do", "lists"):  # 見てみる, いたりしたら
            return ()
        case _, "and" if lemma in AFTER_TE:
            return ("stative", "toward") if lemma in TOWARD else ("stative",)
        case "do", "" if word.kind in RELATIONS:  # 在室もしている
            return ("verb", "suru")
    return None


def _compound_verb(word: Word, morph: Morph) -> Tags | None:
    """入り始める and アスペクトし合う keep their first verb's sense; 入りやすい and 働き方 lose it."""
    if morph.part == "suffix" and word.is_chart_word and morph.surface in STILL:  # 入りたて, 居座り中
        return ("stative",)
    if morph.part == "suffix":
        word.kind, word.value = "verb" if morph.tags else "noun", "adjective"
        return morph.tags or ("noun",)
    if morph.part != "verb":
        return None
    if HELPERS.get(morph.lemma) == "each_other" and (word.kind, word.value) == ("aspect", "any"):
        word.value = "mutual"
    return ("begins", *morph.tags) if HELPERS.get(morph.lemma) == "begin" else morph.tags
