"""Translates between the rules' claims and the network's ties."""

from collections.abc import Iterator

from hoshilint.astro.terms import ANGLES
from hoshilint.claims import Claim, RulerOf
from hoshilint.japanese.learned.features import SAME_PLACE
from hoshilint.japanese.learned.links import LINKS, Thing, Tie
from hoshilint.japanese.meaning.facts import Fact, Ref
from hoshilint.japanese.syntax.words import Word
from hoshilint.relations import LUNATIONS, Relation

RULE = "network"
DIGNITIES = {"exalted": "exaltation", "debilitated": "fall", "own_sign": "domicile"}
ASPECT_LINKS = ("conjunction", "opposition", "square", "trine", "sextile")

# None is "is at".
RELATIONS: dict[str, Relation | None] = {
    **dict.fromkeys(("in", "counted", "sign")),
    **dict.fromkeys(ASPECT_LINKS, Relation.ASPECT),
    **dict.fromkeys(DIGNITIES, Relation.DIGNITY),
    "rules": Relation.RULES,
    "drishti": Relation.DRISHTI,
    "together": Relation.TOGETHER,
    "retro": Relation.RETROGRADE,
    "empty": Relation.EMPTY_HOUSE,
}

_LINK_OF = {
    Relation.IN_HOUSE: "in",
    Relation.IN_SIGN: "sign",
    Relation.CUSP_SIGN: "sign",
    **{relation: link for link, relation in RELATIONS.items() if relation},
}
_LINK_OF_DIGNITY = {dignity: link for link, dignity in DIGNITIES.items()}


def tie_of(claim: Claim) -> Tie | None:
    """None for what the network has no link for. It says nothing of what a house is counted from."""
    link = _link_of(claim)
    ends = [thing(claim.get(role), role) for role in ("subject", "house", "other", "sign") if role in claim.args]
    if link is None or not ends or ends[0] is None or ends[-1] is None:
        return None
    return Tie(link, ends[0], ends[-1]) if LINKS[link].fits(ends[0].sort, ends[-1].sort) else None


def _link_of(claim: Claim) -> str | None:
    if claim.relation is Relation.ASPECT:
        return claim.get("aspect") if claim.get("aspect") in ASPECT_LINKS else None
    if claim.relation is Relation.DIGNITY:
        return _LINK_OF_DIGNITY.get(claim.get("dignity"))
    if claim.relation is Relation.IN_HOUSE and "counted_from" in claim.args:
        return "counted"
    return _LINK_OF.get(claim.relation) if claim.relation else None


def thing(value: object, role: str = "subject") -> Thing | None:
    name = str(value.owner if isinstance(value, RulerOf) else value)
    is_place = name.isdigit() or name in ANGLES
    if isinstance(value, RulerOf):
        return Thing("lord", SAME_PLACE.get(name, name)) if is_place else None
    if is_place:
        return Thing("place", SAME_PLACE.get(name, name))
    return None if name in LUNATIONS else Thing("sign" if role == "sign" else "body", name)


def alike(tie: Tie) -> Iterator[Tie]:
    """The tie, and those that a writer would put in the same words."""
    pair = ("together", "conjunction")
    for link in pair if tie.link in pair else (tie.link,):
        yield Tie(link, tie.subject, tie.target)
        if LINKS[link].is_mutual:
            yield Tie(link, tie.target, tie.subject)


def referent(one: Thing, word: Word, link: str) -> Ref | None:
    """None where the word cannot be that end of the link: nothing is in the MC, and no house makes a square."""
    if one.sort in ("body", "sign"):
        return Ref("body" if one.sort == "body" else "sign", one.name, word)
    is_angle = word.value in ANGLES
    place = Ref("angle", word.value, word) if is_angle else Ref("house", one.name, word)
    if one.sort == "lord":
        return Ref("body", None, word, owner=place)
    if link in ("in", "counted", "empty"):
        return Ref("house", one.name, word) if one.name.isdigit() else None
    return place if is_angle or link not in ASPECT_LINKS else None


def fact_of(link: str, clause: Word, subject: Ref, target: Ref) -> Fact:
    detail = {"aspect": link} if link in ASPECT_LINKS else {"dignity": DIGNITIES[link]} if link in DIGNITIES else {}
    return Fact(RULE, RELATIONS[link], clause, subject, target if LINKS[link].targets else None, detail)
