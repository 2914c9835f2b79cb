"""Which static members each piece of a C# file uses, and which pieces are handed to other threads."""

from bisect import bisect_left
from collections.abc import Iterator
from functools import cache
from typing import Literal

from tree_sitter import Node, Query, QueryCursor

from skillcheck.model.patterns import pattern
from skillcheck.readers.csharp.model import Calls, Reference, Routine
from skillcheck.readers.csharp.parsing import LANGUAGE, File, operands
from skillcheck.readers.csharp.threads import work_for_threads

Use = Literal["call", "get", "set"]

# These run a lambda before they return. Any other lambda may be kept for the main thread.
_RUN_AT_ONCE = frozenset(
    [
        "Select",
        "SelectMany",
        "Where",
        "Any",
        "All",
        "Count",
        "Sum",
        "Min",
        "Max",
        "First",
        "FirstOrDefault",
        "Last",
        "LastOrDefault",
        "OrderBy",
        "OrderByDescending",
        "ThenBy",
        "GroupBy",
        "ToDictionary",
        "ForEach",
        "Find",
        "FindAll",
        "RemoveAll",
        "Sort",
        "GetOrAdd",
    ]
)
# A dotted name, and after it the bracket of a call or the sign of an assignment.
_REFERENCE = pattern(
    rb"((?:global::)?\w+(?>\s*\.\s*\w+)*+)\s*+(?:((?:<[\w\s,.<>\[\]?]{0,200}>\s*)?\()|(=(?![=>])))?"
)
_HOLD_CODE = ("method_declaration", "property_declaration", "constructor_declaration", "field_declaration")


@cache
def _query() -> Query:
    """A pattern with children would make it four times as slow to compile."""
    return Query(
        LANGUAGE,
        """(identifier) @name
        [(lambda_expression) (anonymous_method_expression) (local_function_statement)] @nested
        [(typeof_expression) (type_argument_list) (parameter_list)] @inert
        ["??" "??="] @coalesce""",
    )


def read(data: bytes, _: None) -> Calls:
    file = File(data)
    routines: list[Routine] = []
    settled: set[int] = set()
    for root in file.variants():
        reader = _Reader(file, root, settled)
        for owner, node in file.types(root):
            routines += reader.routines(owner, node)
    return Calls(tuple(dict.fromkeys(each for each in routines if each.references)), file.static_imports())


class _Reader:
    def __init__(self, file: File, root: Node, settled: set[int]) -> None:
        """`settled` has the offset of each member that is read already, and the same in every variant."""
        self._file = file
        self._settled = settled
        captured = QueryCursor(_query()).captures(root)
        self._names = sorted(each.start_byte for each in captured.get("name", []))
        nested = sorted(captured.get("nested", []), key=_start)
        self._locals = [each for each in nested if each.type == "local_function_statement"]
        stored = [each for each in nested if not self._runs_at_once(each)]
        apart = [each.byte_range for each in stored + captured.get("inert", [])]
        apart += [(each.end_byte, (each.parent or each).end_byte) for each in captured.get("coalesce", [])]
        self._apart = sorted(apart, key=lambda span: (span[0], -span[1]))

    def routines(self, owner: str, declaration: Node) -> Iterator[Routine]:
        body = declaration.child_by_field_name("body")
        for member in body.named_children if body else ():
            if member.type in _HOLD_CODE and member.start_byte not in self._settled:
                yield from self._routines_of(owner, member)
                if not self._file.varies(*member.byte_range):
                    self._settled.add(member.start_byte)

    def _routines_of(self, owner: str, member: Node) -> Iterator[Routine]:
        file = self._file
        name = file.name(member)
        is_static = "static" in file.modifiers(member)
        for use, code in _code_of(file, member):
            yield Routine(owner, name, use, _line(code), self._references(code), is_static)
        first, last = (bisect_left(self._locals, offset, key=_start) for offset in member.byte_range)
        for local in self._locals[first:last]:
            if body := local.child_by_field_name("body"):
                yield Routine(owner, file.name(local), "call", _line(body), self._references(body), is_static)
        for work in work_for_threads(file, member):
            yield Routine(owner, name, "thread", _line(work), self._handed_over(work))

    def _handed_over(self, work: Node) -> tuple[Reference, ...]:
        if work.type in ("lambda_expression", "anonymous_method_expression"):
            return self._references(operands(work)[-1])
        if work.type in ("cast_expression", "parenthesized_expression", "argument"):
            return self._handed_over(operands(work)[-1])
        if work.type == "object_creation_expression" and (arguments := work.child_by_field_name("arguments")):
            return tuple(each for argument in operands(arguments) for each in self._handed_over(argument))
        return (Reference(self._file.text(work), "call", *self._file.position(work)),)

    def _runs_at_once(self, nested: Node) -> bool:
        argument = nested.parent
        arguments = argument and argument.parent
        callee = arguments and arguments.prev_sibling
        if not callee or callee.type != "member_access_expression":
            return False
        return self._file.name(callee) in _RUN_AT_ONCE

    def _references(self, code: Node) -> tuple[Reference, ...]:
        data = self._file.active
        found: dict[tuple[bytes, Use], Reference] = {}
        for start, end in self._own_spans(*code.byte_range):
            for offset in self._names[bisect_left(self._names, start) : bisect_left(self._names, end)]:
                is_part_of_another = offset < start or data[offset - 1] in b".:"
                if is_part_of_another or not (match := _REFERENCE.match(data, offset)):
                    continue
                name, called, assigned = match.groups()
                start = data.find(b")", offset) if name == b"nameof" else match.end(1)
                use: Use = "call" if called else "set" if assigned else "get"
                may_be_member = called or name[:1].isupper()
                if (
                    may_be_member
                    and (name, use) not in found
                    and (each := self._reference(code, offset, name, use))
                ):
                    found[name, use] = each
        return tuple(found.values())

    def _reference(self, code: Node, offset: int, name: bytes, use: Use) -> Reference | None:
        if use == "set" and _names_a_field_of_a_new_object(
            code.descendant_for_byte_range(offset, offset + 1) or code
        ):
            return None
        dotted = "".join(name.decode().split()).removeprefix("global::")
        return Reference(dotted, use, *self._file.position_of(offset))

    def _own_spans(self, start: int, end: int) -> Iterator[tuple[int, int]]:
        """The code less what does not run with it: stored lambdas, and values that are cached by `??`."""
        first, last = (bisect_left(self._apart, (offset, 0)) for offset in (start, end))
        for inner_start, inner_end in self._apart[first:last]:
            if inner_start >= start:
                yield start, inner_start
                start = inner_end
        yield start, end


def _code_of(file: File, member: Node) -> Iterator[tuple[Use, Node]]:
    if member.type == "method_declaration" and (body := member.child_by_field_name("body")):
        yield "call", body
    if member.type != "property_declaration":
        return
    if (value := member.child_by_field_name("value")) and value.type == "arrow_expression_clause":
        yield "get", value
    accessors = member.child_by_field_name("accessors")
    for accessor in operands(accessors) if accessors else ():
        if body := accessor.child_by_field_name("body"):
            yield "get" if file.name(accessor) == "get" else "set", body


def _names_a_field_of_a_new_object(name: Node) -> bool:
    holder = name.parent
    if holder and holder.type == "assignment_expression":
        holder = holder.parent
    return bool(holder and holder.type in ("initializer_expression", "anonymous_object_creation_expression"))


def _start(node: Node) -> int:
    return node.start_byte


def _line(node: Node) -> int:
    return node.start_point[0] + 1
