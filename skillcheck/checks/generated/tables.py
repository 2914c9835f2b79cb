"""Tables that give the number of tools in each category."""

from collections.abc import Iterator

from skillcheck.analysis.files import Files
from skillcheck.analysis.layouts import is_expected
from skillcheck.analysis.markers import generated_lines
from skillcheck.catalog.counts import Counts
from skillcheck.catalog.model import Catalog
from skillcheck.checks.generated import rules
from skillcheck.checks.generated.drift import Actual, compare, unmatched
from skillcheck.checks.registry import Results, check
from skillcheck.claims.count_tables import CountRow, CountTable, count_tables
from skillcheck.config import schema
from skillcheck.config.schema import Config
from skillcheck.mending.categories import new_rows
from skillcheck.model.data import Data
from skillcheck.model.findings import Finding
from skillcheck.model.fixes import Fix
from skillcheck.model.names import did_you_mean
from skillcheck.model.phrases import counted
from skillcheck.model.spans import Span


class _Facts(Data, frozen=True):
    path: str
    catalog: Catalog
    noun: str
    doubt: str

    def size(self, names: tuple[str, ...]) -> int:
        return sum(len(self.catalog.groups[name]) for name in names)


@check(rules.COUNT_DRIFT, rules.COUNT_UNKNOWN, rules.ROW_MISSING, rules.ROW_UNKNOWN, rules.ANCHOR_MISSING)
def category_tables(catalog: Catalog, counts: Counts, config: Config, files: Files) -> Results:
    for entry in config.tables:
        matched = set()
        for path in files.glob(entry.files):
            files.text(path, is_strict=not "".join(entry.header).isascii())
            if tables := count_tables(files.tables(path), entry, catalog):
                matched.add(path)
                generated = generated_lines(files, path)
                written = [each for each in tables if each.table.header.line not in generated]
                facts = _Facts(path, catalog, config.noun, counts.unknown.get("by_category", ""))
                yield from _compare(facts, entry, written, is_all=len(written) == len(tables))
        if is_expected(files, config, entry):
            yield from (_no_such_table(path, entry) for path in unmatched(files, entry, matched))


def _no_such_table(path: str, entry: schema.Table) -> Finding:
    header = " | ".join(entry.header)
    message = f"no table of categories here has the columns `{header}`"
    return rules.ANCHOR_MISSING.at(
        Span(path), message, "restore its header, or correct `tables`", about=header
    )


def _compare(facts: _Facts, entry: schema.Table, tables: list[CountTable], *, is_all: bool) -> Results:
    """Each table is judged on its own. Together they must have every category."""
    seen = {name for table in tables for row in table.rows for name in row.names}
    missing = [name for name, tools in facts.catalog.groups.items() if tools and name not in seen]
    for table in tables:
        yield from _rows(facts, table, missing)
        yield from _totals(facts, table, is_only=len(tables) == 1)
    if missing and tables and is_all and not facts.doubt:
        edits = new_rows(facts.path, tables[-1], entry, missing, facts.catalog)
        # Rows share lines, so each finding carries the edits for all of them.
        fix = Fix("Add the missing rows", tuple(edits), is_safe=len(tables) == 1)
        for name in missing:
            message = f"the table has no row for {name}, which has {counted(facts.size((name,)), facts.noun)}"
            yield rules.ROW_MISSING.at(
                Span(facts.path, tables[-1].table.header.line), message, "add the row", subject=name, fix=fix
            )


def _rows(facts: _Facts, table: CountTable, missing: list[str]) -> Results:
    by_names: dict[tuple[str, ...], list[CountRow]] = {}
    for row in table.rows:
        if row.names:
            by_names.setdefault(row.names, []).append(row)
        elif not row.is_total and not facts.doubt:
            help = did_you_mean(row.shown, missing, "delete the row")
            yield rules.ROW_UNKNOWN.at(
                row.label.span(facts.path), f"`{row.shown}` is not a category", help, subject=row.shown
            )
    for names, (first, *more) in by_names.items():
        subject = " and ".join(names)
        actual = Actual(facts.size(names), f"{facts.noun}s in {subject}", subject, facts.doubt)
        if more and len({each.shown for each in (first, *more)}) > len(more):
            yield from _parts(facts, [first, *more], actual)
            continue
        yield from _count(facts, first, actual)
        for row in more:
            yield rules.ROW_UNKNOWN.at(
                row.label.span(facts.path), f"`{subject}` has a second row", "delete one", subject=subject
            )


def _parts(facts: _Facts, rows: list[CountRow], actual: Actual) -> Iterator[Finding]:
    """Rows such as "Lamp (read)" and "Lamp (write)" add up, and nothing tells which of them is wrong."""
    stated = sum(row.value or 0 for row in rows)
    if stated != actual.number and not actual.doubt and all(row.bound == "exact" for row in rows):
        message = f"these rows add up to {stated}, but the number of {actual.what} is {actual.number}"
        about = f"{stated} {actual.number}"
        yield rules.COUNT_DRIFT.at(
            rows[0].label.span(facts.path), message, "correct one", subject=actual.subject, about=about
        )


def _totals(facts: _Facts, table: CountTable, *, is_only: bool) -> Results:
    own = facts.size(tuple({name for row in table.rows for name in row.names}))
    everything = len(facts.catalog.tools)
    has_strays = any(not row.names and not row.is_total for row in table.rows)
    is_all_grouped = facts.size(tuple(facts.catalog.groups)) == everything
    for row in table.rows:
        if row.is_total and row.value != everything and (is_only or not has_strays):
            number = everything if is_only and is_all_grouped else own
            consent = "" if is_all_grouped and not has_strays else "it is not sure which rows it adds up"
            yield from _count(facts, row, Actual(number, f"{facts.noun}s", None, facts.doubt), consent)


def _count(facts: _Facts, row: CountRow, actual: Actual, needs_consent: str = "") -> Results:
    if row.number:
        yield from compare(facts.path, row.number, row.bound, actual, needs_consent=needs_consent)
    elif not actual.doubt:
        message = f"this row gives no number, and that of {actual.what} is {actual.number}"
        yield rules.COUNT_DRIFT.at(
            (row.cell or row.label).span(facts.path),
            message,
            f"write {actual.number}",
            subject=actual.subject,
        )
