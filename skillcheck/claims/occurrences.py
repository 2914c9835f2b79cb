"""Every place at which a document uses a name as that of a present tool."""

import re
from collections.abc import Collection, Iterator

from skillcheck.claims.model import Claims
from skillcheck.config import vocabulary
from skillcheck.model.spans import Word
from skillcheck.model.text import Positions

# How near a word such as "formerly" must stand to be about the name.
_NEAR = 20


def words_in(text: str, names: Collection[str]) -> Iterator[Word]:
    """Whole names only: not `pot_boil` in `pot_boiler`, nor `pot-boil` in `pot-boil-fast`."""
    present = [name for name in names if name in text]
    positions = Positions(text if present else "")
    for name in present:
        inside = r"[A-Za-z0-9_-]" if "-" in name else r"[A-Za-z0-9_]"
        for match in re.finditer(rf"{re.escape(name)}(?!{inside})", text):
            before = text[max(match.start() - 2, 0) : match.start()]
            if before == "__" or not re.fullmatch(inside, before[-1:]):
                yield positions.word(name, match.start())


def uses_in(text: str, claims: Claims, names: Collection[str]) -> Iterator[Word]:
    lines = text.split("\n") if any(name in text for name in names) else []
    denied = {each.name for each in claims.mentions if each.standing == "denied"}
    for word in words_in(text, names):
        is_passed_over = any(first <= word.line <= last for first, last in claims.passed_over)
        if word not in denied and not is_passed_over and not _is_of_the_past(lines[word.line - 1], word):
            yield word


def _is_of_the_past(line: str, word: Word) -> bool:
    before = line[max(word.column - 1 - _NEAR, 0) : word.column - 1]
    after = line[word.end - 1 : word.end - 1 + _NEAR].partition("|")[0]
    return vocabulary.says(f"{before.rpartition('|')[2]} {after}", "past")
