"""What a Unity Assistant skill asks for, against what its project has."""

from collections.abc import Iterator

from skillcheck.former.checks.registry import check
from skillcheck.former.findings import Finding, Place, Related, Rule
from skillcheck.former.project import Project, unity
from skillcheck.former.project.skill_files import SkillFile
from skillcheck.former.readers.frontmatter import ranges
from skillcheck.former.readers.frontmatter.model import Reading, Requirement
from skillcheck.former.text import nearest

REQUIREMENT_UNMET = Rule(
    "requirement-unmet",
    "warning",
    "A skill cannot activate in this project",
    "Its editor or package range excludes what ProjectVersion.txt, the manifest or the lock file gives. A "
    "range that nothing can satisfy is an error. How Unity compares bare versions, `^`, `~` and suffixes is "
    "unknown, so they exclude nothing.",
)
UNKNOWN_TOOL = Rule(
    "unknown-tool",
    "warning",
    "A skill lists a tool that the project does not declare",
    "Installed packages declare tools too, so an id is reported only if it is close to a declared one or "
    "shares its prefix. In a .unitypackage, any tool that the export lacks is reported. Built-in `Unity.*` "
    "ids pass.",
)


def _readings(project: Project) -> Iterator[tuple[SkillFile, Reading]]:
    for file in project.judged_skills:
        yield from ((file, each) for each in map(file.reading, file.hosts) if each.tools or each.requirements)


@check(REQUIREMENT_UNMET, needs="files")
def requirements(project: Project) -> Iterator[Finding]:
    for file, reading in _readings(project):
        around = unity.project_around(project.facts, file.path) if reading.requirements else None
        for each in reading.requirements:
            yield from _unmet(file, each, around)


def _unmet(file: SkillFile, need: Requirement, around: unity.UnityProject | None) -> Iterator[Finding]:
    bounds = ranges.parse(need.range, of_package=bool(need.package))
    place, what, subject = Place(file.path, need.line), need.package or "the editor", file.subject
    if ranges.is_impossible(bounds):
        message = f"no version of {what} is `{need.range}`"
        yield REQUIREMENT_UNMET.at(
            place,
            message,
            "a comma means and; correct a bound",
            subject=subject,
            about=what,
            severity="error",
        )
        return
    if around is None or (need.package and around.packages is None):
        return
    installed = (around.packages or {}).get(need.package) if need.package else around.editor
    if installed and ranges.excludes(bounds, installed.version):
        message = f"the skill needs {what} `{need.range}`, but the project has {installed.version}"
        related = [Related(installed.path, installed.line, "the version is")]
        yield REQUIREMENT_UNMET.at(
            place,
            message,
            "widen the range, or change the project",
            subject=subject,
            about=what,
            related=related,
        )
    elif need.package and not installed:
        close = nearest(what, around.packages or (), cutoff=0.9)
        cure = f"did you mean `{close}`?" if close else "add the package to the project"
        yield REQUIREMENT_UNMET.at(
            place, f"the skill needs {what}, which the project lacks", cure, subject=subject, about=what
        )


@check(UNKNOWN_TOOL, needs="files")
def tools(project: Project) -> Iterator[Finding]:
    settings = project.config.skill_files
    listed = [(file, reading, tool) for file, reading in _readings(project) for tool in reading.tools]
    declared = unity.declared_tools(project.facts, project.code, settings.tool_attributes) if listed else None
    if declared is None:
        return
    # An MCP tool is also known by its name with underscores for dots.
    known = declared | {name.replace(".", "_"): static for name, static in declared.items()}
    families = {_family(name) for name in declared} - {""}
    for file, reading, tool in listed:
        name, place = tool.text, Place(file.path, tool.line)
        if known.get(name) is False:
            message = f"the tool `{name}` is declared on a method that is not static, and so is dropped"
            yield UNKNOWN_TOOL.at(place, message, "make the method static", subject=file.subject, about=name)
        if name in known:
            continue
        close = nearest(name, known, cutoff=0.85)
        from_package = any(
            each.package and not each.package.startswith("com.unity.") for each in reading.requirements
        )
        if name.startswith(settings.builtin_tools):
            is_suspect = bool(close) and "." in _family(name) and _family(name) in families
        else:
            is_suspect = (
                bool(close) or _family(name) in families or (project.repo.is_export and not from_package)
            )
        if is_suspect:
            where = "export" if project.repo.is_export else "project"
            cure = (
                f"did you mean `{close}`?"
                if close
                else f"add its script to the {where}, or drop it from the list"
            )
            yield UNKNOWN_TOOL.at(
                place,
                f"no script in the {where} declares the tool `{name}`",
                cure,
                subject=file.subject,
                about=name,
            )


def _family(tool: str) -> str:
    return tool.rpartition(".")[0]
