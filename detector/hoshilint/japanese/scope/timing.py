"""Gives a moving body's fact its time, from the dates that reach its clause."""

from hoshilint.claims import When
from hoshilint.japanese.kinds import PAIRING
from hoshilint.japanese.lexicon import BEFORE_OR_AFTER, DAY_WORDS, EARLY_LIFE, LATER
from hoshilint.japanese.scope.cues import Cue, Cues, Reach
from hoshilint.japanese.scope.events import Date, Timing, timing_of
from hoshilint.japanese.syntax.words import Word, members_of
from hoshilint.relations import LUNATIONS, Relation

_ANY_TIME = When(None, None, inherited=True)
_MOST_INHERITED = 6


def described(clause: Word) -> Word | None:
    """The noun that a relative clause describes, or that of the one which a linking clause leads into."""
    clause = clause.next_clause or clause
    return clause.parent if clause.role == "relative" else None


def is_bygone(clause: Word, timing: Timing) -> bool:
    """Said of a time that the text does not give: 長く山羊座を歩んできました, 逆行する前に."""
    if timing.when is not None and not timing.when.inherited:
        return False
    head = described(clause)
    return (head is not None and head.lemma in BEFORE_OR_AFTER) or _was_going_on(clause) or _is_over(clause)


def _is_over(clause: Word) -> bool:
    """10ハウスを通過しました, 子どものころに蟹座へ進み; but 蟹座に入りました also says where it is now."""
    if any(word.value == "now" for word in clause.walk()):
        return False
    is_past = clause.ending.past and clause.role == "root" and not clause.ending.ongoing
    return (is_past and clause.value in ("passes", "overlap")) or any(map(_is_earlier_time, clause.children))


def _is_earlier_time(word: Word) -> bool:
    return word.kind == "time" and any(part.lemma in EARLY_LIFE for part in word.walk())


def _was_going_on(clause: Word) -> bool:
    """歩んできました, with no 今 and no degree to tie it to the present."""
    end = clause.follower if clause.form == "linking" and clause.follower else clause
    if not (end.ending.past and end.ending.ongoing) or clause.value == "arrive":
        return False
    return not any(word.value == "now" or word.kind == "degree" for word in clause.walk())


def stated_dates(cues: Cues, clause: Word, mention: Word | None) -> list[Cue]:
    """Those of the clause itself, or of its line where that starts with one."""
    if own := _own_dates(cues, clause, mention):
        return own
    last = [cue for cue in cues.within(Reach.SENTENCE, "time") if cue.at < clause.start][-1:]
    day = described(clause)
    if day and day.lemma in DAY_WORDS and day.role == "root":  # 29日ごろ、…向かい合う日です
        return last
    return _line_date(cues, last[0].at if last else None) if clause.role == "root" else []


def _own_dates(cues: Cues, clause: Word, mention: Word | None) -> list[Cue]:
    """The clause's date comes before the noun's, but for a lunation: 19日の新月."""
    on_clause = cues.on(clause, Reach.CLAUSE, "time")
    if mention is None or mention.root is not clause.root:
        return on_clause
    on_noun = cues.on(mention, Reach.PHRASE, "time")
    return (on_noun or on_clause) if mention.value in LUNATIONS else (on_clause or on_noun)


def _line_date(cues: Cues, last_at: int | None) -> list[Cue]:
    """The date that labels the line, unless the sentence has given another since, at `last_at`."""
    labels = [cue for cue in cues.within(Reach.LINE, "time") if not cue.inferred or cue.at == last_at]
    return labels[-1:] if labels and (last_at is None or last_at <= labels[-1].at) else []


