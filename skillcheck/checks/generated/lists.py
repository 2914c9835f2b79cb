"""Bullet lists and tables that name every tool, or nearly every one."""

from collections.abc import Iterator

from skillcheck.analysis.files import Files, folders_around
from skillcheck.analysis.markers import generated_lines
from skillcheck.catalog.lookup import Tools
from skillcheck.catalog.modules import Modules
from skillcheck.checks.generated import rules
from skillcheck.checks.generated.drift import unmatched
from skillcheck.checks.registry import Results, check
from skillcheck.claims.ghosts import Ghosts
from skillcheck.claims.model import Roster
from skillcheck.claims.pages import Page, Pages
from skillcheck.claims.rosters import main_rosters, tools_in, under
from skillcheck.config import vocabulary
from skillcheck.config.schema import Config
from skillcheck.mending.rows import Neighbours
from skillcheck.model.findings import Finding, Severity
from skillcheck.model.fixes import Fix
from skillcheck.model.names import suggesting
from skillcheck.model.spans import Span, Word
from skillcheck.model.tools import Tool

# The share of the tools from which a list means to have them all.
_NEARLY_ALL = 0.7
_FEWEST = 3


@check(rules.ROW_MISSING, rules.ROW_UNKNOWN, rules.ANCHOR_MISSING)
def configured_lists(pages: Pages, tools: Tools, ghosts: Ghosts, config: Config, files: Files) -> Results:
    for entry in config.lists:
        matched = set()
        for page in map(pages.get, files.glob(entry.files)):
            rosters = [each for each in under(page.claims.rosters, entry.section) if each.kind != "heading"]
            is_generated = bool(generated_lines(files, page.path)) and len(page.claims.named) >= tools.count
            if rosters or is_generated:
                matched.add(page.path)
            main = [] if is_generated else main_rosters(rosters)
            listed = tools_in(main)
            missing = [tool for tool in tools.whole().tools if listed and tool.name not in listed]
            yield from _unknown_rows(page, rosters, ghosts, config.noun)
            yield from _missing_rows(page, main, missing, tools, ghosts, config.noun, "error", entry.row)
        for path in unmatched(files, entry, matched):
            where = f"under `{entry.section}`" if entry.section else "here"
            message = f"no list or table of {config.noun}s is {where}"
            yield rules.ANCHOR_MISSING.at(
                Span(path), message, "restore it, or correct `lists`", about=entry.section
            )


def _unknown_rows(page: Page, rosters: list[Roster], ghosts: Ghosts, noun: str) -> Iterator[Finding]:
    for name in (each.name for roster in rosters for each in roster.entries if not each.tool):
        if not ghosts.may_exist(name.text):
            help = suggesting(ghosts.likely_meant(name.text), "delete the row, or declare it")
            message = f"`{name.text}` is listed, but the code has no such {noun}"
            yield rules.ROW_UNKNOWN.at(name.span(page.path), message, help, subject=name.text)


def _missing_rows(
    page: Page,
    rosters: list[Roster],
    missing: list[Tool],
    tools: Tools,
    ghosts: Ghosts,
    noun: str,
    severity: Severity,
    row: str = "",
) -> Iterator[Finding]:
    neighbours = Neighbours(page, rosters, tools)
    misnamed = _misnamed_rows(page, ghosts) if missing else {}
    for tool in missing:
        # A second row would stand beside the one that has the hand-written words.
        if stale := misnamed.get(tool.name):
            edit, line, help = None, stale.line, f"if `{stale.text}` is its row, correct the name there"
        else:
            edit, help = neighbours.addition(tool, row), "add a row for it"
            line = edit.start[0] if edit else rosters[0].entries[0].name.line
        yield rules.ROW_MISSING.at(
            Span(page.path, line),
            f"the list of {noun}s lacks `{tool.name}`",
            help,
            subject=tool.name,
            severity=severity,
            related=[tool.declared],
            fix=Fix(f"Add {tool.name}", (edit,), is_safe=severity == "error") if edit else None,
        )


def _misnamed_rows(page: Page, ghosts: Ghosts) -> dict[str, Word]:
    """By the tool that each was likely meant for."""
    unknown = [each.name for each in page.claims.mentions if each.standing in ("heading", "table", "list")]
    return {meant: name for name in unknown if (meant := ghosts.likely_meant(name.text))}


@check(rules.ROW_MISSING)
def nearly_whole_lists(page: Page, tools: Tools, ghosts: Ghosts, config: Config, files: Files) -> Results:
    listed = tools_in(page.claims.rosters)
    is_configured = any(page.path in files.glob(entry.files) for entry in config.lists)
    if is_configured or tools.has_foreign or len(listed) < max(_FEWEST, _NEARLY_ALL * tools.count):
        return
    named = set(page.claims.named)
    missing = [tool for tool in tools.whole().tools if tool.name not in named]
    if not _is_about_a_part(page, missing, tools) and not _is_in_one_of_several_skills(page, files):
        rosters = main_rosters(page.claims.rosters)
        yield from _missing_rows(page, rosters, missing, tools, ghosts, config.noun, "warning")


def _is_in_one_of_several_skills(page: Page, files: Files) -> bool:
    """Each of them lists the tools that its own job needs."""
    folders = {path.rpartition("/")[0] for path in files.named("SKILL.md") if "/" in path}
    names = {folder.rpartition("/")[2] for folder in folders}
    return len(names) > 1 and not folders.isdisjoint(folders_around(page.path))


def _is_about_a_part(page: Page, missing: list[Tool], tools: Tools) -> bool:
    """A page of the manual may have the tools of some folders, and another page the rest."""
    if page.path.rpartition("/")[2].lower().startswith("readme") or len(missing) < _FEWEST:
        return False
    listed = [tool for name in page.claims.named if (tool := tools.get(name))]
    return _folders(missing).isdisjoint(_folders(listed))


def _folders(tools: list[Tool]) -> set[str]:
    return {tool.origin.span.path.rpartition("/")[0] for tool in tools}


@check(rules.ROW_MISSING)
def overviews(page: Page, modules: Modules, tools: Tools, ghosts: Ghosts, config: Config) -> Results:
    module = modules.of(page.path)
    if not module or page.path != module.entry:
        return
    rosters = [
        each
        for each in page.claims.rosters
        if each.kind != "heading" and vocabulary.says(each.headings[0], "overview")
    ]
    own = modules.owned_only_by(module)
    listed = tools_in(rosters)
    if len(listed.intersection(own)) >= max(_FEWEST, _NEARLY_ALL * len(own)):
        first_line = rosters[0].entries[0].name.line
        unlisted = [
            name for name in own if name not in listed and name not in page.section_around(first_line)
        ]
        missing = [tool for name in unlisted if (tool := tools.get(name))]
        yield from _missing_rows(page, rosters, missing, tools, ghosts, config.noun, "info")
