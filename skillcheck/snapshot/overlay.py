"""A snapshot with some files changed: by unsaved text, or by fixes that are not yet written."""

from collections.abc import Iterable, Mapping

from skillcheck.snapshot.base import Snapshot


class Overlay(Snapshot):
    kind = "overlay"

    def __init__(self, base: Snapshot, changed: Mapping[str, bytes | None]) -> None:
        """None deletes a file."""
        self._base = base
        self._changed = {path: data for path, data in changed.items() if data is not None}
        deleted = changed.keys() - self._changed.keys()
        super().__init__(base.root, {*base.paths, *changed} - deleted)
        self.links = base.links
        self.opaque = base.opaque
        self.submodules = base.submodules
        self.doubt = base.doubt

    def _load(self, path: str) -> bytes:
        return self._changed[path] if path in self._changed else self._base.read(path)

    def digest(self, path: str) -> bytes:
        if self.links.get(path, path) in self._changed:
            return super().digest(path)
        return self._base.digest(path)

    def known_digests(self) -> Iterable[bytes]:
        return [*super().known_digests(), *self._base.known_digests()]

    def is_committed_as_saved(self, path: str) -> bool:
        return self._base.is_committed_as_saved(path)
