"""The sentences, tables and lists that are true today, and that sync can keep true."""

from collections.abc import Iterator

from skillcheck.analysis import Analysis
from skillcheck.analysis.skills.places import Places
from skillcheck.catalog.building import catalog
from skillcheck.claims.anchors import Anchors
from skillcheck.claims.count_tables import count_tables
from skillcheck.claims.documents import product_documents
from skillcheck.claims.numbers import Count, counts_in, number_of, stated_in
from skillcheck.claims.pages import Page
from skillcheck.claims.reading import claims
from skillcheck.claims.rosters import main_rosters, tools_in
from skillcheck.config import schema
from skillcheck.mending.rows import is_understood
from skillcheck.model.data import Data
from skillcheck.model.patterns import pattern

# Up to three words, with the marks between them and the number.
_WORDS_BEFORE = pattern(r"(?:[A-Za-z][A-Za-z'’-]*[*`:]* ){1,3}[*`(]*\Z|[^\x00-\x7f]{1,8} ?[*`(]*\Z")
_WORDS_AFTER = pattern(r"[*`)]*(?: [A-Za-z][A-Za-z'’-]*){1,3}|[*`)]*[^\x00-\x7f]{1,6}|\*\*|\)")
_FEWEST_LISTED = 3


class Texts(Data, frozen=True):
    # Each anchor, with the files that hold it.
    sentences: dict[str, list[str]] = {}
    # The same, for those that claim to be the total and are not.
    stale: dict[str, list[str]] = {}
    tables: dict[str, tuple[str, ...]] = {}
    lists: tuple[str, ...] = ()


def texts_to_keep_true(analysis: Analysis, name: str, total: int) -> Texts:
    paths = list(_documents(analysis, of_tools=name == "skills"))
    sentences: dict[str, list[str]] = {}
    stale: dict[str, list[str]] = {}
    for path in paths:
        for anchor, is_true in dict(_anchors(analysis, path, name, total)).items():
            (sentences if is_true else stale).setdefault(anchor, []).append(path)
    if name != "skills":
        return Texts(sentences, stale)
    tables = {path: header for path in paths for header in _true_tables(analysis, path)}
    return Texts(sentences, stale, tables, tuple(path for path in paths if _lists_all(analysis, path)))


def _documents(analysis: Analysis, *, of_tools: bool) -> Iterator[str]:
    """In a collection, what a skill's own files count is their own affair."""
    places = Places(analysis)
    for path, data in analysis.files.texts(product_documents(analysis)):
        is_in_a_skill = path.endswith("SKILL.md") or places.parent_skill(f"{path}/any")
        is_plain = not any(mark in path for mark in "*?{") and "\ufffd" not in data.decode(errors="replace")
        is_hidden = path.startswith(".") and not path.startswith(".github/")
        if is_plain and not is_hidden and (of_tools or not is_in_a_skill):
            yield path


def _anchors(analysis: Analysis, path: str, name: str, total: int) -> Iterator[tuple[str, bool]]:
    text = analysis.files.text(path)
    found = [each for each in counts_in(text) if each.may_be_all and each.bound != "about"]
    if not found:
        return
    skipped = Page(analysis, path).passed_over
    for count in (each for each in found if each.found.line not in skipped):
        anchor = _anchor(analysis.files.line(path, count.found.line), count, name)
        matches = (
            stated_in(text, Anchors(analysis).of(schema.Counts(files=(), text=anchor))) if anchor else []
        )
        if not matches or any(each.found.line in skipped for each in matches):
            continue
        if all(_is_true(each.found.text, each.bound, total) for each in matches):
            yield anchor, True
        elif count.claims_all:
            yield anchor, False


def _is_true(stated: str, bound: str, total: int) -> bool:
    number = number_of(stated)
    return number == total or (bound == "at least" and total / 2 <= number < total)


def _anchor(line: str, count: Count, name: str) -> str:
    """Empty where there are too few words to tell this sentence from one that is written later."""
    hole = f"{{{{ {name} }}}}"
    if count.before.startswith("badge/"):
        return count.before + hole + count.phrase
    before = _WORDS_BEFORE.search(line, 0, count.found.column - 1)
    after = _WORDS_AFTER.match(line, count.found.end - 1 + len(count.phrase))
    phrase = count.phrase.replace("+", "", 1)
    has_words = any(map(str.isalpha, after[0])) if after else False
    if "{" in phrase or not (before or has_words or len(phrase.split()) > 1):
        return ""
    has_enough = before and len(before[0].split()) > 1
    return (before[0] if before else "") + hole + phrase + (after[0] if after and not has_enough else "")


def _true_tables(analysis: Analysis, path: str) -> Iterator[tuple[str, ...]]:
    """Those whose rows give most of the categories, most of them rightly."""
    tools = catalog(analysis)
    if not tools.in_category or b"|" not in analysis.files.content(path):
        return
    tables = analysis.files.tables(path)
    headers = {
        (table.header.cells[0].text, title.text) for table in tables for title in table.header.cells[1:]
    }
    for header in sorted(headers):
        rows = [
            row
            for each in count_tables(tables, schema.Table(files=(), header=header), tools)
            for row in each.rows
        ]
        right = [
            row
            for row in rows
            if row.names and row.value == sum(len(tools.groups[each]) for each in row.names)
        ]
        if 2 * len(right) > len(tools.groups) and all(row.names or row.is_total for row in rows):
            yield header


def _lists_all(analysis: Analysis, path: str) -> bool:
    total = len(catalog(analysis).tools)
    rosters = [each for each in claims(analysis, path).rosters if each.kind != "heading"]
    main = main_rosters(rosters)
    is_only_tools = all(entry.tool for roster in rosters for entry in roster.entries)
    return len(tools_in(main)) == total >= _FEWEST_LISTED and is_only_tools and all(map(is_understood, main))
