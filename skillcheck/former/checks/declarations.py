"""Skill attributes on their own: names, metadata, categories and modes."""

from collections.abc import Iterator

from skillcheck.former.checks.registry import check
from skillcheck.former.findings import Finding, Rule
from skillcheck.former.project import Project
from skillcheck.former.project.inventory import Skill
from skillcheck.former.readers.csharp.conditions import implies
from skillcheck.former.text import did_you_mean, joined

DUPLICATE_SKILL = Rule(
    "duplicate-skill",
    "error",
    "One name is declared twice in one build",
    "Names match in any letter case, and a router keeps only one of the two methods. Twins in different "
    "`#if` branches are fine.",
)
SKILL_METADATA = Rule(
    "skill-metadata",
    "error",
    "A skill lacks a property that the repository requires",
    "Agents find and judge a skill by its metadata. A missing property from `source.required` is an error, "
    "a missing description a warning, and one from `source.recommended` is info.",
)
UNKNOWN_CATEGORY = Rule(
    "unknown-category",
    "error",
    "A skill's category is not in the enum",
    "The code does not compile, and the skill is in no row of the category table.",
)
MODE_CONFLICT = Rule(
    "mode-conflict",
    "error",
    "A skill may run unattended, yet is marked as dangerous",
    "A skill that deletes, enters Play Mode, triggers a reload or has a high risk is forbidden without "
    "approval, whatever its mode says.",
)
STRAY_SKILL = Rule(
    "stray-skill",
    "warning",
    "A skill is declared outside the files that hold skills",
    "Reflection finds it, so it counts towards the total, but scripts that read only `source.home` miss it.",
)


@check(DUPLICATE_SKILL, needs="code")
def duplicates(project: Project) -> Iterator[Finding]:
    for twins in project.inventory.declared.values():
        firsts: dict[str, Skill] = {}
        for skill in twins:
            own = skill.declaration.condition
            # Two unrelated symbols may never be defined together, so only a certain overlap counts.
            first = next(
                (each for other, each in firsts.items() if implies(own, other) or implies(other, own)), None
            )
            firsts.setdefault(own, skill)
            if first:
                yield DUPLICATE_SKILL.at(
                    skill.place,
                    f"{skill.name} is declared twice",
                    "rename one, or put them in opposite #if branches",
                    subject=skill.name,
                    related=[first.declared(label="first declared")],
                )


@check(SKILL_METADATA, UNKNOWN_CATEGORY, MODE_CONFLICT, STRAY_SKILL, needs="code")
def attributes(project: Project) -> Iterator[Finding]:
    inventory, source, modes = project.inventory, project.config.source, project.config.modes
    for skill in inventory.skills.values():
        name = skill.name
        yield from _metadata(project, skill)
        if inventory.enum is not None and skill.category and skill.category not in inventory.enum:
            message = f"{name} has the category `{skill.category}`, which is not in {source.category_enum}"
            cure = did_you_mean(skill.category, inventory.enum, "add it to the enum")
            yield UNKNOWN_CATEGORY.at(skill.place, message, cure, subject=name, about=skill.category)
        if modes.unattended and skill.mode == modes.unattended and skill.forbidden_by:
            message = f"{name} is {skill.mode}, but has {skill.forbidden_by}"
            yield MODE_CONFLICT.at(
                skill.place, message, f"remove {modes.property} = {skill.mode}", subject=name
            )
        if source.home and skill.path not in inventory.home:
            message = f"{name} is declared outside {source.home}"
            yield STRAY_SKILL.at(skill.place, message, "move it into such a file", subject=name)


def _metadata(project: Project, skill: Skill) -> Iterator[Finding]:
    source, declaration = project.config.source, skill.declaration

    def lacks(key: str) -> bool:
        value = declaration.arguments.get(key)
        if key == source.category:
            return not skill.category
        if key == project.config.results.property and declaration.returns_nothing:
            return False
        return value is None or value.kind == "null" or not (value.text or value.parts)

    is_described = not source.required or not all(map(lacks, source.description))
    for severity, missing in (
        (SKILL_METADATA.severity, list(filter(lacks, source.required))),
        ("warning", [] if is_described else ["description"]),
        ("info", list(filter(lacks, source.recommended))),
    ):
        if missing:
            yield SKILL_METADATA.at(
                skill.place,
                f"{skill.name} has no {joined(missing).replace(' and ', ' or ')}",
                "add it to the attribute",
                subject=skill.name,
                about=" ".join(missing),
                severity=severity,
            )
