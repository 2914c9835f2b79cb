"""Each reader turns one file's bytes into facts. Its module, and so its parser, loads only when it runs."""

from collections.abc import Callable
from functools import cache
from importlib import import_module
from typing import Any, Generic, TypeVar

from skillcheck.config.hosts import HostTable
from skillcheck.readers.csharp import model as csharp
from skillcheck.readers.frontmatter import model as frontmatter
from skillcheck.readers.markdown import model as markdown
from skillcheck.readers.markdown.tables import Table

S = TypeVar("S")
T = TypeVar("T")


class Reader(Generic[S, T]):
    """Names a `function(data, settings: S) -> T`. Its cost for a byte is relative to parsing C#."""

    def __init__(self, function: str, result: type[T], cost: float = 0) -> None:
        self.function = function
        self.result = result
        self.cost = cost

    def __call__(self, data: bytes, settings: S) -> T:
        facts: T = _load(self.function)(data, settings)
        return facts


@cache
def _load(function: str) -> Callable[..., Any]:
    module, _, name = function.rpartition(".")
    loaded: Callable[..., Any] = getattr(import_module(f"skillcheck.readers.{module}"), name)
    return loaded


CONFIG: Reader[dict[str, list[str]], dict[str, Any]] = Reader("settings.read_config", dict[str, Any])
HOST_TABLE: Reader[None, HostTable] = Reader("settings.read_host_table", HostTable)
JSON: Reader[None, dict[str, Any]] = Reader("json_object.read", dict[str, Any])

GLANCE: Reader[None, csharp.Glance] = Reader("csharp.glance.read", csharp.Glance, 0.02)
OUTLINE: Reader[None, csharp.Outline] = Reader("csharp.outline.read", csharp.Outline, 0.1)
SOURCE: Reader[csharp.Wanted, csharp.Source] = Reader("csharp.declarations.read", csharp.Source, 1)
CALLS: Reader[None, csharp.Calls] = Reader("csharp.calls.read", csharp.Calls, 1)
TYPE_USES: Reader[tuple[str, ...], list[csharp.Use]] = Reader("csharp.type_uses.read", list[csharp.Use], 0.05)

ANCHOR_SYNTAX: Reader[tuple[str, ...], list[markdown.Anchor]] = Reader(
    "anchor_syntax.read", list[markdown.Anchor]
)
LAYOUT: Reader[None, markdown.Layout] = Reader("markdown.layout.read", markdown.Layout, 0.2)
TABLES: Reader[None, list[Table]] = Reader("markdown.layout.read_tables", list[Table], 0.2)
LINKS: Reader[markdown.Sought, list[markdown.Link]] = Reader("markdown.links.read", list[markdown.Link], 0.04)

HEADER: Reader[frontmatter.Dialects, frontmatter.Header] = Reader(
    "frontmatter.header.read", frontmatter.Header, 0.08
)
