"""Settles which words are predicates, where the ending alone does not say: の, で, and nouns with none."""

from hoshilint.japanese.kinds import BODY_LIKE, NOMINAL, PLACE_LIKE, RELATIONS
from hoshilint.japanese.lexicon import AXES, DIFFERENCES, FORMAL_NOUNS, KINDS_OF_PERSON
from hoshilint.japanese.syntax.subjects import subject_before
from hoshilint.japanese.syntax.words import Word


def settle(words: list[Word]) -> list[Word]:
    """Returns the words that the tree needs, which leaves the adverbs out."""
    words = _without_adverbs(words)
    for index, word in enumerate(words):
        _settle(word, words[index + 1] if index + 1 < len(words) else None, words, index)
    return _without_adverbs(words)


def _without_adverbs(words: list[Word]) -> list[Word]:
    return [word for word in words if word.kind != "adverb" or word.aside]


def _settle(word: Word, after: Word | None, words: list[Word], index: int) -> None:
    if word.form == "plain":
        word.form = "adnominal" if after and word.punctuation in ("", "comma") else "final"
    _settle_by_kind(word, after, words, index)
    if not word.form and not word.mark and (after is None or word.punctuation == "label"):
        word.form = "final"


def _settle_by_kind(word: Word, after: Word | None, words: list[Word], index: int) -> None:
    if word.kind in RELATIONS and not word.form:
        _settle_relation_noun(word, after, words, index)
    elif word.kind in ("verb", "describe") and word.form == "linking":
        _settle_stem(word)
    elif word.kind in NOMINAL and after and (word.form == "adnominal" or word.mark == "の"):
        _settle_modifier(word, after, words, index)
    elif (
        (word.mark == "に" and _is_contrasted_count(word, words, index))
        or (word.mark == "と" and _sums_up(word, words, index))
        or (word.mark == "で" and _is_copula(word, after, words, index))
    ):
        word.mark, word.form = "", "linking"


def _is_contrasted_count(word: Word, words: list[Word], index: int) -> bool:
    """不動宮が6天体に対し、柔軟宮は1天体."""
    around = words[index - 1 : index + 2 : 2] if index else []
    is_between = len(around) == 2 and all(other.kind == "region" and other.is_subject for other in around)
    return word.kind == "star" and is_between


def _settle_stem(word: Word) -> None:
    if word.is_bare and word.punctuation == "join":  # 学び・伝達
        word.kind, word.form, word.is_verb = "noun", "", False
    elif word.value == "adjective" and not word.punctuation:  # 力強く
        word.kind = "adverb"


def _settle_modifier(noun: Word, head: Word, words: list[Word], index: int) -> None:
    if noun.ending.names and head.lemma in DIFFERENCES:  # 西洋では天秤座、インドでは乙女座という違い
        noun.mark, noun.form = "", "linking"
        return
    if _is_clause(noun, head, subject_before(words, index)):
        noun.mark, noun.form = "", "adnominal"
        return
    noun.mark, noun.form = "の", ""
    if noun.ending.names and _is_nickname(head, noun, words[index + 2 : index + 4]):
        head.kind = "facet"


def _is_nickname(head: Word, noun: Word, rest: list[Word]) -> bool:
    """牡牛座というホーム."""
    can_be_named = noun.kind in PLACE_LIKE or (noun.kind == "body" and head.is_subject)
    return head.kind == "noun" and can_be_named and not any(later.kind == "place" for later in rest)


def _sums_up(word: Word, words: list[Word], index: int) -> bool:
    """The と of 月は3室、火星は9室と、どちらも… ends a clause."""
    if word.punctuation != "comma":
        return False
    if word.kind == "body" and index and (words[index - 1].kind, words[index - 1].mark) == ("house", "に"):
        return [later.value for later in words[index + 1 : index + 2]] == ["group"]  # 10室に月と、どちらも
    if word.kind not in PLACE_LIKE:
        return word.kind == "star" and word.value.isdigit()
    rest, subject = words[index + 1 :], subject_before(words, index)
    is_list = not rest or rest[0].kind in PLACE_LIKE or any(later.kind == word.kind for later in rest)
    return not is_list and subject is not None and subject.kind == "body"


def _settle_relation_noun(word: Word, after: Word | None, words: list[Word], index: int) -> None:
    if _is_turning(word, after):
        word.mark, word.form, word.ending = "", "linking" if after else "final", word.ending._replace(edge="begins")
    elif (word.mark == "で" and not word.ending.topic) or _lacks_its_verb(word, words, index):
        word.mark, word.form = "", "linking"
    elif after and not word.punctuation and word.mark in ("", "の"):
        word.form = "linking" if _is_item(word, after) else "adnominal"
    elif not word.mark:
        word.form = "linking" if after and word.punctuation != "label" else "final"


def _is_turning(word: Word, after: Word | None) -> bool:
    """水星が順行へ。"""
    return word.kind == "retrograde" and word.mark == "に" and (after is None or bool(word.punctuation))


