"""Pieces of the English in messages."""

from collections.abc import Iterable


def counted(number: int, noun: str) -> str:
    if number == 1:
        return f"1 {noun}"
    plural = noun[:-1] + "ies" if noun.endswith("ry") else noun + "s"
    return f"{number} {plural}"


def joined(words: Iterable[str], conjunction: str = "and") -> str:
    *rest, last = words
    return f"{', '.join(rest)} {conjunction} {last}" if rest else last


def ticked(names: Iterable[str]) -> str:
    return joined(f"`{name}`" for name in names)


def some_of(names: list[str], most: int = 12) -> str:
    shown = ", ".join(names[:most])
    return f"{shown}, ..." if len(names) > most else shown
