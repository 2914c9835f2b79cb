"""Tables that give the number of skills in each category."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from skillcheck.former.checks.blocks import generated_lines, templates_of
from skillcheck.former.checks.entries import ANCHOR_MISSING, absent_files, unmatched
from skillcheck.former.checks.registry import check, place_of
from skillcheck.former.findings import Edit, Finding, Place, Rule
from skillcheck.former.project import Project
from skillcheck.former.readers.markdown.model import Row, Rows, Word
from skillcheck.former.schema import Table
from skillcheck.former.text import did_you_mean, fold

COUNT_DRIFT = Rule(
    "count-drift",
    "error",
    "A stated count differs from the code",
    "It may stand in a sentence, a badge, a code fence or a table. Sync rewrites only its digits. `70+` is a "
    "lower bound, which stays while it is true, and `~270` is left alone.",
    fix="sync",
)
ROW_MISSING = Rule(
    "row-missing",
    "error",
    "A table or list that should be whole lacks a row",
    "A category that has skills, or a skill, is not in it. Sync adds the row from a template.",
    fix="sync",
)
ROW_UNKNOWN = Rule(
    "row-unknown",
    "error",
    "A row names something that the code does not have",
    "It was renamed or removed, or it has a second row. The row may hold hand-written words, so sync never "
    "deletes it.",
)

_COUNT_CELL = re.compile(r"([*_`\s]*)([~≈]?)([0-9][0-9,]{0,14})[*_`\s]*(\+?)(?:[*_`\s†]*|\s*[(（].*)")


class _Pair(NamedTuple):
    label: Word
    cell: Word | None


def drifted(
    place: Place, stated: str, actual: int, what: str, subject: str | None, *, at_least: bool
) -> Iterator[Finding]:
    number = int(stated.replace(",", ""))
    if number != actual and not (at_least and number < actual):
        text = f"{actual:,}" if "," in stated else str(actual)
        yield COUNT_DRIFT.at(
            place,
            f"this says {stated}{'+' * at_least}, but the number of {what} is {actual}",
            f"write {text}",
            subject=subject,
            about=f"{number} {actual}",
            edits=[Edit.replacing(place, text)],
        )


def after(row: Row, lines: list[str], text: str) -> Edit:
    end = (row.last_line, len(lines[row.last_line - 1]) + 1)
    return Edit(end, end, "\n" + text)


def rendered_row(project: Project, own: str, template: str, values: Mapping[str, object]) -> str:
    """From the entry's own `row`, if it has one."""
    templates = templates_of(project)
    return templates.render_text(own, values) if own else templates.render(template, values)


@check(COUNT_DRIFT, ROW_MISSING, ROW_UNKNOWN, ANCHOR_MISSING)
def category_tables(project: Project) -> Iterator[Finding]:
    for entry in project.config.tables:
        yield from absent_files(project, entry)
        matched = set()
        for path in project.repo.glob(entry.files):
            tables = [
                (rows, columns) for rows in project.rows(path) if (columns := _columns(project, rows, entry))
            ]
            matched |= {path} if tables else set()
            generated = generated_lines(project, path)
            if written := [each for each in tables if each[0].rows[0].line not in generated]:
                yield from _compare(project, path, entry, written)
        for path in () if entry.if_present else unmatched(project, entry, matched):
            header = " | ".join(entry.header)
            message = f"no table here has the columns `{header}`"
            yield ANCHOR_MISSING.at(
                Place(path), message, "restore its header, or correct `tables`", about=header
            )


def _columns(project: Project, rows: Rows, entry: Table) -> list[tuple[int, int]]:
    """Where the labels and their counts are. A row may hold several pairs."""
    if not rows.header or not rows.rows:
        return []
    titles = [fold(cell.text) for cell in rows.header.cells]
    labels, counts = (
        [n for n, title in enumerate(titles) if title == fold(each)]
        for each in (entry.header[0], entry.header[-1])
    )
    if labels and counts:
        return list(zip(labels, counts, strict=False))
    # A preset's table is still known by its rows once its header has been reworded.
    known = set(map(fold, project.inventory.groups))
    rows_like_it = sum(
        len(row.cells) > 1
        and _key(row.cells[0].text) in known
        and bool(_COUNT_CELL.fullmatch(row.cells[1].text))
        for row in rows.rows
    )
    is_it = entry.if_present and len(titles) < 4 and 2 * rows_like_it > max(len(known), len(rows.rows))
    return [(0, 1)] if is_it and re.search("count|skills|number|数", titles[1]) else []


def _key(label: str) -> str:
    return fold(re.sub(r"\]\([^()]*\)|<[^<>]*>|[(（][^()（）]*[)）]", "", label))


