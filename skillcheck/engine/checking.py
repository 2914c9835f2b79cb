"""One check of one snapshot."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any, cast

from skillcheck.analysis import Analysis
from skillcheck.analysis.ownership import foreign
from skillcheck.checks import CHECKS, RULES
from skillcheck.engine import schedule, suppressions, units
from skillcheck.engine.selection import Selection, at_their_levels
from skillcheck.engine.units import Result
from skillcheck.model.data import Data
from skillcheck.model.errors import Obstacle, Refusal
from skillcheck.model.findings import Finding

# For each blocking rule, the words before the reason, and the help.
_BLOCKERS = {
    "unreadable-file": ("the file cannot be read: ", "correct it, or list it under `exclude`"),
    "csharp-syntax": ("the file does not parse: ", "make it compile"),
    "unresolved-name": ("", "use a string literal, or a const of this repository"),
}


class Checked(Data, frozen=True):
    findings: list[Finding]
    # Each means that some check was skipped.
    blockers: list[Finding]
    # The rules whose checks all ran to their end.
    ran: set[str]
    compared: Counter[str]


def check(
    analysis: Analysis, selection: Selection, given: Mapping[Any, object], *, is_forgiving: bool = False
) -> Checked:
    """`given` holds the inputs that only a command line supplies. A forgiving check passes over refusals."""
    rules = selection.to_run(analysis.config)
    checks = schedule.checks_for(rules)
    results = _results(analysis, checks, is_forgiving=is_forgiving)
    for kind in given:
        results += units.results(analysis, sorted(checks.intersection(units.checks_taking(kind))), {**given})
    blockers = as_findings(obstacle for each in results for obstacle in each.obstacles)
    skipped = {rule for each in results if each.obstacles for rule in CHECKS[each.check].rules}
    ran = rules - skipped
    found = _distinct(finding for each in results for finding in each.findings if finding.rule in rules)
    own = at_their_levels(_in_own_files(analysis, found), analysis.config, selection)
    kept, unused = suppressions.apply(analysis, own, set() if blockers else ran)
    compared: Counter[str] = Counter()
    for each in results:
        compared.update(each.compared)
    return Checked([*kept, *at_their_levels(unused, analysis.config, selection)], blockers, ran, compared)


def _results(analysis: Analysis, checks: set[str], *, is_forgiving: bool) -> list[Result]:
    wanted = schedule.units_for(analysis, checks)
    schedule.work_ahead(analysis, wanted)
    results = []
    for unit in wanted:
        try:
            results += cast(list[Result], analysis.answer(unit.question))
        except Refusal:
            if not is_forgiving:
                raise
    return [each for each in results if each.check in checks]


def as_findings(obstacles: Iterable[Obstacle]) -> list[Finding]:
    findings = []
    for obstacle in dict.fromkeys(obstacles):
        opening, help = _BLOCKERS[obstacle.rule]
        findings.append(RULES[obstacle.rule].at(obstacle.span, opening + obstacle.reason, help))
    return findings


def _distinct(findings: Iterable[Finding]) -> list[Finding]:
    return list({(each.rule, each.span, each.message): each for each in findings}.values())


def _in_own_files(analysis: Analysis, findings: list[Finding]) -> list[Finding]:
    others = foreign(analysis)
    in_scope = [each for each in findings if analysis.files.is_in_scope(each.span.path)]
    return [each for each in in_scope if not others.holds(each.span.path)]
