"""Each reader turns one file's bytes into facts. Its module, and so its parser, loads only when it runs."""

from functools import cached_property
from typing import Any, Generic, TypeVar

from msgspec import msgpack

from skillcheck.former import schema
from skillcheck.former.readers.csharp import model as csharp
from skillcheck.former.readers.frontmatter import model as frontmatter
from skillcheck.former.readers.markdown import model as markdown

S = TypeVar("S")
T = TypeVar("T")


class Reader(Generic[S, T]):
    """`function(data, settings: S) -> T`. Its cost for a byte is relative to parsing C#."""

    def __init__(self, function: str, result: type[T], cost: float) -> None:
        self.function = function
        self.cost = cost
        self._result = result

    @cached_property
    def decoder(self) -> "msgpack.Decoder[T]":
        return msgpack.Decoder(self._result)


CONFIG: Reader[dict[str, list[str]], dict[str, Any]] = Reader("settings.read_config", dict[str, Any], 0)
HOST_TABLE: Reader[None, schema.HostTable] = Reader("settings.read_host_table", schema.HostTable, 0)
JSON: Reader[None, dict[str, Any]] = Reader("json_object.read", dict[str, Any], 0)

OUTLINE: Reader[None, csharp.Outline] = Reader("csharp.outline.read", csharp.Outline, 0.08)
SOURCE: Reader[csharp.Wanted, csharp.Source] = Reader("csharp.declarations.read", csharp.Source, 1)
CALLS: Reader[None, csharp.Calls] = Reader("csharp.calls.read", csharp.Calls, 0.4)
METHOD: Reader[csharp.Member, csharp.Calls] = Reader("csharp.calls.read_method", csharp.Calls, 0)

ANCHOR_SYNTAX: Reader[list[str], list[markdown.Anchor]] = Reader(
    "anchor_syntax.read", list[markdown.Anchor], 0
)
ANCHORS: Reader[list[markdown.Anchor], list[markdown.Hole]] = Reader(
    "markdown.anchors.read", list[markdown.Hole], 0.1
)
LAYOUT: Reader[None, markdown.Layout] = Reader("markdown.layout.read", markdown.Layout, 0.3)
ROWS: Reader[None, list[markdown.Rows]] = Reader("markdown.rows.read", list[markdown.Rows], 0.8)
LINKS: Reader[bool, list[markdown.Link]] = Reader("markdown.links.read", list[markdown.Link], 0.04)
CLAIMS: Reader[schema.Wording, markdown.Claims] = Reader("markdown.claims.read", markdown.Claims, 1.2)

HEADER: Reader[frontmatter.Dialects, frontmatter.Header] = Reader(
    "frontmatter.header.read", frontmatter.Header, 0.08
)
