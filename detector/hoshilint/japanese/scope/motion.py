"""Finds the transits that no word marks as such: 5月に土星が10ハウスに入ります."""

from enum import Enum, auto

from hoshilint.claims import MOVING, NATAL, PROGRESSED, TRANSIT
from hoshilint.japanese.kinds import PAIRING, PLACE_LIKE, RULING
from hoshilint.japanese.lexicon import BEING_BORN, DAY_WORDS, ENTERING, RETURNS
from hoshilint.japanese.scope.cues import Cue, Cues, Reach
from hoshilint.japanese.scope.mentions import Mention
from hoshilint.japanese.scope.timing import described, stated_dates
from hoshilint.japanese.syntax.words import Word

# A forecast names these without saying that they are transiting.
SLOW_BODIES = ("jupiter", "saturn", "uranus", "neptune", "pluto", "north_node", "south_node", "chiron")


class Inference(Enum):
    SURE = auto()
    MOVING = auto()
    LIKELY = auto()
    POSSIBLE = auto()
    NATAL = auto()


def is_forecast(cues: Cues) -> bool:
    return cues.is_live("forecast", Reach.REPORT) or cues.is_live("forecast", Reach.SECTION)


def infer(cues: Cues, mention: Mention, cue: Cue | None) -> Inference | None:
    """What the clause's verb and dates suggest of a body that no cue of its own settles. `cue` is the wider one."""
    clause, is_owned = mention.clause, _is_owned(cues, mention)
    if mention.is_main and not mention.is_far and (_moves(clause) or _goes_on_moving(clause)):
        return _from_verb(cues, mention, is_owned=is_owned)
    is_now = mention.is_main and not mention.is_far and any(word.value == "now" for word in clause.children)
    if is_owned:  # あなたの支配星の水星が、いま…
        return Inference.LIKELY if is_now and _is_called_ruler(mention.word) else Inference.NATAL
    if is_now and clause.kind == "retrograde" and cue is None:
        return Inference.SURE
    if _has_path(clause) and cues.is_live(TRANSIT, Reach.PARAGRAPH):
        return Inference.MOVING
    is_had = mention.word is not None and (mention.word.parent_kind, mention.word.mark) == ("have", "を")
    if (is_had or (mention.is_main and clause.kind == "have")) and not is_now:  # 10ハウスに月を持つ
        return Inference.NATAL
    if cue is not None and cue.reach <= Reach.SENTENCE and not cue.inferred:
        return None
    return _from_dates(cues, mention, cue)


def _from_verb(cues: Cues, mention: Mention, *, is_owned: bool) -> Inference:
    """土星が10ハウスを通過します; but インド式では11室に移る may only compare two traditions."""
    verb = mention.clause.value
    if not is_owned and (verb == "passes" or verb in RETURNS or is_forecast(cues) or is_dated(cues, mention)):
        return Inference.SURE
    is_compared = verb == "ingress" and {"western", "jyotish"} <= cues.live(Reach.REPORT)
    return Inference.POSSIBLE if is_compared else Inference.LIKELY


def _from_dates(cues: Cues, mention: Mention, cue: Cue | None) -> Inference | None:
    word = mention.word
    if mention.is_here and cues.on(word, Reach.PHRASE, "time"):  # 今年の木星
        return Inference.SURE if is_forecast(cues) else Inference.LIKELY
    if mention.is_far:
        return Inference.POSSIBLE if mention.is_here and is_dated(cues, mention) else None
    if _is_called_ruler(word) and not stated_dates(cues, mention.clause, word):
        return None
    return _from_time(cues, mention, cue) if mention.is_main else _from_main_clause(cues, mention)


def _from_main_clause(cues: Cues, mention: Mention) -> Inference | None:
    """獅子座の木星が10ハウスを通過: a body is what its own clause makes it."""
    clause = _clause_about(mention.word)
    if clause is None or (clause is mention.clause and mention.is_main):
        return Inference.POSSIBLE if is_dated(cues, mention) else None
    outer = mention._replace(clause=clause, is_main=True)
    if _moves(clause) or _from_time(cues, outer, None) in (Inference.SURE, Inference.MOVING, Inference.LIKELY):
        return Inference.LIKELY
    return None


