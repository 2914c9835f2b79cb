"""Blocks between markers, against what their templates render."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from skillcheck.former.checks.registry import check
from skillcheck.former.errors import Refusal
from skillcheck.former.findings import Edit, Finding, Place, Rule
from skillcheck.former.project import Project
from skillcheck.former.readers.markdown.model import Word

if TYPE_CHECKING:
    from skillcheck.former.rendering import Templates

STALE_BLOCK = Rule(
    "stale-block",
    "error",
    "A generated block is out of date",
    "Everything between `<!-- skillcheck:begin NAME -->` and `<!-- skillcheck:end -->` comes from the "
    "template NAME, and sync replaces it. A marker without its partner is reported, and nothing near it is "
    "replaced.",
    fix="sync",
)


class _Block(NamedTuple):
    begin: Word | None
    end: Word | None


@lru_cache(maxsize=1)
def templates_of(project: Project) -> "Templates":
    from skillcheck.former.rendering import Templates

    return Templates(project.repo, project.config.templates)


def _blocks(project: Project, path: str) -> Iterator[_Block]:
    begin = None
    for comment in project.comments(path):
        kind = (comment.text.lower().split() or [""])[0]
        if kind == "end":
            yield _Block(begin, comment)
            begin = None
        elif kind == "begin":
            if begin:
                yield _Block(begin, None)
            begin = comment
    if begin:
        yield _Block(begin, None)


def generated_lines(project: Project, path: str) -> set[int]:
    """Templates keep these true, so anchors and tables leave them alone."""
    spans = (range(begin.line, end.line + 1) for begin, end in _blocks(project, path) if begin and end)
    return {line for span in spans for line in span}


@check(STALE_BLOCK, needs="files")
def generated_blocks(project: Project) -> Iterator[Finding]:
    for path in project.documents(project.config.blocks):
        blocks = list(_blocks(project, path))
        # Without the whole inventory, or in a legacy encoding, a replacement would not be exact.
        if not (blocks and project.is_complete and project.text(path, "strict")):
            continue
        alone = [marker for block in blocks if not all(block) for marker in block if marker]
        for marker in alone:
            message = f"the marker `skillcheck:{marker.text}` has no partner"
            cure = "put one `begin NAME` before each `end`"
            yield STALE_BLOCK.at(Place(path, marker.line, marker.column), message, cure, about=marker.text)
        # With a marker missing, the others may pair up around hand-written text.
        for begin, end in () if alone else blocks:
            if begin and end:
                yield from _compare(project, path, begin, end)


def _trimmed(text: str) -> list[str]:
    """Editors and hooks add and strip spaces at the ends of lines."""
    return [line.rstrip() for line in text.split("\n")]


def _compare(project: Project, path: str, begin: Word, end: Word) -> Iterator[Finding]:
    name = begin.text[len("begin") :].strip()
    lines = project.text(path).split("\n")[begin.line - 1 : end.line]
    start = lines[0].index("-->", begin.column) + len("-->")
    present = "\n".join([*lines[:-1], lines[-1][: end.column - 1]])[start:]
    values = project.values | {"version": project.version, "skill_list": project.skill_list}
    try:
        text = templates_of(project).render(name, values)
    except Refusal as refusal:
        raise Refusal(f"{path}:{begin.line}: {refusal}") from None
    if re.search(r"(?<!\\)<!--\s*skillcheck\s*:\s*(?:begin|end)", text, re.IGNORECASE):
        raise Refusal(f"{path}:{begin.line}: template `{name}` writes a marker of its own")
    indent = re.split(r"[^ \t>]", lines[-1])[0]
    body = "".join(
        f"{indent}{line}\n" if line else f"{indent.rstrip()}\n"
        for line in text.removesuffix("\n").split("\n")
    )
    wanted = text.strip() if begin.line == end.line and "\n" not in text.strip() else f"\n{body}{indent}"
    if _trimmed(present) != _trimmed(wanted):
        yield STALE_BLOCK.at(
            Place(path, begin.line, begin.column, start - begin.column + 1),
            f"the block `{name}` is out of date",
            "render it again",
            about=name,
            edits=[Edit((begin.line, start + 1), (end.line, end.column), wanted)],
        )
