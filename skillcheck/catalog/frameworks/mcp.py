"""The MCP C# SDK."""

from collections.abc import Iterator
from functools import cached_property

from skillcheck.analysis import Analysis, value
from skillcheck.analysis.files import folders_around
from skillcheck.catalog.code import Scope, is_interface, plain_type
from skillcheck.catalog.declarations import Declaration
from skillcheck.catalog.frameworks.base import Framework
from skillcheck.catalog.frameworks.registration import is_passed_over
from skillcheck.catalog.frameworks.services import registered_services
from skillcheck.catalog.model import Flaw
from skillcheck.model.names import Case, in_case
from skillcheck.model.patterns import pattern
from skillcheck.model.tools import Tool
from skillcheck.readers.csharp.model import Variable

_REFERENCE = pattern(
    r"""<Package(?:Reference|Version)\b[^<>]*["']ModelContextProtocol(?:\.\w+)?["'][^<>]*>"""
)
_VERSION = pattern(r"""Version\w*\s*=\s*["']([^"']*)""")
_PROPERTY = pattern(r"\$\((\w+)\)")
# Snake case dates from 0.3.0-preview.2.
_KEEPS_CASE = pattern(r"\[?0\.(?:[012]\.|3\.0-preview\.1\b)")
_NOT_ASCII_ALPHANUMERIC = pattern("[^0-9A-Za-z]+")
_PORTABLE_NAME = pattern("[0-9A-Za-z_-]+")
_ASYNCHRONOUS = ("Task", "ValueTask", "IAsyncEnumerable")
_COLLECTIONS = (
    "IEnumerable",
    "IList",
    "ICollection",
    "ISet",
    "IDictionary",
    "IReadOnlyList",
    "IReadOnlyCollection",
    "IReadOnlyDictionary",
    "IReadOnlySet",
)
# Libraries register their types by methods of their own, such as AddAzureClients.
_SERVICE_ENDINGS = ("Client", "Service", "Context", "Manager", "Factory", "Provider", "Repository")
_LONGEST_NAME = 64


class McpSdk(Framework):
    id = "mcp"
    title = "the MCP C# SDK"
    attribute = "McpServerTool"
    namespace = "ModelContextProtocol"
    name_keys = ("Name", "0", "member")
    injected = (
        "CancellationToken",
        "McpServer",
        "RequestContext",
        "ClaimsPrincipal",
        "FromKeyedServices",
        "FromServices",
    )

    def name_from_member(self, declaration: Declaration) -> str:
        name = declaration.member.name
        if plain_type(declaration.member.returns) in _ASYNCHRONOUS:
            name = name.removesuffix("Async") or name
        name = _NOT_ASCII_ALPHANUMERIC.sub("_", name).strip("_")
        usual: Case = "keep" if _KEEPS_CASE.match(self._sdk_version(declaration.path)) else "snake"
        return in_case(name, self.source.member_case or usual)

    def _sdk_version(self, path: str) -> str:
        """That of the nearest project file that gives one."""
        versions = sdk_versions(self.analysis)
        nearest = (versions[folder] for folder in folders_around(path) if folder in versions)
        return next(nearest, None) or next(iter(versions.values()), "")

    @cached_property
    def _services(self) -> set[str]:
        return set(registered_services(self.analysis))

    def is_injected(self, variable: Variable, scope: Scope) -> bool:
        name = plain_type(variable.type)
        if super().is_injected(variable, scope):
            return True
        if not name[:1].isupper():
            return False
        if is_interface(name):  # JSON cannot make one, unless it is a collection
            return name not in _COLLECTIONS
        if name in self._services:
            return True
        is_described = any(each.name == "Description" for each in variable.attributes)
        is_enum = any(part.type.keyword == "enum" for part in self.code.one_type(name, scope))
        return name.endswith(_SERVICE_ENDINGS) and not is_described and not is_enum

    def flaws(self, declaration: Declaration, tool: Tool) -> Iterator[Flaw]:
        name, span = tool.name, declaration.span
        if not _PORTABLE_NAME.fullmatch(name):
            odd = "a dot" if "." in name else "a character other than a letter, a digit, `_` or `-`"
            what = f"has {odd} in its name, which Claude Desktop, Codex and Copilot CLI refuse"
            yield Flaw("refused", name, span, what, "write underscores", "characters")
        elif len(name) > _LONGEST_NAME:
            what = f"has a name of {len(name)} characters, and Claude Desktop takes {_LONGEST_NAME} at most"
            yield Flaw("refused", name, span, what, "shorten it", "length")
        if self._is_unregistered(declaration):
            what = "is in a class that WithToolsFromAssembly passes over"
            help = f"put [McpServerToolType] on {tool.origin.class_name}"
            yield Flaw("unregistered", name, span, what, help, "unregistered", "warning")

    def _is_unregistered(self, declaration: Declaration) -> bool:
        types = {each.name: each.head for each in self.code.source(declaration.path).types}
        holder = types.get(declaration.member.owner)
        # A generator may write the part that has the attribute.
        if not holder or "partial" in holder.modifiers:
            return False
        is_marked = any(each.name == "McpServerToolType" for each in holder.attributes)
        return not is_marked and is_passed_over(self.analysis, holder.name)


@value
def sdk_versions(analysis: Analysis) -> dict[str, str]:
    """By the folder of each project file that names a version of the SDK."""
    files = analysis.files
    contents = files.readable(files.glob(["**/*.csproj", "**/*.props"]))
    texts = {path: data.decode(errors="replace") for path, data in contents}
    versions = {}
    for path, text in texts.items():
        for reference in _REFERENCE.findall(text):
            if version := _VERSION.search(reference):
                versions[path.rpartition("/")[0]] = _expanded(version[1], "".join(texts.values()))
    return versions


def _expanded(version: str, projects: str) -> str:
    """`$(McpVersion)` is what some project file sets it to."""
    named = _PROPERTY.fullmatch(version)
    return projects.partition(f"<{named[1]}>")[2].partition("<")[0].strip() if named else version
