"""Decides whether と, ・ or a comma continues a list, and with which noun."""

from hoshilint.japanese.kinds import BODY_LIKE, NOMINAL, PAIRING, PLACE_LIKE, RELATIONS, RULING
from hoshilint.japanese.syntax import slots
from hoshilint.japanese.syntax.apposition import named_again
from hoshilint.japanese.syntax.site import Attachment, Site
from hoshilint.japanese.syntax.words import Word
from hoshilint.relations import KARAKAS

_NAMED = ("body", "angle")


def conjunct(site: Site) -> Attachment:
    """The next noun of the same kind, or else of the same family."""
    word, kin = site.word, None
    for head in site.noun_phrase():
        if _is_its_aspect(word, head):
            break
        if _starts_afresh(word, head) or _is_another_partner(site, head):
            return None
        if word.kind not in NOMINAL and head.kind not in NOMINAL:
            return (head, "conjunct") if head.kind == word.kind else None
        if _is_summed_up(word, head):
            return head, "modifier"
        if member := _next_member(word, head, kin):
            return member, "conjunct"
        if kin is None and _are_kin(word, head):
            kin = head
    return (kin, "conjunct") if kin else None


def _next_member(word: Word, head: Word, kin: Word | None) -> Word | None:
    """`kin` is a noun of the word's family that stands before the head."""
    if word.mark == "と" and _is_glossed_house(word) and _is_glossed_house(head):
        return head
    if word.kind in ("place", "facet"):  # 金星の星座と上昇星座
        if word.mark != "と" or head.kind not in (*_NAMED, "place", "facet"):
            return None
        return head.parent if head.modified_kind == word.kind else head
    if head.kind != word.kind and not _are_both_ruled(word, head):
        return None
    return kin if kin and kin.role == "conjunct" and kin.parent is head else head  # 太陽とASCと月


def _is_glossed_house(word: Word) -> bool:
    """ケンドラ(7室), 中立のハウス(12室)."""
    return word.kind in ("place", "region") and [aside.kind for aside in word.aside] == ["house"]


def _is_its_aspect(word: Word, head: Word) -> bool:
    """火星とスクエアの土星."""
    return head.kind in PAIRING and word.kind in BODY_LIKE and word.mark == "と" and not head.children


def _is_summed_up(word: Word, head: Word) -> bool:
    """月、海王星、それらと."""
    return head.value == "group" and word.kind == "body" and not word.mark


def after_particle(site: Site) -> Attachment:
    """と continues a list, but not in 天王星は火星と、冥王星は太陽と…."""
    found = conjunct(site)
    return None if found and site.word.punctuation and _opens_clause(site, found[0]) else found


def after_punctuation(site: Site) -> Attachment:
    """For a noun with only a comma or a dot after it. None where that ends a clause: 太陽は獅子座、月は蠍座です."""
    word, nearest = site.word, site.nearest
    if word.kind not in NOMINAL:
        return (nearest, "modifier") if word.punctuation == "join" else slots.predicate_for(site)
    if (word.kind, word.punctuation, nearest.kind) == ("ruler", "join", "body"):  # 支配星・月
        return nearest, "modifier"
    if word.punctuation != "namely" and (found := conjunct(site)):
        ends_here = word.punctuation == "comma" and (_opens_clause(site, found[0]) or _ends_a_run(site, found[0]))
        return None if ends_here else found
    if word.punctuation == "join" and word.kind != "ruler":
        return _after_dot(site)
    head = named_again(site)
    return (head, "modifier") if head else None


def _after_dot(site: Site) -> Attachment:
    """28度/N8室; but 牡牛座・金星支配 and 9ハウス/配点3 are two statements each."""
    nearest = site.nearest
    is_ruler = (site.word.kind, nearest.kind, nearest.parent_kind) == ("sign", "body", "rule")
    if (is_ruler and not nearest.mark) or all(head.kind == "noun" for head in site.heads):
        return None
    head = site.nearest_past_cue
    return head, "argument" if head.kind in RELATIONS else "modifier"


def _starts_afresh(word: Word, head: Word) -> bool:
    """11室、月から3室; 4ハウスと対極の10ハウス; 土星(獅子座)/月魚座."""
    if head.kind == "landmark" or head.has_child_marked("origin"):
        return True
    return word.kind == "body" and bool(word.aside) and not head.mark and head.modified_kind in PLACE_LIKE


def _is_another_partner(site: Site, head: Word) -> bool:
    """この金星、水星とも木星とも: with no other subject, the first body is it."""
    return head.mark == "と" and head.ending.additive and site.subject_before() is None


def _are_both_ruled(word: Word, head: Word) -> bool:
    """ラグナと10室を支配する; but ラグナと10室の木星 lists two bodies."""
    if (word.kind, head.kind, head.mark) == ("house", "angle", "に"):  # 11室とラグナにアスペクトする
        return head.parent_kind in ("aspect", "look") and not head.children
    if (word.kind, word.mark, head.kind) != ("angle", "と", "house"):
        return False
    is_placed = head.parent_kind == "locate" and head.in_relative_clause
    return not is_placed and head.modified_kind not in ("body", "sign")


def _are_kin(word: Word, head: Word) -> bool:
    if word.kind in _NAMED and head.kind in _NAMED:
        return True
    return word.kind in BODY_LIKE and head.kind in BODY_LIKE and bool(word.mark) and not head.form


def _opens_clause(site: Site, member: Word) -> bool:
    """In 7ハウスは金星、火星は5ハウス there is a subject on either side of the comma."""
    word, nearest, subject = site.word, site.nearest, site.subject_before()
    if subject is None:
        return False
    if word.kind in PLACE_LIKE and nearest.kind in ("body", "place", "facet") and nearest.is_subject:
        return True
    if (word.kind, nearest.kind) == ("star", "region") and nearest.is_subject:  # 水が4、火が3
        return True
    last = member.last_member
    # 主は火星、火星の主は; 木星は11室、8室支配の金星は9室に
    if subject.kind == "ruler" or subject.value in KARAKAS or (word.kind == "house" and not word.lemma.isdigit()):
        while last.parent and (last.role in ("modifier", "relative") or last.in_relative_clause):
            last = last.parent
    return last.is_subject or last.ending.topic or last.punctuation == "label"


def _ends_a_run(site: Site, member: Word) -> bool:
    """In 牡羊座、9ハウス、3・10ハウスの支配星 the first house is not one of the list."""
    follows_sign = any(word.kind in ("sign", "degree") for word in site.words_before(1))
    if follows_sign and site.word.kind in _NAMED:
        return member.is_subject  # 山羊座ラグナ、月は魚座
    is_ruled = site.word.kind == "house" and member.last_member.parent_kind in RULING
    return is_ruled and (member.punctuation == "join" or follows_sign)
