"""Edits a file's bytes, and leaves every byte outside the edits as it is."""

import re
from collections.abc import Iterable

from skillcheck.former.findings import Edit

_LINE_END = re.compile(r"\r\n|\r|\n")


def edited(data: bytes, edits: Iterable[Edit]) -> bytes:
    """Of two edits that overlap, the second waits for the next run."""
    text = data.decode("utf-8", "surrogateescape")
    line_ends = list(_LINE_END.finditer(text))
    starts = [int(text.startswith("\ufeff")), *(each.end() for each in line_ends)]
    pieces, done = [], 0
    for edit in sorted(dict.fromkeys(edits), key=lambda each: (each.start, each.end)):
        start, end = (starts[line - 1] + column - 1 for line, column in (edit.start, edit.end))
        if start >= done:
            line_end = line_ends[min(edit.start[0], len(line_ends)) - 1][0] if line_ends else "\n"
            pieces += [text[done:start], edit.text.replace("\n", line_end)]
            done = end
    return "".join([*pieces, text[done:]]).encode("utf-8", "surrogateescape")
