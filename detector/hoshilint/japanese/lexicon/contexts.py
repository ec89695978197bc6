"""What surface/ looks for beside a term or a name. contexts.toml says what each is for."""

import re

from hoshilint.common.patterns import deferred
from hoshilint.japanese.lexicon.tables import listed, load

_tables = load("contexts.toml")


def _words(name: str) -> tuple[str, ...]:
    return tuple(_tables["words"][name].split())


def _pattern(name: str) -> re.Pattern[str]:
    return deferred(_tables["patterns"][name])


COUNTS = {word: int(count) for word, count in listed(_tables["counts"])}

AFTER_TERM = _words("after_term")
BEFORE_DEGREE = _words("before_degree")
BEFORE_TERM = _words("before_term")
DEGREE_HEADERS = _words("degree_header")
LORD = _words("lord")
PADA_HEADERS = _words("pada_header")
RISING = _words("rising")
ROOM = _words("room")
SHORT_FOR_YOGA = _words("short_for_yoga")
SURELY_YOGA = _words("surely_yoga")
YOGA_SUFFIXES = _words("yoga")
YOU = _words("you")

AFTER_ORB = _pattern("after_orb")
ANSWER = _pattern("answer")
AS_SUBJECT = _pattern("as_subject")
AT_MOST = _pattern("at_most")
BEFORE_ORB = _pattern("before_orb")
BEFORE_OTHER = _pattern("before_other")
BEFORE_QUALITY = _pattern("before_quality")
BIRTH = _pattern("birth")
CAPTION = _pattern("caption")
HONORIFIC = _pattern("honorific")
LORD_AS_NOUN = _pattern("lord_as_noun")
NEAR_PHASE = _pattern("near_phase")
POINTING_BACK = _pattern("pointing_back")
RETRACTION = _pattern("retraction")
ROUGHLY = _pattern("roughly")
RULERSHIP = _pattern("rulership")
TRADE = _pattern("trade")
