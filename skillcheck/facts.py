"""Runs readers over files: once for each content, from the cache if possible, in workers if it pays."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from hashlib import sha1
from importlib import import_module
from typing import TYPE_CHECKING, Any, TypeVar

from msgspec import msgpack

from skillcheck.cache import Cache
from skillcheck.errors import Unreadable
from skillcheck.readers import Reader
from skillcheck.repo import Repo

if TYPE_CHECKING:
    from concurrent.futures import Future, ProcessPoolExecutor

S = TypeVar("S")
T = TypeVar("T")

# Work is measured in bytes of C#, about 2,500 to the millisecond. A spawned worker starts far slower
# than a forked one.
_WORTH_WORKERS = 250_000 if sys.platform == "linux" else 1_000_000
_BATCH = 80_000
_MAX_WORKERS = 4
_FAILED = b"\xc1"  # the one byte that starts no MessagePack value


def run_reader(function: str, settings: object, contents: list[bytes]) -> list[bytes]:
    """Encoded facts for each content. This is all that a worker does."""
    module, _, name = function.rpartition(".")
    read = getattr(import_module(f"skillcheck.readers.{module}"), name)
    encoded = []
    for data in contents:
        try:
            encoded.append(msgpack.encode(read(data, settings)))
        except Unreadable as error:
            encoded.append(_FAILED + msgpack.encode((error.reason, error.line)))
        except RecursionError:
            encoded.append(_FAILED + msgpack.encode(("it is nested too deeply", 1)))
    return encoded


def _decoded(reader: Reader[Any, T], encoded: bytes) -> T:
    if encoded.startswith(_FAILED):
        raise Unreadable(*msgpack.decode(encoded[1:]))
    return reader.decoder.decode(encoded)


def _key_prefix(reader: Reader[S, Any], settings: S) -> bytes:
    return sha1(reader.function.encode() + msgpack.encode(settings)).digest()[:12]


def read_cached(cache: Cache, reader: Reader[S, T], data: bytes, settings: S) -> T:
    """Facts from bytes that are no file of the repository, such as a preset."""
    key = _key_prefix(reader, settings) + sha1(data).digest()
    encoded = cache.get(key)
    if encoded is None:
        (encoded,) = run_reader(reader.function, settings, [data])
        cache.put(key, encoded)
    return _decoded(reader, encoded)


class Facts:
    """A file that cannot be read gives no facts, and is noted in `unreadable`."""

    def __init__(self, repo: Repo, cache: Cache, progress: Callable[[str], None] | None = None) -> None:
        self.repo = repo
        self.unreadable: dict[str, Unreadable] = {}
        self._cache = cache
        self._progress = progress
        self._digests: dict[str, bytes] = {}
        self._known: dict[bytes, Any] = {}
        self._pool: ProcessPoolExecutor | None = None
        self._running: dict[bytes, tuple[Future[list[bytes]], list[bytes]]] = {}

    def content(self, path: str) -> bytes | None:
        try:
            return self.repo.read(path)
        except Unreadable as error:
            self.unreadable[path] = error
            return None

    def one(self, reader: Reader[S, T], path: str, settings: S) -> T | None:
        return self._facts(reader, path, settings, _key_prefix(reader, settings))

    def each(self, reader: Reader[S, T], paths: Iterable[str], settings: S) -> Iterator[tuple[str, T]]:
        paths = list(paths)
        self.start(reader, paths, settings)
        prefix = _key_prefix(reader, settings)
        for path in paths:
            if (facts := self._facts(reader, path, settings, prefix)) is not None:
                yield path, facts

    def start(self, reader: Reader[S, Any], paths: Iterable[str], settings: S) -> None:
        """Hand the files to workers now, if there is enough to parse, so that they are ready later."""
        prefix = _key_prefix(reader, settings)
        keys: list[bytes] = []
        contents: list[bytes] = []
        work = 0.0
        for path in paths:
            key = self._key(prefix, path)
            if key is None or key in self._running or self._cache.get(key) is not None:
                continue
            keys.append(key)
            contents.append(self.repo.read(path))
            work += len(contents[-1]) * reader.cost
            if work >= (_BATCH if self._pool else _WORTH_WORKERS):
                self._submit(reader.function, settings, keys, contents)
                keys, contents, work = [], [], 0
        if self._pool and work >= _BATCH / 4:
            self._submit(reader.function, settings, keys, contents)

    def close(self) -> None:
        self._cache.save()
        if self._pool:
            self._pool.shutdown(cancel_futures=True)

    def _key(self, prefix: bytes, path: str) -> bytes | None:
        if path not in self._digests:
            if (data := self.content(path)) is None:
                return None
            self._digests[path] = sha1(data).digest()
        return prefix + self._digests[path]

    def _facts(self, reader: Reader[S, T], path: str, settings: S, prefix: bytes) -> T | None:
        if (key := self._key(prefix, path)) is None:
            return None
        if key not in self._known:
            if self._progress:
                self._progress(path)
            self._collect(key)
            if (encoded := self._cache.get(key)) is None:
                (encoded,) = run_reader(reader.function, settings, [self.repo.read(path)])
                self._cache.put(key, encoded)
            try:
                self._known[key] = _decoded(reader, encoded)
            except Unreadable as error:
                self.unreadable[path] = error
                return None
        facts: T = self._known[key]
        return facts

    def _submit(self, function: str, settings: object, keys: list[bytes], contents: list[bytes]) -> None:
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
        if cores < 2:
            return
        from concurrent.futures import BrokenExecutor, ProcessPoolExecutor

        # Whatever workers cannot do, in a sandbox for one, is done in this process when it is needed.
        with suppress(OSError, NotImplementedError, BrokenExecutor):
            self._pool = self._pool or ProcessPoolExecutor(min(cores, _MAX_WORKERS))
            batch = self._pool.submit(run_reader, function, settings, contents)
            self._running.update(dict.fromkeys(keys, (batch, keys)))

    def _collect(self, key: bytes) -> None:
        if key not in self._running:
            return
        batch, keys = self._running[key]
        for each in keys:
            self._running.pop(each, None)
        if batch.exception() is None:
            for each, encoded in zip(keys, batch.result(), strict=True):
                self._cache.put(each, encoded)
