"""The rule that the engine itself reports, once all findings are in."""

from skillcheck.model.findings import Rule

UNUSED_SUPPRESSION = Rule(
    "unused-suppression",
    "warning",
    "A baseline entry or an inline suppression matches nothing",
    "Left in place, it would hide the fault if it came back. Delete the comment, or run "
    "`skillcheck check --write-baseline`. All the stale entries of a baseline are one finding.",
)
