"""Names in running text: whether a sentence says that each exists, or that it does not."""

import re
from collections.abc import Iterator

from skillcheck.claims.consulting import Consulted
from skillcheck.claims.model import Mention, Standing
from skillcheck.config import vocabulary
from skillcheck.model.data import Data
from skillcheck.model.patterns import pattern
from skillcheck.model.spans import Word
from skillcheck.readers.markdown.inline import CODE, CodeSpan, Passage

# `lamp_create`, `lamp_*`, `Studio.Log` or `GetLights`, perhaps with its arguments
_NAME_IN_SPAN = pattern(r"([A-Za-z*][A-Za-z0-9*]*+(?>[_.-][A-Za-z0-9*]++)*+)(?:\(.*\))?", re.DOTALL)
_SUFFIX = pattern(r"(?:[_-][a-z0-9]+)+")
_ARROW = pattern(r"→|->|=>")
_BETWEEN_NAMES = pattern(lambda: rf"(?>[\s/,、，*+]|{vocabulary.any_of('and')})*+")
_BEFORE_DENIAL = pattern(lambda: rf"(?>[\W_]|{vocabulary.any_of('before_denial')})*+", re.IGNORECASE)
_LOOK_BACK = 24


class Name(Data, frozen=True):
    word: Word
    span: CodeSpan
    # `_set` in "`lamp_get` / `_set`"
    is_shorthand: bool = False


def names_in(passage: Passage, lexicon: Consulted) -> list[Name]:
    """The code spans that are a tool, or could be one or a pattern of them."""
    names: list[Name] = []
    for span in passage.spans:
        if match := _NAME_IN_SPAN.fullmatch(span.text):
            if lexicon.real(match[1]) or _is_shaped_like_a_tool(match[1], lexicon):
                names.append(Name(passage.word(match[1], span.text_start), span))
        elif names and _SUFFIX.fullmatch(span.text) and are_adjacent(passage, names[-1].span, span):
            stem = names[-1].word.text.rpartition(span.text[0])[0]
            names.append(Name(passage.word(stem + span.text, span.text_start), span, is_shorthand=True))
    return names


def _is_shaped_like_a_tool(name: str, lexicon: Consulted) -> bool:
    """In prose, only a separator tells a tool from a class or a word."""
    return any(mark in name for mark in lexicon.shapes.separators) and lexicon.shapes.could_be_one(name)


def are_adjacent(passage: Passage, first: CodeSpan, second: CodeSpan) -> bool:
    return bool(_BETWEEN_NAMES.fullmatch(passage.prose, first.end, second.start))


def run_ending_at(passage: Passage, names: list[Name], last: int) -> list[Name]:
    """The names that are listed together with names[last], as in "`a`, `b` and `c`"."""
    first = last
    while first and are_adjacent(passage, names[first - 1].span, names[first].span):
        first -= 1
    return names[first : last + 1]


def standings(
    passage: Passage, names: list[Name], *, in_do_not_list: bool
) -> Iterator[tuple[Name, Standing | None]]:
    """None for a name of which the sentence claims nothing."""
    denied = _denied(passage, names)
    arrow = _ARROW.search(passage.prose) if denied or in_do_not_list else None
    standing: Standing | None = "prose"
    for index, name in enumerate(names):
        start = name.span.start
        before = passage.prose[max(0, start - _LOOK_BACK) : start].rpartition(CODE)[2]
        goes_with_the_last = standing in ("denied", None) and are_adjacent(
            passage, names[index - 1].span, name.span
        )
        if name.word in denied or vocabulary.ends_with(before, "denies_next"):
            standing = "denied"
        elif goes_with_the_last:
            pass
        elif vocabulary.ends_with(before, "dismisses_next"):
            standing = None
        else:
            standing = "recommended" if arrow and start > arrow.start() else "prose"
        yield name, standing


def mentions(
    passage: Passage, names: list[Name], lexicon: Consulted, *, in_do_not_list: bool
) -> Iterator[Mention]:
    is_all_real = all(lexicon.real(name.word.text) for name in names)
    if is_all_real and not _may_deny(passage):
        return
    is_of_the_past = vocabulary.says(passage.prose, "past")
    placed = _among_real_ones(passage, names, lexicon)
    for name, standing in standings(passage, names, in_do_not_list=in_do_not_list):
        if name.is_shorthand or standing is None or (standing == "prose" and is_of_the_past):
            continue
        if standing == "denied" or not lexicon.real(name.word.text):
            yield Mention(name.word, standing, is_placed=standing == "prose" and name.word in placed)


def _may_deny(passage: Passage) -> bool:
    return vocabulary.says(passage.prose, "denial") or vocabulary.says(passage.prose, "denies_next")


def _among_real_ones(passage: Passage, names: list[Name], lexicon: Consulted) -> set[Word]:
    """A run such as "`a`, `b` and `c`" is a slot too."""
    placed: set[Word] = set()
    last = len(names) - 1
    while last > 0:
        run = [each.word for each in run_ending_at(passage, names, last)]
        real = sum(bool(lexicon.real(word.text)) for word in run)
        if real > 1 and 2 * real >= len(run):
            placed.update(run)
        last -= len(run)
    return placed


def _denied(passage: Passage, names: list[Name]) -> set[Word]:
    denied: set[Word] = set()
    last = -1
    for denial, _ in vocabulary.spans(passage.prose, "denial"):
        while last + 1 < len(names) and names[last + 1].span.end <= denial:
            last += 1
        if last >= 0 and _is_said_of(passage, names[last], denial):
            denied.update(name.word for name in run_ending_at(passage, names, last))
    return denied


def _is_said_of(passage: Passage, name: Name, denial: int) -> bool:
    end = name.span.end
    text = passage.prose if passage.aside_around(end) else passage.main
    gap = text[end:denial]
    is_same_sentence = passage.sentence_around(end - 1)[1] > denial
    return is_same_sentence and CODE not in gap and bool(_BEFORE_DENIAL.fullmatch(gap))
