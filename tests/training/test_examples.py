"""The labels that the network is taught from. Training itself needs PyTorch and an hour, so no test runs it."""

import re

from hoshilint.japanese.learned.links import Stance, Thing, Tie
from tests.accuracy.scoring import RELATIONS, load
from tests.training import reports
from tests.training.examples import example, joined
from tests.training.sources import written

VENUS, SEVENTH, TENTH = Thing("body", "venus"), Thing("place", "7"), Thing("place", "10")
RULER = example("7ハウスの主の金星は10ハウスにあります。", "rules(venus,7) in(venus,10) !in(venus,7)", "western")


def test_what_is_said_of_a_ruler_is_said_of_its_houses_lord():
    assert RULER.stances[Tie("in", Thing("lord", "7"), TENTH)] == (Stance.AFFIRMED,)
    assert RULER.stances[Tie("in", VENUS, SEVENTH)] == (Stance.DENIED,)


def test_a_body_that_the_text_does_not_name_cannot_be_learned():
    assert RULER.is_learnable
    assert not example("愛の女神は10ハウスにあります。", "in(venus,10)", "western").is_learnable


def test_joined_examples_share_no_thing():
    both = joined(RULER, RULER)
    assert len(both.things) == 2 * len(RULER.things)
    assert [both.encoded.rows[mention.at] for mention in both.encoded.mentions] == 2 * [
        RULER.encoded.rows[mention.at] for mention in RULER.encoded.mentions
    ]


def test_a_report_teaches_what_its_chart_confirms_and_rules_out():
    chart = {"bodies": {"venus": {"house": 10}}, "houses": {"7": {"ruler": "venus"}, "10": {"ruler": "venus"}}}
    (taught,) = reports.of_report({"text": "7ハウスの主の金星は10ハウスにあります。", "agreeing": [chart]})
    assert taught.stances[Tie("in", VENUS, TENTH)] == (Stance.AFFIRMED,)
    assert taught.stances[Tie("in", VENUS, SEVENTH)] == (Stance.UNSAID,)
    assert set(taught.stances[Tie("rules", VENUS, TENTH)]) == {Stance.UNSAID, Stance.AFFIRMED}


def test_every_written_label_is_known_and_no_held_out_text_is_trained_on():
    sentences = list(written())
    labels = {label for _, labels, _ in sentences for label in labels.split()}
    assert {re.fullmatch(r"[!?~]*(\w+)\([\w,]+\)", label)[1] for label in labels} == set(RELATIONS)
    assert {text for text, _, _ in sentences}.isdisjoint(case["text"] for case in load("held-out"))
