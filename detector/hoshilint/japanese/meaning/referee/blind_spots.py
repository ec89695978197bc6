"""What a sentence can say that the network has no output for. It then picks the nearest tie that it has."""

from hoshilint.claims import Claim
from hoshilint.japanese.kinds import PLACING, RULING
from hoshilint.japanese.learned.links import Tie
from hoshilint.japanese.lexicon import EXCEPTING
from hoshilint.japanese.meaning import leftovers
from hoshilint.japanese.meaning.drafts import is_productive
from hoshilint.japanese.meaning.facts import Fact
from hoshilint.japanese.meaning.referee.asking import is_ruling
from hoshilint.japanese.meaning.referee.ties import ASPECT_LINKS, DIGNITIES
from hoshilint.japanese.syntax.words import Word
from hoshilint.relations import Relation

_NAMING_A_ROOM = ("noun", "landmark", "time", "aspect")


def rules_out(tie: Tie, ends: list[Word], words: list[Word], facts: list[Fact], *, has_ruling: bool) -> bool:
    """`words` and `facts` are the sentence's. `has_ruling` if its passage has a word for that."""
    if tie.link in ("in", "rules") and _has_no_role(ends[1], words, has_ruling=has_ruling):
        return True
    if tie.link == "in" and _is_no_seat(ends[0], ends[1], words):
        return True
    if tie.is_of_lord and not has_ruling:
        return True
    other_rulers = sum(map(_rules_no_house, facts))
    if tie.link == "rules" and 0 < sum(word.kind in RULING for word in words) <= other_rulers:
        return True
    if all(end in words for end in ends):
        return any(map(is_landmark, ends))
    # A tie should not reach back for an end where the sentence has one of its own that is no mention.
    stars = [word for word in words if word.kind == "star"]
    has_other_subject = leftovers.has_unknown_subject(stars, [*filter(is_productive, facts)])
    return bool(other_rulers) or has_other_subject or has_unnumbered_house(words) or any(map(is_landmark, ends))


def casts_doubt(tie: Tie, ends: list[Word], passage: list[Word], unmet: set[int]) -> bool:
    """`unmet` has the start of each word that the network was never trained on."""
    words = [word for word in passage if word.root is ends[0].root or word.root is ends[1].root]
    has_dispositor = any((word.kind, word.value) == ("ruler", "body") for word in words)
    is_guess = is_of_house(tie, ends) and _has_unknown_verb(ends[1], unmet)
    return has_dispositor or is_guess or lacks_its_term(tie, passage)


def is_of_house(tie: Tie, ends: list[Word]) -> bool:
    return tie.link in ("in", "rules") and ends[1].kind == "house"


def is_landmark(end: Word) -> bool:
    """1ハウスの隣 is not house 1, and 牡牛座生まれ is no planet's sign."""
    return end.role == "modifier" and (end.kind, end.parent_kind) in (("house", "landmark"), ("sign", "born"))


def lacks_its_term(tie: Tie, words: list[Word]) -> bool:
    """The lexicon, and not the network, knows which state or aspect a word names: 順行 is no 逆行."""
    if tie.link == "retro":
        said = (word for word in words if word.kind == "retrograde" and word.parent_kind != "noun")  # not 逆行の影響
        return all(word.value == "no" for word in said)
    if tie.link == "drishti":
        return not any(word.kind in ("aspect", "look") for word in words)
    if tie.link in DIGNITIES or tie.link in ASPECT_LINKS:
        return not any(word.value == DIGNITIES.get(tie.link, tie.link) for word in words)
    return False


def _rules_no_house(fact: Fact) -> bool:
    """天秤座の支配星, ナクシャトラの支配星."""
    owner = fact.target.sort if fact.target and fact.relation is Relation.RULES else None
    return fact.relation is Relation.NAKSHATRA_LORD or owner in ("sign", "nakshatra")


def has_unnumbered_house(words: list[Word]) -> bool:
    """ひとつ前の部屋, 対向のハウス, 結婚の部屋."""
    named = {word.stop for word in words if word.mark == "の" and word.kind in _NAMING_A_ROOM}
    rooms = (word for word in words if (word.kind, word.value) == ("place", "house") and word.start in named)
    return any(
        not (room.aside or room.parent_kind == "house" or room.has_child_in(("house", "count"))) for room in rooms
    )


def is_misled(claim: Claim, others: list[Claim], words: list[Word]) -> bool:
    """Both readers give a body the nearest house where the text steps away from it, or makes the body an exception."""
    if claim.relation not in (Relation.IN_HOUSE, Relation.RULES):
        return False
    if has_unnumbered_house(words):
        return any(other.relation is not claim.relation and other.said == claim.said for other in others)
    excepted = (word for word in words if word.mark == "を" and word.parent and word.parent.lemma in EXCEPTING)
    return claim.relation is Relation.IN_HOUSE and any(word.value == claim.get("subject") for word in excepted)


def _is_no_seat(body: Word, house: Word, words: list[Word]) -> bool:
    """太陽から冥王星まで is a range, and the ここ of 6室と7室を支配し、ここでは定座 is neither house."""
    is_one_of_list = house.role == "conjunct" or bool(house.with_role("conjunct"))
    has_here = any((word.kind, word.value) == ("pronoun", "place") for word in words)
    return (body.kind, body.mark) == ("body", "から") or (is_one_of_list and has_here)


def _has_no_role(house: Word, words: list[Word], *, has_ruling: bool) -> bool:
    """金星と7ハウスは切れない間柄です: nothing says where the body is, or what it rules."""
    if house.last_member.mark in ("に", "で", "から", "を") or (house.form and house.children):
        return False
    own = list(house.root.walk())
    if house.kind == "angle":
        return not any(word.kind in PLACING or is_ruling(word) for word in own)
    return not (has_ruling or any(word.kind in PLACING for word in (*own, *words)))


def _has_unknown_verb(house: Word, unmet: set[int]) -> bool:
    """It is the object of a word that neither the lexicon nor the network knows, so its role is a guess."""
    verb = house.parent
    return house.mark == "を" and verb is not None and verb.start in unmet and not verb.is_chart_word
