"""Whether a house is ruled or sat in, by its particle and the words for ruling and sitting around it."""

from hoshilint.japanese.meaning import leftovers
from hoshilint.japanese.meaning.facts import Ref
from hoshilint.japanese.meaning.ties.passage import RULES, SITS, Passage
from hoshilint.japanese.syntax.words import Word, members_of
from hoshilint.relations import Relation

_OBJECTS = ("house", "angle", "pronoun", "asking", "ruler", "body", "cleft")


def is_ruling(word: Word) -> bool:
    """支配星, 治める, 領地; but not ディスポジター."""
    return (word.kind in ("ruler", "rule") and word.value != "body") or word.value == "ruled"


def named_by(word: Word) -> Relation | None:
    """在室, 住人 and 居場所 name the other role."""
    if is_ruling(word):
        return RULES
    is_seat = word.kind == "locate" and word.value in ("any", "arrive", "put")
    return SITS if is_seat or word.value in ("seat", "occupant") else None


def free_words(passage: Passage) -> list[Word]:
    """The words for a role that no fact has been made of."""
    unused = (word for word in passage.words if not passage.is_used(word) and named_by(word))
    return [word for word in unused if _is_about_chart(word) and not leftovers.is_other_ruler(word, passage.account)]


def _is_about_chart(word: Word) -> bool:
    """Not 顧客を担当する, 対人の部屋にある, 暮らしを整える or 在室天体はない."""
    head = word.parent
    if word.ending.negated or word.root.value == "absent" or (head and head.ending.negated and word.kind != "ruler"):
        return False
    if word.kind in ("ruler", "star"):
        return not (word.kind == "star" and word.is_bare and word.punctuation)  # 6室の在室天体、… lists topics.
    if any(map(_is_everyday_argument, word.children)):
        return False
    if word.is_term or word.has_child_in(("house", "angle", "asking")) or word.parent_kind == "cleft":
        return True
    if word.role == "relative":
        return word.root.kind == "house" or (head is not None and head.value == "house")
    return word.root.kind == "house" and (word.is_subject or word.mark == "で" or word.punctuation == "label")


def _is_everyday_argument(word: Word) -> bool:
    if word.mark == "が" and word.parent_kind == "rule":  # 学びは5室が担当する
        return word.kind not in ("body", "pronoun", "asking")
    return word.mark in ("を", "に") and word.kind not in _OBJECTS


def word_for(house: Word, passage: Passage, free: list[Word]) -> Word | None:
    """The one of the free words that names the house's role."""
    phrase, sentence = house.last_member, passage.sentence_of(house)
    own = next((word for word in free if word is phrase.parent or word in phrase.with_role("relative")), None)
    if own and not phrase.is_subject and not phrase.punctuation:  # 7室住まい, 支配する7室
        return own
    before = [word for word in reversed(sentence) if word in free and word.start < house.start and _is_heading(word)]
    after = [word for word in sentence if word in free and word.start > house.start]
    limit = next((word.start for word in sentence if word.kind == "house" and word.start > phrase.start), None)
    close = [word for word in after if limit is None or word.start < limit]
    if phrase.is_subject or phrase.ending.topic or phrase.mark in ("for", "origin"):  # 7室は住まいです
        found = close or before or after
    elif phrase.mark == "を":  # 7室を居所とする
        found = [word for word in after if is_ruling(word) or (word.value == "seat" and word.mark not in ("", "の"))]
    elif phrase.mark == "から" or phrase.modified_kind == "body":
        found = []
    else:  # 支配は7室, 7室への支配
        found = before or _asked(passage, house, free) or (close if phrase.ending.genitive else [])
    return next(iter(found), None)


def by_parallel(house: Word, passage: Passage) -> Relation | None:
    """2室は木星、6室は火星が主です: a pair with no verb has the role of one like it, or of a title over it."""
    if not (house.is_subject or house.punctuation == "label"):
        return None
    ruled = (tie.house.word for tie in passage.ties if tie.is_firm and tie.role is RULES)
    if any(
        other is not house and (other.mark, other.punctuation) == (house.mark, house.punctuation) for other in ruled
    ):
        return RULES
    titles = (word for word in passage.words if word.kind == "ruler" and word.start < house.start)
    is_under_title = any(word.parent_kind != "body" and not word.has_child_in(("house", "angle")) for word in titles)
    return RULES if is_under_title else None


def by_particle(house: Word) -> Relation | None:
    """For a house with no word to name its role."""
    phrase = house.last_member
    if phrase.role == "modifier":
        return SITS if phrase.parent_kind in ("body", "ruler", "star", "facet") else None
    if phrase.is_subject or phrase.mark in ("for", "origin", "among"):
        return None
    return RULES if phrase.mark == "を" else SITS


def houses_for(word: Word, passage: Passage) -> list[Ref]:
    """Those that a word for a role may be about, though other facts have used them."""
    if word.kind == "ruler" and word.value != "any":  # チャートルーラー
        return [Ref("house", "1" if word.value == "asc" else word.value, word)]
    if is_ruling(word):
        is_set_apart = word.role == "modifier" or word.punctuation == "label" or word.has_child_in(("angle", "this"))
        is_said = word.is_term and not (is_set_apart or is_topic(word) or word.parent_kind == "noun")
        near = passage.here if is_said else []
    elif word.parent_kind == "cleft" and word.root.kind == "body":  # 在室するのは太陽です
        near = passage.here
    else:  # 7室の主の月は在宅です
        near = list(word.root.walk()) if word.form and word.kind != "locate" else []
    return [Ref("house", house.value, house) for house in near if house.kind == "house"]


def is_topic(title: Word) -> bool:
    """A ruler that is listed beside a body, or that something else is said of: 7室の支配星が強く, 支配星の位置."""
    head, phrase = title.parent, title.last_member
    if title.kind != "ruler" or head is None:
        return False
    if any(member.kind == "body" for member in members_of(phrase)):
        return True
    if phrase.is_subject:
        return phrase.parent_kind not in ("body", "asking", "house")
    is_possessive = title.mark in ("の", "から") and not (title.ending.names or title.ending.genitive)
    # 主の任に就く gives the title to the body.
    return is_possessive and head.value != "role" and (head.kind != "noun" or head.last_member.is_subject)


def _asked(passage: Passage, house: Word, free: list[Word]) -> list[Word]:
    """何を支配するか。6室です。"""
    earlier = passage.sentences[-2].words if len(passage.sentences) > 1 and passage.is_here(house) else []
    is_question = any(word.form == "question" for word in earlier)
    return [word for word in reversed(free) if is_question and word in earlier and word.kind != "ruler"]


def _is_heading(word: Word) -> bool:
    """支配は…, いるのは…, 所在: … and 支配星としては… say what the houses after them are."""
    if word.kind in ("ruler", "star"):
        return word.mark == "として" and not word.has_child_in(("house",))
    return not (word.role in ("relative", "modifier") and word.parent_kind in ("body", "ruler", "star", "house"))
