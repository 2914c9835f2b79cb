from skillcheck.model.findings import Rule

GHOST_SKILL = Rule(
    "ghost-skill",
    "error",
    "The docs name a tool that does not exist",
    "An agent will call it, fail, and often try again. A name is taken for a tool where it stands among real "
    "ones: in sibling headings, a column, a list, or the same place of a call. That is an error. In running "
    "prose or in a C# string, a name that starts like the real ones is a warning. A wildcard must match some "
    "tool. Where the name is only the tool's method, or its name in another case, sync can correct it.",
    fix="consent",
)
DENIED_SKILL = Rule(
    "denied-skill",
    "error",
    "The docs say that a tool does not exist, and it does",
    "An agent will work around a tool that it could have called.",
)
UNDOCUMENTED_SKILL = Rule(
    "undocumented-skill",
    "info",
    "No document describes a tool",
    "In a module that promises one reference file for each tool, a file that is missing or is about another "
    "tool is an error. Elsewhere it is info, since agents can still find the tool through its schema. Sync "
    "writes the file, or a section beside the module's others.",
    fix="consent",
)
DUPLICATE_SECTION = Rule(
    "duplicate-section",
    "warning",
    "A tool has two sections",
    "Two descriptions of one tool drift apart. Across modules this is judged only where the repository "
    "keeps a registry of the duplicates that it wants.",
)
GHOST_PARAMETER = Rule(
    "ghost-parameter",
    "error",
    "The docs give a tool a parameter that it does not take",
    "The call is refused, or the argument is ignored. Tables, bullets, signatures and the calls of examples "
    "count, and letter case matters where it does to the framework. An option of a command line is a "
    "warning. Where only the spelling is wrong, sync can correct it.",
    fix="consent",
)
UNDOCUMENTED_PARAMETER = Rule(
    "undocumented-parameter",
    "warning",
    "A list of parameters that looks whole leaves some out",
    "Leaving out a required one is an error, since the call fails; any other is a warning. Key Parameters "
    "cells and examples need not be whole, and a name that the section mentions anywhere counts as "
    "documented. Where a tool's section shows only some parameters, a required one that its page never "
    "mentions is a warning.",
    fix="consent",
    measure="names",
)
DEFAULT_DRIFT = Rule(
    "default-drift",
    "error",
    "A documented default differs from the code's",
    "It may stand in a cell, in parentheses or in running words. Constants are resolved. Where the signature "
    "holds null, an empty string or -1, the method supplies the real default, so nothing is said.",
    fix="consent",
)
TYPE_DRIFT = Rule(
    "type-drift",
    "warning",
    "A documented type differs from the code's",
    "Only numbers, booleans and strings are compared. Integers and floats are one kind.",
    fix="consent",
)
REQUIRED_DRIFT = Rule(
    "required-drift",
    "warning",
    "The docs and the code differ on whether a parameter is required",
    "Calling a required parameter optional is a warning, since the call fails. The reverse is info, and is "
    "said only where the code has a default that works.",
    fix="consent",
)
VALUE_DRIFT = Rule(
    "value-drift",
    "warning",
    "A listed value is not in the parameter's enum",
    "It is reported where it stands in a run of values that are mostly the enum's own.",
)
TABLE_SHAPE = Rule(
    "table-shape",
    "warning",
    "A table row has more or fewer cells than its header",
    "Its cells stand under the wrong titles, and GitHub drops those that are left over. Of such a row only "
    "the first cell is checked. Sync adds a missing cell that the code supplies.",
    fix="consent",
)
RETURNS_DRIFT = Rule(
    "returns-drift",
    "warning",
    "A documented result field is never returned",
    "An agent that reads it gets nothing. Fields come from Returns lines, including the items of a batch, "
    "and from what examples read. An output that the attribute lists and the method never returns, or that "
    "the docs leave out, is info. Where a result is built in a helper or in a dictionary, nothing is said.",
    fix="consent",
    measure="names",
)
MODE_DRIFT = Rule(
    "mode-drift",
    "warning",
    "The docs give a tool the wrong mode",
    "An agent then asks for a grant that it does not need, or one that cannot be given. This covers a "
    "named tool's mode, lists of forbidden tools that claim to be whole, and the module index's labels and "
    "`*` marks.",
    fix="consent",
)
BROKEN_LINK = Rule(
    "broken-link",
    "error",
    "A relative link leads nowhere",
    "Letter case must be exact on every file system, and anchors follow GitHub's rules. Links in code are "
    "only text. A target that may be a placeholder or a page of some web site is a warning, as is a missing "
    "heading in a SKILL.md, and a link in one of a skill's other files. Sync corrects a link whose target "
    "differs only in case, or exists once elsewhere.",
    fix="consent",
)
