"""Makes claims of a draft: one for each person and each time that it is said of, with every argument in its chart."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import product

from hoshilint.claims import CLIENT, MOVING, NATAL, OWN, PARTNER, TRANSIT, Arg, ChartRef, Claim, Doubt, Voice, When
from hoshilint.japanese.lexicon import EACH_OTHER
from hoshilint.japanese.meaning.discourse import Discourse
from hoshilint.japanese.meaning.drafts import Draft
from hoshilint.japanese.scope.args import ArgMaker
from hoshilint.japanese.scope.cues import BOTH, OPEN, Cues, Reach
from hoshilint.japanese.scope.ends import EndFinder, Ends, houses_for, is_inside
from hoshilint.japanese.scope.events import Timing
from hoshilint.japanese.scope.mentions import Mention
from hoshilint.japanese.scope.motion import SLOW_BODIES
from hoshilint.japanese.scope.options import COUPLE, Options, Scope
from hoshilint.japanese.scope.resolve import Resolver
from hoshilint.japanese.scope.timing import described, is_bygone, timings
from hoshilint.japanese.syntax.words import Word
from hoshilint.relations import FORMS, LUNATIONS, Relation


class Assigner:
    def __init__(self, cues: Cues, resolver: Resolver, tradition: str) -> None:
        self._cues, self._resolver = cues, resolver
        self._ends, self._args = EndFinder(cues, resolver, tradition), ArgMaker(tradition)
        self._said: defaultdict[Word, list[tuple[Claim, bool]]] = defaultdict(list)  # of each body in this sentence
        self._discourse = Discourse()

    def open(self, discourse: Discourse) -> None:
        """`discourse` is as the sentence whose drafts come next has left it."""
        self._discourse = discourse
        self._said.clear()

    def agree(self) -> None:
        """One mention is in one chart."""
        for word, said in self._said.items():
            self._args.agree(word.start, said)

    def claims(self, draft: Draft) -> list[Claim]:
        """Two where it is said of both of a couple, or of both ends of a stretch of time."""
        claims = list(self._scoped(draft))
        if len(claims) == 1 and _shares_chart(draft):
            self._said[draft.near.word].append((claims[0], draft.is_main and draft.clause.role == "root"))
        others = [list(self._scoped(other)) for other in draft.alternatives]
        for index, claim in enumerate(claims):
            claim.alternatives = tuple(found[min(index, len(found) - 1)] for found in others if found)
            self._add_stand_ins(claim, draft)
            if self._is_gochara(claim, draft):
                moon = Arg("moon", claim.source._replace(technique=NATAL, when=None))
                claim.alternatives += (replace(claim.with_args(counted_from=moon), alternatives=()),)
        return claims

    def _add_stand_ins(self, claim: Claim, draft: Draft) -> None:
        """An argument that comes from an earlier sentence could be anything else named of late."""
        for role, ref in ((next(iter(claim.args)), draft.near), (draft.far_role, draft.far)):
            if ref is not None and role in claim.args and (others := self._discourse.stand_ins(ref, role)):
                is_everyones = claim.negated and claim.relation is Relation.RETROGRADE
                claim.args[role] = claim.args[role]._replace(stand_ins=() if is_everyones else others)

    def _is_gochara(self, claim: Claim, draft: Draft) -> bool:
        """Jyotish counts a transit's house from the Moon, unless the text says from where."""
        if claim.relation is not Relation.IN_HOUSE or "counted_from" in claim.args or claim.negated:
            return False
        if claim.source.technique != TRANSIT or self._resolver.tradition(draft.clause) != "jyotish":
            return False
        return not any(word.mark == "origin" for word in draft.clause.root.walk())

    def chart_of(self, body: Word) -> ChartRef:
        """Of a word that no fact was made of."""
        scope = self._resolver.scope(Mention(body, body.parent or body, can_move=True))
        return self._args.arg(None, scope, None, body.start).chart or OWN

    def _scoped(self, draft: Draft) -> Iterator[Claim]:
        ends = self._ends.ends(draft, in_cell=self._discourse.in_cell)
        if ends is None:
            return
        times = self._times(draft, ends)
        needs_date = draft.claim.relation is Relation.LUNATION or draft.claim.rule == "return"
        if needs_date and (times[0].when is None or times[0].when.inherited):
            return
        for own, timing in product(_for_each_person(draft, ends), times):
            yield self._claim(draft, own, timing)

    def _times(self, draft: Draft, ends: Ends) -> list[Timing]:
        if draft.when is not None:
            return [Timing(draft.when)]
        if ends.near.technique.value == "return":
            return [Timing(self._year_of(draft.clause))]
        if not ends.may_move:
            return [Timing(None)]
        is_main = draft.is_main or draft.claim.get("subject") in LUNATIONS
        return timings(self._cues, draft.claim.relation, draft.clause, draft.near.word, is_main=is_main)

    def _year_of(self, clause: Word) -> When | None:
        dates = (cue.value.when for cue in self._cues.around("time", clause.stop))
        return next((when for when in dates if when and when.first and when.first.year), None)

    def _claim(self, draft: Draft, ends: Ends, timing: Timing) -> Claim:
        claim = replace(draft.claim, args=self._charted_args(draft, ends, timing.when))
        if ends.near.technique.value not in MOVING:
            return claim
        if timing.event and claim.rule != "place of action" and claim.get("subject") not in LUNATIONS:
            claim.args["event"] = Arg(timing.event)
        if is_bygone(draft.clause, timing):
            claim.doubt(Doubt.WHEN)
        if timing.when and timing.when.inherited and _says_whenever(draft.clause):
            claim.voice = Voice.HYPOTHETICAL
        return claim

    def _charted_args(self, draft: Draft, ends: Ends, when: When | None) -> dict[str, Arg]:
        args, (near, far) = dict(draft.claim.args), ends
        first, role = next(iter(args)), draft.far_role
        # Two places for one body are two statements of it, perhaps of two charts.
        at = (draft.one_of_several or draft.near.word).start
        is_dated = draft.when is not None or near.technique.value == "return"
        args[first] = self._args.arg(args[first].value, near, when, at, is_dated=is_dated)
        if self._cues.on(draft.near.word, Reach.PHRASE, "person") or draft.clause.kind == "have":  # あなたの月
            args[first] = args[first]._replace(is_stated=True)
        if far is not None and draft.far is not None and role in args:
            far_at = draft.far.word.start
            arg = self._args.arg(args[role].value, far, when, -at if far_at == at else far_at)
            if when is None and _outlasts_moon(draft):
                arg = arg._replace(rivals=tuple(ref for ref in arg.rivals if ref.technique != TRANSIT))
            follows = far.person.value == OPEN or (draft.far.sort == "house" and _is_own_house(near, far))
            args[role] = arg._replace(chart=None) if follows else arg
        return args


