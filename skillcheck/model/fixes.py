"""Changes that would put a finding right."""

from typing import Any

from skillcheck.model.data import Data
from skillcheck.model.spans import Span

Position = tuple[int, int]
# A column past the end of any line.
END = 2**31


class Template(Data, frozen=True):
    """Text that is rendered only if its fix is applied. `source` stands in for the template's own."""

    name: str
    values: dict[str, Any]
    source: str = ""
    before: str = ""
    after: str = ""


class Edit(Data, frozen=True):
    """Replaces a stretch of a file. Column 0 of line 1 is the BOM."""

    path: str
    start: Position
    end: Position
    text: str | Template


class NewFile(Data, frozen=True):
    path: str
    template: Template


class Fix(Data, frozen=True):
    """It applies whole or not at all. One that is not safe needs consent: `--all`, or `--select`."""

    title: str
    edits: tuple[Edit, ...] = ()
    new_files: tuple[NewFile, ...] = ()
    moves: tuple[tuple[str, str], ...] = ()
    is_safe: bool = False

    @property
    def paths(self) -> set[str]:
        moved = {path for move in self.moves for path in move}
        return {each.path for each in self.edits} | {each.path for each in self.new_files} | moved


def replacing(span: Span, text: str) -> Edit:
    return Edit(span.path, (span.line, span.column), (span.line, span.column + span.width), text)


def inserting(path: str, line: int, column: int, text: str | Template) -> Edit:
    return Edit(path, (line, column), (line, column), text)


def after_line(path: str, line: int, text: str | Template) -> Edit:
    """The text must start with its own line break."""
    return inserting(path, line, END, text)


def rewrite(span: Span, text: str, *, is_safe: bool = False) -> Fix:
    return Fix(f"Write {text}", (replacing(span, text),), is_safe=is_safe)
