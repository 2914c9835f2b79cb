"""JSON, for programs and agents."""

import json
from typing import Any

from skillcheck.former.findings import Finding
from skillcheck.former.reports import Report


def dumps(value: dict[str, Any]) -> str:
    """ASCII survives any console. The escaped `#` keeps a GitHub runner from seeing a command."""
    return json.dumps(value, indent=2).replace("##[", "#\\u0023[") + "\n"


def render(report: Report) -> str:
    floors = {} if report.floors is None else {"floors": report.floors}
    findings = [_finding(each) for each in report.findings]
    return dumps(
        {
            "schema": 1,
            "checked": report.checked,
            "baselined": report.baselined,
            **floors,
            "findings": findings,
        }
    )


def _finding(finding: Finding) -> dict[str, Any]:
    return {
        "rule": finding.rule.id,
        "severity": finding.severity,
        "path": finding.place.path,
        "line": finding.place.line,
        "column": finding.place.column,
        "subject": finding.subject,
        "message": finding.message,
        "help": finding.help,
        "fixable": bool(finding.edits),
        "related": [{"path": each.path, "line": each.line, "label": each.label} for each in finding.related],
    }
