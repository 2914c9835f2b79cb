"""The rule about baselines and suppressions. skillcheck.gate applies it, once all findings are in."""

from skillcheck.former.findings import Rule

UNUSED_SUPPRESSION = Rule(
    "unused-suppression",
    "warning",
    "A baseline entry or an inline suppression matches nothing",
    "Left in place, it would hide the fault if it came back. Delete the comment, or run "
    "`skillcheck check --write-baseline`.",
)
