"""The findings that sentences and tables have in common."""

from collections.abc import Iterator

from skillcheck.analysis.files import Files
from skillcheck.checks.generated import rules
from skillcheck.claims.numbers import Bound, number_of
from skillcheck.config import schema, vocabulary
from skillcheck.model.data import Data
from skillcheck.model.findings import Compared, Finding
from skillcheck.model.fixes import rewrite
from skillcheck.model.spans import Word


class Actual(Data, frozen=True):
    number: int
    # As in "the number of ...".
    what: str
    subject: str | None = None
    # Why the number may not be the whole.
    doubt: str = ""


def compare(
    path: str, stated: Word, bound: Bound, actual: Actual, *, needs_consent: str = ""
) -> Iterator[Finding | Compared]:
    """`needs_consent` is the reason why it does."""
    number = number_of(stated.text)
    if bound == "about":
        return
    yield Compared("counts")
    if number == actual.number or (bound == "at least" and number < actual.number):
        return
    span = stated.span(path)
    says = f"this says {stated.text}{'+' if bound == 'at least' else ''}"
    if actual.doubt:
        message = f"{says} and {actual.number} {actual.what} are in sight, but {actual.doubt}"
        yield rules.COUNT_UNKNOWN.at(
            span, message, "bring the rest into sight, or check it yourself", subject=actual.subject
        )
        return
    if not stated.text[0].isdigit():
        needs_consent = "a number in words may be about something else"
    text = _written_like(stated.text, actual.number)
    yield rules.COUNT_DRIFT.at(
        span,
        f"{says}, but the number of {actual.what} is {actual.number}",
        f"write {text} if this is that count; {needs_consent}" if needs_consent else f"write {text}",
        subject=actual.subject,
        about=f"{number} {actual.number}",
        fix=rewrite(span, text, is_safe=not needs_consent),
    )


def _written_like(stated: str, number: int) -> str:
    if stated[0].isdigit():
        return f"{number:,}" if "," in stated else str(number)
    words = vocabulary.phrases("numbers")
    if not 0 < number <= len(words):
        return str(number)
    return words[number - 1].capitalize() if stated[0].isupper() else words[number - 1]


def unmatched(files: Files, entry: schema.Entry, matched: set[str]) -> Iterator[str]:
    """Each file that is named outright must match. Of the files that a wildcard finds, one is enough."""
    for pattern in entry.files:
        paths = files.glob([pattern])
        if paths and matched.isdisjoint(paths):
            yield paths[0]
