"""The Analysis, which computes each value once and notes what it came from.

A value is a function of the settings, the list of files, some files' bytes and other values. Its record
holds the digest of each that it used, and serves again for as long as they are the same. The disk, an overlay
and a revision each keep their own record of a value, and borrow one another's.
"""

import os
from collections.abc import Callable
from functools import update_wrapper
from hashlib import sha1
from importlib import import_module
from typing import Any, Concatenate, Generic, ParamSpec, TypeVar, cast

from msgspec import msgpack
from msgspec.structs import replace

from skillcheck.analysis import facts
from skillcheck.analysis.cache import Cache
from skillcheck.analysis.facts import FAILED, PREFIX_BYTES, decoder
from skillcheck.analysis.file_list import FileList
from skillcheck.analysis.files import Files
from skillcheck.config.hosts import HostTable
from skillcheck.config.schema import Config
from skillcheck.model.data import Data
from skillcheck.model.errors import Obstacle, TooSlow, Unknown, Unreadable, unreadable
from skillcheck.readers import Reader
from skillcheck.snapshot import Snapshot
from skillcheck.snapshot.roots import folders_above

P = ParamSpec("P")
S = TypeVar("S")
T = TypeVar("T")

# The full name of a value's function, and its arguments.
Question = tuple[str, ...]

# Some checks judge an archive by other rules, so it neither lends nor borrows.
_LENDERS = ("disk", "overlay", "revision")


class Settings(Data, frozen=True):
    config: Config
    host_table: HostTable
    # The file or folder whose findings are wanted.
    scope: str = ""
    # From the command line; they override the configuration.
    hosts: tuple[str, ...] = ()


class Value(Generic[P, T]):
    """A function of an Analysis and of strings, whose result is plain data."""

    def __init__(self, function: Callable[Concatenate["Analysis", P], T]) -> None:
        update_wrapper(self, function)
        self.function: Callable[..., T] = function
        self.name = f"{function.__module__}.{function.__name__}"

    def __call__(self, analysis: "Analysis", *arguments: P.args, **_: P.kwargs) -> T:
        return cast(T, analysis.answer(self.asked(*map(str, arguments))))

    def unnoted(self, analysis: "Analysis") -> T:
        """Whatever uses the result must depend, through another value, on the part of it that it used."""
        return cast(T, analysis.result_of(self.asked()))

    def asked(self, *arguments: str) -> Question:
        return self.name, *arguments


def value(function: Callable[Concatenate["Analysis", P], T]) -> Value[P, T]:
    return Value(function)


def _function_of(question: Question) -> Callable[..., object]:
    module, _, name = question[0].rpartition(".")
    function: Callable[..., object] = getattr(import_module(module), name).function
    return function


class _Record(Data, frozen=True):
    files: dict[str, bytes]
    values: list[tuple[Question, bytes]]
    # None if it never asked which files there are.
    file_list: bytes | None
    digest: bytes
    encoded: bytes
    # It rests on something that another run might find otherwise.
    is_passing: bool = False


class _Trace:
    """What the value that is being computed has asked for so far."""

    def __init__(self) -> None:
        self.files: dict[str, bytes] = {}
        self.values: dict[Question, bytes] = {}
        self.file_list: bytes | None = None
        self.is_passing = False

    def record_of(self, encoded: bytes) -> _Record:
        digest = sha1(encoded).digest()
        return _Record(self.files, [*self.values.items()], self.file_list, digest, encoded, self.is_passing)


