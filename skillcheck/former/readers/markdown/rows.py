"""The tables and lists of a document, cell by cell."""

import re

from skillcheck.former.readers.markdown.blocks import blocks_of, table_rows
from skillcheck.former.readers.markdown.model import Row, Rows, Word
from skillcheck.former.text import decode

_BULLET = re.compile(r"[\s>]*(?:[-*+]|\d+[.)])?\s*")


def read(data: bytes, _: None) -> list[Rows]:
    found: list[tuple[Row | None, list[Row], tuple[str, ...]]] = []
    headings: dict[int, str] = {}
    items: list[Row] = []
    for block in blocks_of(decode(data)):
        if not block.level or block.kind == "heading":
            items = []
        if block.kind == "heading":
            headings = {level: title for level, title in headings.items() if level < block.level}
            headings[block.level] = block.info
        elif block.kind == "table":
            found.append((*table_rows(block), tuple(headings.values())))
        elif block.info == "item" and block.kind == "text":
            if not items:
                found.append((None, items, tuple(headings.values())))
            source = block.lines[0]
            text = _BULLET.sub("", source, count=1)
            cell = Word(text, block.line, len(source) - len(text) + 1)
            items.append(Row(block.line, block.last_line, source, (cell,)))
        elif items:
            items[-1] = Row(items[-1].line, block.last_line, items[-1].source, items[-1].cells)
    return [Rows(header, tuple(rows), titles) for header, rows, titles in found]
