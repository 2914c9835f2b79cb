"""The parameters that a tool takes, and its docs leave out."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from skillcheck.catalog.lookup import Tools
from skillcheck.checks.docs import rules
from skillcheck.checks.docs.lists import comparable_lists, own_parameters
from skillcheck.checks.registry import Results, check
from skillcheck.claims.evidence import Evidence
from skillcheck.claims.model import ParameterList
from skillcheck.claims.pages import Page
from skillcheck.config.schema import Config
from skillcheck.mending.parameters import additions
from skillcheck.model.findings import Finding
from skillcheck.model.fixes import Fix
from skillcheck.model.names import fold, likely_meant, words_of
from skillcheck.model.patterns import pattern
from skillcheck.model.phrases import ticked
from skillcheck.model.spans import Span
from skillcheck.model.tools import Parameter, Tool

# A name, or the start of a family of names such as `local*`.
_WORD = pattern(r"[a-z_][a-z0-9_]*\*?")
_SHORTEST_FAMILY = 3


@check(rules.UNDOCUMENTED_PARAMETER)
def left_out(page: Page, tools: Tools, evidence: Evidence, config: Config) -> Results:
    lists = [(tool, each) for tool, each in comparable_lists(page, tools, evidence) if not each.is_example]
    listed_whole = set()
    for tool, listed in lists:
        if listed.whole_within and listed.is_labelled:
            listed_whole.add(tool.name)
            yield from _of_a_whole_list(page, tool, listed, listed.whole_within, config)
    for tool, listed in _first_in_each_section(page, lists):
        if tool.name not in listed_whole:
            yield from _of_a_selection(page, tool, listed)


def _of_a_whole_list(
    page: Page, tool: Tool, listed: ParameterList, within: tuple[int, int], config: Config
) -> Iterator[Finding]:
    told = {fold(claim.name.text) for claim in listed.parameters}
    untold = [each for each in own_parameters(tool, of_items=listed.of_items) if fold(each.name) not in told]
    untold = [each for each in untold if each.is_required or each.name not in config.router.locators]
    if untold and (missing := list(_unmentioned(page, within, untold))):
        yield _left_out(page, tool, listed, missing)


def _first_in_each_section(
    page: Page, lists: list[tuple[Tool, ParameterList]]
) -> list[tuple[Tool, ParameterList]]:
    """For each tool, the first list of its parameters that stands in its own section."""
    sections = {each.tool: range(each.name.line, each.last_line + 1) for each in page.claims.definitions}
    first: dict[str, tuple[Tool, ParameterList]] = {}
    for tool, listed in lists:
        if not listed.of_items and listed.line in sections.get(tool.name, ()):
            first.setdefault(tool.name, (tool, listed))
    return list(first.values())


def _of_a_selection(page: Page, tool: Tool, listed: ParameterList) -> Iterator[Finding]:
    """A section may show only some parameters, but no call works without the required ones."""
    required = [each for each in tool.parameters or () if each.is_required]
    if missing := [each for each in required if not _is_on_the_page(page, each)]:
        finding = _left_out(page, tool, listed, missing)
        fix = None if listed.form == "signature" else finding.fix
        yield replace(finding, severity="warning", help="add to the list", fix=fix)


def _is_on_the_page(page: Page, parameter: Parameter) -> bool:
    """A page may explain once what all its tools need."""
    spelt_anyhow = "[-_]?".join(map(re.escape, words_of(parameter.name)))
    return bool(re.search(rf"\b{spelt_anyhow}\b", page.text, re.IGNORECASE))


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
