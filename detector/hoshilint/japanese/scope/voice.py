"""Whether a clause is asserted, or is a condition, a question, a general statement or doctrine."""

from dataclasses import dataclass, replace

from hoshilint.claims import NATAL, PARTNER, TRANSIT, Voice
from hoshilint.japanese.kinds import NOMINAL, PAIRING, RELATIONS
from hoshilint.japanese.lexicon import ANNOUNCING, BEING_BORN, OTHERWISE_BORN
from hoshilint.japanese.surface.layout import Segment
from hoshilint.japanese.syntax.words import Word

_FORM_VOICES = {"condition": Voice.HYPOTHETICAL, "generic": Voice.GENERIC, "question": Voice.QUESTION}


@dataclass(slots=True)
class Tone:
    """What holds throughout a sentence, a paragraph or a section."""

    voice: Voice = Voice.ASSERTED
    textbook: bool = False  # houses have their natural signs and rulers in it
    level: int = 0


class Voices:
    def __init__(self, clients: frozenset[str]) -> None:
        """`clients` are the values of the words that address the client."""
        self.sentence, self.paragraph = Tone(), Tone()
        self.giving_example = False
        self._has_condition = False
        self._sections = [Tone()]
        self._clients = clients

    def open(self, segment: Segment) -> None:
        if segment.opens == "heading":
            while self._sections[-1].level >= segment.level:
                self._sections.pop()
        if segment.opens in ("heading", "paragraph"):
            self.paragraph = replace(self._sections[-1])
        self.sentence = Tone(self.paragraph.voice, self.paragraph.textbook)
        self.giving_example = False

    def close(self, segment: Segment) -> None:
        if segment.opens == "heading":
            self._sections.append(replace(self.paragraph, level=segment.level))

    def address_client(self) -> None:
        """例えばあなたの場合 asserts."""
        for tone in (self.sentence, self.paragraph):
            tone.voice, tone.textbook = Voice.ASSERTED, False

    def hear_sentence(self, clauses: list[Word]) -> None:
        """朝なら12ハウス、昼なら10ハウス: several conditions make a list of cases."""
        self._has_condition = any(clause.form == "condition" for clause in clauses)
        is_cases = sum(clause.form == "condition" and not clause.is_verb for clause in clauses) > 1
        if is_cases or (clauses and _is_universal(clauses[-1])) or any(map(_supposes_other_birth, clauses)):
            self.sentence.voice = Voice.HYPOTHETICAL

    def hear(self, clause: Word, leads_to: Word) -> None:
        """A word that sets the voice holds for its whole clause, wherever in it it stands, and for the sentence."""
        for word in (*clause.children, *clause.aside, clause):
            if word.kind == "voice":
                self.hear_word(word)
            elif (word.children or word.kind == "scope") and self._turns_to_client(word, clause):
                self.address_client()
        if self._is_client_as_example(clause):
            self.address_client()
        if clause.value == "definition" and clause.punctuation == "label":  # 成立する条件:
            self.sentence.voice = Voice.HYPOTHETICAL
        if _announces_conditions(clause):
            self.paragraph.voice = Voice.HYPOTHETICAL
        if leads_to.value == "corresponds":
            self.sentence.textbook = True

    def turns_back(self, clause: Word) -> bool:
        """7室にあれば早婚でしたが、3室です: a supposition ends with what would have followed from it."""
        is_closed = clause.form == "pause" and clause.role == "root" and not states_fact(clause)
        is_supposing = self.sentence.voice is Voice.HYPOTHETICAL and self._has_condition and not self.giving_example
        return is_closed and is_supposing

    def _is_client_as_example(self, clause: Word) -> bool:
        """たとえばあなたの9ハウスには."""
        if not self.giving_example or clause.form == "condition":
            return False
        return any(word.value in self._clients for word in clause.walk())

    def hear_word(self, cue: Word) -> None:
        match cue.value:
            case "doctrine":
                self.sentence.textbook = True
                self.paragraph.textbook |= cue.root.punctuation == "label"
            case "general":
                self.sentence.textbook, self.sentence.voice = True, Voice.GENERIC
            case "actual":
                self.address_client()
            case "if" | "example":
                self.sentence.voice, self.giving_example = Voice.HYPOTHETICAL, cue.value == "example"

    def _turns_to_client(self, word: Word, clause: Word) -> bool:
        """あなたは, あなたの場合, あなたの金星は; but not もしあなたが, nor the 私 of a quotation."""
        if not self._is_owned(word) or (word.role == "modifier" and clause.kind in NOMINAL):
            return False
        if word.kind in NOMINAL and word.value != "chart":
            return word.mark == "は"
        if word.kind not in ("scope", "anyone") and word.value != "chart":
            return False
        is_passing = word.mark in ("に", "を", "から", "の", "と", "for") and not word.ending.topic
        is_supposed = word.mark == "が" and self.sentence.voice is Voice.HYPOTHETICAL
        is_quoted = not word.is_term and word.kind == "scope" and self.sentence.voice is Voice.GENERIC
        return not (is_supposed or is_quoted or (is_passing and word.value != "chart"))

    def _is_owned(self, word: Word) -> bool:
        return word.value in self._clients or any(
            child.kind != "noun" and child.mark != "と" and self._is_owned(child)
            for child in word.with_role("modifier")
        )

    def of(self, clause: Word, leads_to: Word) -> Voice | None:
        """The voice that comes from the ending of the clause that it leads to, or from the noun that describes."""
        if clause.form == "adnominal" and not states_fact(clause):
            return None
        if _is_textbook_dignity(leads_to) or any(map(self._is_generic_topic, (*clause.children, *leads_to.children))):
            return Voice.GENERIC if states_fact(leads_to) or leads_to.with_role("relative") else None
        if clause.ending.hearsay and states_fact(clause) and not self._is_clients(clause):
            return Voice.GENERIC
        return self._of_relative(leads_to) if leads_to.form == "adnominal" else _of_ending(leads_to)

    def _of_relative(self, clause: Word) -> Voice | None:
        is_judged = clause.root.value == "adjective" or (clause.root.kind, clause.parent_kind) == ("noun", "cleft")
        if clause.root.ending.hearsay and is_judged:  # 何もないのがよいとされます
            return Voice.HYPOTHETICAL
        return Voice.GENERIC if self._describes_anyone(clause) else None

    def _describes_anyone(self, clause: Word) -> bool:
        """〜がある人です and あなたのように〜人は are said of the client."""
        head = clause.parent
        while head and head.role == "modifier" and head.kind not in ("anyone", "scope") and not head.mark:
            head = head.parent
        if head is not None and _is_wished_for(head):
            return True
        if head is None or head.kind != "anyone":
            return False
        if head.parent and head.parent.lemma in BEING_BORN:  # 〜にいるときに生まれた
            return False
        if head.mark == "が" and head.root.kind == "noun" and any(map(self._is_topic, head.root.children)):
            return False
        is_predicate = head.form not in ("", "condition") and not head.is_bare and head.value != "definition"
        return not (is_predicate or self._is_clients(head))

    def _is_clients(self, word: Word) -> bool:
        return any(
            part.kind == "scope" and (part.value in self._clients or part.value == NATAL or part.value[0] == "@")
            for part in word.walk()
        )

    def _is_topic(self, word: Word) -> bool:
        return word.mark == "は" and self._is_clients(word)

    def _is_generic_topic(self, word: Word) -> bool:
        """蟹座ラグナでは, 成功する人は, 成立の条件は."""
        if word.value == "definition":
            return word.mark == "は"
        if word.kind == "anyone":
            is_described = word.mark == "は" and word.value != "case" and bool(word.with_role("relative"))
            return is_described and not self._is_clients(word)
        return word.kind == "angle" and word.mark == "で" and word.ending.topic and bool(word.children)


