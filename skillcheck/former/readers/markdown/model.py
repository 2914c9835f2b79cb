"""What one Markdown file holds and says."""

from typing import Literal

from skillcheck.former.readers.fact import Fact


class Word(Fact, frozen=True):
    text: str
    line: int
    column: int


class Slot(Fact, frozen=True):
    expression: str
    # The name and key to look up, when the expression does nothing else.
    lookup: tuple[str, ...]
    is_key: bool


class Anchor(Fact, frozen=True):
    """Slot n is the group `hn` of the pattern."""

    pattern: str = ""
    slots: tuple[Slot, ...] = ()
    names: tuple[str, ...] = ()
    # A text that lacks one of these cannot match.
    words: tuple[str, ...] = ()
    fault: str = ""


class Hole(Fact, frozen=True):
    """A number in the text, and the expression of an anchor that stands for it."""

    expression: str
    lookup: tuple[str, ...]
    keys: dict[str, str]
    found: Word
    bound: Literal["exact", "at least", "about"]


class Layout(Fact, frozen=True):
    headings: tuple[tuple[int, Word], ...]
    slugs: frozenset[str]
    # The first and last line of each block in which Markdown is only text.
    code: tuple[tuple[int, int], ...]
    html: tuple[tuple[int, int], ...]
    # What follows `skillcheck:` in each HTML comment.
    comments: tuple[Word, ...]


class Row(Fact, frozen=True):
    line: int
    last_line: int
    source: str
    cells: tuple[Word, ...]


class Rows(Fact, frozen=True):
    """A table, or a list, whose rows have one cell and which has no header."""

    header: Row | None
    rows: tuple[Row, ...]
    headings: tuple[str, ...]


LinkForm = Literal["markdown", "html", "bare"]


class Link(Fact, frozen=True):
    target: str
    line: int
    column: int
    form: LinkForm
    # Nothing before it could make the scan mistake code or HTML for prose.
    is_certain: bool


Standing = Literal["heading", "table", "example", "recommended", "prose", "denied"]


class Mention(Fact, frozen=True):
    name: Word
    standing: Standing


class ParameterClaim(Fact, frozen=True):
    name: Word
    type: str = ""
    is_optional: bool = False
    default: str = ""
    # The whole Default cell, which a merged row shares among its names.
    cell: Word | None = None


class ParameterList(Fact, frozen=True):
    skill: str
    line: int
    of_items: bool
    parameters: tuple[ParameterClaim, ...]
    is_example: bool = False
    # Set when the list is meant to be whole: every word of the section around it, between spaces.
    section_words: str | None = None


class FieldClaim(Fact, frozen=True):
    """A field of a result: `("results", "name")` is `name` in `results`, or in each of its items."""

    skill: str
    path: tuple[str, ...]
    line: int
    column: int
    is_example: bool = False


class ModeClaim(Fact, frozen=True):
    skill: Word
    mode: str


class ForbiddenList(Fact, frozen=True):
    line: int
    skills: tuple[Word, ...]
    is_complete: bool


class RaggedRow(Fact, frozen=True):
    line: int
    cells: int
    header_cells: int
    skill: str | None


class Claims(Fact, frozen=True):
    # Every word that is shaped like a skill name, wherever it stands.
    names: frozenset[str]
    mentions: list[Mention] = []
    parameter_lists: list[ParameterList] = []
    fields: list[FieldClaim] = []
    modes: list[ModeClaim] = []
    forbidden: list[ForbiddenList] = []
    ragged: list[RaggedRow] = []
