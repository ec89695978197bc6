"""支配星 and its like: an unknown body, and what it is the ruler of."""

from hoshilint.japanese.lexicon import DESTINATIONS
from hoshilint.japanese.meaning.discourse import Discourse
from hoshilint.japanese.meaning.facts import BODIES, Ref, of_sort
from hoshilint.japanese.meaning.ledger import Ledger
from hoshilint.japanese.syntax.words import Word
from hoshilint.relations import Relation


def ruler(ledger: Ledger, word: Word, given: list[Ref]) -> list[Ref]:
    """One unknown body for each thing ruled."""
    if any(child.value == "mansion" for child in word.children) and (bodies := _whose_nakshatra(ledger, word, given)):
        lord = Ref("body", None, word)  # 月のナクシャトラの支配星
        ledger.state("ruler of", Relation.NAKSHATRA_LORD, bodies[0], lord)
        return [lord]
    if word.value.isdigit() or word.value == "asc":  # 7室主, ラグナロード
        owners = _counted(ledger, word, [Ref("house", "1" if word.value == "asc" else word.value, word)])
        rulers = [_ruler_of(ledger, word, owner) for owner in owners]
        ledger.discourse.ruled = ledger.discourse.mention(owners)
        ledger.place("modifier", rulers, given)
        return rulers
    names = [ref for ref in of_sort(given, "body") if ref.word.ending.names]  # 金星という支配星
    given = [ref for ref in given if ref not in names]
    ledger.state_cusps(given)
    owners = _counted(ledger, word, _owners(ledger.discourse, word, given))
    rulers = [_ruler_of(ledger, word, owner) for owner in owners] or [Ref("body", None, word)]
    ledger.identify(rulers, names)
    return rulers


def _whose_nakshatra(ledger: Ledger, ruler: Word, given: list[Ref]) -> list[Ref]:
    """With none named, it is that of a body which the sentence has mentioned."""
    discourse = ledger.discourse
    if given or discourse.is_near(discourse.nakshatra) or discourse.in_cell:
        return of_sort(given, *BODIES)
    here = [ref for ref in discourse.recent_bodies([]) if not discourse.is_earlier(ref.start)]
    return [here[0].copy(rivals=(*here[1:], Ref("body", "moon", ruler)))] if here else []


def _counted(ledger: Ledger, ruler: Word, owners: list[Ref]) -> list[Ref]:
    """月から見たラグナロード."""
    if not ledger.origin:
        return owners
    first = Ref("house", "1", ruler, origin=ledger.origin)
    return [first.copy(rivals=(ref,)) if ref.value in ("asc", "1") and not ref.origin else ref for ref in owners]


def _ruler_of(ledger: Ledger, word: Word, owner: Ref) -> Ref:
    is_vague = bool(owner.lead and owner.rivals)  # a house that is called by a theme which several share
    is_named_beside = word.role == "modifier" or bool(word.aside or owner.word.aside)
    unknown = Ref("body", None, word, guessed=is_vague and not is_named_beside)
    ledger.rules("ruler of", [unknown], [owner.copy(denied=False) if owner.denied else owner])
    return unknown.copy(denied=True) if owner.denied else unknown


def _owners(discourse: Discourse, ruler: Word, given: list[Ref]) -> list[Ref]:
    """What a ruler rules: what its modifiers name, or else what the text is about."""
    if ruler.value == "body":
        return _disposed(discourse, ruler, given)
    if _rules_a_class(ruler, given):
        return []
    if any(child.kind == "period" or child.value in ("nakshatra", "mansion") for child in ruler.children):
        return of_sort(given, "nakshatra")
    if not given and any(child.value in ("chart", "return", "composite") for child in ruler.children):  # 星図の主
        return [Ref("angle", "asc", ruler)]
    if not given:
        return _unsaid_owners(discourse, ruler)
    return [_occupant(ref) or ref for ref in of_sort(given, "house", "angle") or of_sort(given, "sign") or given]


def _disposed(discourse: Discourse, dispositor: Word, given: list[Ref]) -> list[Ref]:
    """Whose ディスポジター it is."""
    if (named := of_sort(given, *BODIES)) or dispositor.with_role("relative"):
        return named
    # 月を預かる星、すなわちディスポジター is still the Moon's.
    bodies = [
        ref.owner if ref.is_unknown and ref.owner and ref.owner.sort == "body" else ref
        for ref in discourse.last_subject()
    ]
    return bodies if discourse.has_subject else discourse.with_any_body(bodies, [])


def _rules_a_class(ruler: Word, given: list[Ref]) -> bool:
    """ケンドラの支配星."""
    has_class = any(child.kind == "region" or child.value == "class" for child in ruler.children)
    return has_class and given == of_sort(given, "region")


def _unsaid_owners(discourse: Discourse, ruler: Word) -> list[Ref]:
    if any(child.kind == "rule" for child in ruler.with_role("relative")):  # 5室を受け持つ支配星
        return []
    if any(map(_is_unnamed_owner, ruler.children)):
        # 愛の守護星 is no house's; 2ハウスは山羊座で、財布の管理人は… probably is.
        return [ref.copy(guessed=True) for ref in discourse.house.refs if discourse.is_current(discourse.house)]
    owners = discourse.owners()
    return [_occupant(ref) or (ref.copy(guessed=True) if _seats_subject(ref, ruler) else ref) for ref in owners]


def _seats_subject(house: Ref, ruler: Word) -> bool:
    """In 7ハウスの太陽がそのルーラーです, その may well be an earlier house."""
    subject = house.word.parent
    return subject is not None and subject.kind == "body" and subject.is_subject and subject.parent is ruler


def _is_unnamed_owner(word: Word) -> bool:
    is_described = word.kind == "place" and (
        word.lemma.endswith(DESTINATIONS) or any(c.kind == "noun" for c in word.children)
    )
    return word.mark == "の" and (word.kind in ("noun", "scope") or is_described)


def _occupant(place: Ref) -> Ref | None:
    """月がある星座の支配星 is the Moon's dispositor."""
    subject = place.definition.subject if place.is_unknown and place.definition else None
    return subject if subject and (place.sort == "sign" or subject.sort == "angle") else None


def ruled_house(ledger: Ledger, word: Word, given: list[Ref]) -> Ref:
    """木星の持ち場: a house that the text goes on to name."""
    unknown = Ref("house", None, word)
    ledger.rules("rulership", of_sort(given or ledger.discourse.last_subject(), "body"), [unknown])
    return unknown
