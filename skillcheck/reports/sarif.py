"""SARIF 2.1.0, with all that GitHub's code scanning requires."""

from collections import Counter
from hashlib import sha256
from typing import Any
from urllib.parse import quote

from skillcheck import __version__
from skillcheck.checks import RULES
from skillcheck.model.findings import Finding, Rule
from skillcheck.model.spans import Span
from skillcheck.reports.json import dumps
from skillcheck.reports.report import Report

_SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
_LEVELS = {"error": "error", "warning": "warning", "info": "note"}
_MAX_RESULTS = 25_000


def render(report: Report) -> str:
    findings = report.findings[:_MAX_RESULTS]
    rules = list(dict.fromkeys(finding.rule for finding in findings))
    seen: Counter[tuple[str, ...]] = Counter()
    results = []
    for finding in findings:
        seen[finding.identity] += 1
        results.append(
            _result(finding, report, seen[finding.identity]) | {"ruleIndex": rules.index(finding.rule)}
        )
    driver = {"name": "skillcheck", "version": __version__, "rules": [_rule(RULES[rule]) for rule in rules]}
    run = {"tool": {"driver": driver}, "columnKind": "unicodeCodePoints", "results": results}
    return dumps({"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]})


def _rule(rule: Rule) -> dict[str, Any]:
    return {
        "id": rule.id,
        "shortDescription": {"text": rule.summary},
        "fullDescription": {"text": rule.explanation},
        "help": {"text": rule.explanation, "markdown": rule.explanation},
        "defaultConfiguration": {"level": _LEVELS[rule.severity]},
    }


def _result(finding: Finding, report: Report, occurrence: int) -> dict[str, Any]:
    related = list(enumerate(finding.related, 1))
    references = "".join(f" [{_plain(each.label)} here]({number})." for number, each in related)
    digest = sha256(repr(finding.identity).encode(errors="backslashreplace")).hexdigest()[:32]
    return {
        "ruleId": finding.rule,
        "level": _LEVELS[finding.severity],
        "message": {"text": _plain(f"{finding.message}. Help: {finding.help}") + references},
        "locations": [_location(finding.span, report)],
        "relatedLocations": [
            {"id": number, "message": {"text": _plain(each.label)}}
            | _location(Span(each.path, each.line), report)
            for number, each in related
        ],
        # The upload action fills in primaryLocationLineHash, and warns if it is already there.
        "partialFingerprints": {"skillcheck/v1": f"{digest}:{occurrence}"},
    }


def _plain(text: str) -> str:
    """Brackets make links in a SARIF message, and braces make placeholders."""
    return text.translate(
        {ord(mark): "\\" + mark for mark in "\\[]"} | {ord(mark): mark * 2 for mark in "{}"}
    )


def _location(span: Span, report: Report) -> dict[str, Any]:
    end = span.column + max(span.width, 1)
    region = {"startLine": span.line, "startColumn": span.column, "endLine": span.line, "endColumn": end}
    uri = quote(report.prefix + span.path, errors="surrogateescape")
    return {"physicalLocation": {"artifactLocation": {"uri": uri}, "region": region}}
