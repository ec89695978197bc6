"""What the network adds to the rules, and where it must hold back. None of these sentences was trained on."""

import subprocess
import sys

import pytest

from hoshilint import check
from hoshilint.japanese import Reader
from tests.japanese.notation import claims_in, expected
from tests.training.sources import written

HARD = [
    ("金星にとって4ハウスは支配先、9ハウスは滞在先という関係です。", "rules(venus,4) in_house(venus,9)"),
    ("3ハウスを切り盛りしながら8ハウスに潜んでいる星があります。土星です。", "rules(saturn,3) in_house(saturn,8)"),
    ("火星の在室と支配は、順に2ハウスと11ハウスです。", "in_house(mars,2) rules(mars,11)"),
    ("火星の支配と在室は、順に2ハウスと11ハウスです。", "rules(mars,2) in_house(mars,11)"),
    ("5ハウスの支配星である水星は、9ハウスから働きかけています。", "rules(mercury,5) in_house(mercury,9)"),
]


def by_rules_alone(text):
    claims = Reader(text, "western", asks_network=False).read().claims
    return {(claim.relation, *claim.said.values()) for claim in claims if not claim.doubts}


@pytest.mark.parametrize(("text", "claims"), HARD)
def test_a_hard_sentence_is_read_though_the_rules_alone_miss_it(text, claims):
    firm = {(claim.relation, *claim.said.values()) for claim in Reader(text, "western").read().claims}
    assert expected(claims) <= claims_in(text)
    assert firm - by_rules_alone(text)


def test_the_hard_sentences_are_not_among_those_trained_on():
    assert {text for text, _ in HARD}.isdisjoint(text for text, _, _ in written())


@pytest.mark.parametrize(("text", "claims"), HARD)
def test_other_bodies_change_nothing_but_the_names(text, claims):
    for japanese, english in (("金星", "venus"), ("土星", "saturn"), ("火星", "mars"), ("水星", "mercury")):
        text, claims = text.replace(japanese, "海王星"), claims.replace(english, "neptune")
    assert expected(claims) <= claims_in(text)


@pytest.mark.parametrize(
    ("text", "status"),
    [
        ("金星が3ハウスから働きかけます。", "flagged"),
        ("金星は3ハウスをほにゃららします。", "review"),
        ("金星と3ハウスは、縁の浅からぬ仲です。", "review"),
        ("7ハウスの支配星の金星がいるのは、9ハウスの隣です。", "review"),
        ("7ハウスの支配星の金星は、10ハウスで順行しています。", "clean"),
        ("金星は3ハウスにあります。金星は10ハウスにあります。7ハウスの支配星は金星です。", "flagged"),
    ],
)
def test_a_guess_costs_a_warning_and_only_a_sure_reading_an_error(text, status):
    chart = {"bodies": {"venus": {"house": 10, "retrograde": False}}, "houses": {"7": {"ruler": "venus"}}}
    assert check(text, chart).status == status


@pytest.mark.parametrize(
    ("text", "sizes"),
    [
        ("5ハウスの主は9ハウスの月です。火星は2ハウスにあります。", [1, 1]),
        ("5ハウスの主は9ハウスの月です。その火星は2ハウスにあります。", [2]),
        ("5ハウスの主を探しましょう。火星は2ハウスにあります。", [2]),
        ("## 5ハウス\n支配星は月です。\n\n火星もあります。", [2, 1]),
        ("| 天体 | ハウス |\n|---|---|\n| 月 | 5ハウス |", []),
    ],
)
def test_sentences_share_a_passage_only_where_one_may_lean_on_another(text, sizes):
    assert [len(passage) for passage in dict.fromkeys(Reader(text, "western").passages.around.values())] == sizes


@pytest.mark.parametrize(
    ("text", "is_asked"), [("7ハウスの支配星の金星は10ハウスにあります。", False), (HARD[0][0], True)]
)
def test_numpy_is_imported_only_for_a_hard_sentence(text, is_asked):
    program = "import sys, hoshilint; hoshilint.check(sys.argv[1], None); print('numpy' in sys.modules)"
    ran = subprocess.run([sys.executable, "-c", program, text], capture_output=True, text=True, check=True)
    assert ran.stdout.strip() == str(is_asked)
