"""The traits of a SKILL.md. What a host does about each is in the host table."""

from typing import Literal

from skillcheck.former.readers.fact import Fact

OWN_KEYS = ("name", "description")


class Dialect(Fact, frozen=True):
    parser: Literal["yaml", "lines"]
    header_end: str


Dialects = dict[str, Dialect]


class Fix(Fact, frozen=True):
    """Text that says the same as these lines. With none, the lines go; line 0 is the BOM."""

    first_line: int
    last_line: int
    text: str | None


class Trait(Fact, frozen=True):
    id: str
    line: int
    message: str
    help: str
    fix: Fix | None = None
    key: str = ""


class Entry(Fact, frozen=True):
    key: str
    line: int
    last_line: int
    type: Literal["string", "number", "boolean", "null", "list", "map"]
    text: str = ""
    # For a value that is not a string: what was typed, in quotes.
    as_text: str = ""


class Requirement(Fact, frozen=True):
    package: str  # empty for the editor
    range: str
    line: int


class Reading(Fact, frozen=True):
    traits: tuple[Trait, ...] = ()
    entries: tuple[Entry, ...] = ()
    tools: tuple[Entry, ...] = ()
    requirements: tuple[Requirement, ...] = ()

    def entry(self, key: str) -> Entry | None:
        return next((entry for entry in self.entries if entry.key == key), None)


class Header(Fact, frozen=True):
    """Hosts that read the file alike share a Reading."""

    traits: tuple[Trait, ...]
    readings: tuple[Reading, ...]
    reading_of: dict[str, int]
    size: int
    lines: int
