"""Numbers in sentences: those that an anchor finds, and those that seem to be the total."""

import re
from collections.abc import Iterator
from typing import Literal

from skillcheck.config import vocabulary
from skillcheck.model.data import Data
from skillcheck.model.patterns import pattern
from skillcheck.model.spans import Word
from skillcheck.model.text import Positions, lowered
from skillcheck.readers.markdown.model import Anchor

Bound = Literal["exact", "at least", "about"]

# What makes digits part of something else: `x86`, `%20`, `10-20`, `1.5`, `1 024` and `#12`.
_JOINED_BEFORE = pattern(r"(?:[A-Za-z_%#$]|\d[.,/–-]|\d [-–] )\Z")
_GROUP_OF_THOUSANDS = pattern(r"(?<!\d)\d{1,3}[ \u00a0\u202f]\Z")
_JOINED_AFTER = pattern(r"[A-Za-z_%]|[.,–-]\d|[ \u00a0\u202f]\d{3}(?!\d)")
# The 4 of `gpt-4`. An anchor may spell out such a word, as that of a badge does.
_END_OF_A_COMPOUND = pattern(r"(?<=[a-z]-)")
_EMPTY_LINE = pattern(r"\n[\s>]*\n")
_DIGIT = pattern("[0-9]")
_PLUS = pattern(r"[`*]*\+(?!\d)")
_RANGE_START = pattern(r"\d+\s*[-–]\s*\Z")
# "12 built-in MCP tools"
_COUNT = pattern(
    lambda: (
        r"(?P<number>[0-9]{1,3}(?:,[0-9]{3})+|[0-9]{1,6})(?![0-9])\+?[*`]*\+?[ \xa0]?"
        rf"(?P<between>(?:[^\W\d][\w.-]*[ \xa0]){{0,3}}?)[*`]*{vocabulary.any_of('counted_things')}"
    ),
    re.IGNORECASE,
)
_BADGE = pattern(r"badge/(?:\w*(?:_|%20))?(?i:tools|skills)-([0-9]{1,6})(?:%2B|\+)?-")
_END_OF_SENTENCE = pattern(r"[.!?。;|](?:\s|$)|\n")


class Stated(Data, frozen=True):
    """A number in the text, and the hole of an anchor that stands for it."""

    anchor: str
    expression: str
    lookup: tuple[str, ...]
    keys: dict[str, str]
    found: Word
    bound: Bound


def number_of(text: str) -> int:
    in_words = vocabulary.phrases("numbers") if not text[0].isdigit() else ()
    return in_words.index(text.lower()) + 1 if in_words else int(text.replace(",", ""))


def bound_of(text: str, start: int, end: int) -> Bound:
    before = _RANGE_START.sub("", text[max(0, start - 24) : start])
    if vocabulary.ends_with(before, "roughly"):
        return "about"
    return "at least" if _PLUS.match(text, end) or vocabulary.ends_with(before, "more_than") else "exact"


def is_joined_before(text: str, start: int, end: int) -> bool:
    before = text[max(start - 8, 0) : start]
    if text[start].isalpha() and before.endswith("-"):  # twenty-one
        return True
    return bool(_JOINED_BEFORE.search(before) or (end - start == 3 and _GROUP_OF_THOUSANDS.search(before)))


def stands_alone(text: str, start: int, end: int) -> bool:
    return not is_joined_before(text, start, end) and not _JOINED_AFTER.match(text, end)


def stated_in(text: str, anchors: list[Anchor]) -> list[Stated]:
    lower = lowered(text)
    matches = [
        (anchor, match)
        for anchor in anchors
        if all(word in lower for word in anchor.words)
        for match in re.finditer(anchor.pattern, lower)
        if _has_whole_numbers(anchor, match) and not _EMPTY_LINE.search(match[0])
    ]
    positions = Positions(text if matches else "")
    return [each for anchor, match in matches for each in _holes(anchor, match, text, positions)]


