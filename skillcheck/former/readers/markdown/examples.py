"""Claims made by examples: Python calls, request URLs and JSON batch steps."""

import ast
import json
import re
import warnings
from collections.abc import Iterator
from textwrap import dedent

from skillcheck.former.readers.markdown import shapes
from skillcheck.former.readers.markdown.inline import Passage
from skillcheck.former.readers.markdown.model import (
    Claims,
    FieldClaim,
    Mention,
    ParameterClaim,
    ParameterList,
    Word,
)
from skillcheck.former.readers.markdown.names import Name
from skillcheck.former.schema import Wording

_SHOWN_AS_WRONG = re.compile(
    r"❌|✗|(?:#|//)\s*(?:wrong|bad|incorrect|don't|do not|never|错误)", re.IGNORECASE
)
_SHOWN_AS_RIGHT = re.compile(r"✅|✓|(?:#|//)\s*(?:right|good|correct|正确)", re.IGNORECASE)
_STEP = re.compile(
    r'"skill"\s*:\s*"([\w.-]+)"(?:\s*,\s*(?:"\w+"\s*:\s*"[^"]*"\s*,\s*)*"(?:args|params)"\s*:\s*(?=\{))?'
)
_BODY = re.compile(
    r"""["'`]?[^{}`\n]{0,120}?(?:\\\n[^{}`\n]{0,120}?){0,4}"""
    r"""(?:-d|--data[\w-]*|-Body|json=)\s*["']?(?=\{)|[ \t]+(?=\{)|\n(?=\{)"""
)


class Examples:
    def __init__(self, claims: Claims, wording: Wording) -> None:
        self.claims = claims
        self.wording = wording
        self._route = re.compile(
            re.escape(wording.route) + r"([a-z][a-z0-9]*(?:[_-][a-z0-9]+)+)(?![\w/*<{-]|\.\w)(?:\?[\w=&]*)?"
        )

    def read_text(self, text: str, line: int) -> None:
        """Requests, which stand in prose as well as in fences."""
        if self.wording.route not in text and '"skill"' not in text:
            return
        passage = Passage(text, line)
        wrong = _wrong_lines(text, line)
        for match in (*self._route.finditer(text), *_STEP.finditer(text)):
            skill = passage.word(match[1], match.start(1))
            if skill.line in wrong:
                continue
            is_step = match.re is _STEP
            body = match if is_step else _BODY.match(text, match.end())
            has_body = body and text.startswith("{", body.end())
            keys = shapes.fields(_json_at(text, body.end())) if body and has_body else ()
            self._add(
                skill, [(path, passage.word(path[-1], body.end() + at + 1)) for path, at in keys if body]
            )

    def read_inline_calls(self, passage: Passage, names: list[Name]) -> None:
        """`lamp_create(color="red")` in running text."""
        for name in names:
            if "=" in name.span.text and (tree := _parsed(name.span.text)):
                call = next((node for node in ast.walk(tree) if isinstance(node, ast.Call)), None)
                arguments = [
                    ParameterClaim(passage.word(each.arg, name.span.text_start + each.col_offset))
                    for each in (call.keywords if call else ())
                    if each.arg
                ]
                claim = ParameterList(
                    name.word.text, name.word.line, False, tuple(arguments), is_example=True
                )
                self.claims.parameter_lists.append(claim)
        for span in passage.spans:
            if self.wording.call in span.text:
                start = passage.word("", span.text_start)
                self.read_python((" " * (start.column - 1) + span.text).split("\n"), start.line)

    def read_python(self, lines: list[str], line: int) -> None:
        text = "\n".join(lines)
        if self.wording.call not in text:
            return
        wrong = _wrong_lines(text, line)
        for first, tree, source in _statements(lines, self.wording.call):
            script = _Script(source, lines[first:], line + first)
            holds: dict[str, str] = {}
            for node in _in_order(tree):
                if (skill := self._called(node)) and isinstance(node, ast.Call):
                    if script.word("", node).line not in wrong:
                        self._add(
                            script.word(str(skill.value), skill, quoted=True), [*script.arguments(node)]
                        )
                elif isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Load):
                    holds.pop(node.id, None)
                elif isinstance(node, ast.arg):
                    holds.pop(node.arg, None)
                elif isinstance(node, ast.Assign) and (skill := self._called(node.value)):
                    holds |= {
                        each.id: str(skill.value) for each in node.targets if isinstance(each, ast.Name)
                    }
                elif read := _field_read(node):
                    holder, key = read
                    direct = self._called(holder)
                    if owner := direct.value if direct else holds.get(getattr(holder, "id", "")):
                        word = script.word("", key, quoted=True)
                        claim = FieldClaim(str(owner), (str(key.value),), word.line, word.column, True)
                        self.claims.fields.append(claim)

    def _called(self, node: ast.AST) -> ast.Constant | None:
        if not isinstance(node, ast.Call) or not node.args:
            return None
        function = getattr(node.func, "attr", None) or getattr(node.func, "id", None)
        return _string(node.args[0]) if function == self.wording.call else None

    def _add(self, skill: Word, arguments: list[tuple[tuple[str, ...], Word]]) -> None:
        self.claims.mentions.append(Mention(skill, "example"))
        for of_items, parent in ((False, ()), (True, (self.wording.batch_parameter,))):
            if listed := tuple(ParameterClaim(word) for path, word in arguments if path[:-1] == parent):
                self.claims.parameter_lists.append(
                    ParameterList(skill.text, skill.line, of_items, listed, True)
                )


