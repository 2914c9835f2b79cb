from pathlib import Path

from msgspec.structs import replace

from skillcheck.analysis import Analysis
from skillcheck.analysis.ownership import foreign
from skillcheck.cli import console, output, session
from skillcheck.engine import baseline, gate
from skillcheck.engine.gate import Outcome
from skillcheck.engine.past import Past
from skillcheck.engine.selection import Selection
from skillcheck.model.errors import Refusal, Unreadable
from skillcheck.model.findings import Finding
from skillcheck.model.phrases import counted
from skillcheck.reports.report import Since
from skillcheck.snapshot.disk import Disk
from skillcheck.snapshot.roots import BASELINE_FILE


def run(
    path: Path,
    format: str,
    also: list[tuple[str, Path]],
    since: str | None,
    release: str | None,
    select: list[str],
    ignore: list[str],
    host: list[str],
    strict: bool,
    tracked: bool,
    no_cache: bool,
    write_baseline: bool,
) -> int:
    chosen = session.selection(select, ignore)
    if write_baseline and (since or release):
        raise Refusal(
            "a baseline holds all of today's findings, so it goes with neither --since nor --release"
        )
    with session.opened(path, hosts=host, tracked=tracked, no_cache=no_cache) as analysis:
        past = session.past_of(analysis, since, chosen)
        outcome = gate.run(
            analysis, chosen, past=past, release=release or None, use_baseline=not write_baseline
        )
        if write_baseline:
            outcome = _recorded(analysis, outcome)
            note = (
                f"Recorded {counted(outcome.baselined, 'finding')} in {BASELINE_FILE}. Add the file to git."
            )
            console.say(note, err=format != "text")
        can_sync = not analysis.files.is_archive and not outcome.blockers
        report = replace(
            output.report_of(analysis, outcome.findings, outcome.checked),
            baselined=outcome.baselined,
            since=Since(past.revision, outcome.earlier, outcome.changes, past.is_blocked) if past else None,
            foreign_packages=foreign(analysis).packages,
            commands=_commands(outcome.findings, path, since, host) if can_sync else (),
            patch=lambda: _patch(analysis, outcome.findings, chosen, past) if can_sync else b"",
            show_all=bool(select),
        )
        output.show(report, format, also)
    return int(output.has_errors(outcome.findings, strict=strict))


def _commands(
    findings: list[Finding], path: Path, since: str | None, hosts: list[str]
) -> list[tuple[str, int]]:
    fixes = [each.fix for each in findings if each.fix]
    safe = sum(fix.is_safe for fix in fixes)
    commands = []
    if safe:
        commands.append((output.command("sync", path, since, []), safe))
    if len(fixes) > safe:
        commands.append((output.command("sync --all", path, since, hosts), len(fixes)))
    return commands


def _recorded(analysis: Analysis, outcome: Outcome) -> Outcome:
    disk = analysis.snapshot
    if not isinstance(disk, Disk):
        raise Refusal("a .unitypackage cannot have a baseline")
    for blocker in outcome.blockers:
        place = f"{blocker.span.path}:{blocker.span.line}"
        raise Refusal(f"wrote no baseline, since {blocker.rule} stops the check: {place}: {blocker.message}")
    findings = list(filter(baseline.is_recorded, outcome.findings))
    new = baseline.content(analysis, findings, outcome.ran)
    try:
        disk.write(BASELINE_FILE, disk.read(BASELINE_FILE) if BASELINE_FILE in disk.paths else None, new)
    except Unreadable as error:
        raise Refusal(f"did not write {BASELINE_FILE}: {error}") from None
    return replace(outcome, findings=[], baselined=len(findings))


def _patch(analysis: Analysis, findings: list[Finding], chosen: Selection, past: Past | None) -> bytes:
    from skillcheck.engine import patch, syncing

    if not any(each.fix and each.fix.is_safe for each in findings):
        return b""
    synced = syncing.sync(analysis, chosen, has_consent=False, past=past)
    return patch.patch(synced.changes, output.prefix_of(analysis))
