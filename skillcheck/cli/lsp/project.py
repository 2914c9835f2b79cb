"""One repository in the editor: its files on disk, with the unsaved text over them."""

from pathlib import Path

from skillcheck.analysis import Analysis
from skillcheck.analysis.opening import Opener
from skillcheck.catalog.per_file import declared_in
from skillcheck.catalog.ways import ways
from skillcheck.engine import gate
from skillcheck.engine.checking import as_findings
from skillcheck.engine.extent import NothingToCheck
from skillcheck.engine.selection import Selection
from skillcheck.model.errors import Unreadable
from skillcheck.model.findings import Finding
from skillcheck.model.text import BOM
from skillcheck.snapshot.disk import Disk
from skillcheck.snapshot.overlay import Overlay
from skillcheck.snapshot.watching import Watch


class Project:
    def __init__(self, opener: Opener, root: Path) -> None:
        self.root = root
        self.analysis: Analysis | None = None
        self.findings: list[Finding] = []
        self._opener = opener
        self._cache = opener.cache_of(root)
        self._watch = Watch(Disk(root))
        self._unsaved: dict[str, str] = {}
        self._last_good: dict[str, bytes] = {}

    def edit(self, path: str, text: str) -> None:
        self._unsaved[path] = text

    def close(self, path: str) -> None:
        self._unsaved.pop(path, None)
        self._last_good.pop(path, None)

    def has_changed_on_disk(self) -> bool:
        return self._watch.has_changed()

    def check(self) -> None:
        if self._watch.has_changed():
            self._watch = Watch(Disk(self.root))
        disk = self._watch.disk
        contents = {path: self._bytes(path) for path in self._unsaved if self._is_part_of_it(path)}
        self.analysis = self._opener.analyse(Overlay(disk, contents), self._cache)
        broken = self._broken_code(self.analysis, contents)
        if broken:
            contents |= {path: self._last_good[path] for path in broken}
            self.analysis = self.analysis.of(Overlay(disk, contents))
        try:
            found = gate.run(self.analysis, Selection()).findings
        except NothingToCheck:
            found = []
        # The lines of a broken file have moved since its last good facts.
        self.findings = [each for each in found if each.span.path not in broken]
        self.findings += [each for listed in broken.values() for each in listed]
        self.analysis.forget_the_unused()

    def _is_part_of_it(self, path: str) -> bool:
        """A file that is on disk and not listed is one that git ignores."""
        return self._watch.is_listed(path) or not (self.root / path).exists()

    def _bytes(self, path: str) -> bytes:
        """Editors hide a BOM, and write it back."""
        data = self._unsaved[path].encode(errors="replace")
        return BOM + data.removeprefix(BOM) if self._saved(path).startswith(BOM) else data

    def _saved(self, path: str) -> bytes:
        try:
            return self._watch.disk.read(path) if self._watch.is_listed(path) else b""
        except Unreadable:
            return b""

    def _broken_code(self, analysis: Analysis, contents: dict[str, bytes]) -> dict[str, list[Finding]]:
        """For each open C# file whose tools cannot be read just now, the reasons."""
        broken = {}
        for path in (each for each in contents if each.endswith(".cs")):
            obstacles = declared_in(analysis, path).obstacles if ways(analysis).all else []
            if own := [each for each in obstacles if each.span.path == path]:
                broken[path] = as_findings(own)
                self._last_good.setdefault(path, self._saved(path))
            else:
                self._last_good[path] = contents[path]
        return broken

    def save_cache(self) -> None:
        self._cache.save(even_if_unchanged=True)
