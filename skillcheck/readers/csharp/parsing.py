"""Parses a C# file under a few sets of symbols that together reach every `#if` branch."""

import re
import time
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from functools import cache, cached_property
from itertools import accumulate

import tree_sitter_c_sharp
from tree_sitter import Language, Node, Parser, Tree

from skillcheck.model import limits
from skillcheck.model.errors import TooSlow, Unreadable
from skillcheck.model.text import as_utf8
from skillcheck.readers.csharp import conditions, directives
from skillcheck.readers.csharp.lexing import BLANK, bare_code
from skillcheck.readers.csharp.model import Problem

LANGUAGE = Language(tree_sitter_c_sharp.language())
TYPES = frozenset(f"{kind}_declaration" for kind in ("class", "struct", "record", "interface", "enum"))
_CHUNK = 4096
_PUNCTUATION = b",;.()[]{}<>=+-*/&|?:!~"
_USING = re.compile(rb"using\s+(static\s+)?([\w.:]+)\s*;")
_HOLD_STATEMENTS = ("method_declaration", "constructor_declaration", "accessor_declaration")


@cache
def _parser() -> Parser:
    return Parser(LANGUAGE)


def _tree_of(code: bytes, earlier: Tree | None) -> Tree:
    """The parser is quadratic on some text that is far from C#, so it is fed only while there is time."""
    seconds = limits.PARSE_SECONDS_PER_MIB * (1 + len(code) // limits.MIB)
    deadline = time.thread_time() + seconds

    def feed(offset: int, _: object) -> bytes:
        return code[offset : offset + _CHUNK] if time.thread_time() < deadline else b""

    tree = _parser().parse(feed, earlier) if earlier else _parser().parse(feed)
    if time.thread_time() >= deadline:
        raise TooSlow(f"parsing it takes more than the limit of {seconds} seconds")
    return tree


class File:
    """Offsets are the same in every variant, because inactive code is blanked and not removed."""

    def __init__(self, data: bytes) -> None:
        # Legacy bytes in a comment compile, so they must parse.
        self.data = as_utf8(data)
        _refuse_if_dense(self.data)
        self.active = self.data
        # Offsets at which the parser must be sure of what stands there.
        self.must_parse: list[int] = []
        self.error: Problem | None = None
        # The latest variant that had no error, and the stretches that were live in it.
        self._earlier: tuple[Tree, set[directives.Stretch]] | None = None
        try:
            self._stretches, self._fixed = directives.split(self.data)
        except directives.Unbalanced as unbalanced:
            self._stretches, self._fixed, self.error = [], {}, unbalanced.problem
        self._starts = [stretch.start for stretch in self._stretches]

    def variants(self) -> Iterator[Node]:
        sizes: Counter[conditions.Condition] = Counter()
        for stretch in self._stretches:
            sizes[stretch.condition] += stretch.end - stretch.start
        wanted = [each for each, _ in sizes.most_common() if conditions.satisfy(each, self._fixed)]
        wanted.sort(key=lambda each: each == conditions.ALWAYS)
        for _ in range(limits.PARSES_PER_FILE):
            if not wanted:
                return
            fewest = most = conditions.satisfy(wanted[0], self._fixed) or {}
            for condition in wanted[1:]:
                most = conditions.satisfy(condition, most) or most
            symbols, root = most, self._parse(most)
            # Symbols that no build defines together, such as two versions of a package, need not parse.
            if root.has_error and most != fewest:
                symbols, root = fewest, self._parse(fewest)
            if root.has_error and not self._fails_only_in_statements(root):
                self.error = self._syntax_error(root)
                return
            yield root
            wanted = [each for each in wanted if not conditions.holds(each, symbols)]
        if wanted:
            raise Unreadable(f"its #if branches need more than the limit of {limits.PARSES_PER_FILE} parses")

    def _fails_only_in_statements(self, root: Node) -> bool:
        """The grammar lags behind the language. Within balanced braces of one method, that hides nothing."""
        pending = [root]
        while pending:
            node = pending.pop()
            is_body = node.type == "block" and node.parent and node.parent.type in _HOLD_STATEMENTS
            if is_body and self._is_self_contained(node):
                continue
            faulty = [child for child in node.children if child.has_error]
            if node.is_error or not faulty:
                return False
            pending += faulty
        return True

    def _is_self_contained(self, body: Node) -> bool:
        code = bare_code(self.active[body.start_byte : body.end_byte])
        is_balanced = all(code.count(pair[:1]) == code.count(pair[1:]) for pair in (b"{}", b"()", b"[]"))
        holds_a_declaration = any(body.start_byte <= offset < body.end_byte for offset in self.must_parse)
        return is_balanced and not holds_a_declaration and b"<<<<<<<" not in code

    def varies(self, start: int, end: int) -> bool:
        """Whether the span may hold a directive."""
        return not self._stretches or end > self._stretch_at(start).end

    def _parse(self, symbols: conditions.Symbols) -> Node:
        live = {each for each in self._stretches if conditions.holds(each.condition, symbols)}
        self.active = self._with_only(live)
        tree = _tree_of(self.active, self._edited_for(live))
        self._earlier = None if tree.root_node.has_error else (tree, live)
        return tree.root_node

    def _with_only(self, live: set[directives.Stretch]) -> bytes:
        if live == {(0, len(self.data), conditions.ALWAYS)}:
            return self.data
        active = bytearray(self.data.translate(BLANK))
        for start, end, _ in live:
            active[start:end] = self.data[start:end]
        return bytes(active)

    def _edited_for(self, live: set[directives.Stretch]) -> Tree | None:
        """The earlier variant's tree, told what differs, so that the parser keeps the rest."""
        if not self._earlier:
            return None
        tree, live_before = self._earlier
        for start, end, _ in sorted(live ^ live_before):
            tree.edit(start, end, end, self._point(start), self._point(end), self._point(end))
        return tree

    def _syntax_error(self, node: Node) -> Problem:
        if marker := re.search(rb"(?m)^<{7}(?!<)", self.data):
            return Problem("it holds merge conflict markers", self.data.count(b"\n", 0, marker.start()) + 1)
        while inner := next((child for child in node.children if child.has_error), None):
            node = inner
        if not self.data[node.end_byte :].strip():
            return Problem("it ends before its code does", self.data.rstrip().count(b"\n") + 1)
        message = f"`{node.type}` is missing" if node.is_missing else "this is not valid C#"
        return Problem(message, *self.position(node))

    def _stretch_at(self, offset: int) -> directives.Stretch:
        return self._stretches[bisect_right(self._starts, offset) - 1]

    def condition(self, node: Node) -> str:
        return conditions.written(self._stretch_at(node.start_byte).condition)

    def position(self, node: Node) -> tuple[int, int]:
        row, width = node.start_point
        start = node.start_byte
        return row + 1, len(self.data[start - width : start].decode(errors="replace")) + 1

    def position_of(self, offset: int) -> tuple[int, int]:
        row, width = self._point(offset)
        return row + 1, len(self.data[offset - width : offset].decode(errors="replace")) + 1

    def _point(self, offset: int) -> tuple[int, int]:
        """As the parser counts: from 0, and in bytes."""
        row = bisect_right(self._line_starts, offset) - 1
        return row, offset - self._line_starts[row]

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *accumulate(len(line) + 1 for line in self.data.split(b"\n"))]

    def text(self, node: Node | None) -> str:
        return self.active[node.start_byte : node.end_byte].decode() if node else ""

    def name(self, node: Node) -> str:
        return self.text(node.child_by_field_name("name")).removeprefix("@")

    def types(self, parent: Node, scope: str = "") -> Iterator[tuple[str, Node]]:
        """Every type declared below parent, with its full name."""
        for node in parent.named_children:
            kind = node.type
            if kind == "file_scoped_namespace_declaration":
                scope = self.name(node) + "."
                yield from self.types(node, scope)
            elif kind in TYPES or kind == "namespace_declaration":
                name = scope + self.name(node)
                if kind in TYPES:
                    yield name, node
                if body := node.child_by_field_name("body"):
                    yield from self.types(body, name + ".")

    def modifiers(self, node: Node) -> list[str]:
        return [self.text(child) for child in node.children if child.type == "modifier"]

    def usings(self) -> tuple[str, ...]:
        return tuple(name.decode() for static, name in _USING.findall(self.data) if not static)

    def static_imports(self) -> tuple[str, ...]:
        return tuple(name.decode() for static, name in _USING.findall(self.data) if static)


def _refuse_if_dense(code: bytes) -> None:
    """The parser needs some hundreds of bytes for each token, and most tokens are or precede punctuation."""
    if len(code) - len(code.translate(None, _PUNCTUATION)) > limits.CSHARP_TOKENS:
        raise Unreadable(f"it has more than the limit of {limits.CSHARP_TOKENS:,} operators and separators")


def operands(node: Node) -> list[Node]:
    """The grammar has no named node for `this` and `base`."""
    return [
        each
        for each in node.children
        if (each.is_named and not each.is_extra) or each.type in ("this", "base")
    ]
