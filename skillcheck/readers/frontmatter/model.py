"""The traits of a SKILL.md. What a host does about each is in the host table."""

from typing import Literal

from skillcheck.model.data import Data

OWN_KEYS = ("name", "description")


class Dialect(Data, frozen=True):
    parser: Literal["yaml", "lines"]
    header_end: str


Dialects = dict[str, Dialect]


class Correction(Data, frozen=True):
    """Text that says the same as these lines. With none, the lines go; line 0 is the BOM."""

    first_line: int
    last_line: int
    text: str | None


class Trait(Data, frozen=True):
    id: str
    line: int
    message: str
    help: str
    fix: Correction | None = None
    key: str = ""


class Field(Data, frozen=True):
    key: str
    line: int
    last_line: int
    type: Literal["string", "number", "boolean", "null", "list", "map"]
    text: str = ""
    # For a value that is not a string: what was typed, in quotes.
    as_text: str = ""


class Requirement(Data, frozen=True):
    package: str  # empty for the editor
    range: str
    line: int


class Reading(Data, frozen=True):
    traits: tuple[Trait, ...] = ()
    fields: tuple[Field, ...] = ()
    tools: tuple[Field, ...] = ()
    requirements: tuple[Requirement, ...] = ()

    def field(self, key: str) -> Field | None:
        return next((field for field in self.fields if field.key == key), None)


class Header(Data, frozen=True):
    """Hosts that read the file alike share a Reading."""

    traits: tuple[Trait, ...]
    readings: tuple[Reading, ...]
    reading_of: dict[str, int]
    size: int
    lines: int
