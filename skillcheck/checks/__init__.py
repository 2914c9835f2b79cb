"""Every check, and every rule by its id and family."""

from skillcheck.checks import declarations, docs, generated, history, modules, packages, skill_files
from skillcheck.checks.registry import CHECKS
from skillcheck.checks.rules import UNUSED_SUPPRESSION
from skillcheck.model.findings import Rule

__all__ = ["CHECKS", "FAMILIES", "RULES"]

FAMILIES: dict[str, list[Rule]] = {
    title: [each for each in vars(family.rules).values() if isinstance(each, Rule)]
    for title, family in {
        "C#": declarations,
        "Docs against code": docs,
        "Generated text": generated,
        "Modules": modules,
        "Unity packages": packages,
        "SKILL.md": skill_files,
        "Two revisions": history,
    }.items()
} | {"The gate itself": [UNUSED_SUPPRESSION]}
RULES = {rule.id: rule for rules in FAMILIES.values() for rule in rules}
