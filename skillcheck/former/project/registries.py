"""The lists that a repository keeps in its own C# tests."""

import re

from skillcheck.former.findings import Place
from skillcheck.former.project.code import Code, Scope, words_of
from skillcheck.former.readers.csharp.model import Value, Wanted

WITH_VALUES = Wanted(initial_values=True)


class Registries:
    """Each method gives None where the repository has no registry of that name."""

    def __init__(self, code: Code, paths: list[str]) -> None:
        self._code = code
        self._found = {
            name: (value, Scope(path, each.name), line)
            for path, source in code.sources(paths, WITH_VALUES)
            for each in source.types
            for name, (value, line) in each.values.items()
        }
        self.are_whole = all(path not in code.syntax_errors and code.source(path) for path in paths)

    def place(self, name: str) -> Place:
        _, scope, line = self._found[name]
        return Place(scope.path, line)

    def _value(self, name: str) -> Value | None:
        return self._code.resolve(*self._found[name][:2]) if name in self._found else None

    def words(self, name: str) -> list[str] | None:
        return words_of(self._value(name)) if name in self._found else None

    def mapping(self, name: str) -> dict[str, list[str]] | None:
        if (value := self._value(name)) is None:
            return None
        pairs = (words for entry in value.parts if (words := words_of(entry)))
        return {key.lower(): rest for key, *rest in pairs}

    def numbers(self, name: str) -> dict[str, int]:
        entries = (self.mapping(name) or {}).items()
        return {key: number for key, words in entries if (number := _integer(words)) is not None}

    def number(self, name: str) -> int | None:
        return _integer(self.words(name) or [])


def _integer(words: list[str]) -> int | None:
    """A literal, or a product such as `8 * 1024`."""
    if len(words) != 1 or not (match := re.fullmatch(r"(-?[0-9]{1,9})(?:\s*\*\s*([0-9]{1,9}))?", words[0])):
        return None
    return int(match[1]) * int(match[2] or 1)
