"""Which body rules a house and which sits in it, where a passage about rulers says so in words that no rule knows."""

from hoshilint.claims import Voice
from hoshilint.japanese.meaning.ledger import Ledger
from hoshilint.japanese.meaning.ties import misreadings, roles
from hoshilint.japanese.meaning.ties.completion import Completion
from hoshilint.japanese.meaning.ties.passage import RULES, Passage
from hoshilint.japanese.syntax.words import Word

_MOST_HOUSES = 12


def settle(ledger: Ledger) -> tuple[Word, Word] | None:
    """Completes and weighs the sentence's ties. Returns a word for ruling and a house, if those are still unread."""
    if not ledger.words or ledger.discourse.in_cell or ledger.voices.sentence.voice is not Voice.ASSERTED:
        return None
    sentences = ledger.passage
    words = [word for sentence in sentences for word in sentence.words]
    if not any(map(roles.is_ruling, words)) or sum(word.kind == "house" for word in words) > _MOST_HOUSES:
        return None
    passage = Passage(sentences)
    left = Completion(ledger, passage).run()
    misreadings.note(passage, is_whole=not left, jyotish=ledger.jyotish)
    return _unread(passage, left)


def _unread(passage: Passage, left: list[Word]) -> tuple[Word, Word] | None:
    """Only where the passage names a body that rules nothing, and a house that nothing rules."""
    title = next((word for word in left if word.is_term and roles.is_ruling(word) and not roles.is_topic(word)), None)
    near = [word for word in passage.here if word.kind == "house" or word.value in ("former", "latter")]
    if title is None or not near or any(word.kind == "asking" for word in passage.here):
        return None
    idle = [body for body in passage.bodies(passage.words) if body.value and not passage.houses_of(body, RULES)]
    if idle and any(passage.is_open(RULES, idle[0], passage.counted(house)) for house in passage.houses):
        return title, min(near, key=lambda word: abs(word.start - title.start))
    return None
