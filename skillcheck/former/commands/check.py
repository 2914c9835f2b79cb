from pathlib import Path

from skillcheck.former import console, engine
from skillcheck.former.commands import output
from skillcheck.former.errors import Refusal
from skillcheck.former.findings import Finding
from skillcheck.former.gate import baseline
from skillcheck.former.project import Project
from skillcheck.former.repo.listing import BASELINE_FILE
from skillcheck.former.session import open_project
from skillcheck.former.text import counted


def run(
    path: Path,
    format: str,
    select: list[str],
    ignore: list[str],
    host: list[str],
    strict: bool,
    tracked: bool,
    no_cache: bool,
    write_baseline: bool,
) -> int:
    selection = output.selection(select, ignore)
    with open_project(
        path, hosts=host, tracked=tracked, use_cache=not no_cache, progress=console.progress()
    ) as project:
        outcome = engine.run(project, selection, use_baseline=not write_baseline)
        findings, baselined = outcome.findings, outcome.baselined
        if write_baseline:
            findings, baselined = [], _write_baseline(project, outcome)
            note = f"Recorded {counted(baselined, 'finding')} in {BASELINE_FILE}. Add the file to git."
            console.say(note, err=format != "text")
        report = output.report_of(project, findings)._replace(
            checked=output.checked(project),
            baselined=baselined,
            cures=() if project.repo.is_export else output.cures(findings, path, host),
            patch=lambda: _patch(project, findings),
            show_all=bool(select),
        )
        output.show(report, format)
    return int(output.has_errors(findings, strict=strict))


def _write_baseline(project: Project, outcome: engine.Outcome) -> int:
    if project.repo.is_export:
        raise Refusal("a .unitypackage cannot have a baseline")
    for blocker in (each for each in outcome.findings if each.rule.blocking):
        place = blocker.place
        raise Refusal(
            f"wrote no baseline, since {blocker.rule.id} stops the check: "
            f"{place.path}:{place.line}: {blocker.message}"
        )
    return baseline.write(project, outcome.findings, outcome.ran)


def _patch(project: Project, findings: list[Finding]) -> bytes:
    from skillcheck.former import sync

    return sync.patch(sync.plan(project.repo, (each for each in findings if each.rule.fix == "sync")))
