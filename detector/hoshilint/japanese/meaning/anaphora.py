"""Nouns that name nothing themselves: pronouns, 部屋, question words and the の of a cleft."""

from hoshilint.japanese.kinds import PAIRING, PLACE_LIKE, RELATIONS, STATES
from hoshilint.japanese.lexicon import EPITHETS, INSIDE
from hoshilint.japanese.meaning import steps
from hoshilint.japanese.meaning.discourse import Discourse
from hoshilint.japanese.meaning.facts import Ref, Sort, of_sort
from hoshilint.japanese.surface.numerals import count_in
from hoshilint.japanese.syntax.words import Word

_COUNTING = ("noun", "pronoun", "star")


def place(discourse: Discourse, word: Word) -> list[Ref]:
    """金星が入る部屋, 同じハウス, 結婚の部屋, or a bare カスプ."""
    if word.value in ("mansion", "nakshatra"):
        if any(child.kind == "locate" for child in word.with_role("relative")):  # 月が宿るナクシャトラ
            return [Ref("nakshatra", None, word)]
        if any(child.kind == "this" for child in word.children):
            return discourse.recall(discourse.nakshatra)
    if word.kind == "place":
        return _house_or_sign(discourse, word)
    if (
        word.lemma in INSIDE
        and word.mark == "に"
        and discourse.house_age <= 1
        and [c.kind for c in word.children] == ["this"]
    ):
        return of_sort(discourse.last_house(), "house")  # その中に
    is_bare_cusp = word.value == "cusp" and all(child.kind == "this" for child in word.children)
    return discourse.last_house() if is_bare_cusp else []


def _house_or_sign(discourse: Discourse, word: Word) -> list[Ref]:
    sort: Sort = "sign" if word.value == "sign" else "house"
    if any(child.kind in RELATIONS or _acts_there(child) for child in word.with_role("relative")):
        return [Ref(sort, None, word)]
    if word.value == "house" and (stepped := steps.house(discourse, word)):
        return stepped
    for child in reversed(word.children):  # この恋の部屋 is named by its theme.
        if child.kind == "this" and _can_point_back(discourse, word):
            known = discourse.recall(discourse.sign) if sort == "sign" else discourse.last_house()
            return _same(discourse, word, sort, known) if child.value == "same" else known
        if _is_epithet(child, word):
            first, *others = (Ref("house", str(house), word, lead=child) for house in EPITHETS[child.lemma])
            return [first.copy(rivals=tuple(others))]
    return []


def _can_point_back(discourse: Discourse, place: Word) -> bool:
    """Not 彼と同じ星座 or その手前のハウス; and この場所 only under a heading about a house."""
    is_compared = any(w.kind == "landmark" or (w.kind, w.mark) == ("scope", "と") for w in place.children)
    is_same = any(child.value == "same" for child in place.children)
    return not is_compared and (place.value != "any" or is_same or bool(discourse.sections[-1].house))


def _same(discourse: Discourse, word: Word, sort: Sort, known: list[Ref]) -> list[Ref]:
    """同じハウス is the one that is known, or else wherever the last subject is."""
    if _has_plural_subject(word):
        return []
    if not known or known[0].guessed or _is_no_seat(discourse, known[0]):
        return [Ref(sort, None, word, alongside=body) for body in discourse.last_subject()[:1]]
    if discourse.has_subject:
        return known
    return [ref.copy(alongside=next(iter(discourse.last_subject()), None)) for ref in known]


def _is_no_seat(discourse: Discourse, known: Ref) -> bool:
    """A house that was only aspected, or an angle that the text has left for a body."""
    is_left = known.sort == "angle" and bool(of_sort(discourse.last_subject(), "body"))
    return is_left or known.word.parent_kind == "aspect"


def _has_plural_subject(place: Word) -> bool:
    """両者が同じ室で: the same as each other's."""
    siblings = place.parent.children if place.parent and place.role == "argument" else []
    has_two_charts = any(word.kind == "scope" and word.with_role("conjunct") for word in siblings)  # D1とD9で
    return has_two_charts or any(word.value == "group" and word.mark in ("が", "は") for word in siblings)


