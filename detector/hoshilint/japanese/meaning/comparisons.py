"""A body's place, told by comparing it with its own place in another chart, or by its neighbours."""

from hoshilint.claims import NATAL, Voice
from hoshilint.japanese.lexicon import BENEFICS, FLANKING, MALEFICS
from hoshilint.japanese.meaning.facts import BODIES, Ref, of_sort
from hoshilint.japanese.meaning.ledger import Ledger
from hoshilint.japanese.syntax.words import Word
from hoshilint.relations import LUNATIONS, Relation


def read(ledger: Ledger, words: list[Word]) -> None:
    for word in words:
        if word.value == "same" and word.kind == "this":
            _same_sign(ledger, word)
        elif word.lemma in FLANKING and ledger.jyotish:
            _hemmed(ledger, word)


def _same_sign(ledger: Ledger, same: Word) -> None:
    """お二人の月は同じ星座です; 火星は出生時と同じ星座に戻ります."""
    clause = same.root
    near = [same.parent] if same.parent else same.children
    place = next((word for word in near if (word.kind, word.value) == ("place", "sign")), None)
    points = _points_in(clause)
    if place is None or len(points) != 1 or any(word.kind == "sign" and word.parent is place for word in clause.walk()):
        return
    is_return = any((word.value, word.mark) == (NATAL, "と") for word in place.children)
    if is_return or any(word.value == "both" and word.kind == "scope" for word in clause.walk()):
        ledger.clause, ledger.span = clause, (same.start, same.end)
        fact = ledger.state("same sign", Relation.TOGETHER, points[0], points[0].copy())
        fact.negated = clause.ending.negated


def _points_in(clause: Word) -> list[Ref]:
    words = (word for word in clause.walk() if word.kind in BODIES and word.value not in LUNATIONS)
    return [Ref("body" if word.kind == "body" else "angle", word.value, word) for word in words]


def _hemmed(ledger: Ledger, flanks: Word) -> None:
    """月は凶星に挟まれています; 月の両隣に吉星があります."""
    clause = flanks if flanks.is_verb else flanks.root
    natures = {"malefic" if w.lemma in MALEFICS else "benefic" for w in clause.walk() if w.lemma in MALEFICS | BENEFICS}
    phrase = clause.parent if clause.parent and clause.role == "relative" else clause
    points = _points_in(phrase) or of_sort(ledger.discourse.last_subject(), *BODIES)
    if len(natures) != 1 or len(points) != 1 or (flanks.is_verb and not flanks.ending.passive):
        return
    ledger.clause, ledger.span = clause, (flanks.start, flanks.end)
    fact = ledger.state("hemmed", Relation.HEMMED, points[0], nature=natures.pop())
    fact.negated = clause.is_denied
    if clause.form in ("condition", "generic") or any(word.kind == "anyone" for word in clause.root.walk()):
        fact.voice = Voice.HYPOTHETICAL
