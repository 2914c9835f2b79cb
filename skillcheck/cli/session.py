"""Opens a path for one command, and keeps what was learnt for the next."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from skillcheck.analysis import Analysis
from skillcheck.analysis.opening import Opener, known
from skillcheck.checks import RULES
from skillcheck.cli import console
from skillcheck.engine.extent import NothingToCheck
from skillcheck.engine.past import Past
from skillcheck.engine.selection import Selection
from skillcheck.model.errors import Refusal, Unknown
from skillcheck.snapshot.roots import CONFIG_FILE


@contextmanager
def opened(
    path: Path, *, hosts: Sequence[str] = (), tracked: bool = False, no_cache: bool = False
) -> Iterator[Analysis]:
    analysis = Opener(RULES, use_cache=not no_cache).open(path, hosts=hosts, tracked=tracked)
    analysis.on_progress = console.progress()
    try:
        yield analysis
    except Unknown as unknown:
        raise unknown.as_refusal() from None
    except NothingToCheck as refusal:
        raise Refusal(f"{refusal}{_advice(analysis)}") from None
    except MemoryError:
        analysis.cache.added = {}  # msgspec crashes the process if it has no memory to encode the cache
        raise
    finally:
        analysis.save()


def _advice(analysis: Analysis) -> str:
    """Only a command that would succeed is named."""
    from skillcheck.survey.readings import best_readings

    can_be_set_up = analysis.snapshot.kind == "disk" and not analysis.files.has_file(CONFIG_FILE)
    with suppress(Unknown, Refusal):
        if can_be_set_up and (found := best_readings(analysis)):
            return f"; `skillcheck init` can set up the tools that {found[0].source.mark} declares"
    return ""


def selection(select: list[str], ignore: list[str]) -> Selection:
    return Selection(
        {known(name, RULES, "rule") for name in select}, {known(name, RULES, "rule") for name in ignore}
    )


def past_of(analysis: Analysis, revision: str | None, chosen: Selection) -> Past | None:
    """An action passes an empty revision for an event that has none."""
    if not revision:
        return None
    if analysis.files.is_archive:
        raise Refusal("a .unitypackage has no revisions")
    return Past(analysis, revision, chosen)
