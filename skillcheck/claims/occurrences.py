"""Every place at which a document uses a name as that of a present tool."""

from collections.abc import Collection, Iterator
from string import ascii_letters, digits

from skillcheck.claims.model import Claims
from skillcheck.config import vocabulary
from skillcheck.model.searching import holds
from skillcheck.model.spans import Word
from skillcheck.model.text import Positions

# How near a word such as "formerly" must stand to be about the name.
_NEAR = 20
_IN_A_NAME = frozenset(f"{ascii_letters}{digits}_")


def words_in(text: str, names: Collection[str]) -> Iterator[Word]:
    """Whole names only: not `pot_boil` in `pot_boiler`, nor `pot-boil` in `pot-boil-fast`."""
    data = text.encode(errors="replace")
    present = [name for name in names if holds(data, name.encode())]
    positions = Positions(text if present else "")
    for name in present:
        inside = _IN_A_NAME | {"-"} if "-" in name else _IN_A_NAME
        start = -1
        while (start := text.find(name, start + 1)) >= 0:
            before, after = text[max(start - 2, 0) : start], text[start + len(name) : start + len(name) + 1]
            if after not in inside and (before == "__" or before[-1:] not in inside):
                yield positions.word(name, start)


def uses_in(text: str, claims: Claims, names: Collection[str]) -> Iterator[Word]:
    words = list(words_in(text, names))
    lines = text.split("\n") if words else []
    denied = {each.name for each in claims.mentions if each.standing == "denied"}
    for word in words:
        is_passed_over = any(first <= word.line <= last for first, last in claims.passed_over)
        if word not in denied and not is_passed_over and not _is_of_the_past(lines[word.line - 1], word):
            yield word


def _is_of_the_past(line: str, word: Word) -> bool:
    before = line[max(word.column - 1 - _NEAR, 0) : word.column - 1]
    after = line[word.end - 1 : word.end - 1 + _NEAR].partition("|")[0]
    return vocabulary.says(f"{before.rpartition('|')[2]} {after}", "past")
