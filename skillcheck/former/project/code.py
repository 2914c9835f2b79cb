"""The repository's C#, across files: types by name, and constants by value."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from skillcheck.former import limits, readers
from skillcheck.former.facts import Facts
from skillcheck.former.readers.csharp.attributes import may_use, plain_attribute
from skillcheck.former.readers.csharp.model import (
    Declaration,
    Outline,
    Problem,
    Source,
    Type,
    Use,
    Value,
    Wanted,
)
from skillcheck.former.repo import globs
from skillcheck.former.schema import Config
from skillcheck.former.text import is_utf16

# Longer than any real name or description, and a stop to constants that double each other.
_LONGEST_CONSTANT = 100_000


class Scope(NamedTuple):
    """Where an expression is written."""

    path: str
    owner: str


class Code:
    def __init__(self, facts: Facts, config: Config) -> None:
        self._facts = facts
        self._settings = config.source
        self.wanted = Wanted(
            tuple(map(plain_attribute, config.source.attribute)),
            item_type=config.results.item_type,
            phrases=config.optional.answers,
            identifiers=tuple(config.symbols.guarded_types),
        )
        self.syntax_errors: dict[str, Problem] = {}
        self._sources: dict[str, Source | None] = {}
        self._declaring: dict[str, list[str]] = {}
        self._enums: dict[str, bool] = {}
        self._constants: dict[tuple[Scope, str], Value | None] = {}
        self._depth = 0

    @cached_property
    def files(self) -> list[str]:
        """The files in which skills may be declared."""
        found = self._facts.repo.glob(self._settings.files)
        return [
            path for path in found if path.endswith(".cs") and not globs.matches(path, self._settings.exclude)
        ]

    def using(self, attributes: Iterable[str], paths: Iterable[str]) -> list[str]:
        return [path for path in paths if may_use(self._facts.content(path) or b"", attributes)]

    def mentioning(self, word: str, paths: Iterable[str]) -> list[str]:
        needle = word.encode()
        return [path for path in paths if needle in (self._facts.content(path) or b"")]

    def sources(self, paths: Iterable[str], wanted: Wanted) -> Iterator[tuple[str, Source]]:
        for path, source in self._facts.each(readers.SOURCE, paths, wanted):
            if source.syntax_error:
                self.syntax_errors[path] = source.syntax_error
            self._sources.setdefault(path, source)
            yield path, source

    def uses(self, path: str) -> list[Use]:
        """The watched words. `source` may give a reading that another question asked for, which has none."""
        return [use for _, source in self.sources([path], self.wanted) for use in source.uses]

    def source(self, path: str) -> Source | None:
        if path not in self._sources:
            self._sources[path] = dict(self.sources([path], self.wanted)).get(path)
        return self._sources[path]

    def outlines(self, paths: Iterable[str]) -> Iterator[tuple[str, Outline]]:
        return self._facts.each(readers.OUTLINE, paths, None)

    @cached_property
    def own_outlines(self) -> dict[str, Outline]:
        """Someone else's UTF-16 script, which declares nothing, is no reason to fail."""
        texts = (path for path in self.files if not is_utf16(self._facts.content(path) or b""))
        return dict(self.outlines(texts if self.wanted.attributes else ()))

    @cached_property
    def own_types(self) -> dict[str, list[str]]:
        return files_by_type(self.own_outlines)

    def declaring(self, name: str) -> list[str]:
        """The files that may declare a type or a part of it: the skills' own if any do, else all."""
        if name not in self._declaring:
            paths = self.own_types.get(name)
            if not paths:
                others = (
                    path for path in self._facts.repo.glob(["**/*.cs"]) if path not in self.own_outlines
                )
                paths = [
                    path for path, each in self.outlines(self.mentioning(name, others)) if name in each.types
                ]
            self._declaring[name] = paths
        return self._declaring[name]

    def types(self, name: str, near: str = "") -> Iterator[tuple[str, Type]]:
        """The parts of a type, as it is written in the file `near`, whose own come first."""
        paths = self.declaring(name.rpartition(".")[2])
        for path in sorted(paths, key=lambda each: each != near):
            for each in source.types if (source := self.source(path)) else ():
                if f".{each.name}".endswith(f".{name}"):
                    yield path, each

    def resolve(self, value: Value, scope: Scope) -> Value:
        """Folds constants. A name that is no constant in sight, such as an enum member, stays a name."""
        if value.kind == "name":
            return self._constant(value.text, scope) or value
        if not value.parts:
            return value
        parts = tuple(self.resolve(part, scope) for part in value.parts)
        if value.kind != "join":
            return Value(value.kind, parts=parts)
        if (
            all(part.kind == "string" for part in parts)
            and sum(len(p.text) for p in parts) < _LONGEST_CONSTANT
        ):
            return Value("string", "".join(part.text for part in parts))
        return Value("code", next((part.text for part in parts if part.kind != "string"), "+"))

    def argument(self, declaration: Declaration, keys: Iterable[str], path: str) -> Value | None:
        """The first of these arguments that is given. A key may also name another attribute beside it."""
        for key in keys:
            if value := declaration.arguments.get(key) or declaration.siblings.get(key):
                return self.resolve(value, Scope(path, declaration.owner))
        return None

    def _constant(self, name: str, scope: Scope) -> Value | None:
        if self._is_enum(name.rpartition(".")[0]):
            return None
        key = (scope, name)
        if key not in self._constants and self._depth < limits.CONSTANT_DEPTH:
            self._constants[key] = None  # ends a cycle
            self._depth += 1
            self._constants[key] = self._look_up(name, scope)
            self._depth -= 1
        return self._constants.get(key)

    def _is_enum(self, name: str) -> bool:
        """Most names in an attribute are members of a few enums, which mean the same everywhere."""
        if name not in self._enums:
            self._enums[name] = bool(name) and {each.is_enum for _, each in self.types(name)} == {True}
        return self._enums[name]

    def _look_up(self, name: str, scope: Scope) -> Value | None:
        qualifier, _, member = name.rpartition(".")
        outer = scope.owner.split(".")
        enclosing = [".".join(outer[:n]) for n in range(len(outer), 0, -1)]
        if qualifier:
            holders = [*(f"{each}.{qualifier}" for each in enclosing), qualifier]
        else:
            holders = [*enclosing, *(source.static_imports if (source := self.source(scope.path)) else ())]
        for holder in holders:
            found = list(self._members(holder, member, scope.path, set()))
            if len({each.owner for _, each in found}) > 1:
                return None  # two types of one name; which is meant depends on the usings
            if found:
                value, home = found[0]
                is_enum_member = value == Value("name", member)
                return None if is_enum_member else self.resolve(value, home)
        return None

    def _members(self, holder: str, member: str, near: str, seen: set[str]) -> Iterator[tuple[Value, Scope]]:
        for path, each in self.types(holder, near):
            if member in each.values:
                yield each.values[member][0], Scope(path, each.name)
                if path == near:
                    return
            elif each.name not in seen:
                seen.add(each.name)
                for base in each.bases[:1]:
                    yield from self._members(base, member, path, seen)

    def settable(self, name: str, near: Scope) -> dict[str, str] | None:
        """What JSON can set on a class, with its bases; None if any of them is out of sight."""
        members: dict[str, str] = {}
        seen = set()
        while name and name not in seen:
            seen.add(name)
            parts = list(self.types(f"{near.owner}.{name}", near.path)) or list(self.types(name, near.path))
            if len({each.name for _, each in parts}) != 1:
                return None
            members |= {key: kind for _, each in parts for key, kind in each.settable.items()}
            name = next((base for _, each in parts for base in each.bases[:1]), "")
        return members or None


def files_by_type(outlines: dict[str, Outline]) -> dict[str, list[str]]:
    files: dict[str, list[str]] = {}
    for path, outline in outlines.items():
        for name in outline.types:
            files.setdefault(name, []).append(path)
    return files


def words_of(value: Value | None) -> list[str]:
    """`Operation.Read | Operation.Write` and `new[] { "Read", "Write" }` both give the two words."""
    if value is None or value.kind == "null":
        return []
    if value.kind == "list":
        return [word for part in value.parts for word in words_of(part)]
    return [value.text.rpartition(".")[2] if value.kind == "name" else value.text]
