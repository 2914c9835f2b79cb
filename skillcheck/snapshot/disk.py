"""The working tree."""

import os
import stat
from pathlib import Path

from skillcheck.model import limits
from skillcheck.model.errors import Unreadable
from skillcheck.snapshot import git
from skillcheck.snapshot.base import LEAVES_THE_ROOT, Snapshot, too_large
from skillcheck.snapshot.listing import Listing
from skillcheck.snapshot.writing import write_atomically

# The time of a file's last change, and its size. None for no file.
Stamp = tuple[int, int] | None


def stamp_of(location: str) -> Stamp:
    try:
        status = os.lstat(location)
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size


class Disk(Snapshot):
    kind = "disk"

    def __init__(self, root: Path, scope: str = "", *, tracked: bool = False) -> None:
        listing = Listing(root)
        if tracked:
            listing.add_tracked()
        else:
            listing.add_all(scope)
        super().__init__(root, listing.paths)
        self.doubt = listing.doubt
        self.submodules = listing.submodules
        self.opaque = listing.repositories | {path for path in listing.links if os.path.isdir(root / path)}
        self.links = {path: self._led_to(path, listing) for path in listing.links & listing.paths}
        self._absent = listing.absent
        self._objects = {prefix: git.Objects(root / prefix) for prefix, _ in listing.absent.values()}
        self._real_folders = {""}
        # How each file that has been read was at that time.
        self.stamps: dict[str, Stamp] = {}

    def _led_to(self, link: str, listing: Listing) -> str:
        target = Path(os.path.realpath(self.root / link))
        if not target.is_relative_to(self.root):
            return ""
        path = target.relative_to(self.root).as_posix()
        return path if path in listing.paths and path not in listing.links else ""

    def _load(self, path: str) -> bytes:
        if path in self._absent:
            prefix, blob = self._absent[path]
            return self._objects[prefix].read(blob)
        location = self._location(path)
        try:
            self.stamps[location] = None
            status = os.lstat(location)
            self.stamps[location] = status.st_mtime_ns, status.st_size
            if not stat.S_ISREG(status.st_mode):
                raise Unreadable("it is not a regular file")
            if status.st_size > limits.FILE_BYTES:
                raise too_large()
            with open(location, "rb", buffering=0) as file:
                return file.read()
        except OSError as error:
            raise Unreadable(error.strerror or str(error)) from None

    def _location(self, path: str) -> str:
        self._refuse_linked(path.rpartition("/")[0])
        return f"{self.root}/{path}"

    def _refuse_linked(self, folder: str) -> None:
        """Git goes on listing the files of a folder after a link has taken its place."""
        if folder in self._real_folders:
            return
        parent, _, name = folder.rpartition("/")
        self._refuse_linked(parent)
        if name.lower() in (".git", "..") or _is_link(f"{self.root}/{folder}"):
            raise Unreadable(f"its folder {folder} is outside the root: {LEAVES_THE_ROOT}")
        self._real_folders.add(folder)

    def is_committed_as_saved(self, path: str) -> bool:
        try:
            return (
                not git.top_of(self.root)
                or git.run(self.root, "hash-object", "--", path).strip() == self.digest(path).hex()
            )
        except git.GitFailed:
            return False

    def write(self, path: str, old: bytes | None, new: bytes | None) -> None:
        """None stands for no file. Raises Unreadable, with the reason, if the file was left as it is."""
        if path in self._absent:
            raise Unreadable("it is outside the sparse checkout")
        target = Path(self._location(self.target(path)))
        try:
            present = target.read_bytes() if os.path.lexists(target) else None
            if present not in (old, new):  # a link and its target are written once
                raise Unreadable("it changed since it was read")
            if present is not None and not target.stat().st_mode & 0o222:
                raise Unreadable("it is read-only")
            if new is None:
                (self.root / path).unlink()
            else:
                target.parent.mkdir(parents=True, exist_ok=True)
                write_atomically(target, new)
        except OSError as error:
            raise Unreadable(error.strerror or str(error)) from None


def _is_link(location: str) -> bool:
    """A junction on Windows is no symbolic link, but can be read as one."""
    try:
        os.readlink(location)
    except (OSError, ValueError):
        return False
    return True
