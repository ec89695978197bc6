"""What the particles and auxiliaries after a word say about it."""

from functools import lru_cache
from typing import Literal, NamedTuple

Form = Literal[
    "",  # not a predicate
    "plain",  # ある: it ends the sentence, or modifies the noun after it
    "adnominal",
    "final",
    "linking",  # あり, あって: it shares its voice, and perhaps its subject, with the next clause
    "pause",  # あるので, あるが
    "condition",
    "generic",  # あると, あっても
    "question",
]

_CASES = frozenset(("が", "を", "に", "で", "と", "の", "から", "や", "か", "として", "for", "origin", "among"))
# The second of these particles leaves the first in force: 金星とで, 7ハウスへと, 月からで.
_KEEPS_MARK = (("と", "で"), ("に", "と"), ("origin", "で"))
_FORM_AFTER: dict[str, Form] = {
    **{"plain": "plain", "linking": "linking", "and": "linking", "but": "pause", "when": "generic"},
    **{"if": "condition", "suppose": "condition", "question": "question"},
}


class Ending(NamedTuple):
    mark: str = ""  # the case particle, or else は or も
    form: Form = ""
    topic: bool = False
    also: bool = False  # と共に: a second subject
    genitive: bool = False  # との, からの: an argument of the noun that follows
    negated: bool = False
    passive: bool = False
    stative: bool = False  # ている or た: a state, not an event to come
    is_action: bool = False  # する, not です
    past: bool = False
    ongoing: bool = False  # ている or 中
    is_coming: bool = False  # てくる or ていく, and not past
    edge: str = ""  # begins or ends: 逆行を始める
    lists: bool = False  # あったり
    adds: bool = False  # だけでなく
    only: bool = False  # だけ, のみ, しか
    quoted: bool = False  # あると, before a verb of saying
    about: bool = False  # については
    names: bool = False  # という
    additive: bool = False  # とも, にも
    supposed: bool = False
    hearsay: bool = False  # とされます
    as_role: bool = False  # 金星を支配星とする
    answered: bool = False  # a label, with yes or no after it


@lru_cache(maxsize=4096)
def ending_of(tags: tuple[str, ...]) -> Ending:
    tags = ("で", "は") if tags[:1] == ("within",) else tags
    mark, form = _mark_and_form(tags)
    return Ending(
        mark="" if form and mark in ("で", "は", "も") else mark,
        form=form,
        topic="は" in tags and not form,
        also="also" in tags or "only" in tags,
        genitive=not form and mark != "の" and tags[-1:] == ("の",),
        negated=tags.count("not") % 2 == 1,
        passive="passive" in tags,
        stative="stative" in tags or "past" in tags,
        is_action="suru" in tags,
        past="past" in tags,
        ongoing="stative" in tags,
        is_coming="toward" in tags and tags.count("stative") == 1 and "past" not in tags,
        edge="begins" if "begins" in tags else "",
        lists="lists" in tags,
        adds="adds" in tags,
        only="only" in tags or "just" in tags,
        quoted=bool(form) and tags[-1] in ("と", "quoted", "when"),
        about="about" in tags,
        names="names" in tags,
        additive=not form and "も" in tags,
        supposed="suppose" in tags,
        hearsay="hearsay" in tags,
        as_role="as" in tags,
    )


def _mark_and_form(tags: tuple[str, ...]) -> tuple[str, Form]:
    """Particles mark a noun until something makes it a predicate, and after that they join clauses."""
    mark = ""
    form: Form = ""
    for previous, tag in zip(("", *tags), tags, strict=False):
        if form:
            form = _form_after(form, previous, tag, tags)
        elif tag in _CASES:
            mark = mark if (tag == "の" and mark) or (mark, tag) in _KEEPS_MARK else tag
        elif tag in ("は", "も"):
            mark = mark or tag
        else:
            form = "final" if tag in ("copula", "polite") else _FORM_AFTER.get(tag, "")
    return mark, "final" if form == "plain" and "polite" in tags else form


def _form_after(form: Form, previous: str, tag: str, tags: tuple[str, ...]) -> Form:
    if (previous, tag) == ("and", "も"):  # 入っていても concedes a fact, and あっても supposes one.
        return "pause" if "は" in tags or ("stative" in tags and "not" not in tags) else "generic"
    if tag in ("と", "から", "が", "but"):
        return "pause"
    if tag == "か":
        return "question"
    return form if form in ("condition", "question") else _FORM_AFTER.get(tag, form)
