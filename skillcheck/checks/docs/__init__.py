"""What the docs say, against the code."""

from skillcheck.checks.docs import (
    coverage,
    details,
    links,
    modes,
    names,
    omissions,
    parameters,
    results,
    rules,
    strings,
)

__all__ = [
    "coverage",
    "details",
    "links",
    "modes",
    "names",
    "omissions",
    "parameters",
    "results",
    "rules",
    "strings",
]
