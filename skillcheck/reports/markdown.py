"""A summary in Markdown, sized for a GitHub job."""

from typing import Any

from skillcheck.checks import RULES
from skillcheck.config.rendering import Templates
from skillcheck.model.escaping import fence_for, for_terminal
from skillcheck.reports.changes import for_templates
from skillcheck.reports.report import Report

# Together these keep the summary under GitHub's 1 MiB, past which it is dropped whole.
_ROWS = 400
_ROWS_OF_A_RULE = 50
_CHANGES = 100
_CELL = 240
_PATCH_BYTES = 60_000


def render(report: Report) -> str:
    whole = report.patch()
    patch = _printable(whole[:_PATCH_BYTES])
    changes = report.since.changes if report.since else []
    values = {
        "summary": report.summary,
        "floors": (report.floors or [])[:_ROWS],
        "rules": _by_rule(report),
        "noun": report.noun,
        "changes": [each for each in for_templates(changes[:_CHANGES]) if len(each["text"]) < 2 * _CELL],
        "change_count": len(changes),
        "patch": patch,
        "patch_is_cut": len(whole) > _PATCH_BYTES,
        "fence": fence_for(patch),
    }
    return Templates().render("job-summary", values)


def _by_rule(report: Report) -> list[dict[str, Any]]:
    groups: dict[tuple[str, str], dict[str, Any]] = {}
    room = _ROWS
    for finding in report.findings:
        rule, span = RULES[finding.rule], finding.span
        empty = {"id": rule.id, "severity": finding.severity, "summary": rule.summary, "count": 0, "rows": []}
        group = groups.setdefault((finding.severity, rule.id), empty)
        group["count"] += 1
        if room > 0 and group["count"] <= _ROWS_OF_A_RULE:
            place = f"{report.prefix}{span.path}:{span.line}"
            row = {"place": place, "message": finding.message, "help": finding.help}
            group["rows"].append({key: text[:_CELL] for key, text in row.items()})
            room -= 1 + sum(not text.isascii() for text in row.values())
    return list(groups.values())


def _printable(patch: bytes) -> str:
    lines = patch.decode(errors="replace").replace("\ufeff", "").splitlines()
    return "\n".join("\t".join(map(for_terminal, line.split("\t"))) for line in lines)
