"""How well the tree supports a tie: its role, its body and its house."""

from hoshilint.japanese.lexicon import BEING
from hoshilint.japanese.meaning.ties.passage import RULES, SITS, Passage, Tie, name_of, number_of
from hoshilint.japanese.syntax.words import Word

_STATED = ("location", "rulership", "ruler of", "on an angle", "same place", "place of action")
_WHOLE = 2


def is_verbless(tie: Tie) -> bool:
    """No word of its own names its role. 10室の金星 needs none."""
    return not (tie.fact.rule in _STATED or tie.is_completed or is_adjacent(tie))


def is_adjacent(tie: Tie) -> bool:
    """10室の金星, 7室の支配星の金星 and 7室を支配する金星, which hold whatever stands around them."""
    body, house, fact = tie.body.word, tie.house.word, tie.fact
    link = fact.subject.word if fact.rule == "ruler of" else fact.clause if fact.clause.parent is body else house
    if link is not house and (house.parent is not link or house.stop != link.start):
        return False
    return link.parent is body and link.role != "argument" and link.stop + bool(link.punctuation) == body.start


def is_sure(tie: Tie, passage: Passage) -> bool:
    return tie.is_firm and has_marked_role(tie) and has_marked_body(tie, passage) and not is_borrowed(tie)


def only_exists(tie: Tie) -> bool:
    """7室にも主はいます says that the house has a ruler, and not that it is at home."""
    title, clause = tie.fact.subject, tie.fact.clause
    if tie.role is RULES or title.word.kind != "ruler" or not title.owner or title.owner.word is not tie.house.word:
        return False
    return title.word.mark != "が" or tie.fact.rule != "location" or clause.lemma in BEING


def is_borrowed(tie: Tie) -> bool:
    """Its house comes from the context: その支配星, 在室しています."""
    house, fact = tie.house.word, tie.fact
    if fact.rule == "ruler of":
        return house not in fact.subject.word.walk()
    return fact.rule in _STATED and house not in fact.clause.walk() and house.last_member is not fact.clause.parent


def has_own_house(tie: Tie, passage: Passage) -> bool:
    """A tie has borrowed its house, though its own words have one: 支配星として4室を治める, 支配でいうと4室."""
    title = tie.fact.subject.word if tie.fact.rule == "ruler of" else tie.fact.clause
    if title.form != "final" and title.role == "root" and not (title.children or title.is_verb):
        return any(word.kind == "house" and word.start > title.start for word in passage.here)
    houses = [word for word in title.root.children if word.kind == "house" and word is not tie.house.word]
    houses = [house for house in houses if not house.is_subject]
    ruled = {other.house.word for other in passage.ties if other.role is RULES}
    return tie.role is RULES and any(house in ruled or not passage.is_used(house) for house in houses)


def has_marked_role(tie: Tie) -> bool:
    """A predicate or a title of its own says which role it is."""
    fact, house = tie.fact, tie.house.word.last_member
    if tie.is_completed:
        return tie.has_role_word or house.mark in ("に", "で") or house.parent_kind == "body"
    is_adrift = house.mark == "から" and fact.rule != "place of action"
    return not is_adrift and (fact.rule in _STATED or (fact.rule != "possessive" and not fact.otherwise))


def has_marked_body(tie: Tie, passage: Passage) -> bool:
    """It is joined to the tie, or it is a subject and no other body has been named since."""
    body, house = tie.body.word.last_member, tie.house.word
    if _is_joined(tie):
        return True
    is_passed = any(body.start < other.start < house.start for other in passage.bodies(passage.words))
    return body.is_subject and body.start < house.start and not is_passed


def loses_clash(tie: Tie, passage: Passage) -> bool:
    """It gives a body a second seat, or a house a second ruler, and the other tie is the better supported."""
    return any(_clash(tie, other) and _strength(other) > _strength(tie) for other in passage.ties)


def has_clash(passage: Passage) -> bool:
    return any(is_at_odds(one, other) for one in passage.ties_here for other in passage.ties)


def is_at_odds(tie: Tie, other: Tie) -> bool:
    """They clash, and one is so poorly supported that the reader is more likely wrong than the text."""
    is_one_mention = tie.body.word is other.body.word and tie.role is SITS
    return _clash(tie, other) and (is_one_mention or min(_strength(tie), _strength(other)) < _WHOLE)


def _strength(tie: Tie) -> int:
    has_word = not tie.is_completed and has_marked_role(tie)
    return has_word + (_is_joined(tie) and not is_borrowed(tie)) + is_adjacent(tie)


def _is_joined(tie: Tie) -> bool:
    """By one link of the tree, to the house, the title or the predicate."""
    body, fact = tie.body.word.last_member, tie.fact
    anchors = (tie.house.word.last_member, fact.subject.word.last_member, fact.clause)
    return not tie.is_completed and any(_head(body) is one or _head(one) is body for one in anchors)


def _head(word: Word) -> Word | None:
    return word.parent or word.host


def _clash(one: Tie, other: Tie) -> bool:
    """Two seats for one body, or two rulers for one house, that are no list and are in the same chart."""
    if one.role is not other.role or not (one.is_firm and other.is_firm) or one.fact.is_one_of_several:
        return False
    is_same_body = name_of(one.body) == name_of(other.body)
    is_same_house = number_of(one.house) == number_of(other.house)
    is_at_odds = is_same_body and not is_same_house if one.role is SITS else is_same_house and not is_same_body
    return is_at_odds and not (one.may_change_chart or other.may_change_chart)
