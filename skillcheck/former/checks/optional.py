"""How modules behave without their optional package: stubs, answers and declared requirements."""

import re
from collections.abc import Iterator

from skillcheck.former.checks.registry import check
from skillcheck.former.findings import Finding, Place, Rule
from skillcheck.former.project import Project
from skillcheck.former.project.inventory import Skill
from skillcheck.former.readers.csharp.conditions import implies
from skillcheck.former.schema import Config
from skillcheck.former.text import fold, ticked

STUB_MISMATCH = Rule(
    "stub-mismatch",
    "error",
    "A stub differs from its real twin, or one of the two is missing",
    "Without the package, a call that is right for the real skill is refused for its arguments, or for its "
    "name, and the agent never learns that the package is what it lacks.",
)
NO_MISSING_PACKAGE_ANSWER = Rule(
    "no-missing-package-answer",
    "error",
    "An optional module never says that its package is missing",
    "Its code, or a method that it calls in another class, must hold the error code or one of the phrases in "
    "`optional.answers`, from which the router derives it.",
)
REQUIRES_PACKAGES_FORBIDDEN = Rule(
    "requires-packages-forbidden",
    "error",
    "A module that is detected by reflection requires a package",
    "It has no UPM package, so the router would refuse its skills even where it is installed.",
)


@check(STUB_MISMATCH)
def twins(project: Project) -> Iterator[Finding]:
    properties, inventory = project.config.optional.twin_properties, project.inventory
    # For each file, the conditions under which its twins are compiled.
    halves: dict[str, set[str]] = {}
    for key, declared in inventory.declared.items() if properties else ():
        real = inventory.skills[key]
        for stub in (each for each in declared if each is not real and _are_twins(each, real)):
            for each in (stub, real):
                halves.setdefault(each.path, set()).add(each.declaration.condition)
            for what, fault in _differences(stub, real, project.config):
                message = f"the stub of {real.name} {fault}"
                related = [real.declared(label="the real one is")]
                yield STUB_MISMATCH.at(
                    stub.place, message, "make the stub match", subject=real.name, about=what, related=related
                )
    for skill, *others in inventory.declared.values():
        condition = skill.declaration.condition
        if not others and condition in halves.get(skill.path, ()):
            message = f"{skill.name} is declared only under `#if {condition}`, unlike the skills around it"
            yield STUB_MISMATCH.at(
                skill.place, message, "add its twin in the other branch", subject=skill.name, about="half"
            )


def _are_twins(stub: Skill, real: Skill) -> bool:
    """Two real methods, one for each version of Unity or of a package, may differ."""
    first, second = stub.declaration.condition, real.declaration.condition
    does_work, has_steps, is_positive, _ = stub.realness
    is_stub = not does_work or not (has_steps or is_positive or "UNITY_" in first.replace("COM_UNITY_", ""))
    return is_stub and not implies(first, second) and not implies(second, first)


def _differences(stub: Skill, real: Skill, config: Config) -> Iterator[tuple[str, str]]:
    if stub.name != real.name:
        yield "name", f"is spelt {stub.name}"
    lacking = [each.name for key, each in real.parameters.items() if key not in stub.parameters]
    extra = [each.name for key, each in stub.parameters.items() if key not in real.parameters]
    changed = [
        each.name
        for key, each in real.parameters.items()
        if key in stub.parameters and _signature(stub, key) != _signature(real, key)
    ]
    faults = [
        f"{verb} {ticked(names)}"
        for verb, names in (("lacks", lacking), ("adds", extra), ("declares otherwise", changed))
        if names
    ]
    if faults:
        yield "parameters", "has other parameters: it " + "; it ".join(faults)
    for name in config.optional.twin_properties:
        stubs, reals = (
            sorted(each.words(name)) or [each.mode] * (name == config.modes.property) for each in (stub, real)
        )
        if stubs != reals:
            yield name, f"has {name} = {' | '.join(stubs) or 'nothing'}, not {' | '.join(reals) or 'nothing'}"


def _signature(skill: Skill, key: str) -> tuple[str, object]:
    parameter = skill.parameters[key]
    value = parameter.default and skill.resolve(parameter.default)
    return parameter.type, float(value.text) if value and value.kind == "number" else value


@check(NO_MISSING_PACKAGE_ANSWER, REQUIRES_PACKAGES_FORBIDDEN)
def missing_package_answers(project: Project) -> Iterator[Finding]:
    settings = project.config.optional
    by_module: dict[str, list[Skill]] = {}
    for skill in (each for declared in project.inventory.declared.values() for each in declared):
        by_module.setdefault(skill.category or "", []).append(skill)
    optional, reflected = set(map(fold, settings.modules)), set(map(fold, settings.reflection_only))
    for module, skills in by_module.items():
        if fold(module) in optional and settings.answers and not _answers(project, skills):
            message = f"nothing in the optional module {module} says that its package is missing"
            cure = f"return {settings.answers[0]} when it is"
            yield NO_MISSING_PACKAGE_ANSWER.at(Place(skills[0].path), message, cure, subject=module)
        for skill in skills if fold(module) in reflected else ():
            if skill.words(settings.packages_property):
                message = (
                    f"{skill.name} declares {settings.packages_property}, but {module} is detected by "
                    "reflection"
                )
                yield REQUIRES_PACKAGES_FORBIDDEN.at(
                    skill.place, message, f"remove {settings.packages_property}", subject=skill.name
                )


def _answers(project: Project, skills: list[Skill]) -> bool:
    code, answers = project.code, project.config.optional.answers

    def answering(path: str) -> set[str]:
        return {use.member for use in code.uses(path) if use.word in answers}

    owners = {skill.class_name for skill in skills}
    own = sorted({path for owner in owners for path in code.declaring(owner)})
    if any(map(answering, own)):
        return True
    # What the skills return is the likeliest place, and saves parsing every class that they use.
    returned = [
        result.source
        for skill in skills
        for result in skill.declaration.body.results
        if skill.is_failure(result)
    ]
    for text in ("\n".join(returned), *map(project.text, own)):
        for holder, member in dict.fromkeys(re.findall(r"([A-Z]\w*)\s*\.\s*(\w+)", text)):
            if holder in code.own_types and any(member in answering(path) for path in code.declaring(holder)):
                return True
    return False
