"""A skill file, with the hosts whose business it is."""

import math
from collections.abc import Collection, Iterable, Sequence

from msgspec.structs import replace

from skillcheck import readers
from skillcheck.analysis.core import Analysis, value
from skillcheck.analysis.ownership import foreign
from skillcheck.analysis.skills.places import Placement, Places, Plugin
from skillcheck.analysis.unity import UnityProjects
from skillcheck.config.hosts import Host
from skillcheck.model.data import Data
from skillcheck.model.errors import Obstacle, Unknown
from skillcheck.model.findings import Severity
from skillcheck.model.patterns import pattern
from skillcheck.model.searching import holds
from skillcheck.readers.frontmatter.model import Dialect, Header, Reading

_BATCH = 32
_RELEASE = pattern(r"([0-9]{1,9})\.([0-9]{1,9})")


class Audience(Data, frozen=True):
    # The hosts that the skill is meant for.
    named: tuple[str, ...]
    # Those that read the same folder, or the default ones where none is named.
    others: tuple[str, ...] = ()
    # It lies among a project's assets, where no host looks.
    is_only_stored: bool = False

    @property
    def hosts(self) -> tuple[str, ...]:
        return self.named + self.others

    def severity(self, failing: Collection[str]) -> Severity:
        if self.is_only_stored:
            return "warning"
        if self.named:
            is_error = any(host in failing for host in self.named)
        else:
            is_error = 2 * len(failing) > len(self.others)
        return "error" if is_error else "warning"


class SkillFile(Data, frozen=True):
    path: str
    folder_name: str
    header: Header
    audience: Audience
    placement: Placement | None
    plugin: Plugin | None
    # For each host that is a package, the version that the project has installed.
    versions: dict[str, str]

    @property
    def folder(self) -> str:
        return self.path.rpartition("/")[0]

    @property
    def subject(self) -> str | None:
        """The name of the root's folder differs from one clone to the next, so it is no subject."""
        return self.folder_name if self.folder else None

    def reading(self, host: str) -> Reading:
        return self.header.readings[self.header.reading_of[host]]

    def text_of(self, key: str) -> str:
        field = self.reading(self.audience.hosts[0]).field(key)
        return field.text.strip() if field else ""

    def title(self, name: str, host: Host) -> str:
        return f"{host.title} {self.versions[name]}" if name in self.versions else host.title

    def is_before(self, name: str, host: Host, version: str) -> bool:
        """Whether the host that will read it is older than the version."""
        return _release(self.versions.get(name, host.version)) < _release(version)


def _release(version: str) -> tuple[int, ...]:
    match = _RELEASE.match(version)
    return tuple(map(int, match.groups())) if match else ()


@value
def skill_paths(analysis: Analysis) -> list[str]:
    """Those that are to be checked."""
    others = foreign(analysis)
    return [
        path for path in Places(analysis).paths if analysis.files.is_in_scope(path) and not others.holds(path)
    ]


def batch_count(analysis: Analysis) -> int:
    """Skill files are checked, cached and shared among workers in batches."""
    return math.ceil(len(skill_paths(analysis)) / _BATCH)


def batch_of(analysis: Analysis, number: int) -> list[str]:
    return skill_paths(analysis)[number * _BATCH : (number + 1) * _BATCH]


class Batch(Data, frozen=True):
    files: list[SkillFile]
    # By path, what keeps each of the others from being read.
    unread: dict[str, tuple[Obstacle, ...]]


@value
def read_batch(analysis: Analysis, number: str) -> Batch:
    return SkillFiles(analysis).read_all(batch_of(analysis, int(number)))


class SkillFiles:
    def __init__(self, analysis: Analysis) -> None:
        self._analysis = analysis
        self.table = analysis.settings.host_table
        self.places = Places(analysis)
        self._chosen: tuple[str, ...] = analysis.settings.hosts or analysis.config.hosts
        self._defaults: tuple[str, ...] = analysis.config.skill_files.default_hosts
        self._marks = {name: host.marked_by for name, host in self.table.hosts.items() if host.marked_by}
        self._dialects = {
            name: Dialect(host.parser, host.header_end) for name, host in self.table.hosts.items()
        }

    @property
    def paths(self) -> list[str]:
        return skill_paths(self._analysis)

    def read_all(self, paths: Iterable[str], hosts: Sequence[str] = ()) -> Batch:
        batch = Batch([], {})
        for path in paths:
            try:
                batch.files.append(self.read(path, hosts))
            except Unknown as unknown:
                batch.unread[path] = unknown.obstacles
        return batch

    def read(self, path: str, hosts: Sequence[str] = ()) -> SkillFile:
        """The file as the given hosts read it, or else as its own do."""
        placement, plugin = self.places.placement(path), self.places.plugin(path)
        versions = self._versions(path)
        asking = self._asked_for(path)
        is_unread = placement and placement.folder.in_unity_project and versions.get(placement.host) == ""
        if is_unread and not asking:
            placement = None  # the project does not install the host
        audience = self._audience(tuple(hosts), placement, plugin, asking)
        if is_unread and not audience.named:
            audience = replace(audience, is_only_stored=True)
        header = self._header(path, audience.hosts)
        folder_name = path.rpartition("/")[0].rpartition("/")[2] or self._analysis.snapshot.root.name
        installed = {name: version for name, version in versions.items() if _release(version)}
        return SkillFile(path, folder_name, header, audience, placement, plugin, installed)

    def _header(self, path: str, hosts: Sequence[str]) -> Header:
        return self._analysis.read(readers.HEADER, path, {name: self._dialects[name] for name in hosts})

    def _audience(
        self,
        hosts: tuple[str, ...],
        placement: Placement | None,
        plugin: Plugin | None,
        asking: tuple[str, ...],
    ) -> Audience:
        if hosts or self._chosen:
            return Audience(hosts or self._chosen)
        if placement:
            return Audience((placement.host,), placement.folder.also_read_by)
        if plugin:
            return Audience(plugin.hosts, asking)
        if asking:
            return Audience(asking)
        return Audience((), self._defaults or tuple(self.table.hosts))

    def _asked_for(self, path: str) -> tuple[str, ...]:
        """The hosts whose own fields the header has."""
        data = self._analysis.content(path)
        asking = []
        for name, marks in self._marks.items():
            keys = [key for key in marks if holds(data, key.encode())]
            if keys and any(map(self._header(path, [name]).readings[0].field, keys)):
                asking.append(name)
        return tuple(asking)

    def _versions(self, path: str) -> dict[str, str]:
        """Empty for a host that the project is known not to install."""
        project = UnityProjects(self._analysis).around(path)
        packages = project.packages if project else None
        if packages is None:
            return {}
        hosts = {name: host.package for name, host in self.table.hosts.items() if host.package}
        return {
            name: packages[package].version if package in packages else "" for name, package in hosts.items()
        }
