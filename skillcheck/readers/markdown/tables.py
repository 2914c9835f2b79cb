"""The rows and cells of a table, as they are typed. The parser pads and cuts rows to fit the header."""

from skillcheck.model.data import Data
from skillcheck.model.names import fold
from skillcheck.model.patterns import pattern
from skillcheck.model.spans import Word

_PIPE = pattern(r"(?<!\\)\|")


class Row(Data, frozen=True):
    line: int
    source: str
    cells: tuple[Word, ...]

    @property
    def indent(self) -> str:
        return self.source[: len(self.source) - len(self.source.lstrip(" \t>"))]

    def cell(self, column: int) -> Word | None:
        return self.cells[column] if column < len(self.cells) else None


class Table(Data, frozen=True):
    header: Row
    rows: list[Row]

    @property
    def titles(self) -> list[str]:
        return [fold(cell.text) for cell in self.header.cells]

    def is_ragged(self, row: Row) -> bool:
        return len(row.cells) != len(self.header.cells)


def table_of(line: int, lines: list[str]) -> Table:
    rows = [row_of(number, source) for number, source in enumerate(lines[2:], line + 2)]
    return Table(row_of(line, lines[0]), rows)


def row_of(line: int, source: str) -> Row:
    pieces = _PIPE.split(source) if "\\" in source else source.split("|")
    cells = []
    column = 1
    for piece in pieces:
        text = piece.strip()
        padding = piece.index(text) if text else min(1, len(piece))
        cells.append(Word(text, line, column + padding))
        column += len(piece) + 1
    if not pieces[0].strip(" \t>"):
        del cells[0]
    if cells and _is_after_the_last_pipe(cells[-1].text):
        del cells[-1]
    return Row(line, source, tuple(cells))


def _is_after_the_last_pipe(text: str) -> bool:
    return not text or (text.startswith("<!--") and text.endswith("-->"))
