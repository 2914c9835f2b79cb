"""Places in files. Lines and columns start at 1, and count code points."""

from skillcheck.model.data import Data


class Span(Data, frozen=True):
    path: str
    line: int = 1
    column: int = 1
    width: int = 0

    def labelled(self, label: str) -> "Related":
        return Related(self.path, self.line, label)


class Related(Data, frozen=True):
    """The other side of a disagreement."""

    path: str
    line: int
    label: str


class Word(Data, frozen=True):
    """A piece of text on one line, and where it starts."""

    text: str
    line: int
    column: int

    def span(self, path: str) -> Span:
        return Span(path, self.line, self.column, len(self.text))

    def part(self, start: int, end: int | None = None) -> "Word":
        return Word(self.text[start:end], self.line, self.column + start)

    @property
    def end(self) -> int:
        return self.column + len(self.text)
