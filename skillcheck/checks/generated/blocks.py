"""Blocks between markers, against what their templates render."""

import re
from collections import Counter
from collections.abc import Iterator

from skillcheck.analysis.files import Files
from skillcheck.analysis.markers import blocks_in
from skillcheck.catalog.blocks import Blocks
from skillcheck.checks.generated import rules
from skillcheck.checks.registry import Results, check
from skillcheck.model.errors import Refusal
from skillcheck.model.findings import Finding
from skillcheck.model.fixes import Edit, Fix
from skillcheck.model.patterns import pattern
from skillcheck.model.spans import Span, Word

_MARKER = pattern(r"(?<!\\)<!--\s*skillcheck\s*:\s*(?:begin|end)", re.IGNORECASE)


@check(rules.STALE_BLOCK, rules.COUNT_UNKNOWN)
def generated_blocks(blocks: Blocks, files: Files) -> Results:
    for path in blocks.paths:
        pairs = list(blocks_in(files, path))
        alone = [marker for pair in pairs if not all(pair) for marker in pair if marker]
        for marker in alone:
            message = f"the marker `skillcheck:{marker.text}` has no partner"
            span = Span(path, marker.line, marker.column)
            yield rules.STALE_BLOCK.at(
                span, message, "put one `begin NAME` before each `end`", about=marker.text
            )
        # With a marker missing, the others may pair up around hand-written text.
        for begin, end in () if alone else pairs:
            if begin and end:
                # In a legacy encoding, a replacement would not be exact.
                lines = files.text(path, is_strict=True).split("\n")[begin.line - 1 : end.line]
                yield from _compare(blocks, path, lines, begin, end)


def _compare(blocks: Blocks, path: str, lines: list[str], begin: Word, end: Word) -> Iterator[Finding]:
    name = begin.text[len("begin") :].strip()
    start = lines[0].index("-->", begin.column) + len("-->")
    present = "\n".join([*lines[:-1], lines[-1][: end.column - 1]])[start:]
    wanted = _fitted(_rendered(blocks, name, path, begin.line), lines)
    if _trimmed(present) == _trimmed(wanted):
        return
    span = Span(path, begin.line, begin.column, start - begin.column + 1)
    if doubt := blocks.doubt(name):
        message = f"the block `{name}` differs from what is in sight, but {doubt}"
        yield rules.COUNT_UNKNOWN.at(span, message, "bring the rest into sight", about=name)
        return
    edit = Edit(path, (begin.line, start + 1), (end.line, end.column), wanted)
    fix = Fix(f"Render `{name}` again", (edit,), is_safe=True)
    about = f"{name} {_lines_apart(present, wanted)}"
    yield rules.STALE_BLOCK.at(
        span, f"the block `{name}` is out of date", "render it again", about=about, fix=fix
    )


def _rendered(blocks: Blocks, name: str, path: str, line: int) -> str:
    try:
        text = blocks.render(name, path)
    except Refusal as refusal:
        raise Refusal(f"{path}:{line}: {refusal}") from None
    if _MARKER.search(text):
        raise Refusal(f"{path}:{line}: template `{name}` writes a marker of its own")
    return text


def _fitted(text: str, lines: list[str]) -> str:
    """On the markers' own line if it fits there, or else indented as the closing marker is."""
    if len(lines) == 1 and "\n" not in text.strip():
        return text.strip()
    indent = lines[-1][: len(lines[-1]) - len(lines[-1].lstrip(" \t>"))]
    body = [indent + line if line else indent.rstrip() for line in text.removesuffix("\n").split("\n")]
    return "\n".join(["", *body, indent])


def _trimmed(text: str) -> list[str]:
    """Editors and hooks add and strip spaces at the ends of lines."""
    return [line.rstrip() for line in text.split("\n")]


def _lines_apart(present: str, wanted: str) -> int:
    has, needs = Counter(_trimmed(present)), Counter(_trimmed(wanted))
    return (has - needs).total() + (needs - has).total()
