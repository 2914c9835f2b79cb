"""Unity Assistant's version ranges. Its grammar is known; how its server compares is known only in part."""

import re

from skillcheck.model.data import Data

Release = tuple[int, ...]

_BOUND = re.compile(r"(>=|>|<=|<|==|\^|~|)([0-9]{1,9})\.([0-9]{1,9})\.([0-9]{1,9})(-[A-Za-z]+(?:\.[0-9]+)?)?")
_MISTAKES = (
    (r"^$", "a part of it is empty"),
    (r"#", "a comment becomes part of it"),
    (r"^[<>=^~]+\s", "a space follows the operator"),
    (r"^(?:=(?!=)|!=|=[<>])", "the operator is unknown"),
    (r"\*|\.[xX]", "wildcards are not allowed"),
    (r"\S\s+\S", "only a comma separates two bounds"),
    (r"\d[abfp]\d", "a release suffix such as f1 is not allowed"),
    (r"-", "its pre-release part is not allowed"),
    (r"", "a version needs exactly three numbers"),
)


class Bound(Data, frozen=True):
    operator: str
    release: Release
    is_preview: bool


def parse(text: str, *, of_package: bool) -> list[Bound]:
    """Raises ValueError, with the reason, for a range that the loader rejects."""
    bounds = []
    for part in (each.strip() for each in text.split(",")):
        match = _BOUND.fullmatch(part)
        if not match or (match[5] and not of_package):
            raise ValueError(next(reason for pattern, reason in _MISTAKES if re.search(pattern, part)))
        bounds.append(Bound(match[1], tuple(map(int, match.group(2, 3, 4))), bool(match[5])))
    return bounds


def suggestion(text: str, *, of_package: bool) -> str | None:
    """The range that was probably meant."""
    text = re.sub(r"([<>=^~])\s+", r"\1", text.split("#")[0].strip().strip("\"'"))
    parts = []
    for part in re.split(r"[\s,]+", text):
        part = re.sub(r"(?<=\d)[abfp]\d+$", "", re.sub(r"^=(?=\d)", "==", part))
        is_short = re.fullmatch(r"(?:>=|<)\d+(?:\.\d+)?", part)
        parts.append(part + ".0" * (2 - part.count(".")) if is_short else part)
    try:
        parse(", ".join(parts), of_package=of_package)
    except ValueError:
        return None
    return ", ".join(parts)


def is_impossible(bounds: list[Bound]) -> bool:
    lower = [each for each in bounds if each.operator in (">", ">=", "==")]
    upper = [each for each in bounds if each.operator in ("<", "<=", "==")]
    if not lower or not upper:
        return False
    low = max(lower, key=lambda each: (each.release, each.operator == ">"))
    high = min(upper, key=lambda each: (each.release, each.operator != "<"))
    is_open = low.operator == ">" or high.operator == "<"
    touch = low.release == high.release and is_open and not (low.is_preview or high.is_preview)
    return low.release > high.release or touch


def excludes(bounds: list[Bound], installed: str) -> bool:
    """Bare versions, `^`, `~` and the order of suffixes are unknown, and so exclude nothing."""
    match = re.match(r"([0-9]{1,9})\.([0-9]{1,9})\.([0-9]{1,9})(.*)", installed)
    if not match:
        return False
    own = Bound("==", tuple(map(int, match.group(1, 2, 3))), bool(match[4]))
    return any(is_impossible([own, bound]) for bound in bounds)
