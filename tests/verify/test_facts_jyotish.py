import json
from dataclasses import replace
from datetime import date

import pytest

from hoshilint import Chart, Settings
from hoshilint.astro.parts import StatedPeriod
from hoshilint.claims import Day, Reading, RulerOf, When
from hoshilint.pipeline import check_claims
from hoshilint.relations import ROLES
from tests.verify.support import WESTERN, claim, grade, judge

RIGHT, WRONG, DOUBTFUL, UNKNOWN = "supported", "contradicted", "contradicted warning", "unverifiable"
RAHU = "north_node"
LONGITUDES = {
    "sun": 2.77, "moon": 32.45, "mars": 73.81, "mercury": 359.07,
    "jupiter": 100.29, "venus": 40.98, "saturn": 282.37, RAHU: 269.24,
}  # fmt: skip


def undated(**moved):
    bodies = {name: {"longitude": at} for name, at in (LONGITUDES | moved).items()}
    return {"tradition": "jyotish", "angles": {"asc": 74.15}, "bodies": bodies}


# Rahu runs from September 2011 to September 2029; Rahu/Sun from March 2026 to February 2027.
DATED = {"birth": {"time": "1991-04-17T09:25+09:00"}, "as_of": "2026-07-01"}
CHART = undated() | DATED


def during(*day, **more):
    return When(Day(*day, **more), Day(*day, **more))


def dasha(lord, level="major", **roles):
    return claim("dasha", lord=lord, level=level, **roles)


@pytest.mark.parametrize(
    ("said", "expected"),
    [
        (claim("pada", "moon", pada=2), RIGHT),
        (claim("pada", "moon", pada=3), WRONG),
        (claim("nakshatra_lord", "moon", other="sun"), RIGHT),
        (claim("nakshatra_lord", nakshatra="rohini", other="sun"), WRONG),
        (claim("house_class", "mars", house_class="trikona"), RIGHT),
        (claim("house_class", "mars", house_class="trikona", negated=True), RIGHT),
        (claim("house_class", "saturn", house_class="trikona", counted_from="moon"), RIGHT),
        (claim("house_class", "saturn", house_class="trikona"), WRONG),
        (claim("karaka", "mercury", karaka="atma"), RIGHT),
        (claim("karaka", "moon", karaka="dara"), RIGHT),  # of seven
        (claim("karaka", RAHU, karaka="dara"), RIGHT),  # of eight
        (claim("karaka", "venus", karaka="dara"), WRONG),
        (claim("karaka", "mercury", karaka="atma", negated=True), WRONG),
        (claim("karaka", "mars", karaka="yoga"), WRONG),
        (claim("combust", RulerOf(1)), RIGHT),
        (claim("combust", RAHU), WRONG),
        (claim("vargottama", "mercury"), RIGHT),
        (claim("vargottama", "asc"), WRONG),
        (claim("yoga", yoga="ruchaka"), WRONG),
        (claim("yoga", yoga="viparita"), RIGHT),
        (claim("yoga", yoga="mangal_dosha"), RIGHT),
        (claim("yoga", yoga="mangal_dosha", negated=True), RIGHT),  # the south leaves out house 1
        (claim("yoga", yoga="mangal_dosha", counted_from="sun"), WRONG),
        (claim("yoga", yoga="malavya"), RIGHT),  # from the Moon
        (claim("yoga", yoga="malavya", negated=True), RIGHT),
        (claim("yoga", yoga="malavya", counted_from="asc"), WRONG),
        (dasha(RAHU), RIGHT),
        (dasha(RAHU, negated=True), WRONG),
        (dasha("saturn"), WRONG),
        (dasha("saturn", negated=True), RIGHT),
        (dasha("pluto"), WRONG),
        (dasha("sun"), WRONG),
        (dasha("sun", "either"), RIGHT),
        (dasha("sun", "sub"), RIGHT),
        (dasha("saturn", "either", when=during(2026, 9, 15)), DOUBTFUL),  # only of the third level
        (dasha("saturn", "either", event="begins", when=during(2026, 9)), WRONG),  # which no report dates by month
        (dasha(RAHU, sub_lord="sun"), RIGHT),
        (dasha(RAHU, sub_lord="mercury"), WRONG),
        (claim("dasha", level="sub", event="ends", when=during(2027, 2)), RIGHT),  # whichever is running
        (claim("dasha", level="sub", event="ends", when=during(2028, 2)), WRONG),
        (claim("dasha", level="sub", event="ends", when=during(2040, 3)), WRONG),  # when the Sun's next one does
        (claim("dasha", level="major", event="begins", when=during(2011)), RIGHT),
        (dasha("jupiter", event="begins"), UNKNOWN),
        (dasha("jupiter", event="begins", when=during(2029, 9)), RIGHT),
        (dasha("jupiter", event="begins", when=during(2029, 2)), RIGHT),  # years of 360 days
        (dasha("jupiter", event="begins", when=during(2029, 12)), WRONG),
        (dasha("jupiter", "either", event="begins", when=during(2034)), WRONG),
        (dasha("jupiter", event="begins", when=during(age=38)), RIGHT),
        (dasha("jupiter", event="ends", when=during(age=38)), WRONG),
        (dasha("mars", when=during(2008)), RIGHT),
        (dasha("mars", when=during(1900)), WRONG),
        (dasha("sun", event="begins", stage=0), RIGHT),
        (dasha("moon", event="begins", stage=0), WRONG),
        (dasha("jupiter", after=RAHU), RIGHT),
        (dasha("saturn", after=RAHU), WRONG),
        (dasha("jupiter", "sub", after="mars"), RIGHT),  # across the start of Jupiter's period
        (dasha("jupiter", "either", after="mars"), DOUBTFUL),
        (dasha("venus", "sub", after="mercury"), WRONG),
        (claim("sade_sati"), DOUBTFUL),  # within 45° of the Moon, but two signs before it
        (claim("sade_sati", stage=0, when=during(2022)), WRONG),
        (claim("sade_sati", negated=True), RIGHT),
        (claim("sade_sati", stage=2, when=during(2031)), RIGHT),
        (claim("sade_sati", stage=3, when=during(2028)), WRONG),
        (claim("sade_sati", stage=0, negated=True, when=during(2031)), WRONG),
        (claim("sade_sati", event="begins", when=during(2027, 6)), RIGHT),
        (claim("sade_sati", event="begins", when=during(2028, 2)), RIGHT),  # again, after going back
        (claim("sade_sati", event="begins", when=during(2031)), WRONG),
        (claim("sade_sati", event="ends", when=during(2034, 7)), RIGHT),
        (claim("sade_sati", stage=0, when=during(2500)), UNKNOWN),
    ],
)
def test_verdicts(said, expected):
    assert grade(said, CHART) == expected