def _from_time(cues: Cues, mention: Mention, cue: Cue | None) -> Inference | None:
    clause, head = mention.clause, described(mention.clause)
    if head is not None and (head.kind == "time" or head.value == "when"):
        if head.value == "now" and clause.ending.ongoing:  # 海王星が月にトラインを送っている今は
            return Inference.SURE
        return Inference.LIKELY if _marks_out_time(clause, head) else None
    is_day = head is not None and head.lemma in DAY_WORDS and _can_happen(clause) and not is_dated(cues, mention)
    if is_day or _says_while(clause) or (_arrives(clause) and cues.is_live(PROGRESSED, Reach.PARAGRAPH)):
        return Inference.LIKELY
    if is_dated(cues, mention):
        return _from_own_date(cues, mention)
    return _from_neighbours(cues, mention, cue) if mention.is_here else None


def _from_own_date(cues: Cues, mention: Mention) -> Inference:
    """A month or a day makes it sure, but for an aspect, where either end may be the moving one."""
    if names_month(cues, mention):
        return Inference.LIKELY if mention.is_paired and not mention.faces_natal else Inference.SURE
    is_stated = bool(stated_dates(cues, mention.clause, mention.word))
    return Inference.SURE if is_stated and _is_sky_live(cues) and not mention.is_paired else Inference.LIKELY


def names_month(cues: Cues, mention: Mention) -> bool:
    """Or a day, in its own clause."""
    own = (cue.value.when for cue in stated_dates(cues, mention.clause, mention.word))
    return any(when and (day := when.first or when.last) and (day.month or day.day) for when in own)


def _from_neighbours(cues: Cues, mention: Mention, cue: Cue | None) -> Inference | None:
    """With no date: from the clause around it, from the other end of its aspect, or from the passage."""
    clause = mention.clause
    if clause.role == "relative" and clause.parent is mention.word and (outer := _from_main_clause(cues, mention)):
        return outer
    is_cued = cue is not None and cue.value in MOVING
    if not mention.faces_natal:
        return None if is_cued else _from_passage(cues, mention)
    if is_cued or _is_sky_live(cues):
        return Inference.MOVING if is_cued or not _is_beside_earlier(clause) else Inference.LIKELY
    return Inference.POSSIBLE if cues.is_live(NATAL, Reach.SENTENCE) else None


def _is_beside_earlier(clause: Word) -> bool:
    """すぐそばに火星もある and 水星がこれに合となる may go on about the chart of the sentence before."""
    pointing = (word for word in clause.children if word.value in ("beside", "thing"))
    return any(not word.has_child_in(("body", "angle")) for word in pointing)


def _from_passage(cues: Cues, mention: Mention) -> Inference | None:
    """Beside a transit or under a date, a body that is not called natal may be another."""
    clause, is_near = mention.clause, cues.is_live(TRANSIT, Reach.PARAGRAPH)
    if cues.is_live("period", Reach.LINE) or (cues.is_about_birth and not is_near):
        return None
    dates = [cue for cue in cues.around("time", clause.stop) if _dates_passage(cue)]
    if not (dates or _is_sky_live(cues)):
        return None
    headed = [cue for cue in dates if cue.reach in (Reach.LINE, Reach.SECTION) and cue.value.when]
    if _is_under_date(cues, headed):
        return Inference.LIKELY
    return _from_pace(mention, is_live=_is_sky_live(cues), is_headed=bool(headed)) or (
        Inference.POSSIBLE if is_near else None
    )


def _from_pace(mention: Mention, *, is_live: bool, is_headed: bool) -> Inference | None:
    """A slow body and a verb of happening each hint at the sky: 土星が10ハウスに入ります."""
    clause = mention.clause
    is_slow = mention.word is not None and mention.word.value in SLOW_BODIES
    is_event = _can_happen(clause) and not clause.ending.stative
    if is_slow and is_event and (is_live or clause.value == "arrive"):
        return Inference.LIKELY
    return Inference.POSSIBLE if (is_live or is_headed) and (is_slow or is_event) else None


