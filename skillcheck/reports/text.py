"""Findings as a compiler prints them. click drops the colour where there is no terminal."""

import unicodedata
from collections.abc import Iterator, Sequence

from click import style

from skillcheck.model.escaping import for_terminal
from skillcheck.model.findings import Finding
from skillcheck.reports.report import Report

COLOURS = {"error": "red", "warning": "yellow", "info": "cyan"}
# How many findings of one rule are shown in full, and how many more as one line each.
_IN_FULL = {"error": 5, "warning": 3, "info": 0}
_IN_BRIEF = {"error": 25, "warning": 0, "info": 0}
_EXCERPT = 110


def render(report: Report) -> str:
    last = style(for_terminal(report.summary), bold=True) + for_terminal(report.advice)
    return "\n".join([*floors_table(report), *findings(report), last]) + "\n"


def floors_table(report: Report) -> list[str]:
    if not report.floors:
        return []
    rows = [
        [each["module"], each["passed"], each["floor"], "ok" if each["met"] else "FAILED"]
        for each in report.floors
    ]
    return [*table([["module", "passed", "floor", ""], *rows]), ""]


def table(rows: Sequence[Sequence[object]]) -> list[str]:
    cells = [[for_terminal(str(cell)) for cell in row] for row in rows]
    widths = [max(map(_width, column)) for column in zip(*cells, strict=True)]
    padded = (
        "  ".join(cell + " " * (width - _width(cell)) for cell, width in zip(row, widths, strict=True))
        for row in cells
    )
    return [guarded(line.rstrip()) for line in padded]


def guarded(line: str) -> str:
    """A GitHub runner takes a line that starts with `::` for a command."""
    return f"./{line.lstrip()}" if line.lstrip().startswith("::") else line


def findings(report: Report) -> Iterator[str]:
    runs: dict[tuple[str, str], list[Finding]] = {}
    for finding in report.findings:
        runs.setdefault((finding.severity, finding.rule), []).append(finding)
    for (severity, rule), run in runs.items():
        full = len(run) if report.show_all or len(run) == _IN_FULL[severity] + 1 else _IN_FULL[severity]
        for finding in run[:full]:
            yield from _in_full(finding, report)
        if rest := run[full:]:
            amount = f"{len(rest)} more" if full else f"{len(rest)} found"
            yield f"{_title(severity, rule)}: {amount}; `--select {rule}` shows each"
            for finding in rest[: _IN_BRIEF[severity]]:
                yield for_terminal(f"  --> {finding.span.path}:{finding.span.line}: {finding.message}")
            yield ""


def _title(severity: str, rule: str) -> str:
    return style(f"{severity}[{rule}]", fg=COLOURS[severity], bold=True)


def _in_full(finding: Finding, report: Report) -> Iterator[str]:
    span = finding.span
    margin = " " * max(len(str(span.line)), 2)
    bar, note = (style(f"{margin} {sign}", fg="blue", bold=True) for sign in "|=")
    yield f"{_title(finding.severity, finding.rule)}: {style(for_terminal(finding.message), bold=True)}"
    yield (
        f"{margin}{style('-->', fg='blue', bold=True)} {for_terminal(span.path)}:{span.line}:{span.column}"
    )
    source = report.source_line(span.path, span.line) if span.width or span.line > 1 else ""
    if source.strip():
        before, marked, after = _excerpt(source, span.column - 1, span.width)
        yield bar
        number = style(f"{span.line:>{len(margin)}} |", fg="blue", bold=True)
        yield f"{number} {for_terminal(before + marked + after)}".rstrip()
        if span.width:
            carets = style(
                "^" * max(_width(for_terminal(marked)), 1), fg=COLOURS[finding.severity], bold=True
            )
            yield f"{bar} {' ' * _width(for_terminal(before))}{carets}"
    for each in finding.related:
        yield f"{note} {for_terminal(f'{each.label} at {each.path}:{each.line}')}"
    first, *corrected = finding.help.split("\n")
    yield f"{note} help: {for_terminal(first)}"
    yield from (f"{bar}   {for_terminal(line)}" for line in corrected)
    yield ""


def _excerpt(line: str, start: int, width: int) -> tuple[str, str, str]:
    before, marked, after = (
        each.replace("\t", "    ")
        for each in (line[:start], line[start : start + width], line[start + width :])
    )
    if len(before) + len(marked) > _EXCERPT - 20:
        before = "..." + before[-40:] if len(before) > 43 else before
    room = max(_EXCERPT - len(before) - len(marked), 0)
    return before, marked[:_EXCERPT], after[:room] + "..." * (len(after) > room)


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    return sum(
        0 if unicodedata.combining(each) else 1 + (unicodedata.east_asian_width(each) in "WF")
        for each in text
    )