def timings(
    cues: Cues, relation: Relation | None, clause: Word, mention: Word | None, *, is_main: bool
) -> list[Timing]:
    """Usually one. `is_main` if the clause's predicate states the fact, which a noun phrase only presupposes."""
    stated = stated_dates(cues, clause, mention)
    dates = _dates_in(stated)
    if not dates:
        is_present = bool(stated) and not _is_happening(clause)
        return [Timing(None if is_present else _inherited(cues, clause))]
    dates = [date for date in dates if not date.is_deictic] or dates  # 今月は、10日に… is dated by the narrower.
    if not is_main:
        return [Timing(_any_of(dates)._replace(inherited=True))]
    head = described(clause)
    if head is None or head.value != "date":
        return _stated_timings(dates, relation, clause)
    if head.role == "conjunct":  # 〜となる8月と10月
        listed = _dates_in(
            [cue for word in members_of(head.last_member) for cue in cues.on(word, Reach.PHRASE, "time")]
        )
        if not listed:
            return [Timing(dates[0].when)]
        is_stay = relation in (Relation.IN_SIGN, Relation.IN_HOUSE)  # 月が蟹座に入る12日と13日: it enters only once.
        return [Timing(date.when) if is_stay else timing_of(date, relation, clause) for date in listed]
    return _stated_timings([Date(dates[0].when), *dates[1:]], relation, clause)  # 順行に戻る11日までに


def _dates_in(found: list[Cue]) -> list[Date]:
    return [Date(*cue.value) for cue in found if cue.value.when]


def _any_of(dates: list[Date]) -> When:
    return dates[0].when._replace(others=tuple(date.when for date in dates[1:]))


def _stated_timings(dates: list[Date], relation: Relation | None, clause: Word) -> list[Timing]:
    """3日から24日まで is one stretch of time, and a retrogression's has a station at each end."""
    if [date.particle for date in dates] == ["から", "まで"]:
        date = Date(dates[0].when._replace(last=dates[1].when.last))
    else:
        date = Date(_any_of(dates), dates[0].particle)
    when = date.when
    if relation is Relation.RETROGRADE and when.first and when.last and not date.is_point and date.has_day:
        last = when._replace(first=when.last, context=(when.first, *when.context))
        return [Timing(when._replace(last=when.first), "begins"), Timing(last, "ends")]
    return [timing_of(date, relation, clause)]


def _is_happening(clause: Word) -> bool:
    """入ります or 重なります, as against 入っています or あります."""
    goes_back = (clause.kind, clause.value) == ("move", "loose") and clause.has_child_marked("に")
    return not clause.ending.ongoing and (
        clause.value in ("arrive", "overlap", "ingress", "leave")
        or (goes_back and not clause.ending.past)
        or bool(clause.ending.edge)
        or (clause.is_verb and clause.kind in (*PAIRING, "retrograde"))
    )


def _inherited(cues: Cues, clause: Word) -> When | None:
    """Any of the dates that reach the clause may be meant, and so may the present."""
    found = _reaching_dates(cues, clause)
    is_to_come = _is_happening(clause) and clause.kind not in PAIRING
    if _is_timeless(clause) or (is_to_come and (not found or _says_some_day(clause))):
        found.append(_ANY_TIME)
    return found[0]._replace(inherited=True, others=tuple(found[1:])) if found else None


def _reaching_dates(cues: Cues, clause: Word) -> list[When]:
    found: list[When] = []
    later = () if clause.ending.ongoing else cues.within(Reach.SENTENCE, "time")[::-1]
    for cue in (*later, *cues.around("time", clause.stop)):
        when, particle = cue.value
        if when and when not in found and len(found) < _MOST_INHERITED:
            found.append(when._replace(loose=when.loose or particle == "から"))
        if found and _hides_wider_dates(cue, found[-1], clause):
            break
    return found


def _hides_wider_dates(cue: Cue, when: When, clause: Word) -> bool:
    if cue.reach is Reach.SENTENCE:  # 月初は10室にあり、太陽に重なっています
        return clause.ending.ongoing
    # A day that heads a line or a section is all that it is about.
    return cue.reach in (Reach.LINE, Reach.SECTION) and bool(when.first and when.first.day)


def _is_timeless(clause: Word) -> bool:
    """水星逆行中は, 水星が逆行する時期, 後半は獅子座です; but not この時期."""
    if (clause.value == "during" and clause.role == "argument") or any(w.lemma in LATER for w in clause.children):
        return True
    head = described(clause)
    if head is None or head.kind not in ("time", "anyone") or head.value == "now":
        return False
    return not any(word.kind == "this" for word in head.children)


def _says_some_day(clause: Word) -> bool:
    """やがて10ハウスに入ります."""
    return any(word.kind == "time" and word.value == "any" and not word.mark for word in clause.children)
