"""The NUnit fixtures that floors count."""

from skillcheck.analysis import Analysis, value
from skillcheck.catalog.code import Code, Part
from skillcheck.model.data import Data
from skillcheck.model.spans import Span
from skillcheck.readers.csharp.model import Member, Wanted

_ONE_CASE = ("Test", "UnityTest")
# What these give cannot be counted without running them.
_ANY_CASES = ("TestCaseSource", "Theory", "Sequential", "Combinatorial", "Pairwise")
_WANTED = Wanted((*_ONE_CASE, "TestCase", *_ANY_CASES))


class Fixture(Data, frozen=True):
    # As NUnit gives it, without arguments: `Namespace.Outer+Inner`.
    name: str
    span: Span
    probe: str | None
    probe_span: Span
    # An upper bound, since a test may ignore itself. None where it cannot be known.
    cases: int | None


class Fixtures(Data, frozen=True):
    all: list[Fixture]


@value
def fixtures(analysis: Analysis) -> Fixtures:
    settings = analysis.config.optional
    code = Code(analysis, _WANTED)
    by_name: dict[str, list[Part]] = {}
    for path in analysis.files.glob(settings.fixtures):
        for each in code.whole_source(path).types:
            by_name.setdefault(each.name, []).append(Part(path, each))
    concrete = [
        parts
        for parts in by_name.values()
        if all("abstract" not in each.type.head.modifiers for each in parts)
    ]
    found = [_fixture(code, parts, by_name, settings.probe) for parts in concrete]
    return Fixtures([each for each in found if each.probe or each.cases != 0])


def _fixture(code: Code, parts: list[Part], types: dict[str, list[Part]], probe_member: str) -> Fixture:
    first = parts[0]
    span = Span(first.path, first.type.head.line)
    lineage, is_whole = code.lineage(parts)
    probe, probe_span = None, span
    for part in lineage:
        if constant := part.type.values.get(probe_member):
            probe = code.resolve(constant.value, part.scope).string or None
            probe_span = Span(part.path, constant.line)
            break
    tests = [
        each for part in lineage for each in code.source(part.path).members if each.owner == part.type.name
    ]
    is_countable = is_whole and not any(map(_is_parameterised, lineage))
    return Fixture(
        _nunit_name(first.type.name, types), span, probe, probe_span, _cases(tests) if is_countable else None
    )


def _nunit_name(name: str, types: dict[str, list[Part]]) -> str:
    outer, _, own = name.rpartition(".")
    return f"{_nunit_name(outer, types)}+{own}" if outer in types else name


def _is_parameterised(part: Part) -> bool:
    return any(each.name.startswith("TestFixture") and each.arguments for each in part.type.head.attributes)


def _cases(tests: list[Member]) -> int | None:
    total = 0
    for test in tests:
        names = [each.name for each in test.attributes]
        has_values = any(parameter.attributes for parameter in test.parameters)
        if has_values or not set(names).isdisjoint(_ANY_CASES):
            return None
        if test.parameters and "TestCase" not in names:
            return None
        total += names.count("TestCase") or 1
    return total
