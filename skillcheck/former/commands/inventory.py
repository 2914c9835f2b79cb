from pathlib import Path

from skillcheck.former import console, engine
from skillcheck.former.checks.reading import blockers
from skillcheck.former.commands import output
from skillcheck.former.errors import Refusal
from skillcheck.former.project import Project
from skillcheck.former.project.counts import TOTALS
from skillcheck.former.project.inventory import Skill
from skillcheck.former.reports import json, text
from skillcheck.former.session import open_project
from skillcheck.former.text import counted


def run(path: Path, format: str, tracked: bool, no_cache: bool) -> int:
    with open_project(path, tracked=tracked, use_cache=not no_cache, progress=console.progress()) as project:
        counts = {name: project.values[name] for name in TOTALS}
        if not (problems := list(blockers(project))):
            engine.refuse_if_empty(project)
        if format == "json":
            document = {
                "schema": 1,
                "counts": counts,
                "categories": project.inventory.by_category,
                "skills": project.skill_list,
            }
            console.emit(json.dumps(document).encode())
        else:
            console.say("\n".join([*_table([*project.inventory.skills.values()]), _summary(project)]))
        if problems:
            output.show_on_stderr(project, problems)
            raise Refusal("this inventory may be incomplete")
    return 0


def _table(skills: list[Skill]) -> list[str]:
    rows = [
        (
            skill.category or "",
            skill.name,
            f"{skill.path.rpartition('/')[2]}:{skill.declaration.line}",
            _signature(skill),
        )
        for skill in sorted(skills, key=lambda each: each.category or "")
    ]
    return [*text.table([("category", "skill", "declared", "parameters"), *rows]), ""] if rows else []


def _signature(skill: Skill) -> str:
    declaration = skill.declaration
    parameters = (
        f"{each.type} {each.name}{f' = {each.written}' if each.written else ''}"
        for each in declaration.parameters
    )
    return f"({', '.join(parameters)})" + (declaration.condition and f"  #if {declaration.condition}")


def _summary(project: Project) -> str:
    values = project.values
    parts = [
        f"{counted(values['skills'], 'skill')} from {counted(values['attributes'], 'attribute')}"
        f" in {counted(values['source_files'], 'file')}",
        counted(values["categories"], "category"),
        f"{counted(values['modules'], 'module')} ({values['rest_modules']} REST + "
        f"{values['advisory_modules']} advisory)",
        counted(values["skill_files"], "skill file"),
    ]
    return ", ".join(part for part in parts if not part.startswith("0 ")) + "."
