"""The subject that a noun predicate leaves to the context."""

from hoshilint.japanese.kinds import RELATIONS, RULING
from hoshilint.japanese.meaning.discourse import Discourse
from hoshilint.japanese.meaning.facts import BODIES, Ref, of_sort
from hoshilint.japanese.meaning.mentions import rivalled
from hoshilint.japanese.meaning.rules.cases import Cases
from hoshilint.japanese.syntax.words import Word


def implied_subjects(discourse: Discourse, cases: Cases, complement: list[Ref]) -> list[Ref]:
    """The subject that was left out. A bare noun takes one only from close by: it may be a title."""
    predicate = cases.predicate
    if cases.has_other_subject or predicate.ending.lists or _is_naming(predicate) or _is_listed(predicate):
        return []
    if _is_tally(predicate, complement):
        return []
    is_bare = _stands_alone(predicate)
    if is_bare and predicate.kind == "house" and predicate.has_child_in(RULING):  # 支配11ハウス is no seat.
        return []
    if is_bare and discourse.after_other_label and discourse.in_cell:
        return _row_subject(discourse, complement)
    if is_bare and not _has_subject_close_by(discourse, predicate, complement):
        return []
    if of_sort(complement, *BODIES):
        return _implied_for_body(discourse, cases, complement, is_bare=is_bare)
    if any(ref.is_unknown for ref in complement):  # 金星が在室するハウスでもあります
        return [] if is_bare else _house_described(discourse, cases.predicate)
    return _implied_for_place(discourse, cases, complement, is_bare=is_bare)


def _is_tally(predicate: Word, complement: list[Ref]) -> bool:
    """地: 2個 and 火0・地5 are about the whole chart."""
    is_label = predicate.punctuation == "label" and predicate.kind == "region"
    return is_label or (predicate.kind == "star" and any(ref.amount for ref in complement))


def _row_subject(discourse: Discourse, complement: list[Ref]) -> list[Ref]:
    """Under a header that the lexicon lacks, the cell after a body most likely gives its place."""
    if discourse.age(discourse.subject) != 1 or of_sort(complement, *BODIES):
        return []
    return [ref.copy(guessed=True) for ref in discourse.subject.refs]


def _house_described(discourse: Discourse, place: Word) -> list[Ref]:
    """土星は8室です。太陽がある場所ですから…"""
    if discourse.is_current(discourse.house):
        return discourse.house.refs
    is_next = discourse.house_age == 1 and not discourse.starts_line and place.value != "sign"
    return discourse.last_numbered_house() if is_next and any(word.kind == "body" for word in place.walk()) else []


def _is_naming(predicate: Word) -> bool:
    """〜を…という."""
    return not predicate.ending.as_role and any(word.mark == "を" for word in predicate.children)


def _is_listed(predicate: Word) -> bool:
    """仕事と第12室、"""
    return predicate.is_bare and any((word.kind, word.mark) == ("noun", "と") for word in predicate.children)


def _stands_alone(predicate: Word) -> bool:
    """蟹座, with no です and nothing before it that makes a clause."""
    return predicate.is_bare and not any(map(_makes_clause, predicate.children))


def _makes_clause(word: Word) -> bool:
    """月は, 度数, 場所でいうと, 月から."""
    is_aspect_of_topic = word.kind == "facet" or (word.kind in ("place", "scope") and word.mark == "で")
    return word.is_subject or is_aspect_of_topic or word.value == "method" or word.mark == "origin"


def _has_subject_close_by(discourse: Discourse, predicate: Word, complement: list[Ref]) -> bool:
    if discourse.after_other_label:
        return False
    age = discourse.age(discourse.house if discourse.is_about_house else discourse.subject)
    if age == 0 or discourse.in_cell or discourse.has_label:
        return True
    is_next = age <= 2 if predicate.kind == "degree" else age == 1 and not discourse.starts_line
    return is_next and bool(of_sort(complement, "sign"))


