"""The end of a relation between bodies that its clause leaves to the context."""

from hoshilint.japanese.meaning.discourse import Discourse
from hoshilint.japanese.meaning.facts import BODIES, Ref
from hoshilint.japanese.meaning.ledger import Ledger
from hoshilint.japanese.meaning.rules.cases import Cases
from hoshilint.japanese.syntax.words import Word


def implied_subject(discourse: Discourse, cases: Cases, far: list[Ref]) -> list[Ref]:
    """火星とスクエアです."""
    if far and (near := _subject_to_come(discourse, cases.predicate) or _owner_of_subject(cases)):
        return near
    if cases.has_other_subject or not (far or cases.predicate.form):
        return []
    is_received = discourse.is_current(discourse.partner) and any(r.word.mark == "に" for r in discourse.partner.refs)
    if is_received and far and far[0].word.last_member.mark == "から":
        return discourse.recall(discourse.partner, discourse.subject)  # 金星に土星がスクエア、天王星からも
    return discourse.last_subject() if discourse.has_subject else _earlier_subject(discourse, far)


def implied_partner(ledger: Ledger, cases: Cases, near: list[Ref]) -> list[Ref]:
    """火星もスクエアです."""
    discourse = ledger.discourse
    if _wants_no_partner(discourse, cases):
        return _next_in_list(cases)
    if placed := _placed_just_before(ledger, cases, near):
        return placed
    if not cases.gap and not cases.of_sort(*BODIES):
        return _partner_in_sentence(discourse, cases.predicate, near)
    return _recent_partner(discourse, cases, near)


def gapped_partner(discourse: Discourse, cases: Cases) -> list[Ref]:
    """太陽に対して月がトライン、火星と土星がスクエア: the second pair may both be square the Sun."""
    partner, rival = discourse.partner, discourse.rival
    if not (partner.refs and discourse.is_current(partner) and discourse.is_current(rival)):
        return []
    is_pair = len(cases.of_sort(*BODIES)) == len(cases.marked(("が",), "body")) == 2
    return partner.refs if is_pair and partner.refs[0].start < rival.refs[0].start else []


def _subject_to_come(discourse: Discourse, clause: Word) -> list[Ref]:
    """アセンダントに重なって水星がある."""
    if clause.form != "linking" or clause.punctuation or discourse.has_subject or not clause.follower:
        return []
    words = clause.follower.children
    return [Ref("body", word.value, word) for word in words if word.kind == "body" and word.mark == "が"][:1]


def _owner_of_subject(cases: Cases) -> list[Ref]:
    """金星を持つあなたの魅力は、彼の天王星と60度: the body inside the subject is the near end."""
    subjects = [word for word in cases.predicate.children if word.is_subject and not word.is_chart_word]
    inside = [word for subject in subjects for word in subject.walk() if word.kind == "body"]
    return [Ref("body", word.value, word) for word in inside] if len(inside) == 1 and cases.predicate.is_term else []


def _earlier_subject(discourse: Discourse, far: list[Ref]) -> list[Ref]:
    """That of an earlier sentence, with whatever else could be meant."""
    near = discourse.last_subject()
    if len(near) == 2 and far and near[0].word.root.kind == "aspect":  # 天王星ともスクエア
        near = [near[0].copy(rivals=(*near[0].rivals, near[1]))]
    if len(near) != 1:
        return near
    if len(far) == 2:  # その火星、天王星とはトライン may name both ends.
        return [near[0].copy(rivals=(*near[0].rivals, *far))]
    return discourse.with_any_body(near, far)


def _wants_no_partner(discourse: Discourse, cases: Cases) -> bool:
    predicate = cases.predicate
    if not predicate.form or (discourse.is_current(discourse.partner) and not discourse.partner.refs):
        return True
    return bool(cases.gap and predicate.parent and predicate.parent.role == "conjunct")  # 3室で同居する月とケートゥ


def _next_in_list(cases: Cases) -> list[Ref]:
    """魚座で寄り添う金星と木星."""
    first = cases.predicate.parent
    is_pair = cases.gap and first is not None and (first.role, first.mark) == ("conjunct", "と")
    other = first.parent if first and is_pair and cases.predicate.is_verb else None
    if other is None or other.kind != "body" or other.role == "conjunct" or other.with_role("modifier"):
        return []
    return [Ref("body", other.value, other)]


def _placed_just_before(ledger: Ledger, cases: Cases, near: list[Ref]) -> list[Ref]:
    """太陽は魚座、月は乙女座で、オポジションです."""
    discourse, predicate = ledger.discourse, cases.predicate
    if cases.gap or not predicate.is_term or predicate.value == "any" or discourse.is_current(discourse.partner):
        return []
    here = discourse.subjects_here()
    if len(here) != 2 or near != here[1:]:
        return []
    return here[:1] if any(fact.subject is here[0] and fact.relation is None for fact in ledger.facts) else []


def _partner_in_sentence(discourse: Discourse, predicate: Word, near: list[Ref]) -> list[Ref]:
    """あなたは90度なので."""
    current = [m for m in (discourse.partner, discourse.rival) if discourse.is_current(m) and m.refs != near]
    return discourse.recall(*current) if current and predicate.value != "any" else []


def _recent_partner(discourse: Discourse, cases: Cases, near: list[Ref]) -> list[Ref]:
    earlier = [
        mention
        for mention, reach in ((discourse.rival, 0), (discourse.subject, 0), (discourse.partner, 1))
        if mention.refs not in ([], near) and (discourse.age(mention) <= reach or discourse.in_cell)
    ]
    if earlier:
        return discourse.with_any_body(discourse.recall(*earlier), near)
    # 月は双子座です。冥王星がオポジションをとるので…
    is_new = cases.marked(("が", "も"), "body") or (cases.in_gap("body") and cases.predicate.kind == "together")
    return discourse.subjects_before(near) if cases.predicate.is_term and is_new else []