def _of_ending(clause: Word) -> Voice | None:
    voice = _FORM_VOICES.get(clause.form)
    if voice is None or _is_dated_event(clause):
        return None
    if clause.form == "generic" and _defines_pattern(clause):
        return Voice.HYPOTHETICAL
    if not states_fact(clause):
        return None
    is_other_method = clause.form == "generic" and not clause.is_chart_word
    return Voice.HYPOTHETICAL if is_other_method else voice


def _is_dated_event(clause: Word) -> bool:
    """4月に木星が7室へ入ると."""
    is_when = clause.form == "generic" or (clause.form == "condition" and (clause.ending.past or _has_date(clause)))
    return is_when and any(word.value in ("date", TRANSIT) for word in clause.walk())


def _has_date(move: Word) -> bool:
    """8月12日に獅子座へ抜ければ."""
    has_body = any(word.kind == "body" and word.is_subject for word in move.children)
    return move.kind == "move" and has_body and any((word.value, word.mark) == ("date", "に") for word in move.children)


def _defines_pattern(clause: Word) -> bool:
    """支配星どうしが結びつくと、ダナヨーガになります."""
    after = clause.follower
    if clause.kind not in PAIRING or after is None or after.ending.stative:
        return False
    return any(word.kind == "pattern" for word in after.walk())


