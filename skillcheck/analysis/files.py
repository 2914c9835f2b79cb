"""The snapshot's files, less those that the configuration excludes."""

import posixpath
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

from skillcheck import readers
from skillcheck.model.errors import Unknown, Unreadable, unreadable
from skillcheck.model.text import decode, is_utf16
from skillcheck.readers.markdown.document import Document
from skillcheck.readers.markdown.model import Layout, Link, Sought
from skillcheck.readers.markdown.tables import Table
from skillcheck.snapshot import globs

if TYPE_CHECKING:
    from skillcheck.analysis.core import Analysis


class Files:
    """Whatever reads a file raises Unknown if it cannot."""

    def __init__(self, analysis: "Analysis") -> None:
        self._analysis = analysis
        self._list = analysis.file_list
        self._scope = analysis.settings.scope
        self._documents: dict[str, Document] = {}
        self._lines: dict[str, list[str]] = {}
        self.is_archive = analysis.snapshot.kind == "archive"

    @property
    def excluded(self) -> list[str]:
        """No check reads these. They still exist as the targets of links."""
        return self._list().excluded

    @property
    def paths(self) -> list[str]:
        return self._list().included

    def is_in_scope(self, path: str) -> bool:
        return is_within(path, self._scope)

    def glob(self, patterns: Iterable[str]) -> list[str]:
        return sorted({path for pattern in patterns for path in self._list().matching(pattern)})

    def named(self, name: str) -> list[str]:
        """The files of this name, in any folder."""
        return self._list().by_name.get(name, [])

    def under(self, folder: str) -> Sequence[str]:
        return globs.starting_with(self.paths, f"{folder}/" if folder else "")

    def has_file(self, path: str) -> bool:
        return path in self._list().as_set

    def has_folder(self, path: str) -> bool:
        return not path or globs.any_starts_with(self._list().all, path + "/")

    def spelling(self, path: str) -> str | None:
        """How the repository spells a file or folder that equals path but for letter case."""
        return self._list().spelling(path)

    def is_link(self, path: str) -> bool:
        return path in self._list().links

    def opaque_folder_of(self, path: str) -> str | None:
        """The link or unlisted repository that the path leads through."""
        opaque = self._list().opaque
        return next((folder for folder in folders_around(path) if folder in opaque), None)

    def content(self, path: str) -> bytes:
        return self._analysis.content(path)

    def readable(self, paths: Iterable[str]) -> Iterator[tuple[str, bytes]]:
        """For a wide search, in which a file that cannot be read is no fault."""
        for path in paths:
            try:
                yield path, self.content(path)
            except Unknown:
                continue

    def texts(self, paths: Iterable[str]) -> Iterator[tuple[str, bytes]]:
        """The same, and without UTF-16."""
        return ((path, data) for path, data in self.readable(paths) if not is_utf16(data))

    def text(self, path: str, *, is_strict: bool = False) -> str:
        try:
            return decode(self.content(path), is_strict=is_strict)
        except Unreadable as error:
            raise unreadable(path, error) from None

    def line(self, path: str, number: int) -> str:
        """For showing: empty where there is none, or it cannot be read."""
        if path not in self._lines:
            try:
                self._lines[path] = self.text(path).split("\n") if self.has_file(path) else []
            except Unknown:
                self._lines[path] = []
        return "".join(self._lines[path][number - 1 : number])

    def json(self, path: str) -> dict[str, Any] | None:
        return self._analysis.read(readers.JSON, path, None) if self.has_file(path) else None

    def document(self, path: str) -> Document:
        """Parsing is cheaper than storing the result, so it is kept for this analysis only."""
        self.content(path)
        if path not in self._documents:
            self._documents[path] = Document(self.text(path))
        return self._documents[path]

    def layout(self, path: str) -> Layout:
        return self._analysis.read(readers.LAYOUT, path, None)

    def tables(self, path: str) -> list[Table]:
        return self._analysis.read(readers.TABLES, path, None)

    def links(self, path: str, sought: Sought = "anchors") -> list[Link]:
        return self._analysis.read(readers.LINKS, path, "paths" if path.endswith("SKILL.md") else sought)


def is_within(path: str, folder: str) -> bool:
    return not folder or path == folder or path.startswith(folder + "/")


def folders_around(path: str) -> Iterator[str]:
    """From the path's own folder up to the root, which is ""."""
    while path:
        path = path.rpartition("/")[0]
        yield path


def inside(folder: str, *names: str) -> str:
    """A normal path. The root is "", and a path that leaves it starts with `..`."""
    path = posixpath.normpath(posixpath.join(folder, *names))
    return "" if path == "." else path
