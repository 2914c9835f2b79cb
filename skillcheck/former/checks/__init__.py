"""Every check, and every rule by its id and family."""

from skillcheck.former.checks import (
    blocks,
    counts,
    declarations,
    discovery,
    floors,
    gate,
    links,
    lists,
    loading,
    meta,
    modes,
    modules,
    optional,
    parameters,
    reading,
    requirements,
    resources,
    results,
    sizes,
    skill_names,
    symbols,
    tables,
    threads,
)
from skillcheck.former.checks.registry import CHECKS
from skillcheck.former.findings import Rule

__all__ = ["CHECKS", "FAMILIES", "RULES"]

_FILES = {
    "C#": (reading, declarations),
    "Generated text": (counts, tables, lists, blocks),
    "Size": (sizes,),
    "Modules": (modules,),
    "Docs against code": (skill_names, parameters, results, modes, links),
    "Optional packages": (floors, optional, symbols),
    "Unity package": (meta, threads),
    "SKILL.md": (loading, discovery, resources, requirements),
    "The gate itself": (gate,),
}

RULES: dict[str, Rule] = {}
FAMILIES: dict[str, list[Rule]] = {}
for _family, _files in _FILES.items():
    _found = {rule.id: rule for file in _files for rule in vars(file).values() if isinstance(rule, Rule)}
    FAMILIES[_family] = [rule for name, rule in _found.items() if name not in RULES]
    RULES |= _found
