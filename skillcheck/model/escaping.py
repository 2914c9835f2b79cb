"""Keeps repository text as text, wherever it is written."""

from skillcheck.model.patterns import pattern

# Controls, line separators, characters that hide or reorder text, and the surrogates of undecodable names.
_UNPRINTABLE = pattern(
    "[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff\U000e0000-\U000e007f]"
)
# Emphasis, links, HTML, tables, mentions, emoji codes, and what GitHub turns into a link unasked.
_MARKUP = pattern(r"[\\`*\[\]<>|~&#$@]|(?<![^\W_])_|_(?![^\W_])|:(?=//|\w+:)|(?<=www)\.")
# At the start of a line these would open a list, or underline a heading.
_BLOCK_START = pattern(r"^\d+(?=[.)](?: |$))|^(?=[-+=])")
_TICKS = pattern("`+")


def for_terminal(text: str) -> str:
    """One line that moves no cursor. A GitHub runner takes `##[` anywhere in a line for a command."""
    if not text.isprintable():
        text = _UNPRINTABLE.sub(lambda odd: ascii(odd[0])[1:-1], text)
    return text.replace("##[", "## [")


def for_markdown(text: object) -> str:
    one_line = for_terminal(" ".join(str(text).split()))
    return _BLOCK_START.sub(r"\g<0>\\", _MARKUP.sub(r"\\\g<0>", one_line))


def as_code(text: object) -> str:
    """A code span that is safe in a table cell too."""
    inner = for_terminal(str(text)).replace("|", "\\|")
    ticks = fence_for(inner, 1)
    padding = " " if "`" in inner else ""
    return f"{ticks}{padding}{inner}{padding}{ticks}"


def fence_for(text: str, shortest: int = 3) -> str:
    longest = max(map(len, _TICKS.findall(text)), default=0)
    return "`" * max(shortest, longest + 1)
