"""What a method returns, as far as its own body shows."""

import re
import zlib
from collections import Counter
from collections.abc import Iterator
from functools import cached_property

from msgspec.structs import replace
from tree_sitter import Node

from skillcheck.readers.csharp.model import Body, Result
from skillcheck.readers.csharp.parsing import File, operands
from skillcheck.readers.csharp.values import anonymous_members

_ANONYMOUS = "anonymous_object_creation_expression"
_ANONYMOUS_START = re.compile(rb"new\s*\{")
_DECLARATION = re.compile(rb"var\s+(\w+)\s*=")
_ASSIGNMENT_BACKWARDS = re.compile(rb"=(?<![=>]=)\s*+(?:\?\?\s*+)?(\w++)(?!\.)")
_TRANSPARENT = ("parenthesized_expression", "cast_expression", "arrow_expression_clause", "argument")
_HOLDS_STATEMENTS = ("block", "switch_body", "switch_section", "catch_clause", "finally_clause")
_KEEPS_ELEMENTS = {"ToArray", "ToList", "Take", "Skip", "Where", "OrderBy", "OrderByDescending", "ThenBy"}


def read_body(file: File, body: Node, item_type: re.Pattern[bytes]) -> Body:
    reader = _Reader(file, body)
    results = tuple(reader.results(body))
    span = (body.start_byte, body.end_byte)
    keys = {key for node in reader.unread_objects() for key in anonymous_members(file, node)}
    keys.update(key for each in reader.objects.values() for key in each.fields or ())
    item_types = {match[match.lastindex or 0].decode() for match in item_type.finditer(file.active, *span)}
    only_returns = body.type != "block" or [each.type for each in operands(body)] == ["return_statement"]
    code = file.data[span[0] : span[1]]
    digest = f"{zlib.crc32(code):08x}"
    return Body(results, tuple(sorted(keys)), tuple(sorted(item_types)), len(code), only_returns, digest)


class _Reader:
    def __init__(self, file: File, body: Node) -> None:
        self.file = file
        self.body = body
        self.objects: dict[int, Result] = {}
        self._following: set[str] = set()

    def results(self, body: Node) -> Iterator[Result]:
        for expression in self._returned(body) if body.type == "block" else [body]:
            yield from self._outcomes(expression)

    def unread_objects(self) -> Iterator[Node]:
        for match in _ANONYMOUS_START.finditer(self.file.active, self.body.start_byte, self.body.end_byte):
            if match.start() not in self.objects:
                node = self.body.descendant_for_byte_range(*match.span())
                if node and node.type == _ANONYMOUS:
                    yield node

    def _returned(self, statement: Node) -> Iterator[Node]:
        """Lambdas and local functions return for themselves, so only statements are entered."""
        find = self.file.active.find
        for child in statement.named_children:
            if find(b"return", child.start_byte, child.end_byte) < 0:
                continue
            kind = child.type
            if kind == "return_statement":
                yield from operands(child)
            elif kind in _HOLDS_STATEMENTS or (kind.endswith("_statement") and "function" not in kind):
                yield from self._returned(child)

    def _outcomes(self, node: Node) -> Iterator[Result]:
        kind = node.type
        if kind == _ANONYMOUS:
            yield self._object(node)
        elif kind in _TRANSPARENT:
            yield from self._outcomes(operands(node)[-1])
        elif kind == "conditional_expression":
            for branch in operands(node)[1:]:
                yield from self._outcomes(branch)
        elif kind == "binary_expression":
            for side in operands(node):
                yield from self._outcomes(side)
        elif kind == "invocation_expression":
            callee, arguments = operands(node)
            handler = _first_lambda_body(arguments)
            name = re.split(r"[<(]", self.file.text(callee), maxsplit=1)[0]
            yield Result(source="".join(name.split()), items=tuple(self.results(handler)) if handler else ())
        elif kind == "identifier":
            yield self._variable(self.file.text(node))
        elif kind == "member_access_expression":
            yield Result(source=self.file.text(node)[:80])
        elif kind not in ("null_literal", "throw_expression"):
            yield Result()

    def _object(self, node: Node) -> Result:
        start = node.start_byte
        if start not in self.objects:
            members = anonymous_members(self.file, node)
            self.objects[start] = Result({name: self._nested(value) for name, value in members.items()})
        return self.objects[start]

    def _nested(self, node: Node) -> Result | None:
        """The object that a field holds, or that each of its elements does."""
        kind = node.type
        if kind == _ANONYMOUS:
            return self._object(node)
        if kind == "identifier":
            return self._local(self.file.text(node))
        if kind != "invocation_expression":
            return None
        callee, arguments = operands(node)
        if callee.type != "member_access_expression":
            return None
        method = self.file.name(callee)
        if method in _KEEPS_ELEMENTS:
            return self._nested(operands(callee)[0])
        if method == "Select" and (selector := _first_lambda_body(arguments)):
            shapes = list(self.results(selector))
            return shapes[0] if len(shapes) == 1 and shapes[0].fields is not None else None
        return None

    def _local(self, name: str) -> Result | None:
        """A `var` keeps the anonymous type of its first value."""
        value = self._first_value(name)
        if not value or name in self._following:
            return None
        self._following.add(name)
        nested = self._nested(value)
        self._following.remove(name)
        return nested

    def _first_value(self, name: str) -> Node | None:
        spans = self._declared.get(name.encode(), ())
        declarator = self.body.descendant_for_byte_range(*spans[0]) if len(spans) == 1 else None
        return operands(declarator)[-1] if declarator and declarator.type == "variable_declarator" else None

    @cached_property
    def _declared(self) -> dict[bytes, list[tuple[int, int]]]:
        spans: dict[bytes, list[tuple[int, int]]] = {}
        for match in _DECLARATION.finditer(self.file.active, *self.body.byte_range):
            spans.setdefault(match[1], []).append((match.start(1), match.end()))
        return spans

    @cached_property
    def _assignments(self) -> Counter[bytes]:
        """Read backwards, so that the pattern starts with a literal."""
        code = self.file.active[self.body.start_byte : self.body.end_byte]
        return Counter(name[::-1] for name in _ASSIGNMENT_BACKWARDS.findall(code[::-1]))

    def _variable(self, name: str) -> Result:
        """A variable that is set once, to an object or to what a call gives, stands for that."""
        value = self._first_value(name)
        if not value or value.type not in (_ANONYMOUS, "invocation_expression"):
            return Result(variable=name)
        if self._assignments[name.encode()] != 1 or name in self._following:
            return Result(variable=name)
        self._following.add(name)
        result = next(self._outcomes(value))
        self._following.remove(name)
        return replace(result, variable=name)


def _first_lambda_body(arguments: Node) -> Node | None:
    for argument in operands(arguments):
        value = operands(argument)[-1]
        if value.type == "lambda_expression":
            return value.child_by_field_name("body")
        if value.type == "identifier" and argument.prev_named_sibling:
            return None  # a method group; a lambda after it has another job
    return None
