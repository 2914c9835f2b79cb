"""Writes a value so that YAML and Unity's line reader both get it back."""

import re

_NEEDS_QUOTES = re.compile(r"""^[-?:,\[\]{}#&*!|>'"%@`<=^~\s]|:(?:\s|$)|\s#|\s$|^$|\t""")
_NOT_TEXT = re.compile(
    r"(?P<null>|~|null|Null|NULL)|(?P<boolean>true|True|TRUE|false|False|FALSE)"
    r"|(?P<number>[-+]?(?:\.[0-9]++|[0-9]++(?:\.[0-9]*+)?)(?:[eE][-+]?[0-9]++)?|0x[0-9a-fA-F]++|0o[0-7]++"
    r"|[-+]?\.(?:inf|Inf|INF|nan|NaN))"
)


def plain_type(text: str) -> str:
    """The type of an unquoted scalar in YAML 1.2, which the hosts follow and PyYAML does not."""
    match = _NOT_TEXT.fullmatch(text)
    return (match and match.lastgroup) or "string"


def quoted(text: str) -> str:
    if '"' not in text and "\\" not in text:
        return f'"{text}"'
    return "'" + text.replace("'", "''") + "'"


def scalar(text: str) -> str:
    text = " ".join(text.split())
    return quoted(text) if _NEEDS_QUOTES.search(text) or plain_type(text) != "string" else text
