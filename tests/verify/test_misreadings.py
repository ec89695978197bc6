"""Where the words do not settle ruler or occupant, a tie is an error only if it is false either way."""

import pytest

from hoshilint import check

VERBLESS = "金星は7ハウスの支配星。そして10ハウス。"
PLAIN = "金星は7ハウスの支配星で、10ハウスにあります。"


@pytest.mark.parametrize(
    ("text", "seat", "tenth_ruler", "status"),
    [
        (VERBLESS, 10, "mars", "clean"),
        (VERBLESS, 2, "mars", "flagged"),
        (VERBLESS, 2, "venus", "review"),
        (PLAIN, 2, "venus", "flagged"),
    ],
)
def test_the_other_role_softens_only_an_unsettled_tie(text, seat, tenth_ruler, status):
    houses = {"7": {"ruler": "venus"}, "10": {"ruler": tenth_ruler}}
    assert check(text, {"bodies": {"venus": {"house": seat}}, "houses": houses}).status == status