def _is_item(word: Word, after: Word) -> bool:
    """逆行 高揚 and 逆行 7ハウス are items in a row, and the first does not describe the second."""
    is_before_place = word.kind == "retrograde" and after.kind in PLACE_LIKE
    return not word.mark and (after.kind in RELATIONS or bool(word.aside) or is_before_place)


def _lacks_its_verb(word: Word, words: list[Word], index: int) -> bool:
    """月がトラインを、火星がスクエアを送る."""
    if word.kind != "aspect" or not word.is_term or word.punctuation != "comma":
        return False
    if word.mark == "が":
        return _has_twin(word, words[index + 1 :])
    return word.mark in ("を", "と") and subject_before(words, index) is not None


def _has_twin(word: Word, rest: list[Word]) -> bool:
    """…にはトラインが、…にはセクスタイルがある."""
    return any(later.kind == word.kind and later.is_verb for later in rest)


def _is_clause(noun: Word, head: Word, subject: Word | None) -> bool:
    """の and である make a clause (月が蠍座のあなた), or else an apposition (支配星である金星)."""
    if subject is None or subject.kind == noun.kind == "body":
        return noun.ending.as_role
    if _names_a_theme(noun, head):
        return False
    if noun.ending.as_role or (noun.form == "adnominal" and (not head.is_chart_word or head.kind == "cleft")):
        return True
    is_parted = bool(subject.punctuation) and head.mark == "の"  # 土星が、蟹座のあなたの太陽に
    return subject.mark == "が" and (
        (_takes_a_clause(head) and not is_parted)
        or ((noun.kind, noun.punctuation) == ("sign", "comma") and not head.is_chart_word)  # 月が獅子座の、明るい人
        or (head.kind == "noun" and subject.kind == "body" and head.lemma.endswith(KINDS_OF_PERSON))
        or (noun.kind, head.kind) == ("ruler", "house")  # 金星が支配星の7ハウス
        or (subject.kind, noun.kind, head.kind) == ("angle", "sign", "noun")  # ASCが獅子座の要素
    )


def _names_a_theme(noun: Word, head: Word) -> bool:
    """6ハウスという裏方の領域."""
    is_theme = head.kind in ("noun", "place") and head.mark == "の" and head.lemma not in FORMAL_NOUNS
    return noun.ending.names and noun.kind == "house" and is_theme


def _takes_a_clause(head: Word) -> bool:
    """月が蠍座の人, 月が蠍座のあなた, 月が蠍座のため."""
    if head.kind in ("anyone", "cleft") or head.lemma in FORMAL_NOUNS:
        return True
    return head.kind == "scope" and (
        head.value[0] == "@" or AXES.get(head.value) == "person" or head.mark not in ("", "の")
    )


def _is_copula(word: Word, after: Word | None, words: list[Word], index: int) -> bool:
    """で ends a clause in 太陽は牡牛座で月は…, and marks a place in 魚座で高揚する."""
    if word.ending.topic or word.kind == "scope":
        return False
    if word.kind == "time":  # 抜けるのは6月3日で、…
        return bool(word.punctuation) and any(map(_asks_when, words[max(index - 2, 0) : index]))
    if after is None:
        return True
    if _is_scene(word, after):
        return False
    before = words[index - 1] if index else None
    if word.kind in BODY_LIKE and not _is_bare_angle(word, before):
        return True
    is_run = before is not None and before.kind in BODY_LIKE and not before.mark  # ASC乙女座で
    if word.punctuation:
        return is_run or not _awaits_subject(words, index)
    return after.kind not in RELATIONS and (is_run or _answers_subject(before, after, words, index))


def _asks_when(topic: Word) -> bool:
    return topic.kind == "cleft" or (topic.kind in ("retrograde", "move") and topic.mark == "は")


def _is_scene(word: Word, after: Word) -> bool:
    """ラグナで出会う."""
    return word.kind == "angle" and after.is_verb and not word.punctuation


def _is_bare_angle(word: Word, before: Word | None) -> bool:
    """木星はラグナで高揚 names a place, and 獅子座ラグナで does not."""
    return word.kind == "angle" and (before is None or before.kind not in NOMINAL or before.is_subject)


def _awaits_subject(words: list[Word], index: int) -> bool:
    """5ハウスで、金星が輝く has its subject still to come."""
    if words[index].kind not in PLACE_LIKE:
        return False
    subject = next((later for later in words[index + 1 :] if later.is_subject or later.form), None)
    is_body = subject is not None and (subject.kind, subject.mark) == ("body", "が")
    return is_body and subject_before(words, index) is None


def _answers_subject(before: Word | None, after: Word, words: list[Word], index: int) -> bool:
    """太陽は牡牛座で月は…, and あなたは牡牛座でお相手は…."""
    if words[index].kind not in PLACE_LIKE or after.is_verb or after.kind == "each":
        return False
    is_each_person = before is not None and before.kind == after.kind == "scope" and before.is_subject
    return is_each_person or subject_before(words, index) is not None
