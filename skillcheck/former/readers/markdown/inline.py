"""A run of inline text, with its code spans and their positions."""

import re
from bisect import bisect_left
from functools import cached_property
from typing import NamedTuple

from skillcheck.former.readers.markdown.model import Word
from skillcheck.former.text import Positions

CODE = "\0"  # stands for each character of a code span; decoded text never holds it
_CODE_SPAN = re.compile(r"`(?<![`\\]`)(`{0,7}+)((?:[^`]++|(?!`\1(?!`))`++)++)`\1(?!`)")
_SENTENCE_END = re.compile(r"[。；;!?！？](?=\s|$)|[。；]|(?<!e\.g)(?<!i\.e)(?<!etc)(?<!vs)\.(?=\s|$)")


class Span(NamedTuple):
    text: str
    start: int
    end: int
    text_start: int


class Passage:
    def __init__(self, text: str, line: int, column: int = 1) -> None:
        self.text = text
        self.line = line
        self.column = column
        self.spans = [
            Span(inner.strip(), *match.span(), match.start(2) + len(inner) - len(inner.lstrip()))
            for match in _CODE_SPAN.finditer(text)
            for inner in [match[2]]
        ]

    @classmethod
    def of(cls, word: Word) -> "Passage":
        return cls(word.text, word.line, word.column)

    @cached_property
    def prose(self) -> str:
        """The text with its code spans masked."""
        pieces, end = [], 0
        for span in self.spans:
            pieces += [self.text[end : span.start], CODE * (span.end - span.start)]
            end = span.end
        return "".join(pieces) + self.text[end:]

    @cached_property
    def asides(self) -> list[tuple[int, int]]:
        """The outermost pairs of parentheses."""
        asides, depth, start = [], 0, 0
        for bracket in re.finditer("[()（）]", self.prose):
            if bracket[0] in "(（":
                start = start if depth else bracket.start()
                depth += 1
            elif depth:
                depth -= 1
                asides += [] if depth else [(start, bracket.end())]
        return asides

    @cached_property
    def main(self) -> str:
        """The prose with what stands in parentheses blanked."""
        pieces, last = [], 0
        for start, end in self.asides:
            pieces += [self.prose[last:start], " " * (end - start)]
            last = end
        return "".join(pieces) + self.prose[last:]

    def aside_around(self, offset: int) -> tuple[int, int] | None:
        index = bisect_left(self.asides, (offset, 0)) - 1
        return self.asides[index] if index >= 0 and offset < self.asides[index][1] else None

    @cached_property
    def _sentence_ends(self) -> list[int]:
        return [0, *(match.end() for match in _SENTENCE_END.finditer(self.main)), len(self.text) + 1]

    def sentence_around(self, offset: int) -> tuple[int, int]:
        index = bisect_left(self._sentence_ends, offset + 1)
        return self._sentence_ends[index - 1], self._sentence_ends[index]

    def spans_within(self, start: int, end: int) -> list[Span]:
        first, last = (bisect_left(self.spans, each, key=lambda span: span.start) for each in (start, end))
        return self.spans[first:last]

    @cached_property
    def _positions(self) -> Positions:
        return Positions(self.text, self.line)

    def word(self, text: str, offset: int) -> Word:
        line, column = self._positions.at(offset)
        return Word(text, line, column + (self.column - 1 if line == self.line else 0))
