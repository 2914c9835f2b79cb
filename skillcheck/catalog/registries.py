"""The lists that a repository keeps in its own C# tests."""

from skillcheck.analysis import Analysis, value
from skillcheck.analysis.layouts import is_expected
from skillcheck.catalog.code import Code, Scope
from skillcheck.config import schema
from skillcheck.model.data import Data
from skillcheck.model.patterns import pattern
from skillcheck.model.spans import Span
from skillcheck.model.tools import Value
from skillcheck.readers.csharp.model import Wanted

WITH_COLLECTIONS = Wanted(collections=True)
# `8192` or `8 * 1024`
_INTEGER = pattern(r"(-?[0-9]{1,9})(?:\s*\*\s*([0-9]{1,9}))?")


class Registries(Data, frozen=True):
    """Each method gives None where the repository has no registry of that name."""

    values: dict[str, Value]
    spans: dict[str, Span]
    # Those that are expected and not there.
    lost: tuple[str, ...]

    def words(self, name: str) -> list[str] | None:
        return self.values[name].words if name in self.values else None

    def mapping(self, name: str) -> dict[str, list[str]] | None:
        if name not in self.values:
            return None
        entries = [entry.words for entry in self.values[name].parts if entry.words]
        return {key.lower(): rest for key, *rest in entries}

    def numbers(self, name: str) -> dict[str, int]:
        entries = (self.mapping(name) or {}).items()
        return {key: number for key, words in entries if (number := _integer(words)) is not None}

    def number(self, name: str) -> int | None:
        return _integer(self.words(name) or [])


def _integer(words: list[str]) -> int | None:
    match = _INTEGER.fullmatch(" ".join(words))
    return int(match[1]) * int(match[2] or 1) if match else None


def _names(settings: schema.Registries) -> dict[str, tuple[str, ...]]:
    """The registries that each key names."""
    named = {key: getattr(settings, key) for key in settings.__struct_fields__ if key != "files"}
    return {key: each if isinstance(each, tuple) else (each,) for key, each in named.items() if each}


@value
def registries(analysis: Analysis) -> Registries:
    config = analysis.config
    by_key = _names(config.modules.registries)
    wanted = {name for names in by_key.values() for name in names}
    code = Code(analysis, WITH_COLLECTIONS)
    values, spans = {}, {}
    for path in analysis.files.glob(config.modules.registries.files):
        for each in code.whole_source(path).types:
            for name in sorted(wanted & each.values.keys()):
                values[name] = code.resolve(each.values[name].value, Scope(path, each.name))
                spans[name] = Span(path, each.values[name].line)
    expected = [
        name for key, names in by_key.items() if f"modules.registries.{key}" in config.lines for name in names
    ]
    expected += [
        name
        for entry in config.expects
        if is_expected(analysis.files, config, entry)
        for name in entry.registries
    ]
    return Registries(
        values, spans, tuple(name for name in dict.fromkeys(expected) if name in wanted - values.keys())
    )
