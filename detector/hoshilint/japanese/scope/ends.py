"""The scopes of a fact's two ends, each in the light of the other and of their relation."""

from typing import NamedTuple

from hoshilint.claims import CLIENT, MOVING, NATAL, PARTNER, PROGRESSED, TRANSIT, Claim
from hoshilint.japanese.meaning.drafts import Draft
from hoshilint.japanese.meaning.facts import Ref
from hoshilint.japanese.scope.cues import BOTH, OPEN, Cues, Reach
from hoshilint.japanese.scope.mentions import Mention
from hoshilint.japanese.scope.options import COUPLE, Options, Scope, is_division
from hoshilint.japanese.scope.resolve import Resolver
from hoshilint.japanese.syntax.words import Word
from hoshilint.relations import FORMS, LUNATIONS, Relation

_PAIRED = (Relation.ASPECT, Relation.TOGETHER, Relation.DRISHTI, Relation.ORB, Relation.NEAR)
_BIRTH_ONLY = (Relation.DASHA, Relation.SADE_SATI, Relation.KARAKA, Relation.VARGOTTAMA, Relation.OTHER)
_BY_LONGITUDE = (Relation.NAKSHATRA, Relation.PADA, Relation.NAKSHATRA_LORD, Relation.COMBUST)
# A text that means these of the sky or of a division nearly always says so.
_SELDOM_ELSEWHERE = (Relation.RULES, Relation.TALLY, Relation.HEMISPHERE)
_MAY_BE_ITS_OWN = (Relation.DISPOSITOR, Relation.NAKSHATRA_LORD)
_OVERLAID = ("return", "lunar_return", "composite")


class Ends(NamedTuple):
    near: Scope
    far: Scope | None = None  # None where it has no chart of its own

    @property
    def may_move(self) -> bool:
        return any(
            name in MOVING for scope in self if scope for name in (*scope.technique.candidates, *scope.technique.remote)
        )


class EndFinder:
    def __init__(self, cues: Cues, resolver: Resolver, tradition: str) -> None:
        self._cues, self._resolver, self._tradition = cues, resolver, tradition

    def ends(self, draft: Draft, *, in_cell: bool) -> Ends | None:
        """None where both are one body in one chart, which states nothing."""
        claim, far_ref = draft.claim, draft.far
        mention = self._mention(draft, draft.near, facing=far_ref, in_cell=in_cell)
        near = self._restricted(self._resolver.scope(mention), claim, "subject")
        if draft.place and (named := self._cues.on(draft.place, Reach.PHRASE, "technique")) and not named[-1].inferred:
            near = near._replace(technique=Options(named[-1].value, stated=True))  # 出生図の牡羊座から
        if far_ref is None:
            return Ends(near)
        if far_ref.sort in ("body", "angle") and claim.relation not in _MAY_BE_ITS_OWN:
            mention = self._mention(draft, far_ref, facing=draft.near, in_cell=in_cell)._replace(is_far=True)
            return _two_bodies(draft, near, self._restricted(self._resolver.scope(mention), claim, draft.far_role))
        return self._with_house(draft, near, far_ref) if far_ref.sort == "house" else Ends(near)

    def _mention(self, draft: Draft, ref: Ref, *, facing: Ref | None, in_cell: bool) -> Mention:
        moves, is_paired = FORMS[draft.claim.relation or ""].moves, _is_paired(draft.claim)
        is_origin = ref is draft.far and draft.far_role == "counted_from"
        return Mention(
            ref.word,
            draft.clause,
            title=draft.titles[ref is not draft.near],
            is_here=is_inside(ref.word, draft.clause),
            is_main=draft.is_main,
            can_move=ref.sort in ("body", "chart") and moves and not is_origin,
            is_angle=ref.sort == "angle" and moves,
            is_paired=is_paired,
            faces_natal=is_paired and facing is not None and self._is_marked_natal(facing.word),
            in_cell=in_cell,
        )

    def _is_marked_natal(self, word: Word) -> bool:
        """あなたの月, 出生図の月."""
        if self._cues.on(word, Reach.PHRASE, "person"):
            return True
        return any(cue.value == NATAL for cue in self._cues.on(word, Reach.PHRASE, "technique"))

    def _restricted(self, scope: Scope, claim: Claim, role: str) -> Scope:
        """To the charts that can have the claim's relation."""
        if claim.get(role) in LUNATIONS:
            is_progressed = scope.technique.value == PROGRESSED and scope.technique.stated
            return scope._replace(technique=Options(PROGRESSED if is_progressed else TRANSIT))
        if claim.relation in _BIRTH_ONLY or (scope.technique.value[0] == "d" and claim.relation in _BY_LONGITUDE):
            scope = scope._replace(technique=Options(NATAL))
        elif claim.relation in _BY_LONGITUDE:
            rivals = tuple(name for name in scope.technique.rivals if name[0] != "d")
            scope = scope._replace(technique=scope.technique._replace(rivals=rivals))
        if claim.relation in _SELDOM_ELSEWHERE and scope.technique.value == NATAL:
            how = scope.technique
            unlikely = tuple(name for name in how.rivals if name == TRANSIT or is_division(name))
            rivals = tuple(name for name in how.rivals if name not in unlikely)
            is_counted = claim.relation is not Relation.RULES and not self._cues.is_live(TRANSIT, Reach.PARAGRAPH)
            remote = tuple(name for name in (*unlikely, *how.remote) if not (is_counted and name == TRANSIT))
            scope = scope._replace(technique=how._replace(rivals=rivals, remote=remote))
        if claim.relation and FORMS[claim.relation].jyotish and self._tradition == "jyotish":
            scope = scope._replace(tradition=Options("jyotish"))
        return scope

    def _with_house(self, draft: Draft, near: Scope, house: Ref) -> Ends:
        """A house is in its body's chart, unless the text gives it another."""
        cues = self._cues.on(house.word, Reach.PHRASE, "technique")
        named = cues[-1].value if cues else None
        if named and self._takes_body_along(house, named, draft.near):
            near = near._replace(technique=Options(named, stated=True))
        if school := self._cues.on(house.word, Reach.PHRASE, "tradition"):  # インド式の9室にはラーフ
            near = near if near.tradition.stated else near._replace(tradition=Options(school[-1].value, stated=True))
        host = self._resolver.persons.host(house.word, draft.clause, near.person)
        if host and host.stated and host.value != near.person.value:
            if near.person.stated:
                self._cues.add("live", "overlay", house.start, Reach.PARAGRAPH)
            else:
                near = near._replace(person=_in_house_of(host.value, near.person))
        return Ends(near, self._house_scope(near, host, named))

    def _takes_body_along(self, house: Ref, technique: str, body: Ref) -> bool:
        """D9の7室に金星."""
        if house.word.mark == "から":
            return True
        return technique != NATAL and not self._cues.on(body.word, Reach.PHRASE, "technique")

    def _house_scope(self, body: Scope, host: Options | None, named: str | None) -> Scope | None:
        """`named` is the technique that the text gives the house."""
        technique, tradition = body.technique.value, Options(body.tradition.value)
        if named is None and technique in _OVERLAID and self._cues.is_live(NATAL, Reach.SENTENCE):
            # リターンの月は、出生図に重ねると7ハウス
            return Scope(Options(OPEN), Options(technique, (NATAL,)), tradition)
        is_natal = named == NATAL and technique not in (NATAL, *MOVING)
        if host is None and not is_natal:
            return None
        rivals = {houses_for(name): None for name in body.technique.rivals if houses_for(name) != houses_for(technique)}
        houses = Options(NATAL) if is_natal else Options(houses_for(technique), tuple(rivals))
        return Scope(host or Options(body.person.value), houses, tradition)


