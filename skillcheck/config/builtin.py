"""The data that ships with skillcheck: rules/ and templates/."""

from functools import cache
from pathlib import Path

PACKAGE = Path(__file__).parent.parent
# A wheel holds them inside the package, a checkout beside it.
_HOME = PACKAGE if (PACKAGE / "rules").is_dir() else PACKAGE.parent
RULES = _HOME / "rules"
TEMPLATES = _HOME / "templates"


def rule_files() -> dict[str, bytes]:
    return {path.stem: path.read_bytes() for path in sorted(RULES.glob("*.yaml"))}


@cache
def templates() -> dict[str, str]:
    return {path.name: path.read_text(encoding="utf-8") for path in sorted(TEMPLATES.glob("*.j2"))}
