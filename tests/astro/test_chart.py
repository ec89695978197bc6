import json
import pickle
import re
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hoshilint import Chart, InputError
from hoshilint.common.records import changed
from tests.verify.support import CUSPS, JYOTISH, STATED, WESTERN, western


def venus(data, **options):
    return Chart.from_dict(data, **options).to_dict()["bodies"]["venus"]


def test_houses_signs_rulers_dignities_and_aspects_are_derived():
    chart = Chart.from_dict(WESTERN).to_dict()
    moon = chart["bodies"]["moon"]
    assert (moon["sign"], moon["degree"], moon["house"], moon["dignities"]) == ("cancer", 15.7, 4, ["domicile"])
    assert chart["houses"]["8"]["rulers"] == ["pluto", "mars"]
    assert chart["bodies"]["south_node"]["sign"] == "taurus"
    assert {"bodies": ["moon", "venus"], "aspect": "opposition", "orb": 2.6, "derived": True} in chart["aspects"]


@pytest.mark.parametrize(
    "data",
    [
        {"planets": [{"name": "Venus", "sign": "Pis", "house": "10"}]},
        {"planets": {"Ven": {"zodiacSign": "PISCES", "houseNumber": 10.0}}},
        {"天体": [{"名前": "金星", "星座": "うお座", "ハウス": "第１０ハウス"}]},
        {"data": {"chart": {"venus": {"sign": "♓", "house": "10th"}}}, "fortune": "大吉"},
        {"planets": [{"id": 3, "planet": "Shukra", "rashi": "Meena", "bhava": "十室"}, {"name": "Eris"}]},
        {"planets": {"venus": 335.9}, "houses": [80.8, 103, 125, 150, 183, 222, 260.8, 283, 305, 330, 3, 42]},
        {"planets": {"venus": "魚座"}, "houses": [{"house": 10, "planets": ["金星"]}]},
        {"planets": {"venus": {"lon": "335.9"}}, "ascendant": "Gemini", "house_system": "Whole Sign"},
        {"planets": {"venus": {"abs_pos": 335.9}}, "asc": 60.5, "house_system": "equal"},
        {"planets": {"venus": {"house": 10}}, "lagna": "Mithuna", "tradition": "vedic"},
        [{"body": "venus", "sign": "pisces", "degree": 5.9, "house": "H10"}],
    ],
)
def test_applications_own_shapes_are_recognised(data):
    assert (venus(data)["sign"], venus(data)["house"]) == ("pisces", 10)


def test_a_bare_position_or_degree_is_neither_a_house_nor_a_longitude():
    assert venus({"planets": {"venus": {"position": 7, "degree": 7.5, "retrograde": "R"}}}) == {"retrograde": True}


def test_a_stated_house_wins_where_the_five_degree_rule_allows_it():
    assert venus(western(venus={"longitude": 299.0, "house": 11}))["house"] == 11


def test_jyotish_counts_whole_signs_from_the_lagna():
    data = western(venus=271.0)
    assert (venus(data)["house"], venus(data, tradition="jyotish")["house"]) == (9, 10)


def test_the_charts_own_tradition_beats_the_default():
    assert Chart.from_dict(JYOTISH, tradition="western").tradition == "jyotish"


def test_a_default_tradition_gives_the_same_chart_early_or_late():
    assert Chart.from_dict(WESTERN).defaulting_to("jyotish") == Chart.from_dict(WESTERN, tradition="jyotish")


def test_without_a_birth_time_houses_and_angles_are_dropped():
    chart = Chart.from_dict(WESTERN | {"time_known": False}).to_dict()
    assert (chart["houses"], chart["angles"], "house" in chart["bodies"]["sun"]) == ({}, {}, False)


def test_solar_houses_need_no_birth_time_and_leave_the_ascendant_anywhere():
    data = {"bodies": WESTERN["bodies"], "angles": {"asc": 12.4}, "house_system": "solar-sign", "time_known": False}
    assert venus(data)["house"] == 12


