"""Finds the numbers that anchors stand for, in prose, badges and code alike."""

import re
from collections.abc import Iterator
from typing import Literal

from skillcheck.former.readers.markdown.model import Anchor, Hole, Word
from skillcheck.former.text import Positions, decode

_ABOUT = re.compile(
    r"(?:[~≈～]|\b(?:about|around|roughly|nearly)|约)[\s`*]*(?:\d+\s*[-–]\s*)?$", re.IGNORECASE
)
_OVER = re.compile(r"(?:\bover|\bmore than|\bat least|超过)[\s`*]*$", re.IGNORECASE)


def read(data: bytes, anchors: list[Anchor]) -> list[Hole]:
    # A legacy byte in some comment hides no English sentence, but a legacy encoding hides every Chinese one.
    is_ascii = all(word.isascii() for anchor in anchors for word in anchor.words)
    text = decode(data, "surrogateescape" if is_ascii else "strict")
    lower = text.lower()
    possible = (anchor for anchor in anchors if all(word in lower for word in anchor.words))
    matches = [
        (anchor, match) for anchor in possible for match in re.finditer(anchor.pattern, text, re.IGNORECASE)
    ]
    positions = Positions(text if matches else "")
    return [hole for anchor, match in matches for hole in _holes(anchor, match, positions)]


def _holes(anchor: Anchor, match: re.Match[str], positions: Positions) -> Iterator[Hole]:
    keys = {slot.expression: match[f"h{n}"] for n, slot in enumerate(anchor.slots) if slot.is_key}
    for number, slot in enumerate(anchor.slots):
        if not slot.is_key:
            start, end = match.span(f"h{number}")
            lookup = (*slot.lookup[:1], *(keys.get(key, key) for key in slot.lookup[1:]))
            word = Word(match[f"h{number}"], *positions.at(start))
            yield Hole(slot.expression, lookup, keys, word, _bound(match.string, start, end))


def _bound(text: str, start: int, end: int) -> Literal["exact", "at least", "about"]:
    before = text[max(0, start - 24) : start]
    if _ABOUT.search(before):
        return "about"
    return "at least" if re.match(r"[`*]*\+(?!\d)", text[end : end + 5]) or _OVER.search(before) else "exact"
