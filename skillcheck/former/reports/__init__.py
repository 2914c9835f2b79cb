"""What a run found, in each format."""

from collections import Counter
from collections.abc import Callable
from importlib import import_module
from typing import Any, NamedTuple

from skillcheck.former.findings import SEVERITIES, Finding
from skillcheck.former.text import counted


class Report(NamedTuple):
    findings: list[Finding]
    # How many there were of each kind of thing checked, such as {"skills": 784}.
    checked: dict[str, int]
    source_line: Callable[[str, int], str]
    # The way from the git top level, to which GitHub's paths are relative, down to the root.
    prefix: str = ""
    baselined: int = 0
    # The commands that fix what is fixable, each with the number of findings that it fixes.
    cures: tuple[tuple[str, int], ...] = ()
    patch: Callable[[], bytes] = bytes
    floors: list[dict[str, Any]] | None = None
    show_all: bool = False

    @property
    def what_was_checked(self) -> str:
        counts = (
            counted(count, name.replace("_", " ")[:-1]) for name, count in self.checked.items() if count
        )
        return ", ".join(counts) or "the configured files"

    @property
    def summary(self) -> str:
        found = Counter(finding.severity for finding in self.findings)
        problems = [
            counted(found[each], "note" if each == "info" else each) for each in SEVERITIES if found[each]
        ]
        known = f" ({self.baselined} more in the baseline)" if self.baselined else ""
        return f"Checked {self.what_was_checked}: {', '.join(problems) or 'no problems'}{known}."


def render(report: Report, format: str) -> str:
    text: str = import_module(f"skillcheck.former.reports.{format}").render(report)
    return text
