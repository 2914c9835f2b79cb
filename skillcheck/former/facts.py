"""Runs readers over files: once for each content, from the cache if possible, in workers if it pays."""

import sys
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from hashlib import sha1
from importlib import import_module
from typing import Any, TypeVar

from msgspec import msgpack

from skillcheck.former.cache import Cache
from skillcheck.former.errors import Unreadable
from skillcheck.former.readers import Reader
from skillcheck.former.repo import Repo
from skillcheck.former.workers import Batch, Workers, spare_cores

S = TypeVar("S")
T = TypeVar("T")

# Work is measured in bytes of C#, about 2,500 to the millisecond. A spawned worker starts far slower
# than a forked one.
_WORTH_WORKERS = 250_000 if sys.platform == "linux" else 1_000_000
_BATCH = 80_000
_FAILED = b"\xc1"  # the one byte that starts no MessagePack value


def run_reader(function: str, settings: object, contents: list[bytes]) -> list[bytes]:
    """Encoded facts for each content. This is all that a worker does."""
    module, _, name = function.rpartition(".")
    read = getattr(import_module(f"skillcheck.former.readers.{module}"), name)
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
        self._workers = Workers()
        self._running: dict[bytes, tuple[Batch, list[bytes]]] = {}

    def derived(self, reader: Reader[S, T], settings: S) -> T:
        """Facts that come from the settings alone."""
        return read_cached(self._cache, reader, b"", settings)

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
        keyed = {key: path for path in paths if (key := self._key(prefix, path))}
        missing = {
            key: self.repo.read(path)
            for key, path in keyed.items()
            if key not in self._running and self._cache.get(key) is None
        }
        enough = _BATCH / 8 if self._workers.have_started else _WORTH_WORKERS
        if sum(map(len, missing.values())) * reader.cost < enough or not spare_cores():
            return
        batch: dict[bytes, bytes] = {}
        work = 0.0
        for number, (key, data) in enumerate(missing.items(), 1):
            batch[key] = data
            if (work := work + len(data) * reader.cost) >= _BATCH or number == len(missing):
                self._submit(reader.function, settings, [*batch], [*batch.values()])
                batch, work = {}, 0

    def close(self) -> None:
        self._cache.save()
        self._workers.close()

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
        batch = self._workers.submit(partial(run_reader, function, settings, contents))
        self._running.update(dict.fromkeys(keys, (batch, keys)))

    def _collect(self, key: bytes) -> None:
        if key in self._running:
            batch, keys = self._running[key]
            for each, encoded in zip(keys, self._workers.result(batch), strict=True):
                self._running.pop(each, None)
                self._cache.put(each, encoded)
