"""Pairs each documented list of parameters with the tool that it is about."""

import posixpath
from collections.abc import Iterator

from skillcheck.catalog.lookup import Tools
from skillcheck.claims.evidence import Evidence
from skillcheck.claims.model import ParameterList
from skillcheck.claims.pages import Page
from skillcheck.model.names import fold
from skillcheck.model.tools import Parameter, Tool


def own_parameters(tool: Tool, *, of_items: bool) -> tuple[Parameter, ...]:
    return tool.routing.items if of_items else tool.parameters or ()


def comparable_lists(page: Page, tools: Tools, evidence: Evidence) -> Iterator[tuple[Tool, ParameterList]]:
    for listed in page.claims.parameter_lists:
        tool = _best_fit(tools, listed)
        is_in_sight = tool and (tool.routing.items if listed.of_items else tool.parameters is not None)
        if not tool or not is_in_sight:
            continue
        if _is_about_a_namesake(page, tool, evidence):
            continue
        if listed.slot and not _is_a_call(listed, evidence):
            continue
        if listed.is_labelled or _is_mostly_real(tool, listed):
            yield tool, listed


def _is_about_a_namesake(page: Page, tool: Tool, evidence: Evidence) -> bool:
    """A document is about the server that it stands nearest to, which may be in another language."""

    def nearness(path: str) -> int:
        return len(posixpath.commonpath([page.path, path]))

    others = evidence.other_homes.get(tool.name, ())
    return any(nearness(path) > nearness(tool.origin.span.path) for path in others)


def _is_a_call(listed: ParameterList, evidence: Evidence) -> bool:
    """Many a function takes a tool's name without calling it."""
    kind, _, caller = listed.slot.partition(" ")
    if kind == "call" and listed.slot not in evidence.calling_slots and not evidence.passes_arguments(caller):
        return False
    return listed.slot in evidence.trusted_slots


def _best_fit(tools: Tools, listed: ParameterList) -> Tool | None:
    """Two plugins, projects or versions may each have a tool of this name."""
    tool = tools.get(listed.tool)
    rivals = [each for each in tools.repeats_of(tool) if not each.origin.is_stub] if tool else []
    if not tool or not rivals:
        return tool
    return max(
        [tool, *rivals], key=lambda each: _real_count(each, listed) - len(each.parameters or ()) / 1000
    )


def _real_count(tool: Tool, listed: ParameterList) -> int:
    own = {fold(each.name) for each in own_parameters(tool, of_items=listed.of_items)}
    return sum(fold(claim.name.text) in own for claim in listed.parameters)


def _is_mostly_real(tool: Tool, listed: ParameterList) -> bool:
    real = _real_count(tool, listed)
    return real > 0 and 2 * real >= len(listed.parameters)
