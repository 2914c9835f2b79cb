"""Identifiers: their words, their styles, and which are alike."""

from collections.abc import Collection, Iterable
from fnmatch import fnmatchcase
from functools import lru_cache
from typing import Literal

from skillcheck.model.patterns import pattern

# `Physics2D` is `physics2_d` in snake, and `physics2d` in snake2d.
Case = Literal["keep", "snake", "kebab", "camel", "snake2d", "kebab2d"]
# `word` is `echo`, `title` is `Echo`, `upper` is `ECHO_ALL`, `humps` is `EchoAll`, `mixed` is `Echo_All`,
# and `train` is `Echo-All`.
Style = Literal["snake", "mixed", "kebab", "train", "dotted", "humps", "word", "title", "upper"]

_NOT_ALPHANUMERIC = pattern(r"[\W_]")
# `GetURLList` has one before `URL` and one before `List`.
_HUMP = pattern(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])")
_HUMP_AFTER_A_LETTER = pattern(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z0-9])(?=[A-Z][a-z])")
_LONGEST_COMPARED = 200


@lru_cache(maxsize=8192)
def fold(label: str) -> str:
    """The form in which `UI Toolkit`, `ui-toolkit` and `UIToolkit*` are one name."""
    return _NOT_ALPHANUMERIC.sub("", label).lower()


@lru_cache(maxsize=8192)
def words_of(name: str) -> tuple[str, ...]:
    """`GetURL`, `get_url` and `get-url` are all `get` and `url`."""
    return tuple(_NOT_ALPHANUMERIC.sub(" ", _HUMP.sub(" ", name)).lower().split()) or ("",)


def in_case(name: str, case: Case) -> str:
    hump = _HUMP_AFTER_A_LETTER if case.endswith("2d") else _HUMP
    if case.startswith("snake"):
        return hump.sub("_", name).lower()
    if case.startswith("kebab"):
        return hump.sub("-", name).lower()
    if case == "camel":
        return name[:1].lower() + name[1:]
    return name


def style_of(name: str) -> Style:
    if name.isupper():
        return "upper"
    if "." in name:
        return "dotted"
    if "_" in name:
        return "snake" if name.islower() else "mixed"
    if "-" in name:
        return "train" if name[0].isupper() else "kebab"
    if name.islower():
        return "word"
    return "title" if name.istitle() else "humps"


def is_plain_word(name: str) -> bool:
    """Such a name, like `search`, turns up in any text by chance."""
    return len(words_of(name)) == 1


def matches_any(wildcard: str, names: Collection[str]) -> bool:
    if "*" not in wildcard:
        return wildcard in names
    # fnmatch compiles each pattern, so it is asked only where the two ends do not decide.
    first, *middle, last = wildcard.split("*")
    ends_match = (name for name in names if name.startswith(first) and name.endswith(last))
    return any(not middle or fnmatchcase(name, wildcard) for name in ends_match)


def nearest(word: str, known: Iterable[str], cutoff: float = 0.6) -> str | None:
    """The most alike of the known names. 1 is the same but for letter case, and 0 shares nothing."""
    from rapidfuzz import fuzz, process

    best = process.extractOne(
        word[:_LONGEST_COMPARED],
        sorted(known),
        scorer=fuzz.ratio,
        processor=str.lower,
        score_cutoff=cutoff * 100,
    )
    return best[0] if best else None


def likely_meant(name: str, known: Collection[str]) -> str | None:
    """A known name that differs only in spelling, by a slip of the keys, or by the order of its words."""
    words = sorted(words_of(name))
    for other in known:
        if fold(other) == fold(name) or sorted(words_of(other)) == words:
            return other
    return nearest(name, known, cutoff=0.85 if len(name) > 6 else 0.75)


def did_you_mean(word: str, known: Iterable[str], otherwise: str = "") -> str:
    return suggesting(nearest(word, known), otherwise)


def suggesting(name: str | None, otherwise: str) -> str:
    return f"did you mean `{name}`?" if name else otherwise
