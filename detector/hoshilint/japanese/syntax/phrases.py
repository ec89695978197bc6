"""Groups tokens into words, each with its ending, its punctuation and whatever stands in brackets after it."""

from collections.abc import Mapping
from itertools import groupby

from hoshilint.japanese.kinds import RELATIONS
from hoshilint.japanese.lexicon import EVERYDAY_TERMS, LIGHT, Entry
from hoshilint.japanese.lexicon.contexts import ANSWER
from hoshilint.japanese.lexicon.grammar import CROSS, FREE_PREFIXES, JOINING, TAG_QUESTIONS
from hoshilint.japanese.surface.plain import HEARSAY
from hoshilint.japanese.surface.tokens import Morph, Token
from hoshilint.japanese.syntax import forms, order, senses, shorthand, tree
from hoshilint.japanese.syntax.compounds import join_compounds
from hoshilint.japanese.syntax.endings import Ending
from hoshilint.japanese.syntax.tails import read_tail
from hoshilint.japanese.syntax.words import Punctuation, Word

_DEEPEST_BRACKET = 3
_DENYING = ("ではな", "じゃな")
_DASHES, _AFTER_ASIDE = "—―─–", "がはをにのもとで"
_OPENING, _CLOSING = frozenset("([【《〈{"), frozenset(")]】》〉}")
_PUNCTUATION: dict[str, Punctuation] = {
    **dict.fromkeys("、,;", "comma"),
    **dict.fromkeys("・&/\\+×⇄⇔↔", "join"),
    **dict.fromkeys("|:=→⇒➡➔▶>…‥-‐ー—―–─~", "label"),
}
_EVERYDAY = ("noun", "anyone", "adverb", "verb", "time")
_YES_OR_NO = ("pattern", "dignity", "state")
_ENDS_COMPOUND = RELATIONS | {"facet", "voice", "this", "each", "time"}


def parse(text: str, tokens: list[Token], lexicon: Mapping[str, Entry]) -> list[Word]:
    """The sentence's clauses, in text order."""
    clauses = _Phraser(text, _with_dashes_as_brackets(tokens), lexicon).clauses(depth=0)
    for clause in clauses:
        for word in clause.walk():
            for aside in word.aside:
                aside.host = word
    return clauses


def _with_dashes_as_brackets(tokens: list[Token]) -> list[Token]:
    """金星――4ハウスの主です――が: a pair of dashes with a particle after it holds an aside."""
    dashes = [at for at, token in enumerate(tokens) if token.morph.surface[0] in _DASHES]
    if len(dashes) < 2:
        return tokens
    runs = [[at for _, at in run] for _, run in groupby(enumerate(dashes), key=lambda pair: pair[1] - pair[0])]
    tokens = tokens[:]
    for opening, closing in zip(runs[::2], runs[1::2], strict=False):
        after = tokens[closing[-1] + 1].morph.surface if closing[-1] + 1 < len(tokens) else ""
        if after[:1] in _AFTER_ASIDE and after:
            for at, bracket in ((opening[0], "("), (closing[-1], ")")):
                tokens[at] = tokens[at]._replace(morph=Morph(bracket, "mark", bracket, bracket))
            for at in (*opening[1:], *closing[:-1]):
                tokens[at] = tokens[at]._replace(morph=Morph(" ", "mark", " ", " "))
    return tokens


