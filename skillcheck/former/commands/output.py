"""Builds a Report from a project's findings, and prints it."""

import os
import shlex
from collections import Counter
from functools import lru_cache
from pathlib import Path

from skillcheck.former import console, reports
from skillcheck.former.checks import RULES
from skillcheck.former.engine import Selection
from skillcheck.former.findings import Finding
from skillcheck.former.project import Project
from skillcheck.former.repo.listing import git_top, way_down
from skillcheck.former.reports import Report
from skillcheck.former.reports.text import findings as findings_as_text
from skillcheck.former.session import known
from skillcheck.former.text import is_utf16, with_lf


def selection(select: list[str], ignore: list[str]) -> Selection:
    return Selection(*({known(name, RULES, "rule") for name in names} for names in (select, ignore)))


def report_of(project: Project, findings: list[Finding]) -> Report:
    @lru_cache(maxsize=8)
    def lines(path: str) -> list[str]:
        data = project.repo.contents.get(path, b"")
        return [] if is_utf16(data) else with_lf(data.decode("utf-8-sig", "replace")).split("\n")

    root = project.repo.root
    top = None if project.repo.is_export else git_top(root)
    prefix = way_down(top, root) if top else ""
    return Report(findings, {}, lambda path, line: "".join(lines(path)[line - 1 : line]), prefix)


def checked(project: Project) -> dict[str, int]:
    return {
        "skills": len(project.inventory.skills),
        "skill_files": len(project.skill_paths),
        "documents": len(project.doc_paths),
    }


def cures(findings: list[Finding], path: Path, hosts: list[str]) -> tuple[tuple[str, int], ...]:
    fixable = Counter(finding.rule for finding in findings if finding.edits)
    target = "" if path == Path() else f" {_argument(str(path))}"
    commands = []
    if count := sum(count for rule, count in fixable.items() if rule.fix == "sync"):
        commands.append((f"skillcheck sync{target}", count))
    if consent := {rule.id: count for rule, count in fixable.items() if rule.fix == "consent"}:
        options = f" --select {','.join(sorted(consent))}" + (f" --host {','.join(hosts)}" if hosts else "")
        commands.append((f"skillcheck sync{target}{options}", sum(consent.values())))
    return tuple(commands)


def _argument(text: str) -> str:
    if os.name != "nt":
        return shlex.quote(text)
    return f'"{text}"' if " " in text else text


def show(report: Report, format: str) -> None:
    text = reports.render(report, format)
    if format == "text":
        console.say(text)
    else:
        console.emit(text.encode(errors="backslashreplace"))


def show_on_stderr(project: Project, findings: list[Finding]) -> None:
    """For commands whose output is something else."""
    if findings:
        console.say("\n".join(findings_as_text(report_of(project, findings))) + "\n", err=True)


def has_errors(findings: list[Finding], *, strict: bool = False) -> bool:
    return any(each.severity == "error" or (strict and each.severity == "warning") for each in findings)
