"""What only a terminal, or only a runner, gets to see."""

import io
import itertools

import pytest

from skillcheck.cli import console

from support import LAMP_DOC


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.mark.parametrize(
    ("stream", "shown"), [(Terminal, "\r\x1b[KReading b.cs\r\x1b[Kdone\n"), (io.StringIO, "done\n")]
)
def test_progress_shows_after_a_second_on_a_terminal_and_is_wiped(monkeypatch, stream, shown):
    stderr = stream()
    seconds = itertools.count(0, 0.6)
    with monkeypatch.context() as patched:
        patched.setattr(console.sys, "stderr", stderr)
        patched.setattr(console.time, "monotonic", lambda: next(seconds))
        patched.delenv("NO_COLOR", raising=False)
        show = console.progress()
        show("a.cs")
        show("b.cs")
        console.say("done", err=True)
    assert stderr.getvalue() == shown


@pytest.mark.parametrize(("setting", "shown"), [("", "\x1b[31mred\n"), ("1", "red\n")])
def test_no_color_is_honoured(monkeypatch, setting, shown):
    stdout = Terminal()
    with monkeypatch.context() as patched:
        patched.setattr(console.sys, "stdout", stdout)
        patched.setenv("NO_COLOR", setting)
        console.say("\x1b[31mred")
    assert stdout.getvalue() == shown


@pytest.mark.parametrize("name", ["stdout", "stderr"])
def test_a_legacy_console_gets_escapes(monkeypatch, name):
    stream = io.TextIOWrapper(io.BytesIO(), encoding="cp1252", newline="\n")
    with monkeypatch.context() as patched:
        patched.setattr(console.sys, name, stream)
        console.say("灯", err=name == "stderr")
    assert stream.buffer.getvalue() == b"\\u706f\n"


@pytest.mark.parametrize(
    ("runner", "text", "is_guarded"),
    [
        ("true", "##[error]", True),
        ("true", "::error", True),
        ("true", "plain", False),
        ("", "::error", False),
    ],
)
def test_a_patch_is_guarded_only_where_a_runner_could_obey_it(lantern, monkeypatch, runner, text, is_guarded):
    monkeypatch.setenv("GITHUB_ACTIONS", runner)
    lantern.replace(LAMP_DOC, '"white" | Lamp colour', f'"amber" | {text}')
    patch = lantern.run("sync", "--all", "--diff").stdout
    assert text in patch
    assert patch.startswith("::stop-commands::") == is_guarded