class _Phraser:
    def __init__(self, text: str, tokens: list[Token], lexicon: Mapping[str, Entry]) -> None:
        self._text = text
        self._tokens = tokens
        self._lexicon = lexicon
        self._next = 0

    def clauses(self, depth: int) -> list[Word]:
        words: list[Word] = []
        while self._next < len(self._tokens):
            token = self._tokens[self._next]
            self._next += 1
            morph = token.morph
            if morph.part == "mark":
                if depth and morph.surface[0] in _CLOSING:
                    break
                self._punctuate(words, token, depth)
            elif words and morph.surface in JOINING and morph.part != "verb":  # Not the 及び of 1室に及びます.
                _conjoin(words, JOINING[morph.surface])
            elif morph.part != "prefix" or morph.surface in FREE_PREFIXES:
                if words and not words[-1].punctuation and self._text.endswith("  ", 0, token.start):
                    words[-1].punctuation = "comma"
                elif words and not words[-1].punctuation and self._text.endswith("へ ", 0, token.start):
                    words[-1].punctuation = "label"  # 木星が乙女座へ 新しい流れの始まりです
                words += self._lord_of(token)
                words.append(self._head(token))
                self._part_from_label(words)
                self._read_tail(words[-1], ("verb", *morph.tags) if words[-1].is_verb else ())
        for word in words:
            self._take_answer(word)
        senses.choose(words)
        return tree.attach(forms.settle(shorthand.expand(order.restore(join_compounds(words)))))

    def _take_answer(self, word: Word) -> None:
        """Tスクエア: なし, where the answer may be in the next cell."""
        can_be_asked = word.kind in _YES_OR_NO or word.value == "grand_trine"
        if can_be_asked and word.is_bare and (answer := ANSWER.match(self._text, word.end)):
            word.ending = word.ending._replace(negated=bool(answer["no"]), answered=True)

    def _read_tail(self, word: Word, tags: tuple[str, ...] = ()) -> None:
        self._next = read_tail(word, tags, self._text, self._tokens, self._next)

    def _punctuate(self, words: list[Word], token: Token, depth: int) -> None:
        symbol, last = token.morph.surface[0], words[-1] if words else None
        is_quote = symbol in "【《〈" and not (last and last.is_bare)  # あなたの【金星】は
        if symbol in _OPENING and depth < _DEEPEST_BRACKET and not is_quote:
            self._bracket(words, token, depth)
        elif symbol == HEARSAY:
            words.append(Word("voice", "general", symbol, token.start, token.end))
        elif last:
            self._punctuate_after(last, words, token)

    def _punctuate_after(self, last: Word, words: list[Word], token: Token) -> None:
        symbol = token.morph.surface[0]
        if symbol == "×" and last.punctuation == "label":  # under a header such as 逆行
            words.append(Word("noun", "", CROSS, token.start, token.end))
        elif last.is_bare and self._only_interrupts(symbol, token.end):
            last.punctuation = ""
            self._read_tail(last)
        elif symbol in _PUNCTUATION and last.punctuation != "label":
            is_wide = symbol == "/" and self._text[token.start - 1] == " "
            last.punctuation = "comma" if is_wide else _PUNCTUATION[symbol]
        elif symbol == "?" and last.form in ("", "plain"):
            last.form = "final" if self._text.endswith(TAG_QUESTIONS, 0, token.start) else "question"

    def _only_interrupts(self, symbol: str, end: int) -> bool:
        """The word's ending comes after the mark: 【金星】は, 8ハウス……ではなく."""
        return symbol in _CLOSING or (symbol in "…‥.、" and self._text.startswith(_DENYING, end))

    def _bracket(self, words: list[Word], opening: Token, depth: int) -> None:
        """Hands the aside to the word before it, which also takes the particle after it: 金星(…)は."""
        aside = self.clauses(depth + 1)
        has_host = bool(words) and not words[-1].punctuation
        if not has_host:
            words.append(Word("noun", "", "", opening.start, opening.end))
        host = words[-1]
        host.aside += aside
        if has_host and len(aside) == 1 and not host.is_verb:
            senses.gloss(host, aside[0])
        if not host.mark and not host.form:
            self._read_tail(host)
        is_label = len(words) == 1 and host.kind == "house" and host.is_bare and self._next < len(self._tokens)
        if is_label and self._text[self._tokens[self._next].start - 1] == " ":  # 第8ハウス(魚座) 木星が入り
            host.punctuation = "label"

    def _lord_of(self, token: Token) -> list[Word]:
        """金星期 is 金星の期, so that what is said of Venus there is read."""
        term = token.term
        if term is None or term.kind != "period" or " " not in term.value:
            return []
        lord = Word("body", term.value.split()[0], self._text[term.start : term.end], term.start, term.end)
        lord.take_ending(Ending("の"), term.end)
        return [lord]

    def _head(self, token: Token) -> Word:
        morph, start, end, term = token
        if term and term.kind == "orb":  # It takes no part in the tree; see meaning/orbs.py.
            return Word("noun", "", self._text[start:end], start, end)
        if term:
            word = Word(term.kind, term.value, self._text[start:end], start, end)
            word.is_term = word.lemma not in EVERYDAY_TERMS
            return word
        if morph.part == "function" and morph.tags == ("の",):
            return Word("cleft", "", "の", start, end)
        is_verb = morph.part in ("verb", "adjective")
        if entry := self._entry(morph):
            return Word(entry.kind, entry.value, morph.lemma, start, end, is_verb)
        if is_verb:
            return Word("verb", morph.part, morph.lemma, start, end, is_verb)
        if morph.part != "noun":
            return Word("noun" if morph.part == "suffix" else "adverb", "", morph.lemma, start, end)
        return self._compound_noun(token)

    def _part_from_label(self, words: list[Word]) -> None:
        """第6ハウス 人を支える仕事: after a space, everyday words begin the comment."""
        if len(words) < 2 or words[-1].kind not in _EVERYDAY or words[-2].kind not in ("house", "sign", "degree"):
            return
        place = words[-2]
        gap = self._text[place.stop : words[-1].start]
        if place.is_bare and not place.punctuation and (gap == " " or (place.aside and gap.endswith(") "))):
            place.punctuation = "label"

    def _entry(self, morph: Morph) -> Entry | None:
        return self._lexicon.get(morph.base) or self._lexicon.get(morph.lemma)

    def _compound_noun(self, first: Token) -> Word:
        """Nouns in a row make one word, so that the 人 of 社会人 and the 相手 of 相談相手 are no cues."""
        tokens, last = self._tokens, first
        while self._next < len(tokens) and first.morph.lemma not in LIGHT:
            token = tokens[self._next]
            if token.term or token.start != last.end or token.morph.part not in ("noun", "suffix"):
                break
            if token.morph.part == "noun" and (entry := self._entry(token.morph)) and entry.kind in _ENDS_COMPOUND:
                break
            last = token
            self._next += 1
        lemma = first.morph.lemma if last is first else self._text[first.start : last.end]
        return Word("noun", "", lemma, first.start, last.end)


def _conjoin(words: list[Word], conjunction: str) -> None:
    last = words[-1]
    if last.mark or last.form:
        return
    if conjunction == "namely":
        last.punctuation = "namely"
    elif conjunction != "last":
        last.mark, last.punctuation = conjunction, ""
    elif last.kind == "sign" and len(words) > 1 and words[-2].is_subject:  # MCは魚座、そして10ハウスに火星
        last.form = "linking"
    elif last.kind == "ruler" and not any(word.is_subject for word in words):  # 7室の支配星、そして金星 are two.
        last.mark = "や"
