from skillcheck.model.findings import Rule

ANCHOR_MISSING = Rule(
    "anchor-missing",
    "error",
    "A sentence, table, registry or file that a setting names is gone",
    "After a rewording or a move nothing would check it, and the run would pass in silence. Restore it, or "
    "describe its new form in .skillcheck.yaml.",
)
COUNT_DRIFT = Rule(
    "count-drift",
    "error",
    "A stated count differs from the code",
    "It may stand in a sentence, a badge, a code fence or a table. Sync rewrites only the number. `70+` is "
    "a lower bound, which stays while it is true, and `~270` is left alone. Where the matches of one "
    "anchor in a file disagree, or the number is in words, sync needs consent. A sentence that no anchor "
    "covers, and that seems to give a stale total, is a warning and is never rewritten.",
    fix="sync",
    measure="distance",
)
COUNT_UNKNOWN = Rule(
    "count-unknown",
    "warning",
    "A stated count or a block cannot be checked",
    "It differs from what is in sight, but some of what it counts is not: a pattern matches nothing, a "
    "part is excluded, a submodule is not checked out, or another language declares tools too. Sync leaves "
    "it alone.",
)
UNANCHORED_COUNT = Rule(
    "unanchored-count",
    "warning",
    "A copy of the total that no anchor covers",
    "It is right today and will be stale after the next tool. Word it like a sentence that is covered, or "
    "add an anchor under `counts`.",
)
VERSION_DRIFT = Rule(
    "version-drift",
    "error",
    "A stated version differs from its source",
    "The place that `version` names is taken to be right, unless every other is newer. Sync rewrites the "
    "others only with consent, and never a changelog. With `--release`, the tag must name the version too.",
    fix="consent",
)
ROW_MISSING = Rule(
    "row-missing",
    "error",
    "A table or list that should be whole lacks a row",
    "In one that the configuration names, it is an error, and sync adds the row from a template. In any "
    "other that lists nearly all tools it is a warning, and in a module's overview it is info; there sync "
    "needs consent.",
    fix="sync",
)
ROW_UNKNOWN = Rule(
    "row-unknown",
    "error",
    "A row names something that the code does not have",
    "It was renamed or removed, or it has a second row. The row may hold hand-written words, so sync never "
    "deletes it.",
)
STALE_BLOCK = Rule(
    "stale-block",
    "error",
    "A generated block is out of date",
    "Everything between `<!-- skillcheck:begin NAME -->` and `<!-- skillcheck:end -->` comes from the "
    "template NAME, and sync replaces it. A marker without its partner is reported, and nothing near it is "
    "replaced.",
    fix="sync",
    measure="amount",
)
