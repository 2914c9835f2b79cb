"""The parameters that the docs give a tool, and it does not take."""

from skillcheck.catalog.lookup import Tools
from skillcheck.checks.docs import rules
from skillcheck.checks.docs.lists import comparable_lists, own_parameters
from skillcheck.checks.registry import Results, check
from skillcheck.claims.evidence import Evidence
from skillcheck.claims.ghosts import Ghosts
from skillcheck.claims.model import ParameterList
from skillcheck.claims.pages import Page
from skillcheck.config.schema import Config
from skillcheck.model.findings import Compared, Finding, Severity
from skillcheck.model.fixes import rewrite
from skillcheck.model.names import fold, likely_meant, suggesting
from skillcheck.model.phrases import some_of
from skillcheck.model.spans import Span
from skillcheck.model.tools import Tool, find_parameter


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
