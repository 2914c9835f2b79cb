"""A repository at one moment. Only this layer knows of git, links, submodules and the edge of the root."""

from skillcheck.snapshot.base import Snapshot

__all__ = ["Snapshot"]
