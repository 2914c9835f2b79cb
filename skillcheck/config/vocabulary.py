"""The words of rules/vocabulary.toml, in all its languages at once."""

import re
from functools import cache

from skillcheck.config import builtin
from skillcheck.model.names import fold


@cache
def _entries() -> dict[str, dict[str, str]]:
    import tomllib

    return tomllib.loads((builtin.RULES / "vocabulary.toml").read_text(encoding="utf-8"))


def by_language(meaning: str) -> dict[str, list[str]]:
    return {
        language: [each.strip() for each in listed.split(",")]
        for language, listed in _entries()[meaning].items()
    }


@cache
def phrases(meaning: str) -> tuple[str, ...]:
    return tuple(phrase for listed in by_language(meaning).values() for phrase in listed)


@cache
def _folded(meaning: str) -> frozenset[str]:
    return frozenset(fold(phrase) or phrase for phrase in phrases(meaning))


def means(text: str, meaning: str) -> bool:
    """Whether a whole title or cell is one of the phrases, whatever its case, spacing and markup."""
    return (fold(text) or text.strip("*` ")) in _folded(meaning)


@cache
def any_of(meaning: str) -> str:
    """A regular expression for the phrases, as whole words. It expects to be matched in any letter case."""
    longest_first = sorted(phrases(meaning), key=len, reverse=True)
    spaced = [_expression(each) for each in longest_first if _starts_a_word(each)]
    others = [_expression(each) for each in longest_first if not _starts_a_word(each)]
    if spaced:
        others.insert(0, f"(?<![A-Za-z0-9_])(?:{'|'.join(spaced)})")
    return f"(?:{'|'.join(others)})"


def _starts_a_word(phrase: str) -> bool:
    return phrase[0].isascii() and phrase[0].isalnum()


def _expression(phrase: str) -> str:
    text = re.escape(phrase).replace(r"\ ", r"\s+").replace("'", "['’]")
    return rf"{text}(?![a-z0-9_])" if _starts_a_word(phrase[-1]) else text


@cache
def _keywords(meaning: str) -> tuple[str, ...]:
    """A text that holds none of these holds no phrase, and finding that out needs no regular expression."""
    return tuple({max(phrase.lower().replace("'", " ").split(), key=len) for phrase in phrases(meaning)})


@cache
def finder(meaning: str) -> re.Pattern[str]:
    return re.compile(any_of(meaning), re.IGNORECASE)


def says(text: str, meaning: str) -> bool:
    """Whether one of the phrases stands anywhere in the text."""
    lower = text.lower()
    return any(word in lower for word in _keywords(meaning)) and bool(finder(meaning).search(text))


def ends_with(text: str, meaning: str) -> bool:
    """Whether one of the phrases is the last thing said, but for spaces and markup."""
    tail = " ".join(text[-60:].lower().replace("’", "'").split()).rstrip(" *`_\0")
    if not tail.endswith(phrases(meaning)):
        return False
    return any(tail.endswith(phrase) and _is_whole_end(tail, phrase) for phrase in phrases(meaning))


def _is_whole_end(text: str, phrase: str) -> bool:
    before = text[: -len(phrase)][-1:]
    return not (before and _starts_a_word(phrase) and _starts_a_word(before))
