"""The two ways in which input stops work."""


class Refusal(Exception):
    """The run cannot go on. The message says why, and the exit code is 2."""


class Unreadable(Exception):
    """One file cannot be read. The run goes on without it, and fails."""

    def __init__(self, reason: str, line: int = 1) -> None:
        super().__init__(reason, line)
        self.reason = reason
        self.line = line

    def __str__(self) -> str:
        return self.reason
