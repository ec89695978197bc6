"""Finds the people whom a text names: by an honorific, by a letter, or by a name that the caller knows."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from hoshilint.claims import Person
from hoshilint.common.patterns import deferred
from hoshilint.japanese.lexicon import ACQUAINTANCES, HONORIFICS, NO_NAMES, SPOUSES, TERMS, any_of
from hoshilint.japanese.lexicon.contexts import BEFORE_OTHER, HONORIFIC, TRADE, YOU
from hoshilint.japanese.surface.terms import Term
from hoshilint.japanese.surface.tokens import morphs

_OPENING = 400
_LONGEST_NAME = 8
_NAME = deferred(
    r"(?:([\u4e00-\u9fff々]{1,3}) )?"
    r"([\u4e00-\u9fff々]{1,5}|[\u30a1-\u30fc]{2,8}|[A-Za-z]{1,8}|[\u3041-\u3096ー]{2,6}) ?$"
)
_PARTICLE = deferred(r"^.*?[はがをにとのもでへや](?=..)")
_LETTER = deferred(
    r"(?<![A-Za-z0-9])(?:Person ?)?([ABC])(?=さん|様|の|[ .]?(?:太陽|月|[水金火木土]星|[天海冥]王星|ASC|MC)|\)| ?[:|])"
)
_RUN = r"(?<![\u4e00-\u9fff\u30a1-\u30fc])(?:[\u4e00-\u9fff]{2,5}|[\u30a1-\u30fc]{2,5})"
_OWNS = r"の(?:太陽|月[はがとに]|.王?星[はがとに])|は.{1,3}座|[はも](?:太陽|月|.王?星)が"
_OWNER = deferred(rf"{_RUN}(?={_OWNS})|(?<=ラグナである){_RUN}")
_ACQUAINTANCE = deferred(
    rf"(?<![\u4e00-\u9fff\u30a1-\u30fc]){any_of(ACQUAINTANCES)}"
    r"(?=の(?:太陽|月[はがとにも]|.王?星[はがとにもの]))"
)
_BEFORE_BARE = deferred(r"(?<![\u4e00-\u9fff\u30a1-\u30fcA-Za-z])")
_AFTER_BARE = deferred(r"(?=の(?:太陽|月|.王?星|[0-9第A-Z]|アセ|ラグ)|は| ?[):|])")
_SPOUSE = deferred(rf"(?<![\u4e00-\u9fff]){any_of(SPOUSES)}(?![\u4e00-\u9fffら])")
_SPOUSE_WITH_CHART = deferred(
    rf"({_SPOUSE.pattern})(?:の|は|が|: ?)(?:太陽|月|.王?星|第?[0-9]|.{{1,3}}座|アセ|ラグ|ASC)"
)
_ALIAS = deferred(r"([ABC])(?:さん|様)? ?[:(=] ?$")

Mention = tuple[int, int, str]  # its span, and the name


@dataclass(slots=True)
class _Named:
    first: int  # where the text first names them
    names: list[str] = field(default_factory=list)
    is_other: bool = False


def find_people(text: str, known: Sequence[str] = ()) -> tuple[tuple[Person, ...], list[Term]]:
    """Each person, and a term for each mention. The first is the client, unless introduced as someone else."""
    mentions = [*_with_honorifics(text), *_letters(text), *_without_honorifics(text), *_acquaintances(text)]
    if not (mentions or known):
        return (), []
    people = _gathered(text, sorted(mentions))
    for name in known:
        if (at := next(_bare_mentions(text, [name]), None)) and not any(_same(name, one.names) for one in people):
            people.append(_Named(at[0], [name]))
    people.sort(key=lambda one: one.first)
    has_client = False
    found = []
    for one in people:
        letter = next((name for name in one.names if name in "ABC"), "")
        is_client = not has_client and (letter == "A" if letter else not one.is_other)
        has_client |= is_client
        found.append(Person(one.names[0], tuple(one.names), is_client, is_certain=bool(letter)))
    return tuple(found), _terms(text, found, mentions)


def find_spouses(text: str) -> tuple[tuple[Person, ...], list[Term]]:
    """彼 and 彼女, or ご主人 and 奥さま, in a text that gives each of them something of a chart."""
    if {SPOUSES[found[1]] for found in _SPOUSE_WITH_CHART.finditer(text)} != {"he", "she"}:
        return (), []
    terms = [Term("scope", f"@{SPOUSES[found[0]]}", *found.span()) for found in _SPOUSE.finditer(text)]
    return (Person("she", is_alias=True), Person("he", is_alias=True)), terms


def _with_honorifics(text: str) -> Iterator[Mention]:
    runs = list(_before_honorifics(text))
    forms = _shortest_forms(text, [found for found, _ in runs])
    for found, end in runs:
        name = next(form for form in forms if found[2].endswith(form))
        is_full = found[1] and name == found[2] and not TRADE.match(found[1])
        yield found.end(2) - len(name), end, f"{found[1]} {name}" if is_full else name


def _before_honorifics(text: str) -> Iterator[tuple[re.Match[str], int]]:
    """Each run of letters that may end in a name, and where its honorific ends."""
    for honorific in HONORIFIC.finditer(text):
        at, end = honorific.span()
        found = _NAME.search(text, max(0, at - _LONGEST_NAME - 4), at)
        if found and _is_name(found[2], text[max(0, found.start(2) - 1) : end]) and not _is_dialect(found, end):
            yield found, end


def _is_dialect(found: re.Match[str], end: int) -> bool:
    """Kana that run on from other words, and never come again, are more likely a dialect's ending."""
    text, run = found.string, found[2]
    return run[0] < "\u30a0" and len(run) >= 5 and text.count(text[found.end(2) - 2 : end]) <= 1


