"""Text that sync keeps true: counts, versions, tables, lists and blocks."""

from skillcheck.checks.generated import blocks, counts, expected, lists, rules, tables, totals, versions

__all__ = ["blocks", "counts", "expected", "lists", "rules", "tables", "totals", "versions"]