@pytest.mark.parametrize(
    ("said", "chart", "lack"),
    [
        (dasha(RAHU), undated(), "date"),
        (dasha(RAHU, when=during(2020)), undated(), "birth_date"),
        (dasha("saturn"), CHART | {"time_known": False}, "birth_time"),
        (dasha(RAHU, negated=True), CHART | {"time_known": False}, "birth_time"),
        (dasha("saturn"), WESTERN | DATED, "frame"),
        (claim("pada", "moon", pada=4), CHART | {"time_known": False}, "birth_time"),
        (claim("sade_sati"), undated(), "date"),
        (claim("yoga", yoga="raja"), WESTERN, "frame"),
        (claim("yoga", yoga="raja"), CHART | {"time_known": False}, "birth_time"),
    ],
)
def test_what_the_chart_lacks_is_named(said, chart, lack):
    assert judge(said, chart).actual["missing"] == lack


def test_rounding_excuses_the_next_pada():
    assert [grade(claim("pada", "moon", pada=3), undated(moon=at)) for at in (33.33, 33.31)] == [RIGHT, WRONG]


def test_moolatrikona_outside_its_degrees_is_doubtful():
    said = claim("dignity", "mars", dignity="moolatrikona")
    assert [grade(said, undated(mars=at)) for at in (5.5, 20.5, 35.5)] == [RIGHT, DOUBTFUL, WRONG]
    assert "0° to 12°" in judge(said, undated(mars=20.5)).message


def test_a_shown_transit_and_a_shown_navamsha_win():
    frames = {"transit": {"bodies": {"saturn": {"sign": "taurus"}}}, "d9": {"bodies": {"sun": {"sign": "leo"}}}}
    assert grade(claim("sade_sati", stage=2), CHART | {"frames": frames}) == RIGHT
    assert [grade(claim("vargottama", "sun"), chart) for chart in (CHART, CHART | {"frames": frames})] == [RIGHT, WRONG]


