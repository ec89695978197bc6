"""The resolver's axis of techniques: the birth chart, the sky, a progression, a return or a division."""

from hoshilint.claims import MOVING, NATAL, PROGRESSED, TRANSIT
from hoshilint.japanese.lexicon import AXES
from hoshilint.japanese.scope.cues import OPEN, Cue, Cues, Reach
from hoshilint.japanese.scope.mentions import Mention, comes_after, narrowest, on_clause, on_phrase
from hoshilint.japanese.scope.motion import Inference, infer, is_forecast, names_month
from hoshilint.japanese.scope.options import Options, is_division

_WHOLE_REPORTS = frozenset((PROGRESSED, "return", "lunar_return", "composite"))
_ANYWHERE = 10**9


def technique(cues: Cues, mention: Mention, home: Options | None) -> Options:
    """`home` is what it had in its own clause, if it is supplied from an earlier one."""
    phrase = on_phrase(cues, "technique", mention)
    if phrase and mention.is_here and _is_obeyed(cues, phrase, mention):
        return _named(cues, phrase, mention)
    cue = narrowest(cues, "technique", mention)
    if cue is phrase or (cue is None and home is None):
        cue = on_clause(cues, "technique", mention.clause)
    if cue and cue.value == "divisional" and len(named := [*filter(is_division, cues.live(Reach.REPORT))]) == 1:
        cue = cue._replace(value=named[0])
    if cue and cue.value not in (NATAL, TRANSIT, OPEN, "divisional") and comes_after(cue, mention):
        return Options(NATAL, (cue.value,))
    if mention.can_move and (inferred := infer(cues, mention, cue)):
        return _as_inferred(cues, mention, inferred, cue, home)
    if cue is None and home:
        return _carried_over(cues, home, mention)
    return _inherited(cues, cue, mention)


def _as_inferred(cues: Cues, mention: Mention, inferred: Inference, cue: Cue | None, home: Options | None) -> Options:
    if inferred is Inference.NATAL:
        is_named = cue is not None and is_division(cue.value) and cue.reach is Reach.CLAUSE and mention.is_main
        return Options(cue.value, remote=(NATAL,)) if cue and is_named else _at_rest(cues, cue)
    sky = _sky(cues, cue, home)
    # A return is cast for one moment, so what happens on a day of its year happens in the sky.
    return _moving(cues, inferred, TRANSIT if sky == "return" and names_month(cues, mention) else sky)


def _is_obeyed(cues: Cues, phrase: Cue, mention: Mention) -> bool:
    if phrase.value == NATAL:
        return not _turns_elsewhere(cues, mention)
    return phrase.value not in MOVING or mention.can_move or mention.is_angle


def _turns_elsewhere(cues: Cues, mention: Mention) -> bool:
    """出生図の水星は、D9では蠍座です."""
    if not mention.is_main or mention.is_far or mention.is_paired:
        return False
    return any(cue.value != NATAL for cue in cues.on(mention.clause, Reach.CLAUSE, "technique"))


def _named(cues: Cues, phrase: Cue, mention: Mention) -> Options:
    """トランジットの木星; but in 出生図の4ハウスの木星 it may be passing through."""
    is_loose = phrase.inferred and (mention.is_paired or phrase.value == NATAL) and mention.can_move
    return Options(phrase.value, _live(cues, phrase.value) if is_loose else (), stated=not is_loose)


def _carried_over(cues: Cues, home: Options, mention: Mention) -> Options:
    if mention.faces_natal and home.value == NATAL:
        return home._replace(rivals=_distinct(*home.rivals, *_live(cues, NATAL)))
    return home if mention.can_move or home.value not in MOVING else Options(NATAL)


def _sky(cues: Cues, cue: Cue | None, home: Options | None) -> str:
    """What moves here: the sky, unless the passage is about progressions."""
    for known in (home, cue, *cues.around("technique", _ANYWHERE)):
        if known and known.value not in (NATAL, OPEN):
            return known.value
    if cues.is_live(PROGRESSED, Reach.PARAGRAPH):
        return PROGRESSED
    return "return" if cues.is_live("return", Reach.REPORT) and not cues.is_live(TRANSIT, Reach.SECTION) else TRANSIT


