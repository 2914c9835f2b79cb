"""Keeps repository text as text, wherever it is written."""

import re

# Controls, line separators, bidirectional overrides, and the surrogates that stand for undecodable names.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_MARKUP = re.compile(r"[\\`*\[\]<>|~&#$@]|(?<![^\W_])_|_(?![^\W_])|:(?=//|\w+:)|(?<=www)\.")


def for_terminal(text: str) -> str:
    """One line that moves no cursor. A GitHub runner takes `##[` anywhere in a line for a command."""
    return _UNPRINTABLE.sub(lambda odd: ascii(odd[0])[1:-1], text).replace("##[", "## [")


def for_markdown(text: object) -> str:
    return _MARKUP.sub(r"\\\g<0>", for_terminal(" ".join(str(text).split())))


def as_code(text: object) -> str:
    """A code span that is safe in a table cell too."""
    inner = for_terminal(str(text)).replace("|", "\\|")
    ticks = fence_for(inner, 1)
    padding = " " * ("`" in inner)
    return f"{ticks}{padding}{inner}{padding}{ticks}"


def fence_for(text: str, shortest: int = 3) -> str:
    return "`" * max(shortest, *(len(run) + 1 for run in ["", *re.findall("`+", text)]))
