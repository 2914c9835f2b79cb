"""What a cell, a note or a description says of one parameter."""

import re
from collections.abc import Iterator
from functools import lru_cache

from skillcheck.claims.prose import are_adjacent
from skillcheck.config import vocabulary
from skillcheck.model.patterns import pattern
from skillcheck.model.spans import Word
from skillcheck.readers.markdown.inline import Passage

# `name`, `limit?`, `limit=50`, `posX/Y/Z`, `items[]` or `name: string`
_NAMES = pattern(
    r"(@?[A-Za-z_]\w*\??(?:\s*[/,]\s*\w+\??)*)\*?(?:\[\])?(?:\s*=\s*(.*)|\s*:.*)?", re.DOTALL | re.ASCII
)
_WORD = pattern(r"\w+")
_LAST_HUMP = pattern(r"[A-Z][a-z0-9]*$")
# "(default 20)", "Default: EditMode." or "defaults to `true`". Whatever goes on after the value is prose.
_STATED_DEFAULT = pattern(
    lambda: (
        rf"(?P<lead>{vocabulary.any_of('default')})\**\s*(?P<sign>[:=：])?\**\s*"
        r"""(?P<value>`[^`]+`|"[^"]*"|'[^']*'|-?\d+(?:\.\d+)?f?|[A-Za-z]\w*)"""
        r"(?=\s*(?:$|[)）|;；。]|[.,，](?:\s|$)))"
    ),
    re.IGNORECASE,
)
_PLAIN_VALUE = pattern(r"""["']?([A-Za-z]\w*)["']?""")
_TYPE = pattern(r"`?(?:[a-z]+|[A-Z]\w*)(?:<[\w ,<>]+>|\[\])*\??`?")
_BASIC_TYPES = frozenset(
    [
        "string",
        "str",
        "int",
        "integer",
        "long",
        "float",
        "double",
        "number",
        "decimal",
        "bool",
        "boolean",
        "object",
        "array",
        "enum",
    ]
)


def expand(passage: Passage, text: str, offset: int) -> Iterator[tuple[Word, Word | None]]:
    """The names in `posX/Y/Z?` or `limit=50`, each with the default written after it."""
    match = _NAMES.fullmatch(text)
    previous = ""
    for piece in _WORD.finditer(match[1]) if match else ():
        assert match
        name = piece[0]
        if previous and name[0].isupper() and not previous[0].isupper():
            name = _LAST_HUMP.sub("", previous) + name
        has_default = match[2] and piece[0] == match[1]
        default = passage.word(match[2], offset + match.start(2)) if has_default else None
        yield passage.word(name, offset + piece.start()), default
        previous = name


def stated_default(passage: Passage, start: int = 0, end: int | None = None) -> Word | None:
    text = passage.text[:end]
    if not vocabulary.says(text[start:], "default"):
        return None
    found = [each for each in _STATED_DEFAULT.finditer(text, start) if _gives_a_value(each)]
    # Two defaults are each for some case.
    return passage.word(found[0]["value"], found[0].start("value")) if len(found) == 1 else None


def _gives_a_value(match: re.Match[str]) -> bool:
    """In "the default branch." the last word is none."""
    value = match["value"]
    is_bare_word = value[0].isalpha() and value.lower() not in ("true", "false", "null")
    return not is_bare_word or bool(match["sign"]) or " " in match["lead"]


def listed_values(passage: Passage, start: int = 0) -> tuple[Word, ...]:
    """The longest run of words in code, as in "One of `Low`, `High`"."""
    runs: list[list[Word]] = []
    spans = passage.spans_within(start, len(passage.text))
    for index, span in enumerate(spans if len(spans) > 1 else ()):
        if not index or not are_adjacent(passage, spans[index - 1], span):
            runs.append([])
        if value := _PLAIN_VALUE.fullmatch(span.text):
            runs[-1].append(passage.word(value[1], span.text_start + value.start(1)))
    longest = max(runs, key=len, default=[])
    return tuple(longest) if len(longest) > 1 else ()


@lru_cache(maxsize=256)
def says_yes(text: str) -> bool | None:
    """`Yes*` has a footnote, and so says neither."""
    if text.endswith("*") and not text.startswith("*"):
        return None
    if vocabulary.means(text, "yes"):
        return True
    return False if vocabulary.means(text, "no") else None


def is_type(text: str) -> bool:
    return bool(_TYPE.fullmatch(text)) and says_yes(text) is None


def is_basic_type(text: str) -> bool:
    return text.strip("`?[]").lower() in _BASIC_TYPES
