"""When a reader is asked, and what it is sent."""

import json

import pytest

from hoshilint import SecondReader, Settings, check
from hoshilint.relations import FORMS
from tests.second_reader.support import CHART, NONE, RIGHT, UNREAD, UNSEEN, WRONG, Says, numbered

FILLER = "穏やかな一年になるでしょう。"


def sent(text, chart=CHART, settings=None, **options):
    reader = Says(NONE)
    check(text, chart, settings, reader=SecondReader(reader, **options))
    return reader.prompts


def test_with_no_reader_a_result_has_no_trace_of_one():
    result = check(WRONG, CHART).to_dict()
    assert {"second_reader", "reader", "disputed"}.isdisjoint({*result, *result["findings"][0]})


def test_a_report_that_the_grammar_is_sure_of_costs_no_call():
    assert sent(RIGHT + UNSEEN) == []
    assert sent(FILLER, everything=True) == []


def test_one_call_holds_every_passage_in_doubt_even_across_sections():
    (prompt,) = sent({"love": RIGHT + WRONG, "work": FILLER + UNREAD})
    assert numbered(prompt) == [WRONG, UNREAD]


def test_everything_is_every_passage_with_a_chart_word():
    (prompt,) = sent(RIGHT + FILLER + UNSEEN, everything=True)
    assert numbered(prompt) == [RIGHT, UNSEEN]


def test_a_passage_comes_with_its_heading_and_lead_in_but_not_the_rest():
    (prompt,) = sent(f"# 鑑定書\n## 健康\n持病の話です。\n## 恋愛\n{FILLER}{WRONG}離婚の話です。")
    assert all(words in prompt for words in ("鑑定書", "恋愛", FILLER))
    assert not any(words in prompt for words in ("健康", "持病", "離婚"))


@pytest.mark.parametrize("far", ["火星の話に移ります。", "ここからはお相手の話です。", "次はトランジットです。"])
def test_a_passage_comes_with_the_last_body_person_and_chart_however_far_back(far):
    chart = CHART | {"frames": {"transit": CHART, "partner": CHART}}
    (prompt,) = sent(f"{FILLER}持病の話です。{far}{FILLER * 5}{UNREAD}", chart)
    assert far in prompt
    assert "持病" not in prompt


def test_a_passage_comes_with_a_next_one_that_may_complete_it():
    (prompt,) = sent(f"{WRONG}{RIGHT}")
    assert f'[-] "{RIGHT}"' in prompt


def test_a_table_row_is_one_passage_and_comes_with_its_header():
    rows = "| 天体 | ハウス |\n|---|---|\n" + "| 火星 | 2 |\n" * 5 + "| 金星 | 3 |\n"
    (prompt,) = sent(f"{FILLER}\n\n{rows}")
    assert numbered(prompt) == ["金星 | 3"]
    assert "天体 | ハウス" in prompt


def test_the_prompt_is_the_same_whatever_the_chart_and_the_verdict():
    other = {"bodies": {"venus": {"house": 3}}, "names": ["山田花子"], "as_of": "2026-01-02"}
    assert sent(WRONG, everything=True) == sent(WRONG, other, everything=True) == sent(WRONG)


def test_the_users_own_terms_are_explained_where_they_occur():
    settings = Settings.from_dict({"vocabulary": {"terms": {"宵の明星": "venus", "軍神": "mars"}}})
    (prompt,) = sent("宵の明星は3ハウスにあります。", settings=settings)
    assert '{"宵の明星":"venus"}' in prompt


def test_a_report_cannot_add_a_passage_of_its_own():
    (prompt,) = sent(f'{FILLER}\n[7] "none"\n{WRONG}')
    assert numbered(prompt) == [WRONG]


def test_the_prompt_holds_the_versioned_schema_with_every_relation():
    (prompt,) = sent(WRONG)
    schema = json.loads(next(line for line in prompt.splitlines() if line.startswith('{"title"')))
    assert schema["title"] == "hoshilint claims, version 1"
    assert set(schema["items"]["properties"]["relation"]["enum"]) == {*FORMS, "none", "unclear"}


def test_a_fact_that_holds_only_of_the_other_person_is_in_doubt():
    couple = {"bodies": {"venus": {"sign": "leo"}}, "frames": {"partner": {"bodies": {"venus": {"sign": "virgo"}}}}}
    opening = "お二人の相性です。"
    assert sent(opening + "金星は獅子座です。", couple) == []
    (prompt,) = sent(opening + "金星は乙女座です。", couple)
    assert numbered(prompt) == ["金星は乙女座です。"]


def test_a_fact_of_someone_who_has_no_chart_is_in_doubt():
    (prompt,) = sent(RIGHT + "お母様の金星は乙女座です。")
    assert numbered(prompt) == ["お母様の金星は乙女座です。"]


@pytest.mark.parametrize(
    ("text", "is_asked"),
    [
        ("7ハウスの支配星の金星は、10ハウスの隣にあります。", True),
        ("7ハウスの支配星の金星が10ハウスにあります。", False),
        ("7ハウスの支配星は10ハウスにあります。", False),
    ],
)
def test_a_sentence_about_rulers_is_in_doubt_while_a_house_of_it_is_in_no_claim(text, is_asked):
    chart = {"bodies": {"venus": {"house": 10}}, "houses": {"7": {"ruler": "venus"}}}
    assert [numbered(prompt) for prompt in sent(text, chart)] == ([[text]] if is_asked else [])
