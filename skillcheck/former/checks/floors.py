"""Floors of passed tests for optional packages: against the fixtures, and against a run's results."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from skillcheck.former.checks.registry import check
from skillcheck.former.findings import Finding, Place, Related, Rule
from skillcheck.former.project import Project
from skillcheck.former.project.fixtures import Fixture, Floor
from skillcheck.former.text import counted, did_you_mean, fold

FIXTURE_MISSING = Rule(
    "fixture-missing",
    "error",
    "An optional module has no test fixture",
    "Its skills never run against the real package. A fixture belongs to the category of its probe skill, or "
    "else to the one that its name starts with.",
)
FLOOR_MISSING = Rule(
    "floor-missing",
    "error",
    "An optional module has no floor in any lane",
    "A fixture ignores itself when its package is missing, and without a floor that passes for success.",
)
FLOOR_INVALID = Rule(
    "floor-invalid",
    "error",
    "A floor can never fail, or never pass",
    "Its prefix must name a fixture, its minimum must be positive and no more than the fixture's test cases, "
    "and the fixture's probe must be a skill.",
)
FLOOR_NOT_MET = Rule(
    "floor-not-met",
    "error",
    "Fewer tests passed than the floor demands",
    "Only `skillcheck floors` reports it, from NUnit 3 results. The usual cause is a fixture that ignored "
    "itself because its package did not install.",
)


class Tally(NamedTuple):
    floor: Floor
    passed: int
    # The result and reason of each case that did not pass.
    others: Counter[tuple[str, str]]


def _invalid(
    floor: Floor, fault: str, cure: str, about: str, related: list[Related] | None = None
) -> Finding:
    message = f"the floor {floor.key} in lane {floor.lane} {fault}"
    return FLOOR_INVALID.at(
        floor.place, message, cure, subject=floor.key, about=f"{floor.lane} {about}", related=related or ()
    )


def _malformed(floor: Floor) -> Finding:
    return _invalid(floor, floor.fault, "give it a prefix, and a minimum of 1 or more", "form")


def unmet(tallies: list[Tally]) -> Iterator[Finding]:
    for floor, passed, others in tallies:
        if floor.fault:
            yield _malformed(floor)
        elif passed < floor.minimum:
            rest = [
                f"{count} {result.lower()}{reason and ': ' + reason}"
                for (result, reason), count in others.most_common(3)
            ]
            why = "; ".join(rest) or ("" if passed else f"no case starts with {floor.prefix}")
            message = (
                f"{floor.key} passed {counted(passed, 'test')}, under its floor of "
                f"{floor.minimum}{why and f' ({why})'}"
            )
            yield FLOOR_NOT_MET.at(
                floor.place, message, "check that the package installs in this lane", subject=floor.key
            )


def _named_by(floor: Floor, fixtures: list[Fixture]) -> list[Fixture]:
    return [
        each
        for each in fixtures
        if floor.prefix
        and (f"{each.name}.".startswith(floor.prefix) or floor.prefix.startswith(f"{each.name}."))
    ]


@check(FIXTURE_MISSING, FLOOR_MISSING, FLOOR_INVALID)
def floors(project: Project) -> Iterator[Finding]:
    settings, fixtures, listed = project.config.optional, project.fixtures, project.floors
    paths = [settings.floors, *project.repo.glob(settings.fixtures)]
    if (listed is None and not fixtures) or any(
        path in project.facts.unreadable or path in project.code.syntax_errors for path in paths
    ):
        return
    for floor in listed or ():
        yield from _against_fixtures(floor, fixtures)
    for fixture in fixtures:
        if fixture.probe and not project.inventory.get(fixture.probe):
            cure = did_you_mean(
                fixture.probe, project.inventory.resembling(fixture.probe), "probe a real skill"
            )
            message = f"the probe `{fixture.probe}` of {fixture.name.rpartition('.')[2]} is not a skill"
            yield FLOOR_INVALID.at(fixture.probe_place, message, cure, subject=fixture.probe)
    for module in settings.modules:
        yield from _coverage(project, module, listed or [])


def _against_fixtures(floor: Floor, fixtures: list[Fixture]) -> Iterator[Finding]:
    named = _named_by(floor, fixtures)
    cases = [each.cases for each in named if each.cases is not None]
    if floor.fault:
        yield _malformed(floor)
    elif not named:
        cure = did_you_mean(floor.prefix, (f"{each.name}." for each in fixtures), "write the fixture")
        yield _invalid(floor, f"has the prefix `{floor.prefix}`, which names no fixture", cure, "prefix")
    elif len(cases) == len(named) and floor.minimum > sum(cases):
        fault = f"is {floor.minimum}, but its fixture has only {counted(sum(cases), 'test case')}"
        related = [Related(named[0].place.path, named[0].place.line, "the fixture is")]
        yield _invalid(floor, fault, "lower it, or add tests", "minimum", related)


def _coverage(project: Project, module: str, listed: list[Floor]) -> Iterator[Finding]:
    settings = project.config.optional
    skill = next(
        (each for each in project.inventory.skills.values() if fold(each.category or "") == fold(module)),
        None,
    )
    if skill is None:
        return
    own = [each for each in project.fixtures if _tests(project, each, module)]
    if not own:
        message = f"the optional module {module} has no test fixture"
        yield FIXTURE_MISSING.at(
            Place(skill.path), message, f"add one in {settings.fixtures[0].partition('*')[0]}", subject=module
        )
    has_floor = any(fold(floor.key) == fold(module) or _named_by(floor, own) for floor in listed)
    if not has_floor and fold(module) not in map(fold, settings.no_floor):
        place = (
            Place(settings.floors)
            if project.floors is not None
            else own[0].place
            if own
            else Place(skill.path)
        )
        message = f"the optional module {module} has no floor in any lane"
        yield FLOOR_MISSING.at(place, message, f"add one to {settings.floors}", subject=module)


def _tests(project: Project, fixture: Fixture, module: str) -> bool:
    probe = project.inventory.get(fixture.probe or "")
    return (
        fold(probe.category or "") == fold(module)
        if probe
        else fold(fixture.name.rpartition(".")[2]).startswith(fold(module))
    )
