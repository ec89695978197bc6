import json
import random
import subprocess
import sys
from datetime import datetime
from itertools import pairwise
from pathlib import Path

import pytest

from hoshilint.sky import houses
from hoshilint.sky.estimates import ERRORS, rough_longitude, rough_speed
from hoshilint.sky.events import crossings, nearest, separations, stations, swept
from hoshilint.sky.positions import MOTIONS, MOVING, ayanamsa, longitude, signed, speed
from hoshilint.sky.time import RANGE, julian_day, moment

REFERENCE = [json.loads(line) for line in Path(__file__).with_name("reference.jsonl").read_text().splitlines()]
NODES = {"true_node": "north_node", "mean_node": "mean_north_node"}
ARCMINUTE = 1 / 60


def day(text):
    return julian_day(datetime.fromisoformat(text if "+" in text else f"{text}T00:00+00:00"))


def dates(days):
    return [moment(jd).strftime("%m-%d") for jd in days]


def test_positions_and_houses_agree_with_the_swiss_ephemeris():
    for case in REFERENCE:
        birth = case["birth"]
        jd, place = day(birth["time"]), (birth["latitude"], birth["longitude"])
        pairs = [
            (ayanamsa(jd), case["lahiri"]),
            *zip(houses.angles(jd, *place), (case["asc"], case["mc"]), strict=True),
        ]
        for name, (at, rate) in case["longitude_and_speed"].items():
            pairs += [(longitude(NODES.get(name, name), jd), at), (speed(NODES.get(name, name), jd), rate)]
        for system in ("placidus", "koch"):
            pairs += zip(houses.cusps(system, jd, *place), case[system], strict=True)
        assert max(abs(signed(ours - theirs)) for ours, theirs in pairs) < ARCMINUTE, birth


def test_in_a_polar_circle_only_equal_and_whole_sign_houses_exist():
    found = {system: houses.cusps(system, day("1991-09-28T20:17+02:00"), 69.65, 18.96) for system in houses.SYSTEMS}
    assert (found["placidus"], found["koch"]) == (None, None)
    assert found["equal"][0] % 180 == pytest.approx(119.07, abs=0.05)
    assert found["whole_sign"][0] == found["equal"][0] // 30 * 30


def test_known_events_fall_on_their_days():
    start, end = day("2025-01-01"), day("2027-01-01")
    ingresses = crossings("saturn", 0, start, end)
    assert [(*dates([jd]), forward) for jd, forward in ingresses] == [
        ("05-25", True),
        ("09-01", False),
        ("02-14", True),
    ]
    assert dates(jd for jd, _ in crossings("saturn", 330, start, end, sidereal=True)) == ["03-29"]
    turns = stations("mercury", day("2026-01-01"), day("2026-08-01"))
    assert dates(jd for jd, _ in turns) == ["02-26", "03-20", "06-29", "07-23"]
    assert [retrograde for _, retrograde in turns] == [True, False, True, False]
    assert dates(separations("saturn", "neptune", 0, start, end)) == ["02-20"]
    assert dates(separations("sun", "moon", 180, day("2026-02-15"), day("2026-04-15"))) == ["03-03", "04-02"]


@pytest.mark.parametrize("body", MOVING)
def test_searches_find_what_a_scan_of_every_step_finds(body):
    rng, step = random.Random(body), min(MOTIONS[body].grid / 2, 2)
    start = rng.uniform(day("1950-01-01"), day("2050-01-01"))
    days = [start + step * count for count in range(500)]
    path = [longitude(body, start)]
    for jd in days[1:]:
        path.append(path[-1] + signed(longitude(body, jd) - path[-1]))
    assert max(abs(speed(body, jd)) for jd in days) < MOTIONS[body].top_speed

    lowest, highest = swept(body, start, days[-1])
    assert (signed(lowest - min(path)), highest - lowest) == pytest.approx((0, max(path) - min(path)), abs=0.02)
    for target in (rng.choice(path) + 0.001 for _ in range(5)):
        scanned = [b > a for a, b in pairwise(path) if (a - target) // 360 != (b - target) // 360]
        assert [forward for _, forward in crossings(body, target % 360, start, days[-1])] == scanned


@pytest.mark.parametrize("body", MOVING)
def test_estimates_stay_within_their_errors(body):
    rng = random.Random(body)
    for jd in (*RANGE, *(rng.uniform(*RANGE) for _ in range(100))):
        assert abs(signed(rough_longitude(body, jd) - longitude(body, jd))) < ERRORS[body].longitude
        assert abs(rough_speed(body, jd) - speed(body, jd)) < ERRORS[body].speed


@pytest.mark.parametrize(("moments", "expected"), [([-30, 26, 70], 26), ([-3, 4], -3), ([-99], -99), ([101], None)])
def test_the_nearest_moment_within_reach_is_found(moments, expected):
    assert nearest(lambda span: [jd for jd in moments if span[0] <= jd <= span[1]], 0, 100) == expected


def test_an_aspect_is_found_on_both_sides_and_never_between_the_nodes():
    start = day("2026-01-01")
    quarters = separations("moon", "sun", 90, start, start + 59)
    assert [round(signed(longitude("moon", jd) - longitude("sun", jd))) for jd in quarters] == [-90, 90, -90, 90]
    assert separations("north_node", "south_node", 180, start, start + 59) == []


def test_a_moment_outside_the_range_is_refused():
    assert 0 <= longitude("pluto", RANGE[1]) < 360
    with pytest.raises(ValueError, match="range"):
        longitude("pluto", RANGE[1] + 1)


COLD_CHECK = """
import sys
from hoshilint import Chart, check

chart = Chart.load(sys.argv[1])
saturn = "2026年10月1日、トランジットの土星は牡羊座{}にあります。"
for text in ("金星は10ハウスにあります。", saturn.format(""), saturn.format("11度")):
    print(check(text, chart).findings[0].verdict, "ephem" in sys.modules)
"""


def test_ephem_is_imported_only_when_a_claim_needs_an_exact_position():
    chart = Path(__file__).parents[2] / "docs" / "examples" / "chart.json"
    done = subprocess.run([sys.executable, "-c", COLD_CHECK, chart], capture_output=True, text=True, check=True)
    assert done.stdout.splitlines() == ["supported False", "supported False", "supported True"]
