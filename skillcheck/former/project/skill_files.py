"""The SKILL.md files, and which hosts will read each."""

import posixpath
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from skillcheck.former import readers
from skillcheck.former.facts import Facts
from skillcheck.former.readers.frontmatter.model import Dialect, Dialects, Header, Reading
from skillcheck.former.repo.listing import git_top, way_down
from skillcheck.former.schema import Config, Folder, HostTable

NAME = "SKILL.md"
_HEADER_WINDOW = 16_384


class Placement(NamedTuple):
    """A skill's place beneath a folder that belongs to a host."""

    host: str
    folder: Folder
    written: str  # the host's folder, as the path spells it
    base: str  # the path up to and with the host's folder
    rest: str  # the path from there on


class SkillFile(NamedTuple):
    path: str
    folder_name: str
    header: Header
    hosts: tuple[str, ...]
    placement: Placement | None

    @property
    def folder(self) -> str:
        return self.path.rpartition("/")[0]

    @property
    def subject(self) -> str | None:
        """The name of the root's folder differs from one clone to the next, so it is no subject."""
        return self.folder_name if self.folder else None

    def reading(self, host: str) -> Reading:
        return self.header.readings[self.header.reading_of[host]]


class SkillFiles:
    def __init__(self, facts: Facts, config: Config, table: HostTable, chosen: Sequence[str]) -> None:
        self._facts = facts
        self._repo = facts.repo
        self._table = table
        self._chosen = tuple(chosen or config.hosts)
        self._defaults: tuple[str, ...] = config.skill_files.default_hosts
        self._folders = [(name, folder) for name, host in table.hosts.items() for folder in host.folders]
        self._marks = [(name, key.encode()) for name, host in table.hosts.items() for key in host.marked_by]
        self._candidates: dict[str, tuple[str, ...]] = {}
        self._placements: dict[str, Placement | None] = {}

    @cached_property
    def _named_alike(self) -> list[str]:
        return [path for path in self._repo.checked if path[-9:].lower() in ("skill.md", "/skill.md")]

    @cached_property
    def paths(self) -> list[str]:
        return [path for path in self._named_alike if path.endswith(NAME)]

    @cached_property
    def misnamed(self) -> list[str]:
        """A `skill.md` that stands for a skill, as against a page about skills."""
        return [
            path
            for path in self._named_alike
            if not path.endswith(NAME)
            and not self._repo.has_file(path[: -len(NAME)] + NAME)
            and not self.parent_skill(path)
            and self._looks_like_skill(path)
        ]

    def _looks_like_skill(self, path: str) -> bool:
        start = (self._facts.content(path) or b"")[:_HEADER_WINDOW]
        has_header = b"---" in start[:8] and b"\nname:" in start and b"\ndescription:" in start
        return has_header or bool((place := self.placement(path)) and not place.folder.in_unity_project)

    def parent_skill(self, path: str) -> str | None:
        """The skill among whose docs this file is nested."""
        folder = posixpath.dirname(path)
        while folder:
            folder = posixpath.dirname(folder)
            if self._repo.has_file(parent := posixpath.join(folder, NAME)):
                return parent
        return None

    @cached_property
    def _above_root(self) -> str:
        """A bare folder of skills is its own root, and the folders above it tell whose it is."""
        root = self._repo.root
        top = git_top(root) or root.parents[min(3, len(root.parents) - 1)] if root.parents else root
        return "" if self._repo.is_export else way_down(top, root)

    def placement(self, path: str) -> Placement | None:
        if path not in self._placements:
            found = list(self._placements_of(f"/{self._above_root}{path}"))
            self._placements[path] = min(found, key=lambda each: len(each.rest), default=None)
        return self._placements[path]

    def _placements_of(self, full: str) -> Iterator[Placement]:
        lower = full.lower()
        for host, folder in self._folders:
            marker = f"/{folder.path}/"
            at = full.find(marker) if folder.in_unity_project else lower.rfind(marker.lower())
            if at < 0:
                continue
            end = at + len(marker)
            if not folder.in_unity_project or self.is_unity_project(full[len(self._above_root) + 1 : at]):
                yield Placement(host, folder, full[at + 1 : end - 1], full[1:end], full[end:])

    def is_unity_project(self, folder: str) -> bool:
        signs = (posixpath.join(folder, name) for name in ("ProjectSettings", "Packages"))
        return self._repo.is_export or any(map(self._repo.has_folder, signs))

    def start(self, paths: list[str]) -> None:
        for hosts, group in self._by_candidates(paths).items():
            self._facts.start(readers.HEADER, group, self._dialects(hosts))

    def read(self, paths: list[str], hosts: Sequence[str] = ()) -> list[SkillFile]:
        """Each file as the given hosts read it, or else as its own do."""
        files = []
        for candidates, group in ({tuple(hosts): paths} if hosts else self._by_candidates(paths)).items():
            for path, header in self._facts.each(readers.HEADER, group, self._dialects(candidates)):
                folder_name = posixpath.basename(posixpath.dirname(path)) or self._repo.root.name
                file = SkillFile(path, folder_name, header, candidates, self.placement(path))
                is_settled = hosts or self._chosen or file.placement
                files.append(
                    file if is_settled else file._replace(hosts=self._marked(file) or self._defaults)
                )
        return sorted(files, key=lambda file: file.path)

    def _marked(self, file: SkillFile) -> tuple[str, ...]:
        marks = ((name, key) for name in file.hosts for key in self._table.hosts[name].marked_by)
        return tuple({name: None for name, key in marks if file.reading(name).entry(key)})

    def _by_candidates(self, paths: list[str]) -> dict[tuple[str, ...], list[str]]:
        groups: dict[tuple[str, ...], list[str]] = {}
        for path in paths:
            if path not in self._candidates:
                self._candidates[path] = self._chosen or self._candidates_for(path)
            groups.setdefault(self._candidates[path], []).append(path)
        return groups

    def _candidates_for(self, path: str) -> tuple[str, ...]:
        if place := self.placement(path):
            return (place.host,)
        data = self._facts.content(path) or b""
        end = data.find(b"\n---", data.find(b"---") + 1)
        marked = (name for name, key in self._marks if key in data[:end])
        return tuple(dict.fromkeys([*self._defaults, *marked]))

    def _dialects(self, names: Sequence[str]) -> Dialects:
        return {
            name: Dialect(host.parser, host.header_end)
            for name in names
            for host in [self._table.hosts[name]]
        }
