"""`skillcheck:ignore RULE` comments, in Markdown and in C#."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from contextlib import suppress

from skillcheck.analysis import Analysis, value
from skillcheck.analysis.files import Files
from skillcheck.analysis.markers import comments_in, marked_paths
from skillcheck.checks import FAMILIES, RULES
from skillcheck.checks.rules import UNUSED_SUPPRESSION
from skillcheck.model.data import Data
from skillcheck.model.errors import Unknown
from skillcheck.model.findings import Finding
from skillcheck.model.names import did_you_mean
from skillcheck.model.patterns import pattern
from skillcheck.model.spans import Span

# `ignore a, b` or `ignore-file: a`
_DIRECTIVE = pattern(r"ignore(-file)?\b[\s:\[]*((?:[a-z][\w-]*(?:\s*,\s*)?)*)", re.IGNORECASE)
_ONLY_A_COMMENT = pattern(r"[\s>]*+(?://.*|<!--[^<>]*-->\s*)?")
_WHOLE_FILE = 0
# What they find depends on the revision, so a comment about one is never unused.
_OF_TWO_REVISIONS = {rule.id for rule in FAMILIES["Two revisions"]}


class Suppression(Data, frozen=True):
    rule: str
    span: Span
    covered_line: int


def apply(
    analysis: Analysis, findings: Iterable[Finding], judged: set[str]
) -> tuple[list[Finding], list[Finding]]:
    """The findings that no comment covers, and one for each unused comment about a judged rule."""
    written = {(each.span.path, each.rule, each.covered_line): each for each in suppressions(analysis)}
    used = set()
    kept = []
    for finding in findings:
        keys = [(finding.span.path, finding.rule, line) for line in (finding.span.line, _WHOLE_FILE)]
        if key := next((key for key in keys if key in written), None):
            used.add(key)
        else:
            kept.append(finding)
    judged = judged - _OF_TWO_REVISIONS
    unused = [each for key, each in written.items() if key not in used]
    return kept, [_unused(each) for each in unused if each.rule in judged or each.rule not in RULES]


def _unused(suppression: Suppression) -> Finding:
    rule = suppression.rule
    if rule in RULES:
        message, help = f"there is no {rule} here to ignore", "delete the comment"
    else:
        message = f"`{rule}` is not a rule" if rule else "this names no rule to ignore"
        help = did_you_mean(rule, RULES, "`skillcheck explain` lists the rules")
    return UNUSED_SUPPRESSION.at(suppression.span, message, help, about=rule)


@value
def suppressions(analysis: Analysis) -> list[Suppression]:
    found: list[Suppression] = []
    for path in marked_paths(analysis):
        with suppress(Unknown):  # a check that needs the file reports it
            found += _in_file(analysis.files, path)
    return found


def _in_file(files: Files, path: str) -> Iterator[Suppression]:
    lines = _telling_lines(files.text(path))
    for comment in comments_in(files, path):
        if directive := _DIRECTIVE.match(comment.text):
            line = _WHOLE_FILE if directive[1] else lines[bisect_left(lines, comment.line)]
            for rule in directive[2].lower().strip(", ").split(","):
                yield Suppression(rule.strip(), Span(path, comment.line, comment.column), line)


def _telling_lines(text: str) -> list[int]:
    """Those that hold more than a comment. A comment covers its own line if it is one, and else the next."""
    lines = text.split("\n")
    telling = [number for number, line in enumerate(lines, 1) if not _ONLY_A_COMMENT.fullmatch(line)]
    return [*telling, len(lines) + 1]  # a comment at the end covers nothing
