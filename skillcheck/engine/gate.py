"""A whole run: the findings that count, after the baseline and the earlier revision."""

from typing import Any

from skillcheck.analysis import Analysis
from skillcheck.catalog.changes import Change, Changes
from skillcheck.catalog.version import Release
from skillcheck.checks.history.rules import STALE_NAME
from skillcheck.engine import baseline
from skillcheck.engine.checking import check
from skillcheck.engine.extent import extent, refuse_if_empty
from skillcheck.engine.past import Past
from skillcheck.engine.selection import Selection, at_their_levels
from skillcheck.model.data import Data
from skillcheck.model.findings import Finding

_COMPARED = ("documented_skills", "parameters", "examples", "counts")
# These guess what stale-name knows.
_GUESSES = ("ghost-skill", "ghost-parameter", "row-unknown")


class Outcome(Data, frozen=True):
    # With the blockers.
    findings: list[Finding]
    blockers: list[Finding]
    ran: set[str]
    # How many there were of each kind of thing, such as {"skills": 784}.
    checked: dict[str, int]
    # How many findings were left out for the baseline, and for the revision.
    baselined: int
    earlier: int
    changes: list[Change]


def run(
    analysis: Analysis,
    selection: Selection,
    *,
    past: Past | None = None,
    release: str | None = None,
    use_baseline: bool = True,
) -> Outcome:
    given: dict[Any, object] = {}
    changes = Changes([])
    if past:
        given[Changes] = changes = past.changes(analysis)
    if release is not None:
        given[Release] = Release(release)
    checked = check(analysis, selection, given)
    if not checked.blockers:
        refuse_if_empty(analysis)
    findings = _without_guesses(checked.findings)
    covered: list[Finding] = []
    if use_baseline:
        findings, covered, stale = baseline.apply(
            analysis, findings, set() if checked.blockers else checked.ran
        )
        findings += at_their_levels(stale, analysis.config, selection)
    findings = [each for each in findings if selection.shows(each.rule)]
    earlier: list[Finding] = []
    if past:
        findings, earlier = past.subtract(analysis, findings, changes)
    return Outcome(
        sorted(findings + checked.blockers, key=lambda each: each.order),
        checked.blockers,
        checked.ran,
        extent(analysis) | {kind: checked.compared[kind] for kind in _COMPARED},
        len(covered),
        len(earlier),
        changes.all,
    )


def _without_guesses(findings: list[Finding]) -> list[Finding]:
    stale = {each.span for each in findings if each.rule == STALE_NAME.id}
    return [each for each in findings if each.rule not in _GUESSES or each.span not in stale]