def _shortest_forms(text: str, runs: list[re.Match[str]]) -> list[str]:
    """Kana and kanji run on into the words before a name, so its shortest form is taken for it."""
    forms = sorted({_trimmed(text, found) for found in runs}, key=len)
    whole = {found[2] for found in runs if not text[found.start(2) - 1 : found.start(2)].isalnum()}
    cut_short = {name[1:] for name in whole if name[0] in "ともはの"}  # The と of ともこ is no particle.
    return [*(form for form in forms if form not in cut_short), *whole]


def _without_honorifics(text: str) -> Iterator[Mention]:
    """Where a word owns a planet or has a sign, and the dictionary knows it for a name."""
    runs = [found for found in _OWNER.finditer(text) if not any(found[0].endswith(term) for term in HONORIFICS)]
    counts = Counter(found[0] for found in runs)
    for found in runs:
        parts = [] if found[0] in TERMS else morphs(found[0])
        is_topic = text.startswith("も", found.end())  # アインシュタインも太陽が
        if parts and all(part.is_name for part in parts) and (len(parts) > 1 or counts[found[0]] > 1 or is_topic):
            yield found.start(), found.end(), found[0]


def _acquaintances(text: str) -> Iterator[Mention]:
    """上司の太陽: one who has no name, but has a chart."""
    return ((*found.span(), found[0]) for found in _ACQUAINTANCE.finditer(text))


def _is_name(run: str, whole: str) -> bool:
    is_term = run in TERMS or any(whole[cut:] in TERMS for cut in range(len(whole) - 1))
    return not (
        is_term or (run[-1] == "っ" and len(run) > 3) or run[-2:] in TERMS or run.endswith(NO_NAMES) or TRADE.match(run)
    )


def _trimmed(text: str, found: re.Match[str]) -> str:
    """After a word, kana start with its particle."""
    run, start = found[2], found.start(2)
    follows_word = start > 0 and text[start - 1].isalnum()
    return _PARTICLE.sub("", run) if follows_word and run[0] < "\u30a0" else run


def _letters(text: str) -> list[Mention]:
    found = [(match.start(), match.end(), match[1]) for match in _LETTER.finditer(text)]
    owners = {name for _, end, name in found if text[end] not in ":|)"}
    is_pair = {"A", "B"} <= {name for _, _, name in found} and bool(owners)
    return [mention for mention in found if is_pair and not text.startswith(HONORIFICS, mention[1])]


def _gathered(text: str, mentions: list[Mention]) -> list[_Named]:
    people: list[_Named] = []
    for start, end, name in mentions:
        parts = name.split()
        before = text[max(0, start - 12) : start - (len(parts[0]) + 1) * (len(parts) - 1)]
        names = [*reversed(parts), *([alias[1]] if (alias := _ALIAS.search(before)) else ())]
        # Two people may share a surname.
        one = next((one for one in people if _same(names[0], one.names) or (alias and alias[1] in one.names)), None)
        if one is None:
            people.append(one := _Named(start, is_other=_is_other(text, (start, end, name), before)))
        one.names += [part for part in names if part not in one.names]
    return people


def _is_other(text: str, first: Mention, before: str) -> bool:
    """Whether someone's first mention shows that they are not the client: お相手の健太さん, 健太さんとの相性."""
    start, end, name = first
    comes_late = start > _OPENING and _addresses_reader(text[:_OPENING])
    is_stranger = name not in "ABC" and not text.endswith(HONORIFICS, 0, end) and _addresses_reader(text[:start])
    return (
        name in ACQUAINTANCES
        or comes_late
        or is_stranger
        or text.startswith("との", end)
        or bool(BEFORE_OTHER.search(before))
    )


def _addresses_reader(text: str) -> bool:
    return any(word in text for word in YOU)


def _same(name: str, others: list[str]) -> bool:
    """山田花子 is 山田さん too."""
    pairs = (sorted((name, other), key=len) for other in others)
    return any(
        short == long or (len(short) > 1 and short in (long[: len(short)], long[-len(short) :]))
        for short, long in pairs
    )


def _bare_mentions(text: str, names: Sequence[str]) -> Iterator[tuple[int, int]]:
    """A name with no honorific counts where it stands as a word: before a particle, in brackets or as a label."""
    # One pattern for all of this would be compiled for every report, which takes longer than the search.
    spans = [found.span() for name in names for found in re.finditer(re.escape(name), text)]
    done = 0
    for start, end in sorted(spans, key=lambda span: (span[0], -span[1])):
        if start >= done and _BEFORE_BARE.match(text, start) and _AFTER_BARE.match(text, end):
            yield start, end
            done = end


def _terms(text: str, people: list[Person], mentions: list[Mention]) -> list[Term]:
    labels = {name: f"@{person.label}" for person in reversed(people) for name in person.names}
    terms = {start: Term("scope", labels[name.split()[-1]], start, end) for start, end, name in mentions}
    names = [name for name in labels if name not in ("A", "B", "C")]
    for start, end in _bare_mentions(text, names):
        # 愛 is a word as well as a name.
        if end - start > 1 or text[end] == ")":
            terms.setdefault(start, Term("scope", labels[text[start:end]], start, end))
    return sorted(terms.values(), key=lambda term: term.start)
