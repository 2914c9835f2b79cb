"""What a check says, and the edits that would put it right."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

Severity = Literal["error", "warning", "info"]
SEVERITIES: tuple[Severity, ...] = ("error", "warning", "info")


class Place(Struct, frozen=True):
    path: str
    line: int = 1
    column: int = 1
    width: int = 0


class Related(Struct, frozen=True):
    path: str
    line: int
    label: str


class Edit(Struct, frozen=True, order=True):
    """Replaces a span of the finding's file. Column 0 of line 1 is the BOM."""

    start: tuple[int, int]
    end: tuple[int, int]
    text: str

    @classmethod
    def replacing(cls, place: Place, text: str) -> "Edit":
        return cls((place.line, place.column), (place.line, place.column + place.width), text)


class Rule(Struct, frozen=True):
    id: str
    severity: Severity
    summary: str
    explanation: str
    # "consent" fixes apply only when the rule is named with --select.
    fix: Literal["none", "sync", "consent"] = "none"
    # A blocking finding means that other checks were skipped, so nothing can silence it.
    blocking: bool = False

    def at(
        self,
        place: Place,
        message: str,
        help: str,
        *,
        subject: str | None = None,
        about: str = "",
        severity: Severity | None = None,
        related: Sequence[Related] = (),
        edits: Sequence[Edit] = (),
    ) -> "Finding":
        return Finding(
            self, severity or self.severity, place, message, help, subject, about, (*related,), (*edits,)
        )


class Finding(Struct, frozen=True):
    rule: Rule
    severity: Severity
    place: Place
    message: str
    help: str
    subject: str | None
    # Tells apart the findings of one rule, file and subject. Baselines store it, so it holds
    # the offending names and values, never wording or a position.
    about: str
    related: tuple[Related, ...]
    edits: tuple[Edit, ...]

    @property
    def identity(self) -> tuple[str, str, str, str]:
        return self.place.path, self.rule.id, self.subject or "", self.about

    @property
    def order(self) -> tuple[int, str, int, int, str, str]:
        place = self.place
        rank = SEVERITIES.index(self.severity)
        return rank, place.path, place.line, place.column, self.rule.id, self.message
