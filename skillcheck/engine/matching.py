"""Tells new findings from those that a baseline or a revision already has."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable

from skillcheck.checks import RULES
from skillcheck.model.data import Data
from skillcheck.model.findings import Finding, Severity, milder


class Known(Data, frozen=True):
    """It holds no line and no wording, so it outlives edits to the file and to skillcheck."""

    path: str
    rule: str
    subject: str
    about: str
    severity: Severity = "error"

    @classmethod
    def of(cls, finding: Finding) -> "Known":
        return cls(*finding.identity, finding.severity)


def same_file_and_subject(known: Known) -> Hashable:
    return known.path, known.rule, known.subject


def subtract(
    findings: Iterable[Finding],
    known: Counter[Known],
    key: Callable[[Known], Hashable] = same_file_and_subject,
) -> tuple[list[Finding], list[Finding]]:
    """The findings that are new, and those that are not. What covers one is taken out of `known`.

    An entry covers one finding: the same if there is one, and else one that is no worse.
    """
    if not known:
        return list(findings), []
    covered: list[Finding] = []
    others = _without_covered(findings, known, lambda each: (key(each), each.about), covered)
    return _without_covered(others, known, lambda each: (key(each), _kind(each)), covered), covered


def _without_covered(
    findings: Iterable[Finding],
    known: Counter[Known],
    key: Callable[[Known], Hashable],
    covered: list[Finding],
) -> list[Finding]:
    candidates: dict[Hashable, list[Known]] = {}
    for entry in +known:
        candidates.setdefault(key(entry), []).append(entry)
    rest = []
    for finding in findings:
        now = Known.of(finding)
        alike = candidates.get(key(now), ())
        if before := next((each for each in alike if known[each] and _is_no_worse(now, each)), None):
            known[before] -= 1
            covered.append(finding)
        else:
            rest.append(finding)
    return rest


def _kind(known: Known) -> str:
    """The part of `about` that is no measure."""
    measure = RULES[known.rule].measure if known.rule in RULES else "none"
    if measure == "none":
        return known.about
    if measure == "names":
        return ""
    return " ".join(word for word in known.about.split() if not _is_number(word))


def _is_no_worse(now: Known, before: Known) -> bool:
    if milder(now.severity, before.severity) != now.severity:
        return False
    if now.about == before.about:
        return True
    if RULES[now.rule].measure == "names":
        return set(now.about.split()) <= set(before.about.split())
    return _size(now) <= _size(before)


def _size(known: Known) -> float:
    """An entry that records no size covers any."""
    numbers = [int(word) for word in known.about.split() if _is_number(word)]
    if RULES[known.rule].measure == "distance" and len(numbers) == 2:
        return abs(numbers[0] - numbers[1])
    return numbers[-1] if numbers else float("inf")


def _is_number(word: str) -> bool:
    return word.isascii() and word.removeprefix("-").isdigit() and len(word) < 20
