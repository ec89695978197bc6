"""A search of the sky leaps over time and uses estimates. It must find what judging every instant exactly finds."""

import random

import pytest

from hoshilint.astro.terms import ASPECTS, PLANETS, SIGNS
from hoshilint.claims import Day, When
from hoshilint.verify import moving
from hoshilint.verify.tracks import Track
from tests.verify.support import ALONE, HERS, LONGITUDES, claim, judge_all

NARROW_HOUSES = [10, 13, 16, 19, 22, 100, 190, 193, 196, 199, 202, 280]
CHARTS = {
    "western": ALONE,
    "jyotish": ALONE | {"tradition": "jyotish", "ayanamsa": "raman"},
    "untimed": ALONE | {"birth": HERS | {"time": "1991-04-17"}},
    "polar": {"as_of": "2026-10-01", "cusps": NARROW_HOUSES, "bodies": LONGITUDES},
}


def random_claim(rng):
    day = Day(rng.randint(2020, 2035), *rng.choice([(), (rng.randint(1, 12),), (rng.randint(1, 12), 15)]))
    frame, house = rng.choice(["transit", "transit", "progressed"]), rng.randint(1, 12)
    subject, other = rng.sample([*PLANETS, "north_node"], 2)
    pair = {"other": other, "target_frame": rng.choice(["natal", frame])}
    relation, roles = rng.choice(
        [
            ("in_sign", {"sign": rng.choice(SIGNS)}),
            ("in_house", {"house": house}),
            ("in_house", {"house": house, "counted_from": "moon"}),
            ("retrograde", {}),
            ("drishti", pair),
            *[("aspect", pair | {"aspect": rng.choice(list(ASPECTS))})] * 2,
        ]
    )
    event, negated = rng.choice([None, None, "begins", "ends"]), rng.random() < 0.2
    return claim(relation, subject, frame=frame, when=When(day, day), event=event, negated=negated, **roles)


@pytest.mark.parametrize("kind", CHARTS)
def test_shortcuts_change_no_finding(kind, monkeypatch):
    rng = random.Random(kind)
    claims = [random_claim(rng) for _ in range(80)]
    quick = judge_all(claims, CHARTS[kind]).findings
    monkeypatch.setattr(moving, "lookout_for", lambda *_: None)
    monkeypatch.setattr(Track, "point_for", lambda track, _relation, _cusps, jd: track.point(jd))
    assert quick == judge_all(claims, CHARTS[kind]).findings
    assert {"supported", "contradicted"} <= {finding.verdict for finding in quick}
