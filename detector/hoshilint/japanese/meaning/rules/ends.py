"""Which couples a relation between bodies joins. The subject is its near end, and the partner its far end."""

from itertools import combinations

from hoshilint.japanese.lexicon import MUTUAL
from hoshilint.japanese.meaning.discourse import Discourse
from hoshilint.japanese.meaning.facts import BODIES, Ref, pairs
from hoshilint.japanese.meaning.ledger import Ledger
from hoshilint.japanese.meaning.rules.cases import Cases
from hoshilint.japanese.meaning.rules.implied_ends import implied_partner, implied_subject
from hoshilint.japanese.meaning.rules.named_ends import named_ends
from hoshilint.japanese.syntax.words import Word

Couple = tuple[Ref, Ref]

_LONGEST_CLUSTER = 8


def ends(ledger: Ledger, cases: Cases, *, is_cluster: bool = False) -> list[Couple]:
    """The couples that the relation joins. In a cluster, such as a grand trine, that is every two of a list."""
    discourse = ledger.discourse
    if _is_title(discourse, cases) or _is_column_header(discourse, cases.predicate):
        return []
    near, far = named_ends(cases)
    if discourse.in_cell and not (near or far) and len(discourse.row) == 2:  # 太陽 | 月 | 合
        return _each_two(discourse.row)
    if far and not discourse.has_subject and all(ref.word.mark == "から" for ref in near):  # 木星から天王星へ
        discourse.take_up(near, displaces=True)
    if not far and ledger.origin:  # 月から見て
        far = [ledger.origin]
    if not near:
        if (couples := _among_partners(discourse, cases, far)) is not None:
            return couples
        near = implied_subject(discourse, cases, far)
    elif _looks_back(cases, far):
        far = _earlier_subjects(discourse, near, far)
        if far or not is_cluster:
            discourse.partner = discourse.mention(far)
            return pairs(near, far)
    return (
        _with_partner(discourse, cases, near, far)
        if far
        else _from_one_list(ledger, cases, near, is_cluster=is_cluster)
    )


def _is_title(discourse: Discourse, cases: Cases) -> bool:
    """トライン, by itself."""
    has_context = discourse.in_cell or discourse.has_label or discourse.has_subject
    return cases.predicate.is_bare and not (cases.predicate.children or cases.gap or has_context)


def _is_column_header(discourse: Discourse, predicate: Word) -> bool:
    """| アスペクト |."""
    return discourse.in_cell and predicate.value == "any" and predicate.punctuation == "label"


def _looks_back(cases: Cases, far: list[Ref]) -> bool:
    """そこに火星が重なる, or それぞれ with no partner in the clause."""
    has_both = len(cases.marked(("の",), *BODIES)) > 1  # そこに太陽と月のスクエアが加わる
    return (cases.points_back and not has_both) or (cases.in_order and not far and not _list_cuts(cases))


def _earlier_subjects(discourse: Discourse, near: list[Ref], far: list[Ref]) -> list[Ref]:
    return [ref.copy(rivals=(*ref.rivals, *far)) for ref in discourse.subjects_before(near)] or far


def _among_partners(discourse: Discourse, cases: Cases, far: list[Ref]) -> list[Couple] | None:
    """The couples of a clause with no subject, or None unless its partners are joined to each other."""
    if cases.predicate.value == "grand_trine" and len(far) in (2, 3):
        # 月と海王星とのグランドトライン leaves its third member to the subject.
        return _each_two(far if len(far) == 3 else [*discourse.last_subject(), *far])
    if cases.predicate.value == "stellium" and len(far) > 2:  # 木星、土星、天王星によるステリウム
        return _each_two(far)
    if discourse.has_subject:
        return None
    if _list_cuts(cases):  # 金星と土星とは
        return [(one.copy(rivals=tuple(discourse.last_subject())), other) for one, other in _each_two(far)]
    if len(far) == 2 and _is_unmarked_topic(far[0].word):
        return [(far[0], far[1])]
    return None


def _is_unmarked_topic(word: Word) -> bool:
    """この金星、冥王星とオポジション."""
    return word.punctuation == "comma" and word.is_bare and any(child.kind == "this" for child in word.children)


def _with_partner(discourse: Discourse, cases: Cases, near: list[Ref], far: list[Ref]) -> list[Couple]:
    discourse.partner = discourse.mention(far)
    return pairs(near, far, in_order=cases.in_order)


def _from_one_list(ledger: Ledger, cases: Cases, bodies: list[Ref], *, is_cluster: bool) -> list[Couple]:
    """With no partner named, the subjects hold both ends, or else the text before has the other."""
    if not bodies:
        return []
    if _is_across_charts(cases, bodies):
        return [(ref, ref.copy()) for ref in bodies]
    if couples := _listed_couples(cases, bodies):
        return couples
    if len(bodies) == 1:
        far = implied_partner(ledger, cases, bodies)
        return _with_partner(ledger.discourse, cases, bodies, far) if far else []
    if len(bodies) == 3 and _is_unmarked_topic(bodies[0].word) and not is_cluster:  # この月、火星と天王星の衝に
        return _each_two(bodies[1:])
    if is_cluster:
        return _each_two(_last_group(cases, bodies))
    return _each_two(bodies) if len(bodies) == 2 else _split_list(cases, bodies)


def _last_group(cases: Cases, bodies: list[Ref]) -> list[Ref]:
    """月と土星と、太陽・水星の合: only those after the pause are in the cluster."""
    words = cases.predicate.walk()
    pauses = [word.end for word in words if (word.mark, word.punctuation, word.role) == ("と", "comma", "conjunct")]
    if not pauses:
        return bodies
    last = [ref for ref in bodies if ref.start > max(pauses)]
    return last if len(last) > 1 else bodies


def _is_across_charts(cases: Cases, bodies: list[Ref]) -> bool:
    """太陽同士 and ふたりの太陽 pair one body with itself in the other chart."""
    if len(bodies) != 1:
        return False
    words = [*cases.predicate.root.walk(), *bodies[0].word.children]
    is_mutual = any(word.lemma in MUTUAL for word in (*words, bodies[0].word.parent) if word)
    return is_mutual or any(word.value == "both" and word.kind == "scope" for word in words)


def _each_two(bodies: list[Ref]) -> list[Couple]:
    return list(combinations(bodies[:_LONGEST_CLUSTER], 2))


def _list_cuts(cases: Cases) -> list[int]:
    return [word.end for word in cases.predicate.walk() if word.mark == "と" and word.role == "conjunct"]


def _listed_couples(cases: Cases, bodies: list[Ref]) -> list[Couple]:
    """月と金星、火星と太陽・水星がそれぞれ: commas part the couples, and each と parts two ends."""
    members = [word for word in cases.predicate.walk() if word.role == "conjunct" and word.kind in BODIES]
    commas = sorted(word.end for word in members if word.punctuation == "comma" and not word.mark)
    cuts = sorted(_list_cuts(cases))
    if len(cuts) < 2 or len(commas) != len(cuts) - 1:
        return []
    couples = []
    for first, cut, last in zip([0, *commas], cuts, [*commas, cases.predicate.stop], strict=True):
        couples += pairs(*([ref for ref in bodies if a <= ref.start < b] for a, b in ((first, cut), (cut, last))))
    return couples


def _split_list(cases: Cases, bodies: list[Ref]) -> list[Couple]:
    """天王星と太陽・水星はオポジション: the one と parts the two ends."""
    cuts = _list_cuts(cases)
    if len(cuts) != 1:
        return []
    return pairs([ref for ref in bodies if ref.start < cuts[0]], [ref for ref in bodies if ref.start >= cuts[0]])
