"""Cuts a C# file into stretches of code, each with the `#if` condition that it is compiled under."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from skillcheck.model import limits
from skillcheck.model.data import Data
from skillcheck.model.errors import Unreadable
from skillcheck.model.patterns import pattern
from skillcheck.model.searching import offsets_of
from skillcheck.readers.csharp import conditions
from skillcheck.readers.csharp.conditions import Condition
from skillcheck.readers.csharp.lexing import COMMENT_OR_STRING, INDENT
from skillcheck.readers.csharp.model import Problem

_LOOKS_LIKE_DIRECTIVE = pattern(rb"#[ \t]*(?:if|el|endif|define|undef)")
# Skips to the next line that starts with `#` outside comments and strings. It is one match, so
# Python sees only the directives.
_UP_TO_DIRECTIVE = pattern(
    rb"""(?>[^"'/@$\n]++|\n(?!%b#)|%b|['/@$])*+""" % (INDENT, COMMENT_OR_STRING), re.DOTALL
)
# What is never compiled need not be C#, so nothing in it opens a comment or a string.
_UP_TO_DIRECTIVE_IN_NOTES = pattern(rb"(?>[^\n]++|\n(?!%b#))*+" % INDENT)
_DIRECTIVE = pattern(rb"\n?%b#[ \t]*(\w*)([^\n/]*)[^\n]*" % INDENT)


class Directive(Data, frozen=True):
    keyword: str
    argument: str
    start: int
    argument_start: int
    end: int


class Stretch(NamedTuple):
    start: int
    end: int
    condition: Condition


class Unbalanced(Exception):
    def __init__(self, message: str, data: bytes, offset: int) -> None:
        self.problem = Problem(message, data.count(b"\n", 0, offset) + 1)


def find_directives(data: bytes) -> Iterator[Directive]:
    if not any(_LOOKS_LIKE_DIRECTIVE.match(data, offset) for offset in offsets_of(b"#", data)):
        return
    offset = 0
    # For each open #if, whether its present branch is never compiled.
    is_dead: list[bool] = []
    last = data.rfind(b"#")
    while offset <= last:
        if match := _DIRECTIVE.match(data, offset):
            directive = Directive(
                match[1].decode(), match[2].decode(), match.start(1), match.start(2), match.end()
            )
            yield directive
            offset = match.end()
            if directive.keyword in ("elif", "else", "endif"):
                del is_dead[-1:]
            if directive.keyword in ("if", "elif", "else"):
                is_dead.append(directive.argument.strip() == "false")
        skipped = (
            _UP_TO_DIRECTIVE_IN_NOTES if any(is_dead[-limits.CONDITION_DEPTH :]) else _UP_TO_DIRECTIVE
        ).match(data, offset)
        assert skipped
        offset = skipped.end()


def split(data: bytes) -> tuple[list[Stretch], conditions.Symbols]:
    """The stretches between directives, and the symbols that the file itself always sets."""
    stretches: list[Stretch] = []
    fixed: conditions.Symbols = {}
    # For each open #if: where it is, and the test of each branch so far. An #else has None.
    open_ifs: list[tuple[int, list[Condition | None]]] = []
    start, current = 0, conditions.ALWAYS
    for directive in find_directives(data):
        stretches.append(Stretch(start, data.rfind(b"\n", 0, directive.start) + 1, current))
        start = directive.end
        if directive.keyword in ("define", "undef") and open_ifs:
            fixed.pop(directive.argument.strip(), None)
        elif directive.keyword in ("define", "undef"):
            fixed[directive.argument.strip()] = directive.keyword == "define"
        elif directive.keyword in ("if", "elif", "else", "endif"):
            _follow(directive, open_ifs, data)
            current = conditions.all_of([part for _, tests in open_ifs for part in _branch(tests)])
    if open_ifs:
        raise Unbalanced("this #if has no #endif", data, open_ifs[-1][0])
    stretches.append(Stretch(start, len(data), current))
    return [each for each in stretches if data[each.start : each.end].strip()], fixed


def _follow(directive: Directive, open_ifs: list[tuple[int, list[Condition | None]]], data: bytes) -> None:
    keyword = directive.keyword
    if keyword == "if":
        open_ifs.append((directive.start, []))
    elif not open_ifs or (keyword != "endif" and open_ifs[-1][1][-1] is None):
        raise Unbalanced(f"this #{keyword} has no #if", data, directive.start)
    if keyword == "endif":
        open_ifs.pop()
        return
    try:
        open_ifs[-1][1].append(None if keyword == "else" else conditions.parse(directive.argument or "?"))
    except ValueError:
        raise Unbalanced(f"this #{keyword} has no valid condition", data, directive.start) from None
    if sum(len(tests) for _, tests in open_ifs) > limits.CONDITION_DEPTH:
        raise Unreadable(f"its #if and #elif nest deeper than the limit of {limits.CONDITION_DEPTH}")


def _branch(tests: list[Condition | None]) -> list[Condition]:
    *earlier, own = tests
    return [conditions.negated(test) for test in earlier if test] + ([own] if own else [])
