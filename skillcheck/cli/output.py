"""Builds a Report, and prints it."""

import os
import shlex
from collections.abc import Sequence
from pathlib import Path

import click

from skillcheck import reports
from skillcheck.analysis import Analysis
from skillcheck.cli import console
from skillcheck.model.errors import Refusal
from skillcheck.model.findings import Finding
from skillcheck.reports import Report, text
from skillcheck.snapshot import git


def prefix_of(analysis: Analysis) -> str:
    return "" if analysis.files.is_archive else git.prefix_of(analysis.snapshot.root)


def report_of(analysis: Analysis, findings: list[Finding], checked: dict[str, int] | None = None) -> Report:
    return Report(findings, checked or {}, analysis.files.line, analysis.config.noun, prefix_of(analysis))


def show(report: Report, format: str, also: Sequence[tuple[str, Path]] = ()) -> None:
    for other, file in also:
        try:
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(click.unstyle(reports.render(report, other)).encode(errors="backslashreplace"))
        except OSError as error:
            raise Refusal(f"did not write {file}: {error.strerror}") from None
    if format == "text":
        console.say(reports.render(report, format))
    else:
        console.emit(reports.render(report, format).encode(errors="backslashreplace"))


def show_on_stderr(analysis: Analysis, findings: list[Finding]) -> None:
    """For commands whose output is something else."""
    if findings:
        console.say("\n".join(text.findings(report_of(analysis, findings))) + "\n", err=True)


def has_errors(findings: list[Finding], *, strict: bool = False) -> bool:
    failing = ("error", "warning") if strict else ("error",)
    return any(each.severity in failing for each in findings)


def command(name: str, path: Path, since: str | None, hosts: list[str]) -> str:
    """Another command on the same input, ready to paste."""
    words = ["skillcheck", *name.split()]
    if since:
        words += ["--since", since]
    if hosts:
        words += ["--host", ",".join(hosts)]
    if path != Path():
        words.append(f"./{path}" if str(path).startswith("-") else str(path))
    return " ".join(map(_quoted, words))


def _quoted(word: str) -> str:
    if os.name != "nt":
        return shlex.quote(word)
    is_plain = all(each.isalnum() or each in "-_.,:/\\~" for each in word)
    return word if is_plain else f'"{word}"'
