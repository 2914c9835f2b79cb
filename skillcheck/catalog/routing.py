"""What a tool has beyond its signature: its result, its batch items, its mode, and whether it is a stub."""

import re
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from skillcheck.catalog.code import Code
from skillcheck.catalog.declarations import Declaration
from skillcheck.catalog.parameters import opened, parameter_of
from skillcheck.config.schema import Config
from skillcheck.model.tools import Parameter, Routing, Shape, Tool
from skillcheck.readers.csharp.model import Member, Result

# A result, with the method that returns it. None is out of sight.
_Returned = tuple[Member, Result | None]

_DEEPEST_SHAPE = 8


class Routings:
    def __init__(self, config: Config, code: Code, paths: list[str]) -> None:
        """`paths` are the files that declare tools."""
        self._config = config
        self._code = code
        self._results = _Results(config, code, paths)

    def routed(self, declaration: Declaration, tool: Tool) -> Tool:
        config, results, member = self._config, self._results, declaration.member
        routing = Routing(
            _extra_arguments(config, tool),
            _items(self._code, declaration),
            results.shape_of(member),
            member.body.keys,
            tuple(each.source for each in member.body.results if each.source and results.is_failure(each)),
            next(iter(tool.words(config.modes.property)), config.modes.default),
            _forbidden_by(config, tool),
        )
        origin = replace(tool.origin, is_stub=True) if results.is_stub(member) else tool.origin
        return replace(tool, routing=routing, origin=origin)


def _extra_arguments(config: Config, tool: Tool) -> tuple[str, ...]:
    return tuple(
        name
        for name, rule in config.router.injected.items()
        if tool.parameter(rule.needs) and any(map(tool.parameter, rule.with_any))
    )


def _items(code: Code, declaration: Declaration) -> tuple[Parameter, ...]:
    types = declaration.member.body.item_types
    variables = opened(code, code.one_type(types[0], declaration.scope)) if len(types) == 1 else None
    return tuple(parameter_of(code, variable, scope, opens=False) for variable, scope in variables or ())


def _forbidden_by(config: Config, tool: Tool) -> str:
    for argument, word in config.modes.forbidden_when.items():
        if argument in tool.origin.properties and word.lower() in map(str.lower, tool.words(argument)):
            return f"{argument} = {word}"
    return ""


class _Results:
    def __init__(self, config: Config, code: Code, paths: list[str]) -> None:
        self._settings = config.results
        self._code = code
        self._paths = paths
        self._failure = re.compile(config.results.failures)
        self._is_failure_name: dict[str, bool] = {}
        self._methods: dict[str, Member | None] = {}

    def _method(self, called: str) -> Member | None:
        """None where there are overloads, since a call does not show which it means."""
        if called not in self._methods:
            paths = [path for path in self._code.declaring(called.rpartition(".")[0]) if path in self._paths]
            members = [each for path in paths for each in self._code.source(path).members]
            found = [each for each in members if _qualified(each, each.name) == called]
            self._methods[called] = found[0] if len(found) == 1 else None
        return self._methods[called]

    def is_failure(self, result: Result) -> bool:
        if result.fields is not None:
            return "error" in result.fields
        return self._names_a_failure(result.source) or self._names_a_failure(result.variable)

    def _names_a_failure(self, name: str) -> bool:
        if name not in self._is_failure_name:
            self._is_failure_name[name] = bool(self._failure.search(name))
        return self._is_failure_name[name]

    def is_stub(self, member: Member) -> bool:
        """It only fails, or it is one bare `return` for when a package is missing."""
        body, condition = member.body, member.condition
        if not condition:
            return False
        if body.results and all(map(self.is_failure, body.results)):
            return True
        is_about_unity_itself = "UNITY_" in condition.replace("COM_UNITY_", "")
        return body.only_returns and condition.startswith("!") and not is_about_unity_itself

    def shape_of(self, member: Member) -> Shape | None:
        return self._merged([(member, result) for result in member.body.results], 0)

    def _merged(self, returned: list[_Returned], depth: int) -> Shape | None:
        """Every field that any of the results has; None if one of them is out of sight."""
        values: dict[str, list[_Returned]] = {}
        for member, result in self._followed(returned, set()):
            fields = self._fields(result) if result and depth <= _DEEPEST_SHAPE else None
            if fields is None:
                return None
            for name, inner in fields:
                values.setdefault(name, []).append((member, inner))
        if values.keys() <= {"error"}:
            return None
        return Shape(
            {name: self._merged(inner, depth + 1) if inner[0][1] else None for name, inner in values.items()}
        )

    def _fields(self, result: Result) -> Iterable[tuple[str, Result | None]] | None:
        settings = self._settings
        if result.fields is not None:
            return result.fields.items()
        if settings.batch_call and result.source.endswith(settings.batch_call):
            items = [(settings.batch_items, each) for each in result.items or [None]]
            return [*((name, None) for name in settings.batch_fields), *items]
        return () if self.is_failure(result) else None

    def _followed(self, returned: list[_Returned], seen: set[str]) -> Iterator[_Returned]:
        """A tool that returns what another tool does has that one's results."""
        for member, result in returned:
            called = _qualified(member, result.source) if result and result.source else ""
            other = self._method(called) if called else None
            if other is None:
                yield member, result
            elif called not in seen:
                seen.add(called)
                yield from self._followed([(other, each) for each in other.body.results], seen)


def _qualified(caller: Member, method: str) -> str:
    return method if "." in method else f"{caller.owner.rpartition('.')[2]}.{method}"
