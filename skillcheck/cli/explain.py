from textwrap import fill

from skillcheck.analysis.opening import known
from skillcheck.checks import FAMILIES, RULES
from skillcheck.cli import console
from skillcheck.model.findings import Rule
from skillcheck.reports import json, text

Families = dict[str, list[Rule]]


def run(name: str | None, format: str) -> int:
    families = _only(RULES[known(name, RULES, "rule")]) if name else FAMILIES
    if format == "json":
        listed = [_as_json(family, rule) for family, rules in families.items() for rule in rules]
        console.emit(json.dumps({"schema": 1, "rules": listed}).encode())
    elif format == "markdown":
        console.emit(_page(families).encode())
    elif name:
        rule = RULES[name.lower()]
        console.say(f"{rule.id} ({rule.severity}): {rule.summary}\n\n{fill(explanation(rule), 90)}")
    else:
        console.say(_overview(families))
    return 0


def _only(rule: Rule) -> Families:
    return {family: [rule] for family, rules in FAMILIES.items() if rule in rules}


def explanation(rule: Rule) -> str:
    if rule.is_blocking:
        return f"{rule.explanation} It cannot be turned off, suppressed or baselined."
    if rule.fix == "sync":
        return f"{rule.explanation} Fix: `skillcheck sync`."
    if rule.fix == "consent":
        return f"{rule.explanation} Fix: `skillcheck sync --all`, or `--select {rule.id}`."
    return rule.explanation


def _overview(families: Families) -> str:
    rows = iter(text.table([(rule.id, rule.severity, rule.summary) for rule in RULES.values()]))
    parts = ["\n  ".join([family, *(next(rows) for _ in rules)]) for family, rules in families.items()]
    return "\n\n".join(parts)


def _as_json(family: str, rule: Rule) -> dict[str, str]:
    return {
        "id": rule.id,
        "family": family,
        "severity": rule.severity,
        "summary": rule.summary,
        "explanation": rule.explanation,
        "fix": rule.fix,
    }


def _page(families: Families) -> str:
    parts = [
        "# Rules",
        "This page is the output of `skillcheck explain --format markdown`. "
        "The [glossary](glossary.md) explains its terms.",
    ]
    for family, rules in families.items():
        parts.append(f"## {family}")
        for rule in rules:
            body = f"**{rule.severity.capitalize()}.** {rule.summary}. {explanation(rule)}"
            parts += [f"### {rule.id}", fill(body, 110, break_on_hyphens=False)]
    return "\n\n".join(parts) + "\n"
