"""A house that is given by stepping from the last one named: その真向かいのハウス, ひとつ手前の部屋."""

from hoshilint.japanese.lexicon import STEPS
from hoshilint.japanese.meaning.discourse import Discourse
from hoshilint.japanese.meaning.facts import Ref
from hoshilint.japanese.surface.numerals import count_in
from hoshilint.japanese.syntax.words import Word


def house(discourse: Discourse, room: Word) -> list[Ref]:
    """Nothing where the step is from a body, or the room is named beside it: 向かいの部屋、7室."""
    step = next((word for word in room.children if word.lemma in STEPS), None)
    if step is None or room.aside or room.parent_kind == "house" or discourse.house_age > 1:
        return []
    inner = [word for word in room.walk() if word is not room and word is not step and word.kind != "this"]
    counts = [count for word in inner if (count := count_in(word.lemma))]
    start = discourse.last_named_house()
    if start is None or not start.value or start.origin or any(w.kind in ("body", "angle", "house") for w in inner):
        return []
    number = (int(start.value) - 1 + STEPS[step.lemma] * (counts[0] if counts else 1)) % 12 + 1
    return [Ref("house", str(number), room, guessed=discourse.house_age > 0, lead=step)]
