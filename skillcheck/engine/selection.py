"""Which rules run, and at what level."""

from collections.abc import Collection, Iterable, Iterator

from msgspec.structs import replace

from skillcheck.checks import RULES
from skillcheck.checks.rules import UNUSED_SUPPRESSION
from skillcheck.config.schema import Config, Level, RuleId
from skillcheck.model.data import Data
from skillcheck.model.findings import Finding, milder
from skillcheck.snapshot import globs


class Selection(Data, frozen=True):
    select: Collection[str] = ()
    ignore: Collection[str] = ()

    def shows(self, rule: str) -> bool:
        return rule not in self.ignore and (not self.select or rule in self.select)

    def to_run(self, config: Config) -> set[str]:
        """Any check may meet an unreadable file, and only a rule that ran shows a comment to be unused."""
        needs_all = any(RULES[rule].is_blocking or rule == UNUSED_SUPPRESSION.id for rule in self.select)
        candidates = [rule for rule in RULES if needs_all or self.shows(rule)]
        return {rule for rule in candidates if rule in self.select or _may_be_on(config, RuleId(rule))}


def _may_be_on(config: Config, rule: RuleId) -> bool:
    if config.rules.get(rule) != "off":
        return True
    return any(each.rules.get(rule, "off") != "off" for each in config.overrides)


def at_their_levels(findings: Iterable[Finding], config: Config, selection: Selection) -> Iterator[Finding]:
    for finding in findings:
        level = _level(finding, config, selection)
        if level is None:
            yield finding
        elif level != "off":
            yield replace(finding, severity=milder(level, finding.severity) if _is_mild(finding) else level)


def _level(finding: Finding, config: Config, selection: Selection) -> Level | None:
    rule = RuleId(finding.rule)
    level = config.rules.get(rule)
    if level == "off" and rule in selection.select:
        level = None
    for override in config.overrides:
        if rule in override.rules and globs.matches(finding.span.path, override.files):
            level = override.rules[rule]
    return level


def _is_mild(finding: Finding) -> bool:
    """A finding that is milder than its rule rests on weaker evidence, and stays mild."""
    usual = RULES[finding.rule].severity
    return finding.severity != usual and milder(finding.severity, usual) == finding.severity
