"""The types of one C# file, and the members that carry the wanted attributes."""

import re
from collections.abc import Iterator

from msgspec.structs import replace
from tree_sitter import Node

from skillcheck.former.readers.csharp.attributes import plain_attribute
from skillcheck.former.readers.csharp.model import (
    Body,
    Declaration,
    Parameter,
    Source,
    Type,
    Use,
    Value,
    Wanted,
)
from skillcheck.former.readers.csharp.parsing import TYPES, File, operands
from skillcheck.former.readers.csharp.results import read_body
from skillcheck.former.readers.csharp.values import value_of

_MEMBERS = ("method_declaration", "field_declaration", "property_declaration", "constructor_declaration")


def read(data: bytes, wanted: Wanted) -> Source:
    file = File(data)
    reader = _Reader(file, wanted)
    for root in file.variants():
        for name, node in file.types(root):
            reader.read_type(name, node)
        reader.read_uses(root)
    return Source(
        tuple(each for _, each in sorted(reader.declarations.items())),
        tuple(reader.types.values()),
        file.static_imports(),
        tuple(each for _, each in sorted(reader.uses.items())),
        file.error,
    )


class _Reader:
    """Gathers the variants of a file. What they share has the same offset in each."""

    def __init__(self, file: File, wanted: Wanted) -> None:
        self.file = file
        self.wanted = wanted
        self.item_type = re.compile(wanted.item_type.encode())
        self.declarations: dict[int, Declaration] = {}
        self.types: dict[str, Type] = {}
        self.uses: dict[int, Use] = {}
        # By their text, since one file's attributes say much the same again and again.
        self._known_arguments: dict[str, tuple[str, Value]] = {}
        lower = file.data.lower() if wanted.phrases else b""
        self._watched = [(word, at) for word in wanted.phrases for at in _offsets(word.lower(), lower)]
        self._watched += [(word, at) for word in wanted.identifiers for at in _offsets(word, file.data)]

    def read_type(self, name: str, node: Node) -> None:
        file = self.file
        bases = [base for each in node.children if each.type == "base_list" for base in operands(each)]
        facts = self.types.setdefault(
            name,
            Type(
                name,
                _line(node),
                tuple(map(file.text, bases)),
                "abstract" in file.modifiers(node),
                node.type == "enum_declaration",
                {},
                {},
            ),
        )
        self._read_attributed(name, node)
        body = node.child_by_field_name("body")
        for member in body.named_children if body else ():
            kind = member.type
            if kind == "method_declaration":
                self._read_attributed(name, member)
                if (block := member.child_by_field_name("body")) and block.type == "block":
                    file.leave_out(*block.byte_range)
            elif kind == "enum_member_declaration":
                facts.values.setdefault(file.name(member), (Value("name", file.name(member)), _line(member)))
            elif kind in ("field_declaration", "property_declaration"):
                self._read_data_member(facts, member)

    def _read_data_member(self, facts: Type, member: Node) -> None:
        file = self.file
        modifiers = file.modifiers(member)
        typed = next((each for each in member.children if each.type == "variable_declaration"), member)
        named = [each for each in typed.children if each.type == "variable_declarator"] or [member]
        for each in named:
            initial = each.child_by_field_name("value") or (operands(each)[1:] if each != member else None)
            if initial and ("const" in modifiers or self.wanted.initial_values):
                value = value_of(file, initial[-1] if isinstance(initial, list) else initial)
                facts.values.setdefault(file.name(each), (value, _line(each)))
            if "public" in modifiers and "const" not in modifiers and "static" not in modifiers:
                renamed = (self._arguments(a).get("0") for n, a in self._attributes(member) if "Json" in n)
                name = next((value.text for value in renamed if value and value.kind == "string"), None)
                facts.settable[name or file.name(each)] = file.text(typed.child_by_field_name("type"))

    def _attributes(self, member: Node) -> Iterator[tuple[str, Node]]:
        for child in member.named_children:
            if child.type == "attribute_list":
                for attribute in child.named_children:
                    if attribute.type == "attribute":
                        yield plain_attribute(self.file.name(attribute)), attribute

    def _read_attributed(self, owner: str, member: Node) -> None:
        file = self.file
        attributes = list(self._attributes(member))
        for name, attribute in attributes:
            if name not in self.wanted.attributes:
                continue
            code = member.child_by_field_name("body") if member.type not in TYPES else None
            body = read_body(file, code, self.item_type) if code else Body()
            if earlier := self.declarations.get(attribute.start_byte):
                self.declarations[attribute.start_byte] = self._with_variant(earlier, attribute, member, body)
                continue
            others = ((other, self._arguments(node).get("0")) for other, node in attributes if other != name)
            self.declarations[attribute.start_byte] = Declaration(
                name,
                self._arguments(attribute),
                owner,
                file.name(member),
                *file.position(attribute),
                file.condition(attribute),
                self._parameters(member),
                body,
                file.text(member.child_by_field_name("returns")) == "void",
                file.is_static(member),
                {other: value for other, value in others if value},
            )

    def _with_variant(self, earlier: Declaration, attribute: Node, member: Node, body: Body) -> Declaration:
        """What a member takes or returns under any symbols counts."""
        known = {parameter.name for parameter in earlier.parameters}
        listed = member.child_by_field_name("parameters")
        may_differ = listed and self.file.varies(attribute.start_byte, listed.end_byte)
        again = self._parameters(member) if may_differ else ()
        more = tuple(parameter for parameter in again if parameter.name not in known)
        merged = replace(
            earlier.body,
            results=earlier.body.results + body.results,
            keys=tuple(sorted({*earlier.body.keys, *body.keys})),
            item_types=tuple(sorted({*earlier.body.item_types, *body.item_types})),
        )
        return replace(earlier, parameters=earlier.parameters + more, body=merged)

    def _arguments(self, attribute: Node) -> dict[str, Value]:
        arguments: dict[str, Value] = {}
        last = operands(attribute)[-1]
        for number, argument in enumerate(operands(last) if last.type == "attribute_argument_list" else ()):
            if (text := self.file.text(argument)) not in self._known_arguments:
                self._known_arguments[text] = self._argument(argument)
            name, value = self._known_arguments[text]
            arguments[name or str(number)] = value
        return arguments

    def _argument(self, argument: Node) -> tuple[str, Value]:
        parts = operands(argument)
        if parts[0].type == "assignment_expression":
            parts = operands(parts[0])
        name = self.file.text(parts[0]).removeprefix("@") if len(parts) > 1 else ""
        return name, value_of(self.file, parts[-1])

    def _parameters(self, member: Node) -> tuple[Parameter, ...]:
        file = self.file
        listed = member.child_by_field_name("parameters")
        parameters = []
        for node in listed.named_children if listed else ():
            if node.type == "parameter":
                name, kind = node.child_by_field_name("name"), node.child_by_field_name("type")
                last = operands(node)[-1]
            elif node.type == "identifier":  # the grammar leaves a `params` parameter unwrapped
                name, kind, last = node, node.prev_named_sibling, node
            else:
                continue
            parameter = (file.text(name).removeprefix("@"), " ".join(file.text(kind).split()), _line(node))
            default = (None, None) if last == name else (file.text(last), value_of(file, last))
            parameters.append(Parameter(*parameter, *default))
        return tuple(parameters)

    def read_uses(self, root: Node) -> None:
        for word, at in self._watched:
            node = None if at in self.uses else root.descendant_for_byte_range(at, at + len(word.encode()))
            if node and (use := self._use(word, node)):
                self.uses[at] = use

    def _use(self, word: str, node: Node) -> Use | None:
        in_string = "string" in node.type
        if not in_string and (node.type != "identifier" or self.file.text(node) != word):
            return None
        member: Node | None = node
        while member and member.type not in _MEMBERS:
            if member.type == "attribute" and in_string:
                return None
            member = member.parent
        name = self.file.name(member) if member else ""
        return Use(word, name, in_string, *self.file.position(node), self.file.condition(node))


def _offsets(word: str, data: bytes) -> Iterator[int]:
    at = -1
    while (at := data.find(word.encode(), at + 1)) >= 0:
        yield at


def _line(node: Node) -> int:
    return (node.child_by_field_name("name") or node).start_point[0] + 1
