"""A router that binds a JSON body to a method by reflection, as that of Unity-Skills does."""

from msgspec.structs import replace

from skillcheck.catalog.code import Scope
from skillcheck.catalog.declarations import Declaration, argument
from skillcheck.catalog.frameworks.base import Framework
from skillcheck.model.tools import Parameter
from skillcheck.readers.csharp.model import Variable

_VALUE_TYPES = frozenset(
    ["int", "long", "uint", "ulong", "short", "ushort", "byte", "float", "double", "decimal", "bool"]
)


class Router(Framework):
    id = "router"
    name_in_any_case = True
    arguments_in_any_case = True

    def parameter(self, declaration: Declaration, variable: Variable, scope: Scope) -> Parameter:
        parameter = super().parameter(declaration, variable, scope)
        because = self._required_because(declaration, parameter)
        return (
            parameter
            if because == parameter.required_because
            else replace(parameter, required_because=because)
        )

    def _required_because(self, declaration: Declaration, parameter: Parameter) -> str:
        """The router hands null to whatever can take it."""
        given = declaration.attribute.arguments if declaration.attribute else {}
        for key in self.analysis.config.router.required_by:
            listed = argument(self.code, declaration, [key]) if key in given else None
            if listed and parameter.name.lower() in map(str.lower, listed.words):
                return f"{key} names it"
        if parameter.default is None and parameter.type in _VALUE_TYPES:
            return f"its type is {parameter.type}, and it has no default"
        return ""
