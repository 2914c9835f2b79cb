"""Identifiers that stand in the same place: sibling headings, a column, the starts of a list's items."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from operator import attrgetter
from typing import Literal

from skillcheck.model.data import Data
from skillcheck.model.patterns import pattern
from skillcheck.model.spans import Word
from skillcheck.readers.markdown.document import Document, Item, Section
from skillcheck.readers.markdown.tables import Row, Table

Markup = Literal["code", "bold", "link", "plain"]
Holder = Section | Row | Item

# `3. `, `[x] `, `:art: ` or an emoji
_DECORATION = pattern(r"(?>\d+(?:\.\d+)*[.)]?\s+|\[[ xX]\]\s+|:\w+:\s*|[^\w\s\x00-\x7f]++\s*)*+")
# "**`lamp_find(name, limit?)`**", or any less of it
_IDENTIFIER = pattern(
    r"(?P<open>(?>[\[*`]|<code>|<b>)*+)"
    r"(?P<name>[A-Za-z][A-Za-z0-9]*+(?>(?:\\?_+|[.-])[A-Za-z0-9]++)*+(?:_\*(?=`))?)"
    r"(?P<signature>\((?>[^()]|\([^()]*\))*+\))?"
    r"(?P<close>(?>[*`]|</code>|</b>|\](?:\([^()]*\)|\[[^\[\]]*\])?|:(?=\*))*+)",
    re.ASCII,
)
# What may follow a name that has no markup: nothing, a dash, a colon, a note, or another name.
_AFTER_A_PLAIN_NAME = pattern(r"\s*(?:$|[:：(（—–,/、]|-\s|\{#|[^\w\s\x00-\x7f])")
_BETWEEN_NAMES = pattern(r"\s*(?:[,/、，+&·]|<br\s*/?>)\s*")


class Identifier(Data, frozen=True):
    name: Word
    markup: Markup
    # With its parentheses.
    signature: Word | None
    # What follows it, and any names that share its place.
    rest: Word


class Place(Data, frozen=True):
    """One heading, cell or item, and the identifiers that it starts with."""

    holder: Holder
    identifiers: list[Identifier]


class Slot(Data, frozen=True):
    kind: Literal["heading", "table", "list"]
    # For headings, the section that holds them all.
    section: Section
    places: list[Place]
    table: Table | None = None
    column: int = 0
    # Its items are `<details>` elements.
    is_folded: bool = False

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


def slots_of(document: Document, is_wanted: Callable[[str, Section], bool]) -> Iterator[Slot]:
    """Those whose text is wanted in its section. A column's includes its title."""
    siblings: dict[tuple[Section, int], list[tuple[Holder, Word]]] = {}
    for section in document.sections:
        siblings.setdefault((section.parent or section, section.level), []).append((section, section.title))
    for (parent, _), titles in siblings.items():
        if is_wanted(_joined(titles), parent):
            yield Slot("heading", parent, _places(titles))
    for items in document.lists:
        leads = [(item, item.lead) for item in items]
        if is_wanted(_joined(leads), items[0].section):
            yield Slot("list", items[0].section, _places(leads))
    for section, folds in groupby(document.folds, attrgetter("section")):
        leads = [(item, item.lead) for item in folds]
        if is_wanted(_joined(leads), section):
            yield Slot("list", section, _places(leads), is_folded=True)
    for table, section in document.tables:
        for column, title in enumerate(table.header.cells):
            cells = _column(table, column)
            if is_wanted(title.text, section) or is_wanted(_joined(cells), section):
                yield Slot("table", section, _places(cells), table, column)


def _joined(texts: Sequence[tuple[Holder, Word]]) -> str:
    return "\n".join([word.text for _, word in texts])


def _places(texts: Sequence[tuple[Holder, Word]]) -> list[Place]:
    return [Place(holder, leading_identifiers(word)) for holder, word in texts]


def _column(table: Table, column: int) -> list[tuple[Row, Word]]:
    """In a row that is short or long, only the first cell is sure to stand under its title."""
    if column == 0:
        return [(row, row.cells[0]) for row in table.rows if row.cells]
    width = len(table.header.cells)
    return [(row, row.cells[column]) for row in table.rows if len(row.cells) == width]
