"""Renders templates. Built-in ones run here; the repository's own run in a process that can be stopped."""

import json
import os
import re
import subprocess
import sys
from collections.abc import Mapping
from functools import cache

from skillcheck.config import builtin
from skillcheck.model import limits
from skillcheck.model.errors import Refusal
from skillcheck.model.names import nearest

SUFFIX = ".md.j2"


class Templates:
    def __init__(self, own: Mapping[str, str] | None = None, folder: str = "") -> None:
        """The repository's own templates, by file name, win over the built-in ones."""
        self._own = dict(own or {})
        self._folder = folder

    def has(self, name: str) -> bool:
        return name + SUFFIX in self._own or name + SUFFIX in builtin.templates()

    def uses(self, name: str, word: str) -> bool:
        """It may say yes wrongly. A template that includes others may use whatever any does."""
        sources = builtin.templates() | self._own
        source = sources.get(name.removesuffix(SUFFIX) + SUFFIX, "")
        if name + SUFFIX in self._own and re.search(r"\b(?:include|import|extends)\b", source):
            source = "".join(sources.values())
        return bool(re.search(rf"\b{re.escape(word)}\b", source))

    def render(self, name: str, values: Mapping[str, object], source: str = "") -> str:
        """A source, if one is given, is rendered in place of the named template."""
        what = f"`{source}`" if source else f"template `{name}`"
        request = {"name": name, "source": source, "values": values}
        if source or self._own:
            answer = _ask_the_sandbox(request | {"own": self._own})
        else:
            from skillcheck.config import sandbox

            answer = sandbox.answer(request)
        if "missing" in answer:
            raise Refusal(self._missing(answer["missing"].removesuffix(SUFFIX)))
        if "fault" in answer:
            raise Refusal(f"{what} failed: {answer['fault']}")
        return answer["text"]

    def _missing(self, name: str) -> str:
        close = nearest(name, (each.removesuffix(SUFFIX) for each in builtin.templates()), cutoff=0)
        return (
            f"there is no template `{name}`; "
            f"write {self._folder}/{name}{SUFFIX}, or use a built-in one such as `{close}`"
        )


@cache
def _sandbox(parent: int) -> "subprocess.Popen[bytes]":
    """One for each process, which it does not outlive."""
    # -P keeps the checked repository's files from standing in for modules.
    command = [sys.executable, "-P", "-m", "skillcheck.config.sandbox"]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)


def _ask_the_sandbox(request: Mapping[str, object]) -> dict[str, str]:
    process = _sandbox(os.getpid())
    assert process.stdin and process.stdout
    process.stdin.write(json.dumps({**request, "seconds": limits.TEMPLATE_SECONDS}).encode() + b"\n")
    process.stdin.flush()
    if line := process.stdout.readline():
        answer: dict[str, str] = json.loads(line)
        return answer
    process.communicate()
    _sandbox.cache_clear()
    return {"fault": f"it runs for more than the limit of {limits.TEMPLATE_SECONDS} seconds"}
