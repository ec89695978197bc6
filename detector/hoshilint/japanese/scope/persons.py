"""The resolver's axis of people: whose chart a body is in, and whose houses are meant."""

from hoshilint.claims import CLIENT, PARTNER, PARTNER_IF_ANY
from hoshilint.japanese.lexicon import AXES
from hoshilint.japanese.scope.cues import BOTH, OPEN, Cue, Cues, Reach
from hoshilint.japanese.scope.mentions import Mention
from hoshilint.japanese.scope.options import COUPLE, Options, is_division
from hoshilint.japanese.syntax.words import Word

_NOTES = frozenset(("forecast", "couple", "overlay", "period", "third person", "family", OPEN))


class Persons:
    def __init__(self, cues: Cues, clients: frozenset[str]) -> None:
        """`clients` are the labels that most likely mean the client."""
        self._cues, self._clients = cues, clients
        self._gapped_hosts: dict[int, str] = {}  # by where the predicate starts, which gapped clauses share

    def owner(self, cue: Cue | None, mention: Mention) -> Options:
        if cue and cue.value == PARTNER and self._cues.is_live("third person", Reach.REPORT):
            return Options(PARTNER_IF_ANY)  # The only person in the reading.
        is_alone = not (self._cues.is_live("couple", Reach.REPORT) or self._has_others())
        if cue is None or cue.value == OPEN:
            return Options(CLIENT) if is_alone else Options(CLIENT, (PARTNER,), unsure=self._other_lingers())
        if is_alone:
            return Options(cue.value, stated=cue.reach is Reach.PHRASE and not cue.inferred)
        return self._one_of_several(cue, mention)

    def host(self, house: Word | None, clause: Word, owner: Options) -> Options | None:
        """Whose houses are meant, where that need not be the body's own."""
        cues = self._cues
        if cues.is_live("third person", Reach.REPORT) and owner.value == PARTNER_IF_ANY:
            return None
        if (
            named := cues.on(house, Reach.PHRASE, "person")
            or cues.on(clause, Reach.CLAUSE, "host")
            or _host_of_noun(cues, clause)
        ):
            value = self._gapped_hosts[clause.start] = named[-1].value
            if value == OPEN:
                return Options(CLIENT, COUPLE)
            return Options(owner.value, COUPLE) if value == BOTH else Options(value, stated=True)
        if not self._has_others():
            return None
        shared = self._gapped_hosts.get(clause.start)  # 月は彼の2室に、金星は5室に
        if shared and shared not in (owner.value, BOTH, OPEN):
            return Options(shared, stated=True)
        if self._may_be_overlay(owner) or self._has_met_other(owner, clause):
            return Options(OPEN, COUPLE)
        return None if owner.stated and clause.value != "arrive" else Options(OPEN, remote=COUPLE)

    def _has_met_other(self, owner: Options, clause: Word) -> bool:
        """彼の土星はあなたの金星に重なり、7ハウスに: the clause has no subject of its own."""
        if any(word.is_subject for word in clause.root.children) or clause.role != "root":
            return False
        met = {cue.value for cue in self._cues.within(Reach.SENTENCE, "live") if cue.at < clause.start}
        return bool((met & self._live(Reach.SENTENCE)) - {owner.value, BOTH})

    def _one_of_several(self, cue: Cue, mention: Mention) -> Options:
        if cue.reach is Reach.PHRASE and not (cue.inferred and mention.is_paired):
            return Options(cue.value, stated=True)
        if mention.word and (cue.inferred or not mention.is_main) and mention.is_here and mention.word.start < cue.at:
            return Options(cue.value, COUPLE)  # 天秤座の太陽に対して、マリは; 月は彼の図では4室に
        if mention.is_paired and (mention.is_far or cue.reach > Reach.SENTENCE or cue.value == BOTH):
            return Options(CLIENT if cue.value == BOTH else cue.value, COUPLE)
        return self._inherited(cue)

    def _inherited(self, cue: Cue) -> Options:
        """The wider a cue, the less it settles where someone else is spoken of within its reach."""
        width = Reach.SENTENCE if cue.reach <= Reach.LINE else min(cue.reach, Reach.SECTION)
        strangers = self._live(width) - {cue.value, PARTNER if cue.value == PARTNER_IF_ANY else cue.value}
        if strangers and (cue.inferred or cue.reach > Reach.LINE):
            return Options(cue.value, COUPLE)
        is_loose = bool(strangers) or cue.reach is Reach.PARAGRAPH
        return Options(cue.value, remote=COUPLE if is_loose and cue.reach > Reach.CLAUSE else (), stated=not is_loose)

    def _other_lingers(self) -> bool:
        """The last paragraph was about someone else, and neither it nor this one has turned to the client."""
        last = self._cues.last_paragraph
        before = [cue.value for cue in last if cue.axis == "person"]
        if not before or before[-1] in (PARTNER_IF_ANY, OPEN) or any(cue.value in self._clients for cue in last):
            return False
        return not self._live(Reach.PARAGRAPH) & self._clients

    def _may_be_overlay(self, owner: Options) -> bool:
        cues = self._cues
        if cues.is_live("overlay", Reach.SECTION) or cues.is_live("overlay", Reach.PARAGRAPH):
            return True
        # Someone who only owns another body in the sentence is no host.
        present = {cue.value for cue in cues.within(Reach.SENTENCE, "live") if not cues.owns_body(cue)}
        if (present & self._live(Reach.SENTENCE)) - {owner.value, BOTH}:
            return True
        return not owner.stated and len(self._live(Reach.PARAGRAPH)) > 1

    def _has_others(self) -> bool:
        return not self._live(Reach.REPORT) <= self._clients

    def _live(self, reach: Reach) -> set[str]:
        values = self._cues.live(reach) - _NOTES
        return {value for value in values if AXES.get(value, "person") == "person" and not is_division(value)}


def _host_of_noun(cues: Cues, clause: Word) -> list[Cue]:
    """彼にとってあなたの木星は2ハウスに入る星です: the clause describes the predicate."""
    return cues.on(clause.root, Reach.CLAUSE, "host") if clause.parent is clause.root else []
