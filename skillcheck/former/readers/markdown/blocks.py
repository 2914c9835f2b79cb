"""The blocks of a document, each as its own source lines, so that columns stay true."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from skillcheck.former.readers.markdown.model import Row, Word

Kind = Literal["heading", "text", "table", "fence", "code", "html"]

_KINDS: dict[str, Kind] = {
    "heading_open": "heading",
    "paragraph_open": "text",
    "table": "table",
    "fence": "fence",
    "code_block": "code",
    "html_block": "html",
}
_FRONTMATTER = re.compile(r"\s*---[ \t]*\n(?=\s*(?:#.*\n\s*)*[\w\"'-]+\s*:)(?s:.*?)\n---+[ \t]*(?=\n|\Z)")
_PIPE = re.compile(r"(?<!\\)\|")


class Block(NamedTuple):
    kind: Kind
    line: int
    lines: list[str]
    # A heading's level, or else how many lists the block is inside.
    level: int
    # A heading's title, a fence's language, or "item" for the first block of a list item.
    info: str = ""

    @property
    def last_line(self) -> int:
        return self.line + len(self.lines) - 1


def without_frontmatter(text: str) -> str:
    header = _FRONTMATTER.match(text)
    return "\n" * header[0].count("\n") + text[header.end() :] if header else text


def blocks_of(text: str) -> Iterator[Block]:
    from skillcheck.former.readers.markdown.parser import tokens_of

    text = without_frontmatter(text)
    lines = text.split("\n")
    tokens = tokens_of(text)
    depth = 0
    for index, token in enumerate(tokens):
        if token.type.startswith("list_item"):
            depth += token.nesting
        elif (kind := _KINDS.get(token.type)) and token.map:
            first, end = token.map
            if kind == "heading":
                yield Block(kind, first + 1, lines[first:end], int(token.tag[1]), tokens[index + 1].content)
            elif kind == "table":
                yield from _table(first + 1, lines[first:end], depth)
            else:
                opens_item = kind == "text" and tokens[index - 1].type == "list_item_open"
                yield Block(kind, first + 1, lines[first:end], depth, "item" if opens_item else token.info)


def _table(line: int, lines: list[str], depth: int) -> Iterator[Block]:
    """A sentence typed straight under a table is a row to the parser, but not to its author."""
    rows = next(
        (n for n, row in enumerate(lines) if "|" not in row or row.startswith("**Returns")), len(lines)
    )
    yield Block("table", line, lines[: max(rows, 2)], depth)
    if rest := lines[max(rows, 2) :]:
        yield Block("text", line + max(rows, 2), rest, depth)


def table_rows(table: Block) -> tuple[Row, list[Row]]:
    header, _, *rows = (row_of(table.line + n, source) for n, source in enumerate(table.lines))
    return header, rows


def row_of(line: int, source: str) -> Row:
    """markdown-it pads and cuts rows to fit the header, and gives no columns."""
    cells = []
    column = 1
    pieces = _PIPE.split(source)
    for piece in pieces:
        text = piece.strip()
        cells.append(Word(text, line, column + (piece.index(text) if text else min(1, len(piece)))))
        column += len(piece) + 1
    first = 0 if pieces[0].strip(" \t>") else 1
    after_last = pieces[-1].strip()
    trailing = not after_last or (after_last.startswith("<!--") and after_last.endswith("-->"))
    return Row(line, line, source, tuple(cells[first : -1 if trailing else None]))
