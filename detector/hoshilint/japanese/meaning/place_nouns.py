"""A house, sign or other place that is named outright, and the bodies that run on with it."""

from hoshilint.astro.terms import ANGLES
from hoshilint.japanese.meaning.facts import BODIES, PLACES, Ref, Sort, of_sort, qualify
from hoshilint.japanese.meaning.ledger import Ledger
from hoshilint.japanese.syntax.words import Word
from hoshilint.relations import HOUSE_CLASSES, Relation

SORTS: dict[str, Sort] = {"count": "house", **{sort: sort for sort in PLACES}}


def place(ledger: Ledger, word: Word, given: list[Ref]) -> list[Ref]:
    """A place, the places that run on from it (牡牛座の6ハウス), and any body that runs on with them (月蠍座)."""
    if _is_only_a_number(ledger, word, given):
        return []
    own = _introduce(ledger, word, given)
    places = [own, *(ref for ref in of_sort(given, *PLACES) if ref.sort != own.sort or own.sort == "region")]
    if own.sort == "sign" and any(child.value == "cusp" for child in word.children):  # カスプの水瓶座
        ledger.state_cusps(places)
    bodies = of_sort(given, *BODIES)
    if not bodies and _is_ones_nakshatra(word):
        moon = Ref("body", "moon", word, rivals=(*ledger.discourse.last_subject(), Ref("angle", "asc", word)))
        ledger.place("modifier", [moon], [own])
    if not bodies or _is_house_of_angle(own, bodies[0]):
        return places
    if own.sort == "degree" and of_sort(given, "sign"):  # ラグナの射手座10度
        return [*places, *bodies]
    return _place_bodies(ledger, word, bodies, places)


def _is_ones_nakshatra(word: Word) -> bool:
    """ナクシャトラのマガーは."""
    return word.kind == "nakshatra" and word.is_subject and any(child.value == "mansion" for child in word.children)


def _is_only_a_number(ledger: Ledger, word: Word, given: list[Ref]) -> bool:
    """太陽と3度, or 3番目 with nothing to count from."""
    if word.kind == "degree":
        return not given and _is_distance(word, in_cell=ledger.discourse.in_cell)
    return word.kind == "count" and not ledger.is_counting and not _is_nth_house(word, jyotish=ledger.jyotish)


def _introduce(ledger: Ledger, word: Word, given: list[Ref]) -> Ref:
    """The word's own referent, which names any unknown before it and is remembered for later."""
    discourse, own = ledger.discourse, Ref(SORTS[word.kind], word.value, word)
    if given:
        ledger.identify([ref for ref in of_sort(given, own.sort) if ref.is_unknown and not ref.alongside], [own])
    is_absolute = word.kind == "house" and any(child.kind == "count" for child in word.children)  # 6番目の8室
    if (own.sort == "house" and not is_absolute) or own.value in HOUSE_CLASSES:
        return ledger.counted(own, is_last=word.role != "conjunct")
    if own.sort == "sign":
        discourse.sign = discourse.mention([own])
    elif own.sort == "nakshatra":
        discourse.nakshatra = discourse.mention([own])
    return own


def _is_house_of_angle(place: Ref, point: Ref) -> bool:
    """MCの10ハウス and ラグナの7室 place nothing."""
    return place.sort == "house" and (point.value == "asc" or str(ANGLES.get(point.value or "")) == place.value)


def _place_bodies(ledger: Ledger, word: Word, bodies: list[Ref], places: list[Ref]) -> list[Ref]:
    """Returns which of the two the phrase as a whole refers to."""
    if word.kind == "sign" and any((child.kind, child.mark) == ("angle", "の") for child in word.children):
        ledger.place("modifier", bodies, places)  # ラグナの射手座 is a place as well.
        return [*places, *bodies] if word.mark in ("に", "で") or word.role == "modifier" else bodies
    if _is_possessed(word):
        for fact in ledger.place("possessive", bodies, places):
            fact.allow(Relation.RULES)
        return places
    qualify(ledger.place("verbless run", bodies, places), negated=word.ending.negated)
    return places if word.parent and word.parent.kind == "ruler" and not of_sort(bodies, "angle") else bodies


def _is_possessed(place: Word) -> bool:
    """金星の7ハウス; but 月の10室在住 says where the Moon sits."""
    is_located = not place.mark and place.parent is not None and place.parent.kind == "locate"
    return place.kind not in ("degree", "region") and not is_located and any(map(_is_possessor, place.children))


def same_place(ledger: Ledger, word: Word, bodies: list[Ref], places: list[Ref]) -> list[Ref]:
    """金星と同じ6ハウス places Venus; 金星と同じハウス is wherever Venus is."""
    if word.kind in ("house", "sign"):
        ledger.place("same place", bodies, places)
        ledger.discourse.partner = ledger.discourse.mention(bodies)
        return places
    return [Ref("house", None, word, alongside=body) for body in bodies]


def _is_nth_house(count: Word, *, jyotish: bool) -> bool:
    """9番目の部屋, with nothing to count from. Jyotish also counts from a planet that it leaves unsaid."""
    if any((word.kind, word.value) == ("place", "house") for child in count.children for word in child.walk()):
        return True  # 12ある部屋のうちの3番目
    names_room = "の" in count.lemma or count.modified_kind == "place"
    return names_room and (not jyotish or (count.last_member.root.kind == "locate" and "目" in count.lemma))


def _is_distance(degree: Word, *, in_cell: bool) -> bool:
    """With no sign, degrees may lie between two bodies (太陽と3度, 1度も) or be an orb in brackets."""
    head = degree.parent
    if degree.form or head is None:
        is_orb = "." in degree.value and not (degree.children or in_cell)
        return is_orb or any(child.mark in ("と", "から") for child in degree.children)
    if degree.role == "modifier":
        return not degree.mark or head.kind not in ("body", "facet", "place") or _is_measured_from(head)
    return degree.mark not in ("に", "で") or any(child.mark in ("と", "から") for child in head.children)


def _is_measured_from(spot: Word) -> bool:
    """MCから3度の位置に."""
    siblings = spot.parent.children if spot.parent and spot.kind != "body" else []
    return any(word.kind in BODIES and word.mark == "から" for word in (*siblings, *spot.children))


def _is_possessor(word: Word) -> bool:
    """金星の7ハウス and 土星の星座である山羊座 are where the body sits, or what it rules. 月星座の蟹座 is a run."""
    if word.mark != "の" and word.value != "nakshatra":
        return False
    return word.kind == "body" or (word.kind == "place" and any(map(_is_possessor, word.children)))