class Analysis:
    def __init__(self, snapshot: Snapshot, settings: Settings, cache: Cache) -> None:
        self.snapshot = snapshot
        self.settings = settings
        self.config = settings.config
        self.cache = cache
        self.files = Files(self)
        self.on_progress: Callable[[str], None] = lambda _: None
        self.above_root = "" if snapshot.kind == "archive" else folders_above(snapshot.root)
        self._file_list = FileList(snapshot, settings.config.exclude)
        self._context, *self._lenders = _contexts(snapshot, settings, self.above_root)
        # These two are shared with its relatives: the newest snapshot of each context, and the records used.
        self._family = {self._context: snapshot}
        self._used: set[bytes] = set()
        self._current: dict[Question, _Record] = {}
        self._traces = [_Trace()]
        self._too_slow: dict[bytes, TooSlow] = {}
        # The keys of records that a worker made for this very snapshot.
        self.trusted: set[bytes] = set()

    def __reduce__(self) -> tuple[Any, ...]:
        """A worker that is not forked gets a copy."""
        return _restored, (self.snapshot, self.settings, self.cache.entries, self.trusted)

    def of(self, snapshot: Snapshot) -> "Analysis":
        """Another snapshot, judged by the same settings."""
        return self._relative(snapshot, self.settings)

    def configured(self, config: Config) -> "Analysis":
        return self._relative(self.snapshot, replace(self.settings, config=config))

    def _relative(self, snapshot: Snapshot, settings: Settings) -> "Analysis":
        other = Analysis(snapshot, settings, self.cache)
        other.on_progress = self.on_progress
        other._family, other._used = self._family, self._used
        self._family[other._context] = snapshot
        return other

    def save(self) -> None:
        """What could serve this analysis or its relatives again is kept first."""
        if self.cache.added:
            self._trim()
            self.cache.save()

    def forget_the_unused(self) -> None:
        """Keeps the cache of a process that checks again and again from growing."""
        self.cache.added = {}
        self._trim()

    def _trim(self) -> None:
        digests = {digest for each in self._family.values() for digest in each.known_digests()}
        self.cache.trim(lambda key: key in self._used or key[PREFIX_BYTES:] in digests)

    def file_list(self) -> FileList:
        self._traces[-1].file_list = self._file_list.digest
        return self._file_list

    def content(self, path: str) -> bytes:
        self._traces[-1].files[path] = self.snapshot.digest(path)
        try:
            return self.snapshot.read(path)
        except Unreadable as error:
            raise unreadable(path, error) from None

    def read(self, reader: Reader[S, T], path: str, settings: S) -> T:
        digest = self._traces[-1].files[path] = self.snapshot.digest(path)
        key = facts.key_of(reader, settings, digest)
        try:
            if key in self._too_slow:
                raise self._too_slow[key]
            if key not in self.cache.entries:
                self.on_progress(path)
                facts.run(self.cache, key, reader, self.snapshot.read(path), settings)
            return facts.stored(self.cache, key, reader)
        except Unreadable as error:
            if isinstance(error, TooSlow):
                self._too_slow[key] = error
                self._traces[-1].is_passing = True
            raise unreadable(path, error) from None

    def is_committed_as_saved(self, path: str) -> bool:
        """The answer rests on git's settings, so whatever uses it is not cached."""
        self._traces[-1].is_passing = True
        return self.snapshot.is_committed_as_saved(path)

    def has_read(self, reader: Reader[S, Any], path: str, settings: S) -> bool:
        return facts.key_of(reader, settings, self.snapshot.digest(path)) in self.cache.entries

    def answer(self, question: Question) -> object:
        record = self._record(question)
        self._traces[-1].values[question] = record.digest
        self._traces[-1].is_passing |= record.is_passing
        return self.result_of(question)

    def result_of(self, question: Question) -> object:
        record = self._record(question)
        key = self._key(question)
        digest, result = self.cache.objects.get(key, (b"", None))
        if digest != record.digest:
            result = _decoded(question, record.encoded)
            self.cache.objects[key] = (record.digest, result)
        if isinstance(result, Unknown):
            raise Unknown(*result.obstacles)
        return result

    def knows(self, question: Question) -> bool:
        """Whether the cache has a record that still holds. Finding out may compute the values under it."""
        if question not in self._current and (record := self._stored(question)):
            self._current[question] = record
        return question in self._current

    def _key(self, question: Question) -> bytes:
        return self._context + sha1("\0".join(question).encode(errors="surrogatepass")).digest()

    def _record(self, question: Question) -> _Record:
        if not self.knows(question):
            self._current[question] = self._computed(question)
        return self._current[question]

    def _stored(self, question: Question) -> _Record | None:
        key = self._key(question)
        self._used.add(key)
        if record := self._valid_record(key):
            return record
        for lent in (context + key[PREFIX_BYTES:] for context in self._lenders):
            if record := self._valid_record(lent):
                self.cache.put(key, self.cache.entries[lent])
                return record
        return None

    def _valid_record(self, key: bytes) -> _Record | None:
        if key not in self.cache.entries:
            return None
        record: _Record = decoder(_Record).decode(self.cache.entries[key])
        return record if key in self.trusted or self._still_holds(record) else None

    def _still_holds(self, record: _Record) -> bool:
        if record.file_list and record.file_list != self._file_list.digest:
            return False
        if any(self.snapshot.digest(path) != digest for path, digest in record.files.items()):
            return False
        return all(self._record(each).digest == digest for each, digest in record.values)

    def _computed(self, question: Question) -> _Record:
        trace = _Trace()
        self._traces.append(trace)
        result: object
        try:
            result = _function_of(question)(self, *question[1:])
        except Unknown as unknown:
            result = Unknown(*unknown.obstacles)
        finally:
            self._traces.pop()
        key = self._key(question)
        try:
            record = trace.record_of(_encoded(result))
            if not trace.is_passing:
                self.cache.put(key, msgpack.encode(record))
        except UnicodeEncodeError:  # the name of a file that is not UTF-8 cannot be stored
            record = _Record({}, [], None, os.urandom(20), b"", is_passing=True)
        self.cache.objects[key] = (record.digest, result)
        return record


def _contexts(snapshot: Snapshot, settings: Settings, above_root: str) -> list[bytes]:
    """What every value may depend on, for each kind of snapshot. This one's own kind comes first."""
    submodules = sorted(snapshot.submodules.items())
    described = ascii((settings, above_root, snapshot.root.name, submodules, snapshot.doubt))
    lenders = [kind for kind in _LENDERS if kind != snapshot.kind] if snapshot.kind in _LENDERS else []
    kinds = [snapshot.kind, *lenders]
    return [sha1(f"{kind} {described}".encode()).digest()[:PREFIX_BYTES] for kind in kinds]


def _encoded(result: object) -> bytes:
    if isinstance(result, Unknown):
        return FAILED + msgpack.encode(result.obstacles)
    return msgpack.encode(result)


def _decoded(question: Question, encoded: bytes) -> object:
    if encoded.startswith(FAILED):
        return Unknown(*decoder(list[Obstacle]).decode(encoded[1:]))
    return decoder(_function_of(question).__annotations__["return"]).decode(encoded)


def _restored(
    snapshot: Snapshot, settings: Settings, entries: dict[bytes, bytes], trusted: set[bytes]
) -> Analysis:
    analysis = Analysis(snapshot, settings, Cache())
    analysis.cache.entries = entries
    analysis.trusted = trusted
    return analysis
