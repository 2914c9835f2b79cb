"""The head of one declaration: its attributes, modifiers, parameters and comment."""

from collections.abc import Iterator

from tree_sitter import Node

from skillcheck.model.tools import Value
from skillcheck.readers.csharp.attributes import plain_attribute
from skillcheck.readers.csharp.comments import comment_above
from skillcheck.readers.csharp.model import Attribute, Body, Member, Variable
from skillcheck.readers.csharp.parsing import TYPES, File, operands
from skillcheck.readers.csharp.values import value_of

METHODS = ("method_declaration", "local_function_statement", "lambda_expression")


class Members:
    def __init__(self, file: File, aliases: dict[str, str]) -> None:
        self._file = file
        self._aliases = aliases
        # By their text, since one file's attributes say much the same again and again.
        self._arguments: dict[str, tuple[str, Value]] = {}

    def member(self, owner: str, node: Node, body: Body) -> Member:
        file = self._file
        name = node.child_by_field_name("name")
        comment = comment_above(file.data, node.start_byte)
        return Member(
            "type" if node.type in TYPES else "method" if node.type in METHODS else "other",
            owner,
            file.name(node),
            *file.position(name or node),
            file.condition(node),
            self.attributes(node),
            tuple(file.modifiers(node)),
            comment.summary,
            tuple(self.parameters(node, comment.parameters)),
            file.text(node.child_by_field_name("returns") or node.child_by_field_name("type")),
            body,
        )

    def attributes(self, node: Node) -> tuple[Attribute, ...]:
        lists = [child for child in node.named_children if child.type == "attribute_list"]
        return tuple(
            self._attribute(each) for one in lists for each in one.named_children if each.type == "attribute"
        )

    def _attribute(self, node: Node) -> Attribute:
        file = self._file
        arguments: dict[str, Value] = {}
        last = operands(node)[-1]
        if last.type == "attribute_argument_list":
            for number, argument in enumerate(operands(last)):
                key, value = self._argument(argument)
                arguments[key or str(number)] = value
        name = plain_attribute(file.name(node))
        return Attribute(self._aliases.get(name, name), arguments, *file.position(node))

    def _argument(self, node: Node) -> tuple[str, Value]:
        text = self._file.text(node)
        if text not in self._arguments:
            parts = operands(node)
            if parts[0].type == "assignment_expression":
                parts = operands(parts[0])
            name = self._file.text(parts[0]).removeprefix("@") if len(parts) > 1 else ""
            self._arguments[text] = name, value_of(self._file, parts[-1])
        return self._arguments[text]

    def parameters(self, node: Node, summaries: dict[str, str]) -> Iterator[Variable]:
        listed = node.child_by_field_name("parameters")
        if listed is None:  # a record's, which has no field name
            listed = next((each for each in node.named_children if each.type == "parameter_list"), None)
        if listed is None:
            return
        for child in listed.named_children:
            if child.type == "parameter":
                yield self._parameter(child, summaries)
            elif (
                child.type == "identifier" and child.next_sibling and child.next_sibling.type != "identifier"
            ):
                yield self._params(listed, child, summaries)

    def _parameter(self, node: Node, summaries: dict[str, str]) -> Variable:
        file = self._file
        parts = operands(node)
        name = node.child_by_field_name("name") or parts[-1]
        text = file.text(name).removeprefix("@")
        has_default = parts[-1] != name
        return Variable(
            text,
            " ".join(file.text(node.child_by_field_name("type")).split()),
            *file.position(name),
            "parameter",
            file.text(parts[-1]) if has_default else None,
            value_of(file, parts[-1]) if has_default else None,
            self.attributes(node) if parts[0].type == "attribute_list" else (),
            summaries.get(text, ""),
        )

    def _params(self, listed: Node, name: Node, summaries: dict[str, str]) -> Variable:
        """The grammar leaves the pieces of a `params` parameter loose in the list."""
        file = self._file
        text = file.text(name).removeprefix("@")
        kind = file.text(name.prev_named_sibling)
        return Variable(
            text,
            kind,
            *file.position(name),
            "params",
            None,
            None,
            self.attributes(listed),
            summaries.get(text, ""),
        )
