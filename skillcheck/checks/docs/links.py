"""Relative links: to files, with exact letter case, and to headings, by GitHub's rules."""

import posixpath
from collections.abc import Iterator
from urllib.parse import unquote

from msgspec.structs import replace

from skillcheck.analysis import links
from skillcheck.analysis.files import Files, inside, is_within
from skillcheck.analysis.links import Fault
from skillcheck.analysis.roles import is_a_form
from skillcheck.analysis.skills.files import SkillFile
from skillcheck.analysis.skills.folders import SkillFolders
from skillcheck.catalog.registries import Registries
from skillcheck.checks.docs import rules
from skillcheck.checks.registry import Results, check
from skillcheck.claims.documents import Audited
from skillcheck.config.hosts import HostTable
from skillcheck.config.schema import Config
from skillcheck.model.data import Data
from skillcheck.model.findings import Finding, Severity
from skillcheck.model.fixes import rewrite
from skillcheck.model.names import did_you_mean
from skillcheck.model.patterns import pattern
from skillcheck.readers.markdown.model import Link

_PLACEHOLDER = pattern(r"[{}<>$*|\[\]\"'`…]|\.\.\.|(?:^|/)path/to/|^www\.|@")
_ON_ONE_MACHINE = pattern(r"/?[A-Za-z]:[/\\]|~/|/(?:home|Users)/")
_EXTENSION = pattern(r"\.[A-Za-z]\w{0,9}$")
_LINE_NUMBER = pattern(r":\d+$")
# GitHub makes these anchors itself: the top of a page, and a line of a file.
_ALWAYS_THERE = pattern(r"|top|l\d.*")


class _Source(Data, frozen=True):
    path: str
    # Every link of it is meant to be a file of the repository.
    is_audited: bool
    # For one of a skill's other files, the skill's folder.
    skill_folder: str | None = None
    # A plugin is installed without the rest of the repository.
    plugin_folder: str = ""


@check(rules.BROKEN_LINK)
def links_of_documents(
    audited: Audited, files: Files, table: HostTable, registries: Registries, config: Config
) -> Results:
    known = registries.words(config.modules.registries.broken_links) or ()
    excused = [[part.strip() for part in entry.partition("->")[::2]] for entry in known]
    for path in sorted({*audited.named, *files.glob(config.docs.links)}):
        for finding in _broken(files, table, _Source(path, is_audited=True)):
            if not any(
                finding.about == target and f"/{path}".endswith(f"/{source}") for source, target in excused
            ):
                yield finding


@check(rules.BROKEN_LINK)
def links_of_skills(
    file: SkillFile, folders: SkillFolders, audited: Audited, files: Files, table: HostTable, config: Config
) -> Results:
    others = [path for path in folders.reach(file.path)[0] if path.endswith(".md")]
    others = [path for path in others if not is_a_form(path[len(file.folder) :]) and "/assets/" not in path]
    skill = _Source(file.path, is_audited=False, plugin_folder=file.plugin.folder if file.plugin else "")
    sources = [
        skill,
        *(replace(skill, path=path, skill_folder=file.folder) for path, _ in files.texts(others)),
    ]
    checked_as_documents = files.glob(config.docs.links)
    for source in sources:
        if source.path not in audited.named and source.path not in checked_as_documents:
            yield from _broken(files, table, source)


def _broken(files: Files, table: HostTable, source: _Source) -> Iterator[Finding]:
    for link in files.links(source.path, "anchors" if source.skill_folder is None else "other files"):
        if link.form == "bare":
            continue
        meant = links.as_meant(link)
        target = links.without_variables(table, meant)
        if target != meant and source.skill_folder is not None:
            target = links.way_to(source.path, source.skill_folder) + "/" + target
        fault = _fault(files, source, target)
        if fault and links.is_live(files, source.path, link):
            yield _finding(source, link, fault)


def _finding(source: _Source, link: Link, fault: Fault) -> Finding:
    written, span = link.target.text, link.target.span(source.path)
    _, mark, anchor = written.partition("#")
    fix = rewrite(span, links.way_to(source.path, fault.meant) + mark + anchor) if fault.meant else None
    severity = "warning" if source.skill_folder is not None else fault.severity
    return rules.BROKEN_LINK.at(
        span, f"the link `{written}` {fault.what}", fault.help, about=written, severity=severity, fix=fix
    )


