"""Text as every reader sees it: no BOM, LF line ends, and positions in code points from 1."""

import re
from bisect import bisect_right
from collections.abc import Iterable
from fnmatch import fnmatchcase
from functools import lru_cache
from itertools import accumulate, islice

from skillcheck.former.errors import Unreadable

BOM = b"\xef\xbb\xbf"
# Each fault is compared with each candidate, so among more than this nothing is suggested.
_MOST_CANDIDATES = 300


def is_utf16(data: bytes) -> bool:
    return data.startswith((b"\xff\xfe", b"\xfe\xff")) or b"\0" in data[:8]


def decode(data: bytes, errors: str = "strict") -> str:
    if is_utf16(data):
        raise Unreadable("it is UTF-16, or not text; save it as UTF-8")
    try:
        return with_lf(data.decode("utf-8-sig", errors)).replace("\0", "\ufffd")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise Unreadable("it is not valid UTF-8; save it as UTF-8", line) from None


def with_lf(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


class Positions:
    """Turns offsets in a text into lines and columns."""

    def __init__(self, text: str, first_line: int = 1) -> None:
        self._starts = [0, *accumulate(len(line) + 1 for line in text.split("\n"))]
        self._first_line = first_line

    def at(self, offset: int) -> tuple[int, int]:
        index = bisect_right(self._starts, offset) - 1
        return index + self._first_line, offset - self._starts[index] + 1


def line_quoting(text: str, word: str) -> int:
    """Where a JSON file first has the word as a key or a value. Its parser gives no positions."""
    return text.count("\n", 0, max(text.find(f'"{word}"'), 0)) + 1


@lru_cache(maxsize=4096)
def fold(label: str) -> str:
    """The form in which `UI Toolkit`, `ui-toolkit` and `UIToolkit*` are one name."""
    return re.sub(r"[\W_]", "", label).lower()


def matches_any(wildcard: str, names: Iterable[str]) -> bool:
    if "*" not in wildcard:
        return wildcard in names
    # fnmatch compiles each pattern, so it is asked only where the two ends do not decide.
    first, *middle, last = wildcard.split("*")
    ends_match = (name for name in names if name.startswith(first) and name.endswith(last))
    return any(not middle or fnmatchcase(name, wildcard) for name in ends_match)


def nearest(word: str, known: Iterable[str], cutoff: float = 0.6) -> str | None:
    from difflib import get_close_matches

    names = list(islice(known, _MOST_CANDIDATES + 1))
    by_lower = {name.lower(): name for name in sorted(names) if len(names) <= _MOST_CANDIDATES}
    close = get_close_matches(word.lower()[:200], by_lower, n=1, cutoff=cutoff)
    return by_lower[close[0]] if close else None


def did_you_mean(word: str, known: Iterable[str], otherwise: str = "") -> str:
    close = nearest(word, known)
    return f"did you mean `{close}`?" if close else otherwise


def counted(number: int, noun: str) -> str:
    plural = noun[:-1] + "ies" if noun.endswith("ry") else noun + "s"
    return f"{number} {noun if number == 1 else plural}"


def joined(words: Iterable[str]) -> str:
    *rest, last = words
    return f"{', '.join(rest)} and {last}" if rest else last


def ticked(names: Iterable[str]) -> str:
    return joined(f"`{name}`" for name in names)
