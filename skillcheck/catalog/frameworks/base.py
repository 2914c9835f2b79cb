"""What a framework decides: a tool's name, which parameters the agent sees, and what its host drops."""

from collections.abc import Iterator

from msgspec.structs import replace

from skillcheck.analysis import Analysis
from skillcheck.catalog.code import Code, Scope, plain_type
from skillcheck.catalog.declarations import Declaration, argument
from skillcheck.catalog.model import Flaw
from skillcheck.catalog.parameters import attribute_value, parameter_of
from skillcheck.config import schema
from skillcheck.model.names import in_case
from skillcheck.model.tools import NULL, Parameter, Tool, Value
from skillcheck.readers.csharp.attributes import plain_attribute
from skillcheck.readers.csharp.model import Variable

Scoped = tuple[Variable, Scope]


class Framework:
    id: schema.FrameworkId
    title = ""
    # It is detected where code uses the attribute from the namespace.
    attribute = ""
    namespace = ""
    name_keys: tuple[str, ...] = ("0", "name", "Name", "member")
    description_keys: tuple[str, ...] = ("Description", "description")
    name_in_any_case = False
    arguments_in_any_case = False
    injected: tuple[str, ...] = ("CancellationToken",)
    # Whether names belong to the class that declares them, as against the whole project.
    names_belong_to_classes = False

    def __init__(self, analysis: Analysis, code: Code, source: schema.Source) -> None:
        self.analysis = analysis
        self.code = code
        self.source = source

    def name(self, declaration: Declaration) -> Value:
        keys = self.name_keys if self.source.name is None else self.source.name
        if declaration.is_provided:
            declaration = replace(declaration, attribute=None)
        if given := argument(self.code, declaration, keys):
            return given
        if "member" in keys or (self.attribute and "member" in self.name_keys):
            return Value("string", self.name_from_member(declaration))
        return NULL

    def name_from_member(self, declaration: Declaration) -> str:
        name = declaration.member.name
        name = name.removesuffix(self.source.member_suffix) or name
        if self.source.member_case in (None, "keep"):
            return name
        return in_case(name.removesuffix("Async") or name, self.source.member_case or "keep")

    def description(self, declaration: Declaration) -> str | None:
        """None where there is one, but it is not a constant."""
        keys = self.description_keys if self.source.description is None else self.source.description
        if declaration.is_provided:
            declaration = replace(declaration, attribute=None)
        given = argument(self.code, declaration, keys)
        if given is None:
            return declaration.member.summary
        return given.text if given.kind == "string" else None

    def parameters(self, declaration: Declaration) -> tuple[Parameter, ...] | None:
        variables = self.variables(declaration)
        if variables is None:
            return None
        return tuple(self.parameter(declaration, *each) for each in variables if not self.is_injected(*each))

    def variables(self, declaration: Declaration) -> list[Scoped] | None:
        """None where they are out of sight."""
        if declaration.member.kind != "method":
            return None
        return [(each, declaration.scope) for each in declaration.member.parameters]

    def is_injected(self, variable: Variable, scope: Scope) -> bool:
        marks = {plain_type(variable.type), *(each.name for each in variable.attributes)}
        return not marks.isdisjoint((*self.injected, *map(plain_attribute, self.source.injected)))

    def parameter(self, declaration: Declaration, variable: Variable, scope: Scope) -> Parameter:
        parameter = parameter_of(self.code, variable, scope)
        renaming = map(plain_attribute, self.source.parameter_name)
        renamed = attribute_value(self.code, variable, scope, renaming, "Name", "name", "0")
        name = (renamed and renamed.string) or in_case(parameter.name, self.source.parameter_case)
        return parameter if name == parameter.name else replace(parameter, name=name)

    def flaws(self, declaration: Declaration, tool: Tool) -> Iterator[Flaw]:
        yield from ()
