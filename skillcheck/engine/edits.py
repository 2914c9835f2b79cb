"""Applies fixes to a snapshot's bytes. Every byte outside an edit stays as it is."""

import os
from bisect import bisect_left
from collections.abc import Iterable
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from skillcheck.analysis import Analysis
from skillcheck.analysis.templates import templates_of
from skillcheck.config.rendering import Templates
from skillcheck.model.findings import Finding
from skillcheck.model.fixes import Edit, Fix, NewFile, Position, Template
from skillcheck.model.patterns import pattern

_LINE = pattern(r"([^\r\n]*)(\r\n|\r|\n|\Z)")


class Splice(NamedTuple):
    start: int
    end: int
    text: str
    rule: str


class Draft:
    """One file, with the splices that have been accepted for it."""

    def __init__(self, data: bytes) -> None:
        self.text = data.decode("utf-8", "surrogateescape")
        self._first = int(self.text.startswith("\ufeff"))
        self._lines: list[tuple[str, str]] = _LINE.findall(self.text, self._first)
        self._starts = list(accumulate((len(line + end) for line, end in self._lines), initial=self._first))
        self._splices: list[Splice] = []
        self._accepted: set[Splice] = set()

    def splice(self, edit: Edit, text: str, rule: str) -> Splice:
        """New lines end as the line of the edit does."""
        index = min(edit.start[0], len(self._lines)) - 1
        line_end = self._lines[index][1] or self._lines[0][1] or "\n"
        return Splice(self._offset(edit.start), self._offset(edit.end), text.replace("\n", line_end), rule)

    def _offset(self, position: Position) -> int:
        line, column = position
        index = min(line, len(self._lines)) - 1
        return max(self._starts[index] + min(column - 1, len(self._lines[index][0])), 0)

    def has_room(self, splice: Splice) -> bool:
        index = bisect_left(self._splices, splice[:2], key=lambda each: each[:2])
        around = self._splices[max(index - 1, 0) : index + 1]
        return splice in self._accepted or not any(_collide(splice, each) for each in around)

    def accept(self, splice: Splice) -> None:
        """Insertions at one place keep the order in which they came."""
        if splice not in self._accepted:
            self._accepted.add(splice)
            after = (splice.start, splice.end + 1)
            self._splices.insert(bisect_left(self._splices, after, key=lambda each: each[:2]), splice)

    def content(self) -> bytes:
        pieces = []
        done = 0
        for splice in self._splices:
            pieces += [self.text[done : splice.start], splice.text]
            done = splice.end
        return "".join([*pieces, self.text[done:]]).encode("utf-8", "surrogateescape")


def _collide(one: Splice, other: Splice) -> bool:
    """A new row and a new section after the same line must not land in the wrong order."""
    if one.start == one.end == other.start == other.end:
        return one.rule != other.rule
    return one.start < other.end and other.start < one.end


class Round:
    """Fixes that fit together. One that collides with an earlier one waits for the next round."""

    def __init__(self, analysis: Analysis, findings: Iterable[Finding] = ()) -> None:
        self._analysis = analysis
        self._drafts: dict[str, Draft] = {}
        self._new_files: dict[str, NewFile] = {}
        self._moves: dict[str, str] = {}
        self.applied = [each for each in findings if each.fix and self._add(each.fix, each.rule)]

    def _add(self, fix: Fix, rule: str) -> bool:
        splices = [
            (self._draft(edit.path), self._draft(edit.path).splice(edit, self.text_of(edit), rule))
            for edit in fix.edits
        ]
        if not all(draft.has_room(splice) for draft, splice in splices):
            return False
        if any(self._new_files.get(each.path, each) != each for each in fix.new_files):
            return False
        for draft, splice in splices:
            draft.accept(splice)
        self._new_files |= {each.path: each for each in fix.new_files}
        self._moves |= dict(fix.moves)
        return True

    def _draft(self, path: str) -> Draft:
        """A link and its target are one file."""
        target = self._analysis.snapshot.target(path)
        if target not in self._drafts:
            self._drafts[target] = Draft(self._analysis.snapshot.read(target))
        return self._drafts[target]

    @cached_property
    def _templates(self) -> Templates:
        return templates_of(self._analysis)

    def text_of(self, edit: Edit) -> str:
        if isinstance(edit.text, str):
            return edit.text
        return edit.text.before + self._rendered(edit.text).rstrip("\n") + edit.text.after

    def content_of(self, file: NewFile) -> str:
        return self._rendered(file.template)

    def _rendered(self, template: Template) -> str:
        values = template.values | {"guid": os.urandom(16).hex()}
        return self._templates.render(template.name, values, template.source)

    def changed(self) -> dict[str, bytes | None]:
        """The new bytes of each file. None is a file that has moved away."""
        snapshot = self._analysis.snapshot
        edited = {path: draft.content() for path, draft in self._drafts.items()}
        changed: dict[str, bytes | None] = {
            path: data for path, data in edited.items() if data != snapshot.read(path)
        }
        for path, file in self._new_files.items():
            changed[path] = self._like_its_neighbours(path, self.content_of(file)).encode(errors="replace")
        for source, target in self._moves.items():
            changed[target] = edited.get(source, snapshot.read(source))
            changed[source] = None
        return changed

    def _like_its_neighbours(self, path: str, text: str) -> str:
        files = self._analysis.files
        ending = "." + path.rpartition(".")[2]
        beside = [each for each in files.under(path.rpartition("/")[0])[:50] if each.endswith(ending)]
        is_crlf = any(b"\r\n" in data for _, data in files.readable(beside[:1]))
        return text.replace("\n", "\r\n") if is_crlf else text
