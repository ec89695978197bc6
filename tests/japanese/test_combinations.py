import pytest

from tests.japanese.combinations import CONSTRUCTIONS, cases, pairs
from tests.japanese.notation import claims_in, expected

KNOWN_MISSES = ("slips of the tongue",)
READ = [name for name in CONSTRUCTIONS if name not in KNOWN_MISSES]


def misread(texts, **how):
    """Each text that does not give exactly its claims, with those that it adds or lacks."""
    differences = {text: claims_in(text, **how) ^ expected(claims) for text, claims in texts}
    assert differences
    return {text: difference for text, difference in differences.items() if difference}


def assert_read_in_context(texts):
    """The rules give exactly the claims. The network may cast a doubt on a few, but makes no firm claim of its own."""
    texts = list(texts)
    assert misread(texts, asks_network=False) == {}
    inexact = misread(texts)
    assert len(inexact) <= len(texts) / 50
    for difference in inexact.values():
        assert all(claim.startswith("maybe:") or f"maybe:{claim}" in difference for claim in difference)


@pytest.mark.parametrize(
    "construction",
    [*READ, *(pytest.param(name, marks=pytest.mark.xfail(reason="a known miss")) for name in KNOWN_MISSES)],
)
def test_a_construction_gives_exactly_its_claims_in_any_order_and_of_any_facts(construction):
    assert misread(cases(construction, rounds=10)) == {}


def test_two_constructions_in_one_paragraph_keep_their_own_claims():
    assert_read_in_context(pairs(READ, count=300))


@pytest.mark.parametrize(
    ("opening", "chart"),
    [
        ("## お相手のチャート\n", "partner"),
        ("お相手のチャートでは、", "partner"),
        ("ソーラーリターンでは、", "return"),
        ("## コンポジット\n", "composite"),
    ],
)
def test_the_chart_that_is_named_first_holds_through_any_construction(opening, chart):
    texts = [
        (opening + text, claims.replace(")", f")@{chart}"))
        for construction in READ
        for text, claims in cases(construction, rounds=2, seed=1)
        if "あなた" not in text
    ]
    assert_read_in_context(texts)
