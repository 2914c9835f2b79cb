"""Every tool that the code declares."""

from collections import Counter
from collections.abc import Callable
from functools import cached_property
from typing import Literal

from skillcheck.model.data import Data
from skillcheck.model.errors import Obstacle
from skillcheck.model.findings import Severity
from skillcheck.model.spans import Span
from skillcheck.model.tools import Tool


class Gap(Data, frozen=True):
    """Why the catalog may not be the agent's whole list. No count is written from it."""

    span: Span
    reason: str
    help: str
    # Whether it may hide tools whose names cannot be told. Then nothing is called a ghost either.
    hides_names: bool = True
    # None where it is how the repository is, and no fault.
    severity: Severity | None = "warning"


class Maker(Data, frozen=True):
    """A class of which each instance is another tool, named by the code that makes it."""

    name: str
    span: Span


class Flaw(Data, frozen=True):
    """What keeps a declared tool from its agent, or from being of use to it."""

    kind: Literal["dropped", "unregistered", "refused", "metadata"]
    tool: str
    span: Span
    what: str
    help: str
    about: str = ""
    severity: Severity = "error"


class Catalog(Data, frozen=True, dict=True):
    # One for each name, in their order. Of a stub and its real twin, the real one.
    tools: tuple[Tool, ...] = ()
    # The other declarations of those names.
    repeats: tuple[Tool, ...] = ()
    # Those of someone else's packages. They exist, but are neither counted nor checked.
    foreign: tuple[Tool, ...] = ()
    # The members of the enum of categories, if there is one.
    enum: dict[str, Span] | None = None
    files: tuple[str, ...] = ()
    # The end of a source file's name that says nothing of it, such as `Skills.cs`.
    file_suffix: str = ".cs"
    flaws: tuple[Flaw, ...] = ()
    gaps: tuple[Gap, ...] = ()
    obstacles: tuple[Obstacle, ...] = ()
    makers: tuple[Maker, ...] = ()

    @cached_property
    def _by_key(self) -> dict[str, Tool]:
        return {key_of(tool): tool for tool in (*self.foreign, *self.tools)}

    def get(self, name: str) -> Tool | None:
        return reached_by(name, self._by_key.get)

    @cached_property
    def _repeats_by_key(self) -> dict[str, list[Tool]]:
        by_key: dict[str, list[Tool]] = {}
        for tool in self.repeats:
            by_key.setdefault(key_of(tool), []).append(tool)
        return by_key

    def repeats_of(self, tool: Tool) -> list[Tool]:
        return self._repeats_by_key.get(key_of(tool), [])

    @cached_property
    def in_category(self) -> dict[str, list[Tool]]:
        found: dict[str, list[Tool]] = {}
        for tool in self.tools:
            if tool.category:
                found.setdefault(tool.category, []).append(tool)
        return found

    @cached_property
    def by_category(self) -> dict[str, int]:
        names = self.in_category if self.enum is None else self.enum
        return {name: len(self.in_category.get(name, ())) for name in sorted(names)}

    @cached_property
    def in_file(self) -> dict[str, list[Tool]]:
        found: dict[str, list[Tool]] = {self.file_key(path): [] for path in self.files}
        for tool in self.tools:
            found.setdefault(self.file_key(tool.origin.span.path), []).append(tool)
        return found

    @cached_property
    def part_sizes(self) -> set[int]:
        """How many tools each category, file and folder has."""
        folders = Counter(tool.origin.span.path.rpartition("/")[0] for tool in self.tools)
        return {*map(len, self.in_category.values()), *map(len, self.in_file.values()), *folders.values()}

    def file_key(self, path: str) -> str:
        """`Lamp` for LampSkills.cs."""
        name = path.rpartition("/")[2]
        return name.removesuffix(self.file_suffix if name.endswith(self.file_suffix) else ".cs")

    @cached_property
    def groups(self) -> dict[str, list[Tool]]:
        """The rows of a table of counts: categories, or source files where the code has none."""
        return {name: self.in_category.get(name, []) for name in self.by_category} or self.in_file


def key_of(tool: Tool) -> str:
    """What two declarations of one tool share."""
    if tool.framework == "mcp-tool":
        return tool.name.replace(".", "_")
    return tool.name.lower() if tool.name_in_any_case else tool.name


def reached_by(name: str, with_key: Callable[[str], Tool | None]) -> Tool | None:
    """The tool that a call by this name gets to."""
    if tool := with_key(name):
        return tool
    tool = with_key(name.lower()) or with_key(name.replace(".", "_"))
    return tool if tool and (tool.name_in_any_case or tool.framework == "mcp-tool") else None
