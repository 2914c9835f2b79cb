"""Where a skill file stands: under a host's own folder, in a plugin, or among another skill's docs."""

import posixpath
from collections.abc import Iterator
from functools import cached_property

from skillcheck.analysis.core import Analysis
from skillcheck.analysis.file_list import excluded
from skillcheck.analysis.files import folders_around, inside
from skillcheck.analysis.roles import is_a_form
from skillcheck.config.hosts import Folder
from skillcheck.model.data import Data

NAME = "SKILL.md"
_HEADER_WINDOW = 16_384


class Placement(Data, frozen=True):
    """A skill's place beneath a folder that belongs to a host."""

    host: str
    folder: Folder
    written: str  # the host's folder, as the path spells it
    base: str  # the path up to and with the host's folder
    rest: str  # the path from there on


class Plugin(Data, frozen=True):
    folder: str
    hosts: tuple[str, ...]


class Places:
    """All of this comes from the list of files."""

    def __init__(self, analysis: Analysis) -> None:
        self._files = analysis.files
        self._exclude = analysis.config.skill_files.exclude
        self._above_root = analysis.above_root
        self._hosts = analysis.settings.host_table.hosts
        self._folders = [
            (name, folder, f"/{folder.path.lower()}/")
            for name, host in self._hosts.items()
            for folder in host.folders
        ]

    @cached_property
    def paths(self) -> list[str]:
        return self._kept(self._files.named(NAME))

    def _kept(self, paths: list[str]) -> list[str]:
        left_out = set(excluded(paths, self._exclude))
        return [path for path in paths if path not in left_out]

    def misnamed(self) -> list[str]:
        """Each `skill.md` that stands for a skill, as against a page about skills."""
        alike = [path for path in self._files.paths if path[-9:].lower() in ("skill.md", "/skill.md")]
        candidates = [
            path for path in self._kept(alike) if not self._files.has_file(path[: -len(NAME)] + NAME)
        ]
        contents = self._files.readable(path for path in candidates if not self.parent_skill(path))
        return [path for path, data in contents if self._looks_like_a_skill(path, data[:_HEADER_WINDOW])]

    def _looks_like_a_skill(self, path: str, start: bytes) -> bool:
        if b'\nname: "{' in start or is_a_form(path):
            return False
        if b"---" in start[:8] and b"\nname:" in start and b"\ndescription:" in start:
            return True
        placement = self.placement(path)
        return bool(placement and not placement.folder.in_unity_project)

    def parent_skill(self, path: str) -> str | None:
        """The skill among whose docs this file is nested."""
        folder = path.rpartition("/")[0]
        parents = (f"{each}/{NAME}".lstrip("/") for each in folders_around(folder))
        return next(filter(self._files.has_file, parents), None)

    def placement(self, path: str) -> Placement | None:
        """Of several, the nearest. A plugin that is nearer still has its own rules."""
        found = min(
            self._placements(f"/{self._above_root}{path}"), key=lambda each: len(each.rest), default=None
        )
        plugin = self.plugin(path) if found else None
        if found and plugin and len(path) - len(plugin.folder) <= len(found.rest):
            return None
        return found

    def _placements(self, full: str) -> Iterator[Placement]:
        lower = full.lower()
        for host, folder, marker in self._folders:
            start = full.find(f"/{folder.path}/") if folder.in_unity_project else lower.rfind(marker)
            if start < 0:
                continue
            if folder.in_unity_project and not self._is_unity_project(
                full[len(self._above_root) + 1 : start]
            ):
                continue
            end = start + len(marker)
            yield Placement(host, folder, full[start + 1 : end - 1], full[1:end], full[end:])

    def _is_unity_project(self, folder: str) -> bool:
        signs = (posixpath.join(folder, name) for name in ("ProjectSettings", "Packages"))
        return self._files.is_archive or any(map(self._files.has_folder, signs))

    @cached_property
    def plugins(self) -> dict[str, Plugin]:
        """Each folder that has the manifest of a plugin or of a marketplace."""
        marked: dict[str, list[str]] = {}
        for name, host in self._hosts.items():
            for manifest in (*self._files.named("plugin.json"), *self._files.named("marketplace.json")):
                folder, _, mark = posixpath.dirname(manifest).rpartition("/")
                if host.plugin_folder and mark == host.plugin_folder and name not in marked.get(folder, ()):
                    marked.setdefault(folder, []).append(name)
        return {folder: Plugin(folder, tuple(names)) for folder, names in marked.items()}

    def plugin(self, path: str) -> Plugin | None:
        if not self.plugins:
            return None
        return next((self.plugins[folder] for folder in folders_around(path) if folder in self.plugins), None)

    def manifest(self, plugin: Plugin, host: str, name: str = "plugin.json") -> str:
        return inside(plugin.folder, self._hosts[host].plugin_folder, name)
