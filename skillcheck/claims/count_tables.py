"""Tables that give a count for each category."""

from collections.abc import Iterator

from skillcheck.catalog.model import Catalog
from skillcheck.claims.numbers import Bound, number_of
from skillcheck.config import schema, vocabulary
from skillcheck.model.data import Data
from skillcheck.model.names import fold
from skillcheck.model.patterns import pattern
from skillcheck.model.spans import Word
from skillcheck.readers.markdown.tables import Row, Table

# "**12**", "~12", "12+" or "12 (beta)"
_COUNT_CELL = pattern(r"[*_`\s]*([~≈]?)([0-9][0-9,]{0,14})[*_`\s]*(\+?)(?:[*_`\s†]*|\s*[(（].*)")
# A link's target, a tag, a note in parentheses, or an emoji's code.
_DECORATION = pattern(r"\]\([^()]*\)|\]\[[^\[\]]*\]|<[^<>]*>|[(（][^()（）]*[)）]|:\w+:")
_BETWEEN_LABELS = pattern(r"\s*(?:[,/+&、]|\band\b)\s*")


class CountRow(Data, frozen=True):
    row: Row
    label: Word
    cell: Word | None
    # The categories that the label names; several where they share the row.
    names: tuple[str, ...]
    is_total: bool
    number: Word | None
    bound: Bound

    @property
    def shown(self) -> str:
        return self.label.text.strip("*_`† ")

    @property
    def value(self) -> int | None:
        return number_of(self.number.text) if self.number else None


class CountTable(Data, frozen=True):
    table: Table
    # Where the labels and their counts are. A row may hold several pairs.
    columns: list[tuple[int, int]]
    rows: list[CountRow]


def count_tables(tables: list[Table], entry: schema.Table, catalog: Catalog) -> list[CountTable]:
    """Those with the entry's header. One that names no category at all counts something else."""
    names = {fold(alias): name for alias, name in entry.aliases.items() if name in catalog.groups}
    names |= {fold(name): name for name in catalog.groups}
    found = []
    for table in tables:
        labels, counts = (
            [n for n, title in enumerate(table.titles) if title == fold(each)]
            for each in (entry.header[0], entry.header[-1])
        )
        columns = list(zip(labels, counts, strict=False))
        rows = [each for row in table.rows for each in _pairs(row, columns, names)]
        if any(row.names for row in rows):
            found.append(CountTable(table, columns, rows))
    return found


def _pairs(row: Row, columns: list[tuple[int, int]], names: dict[str, str]) -> Iterator[CountRow]:
    for label_column, count_column in columns:
        label, cell = row.cell(label_column), row.cell(count_column)
        plain = _DECORATION.sub("", label.text) if label else ""
        if not label or not fold(plain):
            continue
        own = _categories(plain, names)
        is_total = not own and vocabulary.means(plain, "total")
        match = _COUNT_CELL.fullmatch(cell.text) if cell else None
        if cell and match:
            bound: Bound = "about" if match[1] else "at least" if match[3] else "exact"
            yield CountRow(row, label, cell, own, is_total, cell.part(*match.span(2)), bound)
        else:
            yield CountRow(row, label, cell, own, is_total, None, "exact")


def _categories(label: str, names: dict[str, str]) -> tuple[str, ...]:
    if fold(label) in names:
        return (names[fold(label)],)
    parts = [fold(each) for each in _BETWEEN_LABELS.split(label)]
    return tuple(names[each] for each in parts) if all(each in names for each in parts) else ()
