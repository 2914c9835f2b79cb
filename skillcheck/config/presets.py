"""Presets and `.skillcheck.yaml`, merged into one Config."""

from typing import Any

import msgspec

from skillcheck.config.schema import Config
from skillcheck.model.errors import Refusal
from skillcheck.snapshot.roots import CONFIG_FILE

Layer = dict[str, Any]

_ALWAYS = ("agent-skills", "unity-assistant")
_ADDED_TO = ("counts", "tables", "lists", "caps", "overrides", "exclude", "expects", "sources")
# A setting of the first does nothing without one of the rest.
_NEEDS = {
    "optional.floors": ("optional.fixtures",),
    "optional.fixtures": ("optional.floors",),
    "optional.probe": ("optional.fixtures",),
    "threading.deny": ("threading.files",),
    "threading.allow": ("threading.files",),
    "symbols.known": ("symbols.files",),
    "version.file": ("version.text",),
    "version.text": ("version.file",),
    "modules.entries": ("modules.folder",),
    "modules.index": ("modules.folder",),
    "modules.registries": ("modules.registries.files",),
    "results.batch_call": ("results.batch_items",),
    "modes.unattended": ("modes.property",),
    "source": ("source.attribute", "source.base", "source.provider"),
}


def as_preset(layer: Layer) -> Layer:
    """Without its lines, which would be taken for lines of the repository's own file."""
    preset = {key: value for key, value in layer.items() if key != "lines"}
    for key in _ADDED_TO:
        if key in preset:
            preset[key] = [each | {"line": 0} if isinstance(each, dict) else each for each in preset[key]]
    return preset


def marks(presets: dict[str, Layer], kind: str) -> dict[str, str]:
    """The `folder` or the `attribute` by which each preset is detected."""
    found = {name: layer.get("detect", {}).get(kind) for name, layer in presets.items()}
    return {name: mark for name, mark in found.items() if mark}


def merged(presets: dict[str, Layer], detected: list[str], own: Layer) -> Config:
    extends = own.get("extends", detected)
    layer: Layer = {}
    for name in _with_parents(presets, [*_ALWAYS, *extends]):
        layer = _merge(layer, presets[name])
    layer = _merge(layer, own)
    # None says that no preset was named or found, which leaves the frameworks to be detected.
    layer["extends"] = own.get("extends", detected or None)
    config = msgspec.convert(layer, Config)
    _refuse_half_filled(config)
    return config


def setting(config: Config, key: str) -> Any:
    """The value of a dotted key."""
    value: Any = config
    for name in key.split("."):
        value = value[name] if isinstance(value, dict) else getattr(value, name)
    return value


def _with_parents(presets: dict[str, Layer], names: list[str]) -> list[str]:
    ordered: list[str] = []
    for name in names:
        ordered += [*_with_parents(presets, presets[name].get("extends", [])), name]
    return list(dict.fromkeys(ordered))


def _merge(base: Layer, top: Layer, *, outermost: bool = True) -> Layer:
    result = dict(base)
    for key, value in top.items():
        if isinstance(value, dict):
            result[key] = _merge(base.get(key, {}), value, outermost=False)
        elif outermost and key in _ADDED_TO:
            result[key] = [*base.get(key, ()), *value]
        else:
            result[key] = value
    return result


def _refuse_half_filled(config: Config) -> None:
    for key, partners in _NEEDS.items():
        if key not in config.lines or not setting(config, key):
            continue
        if key == "source" and _only_narrows_detection(config):
            continue
        if not any(setting(config, partner) or partner in config.lines for partner in partners):
            raise Refusal(f"{CONFIG_FILE}:{config.lines[key]}: `{key}` needs `{'` or `'.join(partners)}` too")


def _only_narrows_detection(config: Config) -> bool:
    own_keys = {key for key in config.lines if key.startswith("source.")}
    return own_keys <= {"source.files", "source.exclude", "source.category"}
