"""The repository's C#, across files: types by name, and constants by value."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple, TypeVar

from skillcheck import readers
from skillcheck.analysis import Analysis, value, workers
from skillcheck.analysis.roles import unshipped_folder
from skillcheck.model import limits
from skillcheck.model.data import Data
from skillcheck.model.errors import Obstacle, Unknown
from skillcheck.model.spans import Span
from skillcheck.model.tools import Value
from skillcheck.readers import Reader
from skillcheck.readers.csharp.model import Source, Type, Wanted

T = TypeVar("T")

# Longer than any real name or description, and a stop to constants that double each other.
_LONGEST_CONSTANT = 100_000


class Scope(Data, frozen=True):
    """Where an expression is written."""

    path: str
    owner: str


class Part(NamedTuple):
    """A type, or one part of a partial type."""

    path: str
    type: Type

    @property
    def scope(self) -> Scope:
        return Scope(self.path, self.type.name)


def scanned(analysis: Analysis, reader: Reader[None, T], paths: Iterable[str]) -> Iterator[tuple[str, T]]:
    """Someone else's UTF-16 script, which declares no tool, is no reason to fail."""
    for path in paths:
        try:
            yield path, analysis.read(reader, path, None)
        except Unknown:
            continue


@value
def type_index(analysis: Analysis) -> dict[str, list[str]]:
    """The files that may declare each type: those that ship, if any of them does."""
    paths = analysis.files.glob(["**/*.cs"])
    workers.share(analysis, workers.readings(analysis, readers.GLANCE, paths, None))
    shipped: dict[str, list[str]] = {}
    others: dict[str, list[str]] = {}
    for path, glance in scanned(analysis, readers.GLANCE, paths):
        index = others if unshipped_folder(path) else shipped
        for name in glance.types:
            index.setdefault(name, []).append(path)
    return others | shipped


def plain_type(written: str) -> str:
    """`Kit.Lamp<int>?` is `Lamp`."""
    return written.partition("<")[0].rstrip("?").rpartition(".")[2]


def syntax_obstacle(path: str, source: Source) -> Obstacle | None:
    problem = source.syntax_error
    if problem is None:
        return None
    return Obstacle("csharp-syntax", Span(path, problem.line, problem.column), problem.message)


class Code:
    """Every file is read with the same settings, so an answer never depends on what was asked before."""

    def __init__(self, analysis: Analysis, wanted: Wanted) -> None:
        self._analysis = analysis
        self.wanted = wanted
        self._sources: dict[str, Source] = {}
        self._parts: dict[tuple[str, str], list[Part]] = {}
        self._constants: dict[tuple[Scope, str], Value | None] = {}
        self._index: dict[str, list[str]] | None = None
        self._depth = 0

    def source(self, path: str) -> Source:
        if path not in self._sources:
            self._sources[path] = self._analysis.read(readers.SOURCE, path, self.wanted)
        return self._sources[path]

    def whole_source(self, path: str) -> Source:
        """Raises Unknown unless all of the file parses."""
        source = self.source(path)
        if obstacle := syntax_obstacle(path, source):
            raise Unknown(obstacle)
        return source

    def declaring(self, name: str) -> list[str]:
        if self._index is None:
            self._index = type_index(self._analysis)
        return self._index.get(plain_type(name), [])

    def parts(self, written: str, near: str = "") -> list[Part]:
        """The parts of a type, as it is written in the file `near`, whose own come first."""
        if (written, near) not in self._parts:
            name = written.partition("<")[0].rstrip("?")
            paths = sorted(self.declaring(name), key=lambda each: each != near)
            self._parts[written, near] = [
                Part(path, each)
                for path in paths
                for each in self.source(path).types
                if f".{each.name}".endswith(f".{name}")
            ]
        return self._parts[written, near]

    def one_type(self, written: str, scope: Scope) -> list[Part]:
        """The parts of the type that a name means in a scope. None if two types could be meant."""
        for owner in _enclosing(scope.owner):
            if parts := self._parts_named(_within(owner, written), written, scope.path):
                return parts
        parts = self.parts(written, scope.path)
        return parts if len({each.type.name for each in parts}) == 1 else []

    def _parts_named(self, full_name: str, written: str, near: str) -> list[Part]:
        """A type that is whole in the file at hand needs no other, so no edit of another touches it."""
        for each in self.source(near).types:
            if each.name == full_name and "partial" not in each.head.modifiers:
                return [Part(near, each)]
        return [each for each in self.parts(written, near) if each.type.name == full_name]

    def lineage(self, parts: list[Part]) -> tuple[list[Part], bool]:
        """The parts with those of their base classes, and whether all of these are in sight."""
        found: list[Part] = []
        for _ in range(limits.INHERITANCE_DEPTH):
            found += parts
            bases = [(each, each.type.bases[0]) for each in parts if each.type.bases]
            classes = [(each, base) for each, base in bases if not is_interface(base)]
            if not classes:
                return found, True
            child, base = classes[0]
            parts = [each for each in self.one_type(base, child.scope) if each not in found]
            if not parts:
                return found, plain_type(base).lower() == "object"
        return found, False

    def resolve(self, value: Value, scope: Scope) -> Value:
        """Folds constants. A name that is no constant in sight, such as an enum member, stays a name."""
        if value.kind == "name":
            return self._constant(value.text, scope) or value
        if not value.parts:
            return value
        parts = tuple(self.resolve(part, scope) for part in value.parts)
        if value.kind != "join":
            return Value(value.kind, parts=parts)
        if unresolved := [part for part in parts if part.kind != "string"]:
            return Value("code", unresolved[0].text)
        text = "".join(part.text for part in parts)
        return Value("string", text) if len(text) < _LONGEST_CONSTANT else Value("code", "+")

    def _constant(self, name: str, scope: Scope) -> Value | None:
        key = (scope, name)
        if key not in self._constants and self._depth < limits.CONSTANT_DEPTH:
            self._constants[key] = None  # ends a cycle
            self._depth += 1
            self._constants[key] = self._look_up(name, scope)
            self._depth -= 1
        return self._constants.get(key)

    def _look_up(self, name: str, scope: Scope) -> Value | None:
        qualifier, _, member = name.rpartition(".")
        if qualifier:
            holders = [qualifier]
        else:
            holders = [*_enclosing(scope.owner), *self.source(scope.path).static_imports]
        for holder in holders:
            for part in self._parts_that_may_hold(holder, member, scope):
                if member in part.type.values:
                    is_enum_member = part.type.keyword == "enum"
                    return (
                        None if is_enum_member else self.resolve(part.type.values[member].value, part.scope)
                    )
        return None

    def _parts_that_may_hold(self, holder: str, member: str, scope: Scope) -> list[Part]:
        """The expression's own file comes first, which spares reading the others."""
        for each in self.source(scope.path).types:
            if each.name == holder and member in each.values:
                return [Part(scope.path, each)]
        return self.lineage(self.one_type(holder, scope))[0]


def is_interface(written: str) -> bool:
    name = plain_type(written)
    return name.startswith("I") and name[1:2].isupper() and name[2:3].islower()


def _enclosing(owner: str) -> list[str]:
    """`A.B.C`, `A.B` and `A`."""
    names = owner.split(".")
    return [".".join(names[:length]) for length in range(len(names), 0, -1)]


def _within(owner: str, written: str) -> str:
    return f"{owner}.{written.partition('<')[0].rstrip('?')}"
