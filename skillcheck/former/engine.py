"""Runs checks, and turns what they find into the findings that count."""

from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple, get_args

from msgspec.structs import replace

from skillcheck.former.checks import CHECKS, RULES, reading
from skillcheck.former.checks.gate import UNUSED_SUPPRESSION
from skillcheck.former.checks.registry import Needs
from skillcheck.former.errors import Refusal
from skillcheck.former.findings import SEVERITIES, Finding
from skillcheck.former.gate import baseline, suppressions
from skillcheck.former.project import Project
from skillcheck.former.repo import globs
from skillcheck.former.schema import Level, RuleId


class Selection(NamedTuple):
    select: Collection[str] = ()
    ignore: Collection[str] = ()

    def wants(self, rule: str) -> bool:
        return rule not in self.ignore and (not self.select or rule in self.select)


class Outcome(NamedTuple):
    findings: list[Finding]
    # The rules that ran to the end.
    ran: set[str]
    baselined: int = 0

    @property
    def is_blocked(self) -> bool:
        return any(finding.rule.blocking for finding in self.findings)


def run(project: Project, selection: Selection, *, use_baseline: bool = True) -> Outcome:
    # Only a rule that has run can show a suppression of it to be unused.
    everything = UNUSED_SUPPRESSION.id in selection.select
    wanted = {
        rule
        for rule in RULES
        if (everything or selection.wants(rule)) and (rule in selection.select or may_be_on(project, rule))
    }
    project.read_ahead(wanted)
    found, skipped = _run_checks(project, wanted)
    blockers = list(reading.blockers(project))
    if not blockers:
        refuse_if_empty(project)
    outcome = Outcome(list(_configured(project, found, selection, wanted)), wanted - skipped)
    judged = set() if blockers else outcome.ran
    findings, unused = suppressions.apply(project, outcome.findings, judged)
    fresh, stale = baseline.apply(project, findings, judged) if use_baseline else (findings, [])
    shown = [*fresh, *_configured(project, unused + stale, selection, wanted)]
    shown = [finding for finding in shown if selection.wants(finding.rule.id)]
    # Reading the suppressions may have met more files.
    shown += reading.blockers(project)
    return Outcome(sorted(shown, key=lambda each: each.order), outcome.ran, len(findings) - len(fresh))


def _run_checks(project: Project, wanted: set[str]) -> tuple[list[Finding], set[str]]:
    found: dict[Finding, None] = {}
    skipped: set[str] = set()
    for function, rules, needs in sorted(CHECKS, key=lambda check: get_args(Needs).index(check.needs)):
        ids = {rule.id for rule in rules}
        if wanted.isdisjoint(ids):
            continue
        if needs in ("inventory", "claims") and not project.is_complete:
            skipped |= ids
        else:
            found.update(dict.fromkeys(function(project)))
    return list(found), skipped


def refuse_if_empty(project: Project) -> None:
    config = project.config
    if config.source.attribute and not project.inventory.skills:
        where = ", ".join(config.source.files)
        raise Refusal(
            f"found no [{config.source.attribute[0]}] in {where}; see `source` in the configuration"
        )
    in_scope = (path for path in project.repo.checked if project.in_scope(path))
    has_work = config.source.attribute or config.counts or config.caps or project.skill_paths
    if not (has_work and any(in_scope)) and not any(map(project.in_scope, project.skill_files.misnamed)):
        place = project.repo.root / project.scope
        raise Refusal(
            f"found nothing to check in {place}: no SKILL.md and no declared skill; try `skillcheck init`"
        )


def may_be_on(project: Project, rule: str) -> bool:
    levels = [
        project.config.rules.get(RuleId(rule)),
        *(each.rules.get(RuleId(rule), "off") for each in project.config.overrides),
    ]
    return any(level != "off" for level in levels)


def _configured(
    project: Project, found: Iterable[Finding], selection: Selection, wanted: set[str]
) -> Iterator[Finding]:
    for finding in found:
        rule, path = finding.rule, finding.place.path
        if rule.id not in wanted or not project.in_scope(path):
            continue
        level: Level | None = project.config.rules.get(RuleId(rule.id))
        if level == "off" and rule.id in selection.select:
            level = None
        for override in project.config.overrides:
            if rule.id in override.rules and globs.matches(path, override.files):
                level = override.rules[RuleId(rule.id)]
        if level is None:
            yield finding
        elif level != "off":
            # A finding that is milder than its rule rests on weaker evidence, and stays mild.
            is_mild = SEVERITIES.index(finding.severity) > SEVERITIES.index(rule.severity)
            yield replace(
                finding, severity=max(level, finding.severity, key=SEVERITIES.index) if is_mild else level
            )
