import os
import sys
from contextlib import suppress
from pathlib import Path

from skillcheck.analysis import Analysis
from skillcheck.checks import RULES
from skillcheck.cli import console, output, session
from skillcheck.engine import baseline, patch, syncing
from skillcheck.engine.selection import Selection
from skillcheck.engine.syncing import Change, Synced
from skillcheck.model.errors import Refusal, Unreadable
from skillcheck.model.escaping import for_terminal
from skillcheck.model.findings import Finding
from skillcheck.model.phrases import counted
from skillcheck.snapshot.disk import Disk


def run(
    path: Path,
    everything: bool,
    since: str | None,
    diff: bool,
    exit_code: bool,
    select: list[str],
    ignore: list[str],
    host: list[str],
    tracked: bool,
    no_cache: bool,
) -> int:
    chosen = session.selection(select, ignore)
    _refuse_unfixable(chosen)
    selection = syncing.selection_for(chosen, everything=everything)
    with session.opened(path, hosts=host, tracked=tracked, no_cache=no_cache) as analysis:
        disk = analysis.snapshot
        if not isinstance(disk, Disk):
            raise Refusal("a .unitypackage cannot be rewritten; sync its project and export it again")
        past = session.past_of(analysis, since, selection)
        synced = syncing.sync(analysis, selection, has_consent=everything or bool(select), past=past)
        if synced.outcome.blockers:
            output.show_on_stderr(synced.analysis, synced.outcome.blockers)
            raise Refusal("wrote nothing, since a number might be wrong until this is put right")
        left = baseline.apply(synced.analysis, synced.outcome.findings, set()).new
        undone = [each for each in left if _was_syncs_job(each, chosen)]
        over_caps = syncing.pushed_over_a_cap(analysis, synced)
        unwritten = {} if diff else _write(disk, synced.changes)
        output.show_on_stderr(synced.analysis, undone + over_caps)
        if diff:
            _print_patch(patch.patch(synced.changes, output.prefix_of(analysis)))
        else:
            _print_written(synced.changes, unwritten)
        last = _summary(analysis, synced, diff=diff)
        if everything and (for_a_person := sum(each.severity != "info" for each in left)):
            check = output.command("check", path, since, host)
            last += f" `{check}` shows what is left for a person: {counted(for_a_person, 'finding')}."
        console.say(for_terminal(last), err=diff)
    # An unknown row is for a person to judge; the other faults mean that sync could not do its job.
    has_failed = output.has_errors([each for each in undone + over_caps if each.rule != "row-unknown"])
    return int(has_failed or (bool(synced.changes) and (diff or exit_code)))


def _refuse_unfixable(chosen: Selection) -> None:
    for name in sorted(chosen.select):
        if RULES[name].fix == "none":
            fixable = ", ".join(rule.id for rule in RULES.values() if rule.fix != "none")
            raise Refusal(f"{name} has no automatic fix; these do: {fixable}")


def _was_syncs_job(finding: Finding, chosen: Selection) -> bool:
    if finding.severity == "info":
        return False
    return bool(chosen.select) or RULES[finding.rule].fix == "sync" or finding.rule in syncing.OBSTRUCTIONS


def _write(disk: Disk, changes: list[Change]) -> dict[str, str]:
    """Why each file that was not written was not. One that moved goes only once all else is written."""
    unwritten = {change.path: "interrupted" for change in changes}
    with suppress(KeyboardInterrupt):
        for change in sorted(changes, key=lambda each: each.new is None):
            if change.new is None and any(
                each.new is not None and each.path in unwritten for each in changes
            ):
                unwritten[change.path] = "kept, since its new place may be missing"
                continue
            try:
                disk.write(change.path, change.old, change.new)
            except Unreadable as error:
                unwritten[change.path] = error.reason
            else:
                del unwritten[change.path]
    return unwritten


def _print_written(changes: list[Change], unwritten: dict[str, str]) -> None:
    for change in changes:
        if change.path not in unwritten:
            console.say(for_terminal(_what_was_done(change)))
    if unwritten:
        raise Refusal("did not write " + ", ".join(f"{path} ({why})" for path, why in unwritten.items()))


def _what_was_done(change: Change) -> str:
    if change.old is None:
        return f"Created {change.path}."
    if change.new is None:
        return f"Moved {change.path} to its new name."
    return f"Rewrote {change.path} ({counted(max(change.fixes, 1), 'change')})."


def _summary(analysis: Analysis, synced: Synced, *, diff: bool) -> str:
    checked = output.report_of(analysis, [], synced.outcome.checked).what_was_checked
    if not synced.changes:
        return f"Checked {checked}: nothing to rewrite."
    verb = "would change" if diff else "changed"
    return f"Checked {checked}: {verb} {counted(len(synced.changes), 'file')}."


def _print_patch(patch: bytes) -> None:
    if sys.stdout.isatty():
        lines = patch.decode(errors="replace").replace("\ufeff", "").splitlines()
        console.say("\n".join(for_terminal(line.expandtabs(4)) for line in lines))
    elif patch and os.environ.get("GITHUB_ACTIONS") and (b"##[" in patch or b"::" in patch):
        # A patch must stay exact, so the runner is told not to look in it. `git apply` skips both lines.
        token = os.urandom(16).hex().encode()
        console.emit(b"::stop-commands::%s\n%s::%s::\n" % (token, patch, token))
    else:
        console.emit(patch)
