"""Tools that are declared outside the catalog: in another language, by a factory, or in tests and samples."""

from collections.abc import Iterator

from skillcheck.analysis import Analysis, value
from skillcheck.analysis.ownership import foreign
from skillcheck.analysis.roles import unshipped_folder
from skillcheck.catalog.building import makers
from skillcheck.catalog.ways import ways
from skillcheck.model.data import Data
from skillcheck.model.patterns import pattern
from skillcheck.model.searching import holds, holds_any, offsets_of
from skillcheck.readers.csharp import attributes

SCRIPTS = tuple(f"**/*.{ending}" for ending in ("py", "ts", "js", "mjs", "cjs", "go", "rs", "java", "kt"))
# `@mcp.tool()`, `server.tool(`, `registerTool(`, `mcp.NewTool(`, `#[tool]`, or a tool's schema
_DECLARES_TOOLS = pattern(
    rb"@[\w.]*[tT]ool(?:\(|\s)|\.tool\(|\b(?:register|add|Add|New)Tool\(|#\[tool\b|ListToolsRequestSchema|(?<![\w.])inputSchema\s*[:=]"
)
_MAKES_TOOLS = (
    b"McpServerTool.Create(",
    b"AIFunctionFactory.Create(",
    b"KernelFunctionFactory.CreateFrom",
    b"ListToolsHandler",
)
# The string after `tool(` or `name:`, or the function under a decorator.
_DECLARED_NAME = pattern(
    rb"""(?:[tT]ool\(\s*|[nN]ame["']?\s*[:=]\s*)["'`]([\w.-]+)["'`]"""
    rb"|@[\w.]*[tT]ool\b(?s:.{0,3000}?)\bdef\s+(\w+)"
)
# `@workflow("lamp_find"`
_DECORATED = pattern(rb"""@[\w.]+\(\s*(?:name\s*=\s*)?["']([\w.-]+)["']""")
# An MCP server's docs list these among its tools.
_BESIDE_TOOLS = ("McpServerPrompt", "McpServerResource")
# A home-made framework may have a second half, which keeps its names in constants.
_CONSTANT = pattern(rb'const +string +\w+ *= *"([a-z]+(?:[_-][a-z0-9]+)+)"')
_QUOTED = pattern(rb"""["'`]-{0,2}([A-Za-z][\w.-]{0,63})["'` ]""")
_DEFINED = pattern(rb"\b(?:def|function|func|fn)\s+(\w+)")
_GENERATED_FOLDERS = frozenset(("dist", "build", "vendor", "site-packages", "_site"))
_LARGEST_SCRIPT = 400_000
_NEARBY = 60


class Elsewhere(Data, frozen=True):
    # For each file that declares tools, their names as far as they can be told.
    declared: dict[str, list[str]]
    # Every name in those files, the tools of tests and samples, and prompts and resources.
    names: list[str]


def _scripts(analysis: Analysis) -> Iterator[tuple[str, bytes]]:
    others = foreign(analysis)
    paths = [
        path for path in analysis.files.glob(SCRIPTS) if _is_written_by_hand(path) and not others.holds(path)
    ]
    return ((path, data) for path, data in analysis.files.readable(paths) if len(data) < _LARGEST_SCRIPT)


def _is_written_by_hand(path: str) -> bool:
    *folders, name = path.split("/")
    if any(folder.startswith(".") or folder in _GENERATED_FOLDERS for folder in folders):
        return False
    is_test = name.startswith("test_") or any(mark in name for mark in (".test.", ".spec.", "_test."))
    return not is_test and not unshipped_folder(path) and ".min." not in name


@value
def elsewhere(analysis: Analysis) -> Elsewhere:
    scripts = dict(_scripts(analysis))
    code = dict(analysis.files.readable(analysis.files.glob(["**/*.cs"])))
    declaring = {path: data for path, data in scripts.items() if _declares_tools(data)}
    names = set(_decorated_names(scripts) if declaring else ())
    names.update(_other_names_in_code(analysis, code))
    declaring.update(_factories(analysis, code))
    declared = {path: _declared_names(data) for path, data in declaring.items()}
    for path, data in declaring.items():
        names.update(declared[path], map(bytes.decode, _QUOTED.findall(data)))
    return Elsewhere(declared, sorted(names))


def _declared_names(data: bytes) -> list[str]:
    return [(one or other).decode() for one, other in _DECLARED_NAME.findall(data)]


def _factories(analysis: Analysis, code: dict[str, bytes]) -> Iterator[tuple[str, bytes]]:
    """The product's C# that makes tools at run time."""
    made = [f"new {name}(".encode() for name in makers(analysis)]
    marks = ways(analysis).wanted.attributes
    for path, data in code.items():
        if not unshipped_folder(path) and (_makes_tools(data, marks) or holds_any(data, made)):
            yield path, data


def _other_names_in_code(analysis: Analysis, code: dict[str, bytes]) -> Iterator[str]:
    """The tools of tests and samples, prompts and resources, and a home-made framework's constants."""
    read = set(ways(analysis).paths)
    marks = ways(analysis).wanted.attributes
    is_home_made = any(way.source.framework == "home-made" for way in ways(analysis).all)
    for path, data in code.items():
        is_shipped = not unshipped_folder(path)
        if not is_shipped and path not in read and attributes.may_use(data, marks):
            yield from _names_near_attributes(data, marks)
        if holds(data, b"McpServer"):
            yield from _names_near_attributes(data, _BESIDE_TOOLS)
        if is_home_made and is_shipped and b"Tool" in data:
            yield from map(bytes.decode, _CONSTANT.findall(data))


def _declares_tools(script: bytes) -> bool:
    """The pattern is slow, so it is tried only around the words that it needs."""
    if not holds(script, b"ool"):
        return False
    offsets = (offset for word in (b"ool", b"inputSchema") for offset in offsets_of(word, script))
    return any(
        _DECLARES_TOOLS.search(script, max(offset - _NEARBY, 0), offset + _NEARBY) for offset in offsets
    )


def _decorated_names(scripts: dict[str, bytes]) -> list[str]:
    """A server may register some of its tools through a decorator of its own."""
    return [name.decode() for data in scripts.values() for name in _DECORATED.findall(data)]


def _makes_tools(data: bytes, marks: tuple[str, ...]) -> bool:
    """Code that reflects over the attribute only registers the tools that are in sight."""
    is_reflection = holds_any(data, (f"{mark}Attribute".encode() for mark in marks))
    return not is_reflection and holds_any(data, _MAKES_TOOLS)


def _names_near_attributes(data: bytes, marks: tuple[str, ...]) -> list[str]:
    starts = [offset for mark in marks for offset in attributes.offsets(data, mark)]
    return [name.decode() for start in starts for name in _QUOTED.findall(data[start : start + 120])[:1]]


@value
def words_in_scripts(analysis: Analysis) -> list[str]:
    """The strings and functions of the repository's other programs, such as its client's commands."""
    found = {
        name for _, data in _scripts(analysis) for each in (_QUOTED, _DEFINED) for name in each.findall(data)
    }
    return sorted(name.decode() for name in found)
