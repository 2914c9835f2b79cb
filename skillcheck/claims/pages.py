"""Documents with their claims, as checks get them."""

from functools import cached_property

from skillcheck.analysis import Analysis
from skillcheck.claims.documents import audited
from skillcheck.claims.evidence import all_claims
from skillcheck.claims.model import Claims
from skillcheck.claims.reading import claims
from skillcheck.snapshot import globs


class Page:
    """One document, or one client's script."""

    def __init__(self, analysis: Analysis, path: str) -> None:
        self._files = analysis.files
        self.path = path
        self.claims = claims(analysis, path)
        self.is_named = path in audited(analysis).named
        if self.is_named:  # in a legacy encoding, every Chinese label would be lost in silence
            self._files.text(path, is_strict=True)

    @cached_property
    def text(self) -> str:
        return self._files.text(self.path)

    @cached_property
    def lines(self) -> list[str]:
        return self.text.split("\n")

    def section_around(self, line: int) -> str:
        """The text of the innermost one."""
        section = [each for each in self._files.document(self.path).sections if each.title.line <= line][-1]
        return "\n".join(self.lines[section.title.line - 1 : section.last_line])


class Pages:
    def __init__(self, analysis: Analysis) -> None:
        self._analysis = analysis

    def get(self, path: str) -> Page:
        """Any document, whether it is audited or not."""
        return Page(self._analysis, path)

    def claims(self) -> dict[str, Claims]:
        """Those of the audited documents."""
        documents = set(audited(self._analysis).documents)
        return {path: found for path, found in all_claims(self._analysis).items() if path in documents}

    def claims_under(self, folder: str) -> dict[str, Claims]:
        paths = globs.starting_with(audited(self._analysis).documents, f"{folder}/")
        return {path: claims(self._analysis, path) for path in paths}
