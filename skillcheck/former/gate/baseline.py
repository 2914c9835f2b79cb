"""Findings that were there before, recorded so that only new ones fail."""

import json
from collections import Counter
from typing import Annotated

import msgspec

from skillcheck.former.checks.gate import UNUSED_SUPPRESSION
from skillcheck.former.config import refusal_for
from skillcheck.former.errors import Refusal, Unreadable
from skillcheck.former.findings import Finding, Place
from skillcheck.former.project import Project
from skillcheck.former.repo.listing import BASELINE_FILE
from skillcheck.former.repo.writing import write_atomically

VERSION = 1


class Entry(msgspec.Struct, frozen=True, order=True, omit_defaults=True):
    """It holds no line and no wording, so it outlives edits to the file and to skillcheck."""

    path: str
    rule: str
    subject: str = ""
    about: str = ""
    count: Annotated[int, msgspec.Meta(ge=1)] = 1

    @property
    def identity(self) -> tuple[str, str, str, str]:
        return self.path, self.rule, self.subject, self.about


def read(project: Project) -> list[Entry]:
    if not project.repo.has_file(BASELINE_FILE):
        return []
    stored = project.json(BASELINE_FILE)
    if stored is None:
        raise refusal_for(BASELINE_FILE, project.facts.unreadable[BASELINE_FILE])
    if stored.get("version") != VERSION:
        raise Refusal(
            f"{BASELINE_FILE} has version {stored.get('version')}, and this skillcheck reads {VERSION}"
        )
    try:
        return msgspec.convert(stored.get("findings"), list[Entry])
    except msgspec.ValidationError as error:
        raise Refusal(f"{BASELINE_FILE} is damaged: {error}") from None


def apply(project: Project, findings: list[Finding], judged: set[str]) -> tuple[list[Finding], list[Finding]]:
    """The findings that are new, and one for each entry of a judged rule that matched nothing."""
    entries = read(project)
    allowance: Counter[tuple[str, str, str, str]] = Counter()
    for entry in entries:
        allowance[entry.identity] += entry.count
    fresh = []
    for finding in sorted(findings, key=lambda each: each.order):
        if allowance[finding.identity] > 0:
            allowance[finding.identity] -= 1
        else:
            fresh.append(finding)
    lines = (
        [n for n, line in enumerate(project.text(BASELINE_FILE).split("\n"), 1) if '"rule"' in line]
        if entries
        else []
    )
    return fresh, [
        UNUSED_SUPPRESSION.at(
            Place(BASELINE_FILE, lines[index] if index < len(lines) else 1),
            f"the baseline expects {entry.rule} in {entry.path}, which is no longer found as often",
            "delete the entry, or run `skillcheck check --write-baseline`",
            subject=entry.subject or None,
        )
        for index, entry in enumerate(entries)
        if allowance[entry.identity] > 0 and entry.rule in judged and project.in_scope(entry.path)
    ]


def write(project: Project, findings: list[Finding], ran: set[str]) -> int:
    """Entries for rules and paths that this run did not look at are kept."""
    counts = Counter(
        each.identity for each in findings if each.severity != "info" and each.rule != UNUSED_SUPPRESSION
    )
    kept = [each for each in read(project) if not (each.rule in ran and project.in_scope(each.path))]
    entries = sorted([*kept, *(Entry(*identity, count) for identity, count in counts.items())])
    rows = ",".join(
        f"\n    {json.dumps(msgspec.to_builtins(entry), ensure_ascii=False)}" for entry in entries
    )
    text = f'{{\n  "version": {VERSION},\n  "findings": [{rows}\n  ]\n}}\n'
    try:
        write_atomically(project.repo.resolve(BASELINE_FILE), text.encode(errors="backslashreplace"))
    except (OSError, Unreadable) as error:
        raise Refusal(f"did not write {BASELINE_FILE}: {error}") from None
    return counts.total()
