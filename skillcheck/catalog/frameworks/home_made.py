"""A framework that only the configuration describes."""

from msgspec.structs import replace

from skillcheck.catalog.code import Scope
from skillcheck.catalog.declarations import Declaration, own_parts
from skillcheck.catalog.frameworks.base import Framework, Scoped
from skillcheck.catalog.parameters import is_free_form, opened, type_arguments
from skillcheck.model.tools import Parameter
from skillcheck.readers.csharp.model import Variable


class HomeMade(Framework):
    id = "home-made"
    # Nothing is known of how it matches names, so the lenient way is assumed.
    name_in_any_case = True
    arguments_in_any_case = True

    def variables(self, declaration: Declaration) -> list[Scoped] | None:
        for place in self.source.schema:
            found = self._schema_at(declaration, place)
            if found is not None:
                return found
        return self._unless_free_form(super().variables(declaration))

    def _unless_free_form(self, variables: list[Scoped] | None) -> list[Scoped] | None:
        """A lone JObject holds all the arguments, whatever they are."""
        seen = [each for each in variables or () if not self.is_injected(*each)]
        return None if len(seen) == 1 and is_free_form(seen[0][0]) else variables

    def _schema_at(self, declaration: Declaration, place: str) -> list[Scoped] | None:
        code, scope = self.code, declaration.scope
        if place == "type-argument":
            bases = [base for part in own_parts(code, declaration) for base in part.type.bases]
            arguments = [each for base in bases for each in type_arguments(base)]
            return opened(code, code.one_type(arguments[0], scope)) if arguments else None
        if place == "parameter":
            seen = [each for each in declaration.member.parameters if not self.is_injected(each, scope)]
            return opened(code, code.one_type(seen[0].type, scope)) if len(seen) == 1 else None
        return self._schema_in_member(declaration, place) if declaration.member.kind == "type" else None

    def _schema_in_member(self, declaration: Declaration, place: str) -> list[Scoped] | None:
        """The member of this name spells out a JSON schema, is a nested class, or is the handler."""
        code, scope = self.code, declaration.scope
        for part in own_parts(code, declaration):
            if place in part.type.schemas:
                return [(each, part.scope) for each in part.type.schemas[place]]
        if nested := [
            each for each in code.parts(place, declaration.path) if each.type.name == f"{scope.owner}.{place}"
        ]:
            return opened(code, nested)
        for member in code.source(declaration.path).members:
            if (member.kind, member.owner, member.name) == ("method", scope.owner, place):
                return self._unless_free_form([(each, scope) for each in member.parameters])
        return None

    def parameter(self, declaration: Declaration, variable: Variable, scope: Scope) -> Parameter:
        """Whether a call may leave out what can be null is up to the framework."""
        parameter = super().parameter(declaration, variable, scope)
        is_nullable = variable.kind == "parameter" and variable.type.endswith("?")
        return replace(parameter, required_because="") if is_nullable else parameter
