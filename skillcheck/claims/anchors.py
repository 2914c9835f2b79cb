"""The numbers that the configuration's anchors find."""

from skillcheck import readers
from skillcheck.analysis import Analysis, facts, value
from skillcheck.analysis.markers import generated_lines
from skillcheck.analysis.roles import is_changelog
from skillcheck.claims.numbers import Stated, stated_in
from skillcheck.config import schema
from skillcheck.model.errors import Refusal
from skillcheck.readers.markdown.model import Anchor
from skillcheck.snapshot import globs
from skillcheck.snapshot.roots import CONFIG_FILE


def refusal(entry: schema.Entry, reason: str) -> Refusal:
    return Refusal(f"{CONFIG_FILE}:{entry.line or 1}: {reason}")


class Anchors:
    def __init__(self, analysis: Analysis) -> None:
        self._analysis = analysis

    def of(self, entry: schema.Counts) -> list[Anchor]:
        anchors = facts.from_bytes(self._analysis.cache, readers.ANCHOR_SYNTAX, b"", entry.texts)
        for anchor in anchors:
            if anchor.fault:
                raise refusal(entry, f"the anchor `{anchor.text}` cannot be matched: {anchor.fault}")
        return anchors

    def paths(self, entry: schema.Counts) -> list[str]:
        """A wildcard never reaches into a changelog."""
        named = set(map(globs.tidy, entry.files))
        return [
            path for path in self._analysis.files.glob(entry.files) if path in named or not is_changelog(path)
        ]

    def stated(self, number: int) -> dict[str, list[Stated]]:
        """By file, for the entry of `counts` with this number."""
        return _stated(self._analysis, str(number))

    def by_file(self) -> dict[str, list[Stated]]:
        found: dict[str, list[Stated]] = {}
        for number in range(len(self._analysis.config.counts)):
            for path, stated in self.stated(number).items():
                found.setdefault(path, []).extend(stated)
        return found

    def counting_files(self) -> list[str]:
        """Those that state counts of the whole repository."""
        return _counting_files(self._analysis)

    def generated_lines(self, path: str) -> set[int]:
        return generated_lines(self._analysis.files, path) if path.lower().endswith(".md") else set()


@value
def _stated(analysis: Analysis, number: str) -> dict[str, list[Stated]]:
    entry = analysis.config.counts[int(number)]
    view = Anchors(analysis)
    view.of(entry)  # a faulty anchor is refused even where no file matches
    return {path: _stated_in_file(analysis, number, path) for path in view.paths(entry)}


@value
def _stated_in_file(analysis: Analysis, number: str, path: str) -> list[Stated]:
    entry = analysis.config.counts[int(number)]
    anchors = Anchors(analysis).of(entry)
    # A legacy byte in some comment hides no English sentence, but a legacy encoding hides every Chinese one.
    is_strict = not all(word.isascii() for anchor in anchors for word in anchor.words)
    found = stated_in(analysis.files.text(path, is_strict=is_strict), anchors)
    return found[:1] if entry.history else found


@value
def _counting_files(analysis: Analysis) -> list[str]:
    by_file = Anchors(analysis).by_file()
    return [
        path
        for path in by_file
        if any(each.expression not in ("version", "module_skills") for each in by_file[path])
    ]
