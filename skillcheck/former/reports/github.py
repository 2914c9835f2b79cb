"""Workflow commands, which GitHub shows as annotations."""

from skillcheck.former.escaping import for_terminal
from skillcheck.former.findings import Finding
from skillcheck.former.reports import Report
from skillcheck.former.reports.text import floors_table

_LEVELS = {"error": "error", "warning": "warning", "info": "notice"}
_MESSAGE_LIMIT = 4000


def render(report: Report) -> str:
    """Info would use up the ten notices that a step may show, so it appears only when it is selected."""
    shown = (each for each in report.findings if each.severity != "info" or report.show_all)
    return (
        "\n".join(
            [*floors_table(report), *(_annotation(each, report.prefix) for each in shown), report.summary]
        )
        + "\n"
    )


def _annotation(finding: Finding, prefix: str) -> str:
    place = finding.place
    properties = {"file": prefix + place.path, "line": place.line, "endLine": place.line, "col": place.column}
    properties |= {"endColumn": place.column + place.width, "title": finding.rule.id}
    # Past its limit GitHub logs only the message, so the message repeats the place.
    lines = [f"{prefix}{place.path}:{place.line}: {finding.message}"]
    lines += [f"{each.label} at {prefix}{each.path}:{each.line}" for each in finding.related]
    lines += f"help: {finding.help}".split("\n")
    listed = ",".join(
        f"{key}={_data(str(value)).replace(':', '%3A').replace(',', '%2C')}"
        for key, value in properties.items()
    )
    return f"::{_LEVELS[finding.severity]} {listed}::{_data(chr(10).join(lines)[:_MESSAGE_LIMIT])}"


def _data(text: str) -> str:
    return for_terminal(text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A"))
