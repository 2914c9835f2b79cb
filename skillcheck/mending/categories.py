"""New rows for a table of counts."""

from skillcheck.catalog.model import Catalog
from skillcheck.claims.count_tables import CountTable
from skillcheck.config import schema
from skillcheck.model.escaping import for_markdown
from skillcheck.model.fixes import Edit, Template, after_line, inserting
from skillcheck.readers.markdown.tables import Row


def new_rows(
    path: str, table: CountTable, entry: schema.Table, missing: list[str], catalog: Catalog
) -> list[Edit]:
    """They go after the last row that is no total."""
    last = [each.row for each in table.rows if not each.is_total][-1]
    width = len(table.table.header.cells)
    if len(table.columns) > 1:
        return _in_pairs(
            path, last, table, [(for_markdown(name), str(len(catalog.groups[name]))) for name in missing]
        )
    edits = []
    for name in missing:
        names = [tool.name for tool in catalog.groups[name]]
        label_column, count_column = table.columns[0]
        values = {
            "category": name,
            "count": len(names),
            "names": names,
            "columns": width,
            "label_column": label_column,
            "count_column": count_column,
        }
        edits.append(
            after_line(path, last.line, Template("category-row", values, entry.row, f"\n{last.indent}"))
        )
    return edits


def _in_pairs(path: str, last: Row, table: CountTable, pairs: list[tuple[str, str]]) -> list[Edit]:
    """The empty pairs of the last row are filled first."""
    edits = []
    for columns in table.columns:
        empty = [cell for column in columns if (cell := last.cell(column)) and not cell.text]
        if pairs and len(empty) == 2:
            for cell, text in zip(empty, pairs.pop(0), strict=True):
                is_tight = last.source[cell.column - 1 : cell.column] == "|"
                edits.append(inserting(path, cell.line, cell.column, f"{text} " if is_tight else text))
    while pairs:
        cells = [""] * len(table.table.header.cells)
        for label, count in table.columns[: len(pairs)]:
            cells[label], cells[count] = pairs.pop(0)
        edits.append(after_line(path, last.line, f"\n{last.indent}| {' | '.join(cells)} |"))
    return edits
