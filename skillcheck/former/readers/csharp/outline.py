"""A cheap scan of a C# file, which tells whether a question needs the parser at all."""

import re

from skillcheck.former.readers.csharp.directives import find_directives
from skillcheck.former.readers.csharp.model import Outline, Symbol
from skillcheck.former.readers.csharp.scanning import THREAD_HINT
from skillcheck.former.text import decode

# One pattern for each keyword, because a pattern that starts with a literal is many times faster.
_TYPES = [
    re.compile(rf"{keyword}\s++@?(\w++)\s*+(?:[:{{<(;/#]|where\b)")
    for keyword in ("class", "struct", "enum", "record", "interface")
]
_SNAKE_STRING = re.compile(r'"([a-z][a-z0-9]*(?:_[a-z0-9]+)+)"')


def read(data: bytes, _: None) -> Outline:
    text = decode(data, "replace")
    return Outline(
        frozenset(name for pattern in _TYPES for name in pattern.findall(text)),
        frozenset(_SNAKE_STRING.findall(text)),
        _foreign_symbols(text.encode()),
        any(word in data for word in (b"Thread", b"Task")) and bool(THREAD_HINT.search(data)),
    )


def _foreign_symbols(data: bytes) -> tuple[Symbol, ...]:
    """The first test of each symbol that the file does not define itself."""
    tested: dict[str, Symbol] = {}
    own = {"true", "false"}
    line, counted_to = 1, 0
    for directive in find_directives(data):
        line += data.count(b"\n", counted_to, directive.start)
        counted_to = directive.start
        column = directive.argument_start - data.rfind(b"\n", 0, directive.start)
        for match in re.finditer(r"\w+", directive.argument):
            if directive.keyword == "define":
                own.add(match[0])
            elif directive.keyword in ("if", "elif"):
                tested.setdefault(match[0], Symbol(match[0], line, column + match.start()))
    return tuple(symbol for name, symbol in tested.items() if name not in own)
