"""Unity packages: optional dependencies, symbols, built-in modules, .meta files and threads."""

from skillcheck.checks.packages import built_in, floors, meta, optional, rules, symbols, threads

__all__ = ["built_in", "floors", "meta", "optional", "rules", "symbols", "threads"]
