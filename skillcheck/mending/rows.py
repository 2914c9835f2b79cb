"""A new row, item or section for a tool, beside the most alike of those that are there."""

from collections.abc import Iterable
from typing import Any

from skillcheck.catalog.lookup import Tools
from skillcheck.catalog.plain_data import described, first_sentence
from skillcheck.claims.model import Listed, Roster
from skillcheck.claims.pages import Page
from skillcheck.model.fixes import Edit, Template, after_line
from skillcheck.model.names import words_of
from skillcheck.model.patterns import pattern
from skillcheck.model.tools import Tool
from skillcheck.readers.markdown.tables import row_of

_BULLET = pattern(r"[\s>]*(?:[-*+]|\d+[.)])\s+")
_SEPARATOR = pattern(r"\s*(?:[-–—]|[:：])\s+")
_OF_A_FAILURE = ("error", "errorCode", "retryStrategy", "suggestedFixes")
_MARKS_BEFORE = pattern(r"[*`]*\Z")


def is_understood(roster: Roster) -> bool:
    """In a table of timings, say, nobody could fill the cells of a new row."""
    return "description" in roster.roles or "other" not in roster.roles


class Neighbours:
    """The entries of some rosters, by what a new tool could have in common with them."""

    def __init__(self, page: Page, rosters: Iterable[Roster], tools: Tools) -> None:
        self._page = page
        self._last_with: dict[object, tuple[Roster, Listed]] = {}
        for roster in filter(is_understood, rosters):
            for entry in roster.entries:
                if tool := tools.get(entry.tool):
                    self._last_with |= dict.fromkeys(_kinships(tool), (roster, entry))

    def addition(self, tool: Tool, row: str = "") -> Edit | None:
        """`row` is the source of a template that replaces the built-in one."""
        page = self._page
        nearest = [self._last_with[each] for each in _kinships(tool) if each in self._last_with]
        if not nearest:
            return None
        roster, entry = nearest[0]
        if roster.kind == "heading":
            level = len(page.lines[entry.name.line - 1].partition(" ")[0])
            template = section_template(tool, level, marked_like(page, entry, tool.name), before="\n\n")
            return after_line(page.path, last_written_line(page, entry), template)
        template = Template("skill-row", _row_values(page, roster, entry, tool), row, "\n")
        return after_line(page.path, entry.last_line, template)


def _kinships(tool: Tool) -> list[object]:
    """From the closest to none at all: its class, category or folder, each with its first words."""
    words = words_of(tool.name)
    starts = [words[:length] for length in range(len(words), -1, -1)]
    in_class = [("class", tool.origin.owner, start) for start in starts]
    in_category = [("category", tool.category, start) for start in starts if tool.category]
    in_folder = [("folder", tool.origin.span.path.rpartition("/")[0], start) for start in starts]
    return [*in_class, *in_category, *in_folder, *starts]


def marked_like(page: Page, entry: Listed, name: str) -> str:
    """The name in the code, bold or neither that its neighbour has."""
    line = page.lines[entry.name.line - 1]
    found = _MARKS_BEFORE.search(line, 0, entry.name.column - 1)
    marks = found[0] if found else ""
    if not name.replace("-", "_").replace(".", "_").isidentifier():
        return ""
    return f"{marks}{name}{marks[::-1]}"


def last_written_line(page: Page, entry: Listed) -> int:
    line = entry.last_line
    while line > entry.name.line and not page.lines[line - 1].strip(" \t-*_"):
        line -= 1
    return line


def _row_values(page: Page, roster: Roster, entry: Listed, tool: Tool) -> dict[str, Any]:
    source = page.lines[entry.name.line - 1]
    bullet = _BULLET.match(source)
    separator = _SEPARATOR.search(source[entry.name.end - 1 :][:12])
    return {
        "skill": described(tool),
        "name": marked_like(page, entry, tool.name),
        "summary": first_sentence(tool.description),
        "roles": list(roster.roles),
        "columns": len(roster.roles),
        "name_column": roster.roles.index("name") if roster.roles else 0,
        "bullet": bullet[0] if bullet and not roster.roles else row_of(0, source).indent,
        "separator": separator[0] if separator else " - ",
    }


def section_template(
    tool: Tool, level: int, name: str = "", *, before: str = "", after: str = ""
) -> Template:
    return Template("skill-section", section_values(tool) | {"level": level, "name": name}, "", before, after)


def section_values(tool: Tool) -> dict[str, Any]:
    result = tool.routing.result
    return {
        "skill": described(tool),
        "returns": [name for name in result.fields if name not in _OF_A_FAILURE] if result else [],
    }
