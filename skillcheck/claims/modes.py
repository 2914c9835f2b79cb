"""Claims about which mode a tool runs in, and which tools are forbidden."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from itertools import zip_longest

from skillcheck.claims.model import ForbiddenList, ModeClaim
from skillcheck.claims.prose import Name, run_ending_at
from skillcheck.config import vocabulary
from skillcheck.config.schema import Wording
from skillcheck.model.patterns import pattern
from skillcheck.model.spans import Word
from skillcheck.readers.markdown.inline import Passage

_END_OF_CLAUSE = pattern("[,，;；(（—]")
# "FullAuto (these write):", before the names that it speaks of
_INTRODUCES = pattern(r"[^,，]{0,24}?[:：][\s*]*")
_NEAR = 14


def mode_claims(passage: Passage, names: list[Name], modes: tuple[str, ...]) -> Iterator[ModeClaim]:
    """A mode belongs to the names in its parentheses, else to those before it in its sentence."""
    taken = 0
    matches = list(re.finditer("|".join(map(re.escape, modes)), passage.text))
    for match, following in zip_longest(matches, matches[1:]):
        if _is_negated(passage, match) or _is_beside_another(passage, match, modes):
            continue
        owners = _owners(passage, names, match, taken, following)
        taken = max([match.start(), *(each.span.end for each in owners)])
        mode = passage.word(match[0], match.start())
        yield from (
            ModeClaim(each.word, match[0], mode, len(owners)) for each in owners if "*" not in each.word.text
        )


def _is_negated(passage: Passage, mode: re.Match[str]) -> bool:
    clause = _END_OF_CLAUSE.split(passage.text[max(0, mode.start() - 28) : mode.start()])[-1]
    return vocabulary.says(clause, "negation")


def _is_beside_another(passage: Passage, mode: re.Match[str], modes: tuple[str, ...]) -> bool:
    """ "SemiAuto and FullAuto" speaks of neither."""
    start = passage.sentence_around(mode.start())[0]
    near = passage.text[max(start, mode.start() - _NEAR) : mode.end() + _NEAR]
    return sum(each in near for each in modes) > 1


def _owners(
    passage: Passage, names: list[Name], mode: re.Match[str], taken: int, following: re.Match[str] | None
) -> list[Name]:
    start, end = passage.sentence_around(mode.start())
    before = _within(names, max(start, taken), mode.start())
    if aside := passage.aside_around(mode.start()):
        return _owners_of_aside(passage, before, aside)
    if before or not _INTRODUCES.match(passage.main, mode.end(), end):
        return before
    if following is None or following.start() >= end:
        return _within(names, mode.end(), end)
    # The names between two modes are the first one's only if the second opens a list of its own.
    if _INTRODUCES.match(passage.main, following.end(), end):
        return _within(names, mode.end(), following.start())
    return []


def _within(names: list[Name], start: int, end: int) -> list[Name]:
    first, last = (bisect_left(names, offset, key=lambda name: name.span.start) for offset in (start, end))
    return names[first:last]


def _owners_of_aside(passage: Passage, before: list[Name], aside: tuple[int, int]) -> list[Name]:
    if inside := [name for name in before if name.span.start > aside[0]]:
        return inside
    gap = passage.main[before[-1].span.end : aside[0]].strip(" *") if before else None
    if gap == "" or (gap and vocabulary.means(gap, "partial")):
        return run_ending_at(passage, before, len(before) - 1)
    return []


def forbidden_list(
    passage: Passage, names: list[Name], below: list[Word], wording: Wording
) -> ForbiddenList | None:
    """`below` holds the names in the bullets nested under the passage."""
    if re.search(wording.none_forbidden, passage.text):
        return ForbiddenList(passage.line, (), is_complete=True)
    if not names and not below:
        return None
    if heading := re.search(wording.forbidden_list, passage.text):
        start, end = heading.end(), passage.sentence_around(heading.end())[1]
        # A semicolon continues a list that gives each group's reason.
        while passage.text[end - 1 : end] in (";", "；") and _within(names, end, end + 3):
            end = passage.sentence_around(end)[1]
        listed = [name.word for name in _within(names, start, end)] + below
        is_complete = not vocabulary.says(passage.main[start:end], "partial")
        return ForbiddenList(passage.line, tuple(listed), is_complete) if listed else None
    if said := re.search(wording.forbidden, passage.text):
        start = passage.sentence_around(said.start())[0]
        listed = [name.word for name in _within(names, start, said.start())]
        return ForbiddenList(passage.line, tuple(listed), is_complete=False) if listed else None
    return None
