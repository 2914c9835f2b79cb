"""Whether each tool is documented, and only once."""

from collections.abc import Iterator

from skillcheck.analysis.files import Files
from skillcheck.catalog.lookup import Tools
from skillcheck.catalog.modules import Module, Modules
from skillcheck.catalog.registries import Registries
from skillcheck.checks.docs import rules
from skillcheck.checks.registry import Results, check
from skillcheck.claims.model import Claims, Definition
from skillcheck.claims.pages import Pages
from skillcheck.claims.rosters import tools_in
from skillcheck.config.schema import Config
from skillcheck.mending.rows import Neighbours, section_template
from skillcheck.model.findings import Compared, Finding
from skillcheck.model.fixes import Fix, NewFile, after_line
from skillcheck.model.spans import Span
from skillcheck.model.tools import Tool

_SECTION_LEVEL = 3


@check(rules.UNDOCUMENTED_SKILL)
def undocumented(tools: Tools, pages: Pages, modules: Modules, files: Files, config: Config) -> Results:
    if not pages.are_any():
        return
    named = set(pages.named_tools())
    yield Compared("documented_skills", sum(tool.name in named for tool in tools.whole().tools))
    promised = {
        name: module
        for module in modules.by_name.values()
        if module.has_file_per_tool
        for name in module.tools
    }
    for tool in tools.whole().tools:
        if tool.name in promised:
            path = f"{promised[tool.name].folder}/{config.modules.reference}/{tool.name}.md"
            yield from _reference_file(tool, promised[tool.name], path, pages, files)
        elif tool.name not in named:
            module = modules.owners.get(tool.name)
            fix = _new_section(tool, module, pages, tools) if module else None
            message = f"no document mentions {tool.name}"
            yield rules.UNDOCUMENTED_SKILL.at(
                tool.origin.span, message, "describe it", subject=tool.name, fix=fix
            )


def _reference_file(tool: Tool, module: Module, path: str, pages: Pages, files: Files) -> Iterator[Finding]:
    if not files.has_file(path):
        message = f"{tool.name} has no reference file, which {module.name} promises for each"
        can_be_made = tool.name.replace("-", "_").isidentifier() and not files.spelling(path)
        fix = (
            Fix(f"Write {path}", new_files=(NewFile(path, section_template(tool, _SECTION_LEVEL)),))
            if can_be_made
            else None
        )
        yield rules.UNDOCUMENTED_SKILL.at(
            tool.origin.span, message, f"write {path}", subject=tool.name, severity="error", fix=fix
        )
    elif all(each.tool != tool.name for each in pages.get(path).claims.definitions):
        message = f"this reference file has no section for {tool.name}"
        help = f"start it with `### {tool.name}`"
        yield rules.UNDOCUMENTED_SKILL.at(
            Span(path), message, help, subject=tool.name, severity="error", related=[tool.declared]
        )


def _new_section(tool: Tool, module: Module, pages: Pages, tools: Tools) -> Fix | None:
    """Beside the module's other sections. A module that has only tables gets a row."""
    page = pages.get(module.entry)
    rosters = page.claims.rosters
    sections = [each for each in rosters if each.kind == "heading"]
    is_mostly_sections = 2 * len(tools_in(sections)) >= len(tools_in(rosters))
    edit = Neighbours(page, sections if is_mostly_sections else rosters, tools).addition(tool)
    if edit is None:
        definitions = page.claims.definitions
        level = definitions[-1].level if definitions else _SECTION_LEVEL
        line = definitions[-1].last_line if definitions else len(page.text.rstrip().split("\n"))
        edit = after_line(page.path, line, section_template(tool, level, before="\n\n"))
    return Fix(f"Describe {tool.name} in {page.path}", (edit,))


@check(rules.DUPLICATE_SECTION)
def duplicate_sections(pages: Pages, modules: Modules, registries: Registries, config: Config) -> Results:
    registry = config.modules.registries.duplicates
    wanted = registries.words(registry)
    sections = _sections(pages.claims(), modules)
    for name, found in sections.items():
        firsts: dict[str, Span] = {}
        for home, span in found:
            is_in_a_module = home in modules.by_name
            other_modules = [
                first for each, first in firsts.items() if is_in_a_module and each in modules.by_name
            ]
            if home in firsts:
                yield _second(name, span, firsts[home], "keep one, and link to it")
            elif other_modules and wanted is not None and name not in wanted:
                yield _second(
                    name, span, other_modules[0], f"keep one, and link to it, or add it to {registry}"
                )
            firsts.setdefault(home, span)
    for name in (wanted or ()) if sections else ():
        if len({home for home, _ in sections.get(name, ())}) < 2:
            message = f"{registry} lists {name}, which is no longer in two modules"
            span = registries.spans[registry]
            yield rules.DUPLICATE_SECTION.at(
                span, message, "delete the entry", subject=name, about="stale", severity="info"
            )


def _sections(claims: dict[str, Claims], modules: Modules) -> dict[str, list[tuple[str, Span]]]:
    sections: dict[str, list[tuple[str, Span]]] = {}
    for path, found in claims.items():
        for each in found.definitions:
            sections.setdefault(each.tool, []).append((_home(path, each, modules), each.name.span(path)))
    return sections


def _home(path: str, definition: Definition, modules: Modules) -> str:
    """Outside a module, a tool may well have one section of reference and another of examples."""
    module = modules.of(path)
    return module.name if module else f"{path}:{definition.parent_line}:{definition.title}"


def _second(name: str, span: Span, first: Span, help: str) -> Finding:
    related = [first.labelled("the first is")]
    return rules.DUPLICATE_SECTION.at(
        span, f"{name} has a second section", help, subject=name, related=related
    )
