"""What earlier runs worked out, in one file for each repository. Any fault here is only a miss."""

import os
import sys
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from hashlib import sha1
from importlib.util import find_spec
from pathlib import Path

import msgspec

from skillcheck.config import builtin
from skillcheck.model import limits
from skillcheck.snapshot.writing import write_atomically

_LIBRARIES = ("tree_sitter", "tree_sitter_c_sharp", "pyromark", "yaml", "jinja2", "rapidfuzz", "bracex")
_SUFFIX = ".facts"
_CHECKSUM_BYTES = 4


def cache_folder() -> Path:
    if chosen := os.environ.get("SKILLCHECK_CACHE_DIR"):
        return Path(chosen)
    import platformdirs

    return platformdirs.user_cache_path("unity-skillcheck", appauthor=False, opinion=False)


@cache
def installation() -> str:
    """Changes whenever skillcheck or a library that it reads with does, without importing any."""
    files = [spec.origin for name in _LIBRARIES if (spec := find_spec(name)) and spec.origin]
    for top in (builtin.PACKAGE, builtin.RULES, builtin.TEMPLATES):
        for folder, subfolders, names in os.walk(top):
            subfolders[:] = sorted(name for name in subfolders if name != "__pycache__")
            files += [f"{folder}/{name}" for name in sorted(names)]
    stamps = [(status.st_mtime_ns, status.st_size) for status in map(os.stat, files)]
    return f"{sys.version} {stamps}"


class Cache:
    def __init__(self, scope: str | None = None) -> None:
        """Without a scope it lives in memory only."""
        self.entries: dict[bytes, bytes] = {}
        self.added: dict[bytes, bytes] = {}
        # Entries that have been decoded, each with the bytes that it came from.
        self.objects: dict[bytes, tuple[bytes, object]] = {}
        self._pack: Path | None = None
        if scope is not None:
            with suppress(OSError, msgspec.DecodeError):
                self._open(scope)

    def _open(self, scope: str) -> None:
        name = sha1(os.fsencode(installation() + scope)).hexdigest()
        self._pack = cache_folder() / f"{name}{_SUFFIX}"
        stored = memoryview(self._pack.read_bytes())
        checksum, packed = stored[:_CHECKSUM_BYTES], stored[_CHECKSUM_BYTES:]
        if checksum == _checksum(packed):
            self.entries = msgspec.msgpack.decode(packed, type=dict[bytes, bytes])

    def put(self, key: bytes, entry: bytes) -> None:
        self.entries[key] = self.added[key] = entry

    def trim(self, is_live: Callable[[bytes], bool]) -> None:
        """Of the other entries the newest stay, up to a bound, for other commands and branches."""
        dead = [key for key in self.entries if key not in self.added and not is_live(key)]
        dead_size = sum(len(self.entries[key]) for key in dead)
        live_size = sum(map(len, self.entries.values())) - dead_size
        for key in dead:
            self.objects.pop(key, None)
            if dead_size > live_size // 2 + 2 * limits.MIB:
                dead_size -= len(self.entries.pop(key))

    def save(self, *, even_if_unchanged: bool = False) -> None:
        if (self.added or even_if_unchanged) and self._pack:
            packed = msgspec.msgpack.encode(self.entries)
            with suppress(OSError):
                self._pack.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
                write_atomically(self._pack, _checksum(packed) + packed, durable=False)
                _prune(self._pack.parent)
        self.added = {}


def _checksum(data: bytes | memoryview) -> bytes:
    return zlib.crc32(data).to_bytes(_CHECKSUM_BYTES)


def _prune(folder: Path) -> None:
    packs = [(entry.stat(), entry.path) for entry in os.scandir(folder) if entry.name.endswith(_SUFFIX)]
    room = limits.CACHE_BYTES
    for status, path in sorted(packs, key=lambda pack: -pack[0].st_mtime):
        # Small packs count as larger ones, which bounds their number too.
        room -= max(status.st_size, limits.MIB // 2)
        if room < 0:
            os.unlink(path)
