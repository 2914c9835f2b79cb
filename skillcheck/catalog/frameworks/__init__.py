"""One small module for each framework. docs/architecture.md says how to add one."""

from skillcheck.catalog.frameworks.base import Framework
from skillcheck.catalog.frameworks.home_made import HomeMade
from skillcheck.catalog.frameworks.mcp import McpSdk
from skillcheck.catalog.frameworks.router import Router
from skillcheck.catalog.frameworks.semantic_kernel import SemanticKernel
from skillcheck.catalog.frameworks.unity_assistant import AgentTool, McpTool

__all__ = ["FRAMEWORKS", "Framework"]

FRAMEWORKS: dict[str, type[Framework]] = {
    each.id: each for each in (McpSdk, SemanticKernel, AgentTool, McpTool, Router, HomeMade)
}
