import os
import sys
from contextlib import suppress
from pathlib import Path

from skillcheck.former import console, engine, sync
from skillcheck.former.checks import RULES, sizes
from skillcheck.former.checks.entries import ANCHOR_MISSING
from skillcheck.former.checks.tables import ROW_UNKNOWN
from skillcheck.former.commands import output
from skillcheck.former.errors import Refusal
from skillcheck.former.escaping import for_terminal
from skillcheck.former.findings import Finding
from skillcheck.former.gate import baseline
from skillcheck.former.project import Project
from skillcheck.former.session import open_project
from skillcheck.former.text import counted


def run(
    path: Path,
    diff: bool,
    exit_code: bool,
    select: list[str],
    ignore: list[str],
    host: list[str],
    tracked: bool,
    no_cache: bool,
) -> int:
    chosen = output.selection(select, ignore)
    for name in (name for name in chosen.select if RULES[name].fix == "none"):
        fixable = ", ".join(rule.id for rule in RULES.values() if rule.fix != "none")
        raise Refusal(f"{name} has no automatic fix; these do: {fixable}")
    if not select:
        others = (
            rule
            for rule in RULES.values()
            if rule.fix != "sync" and rule not in (ANCHOR_MISSING, ROW_UNKNOWN)
        )
        chosen = chosen._replace(ignore={*chosen.ignore, *(rule.id for rule in others)})
    with open_project(
        path, hosts=host, tracked=tracked, use_cache=not no_cache, progress=console.progress()
    ) as project:
        if project.repo.is_export:
            raise Refusal("a .unitypackage cannot be rewritten; sync its project and export it again")
        outcome = engine.run(project, chosen, use_baseline=False)
        if outcome.is_blocked:
            output.show_on_stderr(project, [each for each in outcome.findings if each.rule.blocking])
            raise Refusal("wrote nothing, since a number might be wrong until this is put right")
        changes = sync.plan(project.repo, outcome.findings)
        left = baseline.apply(project, [each for each in outcome.findings if not each.edits], set())[0]
        left += _pushed_over_cap(project, changes)
        output.show_on_stderr(project, left)
        if diff:
            _print_patch(changes)
        else:
            _write(project, changes)
        counts = output.report_of(project, [])._replace(checked=output.checked(project)).what_was_checked
        done = f"{'would change' if diff else 'changed'} {counted(len(changes), 'file')}"
        console.say(f"Checked {counts}: {done if changes else 'nothing to rewrite'}.", err=diff)
    # An unknown row is for a person to judge; the other faults mean that sync could not do its job.
    has_failed = output.has_errors([each for each in left if each.rule != ROW_UNKNOWN])
    return int(has_failed or (bool(changes) and (diff or exit_code)))


def _pushed_over_cap(project: Project, changes: list[sync.Change]) -> list[Finding]:
    grown = {change.path: change for change in changes if len(change.new) > len(change.old)}
    return [
        finding
        for path, cap, related in (
            sizes.caps(project) if grown and engine.may_be_on(project, sizes.BYTE_CAP.id) else ()
        )
        if path in grown and len(sizes.lf_bytes(grown[path].old)) <= cap
        for finding in sizes.over_cap(project, path, grown[path].new, cap, related)
    ]


def _write(project: Project, changes: list[sync.Change]) -> None:
    unwritten = {change.path: "interrupted" for change in changes}
    with suppress(KeyboardInterrupt):
        for change in changes:
            if reason := sync.write(project.repo, change):
                unwritten[change.path] = reason
            else:
                del unwritten[change.path]
                console.say(f"Rewrote {for_terminal(change.path)} ({counted(change.fixes, 'change')}).")
    if unwritten:
        raise Refusal(
            "did not write " + ", ".join(f"{path} ({reason})" for path, reason in unwritten.items())
        )


def _print_patch(changes: list[sync.Change]) -> None:
    patch = sync.patch(changes)
    if sys.stdout.isatty():
        lines = patch.decode(errors="replace").replace("\ufeff", "").splitlines()
        console.say("\n".join(for_terminal(line.expandtabs(4)) for line in lines))
    elif patch and os.environ.get("GITHUB_ACTIONS") and (b"##[" in patch or b"::" in patch):
        # A patch must stay exact, so the runner is told not to look in it. `git apply` skips both lines.
        token = os.urandom(16).hex().encode()
        console.emit(b"::stop-commands::%s\n%s::%s::\n" % (token, patch, token))
    else:
        console.emit(patch)
