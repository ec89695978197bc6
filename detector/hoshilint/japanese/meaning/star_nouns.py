"""星 and 天体: a body already mentioned, one called by its theme or office, or bodies yet to be named."""

from typing import Any

from hoshilint.japanese.kinds import STATES
from hoshilint.japanese.lexicon import BODY_EPITHETS, THESE
from hoshilint.japanese.meaning import anaphora
from hoshilint.japanese.meaning.discourse import Discourse
from hoshilint.japanese.meaning.facts import Ref, of_sort
from hoshilint.japanese.meaning.ledger import Ledger
from hoshilint.japanese.syntax.words import Word
from hoshilint.relations import KARAKAS, Relation


def star(ledger: Ledger, word: Word, given: list[Ref]) -> list[Ref]:
    """この星 is the last body; 10ハウスの天体 is one that the text may go on to name, and 4天体 so many of them."""
    if word.value in KARAKAS:
        return [_karaka(ledger, word, given)]
    if bodies := of_sort(given, "body"):
        return bodies
    if body := _called_by_theme(ledger, word):
        ledger.place("modifier", [body], given)
        return [body]
    modifiers = [part for modifier in word.with_role("modifier") for part in modifier.walk()]
    if (recalled := _recalled(ledger.discourse, word, modifiers)) is not None:
        ledger.place("modifier", recalled, given)
        return recalled
    if (places := _whereabouts(ledger.discourse, word, given)) is None:
        return []
    unknown = _unknown(word, modifiers)
    ledger.place("modifier", [unknown], places)
    return [unknown]


def _recalled(discourse: Discourse, star: Word, modifiers: list[Word]) -> list[Ref] | None:
    """これらの星, この2天体, 二つの星は, この星. None if it does not point back."""
    if star.value == "occupant":
        return None
    if any(part.lemma in THESE for part in modifiers):
        return anaphora.group(discourse, star)
    is_counted = bool(anaphora.counts([star, *modifiers]))
    is_known = is_counted and _is_recalled(star) and bool(anaphora.group(discourse, star))
    if is_known or any(child.kind == "this" for child in (modifiers if is_counted else star.children)):
        return anaphora.group(discourse, star) if is_counted else discourse.last_body()
    return None


def _whereabouts(discourse: Discourse, star: Word, given: list[Ref]) -> list[Ref] | None:
    """在住星, and the label 天体:, are of the house in question. None for such a label with no house."""
    is_label, has_house = star.punctuation == "label", discourse.is_near(discourse.house)
    if is_label and discourse.in_cell and discourse.row_region and not given:  # | 火 | 2 | 太陽、火星 |
        return discourse.row_region
    if star.value == "occupant":
        is_field = (discourse.in_cell or is_label) and has_house
        return given or (discourse.house.refs if is_field else discourse.last_house())
    if is_label and not star.children:
        return discourse.house.refs if has_house else None
    return given


def _unknown(star: Word, modifiers: list[Word]) -> Ref:
    # 強い星はない does not deny every body.
    is_qualified = any(part.kind in ("other", "noun", "verb", "describe") for part in (*star.children, *modifiers))
    amount = None if is_qualified and not star.value.isdigit() else _amount(star)
    return Ref("body", None, star, could_be_none=star.value in ("any", "occupant") and not is_qualified, amount=amount)


def _is_recalled(stars: Word) -> bool:
    """二つの星は, and 二つの星が before a state, point back; 二つの星がある brings in new ones."""
    is_state = stars.mark == "が" and stars.parent is not None and stars.parent.kind in (*STATES, "aspect")
    return all(child.value == "group" for child in stars.children) and (stars.mark == "は" or is_state)


def theme_of(star: Word) -> str | None:
    """The 愛 of 愛の星."""
    themes = [child.lemma for child in star.children if (child.kind, child.mark) == ("noun", "の")]
    return themes[-1] if themes and star.kind == "star" and star.value == "any" else None


def _called_by_theme(ledger: Ledger, star: Word) -> Ref | None:
    """愛の星 is the body that the text has called so. If it has not, the usual one is a guess."""
    theme, discourse = theme_of(star), ledger.discourse
    if theme is None or star.role != "argument" or star.aside or (star.parent and star.parent.kind == "body"):
        return None
    name = discourse.epithets.get(theme) or (None if ledger.jyotish else BODY_EPITHETS.get(theme))
    body = name and Ref("body", name, star, guessed=theme not in discourse.epithets)
    if body:
        discourse.note_body(body)
    return body or None


def _karaka(ledger: Ledger, word: Word, given: list[Ref]) -> Ref:
    unknown = Ref("body", None, word)
    ledger.state("karaka", Relation.KARAKA, unknown, karaka=word.value)
    ledger.link("modifier", [unknown], given)
    return unknown


def _amount(star: Word) -> dict[str, Any] | None:
    """The number may stand apart: 星が5個もある."""
    if star.value in ("majority", "all"):
        return {"extent": star.value}
    if star.value.isdigit():
        return {"count": int(star.value)}
    if star.parent is None or star.value != "any" or star.parent.ending.negated or star.parent.value == "absent":
        return None
    siblings = star.parent.children
    counts = anaphora.counts(
        [word for word in (*siblings, *star.children) if not word.children and word.mark in ("", "も")]
    )
    return {"count": counts.pop()} if len(counts) == 1 else None
