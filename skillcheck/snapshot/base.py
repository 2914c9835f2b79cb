"""What every kind of snapshot offers."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from hashlib import sha1
from pathlib import Path
from typing import Literal

from skillcheck.model import limits
from skillcheck.model.errors import Unreadable

Kind = Literal["disk", "overlay", "revision", "archive"]
LEAVES_THE_ROOT = "it is a link that leaves the repository"


class Snapshot(ABC):
    """Paths are relative to the root, with forward slashes, and match with exact letter case."""

    kind: Kind

    def __init__(self, root: Path, paths: Iterable[str]) -> None:
        self.root = root
        self.paths = sorted(paths)
        # Each link to a file, with the listed file that it leads to. A link that leads to none has "".
        self.links: dict[str, str] = {}
        # Folders whose content is not listed: links, and repositories of their own.
        self.opaque: set[str] = set()
        # Each submodule, and whether its files are listed.
        self.submodules: dict[str, bool] = {}
        # Why the list may hold files that are no part of the repository.
        self.doubt = ""
        self._contents: dict[str, bytes] = {}
        self._digests: dict[str, bytes] = {}

    @abstractmethod
    def _load(self, path: str) -> bytes:
        """The bytes of a listed file that is no link."""

    def read(self, path: str) -> bytes:
        if path not in self._contents:
            self._contents[path] = self._load(self.target(path))
        return self._contents[path]

    def target(self, path: str) -> str:
        """Only a listed file is ever read or written, so no link reaches .git or what git ignores."""
        target = self.links.get(path, path)
        if not target:
            raise Unreadable(f"{LEAVES_THE_ROOT}, or leads to no file of it")
        return target

    def digest(self, path: str) -> bytes:
        """A file that cannot be read has the digest of the reason."""
        if path not in self._digests:
            try:
                self._digests[path] = blob_id(self.read(path))
            except Unreadable as error:
                self._digests[path] = sha1(error.reason.encode(errors="replace")).digest()
        return self._digests[path]

    def known_digests(self) -> Iterable[bytes]:
        return self._digests.values()

    def size(self, path: str) -> int:
        """0 for a file that cannot be read."""
        try:
            return len(self.read(path))
        except Unreadable:
            return 0

    def is_committed_as_saved(self, path: str) -> bool:
        """On Windows, git gives a file CRLF on its way out, and takes that away on its way in."""
        return True


def blob_id(data: bytes) -> bytes:
    """Git's name for the bytes, so that a revision shares the cache without being read."""
    digest = sha1(b"blob %d\0" % len(data))
    digest.update(data)
    return digest.digest()


def too_large() -> Unreadable:
    return Unreadable(f"it is larger than the limit of {limits.FILE_BYTES // limits.MIB} MiB")