@pytest.mark.parametrize(
    ("data", "field"),
    [
        (7, "chart: expected a JSON object"),
        ({"name": "x"}, "no chart facts"),
        ({"bodies": "venus"}, "bodies: expected"),
        ({"bodies": {"venuss": {"house": 1}}}, "bodies.venuss"),
        ({"bodies": {"venus": {"house": 13}}}, "bodies.venus.house"),
        ({"bodies": {"venus": {"house": "-1"}}}, "bodies.venus.house"),
        ({"bodies": {"venus": {"house": True}}}, "bodies.venus.house"),
        ({"bodies": {"venus": {"longitude": float("nan")}}}, "bodies.venus.longitude"),
        ({"bodies": {"venus": {"longitude": 400}}}, "bodies.venus.longitude"),
        ({"bodies": {"venus": {"sign": 7}}}, "bodies.venus.sign"),
        ({"bodies": {"venus": {"retrograde": "maybe"}}}, "bodies.venus.retrograde"),
        ({"bodies": {"venus": {"longitude": 10, "sign": "leo"}}}, "bodies.venus.sign"),
        ({"planets": {"venus": 10, "sun": 3}}, "could be houses or longitudes"),
        (
            {"planets": [{"name": "Sun", "house": 1}, {"name": "太陽", "house": 2}]},
            "planets[1]: disagrees with planets[0]",
        ),
        (western(venus={"longitude": 288.3, "house": 7}), "bodies.venus.house"),
        (WESTERN | {"cusps": CUSPS[:11]}, "cusps: expected 12"),
        (WESTERN | {"cusps": [*CUSPS[:10], CUSPS[11], CUSPS[10]]}, "cusps: the cusps do not run"),
        (WESTERN | {"angles": {"asc": 200}}, "angles.asc: the Ascendant is not in house 1"),
        (WESTERN | {"houses": {"7": {"sign": "leo"}}}, "houses.7.sign"),
        (WESTERN | {"aspects": [["sun", "moon", "conjunction"]]}, "aspects[0]"),
        (WESTERN | {"aspects": [{"orb": 1}]}, "aspects[0]"),
        (WESTERN | {"tradition": "mayan"}, "tradition"),
        (WESTERN | {"rulership": "esoteric"}, "rulership"),
        (WESTERN | {"frames": {"transit": {"bodies": {"sun": {"house": 0}}}}}, "frames.transit: bodies.sun.house"),
        (WESTERN | {"hoshilint_chart": 2}, "newer hoshilint"),
        ({"houses": {"7": {"sign": "libra", "ruler": "mars"}}}, "houses.7.ruler"),
        ({"houses": {"1": "leo", "2": "virgo"}, "bodies": {"sun": {"sign": "aries", "house": 1}}}, "bodies.sun.house"),
        ({"tradition": "jyotish", "asc": "leo", "bodies": {"sun": {"sign": "leo", "house": 2}}}, "bodies.sun.house"),
    ],
)
def test_a_malformed_or_self_contradictory_chart_is_refused_by_field(data, field):
    with pytest.raises(ValueError, match=re.escape(field)):
        Chart.from_dict(data)


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"{", "line 1"), (b"[" * 100_000, "nested"), (b'{"a": 1, "a": 2}', "twice"), (b"\x81\xff\x81", "UTF-8")],
    ids=["cut", "deep", "repeated", "binary"],
)
def test_an_unreadable_file_is_refused_by_name(tmp_path, content, cause):
    (tmp_path / "c.json").write_bytes(content)
    with pytest.raises(ValueError, match=rf"c\.json: .*{cause}"):
        Chart.load(tmp_path / "c.json")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp932"])
def test_a_chart_file_may_be_saved_by_any_editor(tmp_path, encoding):
    (tmp_path / "c.json").write_text(json.dumps({"天体": {"金星": "魚座"}}, ensure_ascii=False), encoding)
    assert Chart.load(tmp_path / "c.json").to_dict()["bodies"]["venus"]["sign"] == "pisces"


@pytest.mark.parametrize(
    "data",
    [
        WESTERN,
        JYOTISH,
        STATED,
        WESTERN | {"time_known": False, "frames": {"transit": WESTERN, "jyotish": JYOTISH}},
        WESTERN | {"houses": {"8": {"ruler": "mars"}}, "aspects": [["moon", "neptune", "opposition"]]},
        western(mean_node=211.0),
        {"tradition": "jyotish", "asc": "leo", "planets": {"moon": {"house": 2, "nakshatra": "Hasta"}}},
    ],
)
def test_a_chart_survives_json_and_pickling(data):
    chart = Chart.from_dict(data)
    assert Chart.from_dict(json.loads(json.dumps(chart.to_dict()))) == chart == pickle.loads(pickle.dumps(chart))


KNOWN = """
bodies planets angles houses cusps aspects frames objects ascmc subject first_subject venus asc mc mean_node 1 7
4000004 name sign house longitude raw degree ruler occupants aspect p1_name trine libra tradition jyotish
house_system whole time_known
"""
WORDS = st.sampled_from(KNOWN.split())
JSON = st.recursive(
    st.none() | st.booleans() | st.integers(-1, 400) | st.floats() | WORDS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS, inner, max_size=3),
    max_leaves=8,
)


@settings(derandomize=True, deadline=None, max_examples=150, database=None)
@given(st.sampled_from([{}, WESTERN, STATED]), st.dictionaries(WORDS, JSON, max_size=2))
def test_any_json_is_either_read_back_alike_or_refused(base, changes):
    try:
        chart = Chart.from_dict(base | changes)
    except InputError:
        return
    assert Chart.from_dict(chart.to_dict()).houses == chart.houses


def test_a_changed_chart_is_as_replace_makes_it():
    chart = Chart.from_dict({"bodies": {"venus": {"house": 10}}})
    assert changed(chart, complete=True) == replace(chart, complete=True) != chart
    with pytest.raises(TypeError, match="compleet"):
        changed(chart, compleet=True)
