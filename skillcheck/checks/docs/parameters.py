"""Which parameters the docs give a tool, against those that it takes."""

from collections.abc import Iterator

from skillcheck.catalog.lookup import Tools
from skillcheck.checks.docs import rules
from skillcheck.checks.docs.lists import comparable_lists, own_parameters
from skillcheck.checks.registry import Results, check
from skillcheck.claims.evidence import Evidence
from skillcheck.claims.ghosts import Ghosts
from skillcheck.claims.model import ParameterList
from skillcheck.claims.pages import Page
from skillcheck.config.schema import Config
from skillcheck.mending.parameters import additions
from skillcheck.model.findings import Compared, Finding, Severity
from skillcheck.model.fixes import Fix, rewrite
from skillcheck.model.names import fold, likely_meant, suggesting
from skillcheck.model.patterns import pattern
from skillcheck.model.phrases import some_of, ticked
from skillcheck.model.spans import Span
from skillcheck.model.tools import Parameter, Tool, find_parameter

# A name, or the start of a family of names such as `local*`.
_WORD = pattern(r"[a-z_][a-z0-9_]*\*?")
_SHORTEST_FAMILY = 3


def accepts(config: Config, tool: Tool, name: str, *, of_items: bool) -> bool:
    """Whether a call, or an item of a batch, may hold the name."""
    if of_items:
        return bool(find_parameter(tool.routing.items, name, any_case=True))
    if tool.parameter(name):
        return True
    return name.lower() in map(str.lower, (*config.router.reserved, *tool.routing.extra_arguments))


def ghost_parameter(
    tool: Tool, span: Span, name: str, *, of_items: bool, severity: Severity = "error", can_fix: bool = False
) -> Finding:
    own = [each.name for each in own_parameters(tool, of_items=of_items)]
    meant = likely_meant(name, own)
    return rules.GHOST_PARAMETER.at(
        span,
        f"{tool.name} has no {'item property' if of_items else 'parameter'} `{name}`",
        suggesting(meant, f"it takes {some_of(own) or 'none'}"),
        subject=tool.name,
        about=name,
        severity=severity,
        related=[tool.declared],
        fix=rewrite(span, meant) if can_fix and meant and fold(meant) == fold(name) else None,
    )


@check(rules.GHOST_PARAMETER)
def ghost_parameters(page: Page, tools: Tools, evidence: Evidence, ghosts: Ghosts, config: Config) -> Results:
    for tool, listed in comparable_lists(page, tools, evidence):
        yield Compared("examples") if listed.is_example else Compared("parameters", len(listed.parameters))
        for claim in listed.parameters:
            name = claim.name.text
            if accepts(config, tool, name, of_items=listed.of_items) or _is_also_listed(
                config, tool, listed, name
            ):
                continue
            if listed.form == "flags" and not _is_a_stray_option(name, tool, tools, ghosts):
                continue
            severity: Severity = "error" if _is_certain(listed) else "warning"
            span = claim.name.span(page.path)
            can_fix = listed.form != "flags"
            yield ghost_parameter(
                tool, span, name, of_items=listed.of_items, severity=severity, can_fix=can_fix
            )


def _is_also_listed(config: Config, tool: Tool, listed: ParameterList, name: str) -> bool:
    """A table often goes on to what a parameter holds, and a call may have options of its client."""
    if listed.of_items:
        return False
    if listed.is_example:
        return name in config.router.client_arguments
    inner = [each.name for each in tool.routing.items] + [
        field for each in tool.parameters or () for field in each.fields
    ]
    return name.lower() in map(str.lower, inner)


def _is_a_stray_option(name: str, tool: Tool, tools: Tools, ghosts: Ghosts) -> bool:
    """The client has options of its own. One that is another tool's parameter is none of those."""

    def takes_it(each: Tool) -> bool:
        return any(
            fold(parameter.name) == fold(name.removeprefix("no-")) for parameter in each.parameters or ()
        )

    if takes_it(tool) or name == "help":
        return False
    return any(map(takes_it, tools.whole().tools)) or not ghosts.is_in_scripts(name)


def _is_certain(listed: ParameterList) -> bool:
    """A client may wrap a tool in a function of the same name."""
    return listed.is_labelled and listed.form != "flags" and not listed.slot.startswith("via ")


@check(rules.UNDOCUMENTED_PARAMETER)
def left_out(page: Page, tools: Tools, evidence: Evidence, config: Config) -> Results:
    lists = list(comparable_lists(page, tools, evidence))
    for tool, listed in lists:
        if not listed.whole_within or not listed.is_labelled:
            continue
        told = {fold(claim.name.text) for claim in listed.parameters}
        untold = [
            each for each in own_parameters(tool, of_items=listed.of_items) if fold(each.name) not in told
        ]
        untold = [each for each in untold if each.is_required or each.name not in config.router.locators]
        if untold and (missing := list(_unmentioned(page, listed.whole_within, untold))):
            yield _left_out(page, tool, listed, missing)


def _unmentioned(page: Page, within: tuple[int, int], parameters: list[Parameter]) -> Iterator[Parameter]:
    words = set(_WORD.findall(" ".join(_outside_fences(page.lines[within[0] - 1 : within[1]])).lower()))
    families = tuple(word[:-1] for word in words if word.endswith("*") and len(word) > _SHORTEST_FAMILY)
    for parameter in parameters:
        name = parameter.name.lower()
        if name not in words and not name.startswith(families):
            yield parameter


def _outside_fences(lines: list[str]) -> Iterator[str]:
    is_inside = False
    for line in lines:
        if line.lstrip(" >").startswith(("```", "~~~")):
            is_inside = not is_inside
        elif not is_inside:
            yield line.replace("**", " ")


def _left_out(page: Page, tool: Tool, listed: ParameterList, missing: list[Parameter]) -> Finding:
    names = [each.name for each in missing]
    required = [each.name for each in missing if each.is_required]
    message = f"the items of {tool.name} also take" if listed.of_items else f"{tool.name} also takes"
    message += f" {ticked(names)}"
    if required:
        message += (
            ", which a call must give" if required == names else f", and a call must give {ticked(required)}"
        )
    # A misspelt row is to be corrected, not joined by a second one.
    is_misspelt = any(
        likely_meant(claim.name.text, names)
        for claim in listed.parameters
        if not tool.parameter(claim.name.text)
    )
    edits = [] if is_misspelt else additions(page, listed, missing)
    return rules.UNDOCUMENTED_PARAMETER.at(
        Span(page.path, listed.line),
        message,
        "add to the list, or say that it is not whole",
        subject=tool.name,
        about=" ".join(names),
        severity="error" if required else "warning",
        related=[tool.declared],
        fix=Fix(f"Add {', '.join(names)}", tuple(edits)) if edits else None,
    )