def _pairs(row: Row, columns: list[tuple[int, int]]) -> Iterator[_Pair]:
    for label, count in columns:
        if label < len(row.cells) and _key(row.cells[label].text):
            yield _Pair(row.cells[label], row.cells[count] if count < len(row.cells) else None)


def _compare(
    project: Project, path: str, entry: Table, tables: list[tuple[Rows, list[tuple[int, int]]]]
) -> Iterator[Finding]:
    counts = project.inventory.groups
    names = {fold(alias): name for alias, name in entry.aliases.items() if name in counts} | {
        fold(name): name for name in counts
    }
    seen: set[str] = set()
    for label, cell in (
        pair for rows, columns in tables for row in rows.rows for pair in _pairs(row, columns)
    ):
        key, shown = _key(label.text), label.text.strip("*_`† ")
        name = names.get(key)
        if name is None and key in ("total", "all", "合计", "总计"):
            yield from _count(path, label, cell, len(project.inventory.skills), "skills", None)
        elif name is None:
            cure = did_you_mean(shown, counts.keys() - seen, "delete the row")
            yield ROW_UNKNOWN.at(place_of(path, label), f"`{shown}` is not a category", cure, subject=shown)
        elif name in seen:
            yield ROW_UNKNOWN.at(
                place_of(path, label), f"`{name}` has a second row", "delete one", subject=name
            )
        else:
            seen.add(name)
            yield from _count(path, label, cell, counts[name], f"skills in {name}", name)
    if missing := [name for name, count in counts.items() if count and name not in seen]:
        yield from _missing(project, path, entry, *tables[-1], missing)


def _count(
    path: str, label: Word, cell: Word | None, actual: int, what: str, subject: str | None
) -> Iterator[Finding]:
    if cell and (match := _COUNT_CELL.fullmatch(cell.text)):
        place = Place(path, cell.line, cell.column + match.start(3), len(match[3]))
        yield from (
            () if match[2] else drifted(place, match[3], actual, what, subject, at_least=bool(match[4]))
        )
    else:
        message = f"this row gives no number, and that of {what} is {actual}"
        yield COUNT_DRIFT.at(place_of(path, cell or label), message, f"write {actual}", subject=subject)


def _missing(
    project: Project, path: str, entry: Table, table: Rows, columns: list[tuple[int, int]], missing: list[str]
) -> Iterator[Finding]:
    assert table.header
    lines = project.text(path).split("\n")
    last = next(
        (
            row
            for row in reversed(table.rows)
            if _key(row.source).rstrip("0123456789") not in ("total", "合计", "总计")
        ),
        table.rows[-1],
    )
    indent = last.source[: len(last.source) - len(last.source.lstrip(" \t>"))]
    counts = project.inventory.groups
    if len(columns) > 1:
        edits, rest = _fill_empty_pairs(last, columns, missing, counts)
        for start in range(0, len(rest), len(columns)):
            cells = [""] * len(table.header.cells)
            for (label, count), name in zip(columns, rest[start:], strict=False):
                cells[label], cells[count] = name, str(counts[name])
            edits.append(after(last, lines, f"{indent}| {' | '.join(cells)} |"))
    else:
        rows = (_new_row(project, entry, name, len(table.header.cells), columns[0]) for name in missing)
        edits = [after(last, lines, indent + row) for row in rows]
    for name in missing:
        message = f"the table has no row for {name}, which has {counts[name]} skills"
        # Rows share lines, so each finding carries the edits for all of them.
        yield ROW_MISSING.at(
            Place(path, table.header.line), message, "add the row", subject=name, edits=edits
        )


def _fill_empty_pairs(
    row: Row, columns: list[tuple[int, int]], missing: list[str], counts: dict[str, int]
) -> tuple[list[Edit], list[str]]:
    edits, rest = [], list(missing)
    for label, count in columns:
        if rest and count < len(row.cells) and not row.cells[label].text and not row.cells[count].text:
            name = rest.pop(0)
            for cell, text in ((row.cells[label], name), (row.cells[count], str(counts[name]))):
                is_tight = row.source[cell.column - 1 : cell.column] == "|"
                edits.append(Edit((cell.line, cell.column), (cell.line, cell.column), text + " " * is_tight))
    return edits, rest


def _new_row(project: Project, entry: Table, name: str, width: int, columns: tuple[int, int]) -> str:
    inventory = project.inventory
    names = [skill.name for skill in (inventory.in_category or inventory.by_file)[name]]
    values = {"category": name, "count": len(names), "names": names, "columns": width}
    values |= {"label_column": columns[0], "count_column": columns[1]}
    return rendered_row(project, entry.row, "category-row", values).strip()
