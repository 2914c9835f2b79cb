"""What a check says."""

from collections.abc import Sequence
from typing import Literal

from skillcheck.model.data import Data
from skillcheck.model.fixes import Fix
from skillcheck.model.spans import Related, Span

Severity = Literal["error", "warning", "info"]
SEVERITIES: tuple[Severity, ...] = ("error", "warning", "info")
# How two values of `about` tell which finding is the worse: not at all, by how far apart their two
# numbers are, by their last number, or by the names that they list.
Measure = Literal["none", "distance", "amount", "names"]


class Finding(Data, frozen=True):
    rule: str
    severity: Severity
    span: Span
    message: str
    help: str
    subject: str | None
    # Tells apart the findings of one rule, file and subject. Baselines store it, so it holds
    # the offending names and values, never wording or a position.
    about: str
    related: tuple[Related, ...]
    fix: Fix | None

    @property
    def identity(self) -> tuple[str, str, str, str]:
        return self.span.path, self.rule, self.subject or "", self.about

    @property
    def order(self) -> tuple[int, str, int, int, str, str]:
        span = self.span
        return SEVERITIES.index(self.severity), span.path, span.line, span.column, self.rule, self.message


class Compared(Data, frozen=True):
    """How many things of one kind a check held against the code."""

    kind: Literal["documented_skills", "parameters", "examples", "counts"]
    count: int = 1


class Rule(Data, frozen=True):
    id: str
    severity: Severity
    summary: str
    explanation: str
    fix: Literal["none", "sync", "consent"] = "none"
    measure: Measure = "none"
    # A blocking finding means that other checks were skipped, so nothing can silence it.
    is_blocking: bool = False

    def at(
        self,
        span: Span,
        message: str,
        help: str,
        *,
        subject: str | None = None,
        about: str = "",
        severity: Severity | None = None,
        related: Sequence[Related] = (),
        fix: Fix | None = None,
    ) -> Finding:
        return Finding(
            self.id, severity or self.severity, span, message, help, subject, about, (*related,), fix
        )


def milder(first: Severity, second: Severity) -> Severity:
    return max(first, second, key=SEVERITIES.index)
