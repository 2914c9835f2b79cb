"""Tools as plain data, for templates and for `inventory --format json`."""

from typing import Any

from skillcheck.catalog.per_file import plain
from skillcheck.model.patterns import pattern
from skillcheck.model.tools import Parameter, Tool

_AFTER_A_SENTENCE = pattern(r"(?<=[.!?])(?<!e\.g\.)(?<!i\.e\.)\s|(?<=。)|\n")


def described(tool: Tool) -> dict[str, Any]:
    origin = tool.origin
    return {
        "name": tool.name,
        "category": tool.category,
        "description": tool.description,
        "path": origin.span.path,
        "line": origin.span.line,
        "member": f"{origin.owner}.{origin.member}",
        "condition": origin.condition or None,
        "properties": origin.properties,
        "parameters_known": tool.parameters is not None,
        "parameters": [described_parameter(each) for each in tool.parameters or ()],
    }


def described_parameter(parameter: Parameter) -> dict[str, Any]:
    return {
        "name": parameter.name,
        "type": parameter.type,
        "default": parameter.default,
        "default_value": parameter.default_value and plain(parameter.default_value),
        "default_text": default_text(parameter),
        "required": parameter.is_required,
        "description": parameter.description,
        "values": list(parameter.values),
    }


def default_text(parameter: Parameter) -> str:
    """As a document would give it, with constants resolved. Empty for none."""
    value = parameter.default_value
    if value is None or value.kind in ("null", "code", "list"):
        return ""
    return f'"{value.text}"' if value.kind == "string" else value.words[0]


def first_sentence(description: str) -> str:
    return _AFTER_A_SENTENCE.split(description.strip())[0]
