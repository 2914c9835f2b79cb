"""The folders of docs, against the categories, the registries and the index."""

from skillcheck.checks.modules import folders, index, rules

__all__ = ["folders", "index", "rules"]
