"""Shared by the checks that configuration entries drive: counts, tables, lists and caps."""

from collections.abc import Iterator

from skillcheck.former.findings import Finding, Place, Rule
from skillcheck.former.project import Project
from skillcheck.former.repo import globs
from skillcheck.former.repo.listing import CONFIG_FILE
from skillcheck.former.schema import Entry

ANCHOR_MISSING = Rule(
    "anchor-missing",
    "error",
    "A sentence, table or file that should be kept true is gone",
    "After a rewording nothing would check the numbers in it, and the run would pass in silence. Restore "
    "the wording, or describe the new one under `counts` in .skillcheck.yaml.",
)


def absent_files(project: Project, entry: Entry) -> Iterator[Finding]:
    for pattern in () if entry.if_present else entry.files:
        if not project.repo.glob([pattern]):
            spelt = project.repo.spelling(globs.tidy(pattern))
            cure = f"did you mean `{spelt}`?" if spelt else "correct the path, or add the file to git"
            yield ANCHOR_MISSING.at(
                Place(CONFIG_FILE, entry.line), f"no file matches `{pattern}`", cure, about=pattern
            )


def unmatched(project: Project, entry: Entry, matched: set[str]) -> Iterator[str]:
    """Each file that is named outright must match. Of the files that a wildcard finds, one is enough."""
    for pattern in entry.files:
        paths = project.repo.glob([pattern])
        if paths and not any(path in matched or path in project.facts.unreadable for path in paths):
            yield paths[0]
