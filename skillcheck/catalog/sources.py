"""C# files, for the checks that look at more than declarations."""

from collections.abc import Iterable, Iterator

from skillcheck import readers
from skillcheck.analysis import Analysis, value
from skillcheck.catalog.code import Code, scanned, type_index
from skillcheck.catalog.ways import files_of, ways
from skillcheck.model.data import Data
from skillcheck.readers.csharp import lexing
from skillcheck.readers.csharp.model import Calls, Outline, Use


class Threading(Data, frozen=True):
    """Of the files that `threading.files` names. Most edits leave it as it was, and so the walk too."""

    starting_threads: list[str]
    # The files that may declare each type.
    declaring: dict[str, list[str]]


@value
def _threading(analysis: Analysis) -> Threading:
    found = Threading([], {})
    for path, glance in scanned(
        analysis, readers.GLANCE, analysis.files.glob(analysis.config.threading.files)
    ):
        if glance.starts_threads:
            found.starting_threads.append(path)
        for name in glance.types:
            found.declaring.setdefault(name, []).append(path)
    return found


class Sources:
    def __init__(self, analysis: Analysis) -> None:
        self._analysis = analysis

    def threading(self) -> Threading:
        return _threading(self._analysis)

    def calls(self, path: str) -> Calls:
        return self._analysis.read(readers.CALLS, path, None)

    def type_uses(self, path: str, names: tuple[str, ...]) -> list[Use]:
        return self._analysis.read(readers.TYPE_USES, path, names)

    def declares(self, name: str) -> bool:
        return name in type_index(self._analysis)


class Outlines:
    def __init__(self, analysis: Analysis) -> None:
        self._analysis = analysis

    def of(self, paths: Iterable[str]) -> Iterator[tuple[str, Outline]]:
        return scanned(self._analysis, readers.OUTLINE, paths)


class ToolSources:
    """The files in which tools may be declared, as the catalog reads them."""

    def __init__(self, analysis: Analysis) -> None:
        self._analysis = analysis
        self.code = Code(analysis, ways(analysis).wanted)

    @property
    def paths(self) -> list[str]:
        sources = [way.source for way in ways(self._analysis).all]
        if not sources:
            return self._analysis.files.glob(self._analysis.config.source.files)
        return sorted({path for source in sources for path in files_of(self._analysis, source)})

    def uses(self, path: str) -> tuple[Use, ...]:
        return self.code.whole_source(path).uses

    def may_use(self, path: str, name: str) -> bool:
        return _may_use(self._analysis, path, name)


@value
def _may_use(analysis: Analysis, path: str, name: str) -> bool:
    """Translations name types in their text, and are too large to parse for nothing."""
    code, word = analysis.files.text(path).encode(), name.encode()
    holding = [text for _, text in lexing.texts(code) if word in text]
    is_in_code = code.count(word) > sum(text.count(word) for text in holding)
    return is_in_code or any(b"{" in text for text in holding)  # an interpolated string holds code
