"""`skillcheck:ignore RULE` comments, in Markdown and in C#."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from typing import NamedTuple

from skillcheck.former.checks import RULES
from skillcheck.former.checks.gate import UNUSED_SUPPRESSION
from skillcheck.former.findings import Finding, Place
from skillcheck.former.project import Project
from skillcheck.former.readers.markdown.model import Word
from skillcheck.former.text import did_you_mean

_DIRECTIVE = re.compile(r"ignore(-file)?\b[\s:\[]*((?:[a-z][\w-]*(?:\s*,\s*)?)*)", re.IGNORECASE)
# The comment must not be inside a string on its line.
_IN_CSHARP = re.compile(
    r"""(?:[^"/]|"(?:[^"\\]|\\.)*+"|/(?!/))*+//+\s*skillcheck\s*:\s*(.*)""", re.IGNORECASE
)
_ONLY_COMMENT = re.compile(r"[\s>]*+(?://.*|<!--[^<>]*-->\s*)?")


class Suppression(NamedTuple):
    rule: str
    place: Place
    # The line that it covers; 0 for the whole file.
    line: int


def apply(project: Project, findings: list[Finding], judged: set[str]) -> tuple[list[Finding], list[Finding]]:
    """The findings that no comment covers, and one for each comment that covers nothing."""
    written = {(each.place.path, each.rule, each.line): each for each in _suppressions(project)}
    used, kept = set(), []
    for finding in findings:
        keys = [(finding.place.path, finding.rule.id, line) for line in (finding.place.line, 0)]
        if key := next((key for key in keys if key in written), None):
            used.add(key)
        else:
            kept.append(finding)
    unused = (each for key, each in written.items() if key not in used)
    return kept, [_unused(each) for each in unused if each.rule in judged or each.rule not in RULES]


def _unused(suppression: Suppression) -> Finding:
    rule, place = suppression.rule, suppression.place
    if rule in RULES:
        return UNUSED_SUPPRESSION.at(
            place, f"there is no {rule} here to ignore", "delete the comment", about=rule
        )
    message = f"`{rule}` is not a rule" if rule else "this names no rule to ignore"
    cure = did_you_mean(rule, RULES, "`skillcheck explain` lists the rules")
    return UNUSED_SUPPRESSION.at(place, message, cure, about=rule)


def _suppressions(project: Project) -> Iterator[Suppression]:
    for path in [path for path in project.repo.contents if project.in_scope(path)]:
        comments = project.comments(path) if path.lower().endswith(".md") else _csharp_comments(project, path)
        lines: list[int] = []
        for comment in comments:
            if directive := _DIRECTIVE.match(comment.text):
                lines = lines or _telling_lines(project.text(path))
                line = 0 if directive[1] else lines[bisect_left(lines, comment.line)]
                place = Place(path, comment.line, comment.column)
                yield from (
                    Suppression(rule, place, line)
                    for rule in re.split(r"\s*,\s*", directive[2].lower().strip(", "))
                )


def _csharp_comments(project: Project, path: str) -> Iterator[Word]:
    if path.endswith(".cs") and b"skillcheck" in project.repo.contents[path]:
        for number, line in enumerate(project.text(path).split("\n"), 1):
            if "skillcheck" in line and (match := _IN_CSHARP.match(line)):
                yield Word(match[1], number, line.rindex("//", 0, match.start(1)) + 1)


def _telling_lines(text: str) -> list[int]:
    """Those that hold more than a comment. A comment covers its own line if it is one, else the next."""
    lines = text.split("\n")
    telling = [number for number, line in enumerate(lines, 1) if not _ONLY_COMMENT.fullmatch(line)]
    return [*telling, len(lines) + 1]  # a comment at the end covers nothing
