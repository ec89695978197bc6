"""Where the words do not settle ruler or occupant, a tie is an error only if it is false either way."""

import pytest

from hoshilint import check

VERBLESS = "10ハウス、支配星、海王星ね。場所、7ハウス。"
PLAIN = "10ハウスの支配星は海王星です。海王星は7ハウスにあります。"


def chart(seat, seventh_ruler):
    return {
        "bodies": {"neptune": {"house": seat}},
        "houses": {"10": {"ruler": "neptune"}, "7": {"ruler": seventh_ruler}},
    }


@pytest.mark.parametrize(
    ("text", "seat", "seventh_ruler", "status"),
    [
        (VERBLESS, 7, "mars", "clean"),
        (VERBLESS, 2, "mars", "flagged"),
        (VERBLESS, 2, "neptune", "review"),
        (PLAIN, 2, "neptune", "flagged"),
    ],
)
def test_the_other_role_softens_only_an_unsettled_tie(text, seat, seventh_ruler, status):
    assert check(text, chart(seat, seventh_ruler)).status == status
