"""Facts about the whole repository, each worked out when a check first asks for it."""

import posixpath
import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any

from skillcheck.former import readers
from skillcheck.former.errors import Unreadable
from skillcheck.former.facts import Facts
from skillcheck.former.project import counts, fixtures, inventory
from skillcheck.former.project.code import Code
from skillcheck.former.project.inventory import Inventory
from skillcheck.former.project.modules import Modules
from skillcheck.former.project.plain_data import described
from skillcheck.former.project.registries import WITH_VALUES, Registries
from skillcheck.former.project.skill_files import SkillFile, SkillFiles
from skillcheck.former.readers.markdown.model import Anchor, Claims, Layout, Link, Rows, Word
from skillcheck.former.repo import globs
from skillcheck.former.schema import Config, Counts, HostTable
from skillcheck.former.text import decode

_COMMENT_SIGN = re.compile(rb"<!--[ \t]*skillcheck", re.IGNORECASE)


class Project:
    def __init__(
        self, facts: Facts, config: Config, host_table: HostTable, scope: str, hosts: Sequence[str]
    ) -> None:
        """`scope` is the file or folder whose findings are wanted; `hosts` overrides the configuration."""
        self.facts = facts
        self.repo = facts.repo
        self.config = config
        self.host_table = host_table
        self.scope = scope
        self.code = Code(facts, config)
        self.skill_files = SkillFiles(facts, config, host_table, hosts)
        self._comments: dict[str, tuple[Word, ...]] = {}

    def in_scope(self, path: str) -> bool:
        return not self.scope or path == self.scope or path.startswith(self.scope + "/")

    def read_ahead(self, rules: Collection[str]) -> None:
        """Gives workers the files that the checks of these rules will ask for, the dearest first."""
        if self._source_files:
            self.facts.start(readers.SOURCE, self._registry_files, WITH_VALUES)
        if "ghost-skill" in rules:
            self.facts.start(readers.CLAIMS, self.doc_paths, self.config.docs.wording)
        if "skill-rejected" in rules:
            self.skill_files.start(self.skill_paths)
            self.facts.start(readers.LINKS, self.skill_paths, True)
        for entry in self.config.counts if "count-drift" in rules else ():
            anchors, paths = self.anchored(entry)
            if not any(anchor.fault for anchor in anchors):
                self.facts.start(readers.ANCHORS, paths, anchors)

    def anchored(self, entry: Counts) -> tuple[list[Anchor], list[str]]:
        """The entry's anchors and files. A wildcard never reaches into a changelog."""
        named = set(map(globs.tidy, entry.files))
        paths = [path for path in self.repo.glob(entry.files) if path in named or not is_changelog(path)]
        return self.facts.derived(readers.ANCHOR_SYNTAX, entry.texts), paths

    @cached_property
    def _source_files(self) -> list[str]:
        return inventory.source_files(self.facts, self.config, self.code)

    @cached_property
    def _registry_files(self) -> list[str]:
        return self.repo.glob(self.config.modules.registries.files)

    @cached_property
    def inventory(self) -> Inventory:
        return Inventory(self.facts, self.config, self.code, self._source_files)

    @cached_property
    def registries(self) -> Registries:
        return Registries(self.code, self._registry_files)

    @property
    def is_complete(self) -> bool:
        """Whether counts and the list of skills can be trusted."""
        return self.inventory.is_complete and self.registries.are_whole

    @cached_property
    def modules(self) -> Modules:
        return Modules(self.repo, self.config.modules, self.registries, self.inventory)

    @cached_property
    def values(self) -> dict[str, Any]:
        return counts.values(self)

    @property
    def total_name(self) -> str:
        """The value that is the repository's total."""
        return "skills" if self.config.source.attribute else "skill_files"

    @cached_property
    def skill_list(self) -> list[dict[str, Any]]:
        return [described(skill) for skill in self.inventory.skills.values()]

    @cached_property
    def version(self) -> str | None:
        path = self.config.version.manifest
        version = (self.json(path) or {}).get("version")
        return (
            version.strip() if isinstance(version, str) and re.fullmatch(r"\s*[\w.+-]+\s*", version) else None
        )

    @cached_property
    def floors(self) -> list[fixtures.Floor] | None:
        path = self.config.optional.floors
        lanes = self.json(path)
        return None if lanes is None else fixtures.read_floors(path, lanes, self.repo.read(path))

    @cached_property
    def fixtures(self) -> list[fixtures.Fixture]:
        settings = self.config.optional
        return fixtures.read_fixtures(self.code, self.repo.glob(settings.fixtures), settings.probe)

    @cached_property
    def skill_paths(self) -> list[str]:
        return [path for path in self.skill_files.paths if self.in_scope(path)]

    @cached_property
    def judged_skills(self) -> list[SkillFile]:
        return self.skill_files.read(self.skill_paths)

    @cached_property
    def doc_paths(self) -> list[str]:
        """The documents that are audited against the code."""
        if not self.config.source.attribute:
            return []
        settings = self.config.docs
        paths = set(self.repo.glob(settings.files))
        for skill in self.skill_files.paths if settings.beside_skill_files else ():
            folder = posixpath.dirname(skill)
            # A skill at the root shares its folder with the whole repository.
            paths.update(path for path in self.repo.under(folder) if folder and path.endswith(".md"))
            paths.add(skill)
        return sorted(path for path in paths if not is_changelog(path))

    @cached_property
    def claims(self) -> dict[str, Claims]:
        return dict(self.facts.each(readers.CLAIMS, self.doc_paths, self.config.docs.wording))

    def text(self, path: str, errors: str = "replace") -> str:
        try:
            return decode(self.facts.content(path) or b"", errors)
        except Unreadable as error:
            self.facts.unreadable[path] = error
            return ""

    def documents(self, patterns: Sequence[str]) -> Iterator[str]:
        """The files that a wide pattern finds. One that no check needs, and cannot be read, is no fault."""
        for path in filter(self.in_scope, self.repo.glob(patterns)):
            with suppress(Unreadable):
                self.repo.read(path)
                yield path

    def json(self, path: str) -> dict[str, Any] | None:
        return self.facts.one(readers.JSON, path, None) if self.repo.has_file(path) else None

    def layout(self, path: str) -> Layout | None:
        return self.facts.one(readers.LAYOUT, path, None)

    def rows(self, path: str) -> list[Rows]:
        return self.facts.one(readers.ROWS, path, None) or []

    def links(self, path: str) -> list[Link]:
        return self.facts.one(readers.LINKS, path, path.endswith("SKILL.md")) or []

    def comments(self, path: str) -> tuple[Word, ...]:
        """The `<!-- skillcheck:... -->` comments outside code."""
        if path not in self._comments:
            data = self.facts.content(path) or b""
            layout = self.layout(path) if b"<!--" in data and _COMMENT_SIGN.search(data) else None
            self._comments[path] = layout.comments if layout else ()
        return self._comments[path]


def is_changelog(path: str) -> bool:
    return bool(re.match(r"(?i)change-?_?log|changes\.|release[-_ ]?notes", posixpath.basename(path)))