def _implied_for_body(discourse: Discourse, cases: Cases, complement: list[Ref], *, is_bare: bool) -> list[Ref]:
    if any(ref.is_unknown for ref in complement):  # 7ハウスの支配星でもあります
        return of_sort(discourse.last_subject(), "body") if cases.predicate.kind == "ruler" or not is_bare else []
    if discourse.age(discourse.subject) <= 1 and any(ref.is_unknown for ref in discourse.subject.refs):
        return discourse.subject.refs  # 支配星を見ましょう。金星です。
    return discourse.house.refs if is_bare and discourse.is_about_house and discourse.has_label else []


def _implied_for_place(discourse: Discourse, cases: Cases, complement: list[Ref], *, is_bare: bool) -> list[Ref]:
    predicate, houses = cases.predicate, of_sort(complement, "house")
    if cases.in_order and (signs := discourse.signs_like(houses)):  # それぞれ4室と9室にあたります
        return signs
    subjects = _topic(discourse, houses, is_bare=is_bare)
    if of_sort(complement, "nakshatra") and not discourse.has_subject and not (discourse.in_cell and subjects):
        # One's own nakshatra is the Moon's, or the Ascendant's.
        rivals = (*subjects, *discourse.last_subject(), Ref("angle", "asc", predicate))
        return [Ref("body", "moon", predicate, rivals=rivals)]
    if of_sort(complement, "nakshatra") and not discourse.in_cell:  # 月にラーフが重なり、ナクシャトラは
        named = (ref for ref in discourse.recent_bodies(subjects) if ref.start >= discourse.started)
        subjects = rivalled(subjects, (ref for ref in named if ref.value == "moon"))
    if houses == complement and not (discourse.in_cell or discourse.has_label):
        subjects = _for_house_in_prose(discourse, predicate, subjects)
    if discourse.after_condition:  # 独立を見るなら7室です
        return [subject.copy(is_option=True) for subject in subjects]
    return _or_sun(predicate, subjects) if of_sort(complement, "sign") else subjects


def _topic(discourse: Discourse, houses: list[Ref], *, is_bare: bool) -> list[Ref]:
    """A house that is the topic can have a sign, but cannot be in another house."""
    if discourse.is_about_house and not houses:
        return discourse.recall(discourse.house, *([] if is_bare else [discourse.subject]))
    if discourse.is_about_house and discourse.is_current(discourse.house) and not discourse.in_cell:
        return []
    return discourse.last_subject()


def _for_house_in_prose(discourse: Discourse, predicate: Word, subjects: list[Ref]) -> list[Ref]:
    if _only_brings_house_up(discourse, predicate):
        return []
    if not discourse.has_subject and not predicate.children:  # 話はどこへゆくのか。第八室である。
        return [subject.copy(guessed=True) for subject in subjects]
    return subjects


def _only_brings_house_up(discourse: Discourse, house: Word) -> bool:
    """さて、肝心の7室です; 向かいの9室、…"""
    epithet = next(filter(_is_epithet, house.children), None)
    if epithet is None or house.kind == "count":
        return False
    is_asked = any(child.kind in ("place", "facet") and child.role == "argument" for child in house.children)  # 場所は
    return not is_asked and (not discourse.has_subject or epithet.kind == "landmark")


def _is_epithet(word: Word) -> bool:
    """The 肝心の of 肝心の7室."""
    is_everyday_clause = word.role == "relative" and word.kind not in RELATIONS
    return word.kind in ("noun", "landmark") or word.mark == "に" or is_everyday_clause


def _or_sun(predicate: Word, subjects: list[Ref]) -> list[Ref]:
    """あなたは山羊座です."""
    if not any((word.value, word.mark) == ("self", "は") for word in predicate.children):
        return subjects
    sun = Ref("body", "sun", predicate, guessed=not subjects)
    return [subject.copy(rivals=(sun,)) for subject in subjects] or [sun]
