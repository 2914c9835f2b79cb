"""All that a format may show, and the summary that ends each."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

from skillcheck.catalog.changes import Change
from skillcheck.model.data import Data
from skillcheck.model.findings import SEVERITIES, Finding
from skillcheck.model.phrases import counted, joined, some_of

_NOUNS = {
    "parameters": "parameter",
    "examples": "example",
    "counts": "count",
    "documents": "document",
    "skill_files": "skill file",
    "packages": "package",
    "floors": "floor",
    "result_files": "result file",
}


class Since(Data, frozen=True):
    revision: str
    left_out: int
    changes: list[Change]
    # Some file could not be read there, so old findings may pass for new.
    was_blocked: bool


class Report(Data, frozen=True):
    findings: list[Finding]
    # How many there were of each kind of thing, such as {"skills": 784}.
    checked: dict[str, int]
    source_line: Callable[[str, int], str]
    noun: str = "tool"
    # The way from the git top level, to which GitHub's paths are relative, down to the root.
    prefix: str = ""
    baselined: int = 0
    since: Since | None = None
    foreign_packages: Sequence[str] = ()
    # The commands that fix what is fixable, each with the number of findings that it fixes.
    commands: Sequence[tuple[str, int]] = ()
    patch: Callable[[], bytes] = bytes
    floors: list[dict[str, Any]] | None = None
    show_all: bool = False

    @property
    def what_was_checked(self) -> str:
        parts = [counted(self.checked[key], noun) for key, noun in _NOUNS.items() if self.checked.get(key)]
        if tools := self.checked.get("skills"):
            documented = self.checked.get("documented_skills")
            parts.insert(0, counted(tools, self.noun) + (f" ({documented} documented)" if documented else ""))
        return ", ".join(parts) or "the configured files"

    @property
    def summary(self) -> str:
        found = Counter(finding.severity for finding in self.findings)
        problems = [
            counted(found[each], "note" if each == "info" else each) for each in SEVERITIES if found[each]
        ]
        result = ", ".join(problems) or "no problems"
        if asides := self._asides():
            result += f" ({'; '.join(asides)})"
        return f"Checked {self.what_was_checked}: {result}.{self._left_out()}"

    def _asides(self) -> list[str]:
        asides = [f"{self.baselined} more in the baseline"] if self.baselined else []
        if self.since and self.since.left_out:
            asides.append(f"left out {self.since.left_out} that {self.since.revision} had")
        if self.since and self.since.was_blocked:
            asides.append(f"{self.since.revision} cannot be read whole, so some may be old")
        return asides

    def _left_out(self) -> str:
        names = [folder.rpartition("/")[2] for folder in self.foreign_packages]
        return f" Left out as someone else's: {some_of(names, 4)}." if names else ""

    @property
    def advice(self) -> str:
        runs = [f"`{command}` to fix {count}" for command, count in self.commands]
        return f" Run {joined(runs, 'or')}." if runs else ""
