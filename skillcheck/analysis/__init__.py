"""A Snapshot and a Config, turned into values that are each computed once."""

from skillcheck.analysis.core import Analysis, value

__all__ = ["Analysis", "value"]
