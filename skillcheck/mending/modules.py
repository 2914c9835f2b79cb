"""A new module's page, and a module's row in the index."""

import posixpath

from skillcheck.analysis.files import Files
from skillcheck.catalog.lookup import Tools
from skillcheck.catalog.model import Catalog
from skillcheck.catalog.modules import Module, Modules
from skillcheck.catalog.plain_data import first_sentence
from skillcheck.claims import columns, index
from skillcheck.config import vocabulary
from skillcheck.config.schema import Config
from skillcheck.mending.rows import section_values
from skillcheck.model.fixes import Fix, NewFile, Template, after_line
from skillcheck.model.patterns import pattern

_NAME = pattern(r"(?m)^name: *[\"']?([\w-]+)")
_DESCRIPTION = pattern(r"(?m)^description: *[\"']?([^\n>|][^\n]*?)[\"']?$")


def new_module(category: str, modules: Modules, catalog: Catalog, files: Files) -> tuple[str, Fix | None]:
    """Its path, and the page, laid out as that of a module which is there."""
    sample = next(
        (each for each in modules.by_name.values() if each.categories), next(iter(modules.by_name.values()))
    )
    name = category.lower()
    path = f"{modules.folder}/{name}/{posixpath.basename(sample.entry)}"
    tools = catalog.in_category.get(category, [])
    if not tools or files.spelling(path):
        return path, None
    text = files.text(sample.entry)
    named = _NAME.search(text) if text.startswith("---") else None
    values = {
        "category": category,
        "skill_name": named[1].replace(sample.name, name) if named and sample.name in named[1] else name,
        "has_header": text.startswith("---"),
        "sections": [section_values(tool) for tool in tools],
    }
    return path, Fix(f"Write {path}", new_files=(NewFile(path, Template("module-page", values)),))


def new_index_row(module: Module, modules: Modules, tools: Tools, files: Files, config: Config) -> Fix | None:
    """After the last row of a module of its own kind."""
    alike = [
        each for each in index.rows(files, modules) if bool(each[2].categories) == bool(module.categories)
    ]
    if not alike or not modules.index:
        return None
    table, last, _ = alike[-1]
    is_forbidding = any(
        (tool := tools.get(name)) and tool.routing.forbidden_by for name in modules.owned_only_by(module)
    )
    described = _DESCRIPTION.search(files.text(module.entry).partition("\n---")[0])
    values = {
        "module": module.name,
        "link": ("./" if "](./" in last.source else "") + posixpath.relpath(module.entry, modules.folder),
        "roles": [
            _role(cell.text, role)
            for cell, role in zip(table.header.cells, columns.roles_of(table, 0), strict=True)
        ],
        "mode": index.mode_label(index.modes_of(module, tools), config.modes) + ("*" if is_forbidding else "")
        if module.tools
        else "",
        "has_batch": bool(index.batch_tools(module, modules)),
        "summary": first_sentence(described[1]) if described else "",
    }
    return Fix(
        f"Add a row for {module.name}",
        (after_line(modules.index, last.line, Template("index-row", values, before=f"\n{last.indent}")),),
    )


def _role(title: str, otherwise: str) -> str:
    return next((role for role in ("mode", "batch") if vocabulary.means(title, f"{role}_column")), otherwise)
