from skillcheck.model.findings import Rule

STALE_NAME = Rule(
    "stale-name",
    "error",
    "A removed or renamed tool or parameter is still named",
    "A tool's old name is stale in Markdown, C# strings, scripts and JSON, but not in changelogs or plans. "
    "One that is also a plain word, such as `search`, counts only where it is plainly the tool. A "
    "parameter's old name is stale where the docs give it to that tool. Where the rename is certain, sync "
    "follows it in Markdown, and leaves code alone.",
    fix="consent",
)
BREAKING_CHANGE = Rule(
    "breaking-change",
    "warning",
    "A call that worked at the revision no longer does",
    "A tool or parameter is gone or renamed, a type has changed, or a parameter is newly required. "
    "`skillcheck changes` lists them for the release notes.",
)
FLOOR_LOWERED = Rule(
    "floor-lowered",
    "warning",
    "An optional package's floor went down or went away",
    "Lowering a floor makes a failing lane pass, and hides that tests no longer run.",
)
