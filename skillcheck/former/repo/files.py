"""A repository's files: their names and their bytes."""

import os
import stat
from collections.abc import Iterable, Sequence
from functools import cached_property
from pathlib import Path

from skillcheck.former import limits
from skillcheck.former.errors import Unreadable
from skillcheck.former.repo import globs


class Repo:
    """Paths are relative to the root, with forward slashes, and match with exact letter case."""

    is_export = False

    def __init__(self, root: Path, paths: Iterable[str]) -> None:
        self.root = root
        self.paths = sorted(paths)
        self.checked: Sequence[str] = self.paths
        self.contents: dict[str, bytes] = {}
        self._known = set(self.paths)
        self._links: set[str] = set()
        self._globbed: dict[str, list[str]] = {}

    def exclude(self, patterns: Iterable[str]) -> None:
        """Leave files out of every check. They still exist as the targets of links."""
        wide = [each for pattern in patterns for each in (pattern, pattern.rstrip("/") + "/**")]
        if left_out := set(self.glob(wide)):
            self.checked = [path for path in self.checked if path not in left_out]
            self._globbed.clear()

    def glob(self, patterns: Iterable[str]) -> list[str]:
        found: set[str] = set()
        for pattern in patterns:
            if pattern not in self._globbed:
                self._globbed[pattern] = globs.select(self.checked, pattern)
            found.update(self._globbed[pattern])
        return sorted(found)

    def under(self, folder: str) -> Sequence[str]:
        return globs.starting_with(self.checked, f"{folder}/" if folder else "")

    def has_file(self, path: str) -> bool:
        return path in self._known

    def has_folder(self, path: str) -> bool:
        return not path or bool(globs.starting_with(self.paths, path + "/"))

    def spelling(self, path: str) -> str | None:
        """How the repository spells a file or folder that equals path but for letter case."""
        lower = path.lower()
        inside = globs.starting_with(self._lower_paths, lower + "/")
        match = self._by_lower.get(inside[0] if inside else lower)
        return match and match[: len(path)]

    @cached_property
    def _by_lower(self) -> dict[str, str]:
        return {path.lower(): path for path in self.paths}

    @cached_property
    def _lower_paths(self) -> list[str]:
        return sorted(self._by_lower)

    def is_link(self, path: str) -> bool:
        """Known once the file has been asked for."""
        return path in self._links

    def is_opaque(self, path: str) -> bool:
        """Whether path is a submodule or a link to a folder, whose content is not listed."""
        return path in self._known and (self.root / path).is_dir()

    def read(self, path: str) -> bytes:
        if path not in self.contents:
            try:
                self.contents[path] = self._load(path)
            except OSError as error:
                raise Unreadable(error.strerror or str(error)) from None
        return self.contents[path]

    def _load(self, path: str) -> bytes:
        location = f"{self.root}/{path}"
        if os.path.islink(location):
            self._links.add(path)
        status = self.resolve(path).stat()
        if not stat.S_ISREG(status.st_mode):
            raise Unreadable("it is not a regular file")
        if status.st_size > limits.FILE_BYTES:
            raise too_large()
        with open(location, "rb", buffering=0) as file:
            return file.read()

    def resolve(self, path: str) -> Path:
        """The file that path leads to. What lies outside the root is neither read nor written."""
        target = Path(os.path.realpath(self.root / path))
        if not target.is_relative_to(self.root) or ".git" in target.relative_to(self.root).parts:
            raise Unreadable("it is a link that leaves the repository")
        return target


def too_large() -> Unreadable:
    return Unreadable(f"it is larger than the limit of {limits.FILE_BYTES // limits.MIB} MiB")