class _Script:
    """Positions in a piece of Python that was dedented to parse it."""

    def __init__(self, source: str, lines: list[str], line: int) -> None:
        self.source = source.split("\n")
        self.lines = lines
        self.line = line

    def word(self, text: str, node: ast.expr | ast.keyword, *, quoted: bool = False) -> Word:
        row = min(node.lineno, len(self.lines)) - 1
        indent = len(self.lines[row]) - len(self.source[row])
        column = len(self.source[row].encode()[: node.col_offset].decode(errors="replace"))
        return Word(text, self.line + row, max(indent, 0) + column + 1 + quoted)

    def arguments(self, call: ast.Call) -> Iterator[tuple[tuple[str, ...], Word]]:
        for each in call.args[1:2]:
            yield from self._keys(each, ())
        for keyword in call.keywords:
            if keyword.arg:
                yield (keyword.arg,), self.word(keyword.arg, keyword)
            yield from self._keys(keyword.value, (keyword.arg,) if keyword.arg else ())

    def _keys(self, node: ast.expr, parent: tuple[str, ...]) -> Iterator[tuple[tuple[str, ...], Word]]:
        if isinstance(node, ast.Dict):
            for key, value in zip(node.keys, node.values, strict=True):
                if name := _string(key):
                    path = (*parent, str(name.value))
                    yield path, self.word(path[-1], name, quoted=True)
                    yield from self._keys(value, path)
        elif parent and (text := _string(node)):
            for path, _ in shapes.fields(_json_at(str(text.value), 0)):
                yield parent + path, self.word(path[-1], node)
        elif parent:
            is_dumps = isinstance(node, ast.Call) and getattr(node.func, "attr", "") == "dumps"
            inner = (
                [node.elt]
                if isinstance(node, ast.ListComp)
                else getattr(node, "args" if is_dumps else "elts", ())
            )
            for each in inner:
                yield from self._keys(each, parent)


def _string(node: ast.AST | None) -> ast.Constant | None:
    is_text = isinstance(node, ast.Constant) and isinstance(node.value, str)
    # Half a surrogate pair, which an escape can spell, cannot be stored.
    return (
        node
        if is_text and isinstance(node, ast.Constant) and not re.search("[\ud800-\udfff]", str(node.value))
        else None
    )


def _field_read(node: ast.AST) -> tuple[ast.expr, ast.Constant] | None:
    if isinstance(node, ast.Subscript) and isinstance(node.ctx, ast.Load) and (key := _string(node.slice)):
        return node.value, key
    if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute) and node.func.attr == "get":
        return (node.func.value, key) if node.args and (key := _string(node.args[0])) else None
    return None


def _in_order(node: ast.AST) -> Iterator[ast.AST]:
    """Nodes in the order in which they run: a value before its target, and both before the assignment."""
    children = list(ast.iter_child_nodes(node))
    if isinstance(node, ast.Assign | ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp):
        children.reverse()
    for child in children:
        yield from _in_order(child)
    yield node


def _parsed(source: str) -> ast.Module | None:
    with warnings.catch_warnings(action="ignore"):
        try:
            return ast.parse(source)
        except (SyntaxError, ValueError, MemoryError):
            return None


def _statements(lines: list[str], call: str) -> Iterator[tuple[int, ast.Module, str]]:
    """The whole example or, where it is only nearly Python, each statement with a call that parses."""
    source = dedent("\n".join(lines))
    if tree := _parsed(source):
        yield 0, tree, source
        return
    for first in (n for n, line in enumerate(lines) if call in line):
        depth = 0
        for last in range(first, min(first + 60, len(lines))):
            depth += lines[last].count("(") - lines[last].count(")")
            if depth <= 0:
                source = "\n".join(lines[first : last + 1]).lstrip(" \t>")
                if tree := _parsed(source):
                    yield first, tree, source
                break


def _json_at(text: str, start: int) -> str:
    try:
        return text[start : json.JSONDecoder().raw_decode(text, start)[1]]
    except ValueError:
        return ""


def _wrong_lines(text: str, first_line: int) -> set[int]:
    """The lines that an example shows as a mistake: beside such a comment, or in the paragraph under it."""
    wrong: set[int] = set()
    under = False
    for number, line in enumerate(text.split("\n") if _SHOWN_AS_WRONG.search(text) else (), first_line):
        marked = bool(_SHOWN_AS_WRONG.search(line))
        if not line.strip() or _SHOWN_AS_RIGHT.search(line):
            under = False
        elif marked and line.lstrip().startswith(("#", "//")):
            under = True
        if marked or under:
            wrong.add(number)
    return wrong