def _is_epithet(theme: Word, place: Word) -> bool:
    """結婚の部屋."""
    return theme.lemma in EPITHETS and theme.mark == "の" and place.value == "house" and not theme.children


def _acts_there(clause: Word) -> bool:
    """火星が働いている場所."""
    marks = {(child.kind, child.mark) for child in clause.children}
    return clause.ending.ongoing and ("body", "が") in marks and not any(mark in ("を", "に") for _, mark in marks)


def pronoun(discourse: Discourse, word: Word, given: list[Ref]) -> list[Ref]:
    if word.value in ("former", "latter"):
        return _former_or_latter(discourse, word, given)
    return given or _PRONOUNS.get(word.value, _it)(discourse, word)


def _former_or_latter(discourse: Discourse, word: Word, given: list[Ref]) -> list[Ref]:
    """前者, 後者."""
    if word.value == "former" or discourse.age(discourse.pair) > 1:
        among = discourse.pair.refs if discourse.is_current(discourse.pair) else []
        discourse.pair = discourse.mention(given or among or _two_houses(discourse, word) or group(discourse, word))
    pair = given or discourse.pair.refs
    return [pair[word.value == "latter"]] if len(pair) == 2 else []


def _two_houses(discourse: Discourse, word: Word) -> list[Ref]:
    """前者を支配し, 後者に入る; or wherever there are no two bodies to mean."""
    is_place = word.mark in ("を", "に", "で") and word.parent_kind in ("rule", "locate")
    return discourse.last_two_houses(past_bodies=is_place or len(discourse.recent_bodies([])) < 2)


def _answer(discourse: Discourse, _: Word) -> list[Ref]:
    """答えは."""
    return discourse.asked.refs if discourse.age(discourse.asked) <= 1 else []


def _there(discourse: Discourse, word: Word) -> list[Ref]:
    """ここに, そこの支配星. ここでは and そこで are mostly figures of speech."""
    head = word.parent.kind if word.parent else None
    if word.mark == "の" and head == "ruler":
        return of_sort(discourse.owners(), "house", "angle", "sign")
    if word.form or _joins_figure(word.root):
        return []
    houses = [ref for ref in discourse.last_house() if word.mark == "に" or not ref.guessed]
    if word.mark not in ("で", "から"):
        return houses
    sites = _fresh_sites(discourse, is_state=head in STATES)
    return [ref for ref in houses if ref.value in sites]


def _joins_figure(clause: Word) -> bool:
    """そこへ太陽が加わって、Tスクエアができる."""
    return clause.value == "arrive" and any(word.kind == "pattern" for word in (clause.follower or clause).walk())


def _fresh_sites(discourse: Discourse, *, is_state: bool) -> list[str | None]:
    """Where something has just been put. Before a state (ここで逆行している), the house in question too."""
    mentions = (discourse.site, discourse.house) if is_state else (discourse.site,)
    return [value for mention in mentions if discourse.age(mention) <= 1 for value in mention.values]


def _both(discourse: Discourse, word: Word) -> list[Ref]:
    """両者, どちらも."""
    if word.parent and any(other.kind == "place" and other.is_subject for other in word.parent.children):
        return []  # サインはどちらも蟹座
    is_part = any(child.mark == "の" for child in word.children)  # 前の二つ
    return [] if is_part else group(discourse, word)


def _it(discourse: Discourse, word: Word) -> list[Ref]:
    """これ, それ."""
    if discourse.is_about_house and word.mark in ("は", "が", "を", "の", "も"):
        return discourse.recall(discourse.house, discourse.subject)
    if word.mark in ("を", "に", "と"):
        return other_than_subject(discourse, word)
    is_distant = discourse.age(discourse.subject) > 2  # It more likely means what has been said since.
    return [ref.copy(guessed=True) if is_distant else ref for ref in discourse.last_subject()]


