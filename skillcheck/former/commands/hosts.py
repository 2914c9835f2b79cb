from collections import Counter
from pathlib import Path
from typing import NamedTuple

from skillcheck.former import console
from skillcheck.former.config import refusal_for
from skillcheck.former.errors import Refusal
from skillcheck.former.escaping import for_terminal
from skillcheck.former.project.verdicts import Cause, causes
from skillcheck.former.reports import json, text
from skillcheck.former.session import open_project
from skillcheck.former.text import counted


class Verdict(NamedTuple):
    verdict: str
    reasons: list[str]


def run(path: Path, format: str, host: list[str], tracked: bool, no_cache: bool) -> int:
    with open_project(
        path, hosts=host, tracked=tracked, use_cache=not no_cache, progress=console.progress()
    ) as project:
        table = project.host_table
        names = [name.lower() for name in host] or [*table.hosts]
        if not project.skill_paths:
            raise Refusal(f"found no SKILL.md in {path}")
        matrix = {
            file.path: {name: _verdict(causes(file, name, table)) for name in names}
            for file in project.skill_files.read(project.skill_paths, names)
        }
        if format == "json":
            skills = [
                {"path": path, "hosts": {name: _as_json(each) for name, each in row.items()}}
                for path, row in matrix.items()
            ]
            observed = {name: table.hosts[name].observed_on for name in names}
            console.emit(json.dumps({"schema": 1, "observed_on": observed, "skills": skills}).encode())
        else:
            console.say("\n".join(_as_text(matrix, names)))
        for unread, error in project.facts.unreadable.items():
            raise refusal_for(unread, error)
    return 0


def _verdict(found: list[Cause]) -> Verdict:
    rejections = [cause for cause in found if cause.outcome == "rejected"]
    reasons = [f"line {cause.trait.line}: {cause.trait.message}" for cause in rejections or found]
    return Verdict("rejected" if rejections else "misread" if found else "loads", reasons)


def _as_json(verdict: Verdict) -> dict[str, str]:
    return {"verdict": verdict.verdict, "reason": "; ".join(verdict.reasons)}


def _as_text(matrix: dict[str, dict[str, Verdict]], names: list[str]) -> list[str]:
    lines = text.table(
        [
            ["skill", *names],
            *([path, *(each.verdict for each in row.values())] for path, row in matrix.items()),
        ]
    )
    for path, row in matrix.items():
        hosts_by_reason: dict[tuple[str, str], list[str]] = {}
        for name, (verdict, reasons) in row.items():
            for reason in reasons:
                hosts_by_reason.setdefault((verdict, reason), []).append(name)
        lines += ["", text.guarded(for_terminal(path))] if hosts_by_reason else []
        lines += [
            for_terminal(f"  {verdict} by {', '.join(hosts)}: {why}")
            for (verdict, why), hosts in hosts_by_reason.items()
        ]
    total = Counter(each.verdict for row in matrix.values() for each in row.values())
    verdicts = f"{total['loads']} load, {total['misread']} misread, {total['rejected']} rejected"
    return [
        *lines,
        "",
        f"Checked {counted(len(matrix), 'skill file')} against {counted(len(names), 'host')}: {verdicts}.",
    ]
