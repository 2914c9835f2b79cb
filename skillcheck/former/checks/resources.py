"""The files that a SKILL.md refers to: there, and within its host's reach."""

import posixpath
import re
from collections.abc import Iterator

from skillcheck.former import readers
from skillcheck.former.checks.links import (
    BACKSLASHES,
    Fault,
    destination,
    in_doubt,
    is_live,
    missing_file,
    place_of_link,
    without_variables,
)
from skillcheck.former.checks.registry import check
from skillcheck.former.findings import Finding, Rule, Severity
from skillcheck.former.project import Project
from skillcheck.former.project.skill_files import SkillFile
from skillcheck.former.readers.markdown.model import Link

MISSING_RESOURCE = Rule(
    "missing-resource",
    "error",
    "A skill refers to a file that its host cannot read",
    "A bare path such as `resources/template.cs` counts as a resource when it leads into one of the skill's "
    "folders or a usual one. It must exist with exact letter case. Unity Assistant registers only the "
    "skill's folder and its immediate subfolders, and before 2.18 takes text with many non-ASCII bytes for "
    "binary.",
)

_SNIFFED_BYTES = 4096
_PRINTABLE = bytes([9, 10, 13, *range(32, 127)])


@check(MISSING_RESOURCE, needs="files")
def resources(project: Project) -> Iterator[Finding]:
    faults = [
        (file.path, link, fault)
        for file in project.judged_skills
        for link in project.links(file.path)
        if (fault := _fault(project, file, link))
    ]
    project.facts.start(readers.LAYOUT, in_doubt(faults), None)
    reported = set()
    for path, link, fault in faults:
        if (path, link.target) not in reported and is_live(project, path, link):
            reported.add((path, link.target))
            message = f"`{link.target}` {fault.what}"
            yield MISSING_RESOURCE.at(
                place_of_link(path, link), message, fault.cure, about=link.target, severity=fault.severity
            )


def _fault(project: Project, file: SkillFile, link: Link) -> Fault | None:
    target = without_variables(project, link.target)
    if link.form == "bare" and re.match(r"~|/|[A-Za-z]:", target):
        return _on_one_machine(project, file, target.replace("\\", "/"))
    if link.form == "bare" and re.search(r"[{}<>$*:@%]|\.\.\.", target):
        return None
    path = destination(file.path, target.replace("\\", "/"))
    if not project.repo.has_file(path):
        return (
            _absent(project, file, target, path, is_explicit=target != link.target)
            if link.form == "bare"
            else None
        )
    if link.form == "bare" and "\\" in target:
        return BACKSLASHES._replace(severity="warning")
    is_own = path.startswith(file.folder + "/") or not file.folder
    return (
        _out_of_reach(project, file, target, path)
        if path != file.path and (is_own or link.form != "bare" or ".." in target)
        else None
    )


def _on_one_machine(project: Project, file: SkillFile, target: str) -> Fault | None:
    before, found, inside = target.rpartition(f"/{file.folder_name}/")
    # Under a host's own folder is where the skill will be once it is installed.
    if found and "/." not in before and project.repo.has_file(posixpath.join(file.folder, inside)):
        return Fault("is a path on one machine", f"write `{inside}`", "warning")
    return None


def _absent(project: Project, file: SkillFile, target: str, path: str, *, is_explicit: bool) -> Fault | None:
    parts = re.split(r"[/\\]", target.removeprefix("./"))
    severity = "error" if is_explicit else _standing(project, file, parts, path)
    fault = missing_file(project, path) if severity else None
    return fault._replace(severity=severity) if fault and severity else None


def _standing(project: Project, file: SkillFile, parts: list[str], path: str) -> Severity | None:
    """How sure it is that a path means a file of the skill, and not one of the user's project."""
    settings, repo = project.config.skill_files, project.repo
    first, folder = parts[0], posixpath.dirname(path)
    if len(parts) < 2 or first in ("..", "Assets", "Packages"):
        return None
    if repo.spelling(path) or (
        first in settings.resource_folders and (len(parts) == 2 or path.endswith(".md"))
    ):
        return "error"
    # From the repository's root, where agents work, the path may be good.
    if repo.has_file("/".join(parts)):
        return None
    if not repo.has_folder(folder):
        return "warning" if repo.is_export and first in settings.shared_folders else None
    if first in (*settings.resource_folders, "scripts") or repo.is_export:
        return "error"
    # A skill at the root shares its folders with the whole repository.
    return "warning" if file.folder or first in settings.shared_folders else None


def _out_of_reach(project: Project, file: SkillFile, target: str, path: str) -> Fault | None:
    for host in (project.host_table.hosts[name] for name in file.hosts):
        if not host.resource_depth:
            continue
        inside = posixpath.relpath(path, file.folder or ".")
        if inside.startswith("../"):
            return Fault(
                f"is outside the skill's folder, where {host.title} cannot read it", "copy it into the folder"
            )
        if inside.count("/") > host.resource_depth:
            return Fault(
                f"is too deep for {host.title}", "keep it in the skill's folder, or one folder below"
            )
        start = (project.facts.content(path) or b"")[:_SNIFFED_BYTES]
        if not start:
            return Fault(f"is empty, so {host.title} fails to read it", "fill it, or drop the reference")
        if host.ascii_resources and 20 * len(start.translate(None, _PRINTABLE)) >= len(start):
            what = f"is taken for binary by {host.title} before 2.18, as 5% or more of its start is not ASCII"
            return Fault(what, "move the text into SKILL.md, or require 2.18", "warning")
        if target.startswith("./"):
            return Fault(f"does not match as written in {host.title}", f"write `{inside}`", "warning")
    return None