def _at_rest(cues: Cues, cue: Cue | None) -> Options:
    """あなたの月 is in any chart but the sky."""
    value = NATAL
    if cue and cue.value not in (*MOVING, OPEN) and not (cue.value == "composite" and cue.inferred):
        value = cue.value
    fixed = [name for name in _live(cues, value) if name != TRANSIT]
    divisions = tuple(filter(is_division, fixed)) if value == NATAL else ()
    return Options(value, tuple(name for name in fixed if name not in divisions), divisions)


def _moving(cues: Cues, inferred: Inference, sky: str) -> Options:
    others = tuple(name for name in _live(cues, sky) if name != NATAL)
    if sky not in MOVING:  # 今年, in a reading of a return, is the return.
        others = (*others, TRANSIT)
    match inferred:
        case Inference.SURE:
            return Options(sky, others)
        case Inference.MOVING:
            return Options(sky, others, remote=(NATAL,))
        case Inference.LIKELY:
            return Options(sky, (NATAL, *others))
    return Options(NATAL, (sky, *others), unsure=True)


def _inherited(cues: Cues, cue: Cue | None, mention: Mention) -> Options:
    value = NATAL if cue is None or cue.value == OPEN else cue.value
    if value in MOVING and not mention.can_move:
        return Options(NATAL)
    live = _rivals(cues, value, mention)
    if cue is None:
        return _natal(cues, live, mention, lingering=_lingering(cues))
    if mention.is_far and value != NATAL:
        return _far_end(value, live)
    if cue.reach <= Reach.LINE and not cue.inferred:
        return Options(value, stated=True, remote=live if cue.reach > Reach.CLAUSE else ())
    return _natal(cues, live, mention) if value == NATAL else _of_passage(cues, cue, live)


def _rivals(cues: Cues, value: str, mention: Mention) -> tuple[str, ...]:
    """The other techniques that are live, without the moving ones for what stands still."""
    live = _live(cues, value)
    is_still = mention.is_far and not (mention.faces_natal or is_forecast(cues) or value in MOVING)
    return live if mention.can_move and not is_still else tuple(name for name in live if name not in MOVING)


def _far_end(value: str, live: tuple[str, ...]) -> Options:
    """トランジットでは土星が月に重なる: the Moon may be the birth chart's, and under a moving sky most likely is."""
    if value in MOVING:
        return Options(NATAL, tuple(name for name in (value, *live) if name != NATAL))
    return Options(value, _distinct(NATAL, *live))


def _of_passage(cues: Cues, cue: Cue, live: tuple[str, ...]) -> Options:
    """A heading such as ナヴァムシャ has no rival in a section that never speaks of the birth chart."""
    if cue.reach is Reach.SECTION and cue.value not in MOVING and not cues.is_live(NATAL, Reach.SECTION):
        return Options(cue.value, remote=(NATAL,))
    return Options(cue.value, _distinct(NATAL, *live))


def _natal(cues: Cues, live: tuple[str, ...], mention: Mention, lingering: tuple[str, ...] = ()) -> Options:
    rivals = _distinct(*lingering, *live)
    remote = [name for name in MOVING if mention.can_move and name not in rivals and cues.is_live(name, Reach.REPORT)]
    return Options(NATAL, rivals, tuple(sorted(remote)), unsure=bool(lingering))


def _lingering(cues: Cues) -> tuple[str, ...]:
    """The return or the division that the last paragraph ended in."""
    before = [cue.value for cue in cues.last_paragraph if cue.axis == "technique"]
    return tuple(name for name in before[-1:] if name != NATAL and name not in MOVING)


def _live(cues: Cues, apart_from: str) -> tuple[str, ...]:
    """Those of this section, and those that a whole report is about."""
    live = cues.live(Reach.SECTION) | (cues.live(Reach.REPORT) & _WHOLE_REPORTS)
    if is_forecast(cues):
        live.add(TRANSIT)
    names = {name for name in live if (_is_near(cues, name) if is_division(name) else AXES.get(name) == "technique")}
    names.add(NATAL)
    return tuple(sorted(names - {apart_from, "divisional"}))


def _is_near(cues: Cues, name: str) -> bool:
    """In this paragraph or the last."""
    return cues.is_live(name, Reach.PARAGRAPH) or any(
        cue.axis == "technique" and cue.value == name for cue in cues.last_paragraph
    )


def _distinct(*names: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(names))
