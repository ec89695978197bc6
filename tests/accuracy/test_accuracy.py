import pytest

from tests.accuracy.scoring import figures, load, run

CHART = {"bodies": {"venus": {"house": 10}}}
ELSEWHERE = {"bodies": {"venus": {"house": 3}}}


def rates(cases):
    counts = figures([run(case) for case in cases])
    return {name: count / total for name, (count, total) in counts.items() if total}


def test_the_acceptance_cases_stay_within_their_limits():
    found = rates(load("acceptance"))
    assert found["Caught"] >= 0.97
    assert found["Silent"] <= 0.015
    assert found["Correct, but flagged"] == 0
    assert found["Correct, but sent to review"] <= 0.05
    assert found["Generic noticed"] >= 0.85
    assert found["Families right"] >= 58 / 60


def test_the_reports_of_every_genre_stay_within_their_limits():
    found = rates(load("products"))
    assert found["Caught"] >= 0.95
    assert found["Silent"] <= 0.02
    assert found["Correct, but flagged"] <= 1 / 72
    assert found["Correct, but sent to review"] <= 0.2


@pytest.mark.parametrize(
    ("text", "agreeing", "caught", "silent", "false_alarms"),
    [
        ("金星は10ハウスにあります。", CHART, 1, 0, 0),
        ("今日はよい天気です。", CHART, 0, 1, 0),
        ("金星は10ハウスにあります。", ELSEWHERE, 0, 0, 1),
    ],
)
def test_the_scorer_counts_a_catch_only_where_the_true_version_is_spared(text, agreeing, caught, silent, false_alarms):
    wrong = {"fact": "in(venus,10)", "tied": [], "chart": ELSEWHERE}
    counts = figures([run({"text": text, "tags": [], "agreeing": [agreeing], "wrong": [wrong]})])
    assert counts["Caught"] == (caught, 1)
    assert counts["Silent"] == (silent, 1)
    assert counts["Correct, but flagged"] == (false_alarms, 1)


@pytest.mark.parametrize(("first", "caught"), [("金星は10ハウスにあります。", 1), ("金星は3ハウスにあります。", 0)])
def test_in_a_report_a_false_alarm_spoils_only_its_own_sentence(first, caught):
    wrong = {"fact": "in(venus,5)", "find": first[3:-6], "replace": "5ハウス"}
    case = {"text": f"{first}7ハウスに金星があります。", "tags": ["report"], "agreeing": [CHART], "wrong": [wrong]}
    counts = figures([run(case)])
    assert (counts["Caught"], counts["Correct, but flagged"]) == ((caught, 1), (1, 1))