def _fault(files: Files, source: _Source, target: str) -> Fault | None:
    if _PLACEHOLDER.search(target):
        return None
    if _ON_ONE_MACHINE.match(target):
        meant = _only_file_like(files, _LINE_NUMBER.sub("", target.replace("\\", "/").partition("#")[0]))
        fault = Fault("is a path on one machine", "make it relative to this file")
        return replace(fault, meant=meant) if meant and is_within(meant, source.plugin_folder) else fault
    if "\\" in target:
        meant = links.destination(source.path, target.replace("\\", "/"))
        if links.exists(files, meant):
            return Fault("has backslashes, which only Windows follows", "write forward slashes", meant=meant)
    path = links.destination(source.path, target)
    if not links.exists(files, path):
        return _missing_target(files, source, target, path)
    return _missing_heading(files, source, target, path)


def _missing_target(files: Files, source: _Source, target: str, path: str) -> Fault | None:
    severity = _sureness(files, source, target, path)
    fault = links.missing_file(files, path) if severity else None
    if not fault or not severity:
        return None
    from_the_skill = inside(source.skill_folder or "", target.partition("#")[0])
    if source.skill_folder is not None and files.has_file(from_the_skill):
        return Fault(
            "leads somewhere only from the skill's own folder",
            "make it relative to this file",
            meant=from_the_skill,
        )
    if not fault.meant and (moved := _only_file_like(files, path)):
        fault = _pointing_to(source, fault, moved)
    return replace(fault, severity=severity)


def _pointing_to(source: _Source, fault: Fault, moved: str) -> Fault:
    if not is_within(moved, source.plugin_folder):
        return replace(fault, help=f"{moved} is outside this plugin, and is not installed with it")
    return replace(fault, help=f"did you mean {links.way_to(source.path, moved)}?", meant=moved)


def _sureness(files: Files, source: _Source, target: str, path: str) -> Severity | None:
    """How sure it is that a file of the repository is meant."""
    has_extension = bool(_EXTENSION.search(path))
    if source.skill_folder is not None and (target.startswith("/") or not path.endswith(".md")):
        return None  # such files are often copies of a web site's pages
    if target.startswith("/") and not source.is_audited:
        return "warning" if path.endswith(".md") else None
    if not has_extension and "/" not in target and not files.spelling(path):
        is_like_licence = target.isupper() and len(target) > 5 and "_" not in target
        return "warning" if source.is_audited or is_like_licence else None
    is_plainly_a_path = has_extension or target.startswith(".") or target.endswith("/")
    return "error" if source.is_audited or is_plainly_a_path else "warning"


def _only_file_like(files: Files, path: str) -> str | None:
    """The one file of this name, if it is near; else the one with this name and folder."""
    folder, name = posixpath.split(path)
    named = files.named(name)
    if len(named) == 1 and named[0].split("/")[:-2] == path.split("/")[: named[0].count("/") - 1]:
        return named[0]
    in_such_a_folder = [
        each for each in named if f"/{each}".endswith(f"/{posixpath.basename(folder)}/{name}")
    ]
    return (
        in_such_a_folder[0]
        if len(in_such_a_folder) == 1
        and posixpath.basename(folder) not in ("references", "scripts", "assets")
        else None
    )


def _missing_heading(files: Files, source: _Source, target: str, path: str) -> Fault | None:
    anchor = unquote(target.partition("#")[2]).lower().removeprefix("user-content-")
    if _ALWAYS_THERE.fullmatch(anchor) or not path.endswith(".md") or not files.has_file(path):
        return None
    if source.skill_folder is not None:  # an agent reads the whole file anyway
        return None
    slugs = files.layout(path).slugs
    if anchor in slugs:
        return None
    help = did_you_mean(f"#{anchor}", (f"#{slug}" for slug in slugs), "link to a heading that exists")
    return Fault("names no heading", help, "error" if source.is_audited else "warning")
