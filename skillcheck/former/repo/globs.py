"""Path patterns: `*` and `?` stay within a folder, `**` crosses folders."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from functools import cache

_WILDCARDS = {"**/": "(?:.*/)?", "**": ".*", "*": "[^/]*", "?": "[^/]"}


def tidy(pattern: str) -> str:
    """The pattern as it would be typed on Linux. `docs/` stands for everything in it."""
    pattern = pattern.replace("\\", "/").removeprefix("./").removeprefix("/")
    return pattern + "**" if pattern.endswith("/") else pattern


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    pieces = re.split(r"(\*\*/|\*\*|\*|\?)", tidy(pattern))
    return re.compile("".join(_WILDCARDS.get(piece) or re.escape(piece) for piece in pieces), re.DOTALL)


def matches(path: str, patterns: Iterable[str]) -> bool:
    return any(_compiled(pattern).fullmatch(path) for pattern in patterns)


def starting_with(paths: Sequence[str], prefix: str) -> Sequence[str]:
    return paths[bisect_left(paths, prefix) : bisect_left(paths, prefix + "\U0010ffff")]


def select(paths: Sequence[str], pattern: str) -> list[str]:
    """The matches among sorted paths. The pattern's literal ends rule most of them out."""
    pieces = re.split(r"\*\*/|[*?]", tidy(pattern))
    candidates = starting_with(paths, pieces[0])
    if len(pieces) == 1:
        return [path for path in candidates[:1] if path == pieces[0]]
    candidates = [path for path in candidates if path.endswith(pieces[-1])]
    if tidy(pattern) == f"{pieces[0]}**/*{pieces[-1]}" and "/" not in pieces[-1]:
        return candidates
    return [path for path in candidates if _compiled(pattern).fullmatch(path)]
