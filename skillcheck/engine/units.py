"""Checks, run as values: so each is cached by all that it read, and any process can run it."""

from collections.abc import Iterable
from functools import cache
from typing import Any

from skillcheck.analysis import Analysis, value
from skillcheck.analysis.skills.files import SkillFile, read_batch
from skillcheck.checks import CHECKS
from skillcheck.checks.inputs import INPUTS
from skillcheck.claims.pages import Page
from skillcheck.model.data import Data
from skillcheck.model.errors import Obstacle, Unknown
from skillcheck.model.findings import Compared, Finding


class Result(Data, frozen=True):
    """Of one check."""

    check: str
    findings: list[Finding]
    compared: dict[str, int]
    # What kept it from running to its end.
    obstacles: tuple[Obstacle, ...] = ()


@cache
def checks_taking(kind: Any) -> list[str]:
    return [name for name, check in CHECKS.items() if kind in check.inputs]


@cache
def checks_of_the_whole() -> list[str]:
    return [name for name, check in CHECKS.items() if all(kind in INPUTS for kind in check.inputs)]


@value
def of_the_whole(analysis: Analysis, name: str) -> list[Result]:
    return results(analysis, [name], {})


@value
def of_page(analysis: Analysis, path: str) -> list[Result]:
    try:
        page = Page(analysis, path)
    except Unknown as unknown:
        return _stopped(checks_taking(Page), unknown.obstacles)
    return results(analysis, checks_taking(Page), {Page: page})


@value
def of_skill_files(analysis: Analysis, number: str) -> list[Result]:
    batch = read_batch(analysis, number)
    names = checks_taking(SkillFile)
    inputs: dict[Any, object] = {}
    found = [each for obstacles in batch.unread.values() for each in _stopped(names, obstacles)]
    for file in batch.files:
        inputs[SkillFile] = file
        found += results(analysis, names, inputs)
    return found


def results(analysis: Analysis, names: Iterable[str], inputs: dict[Any, object]) -> list[Result]:
    """Those that say anything. `inputs` gains whatever else the checks ask for."""
    return [each for name in names if (each := _result(analysis, name, inputs))]


def _result(analysis: Analysis, name: str, inputs: dict[Any, object]) -> Result | None:
    check = CHECKS[name]
    findings = []
    compared: dict[str, int] = {}
    try:
        for kind in check.inputs:
            if kind not in inputs:
                inputs[kind] = INPUTS[kind].get(analysis)
        for each in check.function(*map(inputs.get, check.inputs)):
            if isinstance(each, Compared):
                compared[each.kind] = compared.get(each.kind, 0) + each.count
            else:
                findings.append(each)
    except Unknown as unknown:
        return Result(name, findings, compared, unknown.obstacles)
    return Result(name, findings, compared) if findings or compared else None


def _stopped(names: list[str], obstacles: tuple[Obstacle, ...]) -> list[Result]:
    return [Result(name, [], {}, obstacles) for name in names]
