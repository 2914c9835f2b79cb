"""Claims that a skill exists, or that it does not."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from skillcheck.former.readers.markdown.inline import CODE, Passage, Span
from skillcheck.former.readers.markdown.model import Mention, Standing, Word

_DENIAL = re.compile(
    r"(?:do(?:es)?\s+not|do(?:es)?n['’]t|no\s+longer)\s+exists?|not\s+existing|not\s+in\s+this\s+module"
    r"|belongs?\s+in\s+game\s+code|wrong\s+names?|not\s+(?:an?\s+)?(?:real\s+|rest\s+)?skills?\b|不存在",
    re.IGNORECASE,
)
# What may stand between names and their denial. In "`x` fails if the file does not exist", more does.
_FILLER = re.compile(
    r"(?:[\W_]|\b(?:as|standalone|skills?|is|are|runtime|apis?|both|also|currently)\b|[均都并])*+",
    re.IGNORECASE,
)
_BETWEEN_NAMES = re.compile(r"(?:[\s/,、，*+]|\b(?:and|or|nor)\b|[和或与])*+")
_DENIED_NEXT = re.compile(r"(?:there\s+(?:is|are)\s+no|no\s+such\s+skill\s+as|不存在)[\s*]*$", re.IGNORECASE)
_DISMISSED_NEXT = re.compile(
    r"(?:\b(?:not|no|never|instead\s+of|than|invent|guess)|不是|而非|没有)[\s*]*$", re.IGNORECASE
)
_OF_THE_PAST = re.compile(
    r"deprecated|removed|renamed|former|legacy|hallucinat|old(?<!\wold)\b|废弃|移除|弃用|旧"
)
_ARROW = re.compile(r"→|->|=>")


class Name(NamedTuple):
    word: Word
    span: Span
    is_shorthand: bool = False


class Names:
    """Recognises the names of skills, such as `lamp_create`, and patterns of them, such as `lamp_*`."""

    def __init__(self, separator: str) -> None:
        self.separator = separator
        mark = re.escape(separator)
        self.pattern = rf"[a-z][a-z0-9]*+(?:{mark}[a-z0-9]++)+"
        self._anywhere = re.compile(rf"(?<![A-Za-z0-9_]){self.pattern}")
        self._in_span = re.compile(rf"((?:[a-z][a-z0-9*]*|\*)(?:{mark}[a-z0-9*]+)+)(?:\(.*\))?", re.DOTALL)
        self._suffix = re.compile(rf"(?:{mark}[a-z0-9]+)+")
        self._heading = re.compile(
            rf"(?:\d+\.\s*)?[*`]*({self.pattern})(?:\(\))?[*`]*(?:\s+[^\w`/,&].*|\s*[(（:：].*)?"
        )

    def anywhere(self, text: str) -> frozenset[str]:
        lines = (line for line in text.split("\n") if self.separator in line)
        words = {word for line in lines for word in line.split() if self.separator in word}
        return frozenset(self._anywhere.findall(" ".join(words)))

    def defined_by(self, title: str) -> str | None:
        match = self._heading.fullmatch(title.replace("\\_", "_"))
        return match[1] if match else None

    def in_spans(self, passage: Passage) -> list[Name]:
        names: list[Name] = []
        for span in passage.spans:
            if self.separator not in span.text:
                continue
            if match := self._in_span.fullmatch(span.text):
                names.append(Name(passage.word(match[1], span.text_start), span))
            elif names and self._suffix.fullmatch(span.text) and are_adjacent(passage, names[-1].span, span):
                stem = names[-1].word.text.rpartition(self.separator)[0]
                names.append(Name(passage.word(stem + span.text, span.text_start), span, is_shorthand=True))
        return names


def are_adjacent(passage: Passage, first: Span, second: Span) -> bool:
    return bool(_BETWEEN_NAMES.fullmatch(passage.prose, first.end, second.start))


def run_ending_at(passage: Passage, names: list[Name], last: int) -> list[Name]:
    """The names that are listed together with names[last], as in "`a`, `b` and `c`"."""
    first = last
    while first and are_adjacent(passage, names[first - 1].span, names[first].span):
        first -= 1
    return names[first : last + 1]


def mentions(passage: Passage, names: list[Name], *, in_do_not_list: bool) -> Iterator[Mention]:
    denied = _denied(passage, names)
    arrow = _ARROW.search(passage.prose) if denied or in_do_not_list else None
    of_the_past = _OF_THE_PAST.search(passage.prose.lower())
    standing: Standing | None = None
    for index, name in enumerate(names):
        start = name.span.start
        before = passage.prose[max(0, start - 24) : start]
        if name.word in denied or _DENIED_NEXT.search(before):
            standing = "denied"
        elif (
            index and standing in ("denied", None) and are_adjacent(passage, names[index - 1].span, name.span)
        ):
            pass
        elif _DISMISSED_NEXT.search(before):
            standing = None
        elif arrow and start > arrow.start():
            standing = "recommended"
        else:
            standing = None if of_the_past else "prose"
        if standing and not name.is_shorthand:
            yield Mention(name.word, standing)


def _denied(passage: Passage, names: list[Name]) -> set[Word]:
    denied: set[Word] = set()
    last = -1
    for denial in _DENIAL.finditer(passage.prose):
        while last + 1 < len(names) and names[last + 1].span.end <= denial.start():
            last += 1
        if last < 0:
            continue
        end = names[last].span.end
        text = passage.prose if passage.aside_around(end) else passage.main
        gap = text[end : denial.start()]
        if (
            CODE not in gap
            and _FILLER.fullmatch(gap)
            and passage.sentence_around(end - 1)[1] > denial.start()
        ):
            denied.update(name.word for name in run_ending_at(passage, names, last))
    return denied
