"""The skill folders that the manifests of plugins and marketplaces list."""

from collections.abc import Iterator
from typing import Any

from skillcheck.analysis.core import Analysis, value
from skillcheck.analysis.files import inside
from skillcheck.analysis.skills.places import Places
from skillcheck.model.data import Data


class Listed(Data, frozen=True):
    manifest: str
    host: str
    written: str
    # The plugin's root, at which the path starts, and where it leads.
    root: str
    path: str


@value
def listed_skills(analysis: Analysis) -> list[Listed]:
    places = Places(analysis)
    found: list[Listed] = []
    for plugin in places.plugins.values():
        for host in plugin.hosts:
            manifest = places.manifest(plugin, host)
            found += _listed(manifest, host, plugin.folder, analysis.files.json(manifest) or {})
            market = places.manifest(plugin, host, "marketplace.json")
            for root, entry in _local_plugins(plugin.folder, analysis.files.json(market) or {}):
                found += _listed(market, host, root, entry)
    return found


def _local_plugins(folder: str, market: dict[str, Any]) -> Iterator[tuple[str, dict[str, Any]]]:
    metadata, entries = market.get("metadata"), market.get("plugins")
    common = str(metadata.get("pluginRoot", "")) if isinstance(metadata, dict) else ""
    for entry in entries if isinstance(entries, list) else ():
        source = entry.get("source") if isinstance(entry, dict) else None
        if isinstance(source, str) and ":" not in source:
            yield inside(folder, "" if source.startswith(".") else common, source), entry


def _listed(manifest: str, host: str, root: str, entry: dict[str, Any]) -> Iterator[Listed]:
    skills = entry.get("skills")
    for written in skills if isinstance(skills, list) else [skills]:
        if isinstance(written, str):
            yield Listed(manifest, host, written, root, inside(root, written))
