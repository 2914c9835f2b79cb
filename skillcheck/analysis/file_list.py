"""Which paths a snapshot has, indexed for the questions that checks ask."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from hashlib import sha1

from skillcheck.snapshot import Snapshot, globs


class FileList:
    def __init__(self, snapshot: Snapshot, exclude: Sequence[str]) -> None:
        self.all = snapshot.paths
        self.links = snapshot.links
        self.opaque = snapshot.opaque
        self._exclude = exclude
        self._globbed: dict[str, list[str]] = {}

    @cached_property
    def digest(self) -> bytes:
        described = ascii(("\0".join(self.all), sorted(self.links.items()), sorted(self.opaque)))
        return sha1(described.encode()).digest()

    @cached_property
    def as_set(self) -> set[str]:
        return set(self.all)

    @cached_property
    def excluded(self) -> list[str]:
        return excluded(self.all, self._exclude)

    @cached_property
    def included(self) -> list[str]:
        left_out = set(self.excluded)
        return [path for path in self.all if path not in left_out]

    def matching(self, pattern: str) -> list[str]:
        if pattern not in self._globbed:
            self._globbed[pattern] = globs.select(self.included, pattern)
        return self._globbed[pattern]

    @cached_property
    def by_name(self) -> dict[str, list[str]]:
        by_name: dict[str, list[str]] = {}
        for path in self.included:
            by_name.setdefault(path.rpartition("/")[2], []).append(path)
        return by_name

    def spelling(self, path: str) -> str | None:
        lower = path.lower()
        inside = globs.starting_with(self._in_lower_case, lower + "/")
        match = self._by_lower.get(inside[0] if inside else lower)
        return match and match[: len(path)]

    @cached_property
    def _by_lower(self) -> dict[str, str]:
        return {path.lower(): path for path in self.all}

    @cached_property
    def _in_lower_case(self) -> list[str]:
        return sorted(self._by_lower)


def excluded(paths: Sequence[str], patterns: Iterable[str]) -> list[str]:
    """A pattern that names a folder takes all that is in it."""
    wide = [each for pattern in patterns for each in (pattern, pattern.rstrip("/") + "/**")]
    return sorted({path for pattern in wide for path in globs.select(paths, pattern)})
