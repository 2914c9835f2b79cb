from pathlib import Path

from skillcheck.analysis import Analysis
from skillcheck.analysis.templates import templates_of
from skillcheck.catalog.building import catalog
from skillcheck.catalog.changes import between
from skillcheck.catalog.gaps import gaps
from skillcheck.catalog.model import Catalog
from skillcheck.cli import console, session
from skillcheck.engine.extent import NothingToCheck
from skillcheck.model.errors import Refusal, Unknown
from skillcheck.reports import changes as report
from skillcheck.snapshot.revision import Revision

_WORKING_TREE = "the working tree"


def run(old: str, new: str | None, root: Path, format: str, no_cache: bool) -> int:
    with session.opened(root, no_cache=no_cache) as present:
        earlier = present.of(Revision(present.snapshot.root, old))
        later = present.of(Revision(present.snapshot.root, new)) if new else present
        new, noun = new or _WORKING_TREE, present.config.noun
        before, after = _whole_catalog(earlier, old), _whole_catalog(later, new)
        if not before.tools and not after.tools:
            raise NothingToCheck(f"found no {noun} in {old} or in {new}")
        changes = between(before, after)
        if format == "text":
            console.say(report.as_text(changes, old, new, noun))
        elif format == "json":
            console.emit(report.as_json(changes).encode())
        else:
            text = report.as_markdown(changes, old, new, noun, templates_of(present))
            console.emit(text.encode(errors="backslashreplace"))
    return 0


def _whole_catalog(analysis: Analysis, name: str) -> Catalog:
    """A tool that is only out of sight would pass for one that was removed."""
    try:
        found = catalog(analysis)
    except Unknown as unknown:
        raise Refusal(f"cannot list the tools of {name}: {unknown.as_refusal()}") from None
    for gap in gaps(analysis) if found.tools else ():
        if gap.hides_names:
            raise Refusal(f"cannot list all the tools of {name}: {gap.reason}")
    return found
