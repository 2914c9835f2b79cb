"""The tables of the module index."""

from collections.abc import Iterator

from skillcheck.analysis.files import Files
from skillcheck.catalog.lookup import Tools
from skillcheck.catalog.modules import Module, Modules
from skillcheck.config import schema, vocabulary
from skillcheck.model.names import words_of
from skillcheck.model.spans import Word
from skillcheck.readers.markdown.slots import leading_identifiers
from skillcheck.readers.markdown.tables import Row, Table

# The share of a module's tools from which a new label names their mode.
_MOSTLY = 0.75


def rows(files: Files, modules: Modules) -> Iterator[tuple[Table, Row, Module]]:
    for table in files.tables(modules.index) if modules.index else ():
        for row in table.rows:
            names = leading_identifiers(row.cells[0]) if row.cells else []
            if names and names[0].name.text in modules.by_name:
                yield table, row, modules.by_name[names[0].name.text]


def cells(files: Files, modules: Modules, meaning: str) -> Iterator[tuple[Module, Word]]:
    """Each module's cell in the column whose title has this meaning."""
    for table, row, module in rows(files, modules):
        for title, cell in zip(table.header.cells, row.cells, strict=False):
            if module.tools and vocabulary.means(title.text, meaning):
                yield module, cell


def modes_of(module: Module, tools: Tools) -> list[str]:
    return [tool.routing.mode for name in module.tools if (tool := tools.get(name))]


def mode_label(modes: list[str], settings: schema.Modes) -> str:
    for mode, label in settings.labels.items():
        if modes.count(mode) >= _MOSTLY * len(modes):
            return label
    return settings.mixed_label


def batch_tools(module: Module, modules: Modules) -> list[str]:
    return [name for name in modules.owned_only_by(module) if words_of(name)[-1] == "batch"]
