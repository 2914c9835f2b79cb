"""The C# declarations on their own."""

from skillcheck.checks.declarations import attributes, rules

__all__ = ["attributes", "rules"]
