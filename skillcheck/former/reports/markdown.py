"""A summary in Markdown, sized for a GitHub job."""

from typing import Any

from skillcheck.former.escaping import fence_for, for_terminal
from skillcheck.former.rendering import Templates
from skillcheck.former.reports import Report

# Together these keep the summary under GitHub's 1 MiB, past which it is dropped whole.
_ROWS = 400
_ROWS_OF_A_RULE = 50
_CELL = 240
_PATCH_BYTES = 60_000


def render(report: Report) -> str:
    groups: dict[tuple[str, str], dict[str, Any]] = {}
    room = _ROWS
    for finding in report.findings:
        rule, place = finding.rule, finding.place
        empty = {"id": rule.id, "severity": finding.severity, "summary": rule.summary, "count": 0, "rows": []}
        group = groups.setdefault((finding.severity, rule.id), empty)
        group["count"] += 1
        if room > 0 and group["count"] <= _ROWS_OF_A_RULE:
            row = {
                "place": f"{report.prefix}{place.path}:{place.line}",
                "message": finding.message,
                "help": finding.help,
            }
            group["rows"].append({key: text[:_CELL] for key, text in row.items()})
            room -= 1 + sum(not text.isascii() for text in row.values())
    whole = report.patch()
    lines = whole[:_PATCH_BYTES].decode(errors="replace").replace("\ufeff", "").splitlines()
    patch = "\n".join("\t".join(map(for_terminal, line.split("\t"))) for line in lines)
    values = {
        "summary": report.summary,
        "floors": (report.floors or [])[:_ROWS],
        "rules": list(groups.values()),
        "patch": patch,
        "patch_is_cut": len(whole) > _PATCH_BYTES,
        "fence": fence_for(patch),
    }
    return Templates().render("job-summary", values)
