"""What a Unity Assistant skill asks for, against what its project has."""

from collections.abc import Iterator

from skillcheck.analysis.files import Files
from skillcheck.analysis.skills.files import SkillFile
from skillcheck.analysis.unity import UnityProject, UnityProjects
from skillcheck.catalog.assistant import AssistantTools
from skillcheck.checks.registry import Results, check
from skillcheck.checks.skill_files import rules
from skillcheck.config.schema import Config
from skillcheck.model.findings import Finding
from skillcheck.model.names import nearest, suggesting
from skillcheck.model.spans import Span
from skillcheck.readers.frontmatter import ranges
from skillcheck.readers.frontmatter.model import Requirement


@check(rules.REQUIREMENT_UNMET)
def requirements(file: SkillFile, projects: UnityProjects) -> Results:
    for reading in file.header.readings:
        for need in reading.requirements:
            yield from _unmet(file, need, projects.around(file.path))


def _unmet(file: SkillFile, need: Requirement, project: UnityProject | None) -> Iterator[Finding]:
    bounds = ranges.parse(need.range, of_package=bool(need.package))
    span, what, subject = Span(file.path, need.line), need.package or "the editor", file.subject
    if ranges.is_impossible(bounds):
        message = f"no version of {what} is `{need.range}`"
        yield rules.REQUIREMENT_UNMET.at(
            span, message, "a comma means and; correct a bound", subject=subject, about=what, severity="error"
        )
        return
    if project is None or (need.package and project.packages is None):
        return
    packages = project.packages or {}
    installed = packages.get(need.package) if need.package else project.editor
    if installed and ranges.excludes(bounds, installed.version):
        message = f"the skill needs {what} `{need.range}`, but the project has {installed.version}"
        related = [installed.span.labelled("the version is")]
        yield rules.REQUIREMENT_UNMET.at(
            span,
            message,
            "widen the range, or change the project",
            subject=subject,
            about=what,
            related=related,
        )
    elif need.package and not installed:
        help = suggesting(nearest(what, packages, cutoff=0.9), "add the package to the project")
        yield rules.REQUIREMENT_UNMET.at(
            span, f"the skill needs {what}, which the project lacks", help, subject=subject, about=what
        )


@check(rules.UNKNOWN_TOOL)
def listed_tools(file: SkillFile, assistant: AssistantTools, files: Files, config: Config) -> Results:
    listed = [tool for reading in file.header.readings for tool in reading.tools]
    declared = assistant.ids() if listed else None
    if declared is None:
        return
    known = {_spelt_alike(name): name for name in declared}
    where = "export" if files.is_archive else "project"
    for tool in listed:
        name, span = tool.text, Span(file.path, tool.line)
        if real := known.get(_spelt_alike(name)):
            if not declared[real]:
                message = f"the tool `{name}` is declared on a method that is not static, and so is dropped"
                yield rules.UNKNOWN_TOOL.at(
                    span, message, "make the method static", subject=file.subject, about=name
                )
            continue
        close = nearest(_spelt_alike(name), known, cutoff=0.85)
        is_kin = _family(name) in set(map(_family, known)) - {""}
        if name.startswith(config.skill_files.builtin_tools):
            is_suspect = bool(close) and is_kin and "_" in _family(name)
        else:
            is_suspect = bool(close) or is_kin or (files.is_archive and not _needs_a_third_party(file))
        if is_suspect:
            help = suggesting(
                close and known[close], f"add its script to the {where}, or drop it from the list"
            )
            yield rules.UNKNOWN_TOOL.at(
                span,
                f"no script in the {where} declares the tool `{name}`",
                help,
                subject=file.subject,
                about=name,
            )


def _spelt_alike(name: str) -> str:
    return name.replace(".", "_")


def _family(name: str) -> str:
    return _spelt_alike(name).rpartition("_")[0]


def _needs_a_third_party(file: SkillFile) -> bool:
    packages = [need.package for reading in file.header.readings for need in reading.requirements]
    return any(name and not name.startswith("com.unity.") for name in packages)
