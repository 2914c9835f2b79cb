"""Documents with their claims, as checks get them."""

from functools import cached_property

from skillcheck.analysis import Analysis, value
from skillcheck.claims.documents import audited
from skillcheck.claims.evidence import all_claims
from skillcheck.claims.model import Claims
from skillcheck.claims.numbers import Count, counts_in
from skillcheck.claims.reading import claims, of_other_times
from skillcheck.snapshot import globs


class Page:
    """One document, or one client's script."""

    def __init__(self, analysis: Analysis, path: str) -> None:
        self._analysis = analysis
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

    @cached_property
    def passed_over(self) -> set[int]:
        """The lines that are not about today's tools."""
        stretches = [*self.claims.passed_over, *of_other_times(self._files.document(self.path))]
        return {line for first, last in stretches for line in range(first, last + 1)}

    def counts(self) -> list[Count]:
        """The numbers of tools in its sentences that may be meant as the total."""
        return _counts(self._analysis, self.path)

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

    def are_any(self) -> bool:
        return bool(audited(self._analysis).documents)

    def named_tools(self) -> list[str]:
        return _named_tools(self._analysis)

    def claims(self) -> dict[str, Claims]:
        """Those of the audited documents."""
        documents = set(audited(self._analysis).documents)
        return {path: found for path, found in all_claims(self._analysis).items() if path in documents}

    def claims_under(self, folder: str) -> dict[str, Claims]:
        paths = globs.starting_with(audited(self._analysis).documents, f"{folder}/")
        return {path: claims(self._analysis, path) for path in paths}


@value
def _counts(analysis: Analysis, path: str) -> list[Count]:
    return [each for each in counts_in(analysis.files.text(path)) if each.may_be_all]


@value
def _named_tools(analysis: Analysis) -> list[str]:
    return sorted({name for each in Pages(analysis).claims().values() for name in each.named})