SATURN = StatedPeriod("saturn", None, date(2020, 1, 1), date(2039, 1, 1))


@pytest.mark.parametrize(
    ("data", "stated", "said", "expected"),
    [
        (CHART, {"periods": (SATURN,)}, dasha("saturn"), RIGHT),
        (CHART, {"periods": (SATURN,)}, dasha(RAHU), WRONG),
        (CHART, {"periods": (SATURN,)}, dasha("saturn", event="ends", when=during(2039, 1)), RIGHT),
        (CHART, {"periods": (SATURN,)}, dasha("saturn", event="begins", when=during(2045)), WRONG),
        (CHART, {"periods": (SATURN,)}, dasha("mars", when=during(2008)), RIGHT),
        (undated(), {"periods": (SATURN,)}, dasha("mercury", when=during(2045)), UNKNOWN),
        (undated(), {"periods": (StatedPeriod("venus", "mars"),)}, dasha("venus"), RIGHT),
        (undated(), {"periods": (StatedPeriod("venus", "mars"),)}, dasha("venus", sub_lord="sun"), WRONG),
        (undated(), {"periods": (StatedPeriod("venus"),)}, dasha("sun", "sub"), UNKNOWN),
        (undated(), {"periods": (StatedPeriod("venus"),)}, dasha("sun", "either"), DOUBTFUL),
        (undated(), {"periods": (StatedPeriod("venus"),)}, dasha("venus", when=during(1999)), UNKNOWN),
        (CHART, {"yogas": ("ruchaka",)}, claim("yoga", yoga="ruchaka"), RIGHT),
        (CHART, {"yogas": ("ruchaka",)}, claim("yoga", yoga="viparita"), RIGHT),
    ],
)
def test_what_the_application_states_wins(data, stated, said, expected):
    [finding] = check_claims("文", Reading([said]), replace(Chart.from_dict(data), **stated), Settings()).findings
    assert (DOUBTFUL if finding.severity == "warning" else finding.verdict) == expected


def test_a_message_gives_the_real_dates_but_never_the_birthday():
    said = dasha("saturn")
    assert "the Saturn period runs from 2045-09 until 2064-09, and the Rahu–Sun period" in judge(said, CHART).message
    assert "土星期は2045年9月から2064年9月までで、その時期はラーフ／太陽期です" in judge(said, CHART, lang="ja").message
    assert judge(dasha("sun"), CHART).actual["period"] == {"lords": ["sun"], "ends": "1994-09"}


@pytest.mark.parametrize("yoga", ROLES["yoga"])
def test_every_yoga_is_judged_and_its_finding_is_plain_data(yoga):
    finding = judge(claim("yoga", yoga=yoga), CHART, lang="ja")
    assert json.loads(json.dumps(finding.actual)) == finding.actual
    assert finding.verdict == RIGHT or finding.actual["reason"]["ja"] in finding.message


@pytest.mark.parametrize(
    ("body", "nature", "negated", "moved", "expected"),
    [
        ("moon", "malefic", False, {}, RIGHT),
        ("moon", "malefic", True, {}, WRONG),
        ("moon", "benefic", False, {}, WRONG),
        ("mars", "benefic", False, {}, RIGHT),
        ("saturn", "malefic", False, {}, WRONG),
        # Mercury is either, and a planet in the same sign may be on either side, so both answers pass.
        ("moon", "malefic", False, {"sun": 330.5, "mercury": 1.0}, RIGHT),
        ("moon", "malefic", True, {"sun": 330.5, "mercury": 1.0}, RIGHT),
        ("moon", "malefic", False, {"sun": 31.0}, RIGHT),
        ("moon", "malefic", True, {"sun": 31.0}, RIGHT),
    ],
)
def test_hemming_is_false_only_under_every_school(body, nature, negated, moved, expected):
    assert grade(claim("hemmed", body, nature=nature, negated=negated), undated(**moved)) == expected


def test_hemming_names_the_neighbours_and_needs_every_graha():
    said = claim("hemmed", "saturn", nature="malefic")
    assert "the sign before Saturn holds Rahu, and the sign after it no planet" in judge(said, undated()).message
    assert grade(said, {"tradition": "jyotish", "bodies": {"saturn": {"sign": "capricorn"}}}) == UNKNOWN
