"""Which static members each piece of a C# file uses, and which pieces are handed to other threads."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from functools import cache
from typing import Literal

from msgspec.structs import replace
from tree_sitter import Node, Query, QueryCursor

from skillcheck.former.readers.csharp.model import Calls, Member, Reference
from skillcheck.former.readers.csharp.parsing import LANGUAGE, File, operands
from skillcheck.former.readers.csharp.scanning import THREAD_HINT, method_bodies

Span = tuple[int, int]

_STARTS_THREAD = re.compile(
    r"(?:new\s+(?:[\w.]+\.)?Thread|(?:[\w.]+\.)?(?:ThreadPool\s*\.\s*\w*QueueUserWorkItem"
    r"|Task\s*\.\s*(?:Run|Factory\s*\.\s*StartNew)))\s*(?:<[^(]*>)?\s*$"
)
# These run a lambda before they return. Any other lambda may be kept for the main thread.
_RUNS_AT_ONCE = re.compile(
    r"\.\s*(?:Select|SelectMany|Where|Any|All|Count|Sum|Min|Max|First|FirstOrDefault|Last|LastOrDefault"
    r"|OrderBy|OrderByDescending|ThenBy|GroupBy|ToDictionary|ForEach|Find|FindAll|RemoveAll|Sort|GetOrAdd)$"
)
_REFERENCE = re.compile(
    rb"((?:global::)?\w+(?:\s*\.\s*\w+)*+)\s*+(?:((?:<[\w\s,.<>\[\]?]{0,200}>\s*)?\()|(=(?![=>])))?"
)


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
    """A walk reaches few of a file's methods, so their bodies are left for `read_method`."""
    file = File(data)
    unread = {
        span
        for span in method_bodies(file.data)
        if not file.varies(*span) and not THREAD_HINT.search(file.data, *span)
    }
    for span in unread:
        file.leave_out(*span)
    members = _members(file, unread)
    if unread or file.error:  # the scan took something else for a method
        members = _members(File(data), set())
    return Calls(members, file.static_imports())


def read_method(_: bytes, method: Member) -> Calls:
    """The method with its references, and its local functions."""
    head = f"class Owner {{ {'static' * method.is_static} void @{method.name}()" + "\n" * (method.line - 1)
    members = _members(File(head.encode() + method.unread + b"}"), set())
    return Calls(tuple(replace(each, owner=method.owner) for each in members), ())


def _members(file: File, unread: set[Span]) -> tuple[Member, ...]:
    members: list[Member] = []
    for root in file.variants():
        reader = _Reader(file, root, unread)
        for owner, node in file.types(root):
            members += reader.members(owner, node)
    return tuple(dict.fromkeys(each for each in members if each.references or each.unread))


