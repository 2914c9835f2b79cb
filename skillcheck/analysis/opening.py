"""Opens a path as an Analysis: finds its root, its configuration and the presets that apply."""

import os
from collections.abc import Collection, Sequence
from contextlib import suppress
from pathlib import Path

from skillcheck import readers
from skillcheck.analysis import facts
from skillcheck.analysis.cache import Cache
from skillcheck.analysis.core import Analysis, Settings, value
from skillcheck.analysis.file_list import excluded
from skillcheck.config import builtin, presets
from skillcheck.config.presets import Layer
from skillcheck.config.schema import Config
from skillcheck.model.errors import Refusal, Unreadable
from skillcheck.model.names import nearest
from skillcheck.readers.csharp import attributes
from skillcheck.snapshot import Snapshot, globs
from skillcheck.snapshot.disk import Disk
from skillcheck.snapshot.roots import CONFIG_FILE, config_in, find_root, nested_root

_MISNAMED_CONFIGS = (".skillcheck.yml", "skillcheck.yaml", "skillcheck.yml")


class Opener:
    """Holds what is the same for every repository."""

    def __init__(self, rule_ids: Collection[str], *, use_cache: bool = True) -> None:
        self._use_cache = use_cache
        cache = self._cache = Cache("presets" if use_cache else None)
        files = builtin.rule_files()
        self._host_table = facts.from_bytes(cache, readers.HOST_TABLE, files.pop("hosts"), None)
        self._names = {"RuleId": sorted(rule_ids), "HostId": [*self._host_table.hosts], "PresetId": [*files]}
        self._presets = {
            name: presets.as_preset(facts.from_bytes(cache, readers.CONFIG, data, self._names))
            for name, data in files.items()
        }
        cache.save()

    def root_of(self, path: Path) -> Path:
        """A folder that the configuration above it excludes is a repository of its own."""
        layouts = [*presets.marks(self._presets, "folder").values()]
        root = find_root(path, layouts)
        folders = [each for each in (path, *path.parents) if root in each.parents and each.is_dir()]
        if folders and (patterns := self._excluded_by(root)):
            inside = [
                each for each in folders if excluded([f"{each.relative_to(root).as_posix()}/"], patterns)
            ]
            return nested_root(inside, layouts) if inside else root
        return root

    def _excluded_by(self, root: Path) -> list[str]:
        """Whatever is wrong with the file is reported once the root is open."""
        with suppress(OSError, Unreadable):
            data = config_in(root)
            return list(facts.from_bytes(self._cache, readers.CONFIG, data, self._names).get("exclude", ()))
        return []

    def cache_of(self, root: Path) -> Cache:
        return Cache(str(root) if self._use_cache else None)

    def open(self, path: Path, *, hosts: Sequence[str] = (), tracked: bool = False) -> Analysis:
        hosts = [known(name, self._host_table.hosts, "host") for name in hosts]
        if not os.path.exists(path):
            raise Refusal(f"{path} does not exist")
        # A link to a file is judged where it stands.
        path = path.resolve() if path.is_dir() else path.parent.resolve() / path.name
        if path.suffix.lower() == ".unitypackage" and path.is_file():
            from skillcheck.snapshot.archive import Archive

            return self.analyse(Archive(path), self.cache_of(path), "", hosts)
        root = self.root_of(path)
        scope = "" if path == root else path.relative_to(root).as_posix()
        return self.analyse(Disk(root, scope, tracked=tracked), self.cache_of(root), scope, hosts)

    def analyse(
        self, snapshot: Snapshot, cache: Cache, scope: str = "", hosts: Sequence[str] = ()
    ) -> Analysis:
        own = self._own_layer(snapshot, cache)
        detected = [] if "extends" in own else self._detected(snapshot, cache, own)
        config = presets.merged(self._presets, detected, own)
        return Analysis(snapshot, Settings(config, self._host_table, scope, tuple(hosts)), cache)

    def _own_layer(self, snapshot: Snapshot, cache: Cache) -> Layer:
        if CONFIG_FILE not in snapshot.paths:
            for name in _MISNAMED_CONFIGS:
                if name in snapshot.paths:
                    raise Refusal(f"the configuration is read from {CONFIG_FILE}; rename {name}")
            return {}
        try:
            return facts.from_bytes(cache, readers.CONFIG, snapshot.read(CONFIG_FILE), self._names)
        except Unreadable as error:
            raise Refusal(f"{CONFIG_FILE}:{error.line}: {error.reason}") from None

    def _detected(self, snapshot: Snapshot, cache: Cache, own: Layer) -> list[str]:
        folders = presets.marks(self._presets, "folder")
        if by_layout := [
            name for name in folders if globs.any_starts_with(snapshot.paths, f"{folders[name]}/")
        ]:
            return by_layout
        marks = presets.marks(self._presets, "attribute")
        if named := own.get("source", {}).get("attribute"):
            return [name for name in marks if marks[name] in map(attributes.plain_attribute, named)]
        unconfigured = Config(exclude=tuple(own.get("exclude", ())))
        analysis = Analysis(snapshot, Settings(unconfigured, self._host_table), cache)
        return [name for name in marks if is_used(analysis, marks[name])]


@value
def is_used(analysis: Analysis, attribute: str) -> bool:
    sources = analysis.files.readable(analysis.files.glob(["**/*.cs"]))
    return any(attributes.uses(data, attribute) for _, data in sources)


def known(name: str, names: Collection[str], noun: str) -> str:
    if name.lower() not in names:
        raise Refusal(f"there is no {noun} `{name}`; did you mean `{nearest(name, names, cutoff=0)}`?")
    return name.lower()
