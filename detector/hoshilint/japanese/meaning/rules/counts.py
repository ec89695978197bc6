"""Predicates that say how many bodies a place holds: some, none or the most."""

from hoshilint.japanese.kinds import NOMINAL, PLACING
from hoshilint.japanese.lexicon import LEANING
from hoshilint.japanese.meaning.facts import PLACES, Ref, of_sort, qualify
from hoshilint.japanese.meaning.ledger import Ledger
from hoshilint.japanese.meaning.rules.cases import Cases
from hoshilint.japanese.surface.numerals import count_in
from hoshilint.japanese.syntax.words import Word
from hoshilint.relations import Relation

_HALVES = ("upper", "lower", "east", "west")


def tally(ledger: Ledger, cases: Cases) -> bool:
    """風が5天体と突出する, 水は1にとどまる: whatever the predicate, a count beside such a subject is its tally."""
    predicate = cases.predicate
    regions = cases.marked(("が", "は", "も", *(() if predicate.kind in PLACING else ("に",))), "region")
    counts = [ref for ref in cases.of_sort("body") if ref.amount and "count" in ref.amount]
    if predicate.kind == "star" and predicate.value.isdigit() and any(w.kind == "star" for w in predicate.children):
        regions = regions or cases.marked(("に",), "sign", "house")  # 蟹座に星が3つ
        counts = [Ref("body", None, predicate, amount={"count": int(predicate.value)})]
    elif not predicate.is_verb and (number := count_in(predicate.lemma)) is not None:  # 獅子座にある惑星は3つ
        regions = regions or _counted_in(cases)
        counts = counts or [Ref("body", None, predicate, amount={"count": number})]
    elif not regions and len(counts) == 1 and counts[0].word.mark == "に":  # 活動宮の天体は8個に達する
        regions = _counted_in(cases)
    elif not cases.arguments:
        return _sums_up(ledger, predicate)
    if not regions or len(counts) != 1 or cases.negated:
        return False
    for region in regions:
        ledger.place("tally", counts, [region])
    return True


def _counted_in(cases: Cases) -> list[Ref]:
    """Where the nameless bodies are that are the topic."""
    placed = (ref.definition.target for ref in cases.marked(("は",), "body") if ref.is_unknown and ref.definition)
    return [place for place in placed if place and place.sort in PLACES]


def _sums_up(ledger: Ledger, predicate: Word) -> bool:
    """水星も金星も山羊座で、ほかも入れたら5個もある counts those in the one place that the sentence has filled."""
    if predicate.kind != "locate" or len(predicate.children) != 1 or len(ledger.facts) < 2:
        return False
    (word,) = predicate.children
    places = {(fact.target.sort, fact.target.value): fact.target for fact in ledger.facts if fact.target}
    count = count_in(word.lemma) if word.kind == "noun" and not word.children else None
    if count is None or len(places) != 1 or count < len(ledger.facts) or predicate.ending.negated:
        return False
    ledger.state("tally", None, Ref("body", None, word, amount={"count": count}), *places.values())
    return True


def most(ledger: Ledger, cases: Cases) -> None:
    """火のサインの天体が最も多い。"""
    groups = [ref.definition.target for ref in cases.of_sort("body") if ref.definition and ref.definition.target]
    regions = of_sort([*cases.of_sort("region"), *groups], "region")
    if not cases.negated and len(regions) == 1:
        ledger.place("tally", [Ref("body", None, cases.predicate, amount={"extent": "most"})], regions)


def absence(ledger: Ledger, cases: Cases) -> bool:
    """地の元素がありません。"""
    regions = cases.marked(("が", "は", "も", "を"), "region")
    if not regions or cases.of_sort("body", "house", "sign"):
        return False
    if cases.negated:
        for region in regions:
            _state_none_in(ledger, region, region.word)
    return True


def empty(ledger: Ledger, cases: Cases) -> None:
    """10ハウスは空っぽです。"""
    discourse = ledger.discourse
    houses = cases.of_sort("house") or cases.in_gap("house")
    is_about_topic = cases.predicate.form and not (cases.gap or cases.has_other_subject or cases.has_other_place)
    if not houses and is_about_topic and (discourse.age(discourse.house) <= 1 or discourse.in_cell):
        houses = of_sort(discourse.last_house(), "house")
    qualify([ledger.state("empty house", Relation.EMPTY_HOUSE, house) for house in houses], negated=cases.negated)


def occupancy(ledger: Ledger, cases: Cases, bodies: list[Ref], places: list[Ref]) -> bool:
    """10ハウスに天体はありません, 5ハウスには星が三つあります. True if that is all that the clause says."""
    nameless = [
        body for body in bodies if body.could_be_none and body.is_unknown and (cases.negated or not body.amount)
    ]
    if not nameless:
        return False
    if cases.negated:
        _unoccupied(ledger, cases, nameless, places)
    elif nameless == bodies:
        _occupied(ledger, cases)
        _leaning(ledger, cases, places)
    return cases.negated


def _leaning(ledger: Ledger, cases: Cases, places: list[Ref]) -> None:
    """東半球に天体が偏っている."""
    halves = [place for place in places if place.value in _HALVES]
    if len(halves) == len(places) == 1 and cases.predicate.lemma in LEANING:
        ledger.place("tally", [Ref("body", None, cases.predicate, amount={"extent": "most"})], halves)


def _occupied(ledger: Ledger, cases: Cases) -> None:
    parent = cases.predicate.parent
    is_range = cases.predicate.has_child_marked("から")  # 4ハウスから7ハウスにかけて
    is_guest = cases.predicate.kind == "have" and parent is not None  # 7室に星を迎える形 may be another's planet.
    if not (cases.gap or is_range or is_guest) and (parent is None or parent.kind not in NOMINAL):
        for house in cases.marked(("に", "は"), "house"):
            ledger.state("occupied house", Relation.EMPTY_HOUSE, house).negated = True


def _unoccupied(ledger: Ledger, cases: Cases, nameless: list[Ref], places: list[Ref]) -> None:
    defined = [body.definition.target for body in nameless if body.definition and body.definition.target]
    houses = of_sort(places, "house") or of_sort(defined, "house")
    if exceptions := cases.companions("body"):  # 火星以外に天体はありません
        ledger.place("only occupant", exceptions, houses)
        return
    if any(child.kind == "other" for child in cases.predicate.children):
        return
    for house in houses:
        ledger.state("empty house", Relation.EMPTY_HOUSE, house)
    if not houses:
        for place in of_sort(places or defined, "region", "sign"):
            _state_none_in(ledger, place, nameless[0].word)


def _state_none_in(ledger: Ledger, place: Ref, word: Word) -> None:
    ledger.state("tally", None, Ref("body", None, word, amount={"count": 0}), place)
