"""Identifiers that stand in the same place: sibling headings, a column, the starts of a list's items."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from skillcheck.model.patterns import pattern
from skillcheck.model.spans import Word
from skillcheck.readers.markdown.document import Document, Item, Section
from skillcheck.readers.markdown.tables import Row, Table

Markup = Literal["code", "bold", "link", "plain"]

# `3. `, `[x] `, `:art: ` or an emoji
_DECORATION = pattern(r"(?:\d+(?:\.\d+)*[.)]?\s+|\[[ xX]\]\s+|:\w+:\s*|[^\w\s\x00-\x7f]++\s*)*+")
# "**`lamp_find(name, limit?)`**", or any less of it
_IDENTIFIER = pattern(
    r"(?P<open>(?:[\[*`]|<code>|<b>)*+)"
    r"(?P<name>[A-Za-z][A-Za-z0-9]*+(?:(?:\\?_+|[.-])[A-Za-z0-9]++)*+(?:_\*(?=`))?)"
    r"(?P<signature>\((?:[^()]|\([^()]*\))*+\))?"
    r"(?P<close>(?:[*`]|</code>|</b>|\](?:\([^()]*\)|\[[^\[\]]*\])?|:(?=\*))*+)",
    re.ASCII,
)
# What may follow a name that has no markup: nothing, a dash, a colon, a note, or another name.
_AFTER_A_PLAIN_NAME = pattern(r"\s*(?:$|[:：(（—–,/、]|-\s|\{#|[^\w\s\x00-\x7f])")
_BETWEEN_NAMES = pattern(r"\s*(?:[,/、，+&·]|<br\s*/?>)\s*")


class Identifier(NamedTuple):
    name: Word
    markup: Markup
    # With its parentheses.
    signature: Word | None
    # What follows it, and any names that share its place.
    rest: Word


class Place(NamedTuple):
    """One heading, cell or item, and the identifiers that it starts with."""

    holder: Section | Row | Item
    identifiers: list[Identifier]


class Slot(NamedTuple):
    kind: Literal["heading", "table", "list"]
    # For headings, the section that holds them all.
    section: Section
    places: list[Place]
    table: Table | None = None
    column: int = 0

    @property
    def identifiers(self) -> list[Identifier]:
        return [each for place in self.places for each in place.identifiers]

    @property
    def title(self) -> str:
        return self.table.header.cells[self.column].text if self.table else ""


def leading_identifiers(text: Word) -> list[Identifier]:
    """The names that open a heading, a cell or an item, as in "`a` / `b` - Two tools"."""
    decoration = _DECORATION.match(text.text)
    offset = decoration.end() if decoration else 0
    matches = []
    while (match := _IDENTIFIER.match(text.text, offset)) and _stands_alone(match):
        matches.append(match)
        between = _BETWEEN_NAMES.match(text.text, match.end())
        if not between:
            break
        offset = between.end()
    rest = text.part(matches[-1].end()) if matches else text
    return [_identifier(text, match, rest) for match in matches]


def _stands_alone(match: re.Match[str]) -> bool:
    if "`" in match["open"]:
        return "`" in match["close"]
    if match["open"]:
        return bool(match["close"])
    return bool(_AFTER_A_PLAIN_NAME.match(match.string, match.end()))


def _identifier(text: Word, match: re.Match[str], rest: Word) -> Identifier:
    name = Word(match["name"].replace("\\", ""), text.line, text.column + match.start("name"))
    signature = text.part(*match.span("signature")) if match["signature"] else None
    return Identifier(name, _markup(match["open"]), signature, rest)


def _markup(opening: str) -> Markup:
    if "`" in opening or "<code>" in opening:
        return "code"
    if "*" in opening or "<b>" in opening:
        return "bold"
    return "link" if opening else "plain"


def slots_of(document: Document) -> Iterator[Slot]:
    siblings: dict[tuple[Section, int], list[Place]] = {}
    for section in document.sections:
        place = Place(section, leading_identifiers(section.title))
        siblings.setdefault((section.parent or section, section.level), []).append(place)
    for (parent, _), places in siblings.items():
        yield Slot("heading", parent, places)
    for items in document.lists:
        yield Slot("list", items[0].section, [Place(item, leading_identifiers(item.lead)) for item in items])
    for table, section in document.tables:
        for column in range(len(table.header.cells)):
            yield Slot("table", section, list(_column(table, column)), table, column)


def _column(table: Table, column: int) -> Iterator[Place]:
    for row in table.rows:
        cell = row.cell(column)
        # In a row that is short or long, only the first cell is sure to stand under its title.
        if cell and (column == 0 or not table.is_ragged(row)):
            yield Place(row, leading_identifiers(cell))
