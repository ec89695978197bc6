"""The two ends of a relation between bodies, as far as its own clause names them."""

from hoshilint.japanese.lexicon import APEXES
from hoshilint.japanese.lexicon.grammar import BETWEEN
from hoshilint.japanese.meaning.facts import BODIES, Ref, of_sort
from hoshilint.japanese.meaning.rules.cases import SUBJECT, Cases
from hoshilint.japanese.syntax.words import Word

_PARTNER = ("と", "に", "を", "から")


def named_ends(cases: Cases) -> tuple[list[Ref], list[Ref]]:
    """The subjects and their partners. Either may be empty."""
    owners = cases.marked(("の",), *BODIES)
    near, far = cases.marked(SUBJECT, *BODIES), _partners(cases, owners)
    if far and _is_only_cleft(cases, near):
        near = []
    if owners and any(word.kind == "cleft" for word, _ in _body_phrases(cases)):  # 気になるのは木星と土星のスクエアです
        near = owners
    elif not far and 0 < len(owners) < len(near):  # 太陽は月のスクエアを受ける
        near, far = [ref for ref in near if ref not in owners], owners
    elif not near:
        near, far = _without_subject(cases, far)
    gap = cases.in_gap(*BODIES)
    return (gap, far or near) if gap and not (near and far) else (near, far)


def _partners(cases: Cases, owners: list[Ref]) -> list[Ref]:
    far = cases.marked(_PARTNER, *BODIES)
    if any(word.lemma in APEXES for word in cases.predicate.children):  # 金星を頂点に火星と冥王星が向かい合う
        far = [ref for ref in far if ref.word.mark != "を"]
    if far and cases.predicate.value not in ("opposition", "facing"):  # 太陽の向かい側で重なる
        landmarks = [ref for word, refs in cases.arguments if word.value == "opposite" for ref in refs]
        far = [ref for ref in far if ref not in landmarks]
    if len(owners) > 1:  # 太陽に加えて、月と火星のトラインも
        far = [ref for ref in far if ref not in cases.companions(*BODIES)]
    return far


def _is_only_cleft(cases: Cases, subjects: list[Ref]) -> bool:
    """効いているのは、金星とのスクエアです: the subject is the aspect, and no end of it."""
    is_noun = any(word.ending.genitive for word, _ in cases.arguments)
    return is_noun and all(ref.word.kind == "cleft" and ref.definition is None for ref in subjects)


def _body_phrases(cases: Cases) -> list[tuple[Word, list[Ref]]]:
    return [(word, bodies) for word, refs in cases.arguments if (bodies := of_sort(refs, *BODIES))]


def _without_subject(cases: Cases, far: list[Ref]) -> tuple[list[Ref], list[Ref]]:
    phrases = _body_phrases(cases)
    if not phrases:
        return [], far
    (first, near), *others = phrases
    if any(word.mark != first.mark for word, _ in others):  # 金星からMCへ
        return near, [ref for _, bodies in others for ref in bodies]
    if first.lemma in BETWEEN and len(near) > 1:  # 月と火星の間には
        return near, []
    return [], far
