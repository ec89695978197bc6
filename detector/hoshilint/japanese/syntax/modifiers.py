"""Finds the noun that a modifier describes."""

from hoshilint.japanese.kinds import BODY_LIKE, CUES, NOMINAL, PLACE_LIKE, RELATIONS, STATES
from hoshilint.japanese.lexicon import CLAUSE_CUES
from hoshilint.japanese.lexicon.grammar import AT_BIRTH, INBORN
from hoshilint.japanese.syntax import coordination, slots
from hoshilint.japanese.syntax.site import Attachment, Site
from hoshilint.japanese.syntax.words import Word

_ADVERBIAL = CUES - {"this"} | {"other"}


def is_adverbial(site: Site) -> bool:
    """もし and 現在 belong to the clause; in トランジット木星 and 5月生まれ the cue belongs to the next word."""
    word = site.word
    if word.mark or word.kind not in _ADVERBIAL or _describes_body(word, site.nearest):
        return False
    is_prefix = (word.kind == "scope" and word.lemma not in CLAUSE_CUES) or (
        word.kind == "time" and site.nearest.kind in ("time", "scope", "noun")
    )
    return bool(word.punctuation) or not is_prefix


def _describes_body(cue: Word, head: Word) -> bool:
    """生まれ持った金星, 出生時火星."""
    return head.kind in BODY_LIKE and (cue.lemma in INBORN or (cue.lemma in AT_BIRTH and cue.punctuation != "comma"))


def noun_modified(site: Site) -> Attachment:
    """For a noun with の, or with nothing between it and the next."""
    word, nearest = site.word, site.nearest
    if word.kind == "this":
        return site.first_of(NOMINAL) or nearest, "modifier"
    if word.kind not in NOMINAL:
        return (nearest, "modifier") if word.mark or not nearest.is_verb else slots.predicate_for(site)
    if found := _past_nearest(word, nearest):
        return found
    if _is_argument(word, nearest):
        return nearest, "argument"
    if not word.mark and _kind_is_taken(word, nearest):
        return coordination.conjunct(site) or (nearest, "modifier")
    head = _noun_beyond(site)
    return (head, "modifier") if not head.is_verb else slots.predicate_for(site)


def _past_nearest(word: Word, nearest: Word) -> Attachment:
    """Where the word shares the head of the one after it."""
    head = nearest.parent
    if head is None:
        return None
    if (word.kind, word.mark) == ("star", "の") and nearest.kind in STATES:  # 吉星の高揚した木星
        return head, "modifier"
    if word.kind != "body":
        return None
    # 木星の2室へのアスペクト
    is_target = nearest.kind != "body" and nearest.ending.genitive and nearest.role == "argument"
    is_destination = not nearest.mark and head.kind == "move"  # 木星の獅子座入り
    return (head, "argument") if is_target or is_destination else None


def _is_argument(word: Word, head: Word) -> bool:
    """5室支配, 月のある, 14度離れた."""
    is_distance = (word.kind, head.kind) == ("degree", "landmark")
    return is_distance or (head.kind in RELATIONS and not _looks_past(word, head))


def _looks_past(place: Word, relation: Word) -> bool:
    """7ハウスの逆行する土星: the house belongs to the noun beyond."""
    is_clause = relation.form == "adnominal" and (relation.is_verb or relation.kind in STATES)
    return place.kind not in BODY_LIKE and place.mark == "の" and is_clause and relation.kind != "rule"


def _kind_is_taken(word: Word, head: Word) -> bool:
    """In 太陽 獅子座 月 蠍座, the Moon already has a sign, so 獅子座 belongs to another pair."""
    return head.kind == word.kind or (not head.mark and head.modified_kind == word.kind)


def _noun_beyond(site: Site) -> Word:
    """Past the words that describe the same noun: 7ハウスの愛の星・金星, 2室の5室支配星, 太陽と月の2天体."""
    if site.word.kind in BODY_LIKE:
        return _beyond_body(site) or site.nearest
    if site.word.kind in PLACE_LIKE:
        return _beyond_place(site) or site.nearest
    return site.nearest


def _beyond_body(site: Site) -> Word | None:
    word, nearest = site.word, site.nearest
    if word.kind == "body" and word.ending.names:  # 天王星というひらめきの星
        return site.first_of(("star", "ruler"))
    if nearest.kind != "noun":
        return None
    if not nearest.mark and not nearest.is_verb:
        return next((head for head in site.heads[-3:] if head.kind == "star"), None)
    return site.first_of(("ruler",)) if (word.kind, word.mark) == ("angle", "の") else None  # ASCの影の主


def _beyond_place(site: Site) -> Word | None:
    word = site.word
    if site.nearest.kind == "noun" and not word.mark:  # 6ハウス的
        return None
    if word.kind == "house" and word.punctuation == "comma" and (owner := _past_comma(site)):
        return owner
    is_named = word.ending.names or (word.kind, site.nearest.kind) == ("count", "noun")
    if is_named and (place := site.first_of(("place",))):  # 10ハウスという人目につく場所, 9番目の「冒険と学びの部屋」
        return place
    for head in site.noun_phrase():
        is_other_noun = head.kind in NOMINAL and head.kind != word.kind
        if head.kind in BODY_LIKE or (is_other_noun and head.role != "argument"):
            return head
        if is_other_noun or not _can_be_passed(head, word):
            break
    return None


def _past_comma(site: Site) -> Word | None:
    """11室の、魚座にある支配星の太陽; 4室の、12室を支配する水星: the comma skips what belongs to the next words."""
    phrase, follows_house = site.noun_phrase(), site.nearest.kind == "house"
    title = next((head for head in phrase if head.kind == "ruler" and not head.has_child_in(("house",))), None)
    return title or (site.first_of(("body",)) if follows_house and site.nearest.mark != "の" else None)


def _can_be_passed(head: Word, place: Word) -> bool:
    """The 愛の of 7ハウスの愛の星, and the 5室 of 2室の5室支配星."""
    is_listed = (head.role, head.kind) == ("conjunct", "noun")
    is_inside = head.role in ("modifier", "relative") or is_listed or head.in_relative_clause or head.kind == place.kind
    return is_inside and head.kind not in ("anyone", "landmark")