def other_than_subject(discourse: Discourse, word: Word) -> list[Ref]:
    """The last subject, unless that is its own clause's: 木星がこれを照らす, 太陽はそのそばに."""
    return discourse.subjects_before(discourse.subject.refs) if _acts_on(discourse, word) else discourse.last_subject()


def _acts_on(discourse: Discourse, word: Word) -> bool:
    clause = word.root
    has_own = any(child.is_subject and child.start > word.start for child in clause.children)
    return discourse.has_subject and not has_own and clause.kind in (*PAIRING, "look", "locate", "verb")


_PRONOUNS = {"answer": _answer, "place": _there, "group": _both}


def asked(discourse: Discourse, word: Word) -> Ref:
    """どの星, どこ: an unknown, which the answer will name."""
    sorts: dict[str, Sort] = {"house": "house", "sign": "sign"}
    unknown = Ref(sorts.get(word.value, "body"), None, word)
    discourse.asked = discourse.mention([unknown])
    return unknown


def cleft(word: Word) -> Ref:
    """The の of 〜のは stands for the same sort of thing as the noun that its clause ends in."""
    focus = word.parent
    is_place = focus is not None and focus.kind in PLACE_LIKE
    if focus is not None and is_place:
        is_place = not any(part.kind == "body" and not part.mark and part.start > word.end for part in focus.walk())
    return Ref("house" if is_place else "body", None, word)


def is_fact(cleft: Word) -> bool:
    """木星とトラインを結んでいるのは恵みです: the の stands for the fact, and for no body."""
    is_aspect = cleft.kind == "cleft" and any(clause.kind == "aspect" for clause in cleft.with_role("relative"))
    return is_aspect and cleft.parent_kind == "noun" and not cleft.root.has_child_in(("body", "star"))


def counts(words: list[Word]) -> set[int]:
    """The numbers that these words give: 二つ, 3天体."""
    found = (count_in(word.value if word.kind == "star" else word.lemma) for word in words if word.kind in _COUNTING)
    return {count for count in found if count is not None}


def _is_said_of_two(body: Word) -> bool:
    """金星は、あなたが双子座で彼が天秤座: どちらも then means the two people."""
    clauses = (body.root, body.root.follower or body.root)
    return len({word.value for clause in clauses for word in clause.children if word.kind == "scope"}) > 1


def group(discourse: Discourse, word: Word) -> list[Ref]:
    """両者, この二つ: the last list, or else the last two bodies."""
    if discourse.is_about_house and len(discourse.house.refs) > 1:
        return discourse.house.refs
    is_partner, numbers = _is_partner(word), counts(list(word.walk()))
    if not is_partner and numbers <= {2} and (here := _two_subjects(discourse)):
        return here
    bodies = discourse.recent_bodies(apart_from=discourse.subject.refs if is_partner else [])
    listed = discourse.last_list()
    if listed and bodies and listed[-1].value == bodies[-1].value:
        return listed if numbers <= {len(listed)} else []
    if len(bodies) > 2 and numbers == {len(bodies)}:  # これらの3天体
        return bodies
    return _last_two(word, bodies) if numbers <= {2} else []


def _is_partner(word: Word) -> bool:
    """土星はこの二つと: the subject is not one of them."""
    siblings = word.parent.children if word.parent else []
    return word.mark in ("と", "に") and any(other.is_subject and other.start < word.start for other in siblings)


def _two_subjects(discourse: Discourse) -> list[Ref]:
    """The subjects of this sentence, if they are two named bodies."""
    here = of_sort(discourse.subjects_here(), "body")
    return here if len(here) == 2 and all(ref.value for ref in here) and _differ(*here) else []


def _differ(one: Ref, other: Ref) -> bool:
    """あなたの月 and 彼の月 are two."""
    return one.value != other.value or any(word.kind == "scope" for word in other.word.children)


def _last_two(word: Word, bodies: list[Ref]) -> list[Ref]:
    if len(bodies) < 2:
        return []
    if word.kind == "pronoun" and _is_said_of_two(bodies[-1].word):
        return bodies[-1:]
    return [ref.copy(guessed=len(bodies) > 2) for ref in bodies[-2:]]
