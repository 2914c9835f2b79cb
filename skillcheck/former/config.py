"""Presets and `.skillcheck.yaml`, merged into one Config."""

from collections.abc import Collection
from typing import Any

import msgspec

from skillcheck.former import readers
from skillcheck.former.cache import Cache
from skillcheck.former.errors import Refusal, Unreadable
from skillcheck.former.facts import Facts, read_cached
from skillcheck.former.readers.csharp.attributes import may_use, plain_attribute
from skillcheck.former.readers.csharp.model import Wanted
from skillcheck.former.repo import builtin
from skillcheck.former.repo.listing import CONFIG_FILE
from skillcheck.former.schema import Config

Layer = dict[str, Any]

_ALWAYS = ("agent-skills", "unity-assistant")
_ADDED_TO = ("counts", "tables", "lists", "caps", "overrides", "exclude")


class Presets:
    def __init__(self, cache: Cache, rule_ids: Collection[str]) -> None:
        files = builtin.rule_files()
        self.hosts = read_cached(cache, readers.HOST_TABLE, files.pop("hosts"), None)
        self._names = {"RuleId": sorted(rule_ids), "HostId": [*self.hosts.hosts], "PresetId": [*files]}
        self._layers = {name: read_cached(cache, readers.CONFIG, files[name], self._names) for name in files}

    def layouts(self) -> dict[str, str]:
        """The folder that marks each preset's layout."""
        return self._marks("folder")

    def config_for(self, facts: Facts) -> Config:
        own = self._own_layer(facts)
        facts.repo.exclude(own.get("exclude", ()))
        merged: Layer = {}
        extends = own["extends"] if "extends" in own else self._detected(facts, own)
        for name in self._with_parents([*_ALWAYS, *extends]):
            merged = _merge(merged, self._layers[name])
        config = msgspec.convert(_merge(merged, own) | {"extends": extends}, Config)
        facts.repo.exclude(config.exclude)
        return config

    def _own_layer(self, facts: Facts) -> Layer:
        if not facts.repo.has_file(CONFIG_FILE):
            return {}
        layer = facts.one(readers.CONFIG, CONFIG_FILE, self._names)
        if layer is None:
            raise refusal_for(CONFIG_FILE, facts.unreadable[CONFIG_FILE])
        return layer

    def _marks(self, kind: str) -> dict[str, str]:
        marks = {name: layer.get("detect", {}).get(kind) for name, layer in self._layers.items()}
        return {name: mark for name, mark in marks.items() if mark}

    def _detected(self, facts: Facts, own: Layer) -> list[str]:
        by_layout = [name for name, folder in self.layouts().items() if facts.repo.has_folder(folder)]
        if by_layout:
            return by_layout
        named = own.get("source", {}).get("attribute")
        return [
            name
            for name, attribute in self._marks("attribute").items()
            if (attribute in map(plain_attribute, named) if named else _is_used(facts, attribute))
        ]

    def _with_parents(self, names: list[str]) -> list[str]:
        lines = ([*self._with_parents(self._layers[name].get("extends", [])), name] for name in names)
        return list(dict.fromkeys(name for line in lines for name in line))


def refusal_for(path: str, error: Unreadable) -> Refusal:
    return Refusal(f"{path}:{error.line}: {error.reason}")


def _is_used(facts: Facts, attribute: str) -> bool:
    for path in facts.repo.glob(["**/*.cs"]):
        if may_use(facts.content(path) or b"", [attribute]):
            source = facts.one(readers.SOURCE, path, Wanted((attribute,)))
            if source is None or source.declarations or source.syntax_error:
                return True
    return False


def _merge(base: Layer, top: Layer, *, outermost: bool = True) -> Layer:
    merged = dict(base)
    for key, value in top.items():
        if isinstance(value, dict):
            merged[key] = _merge(base.get(key, {}), value, outermost=False)
        elif outermost and key in _ADDED_TO:
            merged[key] = [*base.get(key, ()), *value]
        else:
            merged[key] = value
    return merged
