"""The repository's version, from the one place that is its source."""

import re

from skillcheck import readers
from skillcheck.analysis import Analysis, facts, value
from skillcheck.model.data import Data
from skillcheck.model.patterns import pattern
from skillcheck.model.spans import Span
from skillcheck.model.text import Positions, line_quoting, lowered

_VERSION = pattern(r"[\w.+-]+")
_NUMBER = pattern(r"[0-9]{1,9}")


class Version(Data, frozen=True):
    """The text is empty where no source is set, or it states none."""

    text: str = ""
    span: Span = Span("")

    def is_older_than(self, other: str) -> bool:
        return _release(self.text) < _release(other)


def _release(version: str) -> list[int]:
    return [int(each) for each in _NUMBER.findall(version.partition("-")[0])]


@value
def version(analysis: Analysis) -> Version:
    """A manifest that the repository itself names wins over a preset's source."""
    settings, files = analysis.config.version, analysis.files
    if settings.manifest:
        stated = str((files.json(settings.manifest) or {}).get("version", "")).strip()
        if not _VERSION.fullmatch(stated):
            return Version(span=Span(settings.manifest))
        line = line_quoting(files.text(settings.manifest), "version")
        return Version(stated.partition("+")[0], Span(settings.manifest, line))
    if not files.has_file(settings.file):
        return Version(span=Span(settings.file))
    text = files.text(settings.file)
    (anchor,) = facts.from_bytes(analysis.cache, readers.ANCHOR_SYNTAX, b"", (settings.text,))
    match = None if anchor.fault else re.search(anchor.pattern, lowered(text))
    if not match:
        return Version(span=Span(settings.file))
    start, end = match.span("h0")
    return Version(text[start:end], Positions(text).word(text[start:end], start).span(settings.file))


class Release(Data, frozen=True):
    """What `--release` names."""

    tag: str
