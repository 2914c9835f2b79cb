"""A run of inline text, with its code spans and their positions."""

from bisect import bisect_left

from skillcheck.model.data import Data
from skillcheck.model.lazy import lazy
from skillcheck.model.patterns import pattern
from skillcheck.model.spans import Word
from skillcheck.model.text import Positions

CODE = "\0"  # stands for each character of a code span; decoded text never holds it
_CODE_SPAN = pattern(r"`(?<![`\\]`)(`{0,7}+)((?>[^`]++|(?!`\1(?!`))`++)++)`\1(?!`)")
_SENTENCE_END = pattern(r"[。；;!?！？](?=\s|$)|[。；]|(?<!e\.g)(?<!i\.e)(?<!etc)(?<!vs)\.(?=\s|$)")
_BRACKET = pattern("[()（）]")


class CodeSpan(Data, frozen=True):
    text: str
    start: int
    end: int
    text_start: int


class Passage:
    def __init__(self, text: str, line: int, column: int = 1) -> None:
        self.text = text
        self.line = line
        self.column = column

    @classmethod
    def of(cls, word: Word) -> "Passage":
        return cls(word.text, word.line, word.column)

    @lazy
    def spans(self) -> list[CodeSpan]:
        spans = []
        for match in _CODE_SPAN.finditer(self.text):
            inner = match[2].strip()
            spans.append(CodeSpan(inner, *match.span(), match.start(2) + match[2].index(inner)))
        return spans

    @lazy
    def prose(self) -> str:
        """The text with its code spans masked."""
        return _masked(self.text, [(span.start, span.end) for span in self.spans], CODE)

    @lazy
    def asides(self) -> list[tuple[int, int]]:
        """The outermost pairs of parentheses."""
        asides = []
        opened: list[int] = []
        for bracket in _BRACKET.finditer(self.prose):
            if bracket[0] in "(（":
                opened.append(bracket.start())
            elif opened:
                start = opened.pop()
                if not opened:
                    asides.append((start, bracket.end()))
        return asides

    @lazy
    def main(self) -> str:
        """The prose with what stands in parentheses blanked."""
        return _masked(self.prose, self.asides, " ")

    def aside_around(self, offset: int) -> tuple[int, int] | None:
        index = bisect_left(self.asides, (offset, 0)) - 1
        return self.asides[index] if index >= 0 and offset < self.asides[index][1] else None

    @lazy
    def _sentence_ends(self) -> list[int]:
        return [0, *(match.end() for match in _SENTENCE_END.finditer(self.main)), len(self.text) + 1]

    def sentence_around(self, offset: int) -> tuple[int, int]:
        index = bisect_left(self._sentence_ends, min(offset, len(self.text)) + 1)
        return self._sentence_ends[index - 1], self._sentence_ends[index]

    def spans_within(self, start: int, end: int) -> list[CodeSpan]:
        first, last = (bisect_left(self.spans, each, key=lambda span: span.start) for each in (start, end))
        return self.spans[first:last]

    @lazy
    def _positions(self) -> Positions:
        return Positions(self.text, self.line, self.column)

    def word(self, text: str, offset: int) -> Word:
        if "\n" not in self.text:
            return Word(text, self.line, self.column + offset)
        return self._positions.word(text, offset)


def _masked(text: str, stretches: list[tuple[int, int]], mask: str) -> str:
    pieces = []
    done = 0
    for start, end in stretches:
        pieces += [text[done:start], mask * (end - start)]
        done = end
    return "".join(pieces) + text[done:]