def _supposes_other_birth(clause: Word) -> bool:
    """出生時刻が30分遅ければ."""
    return clause.form == "condition" and clause.lemma in OTHERWISE_BORN and not clause.ending.past


def _is_wished_for(person: Word) -> bool:
    """おすすめのお相手は、〜タイプです."""
    topics = (word for word in person.children if word.value == PARTNER and word.mark == "は")
    return any(child.kind != "scope" for topic in topics for child in topic.children)


def _is_universal(clause: Word) -> bool:
    """A statement about a chart that is made of everyone's."""
    return clause.is_chart_word and any(word.value == "universal" for word in clause.children)


def _announces_conditions(clause: Word) -> bool:
    """成立条件は次のとおりです."""
    has_topic = any(word.value == "definition" and word.mark == "は" for word in clause.children)
    return has_topic and any(word.lemma in ANNOUNCING for word in clause.walk())


def _is_textbook_dignity(clause: Word) -> bool:
    """金星は魚座で高揚します, 山羊座ではフォールです."""
    if clause.kind != "dignity" or clause.ending.stative:
        return False
    sign = next((word for word in clause.children if word.kind == "sign"), None)
    if sign is None or any(word.kind in ("scope", "time") for word in clause.walk()):
        return False
    if clause.form == "linking" and clause.ending.is_action and clause.follower:  # 蟹座で高揚し、山羊座で減衰する
        return _lists_dignities(clause.follower) or (sign.ending.topic and not clause.has_child_marked("が"))
    stands_alone = clause.form == "final" or (clause.parent is not None and clause.parent.kind != "body")
    if clause.form == "final" and clause.has_child_marked("が"):  # 土星が天秤座で高揚します
        return False
    is_contrast = sign.ending.topic and not clause.has_child_marked("が")
    return is_contrast or (clause.ending.is_action and stands_alone)


def _lists_dignities(rest: Word) -> bool:
    words = list(rest.walk())
    return not any(word.kind == "body" for word in words) and any(map(_is_textbook_dignity, words))


def states_fact(clause: Word) -> bool:
    """金星を活かせば is a condition, but not one about the chart."""
    if clause.kind in ("house", "sign", "angle", "count", "nakshatra", "region"):
        return True
    if clause.kind in NOMINAL or clause.kind in RELATIONS:
        arguments = clause.children if clause.kind in RELATIONS else clause.with_role("argument")
        return any(
            word.kind in NOMINAL and word.value not in ("chart", "role") and (word.kind != "facet" or word.children)
            for word in arguments
        )
    return any(child.value == "method" for child in clause.children)  # 5度前ルールを使えば
