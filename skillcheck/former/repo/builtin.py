"""The presets and templates that ship with skillcheck."""

from pathlib import Path

_PACKAGE = Path(__file__).parent.parent
# A wheel holds them inside the package, a checkout beside it.
_HOME = _PACKAGE if (_PACKAGE / "rules").is_dir() else _PACKAGE.parent


def rule_files() -> dict[str, bytes]:
    return {path.stem: path.read_bytes() for path in sorted((_HOME / "rules").glob("*.yaml"))}


def templates() -> dict[str, str]:
    return {
        path.name: path.read_text(encoding="utf-8") for path in sorted((_HOME / "templates").glob("*.j2"))
    }
