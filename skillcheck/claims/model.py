"""What one document says."""

from typing import Literal

from skillcheck.model.data import Data
from skillcheck.model.spans import Word

Standing = Literal["heading", "table", "list", "example", "recommended", "prose", "denied"]
ListForm = Literal["table", "bullets", "inline", "signature", "call", "flags"]
Role = Literal["name", "type", "required", "default", "description", "parameters", "other"]


class Mention(Data, frozen=True):
    """A name that is no tool, or a real one that is denied."""

    name: Word
    standing: Standing
    # It stands where the document's other tools stand.
    is_placed: bool = False
    # For an example: the place that it shares with others all over the repository, such as `call callTool`.
    slot: str = ""


class Definition(Data, frozen=True):
    """A real tool's own section."""

    tool: str
    name: Word
    title: str
    level: int
    parent_line: int
    last_line: int


class Listed(Data, frozen=True):
    name: Word
    # Empty for a name that is no tool.
    tool: str
    last_line: int


class Roster(Data, frozen=True):
    """A list, a column or a run of headings that is mostly tools."""

    kind: Literal["heading", "table", "list"]
    entries: tuple[Listed, ...]
    headings: tuple[str, ...]
    roles: tuple[Role, ...] = ()


class ParameterClaim(Data, frozen=True):
    name: Word
    type: Word | None = None
    # What says whether it is required, and what that says.
    required: Word | None = None
    is_required: bool | None = None
    default: str = ""
    # All of what gives the default, which a merged row shares among its names.
    default_at: Word | None = None
    is_default_in_prose: bool = False
    values: tuple[Word, ...] = ()


class ParameterList(Data, frozen=True):
    tool: str
    form: ListForm
    line: int
    last_line: int
    parameters: tuple[ParameterClaim, ...]
    of_items: bool = False
    # Otherwise it is taken for parameters only if most of its names are.
    is_labelled: bool = True
    # Set when the list is meant to be whole: the first and last line of the text that it belongs to.
    whole_within: tuple[int, int] | None = None
    roles: tuple[Role, ...] = ()
    slot: str = ""

    @property
    def is_example(self) -> bool:
        return self.form in ("call", "flags")


class FieldClaim(Data, frozen=True):
    """A field of a result: `("results", "name")` is `name` in `results`, or in each of its items."""

    tool: str
    path: tuple[str, ...]
    name: Word
    # The line of the object that it is in.
    line: int
    form: Literal["bare", "valued", "read"]


class ModeClaim(Data, frozen=True):
    tool: Word
    mode: str
    mode_at: Word
    # How many tools the one word speaks of.
    shared_by: int = 1


class ForbiddenList(Data, frozen=True):
    line: int
    tools: tuple[Word, ...]
    is_complete: bool


class RaggedRow(Data, frozen=True):
    line: int
    cells: int
    header_cells: int
    tool: str | None
    is_about_tools: bool


class Claims(Data, frozen=True):
    # The real tools that it names anywhere.
    named: list[str] = []
    mentions: list[Mention] = []
    # For each slot of examples, the names in it.
    slots: dict[str, list[str]] = {}
    definitions: list[Definition] = []
    rosters: list[Roster] = []
    parameter_lists: list[ParameterList] = []
    fields: list[FieldClaim] = []
    modes: list[ModeClaim] = []
    forbidden: list[ForbiddenList] = []
    ragged: list[RaggedRow] = []
    # The first and last line of each stretch that is not about today's tools, or shows a mistake.
    passed_over: list[tuple[int, int]] = []
