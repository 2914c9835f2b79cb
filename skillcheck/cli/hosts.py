from collections import Counter
from pathlib import Path
from typing import Any

from skillcheck.analysis.skills.discovery import Discovery
from skillcheck.analysis.skills.files import SkillFile, SkillFiles
from skillcheck.analysis.skills.verdicts import causes
from skillcheck.cli import console, session
from skillcheck.config.hosts import HostTable
from skillcheck.model.data import Data
from skillcheck.model.errors import Refusal, Unknown
from skillcheck.model.escaping import for_terminal
from skillcheck.model.phrases import counted
from skillcheck.reports import json, text


class Verdict(Data, frozen=True):
    verdict: str
    reasons: list[str]
    is_disabled: bool = False

    @property
    def shown(self) -> str:
        return "disabled" if self.is_disabled and self.verdict == "loads" else self.verdict


Matrix = dict[str, dict[str, Verdict]]


def run(path: Path, format: str, host: list[str], tracked: bool, no_cache: bool) -> int:
    with session.opened(path, hosts=host, tracked=tracked, no_cache=no_cache) as analysis:
        reader, discovery = SkillFiles(analysis), Discovery(analysis)
        names = list(analysis.settings.hosts or reader.table.hosts)
        paths = sorted([*reader.paths, *filter(analysis.files.is_in_scope, reader.places.misnamed())])
        if not paths:
            raise Refusal(f"found no SKILL.md in {path}")
        matrix: Matrix = {}
        unread = []
        for each in paths:
            try:
                file = reader.read(each, names)
            except Unknown as unknown:
                unread.append(unknown)
            else:
                matrix[each] = {name: _verdict(file, name, reader.table, discovery) for name in names}
        if format == "json":
            console.emit(json.dumps(_as_json(matrix, names, reader.table)).encode())
        else:
            console.say("\n".join(_as_text(matrix, names)))
        if unread:
            raise unread[0].as_refusal()
    return 0


def _verdict(file: SkillFile, name: str, table: HostTable, discovery: Discovery) -> Verdict:
    found = causes(file, name, table)
    rejections = [cause for cause in found if cause.outcome == "rejected"]
    reasons = [f"line {cause.trait.line}: {cause.trait.message}" for cause in rejections or found]
    if miss := discovery.miss(file, name):
        return Verdict("not found", [miss.why])
    if rejections:
        return Verdict("rejected", reasons)
    switch = file.reading(name).field(table.hosts[name].switch)
    is_disabled = switch is not None and switch.text.strip().lower() == "false"
    return Verdict("misread" if found else "loads", reasons, is_disabled)


def _as_json(matrix: Matrix, names: list[str], table: HostTable) -> dict[str, Any]:
    skills = [
        {"path": path, "hosts": {name: _verdict_as_json(each) for name, each in row.items()}}
        for path, row in matrix.items()
    ]
    return {
        "schema": 1,
        "observed_on": {name: table.hosts[name].observed_on for name in names},
        "skills": skills,
    }


def _verdict_as_json(verdict: Verdict) -> dict[str, Any]:
    return {"verdict": verdict.verdict, "reason": "; ".join(verdict.reasons), "disabled": verdict.is_disabled}


def _as_text(matrix: Matrix, names: list[str]) -> list[str]:
    rows = [[path, *(each.shown for each in row.values())] for path, row in matrix.items()]
    lines = text.table([["skill", *names], *rows])
    for path, row in matrix.items():
        if reasons := _reasons(row):
            lines += ["", text.guarded(for_terminal(path)), *reasons]
    total = Counter(each.shown for row in matrix.values() for each in row.values())
    verdicts = [f"{total['loads']} load", f"{total['misread']} misread", f"{total['rejected']} rejected"]
    verdicts += [f"{total[each]} {each}" for each in ("not found", "disabled") if total[each]]
    checked = f"{counted(len(matrix), 'skill file')} against {counted(len(names), 'host')}"
    return [*lines, "", f"Checked {checked}: {', '.join(verdicts)}."]


def _reasons(row: dict[str, Verdict]) -> list[str]:
    hosts_by_reason: dict[tuple[str, str], list[str]] = {}
    for name, each in row.items():
        for reason in each.reasons:
            hosts_by_reason.setdefault((each.verdict, reason), []).append(name)
    return [
        for_terminal(f"  {verdict} by {', '.join(hosts)}: {reason}")
        for (verdict, reason), hosts in hosts_by_reason.items()
    ]
