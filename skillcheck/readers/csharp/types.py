"""One type: its constants, and the variables that JSON can set."""

from collections.abc import Iterator
from typing import Literal

from tree_sitter import Node

from skillcheck.model.tools import Value
from skillcheck.readers.csharp.comments import comment_above
from skillcheck.readers.csharp.members import Members
from skillcheck.readers.csharp.model import Body, Constant, Type, Variable
from skillcheck.readers.csharp.parsing import File, operands
from skillcheck.readers.csharp.schemas import variables_in
from skillcheck.readers.csharp.values import is_collection, value_of


def read_type(file: File, members: Members, name: str, node: Node, *, collections: bool) -> Type:
    reader = _Reader(file, members, collections)
    body = node.child_by_field_name("body")
    for member in body.named_children if body else ():
        reader.read(member)
    bases = []
    for base in _bases(node):
        if base.type == "argument_list":
            reader.read_base_arguments(base)
        else:
            bases.append("".join(file.text(base).split()))
    head = members.member(name, node, Body())
    keyword = node.type.removesuffix("_declaration")
    variables = tuple(reader.variables)
    return Type(head, keyword, tuple(bases), reader.values, variables, reader.base_arguments, reader.schemas)


def _bases(node: Node) -> Iterator[Node]:
    for listed in node.children:
        for base in operands(listed) if listed.type == "base_list" else ():
            yield from operands(base) if base.type == "primary_constructor_base_type" else [base]


class _Reader:
    def __init__(self, file: File, members: Members, collections: bool) -> None:
        self._file = file
        self._members = members
        self._collections = collections
        self.values: dict[str, Constant] = {}
        self.variables: list[Variable] = []
        self.base_arguments: tuple[Value, ...] = ()
        self.schemas: dict[str, tuple[Variable, ...]] = {}

    def read(self, member: Node) -> None:
        kind = member.type
        if kind == "enum_member_declaration":
            name = self._file.name(member)
            self.values[name] = Constant(Value("name", name), _line(member))
        elif kind == "field_declaration":
            self._read_fields(member)
        elif kind == "property_declaration":
            self._read_variable(member, member, member, _value_of_property(member))
        elif kind == "constructor_declaration":
            self._read_constructor(member)
        elif kind == "method_declaration" and _may_be_a_schema(name := self._file.name(member)):
            self._read_schema(name, _only_result(member.child_by_field_name("body")))

    def read_base_arguments(self, arguments: Node) -> None:
        self.base_arguments = tuple(value_of(self._file, each) for each in operands(arguments))

    def _read_fields(self, member: Node) -> None:
        for declaration in member.children:
            if declaration.type != "variable_declaration":
                continue
            for declarator in declaration.children:
                if declarator.type == "variable_declarator":
                    _, *initial = operands(declarator)
                    self._read_variable(member, declaration, declarator, initial[-1] if initial else None)

    def _read_variable(self, member: Node, typed: Node, named: Node, initial: Node | None) -> None:
        file = self._file
        name = file.name(named)
        if _may_be_a_schema(name):
            self._read_schema(name, initial)
        value = None
        if initial and (self._collections or not is_collection(initial)):
            value = value_of(file, initial)
            self.values.setdefault(name, Constant(value, _line(named)))
        modifiers = file.modifiers(member)
        if "public" not in modifiers or "const" in modifiers or "static" in modifiers:
            return
        variable = Variable(
            name,
            file.text(typed.child_by_field_name("type")),
            *file.position(named.child_by_field_name("name") or named),
            self._kind(member),
            file.text(initial) if value else None,
            value,
            self._members.attributes(member),
            comment_above(file.data, member.start_byte).summary,
            "required" in modifiers,
        )
        self.variables.append(variable)

    def _read_schema(self, name: str, code: Node | None) -> None:
        variables = variables_in(self._file, code) if code else None
        if variables is not None:
            self.schemas[name] = variables

    def _kind(self, member: Node) -> Literal["field", "property", "read-only"]:
        if member.type == "field_declaration":
            return "field"
        for accessor in _accessors(member):
            if self._file.name(accessor) != "get" and not self._file.modifiers(accessor):
                return "property"
        return "read-only"

    def _read_constructor(self, member: Node) -> None:
        for child in member.children:
            if child.type == "constructor_initializer" and self._file.text(child).lstrip(": \n").startswith(
                "base"
            ):
                self.read_base_arguments(operands(child)[-1])
        body = member.child_by_field_name("body")
        for statement in operands(body) if body else ():
            assignment = operands(statement)[0] if statement.type == "expression_statement" else statement
            target, value = (assignment.child_by_field_name(side) for side in ("left", "right"))
            if assignment.type == "assignment_expression" and target and value and not is_collection(value):
                name = self._file.text(target).removeprefix("this.")
                self.values.setdefault(name, Constant(value_of(self._file, value), _line(assignment)))


def _accessors(member: Node) -> list[Node]:
    accessors = member.child_by_field_name("accessors")
    return operands(accessors) if accessors else []


def _value_of_property(member: Node) -> Node | None:
    """After `=` or `=>`, or all that its getter returns."""
    if value := member.child_by_field_name("value"):
        return value
    for accessor in _accessors(member)[:1]:
        return _only_result(accessor.child_by_field_name("body"))
    return None


def _only_result(body: Node | None) -> Node | None:
    if body and body.type != "block":
        return body
    statements = operands(body) if body else []
    if [each.type for each in statements] == ["return_statement"]:
        return next(iter(operands(statements[0])), None)
    return None


def _may_be_a_schema(name: str) -> bool:
    lower = name.lower()
    return ("schema" in lower or "parameters" in lower) and "output" not in lower


def _line(node: Node) -> int:
    return (node.child_by_field_name("name") or node).start_point[0] + 1