def _has_whole_numbers(anchor: Anchor, match: re.Match[str]) -> bool:
    """Inside the anchor its own text stands beside a hole. At its two ends, anything might."""
    text = match.string
    last = len(anchor.holes) - 1
    numbers = [match[f"h{index}"] for index in range(last + 1) if _is_number(anchor, index)]
    if not all(each[0].isdigit() or vocabulary.means(each, "numbers") for each in numbers):
        return False
    starts_with_a_hole = _is_number(anchor, 0) and match.start("h0") == match.start()
    if starts_with_a_hole and is_joined_before(text, *match.span("h0")):
        return False
    if starts_with_a_hole and _END_OF_A_COMPOUND.match(text, match.start()):
        return False
    ends_with_a_hole = _is_number(anchor, last) and match.end(f"h{last}") == match.end()
    return not (ends_with_a_hole and _JOINED_AFTER.match(text, match.end()))


def _is_number(anchor: Anchor, index: int) -> bool:
    return not anchor.holes[index].is_key and anchor.holes[index].expression != "version"


def _holes(anchor: Anchor, match: re.Match[str], text: str, positions: Positions) -> Iterator[Stated]:
    keys = {
        hole.expression: text[slice(*match.span(f"h{n}"))]
        for n, hole in enumerate(anchor.holes)
        if hole.is_key
    }
    for number, hole in enumerate(anchor.holes):
        if hole.is_key or hole.expression == "_":
            continue
        start, end = match.span(f"h{number}")
        lookup = (*hole.lookup[:1], *(keys.get(key, key) for key in hole.lookup[1:]))
        word = positions.word(text[start:end], start)
        yield Stated(anchor.text, hole.expression, lookup, keys, word, bound_of(match.string, start, end))


class Count(Data, frozen=True):
    """A number of tools in a sentence."""

    found: Word
    bound: Bound
    # The sentence up to the number, and from there to the end of its noun.
    before: str
    phrase: str
    # Its wording says that it counts them all, or at least does not say otherwise.
    claims_all: bool
    may_be_all: bool


def counts_in(text: str) -> Iterator[Count]:
    lines = _lines_that_count(text)
    positions = Positions(text if lines or "badge/" in text else "")
    for badge in _BADGE.finditer(text):
        bound: Bound = "exact" if badge[0][-2].isdigit() else "at least"
        before = text[badge.start() : badge.start(1)]
        yield Count(
            positions.word(badge[1], badge.start(1)),
            bound,
            before,
            "-" if bound == "exact" else "",
            True,
            True,
        )
    for match in (each for line in lines for each in _COUNT.finditer(text, *line)):
        start, end = match.span("number")
        if stands_alone(text, start, end):
            yield _count(text, match, positions.word(match["number"], start))


def _lines_that_count(text: str) -> list[tuple[int, int]]:
    """The start and end of each line that has a digit, and a word such as "tools"."""
    lower = lowered(text) + "\n"
    lines = set()
    for word in vocabulary.keywords("counted_things"):
        end = 0
        while (offset := lower.find(word, end)) >= 0:
            end = lower.find("\n", offset)
            lines.add((lower.rfind("\n", 0, offset) + 1, end))
    return sorted(line for line in lines if _DIGIT.search(text, *line))


def _count(text: str, match: re.Match[str], word: Word) -> Count:
    start, end = match.span("number")
    before = _END_OF_SENTENCE.split(text[max(start - 120, 0) : start])[-1]
    between = match["between"].split()
    is_unqualified = all(vocabulary.means(each, "of_all") for each in between)
    may_be_all = is_unqualified and not vocabulary.says(before, "subset")
    says_all = vocabulary.ends_with(before, "before_total") or "built-in" in between or "total" in between
    return Count(
        word, bound_of(text, start, end), before, text[end : match.end()], may_be_all and says_all, may_be_all
    )
