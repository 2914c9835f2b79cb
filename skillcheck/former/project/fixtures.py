"""Test floors, and the fixtures that they count."""

from collections import Counter
from itertools import islice
from typing import Any, NamedTuple, TypeGuard

from skillcheck.former import limits
from skillcheck.former.findings import Place
from skillcheck.former.project.code import Code, Scope
from skillcheck.former.readers.csharp.model import Declaration, Type, Wanted
from skillcheck.former.text import Positions, decode

_ONE_CASE = ("Test", "UnityTest")
_ANY_CASES = ("TestCaseSource", "Theory")
_TESTS = Wanted((*_ONE_CASE, "TestCase", *_ANY_CASES), initial_values=True)


class Floor(NamedTuple):
    lane: str
    key: str
    prefix: str
    minimum: int
    place: Place
    # Why the entry cannot be used.
    fault: str = ""


class Fixture(NamedTuple):
    name: str
    place: Place
    probe: str | None
    probe_place: Place
    # An upper bound, since a test may ignore itself. None where a source supplies the cases.
    cases: int | None


def read_floors(path: str, lanes: dict[str, Any], data: bytes) -> list[Floor]:
    text = decode(data)
    positions = Positions(text)
    floors = []
    at = 0
    # Keys such as `$schema` and `_comment` are notes, not lanes.
    for lane, entries in (
        (lane, each) for lane, each in lanes.items() if not lane.startswith(("$", "_", "//"))
    ):
        at = max(text.find(f'"{lane}"', at), at)
        if not isinstance(entries, dict):
            floors.append(
                Floor(lane, lane, "", 0, Place(path, *positions.at(at)), "is not an object of floors")
            )
            continue
        for key, entry in entries.items():
            at = max(text.find(f'"{key}"', at), at)
            place = Place(path, *positions.at(at), len(key) + 2)
            prefix, minimum = (entry.get("prefix"), entry.get("min")) if isinstance(entry, dict) else (0, 0)
            if not isinstance(prefix, str) or not prefix or not _is_whole(minimum):
                floors.append(Floor(lane, key, "", 0, place, "needs a `prefix` and a whole number for `min`"))
            else:
                fault = "" if minimum > 0 else f"is {minimum}, which no run can fail"
                floors.append(Floor(lane, key, prefix, int(minimum), place, fault))
    return floors


def _is_whole(number: object) -> TypeGuard[float]:
    return type(number) is int or (type(number) is float and number.is_integer())


def read_fixtures(code: Code, paths: list[str], probe_member: str) -> list[Fixture]:
    parts: dict[str, list[tuple[str, Type]]] = {}
    tests: dict[str, list[Declaration]] = {}
    for path, source in code.sources(paths, _TESTS):
        for each in source.types:
            parts.setdefault(each.name, []).append((path, each))
        for declaration in source.declarations:
            tests.setdefault(declaration.owner, []).append(declaration)
    named: dict[str, list[str]] = {}
    for name in parts:
        named.setdefault(name.rpartition(".")[2], []).append(name)
    fixtures = []
    for name, [(path, first), *_] in parts.items():
        line = _lineage(name, parts, named)
        probes = [
            (where, each) for owner in line for where, each in parts[owner] if probe_member in each.values
        ]
        own_tests = [test for owner in line for test in tests.get(owner, ())]
        if any(each.is_abstract for _, each in parts[name]) or not (probes or own_tests):
            continue
        probe, probe_place = None, Place(path, first.line)
        for where, each in probes[:1]:
            value, number = each.values[probe_member]
            value = code.resolve(value, Scope(where, each.name))
            probe, probe_place = value.text if value.kind == "string" else None, Place(where, number)
        fixtures.append(Fixture(name, Place(path, first.line), probe, probe_place, _cases(own_tests)))
    return fixtures


def _lineage(name: str, parts: dict[str, list[tuple[str, Type]]], named: dict[str, list[str]]) -> list[str]:
    line = [name]
    for owner in islice(line, limits.INHERITANCE_DEPTH):
        for base in (base for _, each in parts[owner] for base in each.bases):
            alike = named.get(base.rpartition(".")[2], ())
            line += [other for other in alike if other not in line and f".{other}".endswith(f".{base}")]
    return line


def _cases(tests: list[Declaration]) -> int | None:
    listed = Counter((test.owner, test.member) for test in tests if test.attribute == "TestCase")
    others = [
        test for test in tests if test.attribute in _ANY_CASES or (test.owner, test.member) not in listed
    ]
    if any(test.attribute in _ANY_CASES or test.parameters for test in others):
        return None
    return listed.total() + len(others)