class _Reader:
    def __init__(self, file: File, root: Node, unread: set[Span]) -> None:
        """Each span that proves to be the body of a member is taken out of `unread`."""
        self.file = file
        self.unread = unread
        captured = QueryCursor(_query()).captures(root)
        self.names = sorted(each.start_byte for each in captured.get("name", []))
        nested = sorted(captured.get("nested", []), key=_start)
        self.locals = [each for each in nested if each.type == "local_function_statement"]
        apart = [each for each in nested if not self._runs_at_once(each)]
        spans = [each.byte_range for each in apart + captured.get("inert", [])]
        spans += [(each.end_byte, (each.parent or each).end_byte) for each in captured.get("coalesce", [])]
        self.apart = sorted(spans, key=_outermost)

    def members(self, owner: str, declaration: Node) -> Iterator[Member]:
        file = self.file
        body = declaration.child_by_field_name("body")
        for member in body.named_children if body else ():
            block = member.child_by_field_name("body")
            if block and block.type == "block" and block.byte_range in self.unread:
                self.unread.remove(block.byte_range)
                if member.type == "method_declaration":
                    line, column = file.position(block)
                    code = b" " * (column - 1) + file.data[block.start_byte : block.end_byte]
                    yield Member(owner, file.name(member), "call", line, (), file.is_static(member), code)
            elif member.type.startswith(("method", "property", "constructor", "field")):
                yield from self._pieces(owner, member)

    def _pieces(self, owner: str, member: Node) -> Iterator[Member]:
        file = self.file
        name, is_static = file.name(member), file.is_static(member)
        pieces = [(name, use, code) for use, code in _code_of(file, member)]
        first, last = (bisect_left(self.locals, offset, key=_start) for offset in member.byte_range)
        pieces += [
            (file.name(each), "call", code)
            for each in self.locals[first:last]
            if (code := each.child_by_field_name("body"))
        ]
        for piece, use, code in pieces:
            yield Member(owner, piece, use, code.start_point[0] + 1, self._references(code), is_static)
        for start in self._thread_starts(member):
            yield Member(owner, name, "thread", start.start_point[0] + 1, self._handed_over(start))

    def _thread_starts(self, member: Node) -> Iterator[Node]:
        """The first argument of each call that starts work on another thread."""
        for hint in THREAD_HINT.finditer(self.file.active, *member.byte_range):
            node = member.descendant_for_byte_range(hint.end() - 1, hint.end())
            if b"=" in hint[0] and node and node.parent and node.parent.type == "argument_list":
                yield from (operands(first)[-1] for first in operands(node.parent)[:1])
                continue
            while node and node != member and not node.child_by_field_name("arguments"):
                node = node.parent if node.type != "comment" and "string" not in node.type else None
            if node and (arguments := node.child_by_field_name("arguments")) and operands(arguments):
                callee = self.file.active[node.start_byte : arguments.start_byte].decode()
                if _STARTS_THREAD.match(callee):
                    yield operands(operands(arguments)[0])[-1]

    def _handed_over(self, work: Node) -> tuple[Reference, ...]:
        if work.type in ("lambda_expression", "anonymous_method_expression"):
            return self._references(operands(work)[-1])
        if (arguments := work.child_by_field_name("arguments")) and work.type == "object_creation_expression":
            return tuple(
                each for inner in operands(arguments) for each in self._handed_over(operands(inner)[-1])
            )
        if work.type in ("cast_expression", "parenthesized_expression"):
            return self._handed_over(operands(work)[-1])
        return (Reference(self.file.text(work), "call", *self.file.position(work)),)

    def _runs_at_once(self, nested: Node) -> bool:
        call = (argument := nested.parent) and (arguments := argument.parent) and arguments.parent
        callee = call and call.type == "invocation_expression" and call.child_by_field_name("function")
        return bool(callee and _RUNS_AT_ONCE.search(self.file.text(callee)[-40:]))

    def _references(self, code: Node) -> tuple[Reference, ...]:
        data = self.file.active
        found: dict[tuple[bytes, str], Reference] = {}
        for start, end in self._own_spans(*code.byte_range):
            for at in self.names[bisect_left(self.names, start) : bisect_left(self.names, end)]:
                if at < start or data[at - 1] in b".:" or not (match := _REFERENCE.match(data, at)):
                    continue
                start = match.end(1)
                use: Literal["call", "get", "set"] = "call" if match[2] else "set" if match[3] else "get"
                if match[1] == b"nameof":
                    start = data.find(b")", start)
                elif (use == "call" or match[1][:1].isupper()) and (match[1], use) not in found:
                    name = code.descendant_for_byte_range(at, at + 1) or code
                    if use != "set" or not _names_a_field_of_a_new_object(name):
                        dotted = "".join(match[1].decode().split()).removeprefix("global::")
                        found[match[1], use] = Reference(dotted, use, *self.file.position(name))
        return tuple(found.values())

    def _own_spans(self, start: int, end: int) -> Iterator[Span]:
        """The code less what does not run with it: stored lambdas, and values that are cached by `??`."""
        first, last = (bisect_left(self.apart, (offset, 0)) for offset in (start, end))
        for inner_start, inner_end in self.apart[first:last]:
            if inner_start >= start:
                yield start, inner_start
                start = inner_end
        yield start, end


def _code_of(file: File, member: Node) -> Iterator[tuple[Literal["call", "get", "set"], Node]]:
    if member.type == "method_declaration" and (body := member.child_by_field_name("body")):
        yield "call", body
    elif member.type == "property_declaration":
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


def _outermost(span: Span) -> Span:
    return span[0], -span[1]
