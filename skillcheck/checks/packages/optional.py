"""How modules behave without their optional package: stubs, answers and declared requirements."""

from collections.abc import Iterator

from skillcheck.analysis.files import Files
from skillcheck.catalog.model import Catalog
from skillcheck.catalog.sources import ToolSources
from skillcheck.checks.packages import rules
from skillcheck.checks.registry import Results, check
from skillcheck.config.schema import Config
from skillcheck.model.names import fold
from skillcheck.model.patterns import pattern
from skillcheck.model.phrases import ticked
from skillcheck.model.spans import Span
from skillcheck.model.tools import Parameter, Tool
from skillcheck.readers.csharp.conditions import implies

_STATIC_MEMBER = pattern(r"([A-Z]\w*)\s*\.\s*(\w+)")


@check(rules.STUB_MISMATCH)
def twins(catalog: Catalog, config: Config) -> Results:
    # For each file, the conditions under which its twins are compiled.
    halves: set[tuple[str, str]] = set()
    for real in catalog.tools if config.optional.twin_properties else ():
        for stub in (each for each in catalog.repeats_of(real) if _is_stub_of(each, real)):
            halves.update((each.origin.span.path, each.origin.condition) for each in (stub, real))
            for what, fault in _differences(stub, real, config):
                related = [real.origin.span.labelled("the real one is")]
                message = f"the stub of {real.name} {fault}"
                yield rules.STUB_MISMATCH.at(
                    stub.origin.span,
                    message,
                    "make the stub match",
                    subject=real.name,
                    about=what,
                    related=related,
                )
    for tool in catalog.tools:
        origin = tool.origin
        if (origin.span.path, origin.condition) in halves and not catalog.repeats_of(tool):
            message = f"{tool.name} is declared only under `#if {origin.condition}`, unlike those around it"
            yield rules.STUB_MISMATCH.at(
                origin.span, message, "add its twin in the other branch", subject=tool.name, about="half"
            )


def _is_stub_of(stub: Tool, real: Tool) -> bool:
    """Two real methods, one for each version of Unity or of a package, may differ."""
    first, second = stub.origin.condition, real.origin.condition
    return stub.origin.is_stub and not implies(first, second) and not implies(second, first)


def _differences(stub: Tool, real: Tool, config: Config) -> Iterator[tuple[str, str]]:
    if stub.name != real.name:
        yield "name", f"is spelt {stub.name}"
    if faults := list(_parameter_faults(stub, real)):
        yield "parameters", "has other parameters: it " + "; it ".join(faults)
    for name in config.optional.twin_properties:
        stubs, reals = (_property(each, name, config) for each in (stub, real))
        if stubs != reals:
            yield name, f"has {name} = {stubs}, not {reals}"


def _property(tool: Tool, name: str, config: Config) -> str:
    if name == config.modes.property:
        return tool.routing.mode
    return " | ".join(sorted(tool.words(name))) or "nothing"


def _parameter_faults(stub: Tool, real: Tool) -> Iterator[str]:
    pairs = [(each, stub.parameter(each.name)) for each in real.parameters or ()]
    if lacking := [each.name for each, twin in pairs if not twin]:
        yield f"lacks {ticked(lacking)}"
    if extra := [each.name for each in stub.parameters or () if not real.parameter(each.name)]:
        yield f"adds {ticked(extra)}"
    if changed := [each.name for each, twin in pairs if twin and _signature(twin) != _signature(each)]:
        yield f"declares otherwise {ticked(changed)}"


def _signature(parameter: Parameter) -> object:
    value = parameter.default_value
    return parameter.type, float(value.text) if value and value.kind == "number" else value


def _by_module(catalog: Catalog, names: tuple[str, ...]) -> dict[str, list[Tool]]:
    wanted = set(map(fold, names))
    found: dict[str, list[Tool]] = {}
    for tool in (*catalog.tools, *catalog.repeats):
        if tool.category and fold(tool.category) in wanted:
            found.setdefault(tool.category, []).append(tool)
    return found


@check(rules.REQUIRES_PACKAGES_FORBIDDEN)
def reflected_modules(catalog: Catalog, config: Config) -> Results:
    key = config.optional.packages_property
    for module, tools in _by_module(catalog, config.optional.reflection_only).items():
        for tool in (each for each in tools if each.words(key)):
            message = f"{tool.name} declares {key}, but {module} is detected by reflection"
            yield rules.REQUIRES_PACKAGES_FORBIDDEN.at(
                tool.origin.span, message, f"remove {key}", subject=tool.name
            )


@check(rules.NO_MISSING_PACKAGE_ANSWER)
def missing_package_answers(catalog: Catalog, sources: ToolSources, files: Files, config: Config) -> Results:
    answers = config.optional.answers
    for module, tools in _by_module(catalog, config.optional.modules).items():
        if answers and not _answers(tools, sources, files, answers):
            message = f"nothing in the optional module {module} says that its package is missing"
            span = Span(tools[0].origin.span.path)
            yield rules.NO_MISSING_PACKAGE_ANSWER.at(
                span, message, f"return {answers[0]} when it is", subject=module
            )


def _answers(tools: list[Tool], sources: ToolSources, files: Files, answers: tuple[str, ...]) -> bool:
    def answering(class_name: str) -> set[str]:
        return {
            use.member
            for path in sources.code.declaring(class_name)
            for use in sources.uses(path)
            if use.word.text in answers
        }

    def calls_an_answer(code: str) -> bool:
        return any(
            member in answering(holder) for holder, member in dict.fromkeys(_STATIC_MEMBER.findall(code))
        )

    classes = sorted({tool.origin.class_name for tool in tools})
    if any(map(answering, classes)):
        return True
    # What the tools return is the likeliest place, and saves parsing every class that they use.
    if calls_an_answer("\n".join(call for tool in tools for call in tool.routing.failures)):
        return True
    return any(calls_an_answer(files.text(path)) for name in classes for path in sources.code.declaring(name))
