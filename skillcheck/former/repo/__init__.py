"""The only reader of the checked repository's disk."""

from skillcheck.former.repo.files import Repo

__all__ = ["Repo"]
