from collections import Counter
from pathlib import Path
from typing import Any

from skillcheck.analysis.skills.matrix import Verdict, host_names, rows
from skillcheck.cli import console, session
from skillcheck.config.hosts import HostTable
from skillcheck.model.errors import Refusal, Unknown
from skillcheck.model.escaping import for_terminal
from skillcheck.model.phrases import counted
from skillcheck.reports import json, text

Matrix = dict[str, dict[str, Verdict]]


def run(path: Path, format: str, host: list[str], tracked: bool, no_cache: bool) -> int:
    with session.opened(path, hosts=host, tracked=tracked, no_cache=no_cache) as analysis:
        found, names = rows(analysis), host_names(analysis)
        if not found:
            raise Refusal(f"found no SKILL.md in {path}")
        matrix = {row.path: row.verdicts for row in found if not row.obstacles}
        if format == "json":
            console.emit(json.dumps(_as_json(matrix, names, analysis.settings.host_table)).encode())
        else:
            console.say("\n".join(_as_text(matrix, names)))
        for row in found:
            if row.obstacles:
                raise Unknown(*row.obstacles)
    return 0


def _as_json(matrix: Matrix, names: list[str], table: HostTable) -> dict[str, Any]:
    skills = [
        {"path": path, "hosts": {name: _verdict_as_json(each) for name, each in row.items()}}
        for path, row in matrix.items()
    ]
    return {
        "schema": 1,
        "observed_on": {name: table.hosts[name].observed_on for name in names},
        "skills": skills,
    }


def _verdict_as_json(verdict: Verdict) -> dict[str, Any]:
    return {"verdict": verdict.verdict, "reason": "; ".join(verdict.reasons), "disabled": verdict.is_disabled}


def _as_text(matrix: Matrix, names: list[str]) -> list[str]:
    cells = [[path, *(each.shown for each in row.values())] for path, row in matrix.items()]
    lines = text.table([["skill", *names], *cells])
    for path, row in matrix.items():
        if reasons := _reasons(row):
            lines += ["", text.guarded(for_terminal(path)), *reasons]
    total = Counter(each.shown for row in matrix.values() for each in row.values())
    verdicts = [f"{total['loads']} load", f"{total['misread']} misread", f"{total['rejected']} rejected"]
    verdicts += [f"{total[each]} {each}" for each in ("not found", "disabled") if total[each]]
    checked = f"{counted(len(matrix), 'skill file')} against {counted(len(names), 'host')}"
    return [*lines, "", f"Checked {checked}: {', '.join(verdicts)}."]


def _reasons(row: dict[str, Verdict]) -> list[str]:
    hosts_by_reason: dict[tuple[str, str], list[str]] = {}
    for name, each in row.items():
        for reason in each.reasons:
            hosts_by_reason.setdefault((each.verdict, reason), []).append(name)
    return [
        for_terminal(f"  {verdict} by {', '.join(hosts)}: {reason}")
        for (verdict, reason), hosts in hosts_by_reason.items()
    ]
