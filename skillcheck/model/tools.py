"""A tool, as the agent sees it."""

from typing import Any, Literal

from skillcheck.model.data import Data
from skillcheck.model.spans import Related, Span

ValueKind = Literal["string", "number", "bool", "null", "name", "join", "list", "code"]


class Value(Data, frozen=True):
    """A C# expression, as far as a compiler could fold it.

    `join` concatenates its parts, `list` is an array, tuple or `|` of flags, and `code` is anything else.
    """

    kind: ValueKind
    text: str = ""
    parts: tuple["Value", ...] = ()

    @property
    def words(self) -> list[str]:
        """`Operation.Read | Operation.Write` and `new[] { "Read", "Write" }` both give the two words."""
        if self.kind == "null":
            return []
        if self.kind == "list":
            return [word for part in self.parts for word in part.words]
        if self.kind == "name":
            return [self.text.rpartition(".")[2]]
        return [self.text]

    @property
    def string(self) -> str:
        return self.text if self.kind == "string" else ""


NULL = Value("null")


class Parameter(Data, frozen=True):
    name: str
    type: str
    span: Span
    # The default as it is written, and with its constants resolved.
    default: str | None = None
    default_value: Value | None = None
    # Empty if a call may leave it out.
    required_because: str = ""
    description: str = ""
    # The members of its enum.
    values: tuple[str, ...] = ()
    # The properties of its class.
    fields: tuple[str, ...] = ()

    @property
    def is_required(self) -> bool:
        return bool(self.required_because)


class Shape(Data, frozen=True):
    """The fields of a returned object, each with its own where they are in sight."""

    fields: "dict[str, Shape | None]"


class Origin(Data, frozen=True):
    """The C# behind a tool."""

    span: Span
    owner: str
    member: str
    condition: str = ""
    # The named arguments of its attribute.
    properties: dict[str, Any] = {}
    # Stays the same while the member's code does.
    code_digest: str = ""
    is_static: bool = True
    is_stub: bool = False

    @property
    def class_name(self) -> str:
        return self.owner.rpartition(".")[2]


class Routing(Data, frozen=True):
    """What a router knows of a tool beyond its signature."""

    # Arguments that a call may add.
    extra_arguments: tuple[str, ...] = ()
    # What each item of a batch can hold, where the item class is in sight.
    items: tuple[Parameter, ...] = ()
    result: Shape | None = None
    # The fields of every object that its code makes, returned or not.
    made_fields: tuple[str, ...] = ()
    # The calls whose result it returns as a failure.
    failures: tuple[str, ...] = ()
    mode: str = ""
    # The property that forbids running it unattended.
    forbidden_by: str = ""


class Tool(Data, frozen=True):
    name: str
    description: str
    # None where they are out of sight.
    parameters: tuple[Parameter, ...] | None
    origin: Origin
    framework: str
    category: str | None = None
    # Whether a call may spell the tool's name, and its arguments, in another letter case.
    name_in_any_case: bool = False
    arguments_in_any_case: bool = False
    routing: Routing = Routing()

    def parameter(self, name: str) -> Parameter | None:
        return find_parameter(self.parameters or (), name, any_case=self.arguments_in_any_case)

    def words(self, argument: str) -> list[str]:
        """What a named argument of its attribute is, or lists."""
        value = self.origin.properties.get(argument)
        listed = value if isinstance(value, list) else [value]
        return [str(each) for each in listed if each is not None]

    @property
    def declared(self) -> Related:
        return self.origin.span.labelled("declared")


def find_parameter(parameters: tuple[Parameter, ...], name: str, *, any_case: bool) -> Parameter | None:
    for parameter in parameters:
        if parameter.name == name:
            return parameter
    if not any_case:
        return None
    lower = name.lower()
    return next((each for each in parameters if each.name.lower() == lower), None)
