from skillcheck.model.findings import Rule

UNREADABLE_FILE = Rule(
    "unreadable-file",
    "error",
    "A file that a check needs cannot be read",
    "It is UTF-16, is not the format that its name promises, is over a limit, or is a link that leaves the "
    "repository. Checks that depend on it are skipped, and sync writes nothing. To leave a file out on "
    "purpose, list it under `exclude`.",
    is_blocking=True,
)
CSHARP_SYNTAX = Rule(
    "csharp-syntax",
    "error",
    "A C# file does not parse",
    "A truncated file, conflict markers or an unbalanced `#if` can hide tools, so every count might be "
    "wrong. Checks that need the list of tools are skipped, and sync writes nothing.",
    is_blocking=True,
)
UNRESOLVED_NAME = Rule(
    "unresolved-name",
    "error",
    "A tool's name cannot be worked out",
    "A name may be a string literal, `nameof`, a constant declared in the repository, or a concatenation of "
    "these, and its attribute must stand on a method or a type. Without it the list of tools is incomplete, "
    "and sync writes nothing.",
    is_blocking=True,
)
PARTIAL_INVENTORY = Rule(
    "partial-inventory",
    "error",
    "Some of the code that may declare tools is out of sight",
    "No count is written meanwhile, and no name is called a ghost. A source pattern that matches nothing is "
    "an error. An excluded source, a submodule that is not checked out, and git failing are warnings.",
)
DUPLICATE_SKILL = Rule(
    "duplicate-skill",
    "error",
    "One name is declared twice in one build",
    "The host keeps only one of the two. Twins in different `#if` branches are fine, as are tools of two "
    "projects, and of two plugins of Semantic Kernel.",
)
TOOL_DROPPED = Rule(
    "tool-dropped",
    "error",
    "The host drops a declared tool",
    "Unity Assistant skips an `[AgentTool]` that is not static, or that has a parameter without "
    "`[ToolParameter]`, and an `[McpTool]` of the wrong shape. An MCP server that finds its tools by "
    "`WithToolsFromAssembly` skips a class without `[McpServerToolType]`; that may be meant, so it is a "
    "warning. Users see no message in either case.",
)
NAME_REFUSED = Rule(
    "name-refused",
    "error",
    "Clients refuse the name of an MCP tool",
    "The SDK allows a dot and 128 characters, but Claude Desktop refuses the whole server over a dot or more "
    "than 64, and Codex and Copilot CLI fail on a dot.",
)
SKILL_METADATA = Rule(
    "skill-metadata",
    "error",
    "A tool lacks a description, or a property that the repository requires",
    "Agents find and judge a tool by its metadata. A missing property from `source.required` is an error, "
    "a missing description a warning, and one from `source.recommended` is info.",
    measure="names",
)
UNKNOWN_CATEGORY = Rule(
    "unknown-category",
    "error",
    "A tool's category is not in the enum",
    "The code does not compile, and the tool is in no row of the category table.",
)
MODE_CONFLICT = Rule(
    "mode-conflict",
    "error",
    "A tool may run unattended, yet is marked as dangerous",
    "A tool that deletes, enters Play Mode, triggers a reload or has a high risk is forbidden without "
    "approval, whatever its mode says.",
)
STRAY_SKILL = Rule(
    "stray-skill",
    "warning",
    "A tool is declared outside the files that hold tools",
    "Reflection finds it, so it counts towards the total, but scripts that read only `source.home` miss it.",
)
