"""A claim with its verdict, and which of two is the kinder."""

from collections.abc import Callable
from dataclasses import replace
from datetime import date
from typing import Any, NamedTuple

from hoshilint.claims import Claim, Doubt
from hoshilint.findings import Verdict
from hoshilint.verify.scene import Days, Outcome

_KINDNESS: dict[Verdict, int] = {
    "contradicted": 0,
    "unparsed": 1,
    "unverifiable": 2,
    "convention": 3,
    "not_asserted": 4,
    "supported": 5,
}


class Judgement(NamedTuple):
    claim: Claim
    verdict: Verdict
    actual: dict[str, Any] | None = None
    doubtful: bool = False  # never worth more than a warning
    days: Days | None = None  # what its date was taken to mean
    # Searches for the day on which a misdated event does happen. Most readings are dropped before anyone asks.
    true_day: Callable[[], date | None] | None = None

    @property
    def holds(self) -> bool:
        return self.verdict == "supported"

    def doubted(self, reason: Doubt) -> "Judgement":
        return self._replace(claim=replace(self.claim, doubts=(*self.claim.doubts, reason)))

    def dated(self) -> "Judgement":
        day = self.true_day and self.true_day()
        return self.noting(happens=day.isoformat())._replace(true_day=None) if day else self

    def noting(self, **facts: Any) -> "Judgement":
        return self._replace(actual=(self.actual or {}) | facts)


def kinder(first: Judgement, second: Judgement) -> Judgement:
    if first.verdict == second.verdict == "contradicted":
        return first._replace(doubtful=first.doubtful or second.doubtful or bool(second.claim.doubts))
    return second if _KINDNESS[second.verdict] > _KINDNESS[first.verdict] else first


def is_far_fetched(other: Judgement) -> bool:
    """A second reading of the words excuses nothing where it needs a wide orb, or an aspect that is not there."""
    actual = other.actual or {}
    return actual.get("missing") == "aspect" or (other.verdict, actual.get("convention")) == ("convention", "wide_orbs")


def unverifiable(claim: Claim, missing: str, **about: Any) -> Judgement:
    return Judgement(claim, "unverifiable", {"missing": missing, **about})


def verdict_of(claim: Claim, outcome: Outcome) -> Judgement:
    if outcome.holds is None:
        return Judgement(claim, "unverifiable", outcome.actual)
    if outcome.holds != claim.negated:
        outcome.actual.pop("mix_up", None)
        return Judgement(claim, "supported", outcome.actual)
    if outcome.convention:
        return Judgement(claim, "convention", outcome.actual | {"convention": outcome.convention})
    return Judgement(claim, "contradicted", outcome.actual, outcome.doubtful)
