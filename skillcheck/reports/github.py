"""Workflow commands, which GitHub shows as annotations."""

from skillcheck.model.escaping import for_terminal
from skillcheck.model.findings import Finding
from skillcheck.reports.report import Report
from skillcheck.reports.text import floors_table

_LEVELS = {"error": "error", "warning": "warning", "info": "notice"}
_MESSAGE_LIMIT = 4000


def render(report: Report) -> str:
    """Info would use up the ten notices that a step may show, so it appears only when it is selected."""
    shown = [each for each in report.findings if each.severity != "info" or report.show_all]
    annotations = [_annotation(each, report.prefix) for each in shown]
    return "\n".join([*floors_table(report), *annotations, for_terminal(report.summary)]) + "\n"


def _annotation(finding: Finding, prefix: str) -> str:
    span = finding.span
    properties = {"file": prefix + span.path, "line": span.line, "endLine": span.line, "col": span.column}
    properties |= {"endColumn": span.column + span.width, "title": finding.rule}
    # Past its limit GitHub logs only the message, so the message repeats the place.
    lines = [f"{prefix}{span.path}:{span.line}: {finding.message}"]
    lines += [f"{each.label} at {prefix}{each.path}:{each.line}" for each in finding.related]
    lines += f"help: {finding.help}".split("\n")
    listed = ",".join(f"{key}={_property(str(value))}" for key, value in properties.items())
    message = "\n".join(lines)[:_MESSAGE_LIMIT]
    return f"::{_LEVELS[finding.severity]} {listed}::{_data(message)}"


def _property(text: str) -> str:
    return _data(text).replace(":", "%3A").replace(",", "%2C")


def _data(text: str) -> str:
    return for_terminal(text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A"))
