"""Path patterns: `*` and `?` stay within a folder, `**` crosses folders, and `{a,b}` is either."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from functools import lru_cache

from skillcheck.model.errors import Refusal
from skillcheck.model.patterns import pattern

_WILDCARD = pattern(r"(\*\*/|\*\*|\*|\?)")
_MEANINGS = {"**/": "(?:.*/)?", "**": ".*", "*": "[^/]*", "?": "[^/]"}


def tidy(glob: str) -> str:
    """The pattern as it would be typed on Linux. `docs/` stands for everything in it."""
    glob = glob.replace("\\", "/").removeprefix("./").removeprefix("/")
    return glob + "**" if glob.endswith("/") else glob


@lru_cache(maxsize=1024)
def _alternatives(glob: str) -> list[str]:
    """A name that really holds braces still matches itself."""
    if "{" not in glob:
        return [tidy(glob)]
    import bracex

    try:
        return [tidy(glob), *bracex.expand(tidy(glob))]
    except bracex.ExpansionLimitException:
        raise Refusal(f"the pattern `{glob}` has too many alternatives") from None


@lru_cache(maxsize=1024)
def _compiled(glob: str) -> re.Pattern[str]:
    pieces = _WILDCARD.split(glob)
    return re.compile("".join(_MEANINGS.get(piece) or re.escape(piece) for piece in pieces), re.DOTALL)


def matches(path: str, globs: Iterable[str]) -> bool:
    return any(_compiled(each).fullmatch(path) for glob in globs for each in _alternatives(glob))


def fixed_start(glob: str) -> str:
    """What every match starts with."""
    return _WILDCARD.split(tidy(glob).partition("{")[0])[0]


def may_match_inside(folder: str, glob: str) -> bool:
    """Whether a folder whose files are not listed could hold a match."""
    for each in _alternatives(glob):
        if "**" in each and f"{folder}/".startswith(fixed_start(each)):
            return True
        *folders, _ = each.split("/")
        if matches(folder, ["/".join(folders[: folder.count("/") + 1])]):
            return True
    return False


def starting_with(paths: Sequence[str], prefix: str) -> Sequence[str]:
    return paths[bisect_left(paths, prefix) : bisect_left(paths, prefix + "\U0010ffff")]


def any_starts_with(paths: Sequence[str], prefix: str) -> bool:
    index = bisect_left(paths, prefix)
    return index < len(paths) and paths[index].startswith(prefix)


def select(paths: Sequence[str], glob: str) -> list[str]:
    """The matches among sorted paths."""
    return sorted({path for each in _alternatives(glob) for path in _select(paths, each)})


def _select(paths: Sequence[str], glob: str) -> list[str]:
    """The pattern's literal ends rule most paths out, and often settle the rest."""
    first, *rest = _WILDCARD.split(glob)
    candidates = starting_with(paths, first)
    if not rest:
        return [path for path in candidates[:1] if path == first]
    last = rest[-1]
    candidates = [path for path in candidates if path.endswith(last)]
    if glob == f"{first}**/*{last}" and "/" not in last:
        return candidates
    return [path for path in candidates if _compiled(glob).fullmatch(path)]
