"""Judgements as findings: plain data, a key that outlives the run, a severity and a message."""

from collections.abc import Callable, Sequence
from typing import Any
from zlib import crc32

from hoshilint.claims import CLIENT, NATAL, PARTNER, PARTNER_IF_ANY, ChartRef, Claim, Person, RulerOf, Voice
from hoshilint.findings import Finding
from hoshilint.relations import ROLES
from hoshilint.settings import Settings
from hoshilint.verify.charts import Charts
from hoshilint.verify.messages import message
from hoshilint.verify.severity import severity
from hoshilint.verify.verdicts import Judgement

_ORDER = {role: place for place, role in enumerate(ROLES)}
_NOT_IN_KEY = ("event", "when")


def findings_of(
    text: str,
    claims: Sequence[Claim],
    judgements: Sequence[Judgement],
    people: Sequence[Person],
    charts: Charts | None,
    settings: Settings,
) -> list[Finding]:
    jyotish = (charts.chart.tradition if charts else settings.tradition) == "jyotish"
    complete = charts is not None and charts.chart.complete
    named = charts.named if charts else as_the_text_has_it(people)
    findings = []
    repeats: dict[str, int] = {}
    for claim, judgement in zip(claims, judgements, strict=True):
        read = judgement.claim
        if read is not claim:  # Another reading of the same words fared better.
            judgement = judgement._replace(doubtful=judgement.doubtful or bool(claim.doubts))
        quote, facts = text[claim.start : claim.end], claim_facts(read, named)
        key = _key(claim, facts if read is claim else claim_facts(claim, named), quote)
        count = repeats[key] = repeats.get(key, 0) + 1
        if facts is not None and judgement.days:
            facts["when"] = "/".join(day.isoformat() for day in judgement.days)
        findings.append(
            Finding(
                key=key if count == 1 else f"{key}#{count}",
                relation=read.relation and read.relation.value,
                verdict=judgement.verdict,
                severity=severity(judgement, settings, complete=complete),
                messages=message(judgement, facts, jyotish=jyotish, complete=complete),
                lang=settings.lang,
                claim=facts,
                actual=judgement.actual,
                start=claim.start,
                end=claim.end,
                quote=quote,
                rule=read.rule,
            )
        )
    return findings


def as_the_text_has_it(people: Sequence[Person]) -> Callable[[ChartRef], ChartRef]:
    """Names each chart with no data to go by: everyone but the client is a partner."""
    clients = {CLIENT, PARTNER_IF_ANY, *(person.label for person in people if person.is_client)}
    return lambda ref: ref._replace(person=CLIENT if ref.person in clients else PARTNER)


def claim_facts(claim: Claim, named: Callable[[ChartRef], ChartRef]) -> dict[str, Any] | None:
    """The claim as plain data. It never holds a person's name."""
    if claim.relation is None:
        return None
    facts: dict[str, Any] = {}
    for role in sorted(claim.args, key=_ORDER.__getitem__):
        value = claim.args[role].value
        if role != "step":
            kind = type(value)
            facts[role] = {"ruler_of": value.owner} if kind is RulerOf else list(value) if kind is tuple else value
    if claim.negated:
        facts["negated"] = True
    if claim.voice is not Voice.ASSERTED:
        facts["voice"] = claim.voice.value
    near, far = claim.source, claim.target
    frame = named(near).frame
    target = frame if far is near else named(far).frame
    if frame != NATAL:
        facts["frame"] = frame
    if target != frame:
        facts["target_frame"] = target
    return facts


def _key(claim: Claim, facts: dict[str, Any] | None, quote: str) -> str:
    """Made from what is said, not where or with what verdict, so that a mark outlives a change of chart or settings."""
    if claim.relation is None or facts is None:
        return f"unparsed:{crc32(quote.encode(errors='surrogatepass')):08x}"
    parts = [claim.relation.value]
    for role, value in facts.items():
        if type(value) is dict:
            parts.append(f"ruler_of_{value['ruler_of']}")
        elif role not in _NOT_IN_KEY:
            parts.append(role if value is True else "+".join(value) if type(value) is list else str(value))
    return ":".join(parts)
