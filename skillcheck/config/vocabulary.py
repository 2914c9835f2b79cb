"""The words of rules/vocabulary.toml, in all its languages at once."""

import re
from functools import cache

from skillcheck.config import builtin
from skillcheck.model.names import fold
from skillcheck.model.text import lowered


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
def _by_keyword(meaning: str) -> dict[str, list[str]]:
    """A phrase is looked for only in a text that has its longest word, so few are ever compiled."""
    found: dict[str, list[str]] = {}
    for phrase in phrases(meaning):
        found.setdefault(max(phrase.lower().replace("'", " ").split(), key=len), []).append(phrase)
    return found


@cache
def _compiled(phrase: str) -> re.Pattern[str]:
    expression = _expression(phrase.lower())
    return re.compile(rf"(?<![a-z0-9_]){expression}" if _starts_a_word(phrase) else expression)


def spans(text: str, meaning: str) -> list[tuple[int, int]]:
    """Where the phrases stand in the text. Of two that overlap, the first and then the longer counts."""
    lower = lowered(text)
    candidates = [
        phrase for word, listed in _by_keyword(meaning).items() if word in lower for phrase in listed
    ]
    matches = [match.span() for phrase in candidates for match in _compiled(phrase).finditer(lower)]
    found: list[tuple[int, int]] = []
    for start, end in sorted(matches, key=lambda span: (span[0], -span[1])):
        if not found or start >= found[-1][1]:
            found.append((start, end))
    return found


def says(text: str, meaning: str) -> bool:
    """Whether one of the phrases stands anywhere in the text."""
    lower = text.lower()
    for word, listed in _by_keyword(meaning).items():
        if word in lower and any(_compiled(phrase).search(lower) for phrase in listed):
            return True
    return False


def keywords(meaning: str) -> list[str]:
    """A text in lower case that has none of these has none of the phrases."""
    return list(_by_keyword(meaning))


def ends_with(text: str, meaning: str) -> bool:
    """Whether one of the phrases is the last thing said, but for spaces and markup."""
    tail = " ".join(text[-60:].lower().replace("’", "'").split()).rstrip(" *`_\0")
    if not tail.endswith(phrases(meaning)):
        return False
    return any(tail.endswith(phrase) and _is_whole_end(tail, phrase) for phrase in phrases(meaning))


def _is_whole_end(text: str, phrase: str) -> bool:
    before = text[: -len(phrase)][-1:]
    return not (before and _starts_a_word(phrase) and _starts_a_word(before))