def _is_sky_live(cues: Cues) -> bool:
    return is_forecast(cues) or cues.is_live(TRANSIT, Reach.PARAGRAPH)


def _dates_passage(cue: Cue) -> bool:
    """Not an age, nor a mere 今 in a heading."""
    return not _is_age(cue) and (cue.value.when is not None or cue.reach < Reach.SECTION)


def _is_under_date(cues: Cues, headed: list[Cue]) -> bool:
    """Its own line or section is headed by a day or, in a forecast, by any date."""
    if not any(cue.reach is Reach.LINE or cue in cues.within(Reach.SECTION, "time") for cue in headed):
        return False
    return is_forecast(cues) or any(cue.value.when.first and cue.value.when.first.day for cue in headed)


def _is_owned(cues: Cues, mention: Mention) -> bool:
    """あなたの月."""
    return mention.is_here and any(not cue.inferred for cue in cues.on(mention.word, Reach.PHRASE, "person"))


def _is_called_ruler(word: Word | None) -> bool:
    """支配星の木星, 7ハウスを支配する木星."""
    return word is not None and any(part.kind in RULING for part in (word, *word.children))


def _clause_about(word: Word | None) -> Word | None:
    """The clause that has the word, or its list, as its subject."""
    if word is None:
        return None
    last = word.last_member
    return last.parent if last.role == "argument" and (last.is_subject or last.mark in ("", "の")) else None


def _has_path(clause: Word) -> bool:
    """11ハウスを逆行中の土星."""
    return clause.kind == "retrograde" and any(w.mark == "を" and w.kind in PLACE_LIKE for w in clause.children)


def _marks_out_time(clause: Word, head: Word) -> bool:
    """水星逆行の時期, 木星が10ハウスに来た時."""
    return _can_happen(clause) or clause.kind == "retrograde" or (head.kind == "time" and head.value != "now")


def _says_while(clause: Word) -> bool:
    """水星逆行中は."""
    return clause.value == "during" and clause.role == "argument" and clause.mark in ("は", "に")


def _arrives(clause: Word) -> bool:
    """入ります, as against 入っています."""
    return clause.value == "arrive" and not clause.ending.stative


def _goes_on_moving(clause: Word) -> bool:
    """火星は逆行しながら獅子座を通過する."""
    after = clause.follower
    if after is None or clause.form != "linking":
        return False
    is_backing = clause.kind == "retrograde" and after.kind == "move"  # 逆行して、蟹座へ戻る
    if not is_backing and (after.value != "passes" or clause.punctuation):
        return False
    return not any(child.is_subject or child.kind in ("time", "scope") for child in after.children)


def _moves(clause: Word) -> bool:
    """Finished, some verbs can tell of a natal place: 支配星が7室に回っている."""
    if clause.ending.edge or clause.value == "double" or clause.value in RETURNS:
        return True
    is_settled = clause.ending.stative and (clause.value == "loose" or clause.lemma in ENTERING)
    return clause.kind == "move" and not is_settled and clause.lemma not in BEING_BORN


def is_dated(cues: Cues, mention: Mention) -> bool:
    if cues.is_live("period", Reach.LINE):
        return False
    dates = stated_dates(cues, mention.clause, mention.word)
    dates = dates or [cue for cue in cues.within(Reach.SENTENCE, "time") if cue.at < mention.clause.start]
    return not all(map(_is_age, dates))


def _is_age(cue: Cue) -> bool:
    """An age alone tells of a time of life: 30歳からは土星が力を持ちます."""
    when = cue.value.when
    return when is not None and (when.first or when.last).age is not None


def _can_happen(clause: Word) -> bool:
    return clause.value in ("arrive", "overlap") or (clause.is_verb and clause.kind in (*PAIRING, "retrograde"))
