"""Whether a host finds a SKILL.md at all, and under a name of its own."""

import posixpath
import re
from collections.abc import Iterator

from skillcheck.former.checks.registry import check
from skillcheck.former.findings import Finding, Place, Related, Rule
from skillcheck.former.project import Project
from skillcheck.former.project.skill_files import NAME, Placement, SkillFile
from skillcheck.former.text import joined

SKILL_NOT_FOUND = Rule(
    "skill-not-found",
    "error",
    "A host will never find the skill",
    "The file is not named exactly SKILL.md, is a link, or lies too deep or in a hidden folder beneath its "
    "host's own folder. A SKILL.md among another skill's docs is not expected to be found.",
)
DUPLICATE_NAME = Rule(
    "duplicate-name",
    "error",
    "Two skills that load together have one name",
    "The host keeps one of them, or lists both with nothing to tell them apart. Copies in the folders of "
    "different hosts, or of different plugins, are fine.",
)


@check(SKILL_NOT_FOUND, needs="files")
def unfound(project: Project) -> Iterator[Finding]:
    table = project.host_table.hosts
    misnamed = project.skill_files.read(
        [path for path in project.skill_files.misnamed if project.in_scope(path)]
    )
    for file in (*misnamed, *project.judged_skills):
        hosts, cause = file.hosts, None
        if not file.path.endswith(NAME):
            hosts = tuple(name for name in hosts if not table[name].any_case_name)
            cause = f"it is named {posixpath.basename(file.path)}", f"rename it to {NAME}"
        elif project.repo.is_link(file.path) and not all(table[name].follows_file_links for name in hosts):
            hosts = tuple(name for name in hosts if not table[name].follows_file_links)
            cause = "it is a link to a file", "link the folder instead, or copy the file"
        elif file.placement and file.placement.host in hosts:
            hosts, cause = (file.placement.host,), _misplaced(project, file, file.placement)
        if cause and hosts:
            message = f"{joined(table[name].title for name in hosts)} will not find this skill: {cause[0]}"
            yield SKILL_NOT_FOUND.at(Place(file.path), message, cause[1], subject=file.subject)


def _misplaced(project: Project, file: SkillFile, place: Placement) -> tuple[str, str] | None:
    folder, host = place.folder, project.host_table.hosts[place.host]
    home = posixpath.join(folder.path, folder.within).rstrip("/")
    if folder.within and not place.rest.startswith(folder.within + "/"):
        # Hosts keep other things there too, such as plugins and worktrees.
        is_stray = place.rest.count("/") <= 2 and not re.search(r"/skills/", place.rest)
        return (f"it is not under {home}/", f"move it to {home}/{file.folder_name}/") if is_stray else None
    rest = place.rest.removeprefix(folder.within + "/") if folder.within else place.rest
    depth = rest.count("/")
    parent = project.skill_files.parent_skill(file.path)
    if parent and file.path.removesuffix(rest) + NAME == parent and not folder.in_unity_project:
        if host.root_skill_hides_others:
            return f"{parent} hides every skill below it", f"move {parent} into a folder of its own"
    elif parent and parent.startswith(file.path.removesuffix(rest)):
        return None
    if place.written != folder.path:
        return (
            f"the folder is spelt {place.written}, which a case-sensitive disk does not match",
            f"rename it to {folder.path}",
        )
    if skipped := re.search(folder.skips, rest):
        name = rest[skipped.start() :].lstrip("/").partition("/")[0]
        return f"it skips the folder {name}", "rename the folder"
    if folder.depth and depth > folder.depth:
        return (
            f"it is {depth} folders below {home}/, and the limit is {folder.depth}",
            f"move it to {home}/{file.folder_name}/",
        )
    if folder.depth == 1 and not depth and not host.loads_root_skill:
        return f"it is directly in {home}/", "move it into a folder of its own"
    return None


@check(DUPLICATE_NAME, needs="files")
def duplicate_names(project: Project) -> Iterator[Finding]:
    files = project.judged_skills
    if project.scope and files:
        wanted = {_loaded_with(project, file.path) for file in files}
        others = (path for path in project.skill_files.paths if not project.in_scope(path))
        files = [
            *project.skill_files.read([path for path in others if _loaded_with(project, path) in wanted]),
            *files,
        ]
    firsts: dict[tuple[str, str], Related] = {}
    for file in files:
        entry = file.reading(file.hosts[0]).entry("name")
        if (
            not entry
            or not entry.text.strip()
            or (project.skill_files.parent_skill(file.path) and not _is_unitys(project, file.path))
        ):
            continue
        name = entry.text.strip()
        first = firsts.setdefault(
            (_loaded_with(project, file.path), name), Related(file.path, entry.line, "the other is")
        )
        if first.path != file.path:
            message = f"the name `{name}` is also that of {first.path}"
            yield DUPLICATE_NAME.at(
                Place(file.path, entry.line), message, "rename one", subject=name, related=[first]
            )


def _is_unitys(project: Project, path: str) -> bool:
    place = project.skill_files.placement(path)
    return bool(place and project.host_table.hosts[place.host].one_catalogue)


def _loaded_with(project: Project, path: str) -> str:
    """A key that skills share when one host loads them together."""
    place = project.skill_files.placement(path)
    if place and _is_unitys(project, path):
        # Skipped copies, such as those in Samples~, load with nothing.
        if any(part.endswith("~") for part in path.split("/")):
            return path
        in_project = re.search(r"(?:^|/)(?:Assets|Packages)/", path)
        return place.host + (path[: in_project.start()] if in_project else "")
    before, found, _ = f"/{path}".rpartition("/skills/")
    return before + found if found else place.base if place else posixpath.dirname(posixpath.dirname(path))
