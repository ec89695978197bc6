import pytest

from hoshilint import InputError
from hoshilint.japanese import read
from hoshilint.settings import Vocabulary
from tests.japanese.notation import claims_in


@pytest.mark.parametrize(
    ("vocabulary", "text", "claim"),
    [
        (Vocabulary(terms=(("明けの明星", "venus"),)), "明けの明星は7ハウスにあります。", "in_house(venus,7)"),
        (Vocabulary(terms=(("明けの明星", "金星"),)), "7ハウスの明けの明星", "in_house(venus,7)"),
        (Vocabulary(terms=(("ご縁の間", "house7"),)), "金星はご縁の間にあります。", "in_house(venus,7)"),
        (Vocabulary(predicates=(("燻らす", "in_house"),)), "金星は7ハウスを燻らします。", "in_house(venus,7)"),
        (Vocabulary(predicates=(("采配する", "支配"),)), "7ハウスは金星に采配されます。", "rules(venus,7)"),
    ],
)
def test_a_users_word_reads_as_the_word_that_it_stands_for(vocabulary, text, claim):
    assert claim not in claims_in(text)
    assert claims_in(text, vocabulary=vocabulary) == {claim}


def test_an_alias_for_nothing_known_is_refused_by_name():
    with pytest.raises(InputError, match=r"vocabulary\.terms\.明星.*venos"):
        read("明星", vocabulary=Vocabulary(terms=(("明星", "venos"),)))
