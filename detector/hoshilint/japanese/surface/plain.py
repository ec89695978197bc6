"""Text without its markup and its ways of typing, which still knows where each character came from."""

from bisect import bisect_right
from collections.abc import Callable, Iterable

from hoshilint.japanese.surface import characters, markup, spacing
from hoshilint.japanese.surface.characters import Edit, fold_widths
from hoshilint.japanese.surface.markup import HEARSAY

__all__ = ["HEARSAY", "Plain", "fold_widths", "strip_markup"]


class Plain:
    """An edited text. `span` leads from its offsets back to those of the original."""

    def __init__(self, text: str, edits: Iterable[Edit], source: "Plain | None" = None) -> None:
        self._source = source
        self.original: str = source.original if source else text
        self._starts = [0]
        self._origins = [(0, len(text))]
        pieces, done, length = [], 0, 0
        for start, end, replacement in edits:
            pieces += [text[done:start], replacement]
            length += start - done
            self._starts += [length, length + len(replacement)]
            self._origins += [(start, end), (end, len(text))]
            length += len(replacement)
            done = end
        self.text = "".join(pieces) + text[done:]

    def _origin(self, offset: int) -> tuple[int, int]:
        index = bisect_right(self._starts, offset) - 1
        start, limit = self._origins[index]
        start = min(start + offset - self._starts[index], limit - 1)
        ends_replacement = index % 2 and offset + 1 == self._starts[index + 1]
        return start, limit if ends_replacement else start + 1

    def span(self, start: int, end: int) -> tuple[int, int]:
        span = self._origin(start)[0], self._origin(end - 1)[1]
        return self._source.span(*span) if self._source else span

    def edited(self, *steps: Callable[[str], Iterable[Edit]]) -> "Plain":
        plain = self
        for step in steps:
            if edits := list(step(plain.text)):
                plain = Plain(plain.text, edits, plain)
        return plain


def strip_markup(text: str) -> Plain:
    """The text as it would be typed with no decoration. Each step sees what the one before it left."""
    plain = Plain(text, ())
    # These change no offset.
    plain.text = fold_widths(characters.fold_punctuation(markup.even_rows(text)))
    return plain.edited(
        markup.entities,
        characters.ticks_and_crosses,
        characters.unusual_characters,
        spacing.spaced_out_letters,
        markup.wrappers,
        markup.wrappers,  # One may hold another.
        markup.annotations,
        markup.marks,
        spacing.pictures,
        characters.circled_values,
        spacing.idle_spaces,
    )
