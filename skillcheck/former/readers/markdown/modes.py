"""Claims about which mode a skill runs in, and which skills are forbidden."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from itertools import zip_longest

from skillcheck.former.readers.markdown.inline import Passage
from skillcheck.former.readers.markdown.model import ForbiddenList, ModeClaim, Word
from skillcheck.former.readers.markdown.names import Name, run_ending_at
from skillcheck.former.schema import Wording

_NEGATED = re.compile(
    r"(?:\b(?:not|never|no|than|nor)\b|n't|不是|并非|而非|不|未标?|非)[^,，;；(（—]{0,24}$", re.IGNORECASE
)
_INTRODUCES = re.compile(r"[^,，]{0,24}?[:：][\s*]*")
_PARTIAL = re.compile(r"e\.g\.|such as|including|\betc\b|等|例如", re.IGNORECASE)


def mode_claims(passage: Passage, names: list[Name], modes: tuple[str, ...]) -> Iterator[ModeClaim]:
    """A mode belongs to the names in its parentheses, else to those before it in its sentence."""
    taken = 0
    matches = list(re.finditer("|".join(modes), passage.text))
    for match, following in zip_longest(matches, matches[1:]):
        at = match.start()
        if _NEGATED.search(passage.text[max(0, at - 30) : at]):
            continue
        start, end = passage.sentence_around(at)
        if len({mode for mode in modes if mode in passage.text[max(start, at - 14) : match.end() + 14]}) > 1:
            continue  # "SemiAuto and FullAuto" speaks of neither
        before = _within(names, max(start, taken), at)
        aside = passage.aside_around(at)
        owners = _owners_of_aside(passage, before, aside) if aside else before
        if not before and not aside and _INTRODUCES.match(passage.main, match.end(), end):
            is_last = following is None or following.start() >= end
            owners = _within(names, at + 1, end) if is_last else []
        taken = at
        yield from (ModeClaim(name.word, match[0]) for name in owners if "*" not in name.word.text)


def _within(names: list[Name], start: int, end: int) -> list[Name]:
    first, last = (bisect_left(names, offset, key=lambda name: name.span.start) for offset in (start, end))
    return names[first:last]


def _owners_of_aside(passage: Passage, before: list[Name], aside: tuple[int, int]) -> list[Name]:
    if inside := [name for name in before if name.span.start > aside[0]]:
        return inside
    if before and len(passage.main[before[-1].span.end : aside[0]].strip(" *等")) == 0:
        return run_ending_at(passage, before, len(before) - 1)
    return []


def forbidden_list(
    passage: Passage, names: list[Name], below: list[Word], wording: Wording
) -> ForbiddenList | None:
    """`below` holds the names in the bullets nested under the passage."""
    if re.search(wording.none_forbidden, passage.text):
        return ForbiddenList(passage.line, (), is_complete=True)
    if heading := re.search(wording.forbidden_list, passage.text):
        start, end = heading.end(), passage.sentence_around(heading.end())[1]
        # A semicolon continues a list that gives each group's reason.
        while passage.text[end - 1 : end] in (";", "；") and _within(names, end, end + 3):
            end = passage.sentence_around(end)[1]
        listed = [name.word for name in _within(names, start, end)] + below
        is_complete = not _PARTIAL.search(passage.main, start, end)
        return ForbiddenList(passage.line, tuple(listed), is_complete) if listed else None
    if said := re.search(wording.forbidden, passage.text):
        start = passage.sentence_around(said.start())[0]
        listed = [name.word for name in _within(names, start, said.start())]
        return ForbiddenList(passage.line, tuple(listed), is_complete=False) if listed else None
    return None
