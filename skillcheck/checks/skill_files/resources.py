"""The files that a SKILL.md refers to: there, and within its host's reach."""

import posixpath

from msgspec import Struct
from msgspec.structs import replace

from skillcheck.analysis import links
from skillcheck.analysis.files import Files, folders_around, inside
from skillcheck.analysis.links import Fault
from skillcheck.analysis.skills.files import SkillFile
from skillcheck.checks.registry import Results, check
from skillcheck.checks.skill_files import rules
from skillcheck.checks.skill_files.sentences import role_of
from skillcheck.config import schema
from skillcheck.config.hosts import Host, HostTable
from skillcheck.config.schema import Config
from skillcheck.model.findings import Severity, milder
from skillcheck.model.lazy import lazy
from skillcheck.model.patterns import pattern
from skillcheck.model.searching import holds_any
from skillcheck.model.text import is_mostly_not_ascii
from skillcheck.readers.markdown.model import Link

_ABSOLUTE = pattern(r"~|/|[A-Za-z]:")
_PLACEHOLDER = pattern(r"[{}<>$*:@%]|\.\.\.|^\\")


class _Skill(Struct, dict=True):
    file: SkillFile
    files: Files
    table: HostTable
    settings: schema.SkillFiles

    @lazy
    def lines(self) -> list[str]:
        return self.files.text(self.file.path).split("\n")


@check(rules.MISSING_RESOURCE)
def resources(file: SkillFile, files: Files, table: HostTable, config: Config) -> Results:
    skill = _Skill(file, files, table, config.skill_files)
    reported = set()
    for link in files.links(file.path):
        written = link.target.text
        fault = None if written in reported else _fault(skill, link)
        if fault and links.is_live(files, file.path, link):
            reported.add(written)
            span = link.target.span(file.path)
            yield rules.MISSING_RESOURCE.at(
                span, f"`{written}` {fault.what}", fault.help, about=written, severity=fault.severity
            )


def _fault(skill: _Skill, link: Link) -> Fault | None:
    target = links.without_variables(skill.table, links.as_meant(link))
    is_bare = link.form == "bare"
    if is_bare and _ABSOLUTE.match(target):
        return _on_one_machine(skill, target.replace("\\", "/"))
    if is_bare and _PLACEHOLDER.search(target):
        return None
    path = links.destination(skill.file.path, target.replace("\\", "/"))
    if not skill.files.has_file(path):
        return _absent(skill, link, target.replace("\\", "/"), path) if is_bare else None
    if is_bare and "\\" in target:
        return Fault("has backslashes, which only Windows follows", "write forward slashes", "warning")
    is_meant_as_its_own = path.startswith(skill.file.folder) or not is_bare or ".." in target
    return _out_of_reach(skill, target, path) if path != skill.file.path and is_meant_as_its_own else None


def _on_one_machine(skill: _Skill, target: str) -> Fault | None:
    before, found, rest = target.rpartition(f"/{skill.file.folder_name}/")
    # Under a host's own folder is where the skill will be once it is installed.
    if found and "/." not in before and skill.files.has_file(inside(skill.file.folder, rest)):
        return Fault("is a path on one machine", f"write `{rest}`", "warning")
    return None


def _absent(skill: _Skill, link: Link, target: str, path: str) -> Fault | None:
    is_explicit = target != link.target.text.replace("\\", "/")
    severity = "error" if is_explicit else _ownership(skill, target.removeprefix("./"), path)
    if not severity:
        return None
    role = role_of(skill.lines, link.target)
    fault = links.missing_file(skill.files, path) if role != "none" else None
    if fault is None:
        return None
    if not fault.meant and (theirs := _in_a_neighbour(skill, target.removeprefix("./"))):
        fault = replace(fault, help=f"did you mean `{links.way_to(skill.file.path, theirs)}`?")
    return replace(fault, severity=milder(severity, "error" if role == "used" or is_explicit else "warning"))


def _ownership(skill: _Skill, target: str, path: str) -> Severity | None:
    """How sure it is that a path means a file of the skill, and not one of the user's project."""
    files, settings = skill.files, skill.settings
    first, *rest = target.split("/")
    if not rest or first in ("..", "Assets", "Packages"):
        return None
    is_usual_folder = first in settings.resource_folders
    if not is_usual_folder and not files.has_folder(posixpath.dirname(path)) and not files.spelling(path):
        return "warning" if files.is_archive and first in settings.shared_folders else None
    if _is_elsewhere(skill, target):
        return None
    if files.spelling(path) or (is_usual_folder and (len(rest) == 1 or path.endswith(".md"))):
        return "error"
    if not files.has_folder(posixpath.dirname(path)):
        return None
    if is_usual_folder or first == "scripts" or files.is_archive:
        return "error"
    # A skill at the root shares its folders with the whole repository.
    return "warning" if skill.file.folder or first in settings.shared_folders else None


def _is_elsewhere(skill: _Skill, target: str) -> bool:
    """At the root of its plugin or repository, where agents work, or in another skill that it names."""
    files, file = skill.files, skill.file
    if any(files.has_file(inside(folder, target)) for folder in folders_around(file.folder)):
        return True
    names = (each.rpartition("/")[2].encode(errors="replace") for each in _folders_with(files, target))
    return holds_any(files.content(file.path), names)


def _in_a_neighbour(skill: _Skill, target: str) -> str | None:
    """The only such file, if the skill that has it stands beside this one."""
    owners = _folders_with(skill.files, target)
    if len(owners) == 1 and posixpath.dirname(owners[0]) == posixpath.dirname(skill.file.folder):
        return f"{owners[0]}/{target}"
    return None


def _folders_with(files: Files, target: str) -> list[str]:
    ending = f"/{target}"
    namesakes = files.named(posixpath.basename(target))
    return [each.removesuffix(ending) for each in namesakes if each.endswith(ending)]


def _out_of_reach(skill: _Skill, target: str, path: str) -> Fault | None:
    for name in skill.file.audience.hosts:
        host = skill.table.hosts[name]
        fault = _unreadable_by(skill, name, host, target, path) if host.resource_depth else None
        if fault:
            return replace(fault, severity=milder(fault.severity, skill.file.audience.severity([name])))
    return None


def _unreadable_by(skill: _Skill, name: str, host: Host, target: str, path: str) -> Fault | None:
    title = skill.file.title(name, host)
    within = posixpath.relpath(f"/{path}", f"/{skill.file.folder}")
    if within.startswith("../"):
        return Fault(
            f"is outside the skill's folder, where {title} cannot read it", "copy it into the folder"
        )
    if within.count("/") > host.resource_depth:
        return Fault(f"is too deep for {title}", "keep it in the skill's folder, or one folder below")
    for _, data in skill.files.readable([path]):
        until = host.ascii_resources_before
        if not data:
            return Fault(f"is empty, so {title} fails to read it", "fill it, or drop the reference")
        if until and skill.file.is_before(name, host, until) and is_mostly_not_ascii(data):
            what = f"is taken for binary by {title}, as 5% or more of its start is not ASCII"
            return Fault(what, f"move the text into SKILL.md, or use {until} or later", "warning")
    if target.startswith("./"):
        return Fault(f"does not match as written in {title}", f"write `{within}`", "warning")
    return None
