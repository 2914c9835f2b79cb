"""What only two revisions show. These run with `--since`."""

from skillcheck.checks.history import breaks, rules, stale_names

__all__ = ["breaks", "rules", "stale_names"]
