"""Floors of passed tests for optional packages: against the fixtures, and against a run's results."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from skillcheck.catalog.fixtures import Fixture, Fixtures
from skillcheck.catalog.floors import Floor, Floors
from skillcheck.catalog.model import Catalog
from skillcheck.checks.packages import rules
from skillcheck.checks.registry import Results, check
from skillcheck.config import schema
from skillcheck.config.schema import Config
from skillcheck.model.findings import Finding
from skillcheck.model.names import did_you_mean, fold, likely_meant, suggesting
from skillcheck.model.patterns import pattern
from skillcheck.model.phrases import counted
from skillcheck.model.spans import Related, Span

# NUnit writes a fixture's arguments into its name: `Lamps(1)` and `Lamps<Int32>`.
_ARGUMENTS = pattern(r"[(<].*")


class Tally(NamedTuple):
    floor: Floor
    passed: int
    # The result and reason of each case that did not pass.
    others: Counter[tuple[str, str]]


def _invalid(floor: Floor, fault: str, help: str, about: str, *related: Related) -> Finding:
    message = f"the floor {floor.key} in lane {floor.lane} {fault}"
    return rules.FLOOR_INVALID.at(
        floor.span, message, help, subject=floor.key, about=f"{floor.lane} {about}", related=related
    )


def _malformed(floor: Floor) -> Finding:
    return _invalid(floor, floor.fault, "give it a prefix, and a minimum of 1 or more", "form")


def unmet(tallies: list[Tally]) -> Iterator[Finding]:
    for tally in tallies:
        floor = tally.floor
        if floor.fault:
            yield _malformed(floor)
        elif tally.passed < floor.minimum:
            message = (
                f"{floor.key} passed {counted(tally.passed, 'test')}, under its floor of {floor.minimum}"
            )
            if why := _why(tally):
                message += f" ({why})"
            yield rules.FLOOR_NOT_MET.at(
                floor.span, message, "check that the package installs in this lane", subject=floor.key
            )


def _why(tally: Tally) -> str:
    if not tally.others and not tally.passed:
        return f"no case starts with {tally.floor.prefix}"
    commonest = tally.others.most_common(3)
    return "; ".join(
        f"{count} {result.lower()}: {reason}".removesuffix(": ") for (result, reason), count in commonest
    )


def _named_by(floor: Floor, fixtures: list[Fixture]) -> list[Fixture]:
    prefix = _ARGUMENTS.sub(".", floor.prefix)
    return [
        each
        for each in fixtures
        if prefix and (f"{each.name}.".startswith(prefix) or prefix.startswith(f"{each.name}."))
    ]


@check(rules.FLOOR_INVALID)
def valid_floors(floors: Floors, fixtures: Fixtures) -> Results:
    for floor in floors.all:
        named = _named_by(floor, fixtures.all)
        cases = [each.cases for each in named if each.cases is not None]
        if floor.fault:
            yield _malformed(floor)
        elif not named:
            help = did_you_mean(floor.prefix, (f"{each.name}." for each in fixtures.all), "write the fixture")
            yield _invalid(floor, f"has the prefix `{floor.prefix}`, which names no fixture", help, "prefix")
        elif len(cases) == len(named) and floor.minimum > sum(cases):
            fault = f"is {floor.minimum}, but its fixture has only {counted(sum(cases), 'test case')}"
            yield _invalid(
                floor, fault, "lower it, or add tests", "minimum", named[0].span.labelled("the fixture is")
            )


@check(rules.FLOOR_INVALID)
def probes(fixtures: Fixtures, catalog: Catalog, config: Config) -> Results:
    for fixture in fixtures.all:
        if fixture.probe and not catalog.get(fixture.probe):
            help = suggesting(
                likely_meant(fixture.probe, [each.name for each in catalog.tools]),
                f"probe a real {config.noun}",
            )
            message = (
                f"the probe `{fixture.probe}` of {fixture.name.rpartition('.')[2]} is not a {config.noun}"
            )
            yield rules.FLOOR_INVALID.at(fixture.probe_span, message, help, subject=fixture.probe)


@check(rules.FIXTURE_MISSING, rules.FLOOR_MISSING)
def covered_modules(floors: Floors, fixtures: Fixtures, catalog: Catalog, config: Config) -> Results:
    settings = config.optional
    if not floors.is_present and not fixtures.all:
        return
    for module in _optional_modules(catalog, floors, settings):
        in_code = Span(catalog.in_category[module][0].origin.span.path)
        own = [each for each in fixtures.all if _tests(each, module, catalog)]
        if not own:
            folder = "".join(settings.fixtures[:1]).partition("*")[0]
            yield rules.FIXTURE_MISSING.at(
                in_code,
                f"the optional module {module} has no test fixture",
                f"add one in {folder}",
                subject=module,
            )
        has_floor = any(fold(floor.key) == fold(module) or _named_by(floor, own) for floor in floors.all)
        if not has_floor and fold(module) not in map(fold, settings.no_floor):
            span = Span(settings.floors) if floors.is_present else [*(each.span for each in own), in_code][0]
            message = f"the optional module {module} has no floor in any lane"
            yield rules.FLOOR_MISSING.at(span, message, f"add one to {settings.floors}", subject=module)


def _optional_modules(catalog: Catalog, floors: Floors, settings: schema.OptionalPackages) -> Iterator[str]:
    named = {*map(fold, settings.modules), *(fold(floor.key) for floor in floors.all)}
    for module, tools in catalog.in_category.items():
        requires_a_package = any(tool.words(settings.packages_property) for tool in tools)
        is_exempt = fold(module) in map(fold, settings.not_optional)
        if fold(module) in named or (requires_a_package and not is_exempt):
            yield module


def _tests(fixture: Fixture, module: str, catalog: Catalog) -> bool:
    if probe := catalog.get(fixture.probe or ""):
        return probe.category == module
    return fold(fixture.name.rpartition(".")[2]).startswith(fold(module))
