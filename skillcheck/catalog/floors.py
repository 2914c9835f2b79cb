"""The floors file: how many tests of each optional module must pass, in each lane."""

from typing import Any

from skillcheck.analysis import Analysis, value
from skillcheck.model.data import Data
from skillcheck.model.spans import Span
from skillcheck.model.text import Positions

# Keys such as `$schema` and `_comment` are notes, not lanes.
_NOTES = ("$", "_", "//")


class Floor(Data, frozen=True):
    lane: str
    key: str
    prefix: str
    minimum: int
    span: Span
    # Why the entry cannot be used.
    fault: str = ""


class Floors(Data, frozen=True):
    is_present: bool
    lanes: list[str]
    all: list[Floor]


@value
def floors(analysis: Analysis) -> Floors:
    path = analysis.config.optional.floors
    content = analysis.files.json(path)
    if content is None:
        return Floors(False, [], [])
    lanes = {lane: entries for lane, entries in content.items() if not lane.startswith(_NOTES)}
    text = analysis.files.text(path)
    positions = Positions(text)
    found = []
    offset = 0
    for lane, entries in lanes.items():
        offset = max(text.find(f'"{lane}"', offset), offset)
        if not isinstance(entries, dict):
            found.append(
                Floor(lane, lane, "", 0, Span(path, *positions.at(offset)), "is not an object of floors")
            )
            continue
        for key, entry in entries.items():
            offset = max(text.find(f'"{key}"', offset), offset)
            found.append(_floor(lane, key, entry, Span(path, *positions.at(offset), len(key) + 2)))
    return Floors(True, list(lanes), found)


def _floor(lane: str, key: str, entry: Any, span: Span) -> Floor:
    prefix = entry.get("prefix") if isinstance(entry, dict) else None
    if not prefix or not isinstance(prefix, str) or not _is_whole(entry.get("min")):
        return Floor(lane, key, "", 0, span, "needs a `prefix` and a whole number for `min`")
    minimum = int(entry["min"])
    return Floor(
        lane, key, prefix, minimum, span, "" if minimum > 0 else f"is {minimum}, which no run can fail"
    )


def _is_whole(number: object) -> bool:
    return type(number) is int or (type(number) is float and number.is_integer() and abs(number) < 1e18)
