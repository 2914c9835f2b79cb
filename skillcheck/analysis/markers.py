"""The `skillcheck:` comments: the markers of blocks, and suppressions."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from skillcheck.analysis.core import Analysis, value
from skillcheck.analysis.files import Files
from skillcheck.analysis.ownership import foreign
from skillcheck.analysis.skills.files import batch_count, batch_of, skill_paths
from skillcheck.model.patterns import pattern
from skillcheck.model.searching import holds, offsets_of
from skillcheck.model.spans import Word
from skillcheck.readers.csharp import lexing
from skillcheck.snapshot import globs

_MAY_HAVE_COMMENTS = (".md", ".mdx", ".cs")
_IN_MARKDOWN = pattern(rb"<!--[ \t]*skillcheck", re.IGNORECASE)
_IN_CSHARP = pattern(rb"//+\s*skillcheck\s*:\s*(.*)", re.IGNORECASE)


class Pair(NamedTuple):
    begin: Word | None
    end: Word | None


def has_comments(path: str, data: bytes) -> bool:
    """It may say yes wrongly."""
    if path.endswith(".cs"):
        return holds(data, b"skillcheck")
    return any(_IN_MARKDOWN.match(data, offset) for offset in offsets_of(b"<!--", data))


@value
def marked_paths(analysis: Analysis) -> list[str]:
    batches = [marked_in_batch(analysis, str(number)) for number in range(batch_count(analysis))]
    return sorted({path for each in (*batches, marked_outside_skills(analysis)) for path in each})


@value
def marked_outside_skills(analysis: Analysis) -> list[str]:
    in_skills = set(_files_of(analysis, skill_paths(analysis)))
    return _marked(analysis, [path for path in analysis.files.paths if path not in in_skills])


@value
def marked_in_batch(analysis: Analysis, batch: str) -> list[str]:
    """Whichever process checks these skills has their files at hand."""
    return _marked(analysis, _files_of(analysis, batch_of(analysis, int(batch))))


def _files_of(analysis: Analysis, skills: list[str]) -> list[str]:
    folders = [path.rpartition("/")[0] for path in skills]
    return sorted({path for folder in folders for path in analysis.files.under(folder)})


def _marked(analysis: Analysis, paths: list[str]) -> list[str]:
    files, others = analysis.files, foreign(analysis)
    blocks = analysis.config.blocks
    candidates = [path for path in paths if path.endswith(_MAY_HAVE_COMMENTS) or globs.matches(path, blocks)]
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
