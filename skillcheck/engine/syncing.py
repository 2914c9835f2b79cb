"""Applies fixes, on an overlay, until nothing more changes. Nothing is written here."""

from collections import Counter

from skillcheck.analysis import Analysis
from skillcheck.checks import RULES
from skillcheck.checks.history.rules import STALE_NAME
from skillcheck.checks.skill_files.rules import BYTE_CAP
from skillcheck.engine import gate
from skillcheck.engine.checking import check
from skillcheck.engine.edits import Round
from skillcheck.engine.gate import Outcome
from skillcheck.engine.past import Past
from skillcheck.engine.selection import Selection
from skillcheck.model import limits
from skillcheck.model.data import Data
from skillcheck.model.errors import Refusal
from skillcheck.model.findings import Finding
from skillcheck.snapshot.overlay import Overlay

# Each says that sync could not keep some text true.
OBSTRUCTIONS = ("anchor-missing", "row-unknown", "count-unknown", "partial-inventory")


class Change(Data, frozen=True):
    """None stands for no file."""

    path: str
    old: bytes | None
    new: bytes | None
    fixes: int


class Synced(Data, frozen=True):
    changes: list[Change]
    # The files as they will be, and what is found in them.
    analysis: Analysis
    outcome: Outcome


def selection_for(chosen: Selection, *, everything: bool) -> Selection:
    """Without a choice, only the rules that have to do with safe fixes need to run."""
    if chosen.select or everything:
        return chosen
    needed = {*OBSTRUCTIONS, STALE_NAME.id, *(rule.id for rule in RULES.values() if rule.fix == "sync")}
    return Selection((), {*chosen.ignore, *(RULES.keys() - needed)})


def sync(analysis: Analysis, selection: Selection, *, has_consent: bool, past: Past | None = None) -> Synced:
    """If the outcome has blockers, there are no changes."""
    changed: dict[str, bytes | None] = {}
    fixes: Counter[str] = Counter()
    current = analysis
    for _ in range(limits.SYNC_ROUNDS):
        outcome = gate.run(current, selection, past=past, use_baseline=False)
        if outcome.blockers:
            return Synced([], current, outcome)
        round = Round(current, _to_fix(outcome, has_consent=has_consent))
        more = round.changed()
        if not more:
            return Synced(_changes(analysis, changed, fixes), current, outcome)
        changed |= more
        fixes.update(path for each in round.applied if each.fix for path in each.fix.paths)
        current = analysis.of(Overlay(analysis.snapshot, changed))
    raise Refusal(f"wrote nothing, since the fixes of {next(iter(more))} do not settle")


def _to_fix(outcome: Outcome, *, has_consent: bool) -> list[Finding]:
    """A rename comes first. Until it is followed, the new name would be added beside the old one."""
    fixable = [each for each in outcome.findings if each.fix]
    renames = [each for each in fixable if each.rule == STALE_NAME.id]
    if has_consent:
        return renames or fixable
    old_names = {each.subject for each in renames}
    waiting = {each.new for each in outcome.changes if each.kind == "renamed" and each.old in old_names}
    return [each for each in fixable if each.fix and each.fix.is_safe and each.subject not in waiting]


def _changes(analysis: Analysis, changed: dict[str, bytes | None], fixes: Counter[str]) -> list[Change]:
    changes = []
    for path, new in sorted(changed.items()):
        old = analysis.snapshot.read(path) if analysis.files.has_file(path) else None
        if old != new:
            changes.append(Change(path, old, new, fixes[path]))
    return changes


def pushed_over_a_cap(before: Analysis, synced: Synced) -> list[Finding]:
    grown = {each.path for each in synced.changes if len(each.new or b"") > len(each.old or b"")}
    if not grown:
        return []
    only_caps = Selection((), RULES.keys() - {BYTE_CAP.id})
    was_over, is_over = (check(each, only_caps, {}).findings for each in (before, synced.analysis))
    grown -= {each.span.path for each in was_over}
    return [each for each in is_over if each.rule == BYTE_CAP.id and each.span.path in grown]
