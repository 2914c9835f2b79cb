"""What changed in the tools between two revisions."""

from typing import Any

from skillcheck.catalog.changes import Change, described_change
from skillcheck.config.rendering import Templates
from skillcheck.model.escaping import as_code, for_terminal
from skillcheck.model.phrases import counted
from skillcheck.reports.json import dumps


def as_data(change: Change) -> dict[str, Any]:
    return {
        "kind": change.kind,
        "skill": change.tool,
        "parameter": change.parameter,
        "old": change.old,
        "new": change.new,
        "breaking": change.is_breaking,
    }


def for_templates(changes: list[Change]) -> list[dict[str, Any]]:
    """`text` is Markdown already."""
    return [as_data(each) | {"text": described_change(each, as_code)} for each in changes]


def as_json(changes: list[Change]) -> str:
    return dumps({"schema": 1, "changes": [as_data(each) for each in changes]})


def as_markdown(changes: list[Change], old: str, new: str, noun: str, templates: Templates) -> str:
    return templates.render(
        "changes", {"changes": for_templates(changes), "old": old, "new": new, "noun": noun}
    )


def as_text(changes: list[Change], old: str, new: str, noun: str) -> str:
    breaking = [each for each in changes if each.is_breaking]
    others = [each for each in changes if not each.is_breaking]
    lines = []
    for title, listed in (("Breaking", breaking), ("Compatible", others)):
        if listed:
            lines += [title, *(f"  {described_change(each)}" for each in listed), ""]
    total = f"{counted(len(changes), 'change')}, {len(breaking)} breaking" if changes else "no changes"
    lines.append(f"Compared the {noun}s of {old} and {new}: {total}.")
    return "\n".join(map(for_terminal, lines))
