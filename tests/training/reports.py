"""Passages of correct reports, labelled by the rules and the chart together.

What the rules read and the chart confirms was said. What the chart makes false was not. Anything else may have been.
"""

from concurrent.futures import ProcessPoolExecutor
from functools import cache
from itertools import product

from hoshilint import Chart, Settings
from hoshilint.claims import OWN, Voice
from hoshilint.japanese.learned.links import LINKS, Stance, Tie
from hoshilint.japanese.meaning.drafts import drafts_of
from hoshilint.japanese.meaning.referee.ties import fact_of, referent, thing, tie_of
from hoshilint.japanese.reader import Reader
from hoshilint.japanese.syntax.words import Word
from hoshilint.verify.charts import Charts
from hoshilint.verify.choice import judge_all
from hoshilint.verify.judge import judge
from hoshilint.verify.people import bind
from tests.accuracy.scoring import load
from tests.training.examples import Example, completed

_ANY = tuple(Stance)
_SETTINGS = Settings()
_ANGLE_OF = {"1": "asc", "7": "dsc", "mc": "mc", "ic": "ic"}


def examples():
    reports = [case for case in load("earlier-rounds") if "report" in case["tags"]]
    with ProcessPoolExecutor() as pool:
        return [example for found in pool.map(of_report, reports, chunksize=16) for example in found]


def of_report(case):
    chart = Chart.from_dict(case["agreeing"][0])
    names = [name for one in (chart, *chart.frames.values()) for name in one.names]
    reader = Reader(case["text"], chart.tradition, names=names, asks_network=False)
    reading = reader.read()
    claims = sorted(reading.claims, key=lambda claim: claim.start)
    bound = bind(reading.people, claims, Charts(chart), _SETTINGS)
    judged = list(zip(claims, judge_all(claims, bound, _SETTINGS), strict=True))
    is_true = cache(lambda tie: any(judge(claim, bound.charts, _SETTINGS).holds for claim in _claims_of(tie)))
    untrue = (Stance.UNSAID,) if case.get("genre", "natal") == "natal" else (Stance.UNSAID, Stance.ELSEWHERE)
    found = []
    for encoded, tokens in reader.passages.encoded():
        start, end = reader.plain.span(tokens[0].start, tokens[-1].end)
        example = Example(encoded, _said([one for one in judged if start <= one[0].start < end], encoded, tokens))
        for tie in _possible(example.things):
            example.stances.setdefault(tie, (Stance.AFFIRMED, *untrue) if is_true(tie) else untrue)
        found.append(example)
    return found


def _said(judged, encoded, tokens):
    names_chart = any(token.term and token.term.kind == "scope" and token.term.value != "self" for token in tokens)
    things, stances = {mention.thing for mention in encoded.mentions}, {}
    for read, judgement in judged:
        if (tie := tie_of(judgement.claim)) is None:
            continue
        right = _right(read, judgement, names_chart=names_chart)
        if origin := thing(judgement.claim.get("counted_from")) if "counted_from" in judgement.claim.args else None:
            right = right if origin in things and tie.link == "counted" else _ANY
            stances[Tie("origin", tie.target, origin) if origin in things else tie._replace(link="in")] = right
        stances[tie] = min(right, stances.get(tie, right), key=len)
    return completed(stances)


def _right(read, judgement, *, names_chart):
    """A passage can be known to speak of another chart only if it names one itself."""
    claim, stance = judgement.claim, _stance_of(judgement.claim)
    if not judgement.holds or stance is Stance.ELSEWHERE:
        return _ANY
    is_own = claim.source == claim.target == OWN
    right = (stance,) if is_own else (Stance.ELSEWHERE,) if names_chart else (stance, Stance.ELSEWHERE)
    return (Stance.UNSAID, *right) if read.doubts else right


def _possible(things):
    for (name, link), one, other in product(LINKS.items(), things, things):
        if link.fits(one.sort, other.sort) and (one == other) == (not link.targets):
            yield Tie(name, one, other)


def _claims_of(tie):
    """None for a house that is counted from a body, which takes two ties to say."""
    ends = [referent(end, _word(end, tie.link), tie.link) for end in (tie.subject, tie.target)]
    if tie.link in ("counted", "origin") or None in ends:
        return []
    return [draft.claim for draft in drafts_of(fact_of(tie.link, ends[0].word, *ends), 0, 0)]


def _word(end, link):
    is_angle = end.sort in ("place", "lord") and (LINKS[link].is_mutual or not end.name.isdigit())
    return Word("noun", _ANGLE_OF.get(end.name, "") if is_angle else "", "", 0, 0)


def _stance_of(claim):
    if claim.voice is not Voice.ASSERTED:
        return Stance.ELSEWHERE
    return Stance.DENIED if claim.negated else Stance.AFFIRMED
