"""The `skillcheck:` comments: the markers of blocks, and suppressions."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from skillcheck.analysis.core import Analysis, value
from skillcheck.analysis.files import Files
from skillcheck.analysis.ownership import foreign
from skillcheck.model.patterns import pattern
from skillcheck.model.spans import Word
from skillcheck.readers.csharp import lexing

_IN_MARKDOWN = pattern(rb"<!--[ \t]*skillcheck", re.IGNORECASE)
_IN_CSHARP = pattern(rb"//+\s*skillcheck\s*:\s*(.*)", re.IGNORECASE)


class Pair(NamedTuple):
    begin: Word | None
    end: Word | None


def has_comments(path: str, data: bytes) -> bool:
    """It may say yes wrongly."""
    if path.endswith(".cs"):
        return b"skillcheck" in data
    return b"<!--" in data and bool(_IN_MARKDOWN.search(data))


@value
def marked_paths(analysis: Analysis) -> list[str]:
    files, others = analysis.files, foreign(analysis)
    candidates = files.glob(["**/*.md", "**/*.mdx", "**/*.cs", *analysis.config.blocks])
    own = [path for path in candidates if files.is_in_scope(path) and not others.holds(path)]
    return [path for path, data in files.readable(own) if has_comments(path, data)]


def comments_in(files: Files, path: str) -> tuple[Word, ...]:
    """What follows `skillcheck:` in each comment that is outside code and strings."""
    if not has_comments(path, files.content(path)):
        return ()
    if path.endswith(".cs"):
        return tuple(_in_csharp(files.text(path).encode()))
    return files.layout(path).comments


def _in_csharp(code: bytes) -> Iterator[Word]:
    cursor = lexing.Cursor(code)
    for offset, text in lexing.texts(code):
        match = _IN_CSHARP.search(text) if text.startswith((b"//", b"#")) else None
        if match:
            yield Word(match[1].decode(), *cursor.at(offset + match.start()))


def blocks_in(files: Files, path: str) -> Iterator[Pair]:
    begin = None
    for comment in comments_in(files, path):
        kind = (comment.text.lower().split() or [""])[0]
        if kind == "end":
            yield Pair(begin, comment)
            begin = None
        elif kind == "begin":
            if begin:
                yield Pair(begin, None)
            begin = comment
    if begin:
        yield Pair(begin, None)


def generated_lines(files: Files, path: str) -> set[int]:
    """Templates keep these true, so no other check looks at them."""
    pairs = blocks_in(files, path)
    return {line for begin, end in pairs if begin and end for line in range(begin.line, end.line + 1)}
