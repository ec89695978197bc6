"""Which sentences the network is asked about. Elsewhere the rules are more often right, and much quicker."""

from hoshilint.claims import Voice
from hoshilint.japanese.kinds import RULING
from hoshilint.japanese.lexicon import AXES
from hoshilint.japanese.meaning import leftovers
from hoshilint.japanese.meaning.facts import Fact
from hoshilint.japanese.syntax.words import Word
from hoshilint.relations import Relation

_PLAIN_RULES = ("ruler of", "rulership", "location", "modifier")


def is_hard(words: list[Word], stated: list[Fact]) -> bool:
    """It speaks of a ruler in any but the plainest way, or the rules have left one of its houses unsettled."""
    account = leftovers.account_of(words, stated)
    used = account.used
    if any(map(is_ruling, words)):
        return not (_is_one_clause(words) and all(map(_is_plain, stated)) and all(w.start in used for w in words))
    if _names_chart_last(words):
        return True
    left = (word for word in words if word.kind == "house" and word.start not in used)
    return any(map(_is_unsettled, stated)) or any(
        house.mark == "から" or not leftovers.is_excused(house, account) for house in left
    )


def is_ruling(word: Word) -> bool:
    """支配星, 治める, 支配先."""
    return word.kind in RULING or word.value == "ruled"


def may_be_elsewhere(words: list[Word]) -> bool:
    """It has a house, and names another chart or person, or supposes something."""
    is_other = any((word.kind == "scope" and word.value != "self") or word.form == "condition" for word in words)
    return is_other and any(word.kind == "house" for word in words)


def _names_chart_last(words: list[Word]) -> bool:
    """1室にいるのはナヴァムシャでのことです."""
    houses = [word.start for word in words if word.kind == "house"]
    charts = (word for word in words if word.kind == "scope" and AXES.get(word.value, "technique") == "technique")
    return bool(houses) and any(word.start > max(houses) and word.root.has_child_in(("cleft",)) for word in charts)


def _is_one_clause(words: list[Word]) -> bool:
    """About one body: 7ハウスの支配星の金星は10ハウスにあります."""
    kinds = [word.kind for word in words]
    return sum(word.role == "root" for word in words) == 1 and kinds.count("body") <= 1 and kinds.count("house") <= 2


def _is_plain(fact: Fact) -> bool:
    return fact.rule in _PLAIN_RULES and fact.voice is Voice.ASSERTED and not _is_unsettled(fact)


def _is_unsettled(fact: Fact) -> bool:
    is_of_house = fact.relation in (None, Relation.RULES) and fact.target is not None and fact.target.sort == "house"
    return is_of_house and bool(fact.doubt or fact.otherwise)
