"""A case file: steps that all its cases share, and then the cases, each with its own steps."""

import re
from pathlib import Path
from typing import NamedTuple


class Step(NamedTuple):
    title: str
    lines: list[str]

    @property
    def has_output(self):
        return self.title.startswith("$ ") and bool(self.lines)


class Case(NamedTuple):
    path: Path
    title: str
    shared: list[Step]
    steps: list[Step]


def read(path):
    shared, cases = _split(path.read_text(encoding="utf-8"), "===")
    return [Case(path, title, _steps(shared), _steps(text)) for title, text in cases]


def _split(text, mark):
    first, *rest = re.split(rf"(?m)^{mark} (\S.*)\n", text)
    return first, list(zip(rest[::2], rest[1::2], strict=True))


def _steps(text):
    return [Step(title, body.rstrip("\n").splitlines()) for title, body in _split(text, "---")[1]]


def as_text(steps):
    return "".join(f"{line}\n" for step in steps for line in (f"--- {step.title}", *step.lines))


def record(case, steps):
    """Writes what the steps gave in place of what they were expected to give."""
    shared, cases = _split(case.path.read_text(encoding="utf-8"), "===")
    texts = dict(cases) | {case.title: as_text(steps)}
    parts = [shared, *(f"=== {title}\n{text}" for title, text in texts.items())]
    case.path.write_bytes("\n\n".join(part.rstrip("\n") for part in parts).encode() + b"\n")
