"""What one C# file declares. Nothing here is resolved against other files."""

from typing import Literal

from skillcheck.former.readers.fact import Fact


class Value(Fact, frozen=True):
    """An expression, as far as a compiler could fold it.

    `join` concatenates its parts, `list` is an array, tuple or `|` of flags, and `code` is anything else.
    """

    kind: Literal["string", "number", "bool", "null", "name", "join", "list", "code"]
    text: str = ""
    parts: tuple["Value", ...] = ()


class Parameter(Fact, frozen=True):
    name: str
    type: str
    line: int
    written: str | None = None
    default: Value | None = None


class Result(Fact, frozen=True):
    """One returned expression: an anonymous object's fields, or else the call that hides them."""

    fields: "dict[str, Result | None] | None" = None
    source: str = ""
    # What the lambda handed to the call returns.
    items: tuple["Result", ...] = ()
    variable: str = ""


class Body(Fact, frozen=True):
    results: tuple[Result, ...] = ()
    # The fields of every anonymous object in the body, returned or not.
    keys: tuple[str, ...] = ()
    item_types: tuple[str, ...] = ()
    size: int = 0
    only_returns: bool = False


class Declaration(Fact, frozen=True):
    """One use of a wanted attribute, on a method or a type."""

    attribute: str
    # Positional arguments are keyed by their number.
    arguments: dict[str, Value]
    owner: str
    member: str
    line: int
    column: int
    condition: str
    parameters: tuple[Parameter, ...] = ()
    body: Body = Body()
    returns_nothing: bool = False
    is_static: bool = True
    # The first argument of each other attribute beside it.
    siblings: dict[str, Value] = {}


class Type(Fact, frozen=True):
    name: str  # with its namespace and outer types
    line: int
    bases: tuple[str, ...]
    is_abstract: bool
    is_enum: bool
    # Constants, enum members and, where asked for, the initial values of other members.
    values: dict[str, tuple[Value, int]]
    # What JSON can set on an instance.
    settable: dict[str, str]


class Use(Fact, frozen=True):
    """A watched word in the code of a member, outside comments and attributes."""

    word: str
    member: str
    in_string: bool
    line: int
    column: int
    condition: str


class Problem(Fact, frozen=True):
    message: str
    line: int
    column: int = 1


class Source(Fact, frozen=True):
    declarations: tuple[Declaration, ...] = ()
    types: tuple[Type, ...] = ()
    static_imports: tuple[str, ...] = ()
    uses: tuple[Use, ...] = ()
    syntax_error: Problem | None = None


class Wanted(Fact, frozen=True):
    """The settings of the declarations reader."""

    attributes: tuple[str, ...] = ()
    initial_values: bool = False
    item_type: str = "(?!)"
    phrases: tuple[str, ...] = ()
    identifiers: tuple[str, ...] = ()


class Symbol(Fact, frozen=True):
    name: str
    line: int
    column: int


class Outline(Fact, frozen=True):
    """What a scan without a parser can tell. It may hold too much, never too little."""

    types: frozenset[str]
    snake_strings: frozenset[str]
    symbols: tuple[Symbol, ...]
    starts_threads: bool


class Reference(Fact, frozen=True):
    name: str  # dotted, as written
    use: Literal["call", "get", "set"]
    line: int
    column: int


class Member(Fact, frozen=True):
    """Code that runs as one: a method, an accessor, or what is handed to another thread."""

    owner: str
    name: str
    use: Literal["call", "get", "set", "thread"]
    line: int
    references: tuple[Reference, ...]
    is_static: bool = True
    # In place of the references: the body of a method, indented to its column, to be read if it is reached.
    unread: bytes = b""


class Calls(Fact, frozen=True):
    members: tuple[Member, ...]
    static_imports: tuple[str, ...]
