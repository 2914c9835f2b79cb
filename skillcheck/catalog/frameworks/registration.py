"""Which classes an MCP server takes its tools from."""

import re
from collections.abc import Iterator

from skillcheck.analysis import Analysis, value
from skillcheck.analysis.roles import shipped_code
from skillcheck.model.patterns import pattern

# `WithTools<Lamps>(`, `WithTools(types)`, or code that makes or seeks the tools by itself
_BY_HAND = pattern(rb"WithTools\s*[<(]|McpServerTool(?:\.Create|Attribute)")


def is_passed_over(analysis: Analysis, class_name: str) -> bool:
    """For a class without `[McpServerToolType]`. One that has it serves the methods of its bases too."""
    return _scans_assemblies_only(analysis) and not _may_be_a_base(analysis, class_name)


@value
def _scans_assemblies_only(analysis: Analysis) -> bool:
    scans = any(b"WithToolsFromAssembly" in data for data in _contents(analysis))
    return scans and not any(map(_BY_HAND.search, _contents(analysis)))


@value
def _may_be_a_base(analysis: Analysis, class_name: str) -> bool:
    after_a_colon = re.compile(rb":\s*(?:\w+\.)*%b\b(?!\.)" % re.escape(class_name).encode())
    return any(map(after_a_colon.search, _contents(analysis)))


def _contents(analysis: Analysis) -> Iterator[bytes]:
    return (data for _, data in analysis.files.readable(shipped_code(analysis.files)))
