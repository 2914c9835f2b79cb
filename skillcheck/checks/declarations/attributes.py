"""Names, metadata, categories and modes."""

from skillcheck.analysis.files import Files, folders_around
from skillcheck.catalog.frameworks import FRAMEWORKS
from skillcheck.catalog.model import Catalog, Gap
from skillcheck.checks.declarations import rules
from skillcheck.checks.registry import Results, check
from skillcheck.config.schema import Config
from skillcheck.model.names import did_you_mean
from skillcheck.model.tools import Tool
from skillcheck.readers.csharp.conditions import implies

_RULE_OF_FLAW = {
    "dropped": rules.TOOL_DROPPED,
    "unregistered": rules.TOOL_DROPPED,
    "refused": rules.NAME_REFUSED,
    "metadata": rules.SKILL_METADATA,
}


@check(rules.PARTIAL_INVENTORY)
def hidden_code(gaps: list[Gap]) -> Results:
    for gap in gaps:
        if gap.severity:
            message = f"{gap.reason}, so no count is written" + (
                " and no ghost reported" if gap.hides_names else ""
            )
            yield rules.PARTIAL_INVENTORY.at(gap.span, message, gap.help, severity=gap.severity)


@check(rules.DUPLICATE_SKILL)
def duplicates(catalog: Catalog, files: Files) -> Results:
    projects = {path.rpartition("/")[0] for path in files.glob(["**/*.csproj"])}
    assemblies = {path.rpartition("/")[0] for path in files.glob(["**/*.asmdef"])}
    for tool in filter(catalog.repeats_of, catalog.tools):
        declared = sorted(
            [tool, *catalog.repeats_of(tool)], key=lambda each: (each.origin.span.path, each.origin.span.line)
        )
        firsts: dict[tuple[str, str], Tool] = {}
        for each in declared:
            home, condition = _home(each, projects), each.origin.condition
            rivals = (
                first
                for (where, when), first in firsts.items()
                if where == home and _overlap(condition, when)
            )
            if first := next(rivals, None):
                help = "rename one, or put them in opposite #if branches"
                related = [first.origin.span.labelled("first declared")]
                yield rules.DUPLICATE_SKILL.at(
                    each.origin.span,
                    f"{each.name} is declared twice",
                    help,
                    subject=each.name,
                    related=related,
                    severity="error" if _are_built_together(each, first, assemblies) else "warning",
                )
            firsts.setdefault((home, condition), each)


def _home(tool: Tool, projects: set[str]) -> str:
    """What a name must be unique in."""
    if FRAMEWORKS[tool.framework].names_belong_to_classes:
        return tool.origin.owner
    return next((folder for folder in folders_around(tool.origin.span.path) if folder in projects), "")


def _are_built_together(one: Tool, other: Tool, assemblies: set[str]) -> bool:
    """A home-made framework may keep one list of tools for the editor, and another for the player."""
    return one.framework != "home-made" or _home(one, assemblies) == _home(other, assemblies)


def _overlap(first: str, second: str) -> bool:
    """Two unrelated symbols may never be defined together, so only a certain overlap counts."""
    return implies(first, second) or implies(second, first)


@check(*_RULE_OF_FLAW.values())
def flaws(catalog: Catalog) -> Results:
    real = {tool.origin.span for tool in catalog.tools}
    for flaw in catalog.flaws:
        # A stub may leave the metadata to its real twin.
        if flaw.kind != "metadata" or flaw.span in real:
            message = f"{flaw.tool} {flaw.what}"
            yield _RULE_OF_FLAW[flaw.kind].at(
                flaw.span, message, flaw.help, subject=flaw.tool, about=flaw.about, severity=flaw.severity
            )


@check(rules.UNKNOWN_CATEGORY)
def categories(catalog: Catalog, config: Config) -> Results:
    enum = config.source.category_enum
    for tool in catalog.tools:
        if catalog.enum is not None and tool.category and tool.category not in catalog.enum:
            message = f"{tool.name} has the category `{tool.category}`, which is not in {enum}"
            help = did_you_mean(tool.category, catalog.enum, "add it to the enum")
            yield rules.UNKNOWN_CATEGORY.at(
                tool.origin.span, message, help, subject=tool.name, about=tool.category
            )


@check(rules.MODE_CONFLICT)
def modes(catalog: Catalog, config: Config) -> Results:
    for tool in catalog.tools:
        mode, forbidden_by = tool.routing.mode, tool.routing.forbidden_by
        if mode and mode == config.modes.unattended and forbidden_by:
            message = f"{tool.name} is {mode}, but has {forbidden_by}"
            yield rules.MODE_CONFLICT.at(
                tool.origin.span, message, f"remove {config.modes.property} = {mode}", subject=tool.name
            )


@check(rules.STRAY_SKILL)
def strays(catalog: Catalog, config: Config, files: Files) -> Results:
    home = set(files.glob([config.source.home]))
    for tool in catalog.tools if config.source.home else ():
        if tool.origin.span.path not in home:
            message = f"{tool.name} is declared outside {config.source.home}"
            yield rules.STRAY_SKILL.at(
                tool.origin.span, message, "move it into such a file", subject=tool.name
            )