def _for_each_person(draft: Draft, ends: Ends) -> list[Ends]:
    """ふたりの月 is said of each, and お互いの7ハウス is the other's."""
    near, far = ends
    if far and far.person.value == BOTH and near.technique.value in MOVING and "other" in draft.claim.args:
        return [Ends(near, _of(person, far)) for person in COUPLE]  # 土星がお二人の金星にスクエア
    if near.person.value != BOTH:
        return [ends]
    people: tuple[str, ...] = COUPLE
    if draft.one_of_several:  # ふたりの月は、それぞれ4ハウスと10ハウス
        people = (CLIENT if draft.one_of_several.role == "conjunct" else PARTNER,)
    if far and far.person.value == PARTNER and "house" in draft.claim.args and _says_each_other(draft.clause):
        return [Ends(_of(person, near), _of(COUPLE[person == CLIENT], far)) for person in people]
    return [Ends(_of(person, near), far) for person in people]


def _outlasts_moon(draft: Draft) -> bool:
    """土星は月にトライン, with no date, is to the Moon at birth: the one in the sky leaves an aspect within hours."""
    moon = draft.far
    return draft.near.value in SLOW_BODIES and moon is not None and (moon.value, moon.word.mark) == ("moon", "に")


def _of(person: str, scope: Scope) -> Scope:
    return scope._replace(person=Options(person))


def _is_own_house(body: Scope, house: Scope) -> bool:
    is_theirs = house.person.value == body.person.value and not body.person.rivals
    return is_theirs and house.technique.value == houses_for(body.technique.value)


def _says_each_other(clause: Word) -> bool:
    """お互いの7ハウスに."""
    return any(word.lemma in EACH_OTHER for word in clause.walk())


def _says_whenever(clause: Word) -> bool:
    """木星が10ハウスに来た時."""
    head = described(clause)
    if head is None:
        return False
    is_past = head.kind == "time" and head.value == "any" and (clause.next_clause or clause).ending.past
    return head.value == "when" or is_past


def _shares_chart(draft: Draft) -> bool:
    """Not where a relative clause names a chart of its own: 出生時には順行だった水星が."""
    word, clause = draft.near.word, draft.clause
    if word.kind != "body" or draft.one_of_several or not FORMS[draft.claim.relation or ""].moves:
        return False
    has_own = clause.role != "root" and any(part.kind in ("scope", "time") for part in clause.walk())
    return not has_own and is_inside(word, clause) and not _turns_to_other_chart(word)


def _turns_to_other_chart(body: Word) -> bool:
    """10室の土星は、ナヴァムシャでは."""
    later = (word for word in (body.parent.children if body.parent else ()) if word.start > body.start)
    return any(word.kind == "scope" and word.mark == "で" and word.value != TRANSIT for word in later)
