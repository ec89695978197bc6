"""The rule by which two readings of one passage become one list of judgements. docs/reader.md states it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from hoshilint.claims import CLIENT, MOVING, Claim, Doubt, Voice
from hoshilint.findings import Finding, ReaderName
from hoshilint.legibility import MISSING_VALUE
from hoshilint.relations import FORMS, Relation
from hoshilint.verify.verdicts import Judgement

# These make a claim more exact, and the two readers may well differ on whether the words do.
_DETAILS = ("when", "event", "level", "extent")
_CIRCUMSTANCES = ("frame", "target_frame", "voice", "negated")


class Read(NamedTuple):
    """One claim, and what came of it in its own reader's reading."""

    claim: Claim
    judgement: Judgement
    finding: Finding
    reader: ReaderName
    disputed: bool = False

    @property
    def is_in_question(self) -> bool:
        """False or unread; or not borne out, and read only with a doubt or only as to its topic."""
        if self.finding.verdict in ("convention", "unverifiable"):
            return self._is_doubted or self.claim.relation is Relation.OTHER
        return self.finding.verdict in ("contradicted", "unparsed") and self.claim.rule != MISSING_VALUE

    @property
    def is_worth_a_call(self) -> bool:
        is_noticed = self.finding.verdict != "unverifiable" or self.finding.severity != "info"
        return (self.is_in_question and is_noticed) or self._is_excused_by_chart

    @property
    def _is_excused_by_chart(self) -> bool:
        """It escaped an error only by the choice of a chart: a second choice, or one that is not in the data.

        Forecasts so often leave the sky unmarked that taking a body for a transit does not count.
        """
        first, chosen = self.claim, self.judgement.claim
        if self.finding.verdict == "unverifiable":
            return (self.finding.actual or {}).get("missing") == "frame" and chosen.source.person != CLIENT
        is_other = (first.source.person, first.target.person) != (chosen.source.person, chosen.target.person)
        is_at_rest = first.source.technique in MOVING and chosen.source.technique not in MOVING
        return self.finding.verdict == "supported" and (is_other or is_at_rest)

    @property
    def _is_doubted(self) -> bool:
        return bool(self.claim.doubts or self.judgement.claim.doubts)

    @property
    def is_firm(self) -> bool:
        """An error, or what would be one but for the settings."""
        is_sure = not (self._is_doubted or self.judgement.doubtful)
        is_false = self.finding.verdict == "contradicted" and self.claim.voice is Voice.ASSERTED
        return self.finding.severity == "error" or (is_sure and is_false)

    @property
    def is_verified(self) -> bool:
        """True as it was first read. A reading that was chosen because it is true is no evidence against another."""
        first, chosen = self.claim, self.judgement.claim
        is_first = (first.relation, first.source, first.target) == (chosen.relation, chosen.source, chosen.target)
        return self.judgement.holds and is_first and not first.doubts

    def said(self, *, but: Sequence[str] = ()) -> set[tuple[str | None, str, str]]:
        relation, facts = self.finding.relation, self.finding.claim or {}
        either = ("subject", "other") if relation and FORMS[relation].symmetric else ()
        if either:  # Each end keeps its own chart, whichever is named first.
            near = facts.get("frame", "natal")
            ends = zip(either, (near, facts.get("target_frame", near)), strict=True)
            facts = {**facts, **{role: (facts[role], "frame" in but or frame) for role, frame in ends}}
            but = (*but, "frame", "target_frame")
        kept = (role for role in facts if role not in (*_DETAILS, *but))
        return {(relation, "end" if role in either else role, _spelt(facts[role])) for role in kept}

    def in_dispute(self) -> "Read":
        claim = replace(self.judgement.claim, doubts=(*self.judgement.claim.doubts, Doubt.SECOND_READER))
        return self._replace(judgement=self.judgement._replace(claim=claim), disputed=True)


def _spelt(value: object) -> str:
    return f"{value:.1f}" if isinstance(value, int | float) else str(sorted(value) if type(value) is list else value)


def settle(ours: Sequence[Read], theirs: Sequence[Read], *, is_sound: bool, is_whole: bool) -> list[Read]:
    """`ours` are the grammar's. It takes a sound answer to dispute an error, and a whole one to clear a warning."""
    settled, extra = [], list(theirs)
    for read in ours:
        if twins := [other for other in theirs if _agree(read, other)]:
            extra = [other for other in extra if other not in twins]
            is_surer = twins[0].is_firm and not read.is_firm
            settled.append((twins[0] if is_surer else read)._replace(reader="both"))
        elif is_sound and read.is_in_question and read.is_firm:
            settled.append(read.in_dispute())
        elif not (is_whole and read.is_in_question):
            settled.append(read)
    verified = [read for read in settled if read.reader == "grammar" and read.is_verified]
    for read in extra:
        if not any(_are_rivals(other, read) for other in verified):
            settled.append(read)
        elif read.finding.verdict == "contradicted":
            settled.append(read.in_dispute())
    return settled


def _agree(one: Read, other: Read) -> bool:
    return one.finding.verdict == other.finding.verdict and one.said() == other.said()


def _are_rivals(ours: Read, theirs: Read) -> bool:
    """A reading that takes in a date of the passage is the fuller one, and an undated truth says nothing against it."""
    when = theirs.claim.source.when
    is_fuller = when and not when.inherited and not ours.judgement.days and theirs.finding.verdict == "contradicted"
    return not is_fuller and _terms(ours) == _terms(theirs)


def _terms(read: Read) -> set[str]:
    """What two rival readings share: they differ in relation, chart, time or voice."""
    return {value for *_, value in read.said(but=_CIRCUMSTANCES)}
