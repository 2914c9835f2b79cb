"""The ways in which input stops work."""

from typing import Literal

from skillcheck.model.data import Data
from skillcheck.model.spans import Span


class Refusal(Exception):
    """The run cannot go on. The message says why, and the exit code is 2."""


class Unreadable(Exception):
    """One file's bytes cannot be had, or are not what its name promises."""

    def __init__(self, reason: str, line: int = 1) -> None:
        super().__init__(reason, line)
        self.reason = reason
        self.line = line

    def __str__(self) -> str:
        return self.reason


class TooSlow(Unreadable):
    """Another machine might have managed, so this is never cached."""


class Obstacle(Data, frozen=True):
    """Why a value cannot be known. Each becomes a finding of the rule that it names."""

    rule: Literal["unreadable-file", "csharp-syntax", "unresolved-name"]
    span: Span
    reason: str


class Unknown(Exception):
    """A value cannot be known. The run goes on without the checks that need it, and fails."""

    def __init__(self, *obstacles: Obstacle) -> None:
        super().__init__(*obstacles)
        self.obstacles = obstacles

    def as_refusal(self) -> Refusal:
        first = self.obstacles[0]
        return Refusal(f"{first.span.path}:{first.span.line}: {first.reason}")


def unreadable(path: str, error: Unreadable) -> Unknown:
    return Unknown(Obstacle("unreadable-file", Span(path, error.line), error.reason))
