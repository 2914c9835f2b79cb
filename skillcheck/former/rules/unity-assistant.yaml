# Applies to every repository: Unity Assistant's tools, and what holds for any Unity package.
skill_files:
  # Each attribute that declares a tool, and the argument that holds its id.
  tool_attributes:
    AgentTool: [1, id]
    McpTool: [0, name]
  builtin_tools: [Unity., Unity_]
