"""The terminal: output that survives any code page, and a sign of life on a long run."""

import io
import os
import sys
import time
from collections.abc import Callable

import click

from skillcheck.model.escaping import for_terminal

_QUIET_SECONDS = 1.0
_CLEAR_LINE = "\r\x1b[K"
_is_showing_progress = False


def say(text: str, *, err: bool = False) -> None:
    """For people: in the console's own encoding, with an escape for what that lacks."""
    _clear_progress()
    stream = sys.stderr if err else sys.stdout
    if isinstance(stream, io.TextIOWrapper):
        stream.reconfigure(errors="backslashreplace")
    click.echo(text.removesuffix("\n"), err=err, color=False if os.environ.get("NO_COLOR") else None)


def emit(data: bytes) -> None:
    """For programs: these exact bytes."""
    _clear_progress()
    click.echo(data, nl=False)


def progress() -> Callable[[str], None]:
    if not sys.stderr.isatty():
        return lambda _: None
    due = time.monotonic() + _QUIET_SECONDS

    def show(path: str) -> None:
        global _is_showing_progress
        nonlocal due
        if time.monotonic() >= due:
            due, _is_showing_progress = time.monotonic() + 0.1, True
            click.echo(f"{_CLEAR_LINE}Reading {for_terminal(path)[-60:]}", nl=False, err=True)

    return show


def _clear_progress() -> None:
    global _is_showing_progress
    if _is_showing_progress:
        _is_showing_progress = False
        click.echo(_CLEAR_LINE, nl=False, err=True)
