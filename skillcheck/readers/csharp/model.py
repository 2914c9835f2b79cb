"""What one C# file declares. Nothing here is resolved against other files."""

from typing import Literal

from skillcheck.model.data import Data
from skillcheck.model.spans import Word
from skillcheck.model.tools import Value


class Attribute(Data, frozen=True):
    name: str
    # Positional arguments are keyed by their number.
    arguments: dict[str, Value]
    line: int
    column: int


class Variable(Data, frozen=True):
    """A parameter, or a public property or field of an instance."""

    name: str
    type: str
    line: int
    column: int
    kind: Literal["parameter", "params", "property", "read-only", "field"]
    # Its default or initial value, as it is written and as it is read.
    written: str | None = None
    default: Value | None = None
    attributes: tuple[Attribute, ...] = ()
    summary: str = ""
    # By the modifier `required`, or by a JSON schema. Only a schema gives the other two.
    is_required: bool = False
    values: tuple[str, ...] = ()
    fields: tuple[str, ...] = ()


class Result(Data, frozen=True):
    """One returned expression: an anonymous object's fields, or else the call that hides them."""

    fields: "dict[str, Result | None] | None" = None
    source: str = ""
    # What the lambda handed to the call returns.
    items: tuple["Result", ...] = ()
    variable: str = ""


class Body(Data, frozen=True):
    results: tuple[Result, ...] = ()
    # The fields of every anonymous object in the body, returned or not.
    keys: tuple[str, ...] = ()
    item_types: tuple[str, ...] = ()
    size: int = 0
    only_returns: bool = False
    digest: str = ""


class Member(Data, frozen=True):
    """A method or a type, as far as it could declare a tool."""

    kind: Literal["method", "type", "other"]
    # The full name of the type that it is, or is in.
    owner: str
    name: str
    line: int
    column: int
    condition: str
    attributes: tuple[Attribute, ...] = ()
    modifiers: tuple[str, ...] = ()
    summary: str = ""
    parameters: tuple[Variable, ...] = ()
    returns: str = ""
    body: Body = Body()

    def attribute(self, name: str) -> Attribute | None:
        return next((each for each in self.attributes if each.name == name), None)


class Constant(Data, frozen=True):
    value: Value
    line: int


class Type(Data, frozen=True):
    head: Member
    keyword: str
    bases: tuple[str, ...]
    # Constants, enum members, and what initialisers and constructors give to other members.
    values: dict[str, Constant]
    variables: tuple[Variable, ...]
    # What its constructor hands to that of its base.
    base_arguments: tuple[Value, ...] = ()
    # By member, the properties of the JSON schema that it spells out.
    schemas: dict[str, tuple[Variable, ...]] = {}

    @property
    def name(self) -> str:
        """With its namespace and outer types."""
        return self.head.owner


class Use(Data, frozen=True):
    """A watched word in code, outside comments and attributes."""

    word: Word
    member: str
    in_string: bool
    condition: str


class Problem(Data, frozen=True):
    message: str
    line: int
    column: int = 1


class Source(Data, frozen=True):
    # What carries a wanted attribute, wherever it stands, and the other methods if those are wanted.
    members: tuple[Member, ...] = ()
    types: tuple[Type, ...] = ()
    usings: tuple[str, ...] = ()
    static_imports: tuple[str, ...] = ()
    uses: tuple[Use, ...] = ()
    syntax_error: Problem | None = None


class Wanted(Data, frozen=True):
    """The settings of the declarations reader."""

    attributes: tuple[str, ...] = ()
    # Each `global using` alias of one of them.
    aliases: tuple[tuple[str, str], ...] = ()
    all_methods: bool = False
    collections: bool = False
    item_type: str = "(?!)"
    phrases: tuple[str, ...] = ()
    identifiers: tuple[str, ...] = ()


class Hint(Data, frozen=True):
    """A name of several words inside a sentence, and the text on either side of it."""

    name: Word
    before: str
    after: str


class Glance(Data, frozen=True):
    """It may name a type, or see a thread, that is only in a comment."""

    types: tuple[str, ...]
    starts_threads: bool


class Outline(Data, frozen=True):
    """What can be told without a parser."""

    # The strings that are a name of several words and nothing else, in their order.
    name_strings: tuple[str, ...]
    hints: tuple[Hint, ...]
    # The first test of each `#if` symbol that the file does not define itself.
    symbols: tuple[Word, ...]


class Reference(Data, frozen=True):
    name: str  # dotted, as written
    use: Literal["call", "get", "set"]
    line: int
    column: int


class Routine(Data, frozen=True):
    """Code that runs as one: a method, an accessor, or what is handed to another thread."""

    owner: str
    name: str
    use: Literal["call", "get", "set", "thread"]
    line: int
    references: tuple[Reference, ...]
    is_static: bool = True


class Calls(Data, frozen=True):
    routines: tuple[Routine, ...]
    static_imports: tuple[str, ...]
