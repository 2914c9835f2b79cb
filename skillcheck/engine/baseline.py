"""Findings that were there before, recorded so that only new ones fail."""

import json
from collections import Counter
from typing import Annotated, NamedTuple

import msgspec

from skillcheck.analysis import Analysis
from skillcheck.checks.rules import UNUSED_SUPPRESSION
from skillcheck.engine.matching import Known, subtract
from skillcheck.model.errors import Refusal, Unknown
from skillcheck.model.findings import Finding
from skillcheck.model.phrases import counted
from skillcheck.model.spans import Span
from skillcheck.snapshot.roots import BASELINE_FILE

VERSION = 1


class Entry(msgspec.Struct, frozen=True, order=True, omit_defaults=True):
    path: str
    rule: str
    subject: str = ""
    about: str = ""
    count: Annotated[int, msgspec.Meta(ge=1)] = 1

    @property
    def known(self) -> Known:
        return Known(self.path, self.rule, self.subject, self.about)


class Applied(NamedTuple):
    new: list[Finding]
    covered: list[Finding]
    # One finding for all the entries that matched nothing, or none.
    stale: list[Finding]


def read(analysis: Analysis) -> list[Entry]:
    try:
        stored = analysis.files.json(BASELINE_FILE)
    except Unknown as unknown:
        raise unknown.as_refusal() from None
    if stored is None:
        return []
    if (version := stored.get("version")) != VERSION:
        raise Refusal(f"{BASELINE_FILE} has version {version}, and this skillcheck reads {VERSION}")
    try:
        return msgspec.convert(stored.get("findings"), list[Entry])
    except msgspec.ValidationError as error:
        raise Refusal(f"{BASELINE_FILE} is damaged: {error}") from None


def apply(analysis: Analysis, findings: list[Finding], judged: set[str]) -> Applied:
    """Only an entry about a judged rule can be stale."""
    entries = read(analysis)
    known: Counter[Known] = Counter()
    for entry in entries:
        known[entry.known] += entry.count
    new, covered = subtract(sorted(findings, key=lambda each: each.order), known)
    stale = [
        index
        for index, entry in enumerate(entries)
        if known[entry.known] and entry.rule in judged and analysis.files.is_in_scope(entry.path)
    ]
    return Applied(new, covered, [_stale(analysis, entries, stale)] if stale else [])


def _stale(analysis: Analysis, entries: list[Entry], stale: list[int]) -> Finding:
    first = entries[stale[0]]
    lines = analysis.files.text(BASELINE_FILE).split("\n")
    numbers = [number for number, line in enumerate(lines, 1) if '"rule"' in line]
    message = f"the baseline expects {first.rule} in {first.path}, which is no longer found as often"
    if len(stale) > 1:
        message += f", and has {counted(len(stale) - 1, 'other stale entry')}"
    span = Span(BASELINE_FILE, numbers[stale[0]] if stale[0] < len(numbers) else 1)
    return UNUSED_SUPPRESSION.at(span, message, "run `skillcheck check --write-baseline`")


def content(analysis: Analysis, findings: list[Finding], ran: set[str]) -> bytes:
    """Entries for rules and paths that this run did not look at are kept."""
    counts = Counter(each.identity for each in findings)
    kept = [
        each for each in read(analysis) if not (each.rule in ran and analysis.files.is_in_scope(each.path))
    ]
    entries = sorted([*kept, *(Entry(*identity, count) for identity, count in counts.items())])
    rows = ",".join(f"\n    {json.dumps(msgspec.to_builtins(each), ensure_ascii=False)}" for each in entries)
    return f'{{\n  "version": {VERSION},\n  "findings": [{rows}\n  ]\n}}\n'.encode(errors="backslashreplace")


def is_recorded(finding: Finding) -> bool:
    return finding.severity != "info" and finding.rule != UNUSED_SUPPRESSION.id