def houses_for(technique: str) -> str:
    """The chart whose houses a body of this technique is in."""
    return NATAL if technique in MOVING else technique


def is_inside(word: Word, clause: Word) -> bool:
    """The noun that a relative clause or an aside describes counts as in it."""
    if word.root is not clause.root:
        outer = word.root.host or clause.root.host
        return outer is not None and (is_inside(outer, clause) if word.root.host else is_inside(word, outer))
    return True


def _is_paired(claim: Claim) -> bool:
    return claim.relation in _PAIRED and "other" in claim.args


def _in_house_of(host: str, owner: Options) -> Options:
    """あなたの7ハウスに金星: in one person's reading it is theirs, and in a couple's it may be either's."""
    return Options(host, () if owner.is_settled else (owner.value, *COUPLE))


def _two_bodies(draft: Draft, near: Scope, far: Scope) -> Ends | None:
    claim = draft.claim
    if _is_paired(claim) and claim.get("subject") == claim.get("other"):
        near, far = _apart(near, far)
    is_one_chart = near == far and not near.person.rivals
    if draft.far_role == "counted_from":
        is_one_chart = [how.value for how in near] == [how.value for how in far]
    is_itself = is_one_chart and claim.get("subject") == claim.get(draft.far_role)
    return None if is_itself else Ends(near, far)


def _apart(near: Scope, far: Scope) -> tuple[Scope, Scope]:
    """A body makes an aspect to itself only across two charts: 太陽同士, a Saturn return."""
    if near.technique.value in MOVING and far.technique.value == NATAL:
        return near._replace(technique=Options(near.technique.value)), far._replace(technique=Options(NATAL))
    if near.technique.value != far.technique.value or (near.person.stated and far.person.stated and near != far):
        return near, far
    if near.technique.value in MOVING or TRANSIT in near.technique.rivals:
        sky = near.technique.value if near.technique.value in MOVING else TRANSIT
        return near._replace(technique=Options(sky)), far._replace(technique=Options(NATAL))
    if near.person.rivals or near.person.value == BOTH or near.person.remote:
        return near._replace(person=Options(CLIENT)), far._replace(person=Options(PARTNER))
    return near, far
