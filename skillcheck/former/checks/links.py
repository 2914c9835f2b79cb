"""Relative links: to files, with exact letter case, and to headings, by GitHub's rules."""

import posixpath
import re
from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import unquote

from skillcheck.former import readers
from skillcheck.former.checks.registry import check
from skillcheck.former.findings import Finding, Place, Rule, Severity
from skillcheck.former.project import Project
from skillcheck.former.readers.markdown.model import Link
from skillcheck.former.text import did_you_mean

BROKEN_LINK = Rule(
    "broken-link",
    "error",
    "A relative link leads nowhere",
    "Letter case must be exact on every file system, and anchors follow GitHub's rules. Links in code are "
    "only text. A target that may be a placeholder or a page of some web site is a warning, as is a missing "
    "heading in a SKILL.md that is otherwise not audited.",
)

_PLACEHOLDER = re.compile(r"[{}<>$*|\[\]\"'`…]|\.\.\.|(?:^|/)path/to/|^www\.|@")
_ON_ONE_MACHINE = re.compile(r"/?[A-Za-z]:[/\\]|~/|/(?:home|Users)/")


class Fault(NamedTuple):
    what: str
    cure: str
    severity: Severity = "error"


BACKSLASHES = Fault("has backslashes, which only Windows follows", "write forward slashes")


def without_variables(project: Project, target: str) -> str:
    """A host's name for the skill's own folder."""
    for variable in (each for host in project.host_table.hosts.values() for each in host.variables):
        target = target.removeprefix(variable + "/")
    return target


def destination(source: str, target: str) -> str:
    """The root is "", and a path that leaves it starts with `..`."""
    name = unquote(re.split("[#?]", target)[0])
    joined = name.lstrip("/") if name.startswith("/") else posixpath.join(posixpath.dirname(source), name)
    path = posixpath.normpath(joined) if name else source
    return "" if path == "." else path


def missing_file(project: Project, path: str) -> Fault | None:
    repo = project.repo
    if path.startswith("..") or repo.has_file(path) or repo.has_folder(path):
        return None
    parts = path.split("/")
    if any(repo.is_opaque("/".join(parts[:n])) for n in range(1, len(parts))):
        return None
    if spelt := repo.spelling(path):
        return Fault("differs in letter case from the file", f"the file is {spelt}")
    folder, name = posixpath.split(path)
    beside = [
        each.rpartition("/")[2] for each in repo.under(folder)[:200] if posixpath.dirname(each) == folder
    ]
    return Fault(
        "is not in the export" if repo.is_export else "does not exist",
        did_you_mean(name, beside, "correct the path, or add the file"),
    )


def is_live(project: Project, path: str, link: Link) -> bool:
    """The parser's word that the scan did not take code for a link."""
    if link.is_certain:
        return True
    if (layout := project.layout(path)) is None:
        return False
    # In raw HTML, tags link and Markdown does not.
    spans = layout.code if link.form == "html" else layout.code + layout.html
    return not any(first <= link.line <= last for first, last in spans)


def in_doubt(faults: list[tuple[str, Link, Fault]]) -> list[str]:
    return [path for path, link, _ in faults if not link.is_certain]


def place_of_link(path: str, link: Link) -> Place:
    return Place(path, link.line, link.column, len(link.target))


@check(BROKEN_LINK, needs="files")
def links(project: Project) -> Iterator[Finding]:
    audited = {*project.doc_paths, *project.repo.glob(project.config.docs.links)}
    paths = [path for path in sorted({*audited, *project.skill_paths}) if project.in_scope(path)]
    faults = [
        (path, link, fault)
        for path in paths
        for link in project.links(path)
        if link.form != "bare" and (fault := _fault(project, path, link, path in audited))
    ]
    project.facts.start(readers.LAYOUT, in_doubt(faults), None)
    known = project.registries.words(project.config.modules.registries.broken_links) or () if faults else ()
    excused = [tuple(part.strip() for part in entry.partition("->")[::2]) for entry in known]
    for path, link, fault in faults:
        is_known = any(
            link.target == target and f"/{path}".endswith(f"/{source}") for source, target in excused
        )
        if not is_known and is_live(project, path, link):
            message = f"the link `{link.target}` {fault.what}"
            yield BROKEN_LINK.at(
                place_of_link(path, link), message, fault.cure, about=link.target, severity=fault.severity
            )


def _fault(project: Project, source: str, link: Link, is_audited: bool) -> Fault | None:
    target = without_variables(project, link.target).replace("\\_", "_")
    if _PLACEHOLDER.search(target):
        return None
    if _ON_ONE_MACHINE.match(target):
        return Fault("is a path on one machine", "make it relative to this file")
    path = destination(source, target)
    if "\\" in target and not missing_file(project, destination(source, target.replace("\\", "/"))):
        return BACKSLASHES
    if fault := missing_file(project, path):
        has_extension = bool(re.search(r"\.[A-Za-z]\w{0,9}$", path))
        if target.startswith("/") and not (is_audited or path.endswith(".md")):
            return None  # a page of some web site
        if not has_extension and "/" not in target and not project.repo.spelling(path):
            return (
                fault._replace(severity="warning")
                if is_audited or (target.isupper() and len(target) > 5 and "_" not in target)
                else None
            )
        is_sure = is_audited or (
            not target.startswith("/") and (has_extension or target.startswith(".") or target.endswith("/"))
        )
        return fault if is_sure else fault._replace(severity="warning")
    anchor = unquote(target.partition("#")[2]).lower().removeprefix("user-content-")
    if (
        not anchor
        or anchor == "top"
        or re.match(r"l\d", anchor)
        or not (path.endswith(".md") and project.repo.has_file(path))
    ):
        return None
    layout = project.layout(path)
    if layout and anchor not in layout.slugs:
        cure = did_you_mean(
            f"#{anchor}", (f"#{slug}" for slug in layout.slugs), "link to a heading that exists"
        )
        return Fault("names no heading", cure, "error" if is_audited else "warning")
    return None
