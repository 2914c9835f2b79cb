"""Taking a name out of a run of names, and putting one in."""

from skillcheck.claims.pages import Page
from skillcheck.model.fixes import Edit, inserting, replacing
from skillcheck.model.patterns import pattern
from skillcheck.model.spans import Span, Word

_SEPARATOR_AFTER = pattern(r"\??\s*[,/、，]\s*")
_SEPARATOR_BEFORE = pattern(r"\s*[,/、，]\s*\Z")
_BETWEEN_SPANS = pattern(r"`(\s*[,/、，]\s*)`")


def removal(page: Page, name: Word, *, marks: int = 0) -> Edit | None:
    """With the separator before it, or else the one after it. None if it stands alone."""
    line = page.lines[name.line - 1]
    start, end = name.column - 1 - marks, name.end - 1 + marks
    if before := _SEPARATOR_BEFORE.search(line, max(start - 8, 0), start):
        start, end = before.start(), end + line.startswith("?", end)
    elif after := _SEPARATOR_AFTER.match(line, end):
        end = after.end()
    else:
        return None
    return replacing(Span(page.path, name.line, start + 1, end - start), "")


def before_the_first(page: Page, first: Word, text: str) -> Edit:
    """What follows the last name of a list is often about that name, so a new one goes in front."""
    between = _BETWEEN_SPANS.search(page.lines[first.line - 1], first.column - 1)
    return inserting(page.path, first.line, first.column - 1, text + (between[1] if between else ", "))
