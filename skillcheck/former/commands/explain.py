from textwrap import fill

from skillcheck.former import console
from skillcheck.former.checks import FAMILIES, RULES
from skillcheck.former.findings import Rule
from skillcheck.former.reports import json, text
from skillcheck.former.session import known


def run(name: str | None, format: str) -> int:
    chosen = known(name, RULES, "rule") if name else None
    families = {
        family: own
        for family, rules in FAMILIES.items()
        if (own := [each for each in rules if chosen in (None, each.id)])
    }
    if format == "json":
        listed = [_as_json(family, rule) for family, rules in families.items() for rule in rules]
        console.emit(json.dumps({"schema": 1, "rules": listed}).encode())
    elif format == "markdown":
        console.emit(_page(families).encode())
    elif chosen:
        rule = RULES[chosen]
        console.say(
            f"{rule.id} ({rule.severity}): "
            f"{rule.summary}\n\n{fill(f'{rule.explanation} {_fix(rule)}'.strip(), 90)}"
        )
    else:
        rows = iter(
            text.table(
                [(rule.id, rule.severity, rule.summary) for rules in families.values() for rule in rules]
            )
        )
        console.say(
            "\n\n".join(
                "\n  ".join([family, *(next(rows) for _ in rules)]) for family, rules in families.items()
            )
        )
    return 0


def _fix(rule: Rule) -> str:
    commands = {"none": "", "sync": "skillcheck sync", "consent": f"skillcheck sync --select {rule.id}"}
    if rule.blocking:
        return "It cannot be turned off, suppressed or baselined."
    return commands[rule.fix] and f"Fix: `{commands[rule.fix]}`."


def _as_json(family: str, rule: Rule) -> dict[str, str]:
    return {
        "id": rule.id,
        "family": family,
        "severity": rule.severity,
        "summary": rule.summary,
        "explanation": rule.explanation,
        "fix": rule.fix,
    }


def _page(families: dict[str, list[Rule]]) -> str:
    parts = ["# Rules", "This page is the output of `skillcheck explain --format markdown`."]
    for family, rules in families.items():
        parts.append(f"## {family}")
        for rule in rules:
            body = f"**{rule.severity.capitalize()}.** {rule.summary}. {rule.explanation} {_fix(rule)}"
            parts += [f"### {rule.id}", fill(body.strip(), 110, break_on_hyphens=False)]
    return "\n\n".join(parts) + "\n"
