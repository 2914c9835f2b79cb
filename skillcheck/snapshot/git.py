"""Running git."""

import os
import subprocess
import weakref
from pathlib import Path

from skillcheck.model import limits
from skillcheck.model.errors import Unreadable
from skillcheck.snapshot.base import too_large

LINK_MODE = "120000"
SUBMODULE_MODE = "160000"
# A repository's own configuration could name a program for this.
_GIT = ("git", "-c", "core.fsmonitor=false")


class GitFailed(Exception):
    pass


def top_of(folder: Path) -> Path | None:
    return next((each for each in (folder, *folder.parents) if os.path.exists(each / ".git")), None)


def way_down(top: Path, folder: Path) -> str:
    """What makes a path in the folder relative to top: nothing, or a prefix that ends in a slash."""
    return "" if folder == top else f"{folder.relative_to(top).as_posix()}/"


def prefix_of(root: Path) -> str:
    """The way from the git top level, where patches and GitHub's paths start, down to the root."""
    return way_down(top_of(root) or root, root)


def run(folder: Path, *arguments: str) -> str:
    try:
        done = subprocess.run(
            [*_GIT, *arguments],
            cwd=folder,
            env=_environment(folder),
            stdin=subprocess.DEVNULL,
            capture_output=True,
        )
    except OSError as error:
        raise GitFailed(f"git cannot be run: {error.strerror}") from None
    if done.returncode:
        raise GitFailed(done.stderr.decode(errors="replace").strip().partition("\n")[0])
    return os.fsdecode(done.stdout)


def _environment(folder: Path) -> dict[str, str]:
    """A hook inherits git's variables. Only the index counts, and only for the hook's own repository."""
    environment = dict(os.environ)
    for name in ("GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR"):
        environment.pop(name, None)
    index = environment.pop("GIT_INDEX_FILE", None)
    top = top_of(folder)
    if index and top and top_of(Path.cwd().resolve()) == top:
        environment["GIT_INDEX_FILE"] = str(top / index)
    return environment


class Objects:
    """Reads blobs through one `git cat-file` for each process that asks."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._readers: dict[int, subprocess.Popen[bytes]] = {}

    def __reduce__(self) -> tuple[type["Objects"], tuple[Path]]:
        return Objects, (self._folder,)

    def read(self, blob: str) -> bytes:
        reader = self._reader()
        assert reader.stdin and reader.stdout
        reader.stdin.write(f"{blob}\n".encode())
        reader.stdin.flush()
        header = reader.stdout.readline().split()
        if len(header) != 3:
            raise Unreadable("git does not have its content; fetch it")
        size = int(header[2])
        if size > limits.FILE_BYTES:
            _stop(self._readers.pop(os.getpid()))
            raise too_large()
        return reader.stdout.read(size + 1)[:-1]

    def _reader(self) -> "subprocess.Popen[bytes]":
        if os.getpid() not in self._readers:
            reader = subprocess.Popen(
                [*_GIT, "cat-file", "--batch"],
                cwd=self._folder,
                env=_environment(self._folder),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
            )
            self._readers[os.getpid()] = reader
            weakref.finalize(self, _stop, reader)
        return self._readers[os.getpid()]


def _stop(reader: "subprocess.Popen[bytes]") -> None:
    with reader:
        reader.kill()
