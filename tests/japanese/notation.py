"""Claims in the notation of corpora/wordings/README.md."""

import re

from hoshilint.claims import NATAL, RulerOf, Voice
from hoshilint.japanese import Reader
from hoshilint.relations import FORMS, ROLES
from hoshilint.verify.recording import as_the_text_has_it

VOICES = {Voice.ASSERTED: "", Voice.GENERIC: "?"}
ORDER = list(dict.fromkeys(("subject", "house", "sign", "other", *ROLES)))
CLAIM = re.compile(
    r"(?P<marks>(?:maybe:)?[?~]?!?)(?P<relation>\w+)\((?P<parts>.*)\)"
    r"(?:@(?P<source>[\w.]+)(?:>(?P<target>[\w.]+))?)?(?P<when>.*)"
)


def name(part):
    if isinstance(part, RulerOf):
        return f"L{part.owner}"
    if isinstance(part, tuple):
        return "+".join(sorted(part))
    return f"{round(part, 2):g}" if isinstance(part, float) else str(part)


def date(day):
    shift = day.shift and f"{day.shift[0]}{day.shift[1]:+}"
    age = day.age is not None and f"age{day.age}"
    return "-".join(str(part) for part in (shift, age, day.year, day.month, day.day, day.part) if part)


def time(when):
    """Only a date of the claim's own."""
    if when is None or when.inherited:
        return ""
    return "[" + "..".join(date(day) if day else "" for day in dict.fromkeys((when.first, when.last))) + "]"


def notate(claim, named):
    if claim.relation is None:
        return "unparsed"
    said = claim.said
    source, target = named(claim.source).frame, named(claim.target).frame
    parts = ["from:" * (role == "counted_from") + name(said[role]) for role in ORDER if role in said and role != "step"]
    marks = "maybe:" * bool(claim.doubts) + VOICES.get(claim.voice, "~") + "!" * claim.negated
    charts = f"@{source}>{target}" if source != target else "" if source == NATAL else f"@{source}"
    return in_order(f"{marks}{claim.relation}({','.join(parts)}){charts}{time(claim.source.when)}")


def in_order(written):
    """The two ends of a symmetric relation may be written either way round, each with its chart."""
    match = CLAIM.fullmatch(written)
    if not match or not FORMS[match["relation"]].symmetric:
        return written
    one, other, *more = match["parts"].split(",")
    source, target = match["source"], match["target"]
    if (other, target or "") < (one, source if target else ""):
        one, other = other, one
        source, target = (target, source) if target else (source, None)
    charts = (f"@{source}" if source else "") + (f">{target}" if target else "")
    return f"{match['marks']}{match['relation']}({','.join([one, other, *more])}){charts}{match['when']}"


def expected(written):
    return {in_order(claim) for claim in written.split()}


def claims_in(text, tradition="western", vocabulary=None, *, asks_network=True):
    reading = Reader(text, tradition, vocabulary, asks_network=asks_network).read()
    for claim in reading.claims:
        assert 0 <= claim.start < claim.end <= len(text)
    return {notate(claim, as_the_text_has_it(reading.people)) for claim in reading.claims}
