"""What a declaration lacks of the metadata that its framework or its repository asks for."""

from collections.abc import Iterator

from skillcheck.catalog.declarations import Declaration, argument
from skillcheck.catalog.frameworks import Framework
from skillcheck.catalog.model import Flaw
from skillcheck.model.findings import Severity
from skillcheck.model.phrases import joined
from skillcheck.model.tools import Tool


def missing_metadata(
    framework: Framework, declaration: Declaration, tool: Tool, *, is_described: bool
) -> Iterator[Flaw]:
    source = framework.source

    def flaw(missing: list[str], severity: Severity) -> Flaw:
        what = f"has no {joined(missing, 'or')}"
        return Flaw(
            "metadata",
            tool.name,
            declaration.span,
            what,
            "add it to the declaration",
            " ".join(missing),
            severity,
        )

    if required := [key for key in source.required if _lacks(framework, declaration, tool, key)]:
        yield flaw(required, "error")
    # A known framework hands the description to the agent. Of a home-made one, only `required` says so.
    if not is_described and (source.required or framework.attribute) and "Description" not in required:
        yield flaw(["description"], "warning")
    if recommended := [key for key in source.recommended if _lacks(framework, declaration, tool, key)]:
        yield flaw(recommended, "info")


def _lacks(framework: Framework, declaration: Declaration, tool: Tool, key: str) -> bool:
    if key == framework.source.category:
        return not tool.category
    if key == framework.analysis.config.results.property and declaration.member.returns == "void":
        return False
    if key in tool.origin.properties:
        return tool.origin.properties[key] in (None, "", [])
    given = argument(framework.code, declaration, [key])
    return given is None or not (given.text or given.parts)
