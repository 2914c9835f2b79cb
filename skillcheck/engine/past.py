"""An earlier revision: what has changed since, and which findings it already had."""

from collections import Counter
from collections.abc import Hashable
from contextlib import suppress
from functools import cached_property

from msgspec.structs import replace

from skillcheck.analysis import Analysis
from skillcheck.catalog.building import catalog, partial_catalog
from skillcheck.catalog.changes import Change, Changes, between
from skillcheck.catalog.floors import Floors, floors
from skillcheck.catalog.gaps import gaps
from skillcheck.engine import baseline
from skillcheck.engine.checking import Checked, check
from skillcheck.engine.matching import Known, subtract
from skillcheck.engine.selection import Selection
from skillcheck.model.errors import Refusal, Unknown
from skillcheck.model.findings import Finding
from skillcheck.snapshot.revision import Revision


class Past:
    def __init__(self, present: Analysis, revision: str, selection: Selection) -> None:
        """It is judged by today's configuration."""
        self.revision = revision
        self.analysis = present.of(Revision(present.snapshot.root, revision))
        self._selection = selection

    @cached_property
    def _checked(self) -> Checked:
        return check(self.analysis, self._selection, {}, is_forgiving=True)

    @property
    def is_blocked(self) -> bool:
        return bool(self._checked.blockers)

    def changes(self, present: Analysis) -> Changes:
        """No tool is said to be gone while some are out of sight, or new if some were."""
        found: list[Change] = []
        with suppress(Unknown):
            found = between(partial_catalog(self.analysis), catalog(present))
            if any(gap.hides_names for gap in gaps(present)):
                found = [each for each in found if each.kind != "removed"]
        if partial_catalog(self.analysis).obstacles:
            found = [each for each in found if each.kind != "added"]
        return Changes(found, self.revision, self._floors())

    def _floors(self) -> Floors:
        try:
            return floors(self.analysis)
        except Unknown:
            return Floors(False, [], [])

    def subtract(
        self, present: Analysis, findings: list[Finding], changes: Changes
    ) -> tuple[list[Finding], list[Finding]]:
        """The findings that are new, and those that the revision had."""
        old = self._findings()
        renames = {each.old: each.new for each in changes.all if each.kind.endswith("renamed") and each.old}
        known = Counter(_renamed(Known.of(each), renames) for each in old)
        new, kept = subtract(self._unchanged_lines_first(present, findings, old), known)
        gone = Counter(
            {each: count for each, count in known.items() if not present.files.has_file(each.path)}
        )
        in_old_files = [each for each in new if self.analysis.files.has_file(each.span.path)]
        in_new_files = [each for each in new if not self.analysis.files.has_file(each.span.path)]
        new, moved = subtract(in_new_files, gone, _wherever_it_stands)
        return in_old_files + new, kept + moved

    def _findings(self) -> list[Finding]:
        """Those in its baseline too, so that dropping the baseline makes nothing new."""
        checked = self._checked
        with suppress(Refusal):
            return checked.findings + baseline.apply(self.analysis, checked.findings, checked.ran).stale
        return checked.findings

    def _unchanged_lines_first(
        self, present: Analysis, findings: list[Finding], old: list[Finding]
    ) -> list[Finding]:
        """Where there is one more finding of a kind, the new one is that on a new line."""
        grown = Counter(each.identity for each in findings) - Counter(each.identity for each in old)
        before = [each for each in old if each.identity in grown]
        lines = {(each.identity, _line(self.analysis, each)) for each in before}
        contested = {each.identity for each in before}
        return sorted(
            findings,
            key=lambda each: (
                each.identity in contested and (each.identity, _line(present, each)) not in lines
            ),
        )


def _line(analysis: Analysis, finding: Finding) -> str:
    return analysis.files.line(finding.span.path, finding.span.line).strip()


def _renamed(known: Known, renames: dict[str, str | None]) -> Known:
    """What was wrong with a tool is not new under its new name."""
    if not renames:
        return known
    about = " ".join(renames.get(word) or word for word in known.about.split(" "))
    return replace(known, subject=renames.get(known.subject) or known.subject, about=about)


def _wherever_it_stands(known: Known) -> Hashable:
    """A skill's subject is the name of its folder, which moves with it."""
    is_its_folder = known.subject in known.path.split("/")[:-1]
    return known.rule, "" if is_its_folder else known.subject
