"""JSON, for programs and agents."""

import json
from typing import Any

from skillcheck.model.findings import Finding
from skillcheck.reports.report import Report


def dumps(value: dict[str, Any]) -> str:
    """ASCII survives any console. The escaped `#` keeps a GitHub runner from seeing a command."""
    return json.dumps(value, indent=2).replace("##[", "#\\u0023[") + "\n"


def render(report: Report) -> str:
    document: dict[str, Any] = {"schema": 1, "checked": report.checked, "baselined": report.baselined}
    if report.since:
        document["since"] = {"revision": report.since.revision, "left_out": report.since.left_out}
    if report.foreign_packages:
        document["foreign_packages"] = list(report.foreign_packages)
    if report.floors is not None:
        document["floors"] = report.floors
    return dumps(document | {"findings": [_finding(each) for each in report.findings]})


def _finding(finding: Finding) -> dict[str, Any]:
    return {
        "rule": finding.rule,
        "severity": finding.severity,
        "path": finding.span.path,
        "line": finding.span.line,
        "column": finding.span.column,
        "subject": finding.subject,
        "message": finding.message,
        "help": finding.help,
        "fixable": finding.fix is not None,
        "related": [{"path": each.path, "line": each.line, "label": each.label} for each in finding.related],
    }
