"""Facts from earlier runs, by the hash of what they were read from. Any fault here is only a miss."""

import os
import sys
import zlib
from contextlib import suppress
from functools import cache
from hashlib import sha1
from importlib.util import find_spec
from pathlib import Path

import msgspec

from skillcheck.former import limits
from skillcheck.former.repo.writing import write_atomically

_PARSERS = ("tree_sitter", "tree_sitter_c_sharp", "markdown_it", "yaml", "jinja2")


def cache_folder() -> Path:
    if chosen := os.environ.get("SKILLCHECK_CACHE_DIR"):
        return Path(chosen)
    usual = {"win32": "~/AppData/Local", "darwin": "~/Library/Caches"}.get(sys.platform, "~/.cache")
    base = os.environ.get("LOCALAPPDATA" if sys.platform == "win32" else "XDG_CACHE_HOME")
    return Path(base or os.path.expanduser(usual), "unity-skillcheck")


@cache
def _installation() -> str:
    """Changes whenever a reader or a parser does, without importing either."""
    files = [spec.origin for name in _PARSERS if (spec := find_spec(name)) and spec.origin]
    for folder, subfolders, names in os.walk(os.path.dirname(__file__)):
        subfolders[:] = sorted(name for name in subfolders if name != "__pycache__")
        files += [f"{folder}/{name}" for name in sorted(names)]
    stamps = [(status.st_mtime_ns, status.st_size) for status in map(os.stat, files)]
    return f"{sys.version} {stamps}"


class Cache:
    """One pack file for each scope, such as a repository."""

    def __init__(self, scope: str | None) -> None:
        self._entries: dict[bytes, bytes] = {}
        self._used: dict[bytes, bytes] = {}
        self._changed = False
        self._pack: Path | None = None
        if scope is not None:
            with suppress(OSError, msgspec.DecodeError):
                name = sha1(os.fsencode(_installation() + scope)).hexdigest()
                self._pack = cache_folder() / f"{name}.facts"
                stored = memoryview(self._pack.read_bytes())
                if stored[:4] == _checksum(stored[4:]):
                    self._entries = msgspec.msgpack.decode(stored[4:], type=dict[bytes, bytes])

    def get(self, key: bytes) -> bytes | None:
        if key in self._entries:
            self._used[key] = self._entries.pop(key)
        return self._used.get(key)

    def put(self, key: bytes, value: bytes) -> None:
        self._used[key] = value
        self._changed = True

    def save(self) -> None:
        if not self._changed or self._pack is None:
            return
        # Entries that this run did not use serve other commands and branches, up to a bound.
        spare = sum(map(len, self._used.values())) // 2 + 2 * limits.MIB
        kept = dict(self._used)
        for key, value in self._entries.items():
            if (spare := spare - len(value)) < 0:
                break
            kept[key] = value
        packed = msgspec.msgpack.encode(kept)
        with suppress(OSError):
            self._pack.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
            write_atomically(self._pack, _checksum(packed) + packed, durable=False)
            _prune(self._pack.parent)


def _checksum(data: bytes | memoryview) -> bytes:
    return zlib.crc32(data).to_bytes(4)


def _prune(folder: Path) -> None:
    packs = [(entry.stat(), entry.path) for entry in os.scandir(folder) if entry.name.endswith(".facts")]
    room = limits.CACHE_BYTES
    for status, path in sorted(packs, key=lambda pack: -pack[0].st_mtime):
        # Small packs count as larger ones, which bounds their number too.
        if (room := room - max(status.st_size, limits.MIB // 2)) < 0:
            os.unlink(path)
