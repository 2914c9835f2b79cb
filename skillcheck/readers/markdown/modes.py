"""Claims about which mode a skill runs in, and which skills are forbidden."""

import re
from collections.abc import Iterator

from skillcheck.readers.markdown.inline import Passage
from skillcheck.readers.markdown.model import ForbiddenList, ModeClaim, Word
from skillcheck.readers.markdown.names import Name, run_ending_at
from skillcheck.schema import Wording

_NEGATED = re.compile(
    r"(?:\b(?:not|never|no|than|nor)\b|n't|不是|并非|而非|不|未标?|非)[^,，;；(（—]{0,24}$", re.IGNORECASE
)
_INTRODUCES = re.compile(r"[^,，]{0,24}?[:：][\s*]*")
_PARTIAL = re.compile(r"e\.g\.|such as|including|\betc\b|等|例如", re.IGNORECASE)


def mode_claims(passage: Passage, names: list[Name], modes: tuple[str, ...]) -> Iterator[ModeClaim]:
    """A mode belongs to the names in its parentheses, else to those before it in its sentence."""
    taken = 0
    for match in re.finditer("|".join(modes), passage.text):
        at = match.start()
        if _NEGATED.search(passage.text[max(0, at - 30) : at]):
            continue
        start, end = passage.sentence_around(at)
        if len({mode for mode in modes if mode in passage.text[max(start, at - 14) : match.end() + 14]}) > 1:
            continue  # "SemiAuto and FullAuto" speaks of neither
        before = [name for name in names if max(start, taken) <= name.span.start < at]
        aside = passage.aside_around(at)
        owners = _owners_of_aside(passage, before, aside) if aside else before
        if not before and not aside and _INTRODUCES.match(passage.main, match.end(), end):
            owners = [name for name in names if at < name.span.start < end]
            if any(mode in passage.text[match.end() : end] for mode in modes):
                owners = []
        taken = at
        yield from (ModeClaim(name.word, match[0]) for name in owners if "*" not in name.word.text)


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
        while passage.text[end - 1 : end] in (";", "；") and any(
            end <= n.span.start <= end + 2 for n in names
        ):
            end = passage.sentence_around(end)[1]
        listed = [name.word for name in names if start <= name.span.start < end] + below
        is_complete = not _PARTIAL.search(passage.main, start, end)
        return ForbiddenList(passage.line, tuple(listed), is_complete) if listed else None
    if said := re.search(wording.forbidden, passage.text):
        start = passage.sentence_around(said.start())[0]
        listed = [name.word for name in names if start <= name.span.start < said.start()]
        return ForbiddenList(passage.line, tuple(listed), is_complete=False) if listed else None
    return None
