"""Unity Assistant's two kinds of tool."""

from collections.abc import Iterator

from skillcheck.catalog.code import plain_type
from skillcheck.catalog.declarations import Declaration, own_parts
from skillcheck.catalog.frameworks.base import Framework, Scoped
from skillcheck.catalog.model import Flaw
from skillcheck.catalog.parameters import opened, type_arguments
from skillcheck.model.phrases import ticked
from skillcheck.model.tools import Tool

_TOOL_INTERFACE = "IUnityMcpTool"


def _dropped(declaration: Declaration, tool: Tool, why: str, help: str, about: str) -> Flaw:
    return Flaw("dropped", tool.name, declaration.span, f"is dropped by Unity Assistant: {why}", help, about)


class AgentTool(Framework):
    id = "agent-tool"
    title = "Unity Assistant's [AgentTool]"
    attribute = "AgentTool"
    namespace = "Unity.AI.Assistant"
    name_keys = ("1", "id", "member")
    description_keys = ("0", "description")
    injected = ("ToolExecutionContext",)

    def flaws(self, declaration: Declaration, tool: Tool) -> Iterator[Flaw]:
        if not tool.origin.is_static:
            yield _dropped(declaration, tool, "its method is not static", "make it static", "static")
        bare = [
            each.name
            for each in declaration.member.parameters
            if not self.is_injected(each, declaration.scope)
            and all(mark.name != "ToolParameter" for mark in each.attributes)
        ]
        if bare:
            why = f"there is no [ToolParameter] on {ticked(bare)}"
            yield _dropped(declaration, tool, why, "describe each parameter with one", "parameter")


class McpTool(Framework):
    id = "mcp-tool"
    title = "Unity Assistant's [McpTool]"
    attribute = "McpTool"
    namespace = "Unity.AI.MCP"
    name_keys = ("0", "name")
    description_keys = ("1", "description", "Description")
    arguments_in_any_case = True

    def variables(self, declaration: Declaration) -> list[Scoped] | None:
        """The properties of its one parameter's class."""
        if declaration.member.kind == "type":
            types = [
                each
                for base in self._bases(declaration)
                if plain_type(base) == _TOOL_INTERFACE
                for each in type_arguments(base)
            ]
        elif declaration.member.parameters:
            types = [each.type for each in declaration.member.parameters]
        else:
            return []
        if len(types) != 1:
            return None
        return opened(self.code, self.code.one_type(types[0], declaration.scope), with_fields=False)

    def _bases(self, declaration: Declaration) -> list[str]:
        return [base for part in own_parts(self.code, declaration) for base in part.type.bases]

    def flaws(self, declaration: Declaration, tool: Tool) -> Iterator[Flaw]:
        member = declaration.member
        if member.kind == "type":
            if not self._bases(declaration):
                why = f"its class does not implement {_TOOL_INTERFACE}"
                yield _dropped(declaration, tool, why, "implement it", "interface")
        elif not {"public", "static"} <= set(member.modifiers):
            yield _dropped(declaration, tool, "its method is not public and static", "make it both", "static")
        elif len(member.parameters) > 1:
            why = "its method has more than one parameter"
            yield _dropped(declaration, tool, why, "gather them in one class", "parameter")
