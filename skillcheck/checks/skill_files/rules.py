from skillcheck.model.findings import Rule

SKILL_REJECTED = Rule(
    "skill-rejected",
    "error",
    "A host will not load the skill",
    "Most hosts drop it without a word. It is an error if the host is one that the skill is meant for or, "
    "where none is named, if most hosts fail; otherwise it is a warning. `skillcheck hosts` shows every "
    "host's verdict. Sync makes a correction that keeps the meaning.",
    fix="consent",
)
SKILL_MISREAD = Rule(
    "skill-misread",
    "error",
    "A host loads the skill, but not as it is written",
    "Losing the description, the tools or a package gate is as bad as a rejection; a smaller change is a "
    "warning. Unity Assistant has no YAML parser, so it is the usual one. Sync makes a correction that keeps "
    "the meaning.",
    fix="consent",
)
UNKNOWN_FIELD = Rule(
    "unknown-field",
    "warning",
    "A header has a key that its host does not know",
    "Unity Assistant warns of every such key on its settings page. For other hosts, which ignore them, only "
    "a key that looks like a misspelling is reported.",
)
SKILL_NOT_FOUND = Rule(
    "skill-not-found",
    "error",
    "A host will never find the skill",
    "The file is not named exactly SKILL.md, is a link, or lies too deep or in a hidden folder beneath its "
    "host's own folder or its plugin's. A SKILL.md among another skill's docs is not expected to be found.",
)
MANIFEST_PATH = Rule(
    "manifest-path",
    "error",
    "A path in a plugin or marketplace manifest leads to no skill",
    "The paths under `skills` start at the plugin's own root, and name folders.",
)
DUPLICATE_NAME = Rule(
    "duplicate-name",
    "error",
    "Two skills that load together have one name",
    "The host keeps one of them, or lists both with nothing to tell them apart. Copies in the folders of "
    "different hosts, or of different plugins, are fine. Where no host is named, it is a warning unless "
    "the two stand side by side.",
)
CATALOGUE_BUDGET = Rule(
    "catalogue-budget",
    "info",
    "The descriptions of a host's skills may not fit its catalogue",
    "Codex gives its list of skills 2% of the context, or 8,000 characters where that is unknown. It "
    "shortens descriptions first, and then drops skills. The figure is an estimate.",
)
MISSING_RESOURCE = Rule(
    "missing-resource",
    "error",
    "A skill refers to a file that its host cannot read",
    "A bare path such as `resources/template.cs` must exist, with exact letter case, in the skill's folder "
    "or its plugin's. It is an error where the text tells the agent to use the file. An example, a denial, "
    "a placeholder and a file to be written are passed over. Unity Assistant registers only the skill's "
    "folder and its immediate subfolders, and before 2.18 takes text with many non-ASCII bytes for binary.",
)
UNREACHED_FILE = Rule(
    "unreached-file",
    "info",
    "Nothing leads the agent to a file of the skill",
    "Neither the SKILL.md nor any file that it leads to names this one, or its folder.",
)
FILE_ENCODING = Rule(
    "file-encoding",
    "warning",
    "A file of the skill is not UTF-8, or a shell script is committed with CRLF",
    "An agent reads the first as noise. Bash stops at the first line of the second. A script that only git's "
    "checkout gives CRLF is fine.",
)
HIDDEN_TEXT = Rule(
    "hidden-text",
    "warning",
    "A skill holds invisible characters that hide or reorder text",
    "The agent reads what a reviewer cannot see. The joiners and tags of emoji are fine.",
)
REQUIREMENT_UNMET = Rule(
    "requirement-unmet",
    "warning",
    "A skill cannot activate in this project",
    "Its editor or package range excludes what ProjectVersion.txt, the manifest or the lock file gives. A "
    "range that nothing can satisfy is an error. How Unity compares bare versions, `^`, `~` and suffixes is "
    "unknown, so they exclude nothing.",
)
UNKNOWN_TOOL = Rule(
    "unknown-tool",
    "warning",
    "A skill lists a tool that the project does not declare",
    "Installed packages declare tools too, so an id is reported only if it is close to a declared one or "
    "shares its prefix. `A.B` and `A_B` are one id. In a .unitypackage, any tool that the export lacks is "
    "reported. Built-in `Unity.*` ids pass.",
)
BYTE_CAP = Rule(
    "byte-cap",
    "error",
    "A document is over its byte cap",
    "Size is measured with LF line ends, so a Windows checkout gives the same answer, and a file of exactly "
    "the cap passes. Codex cuts a skill of an Agent Plugin at 8,000 bytes as saved; that is a warning.",
    measure="distance",
)
LINE_BUDGET = Rule(
    "line-budget",
    "warning",
    "A SKILL.md is longer than the Agent Skills specification advises",
    "The whole file enters the agent's context each time the skill is used. Move detail into files beside "
    "it.",
    measure="amount",
)
