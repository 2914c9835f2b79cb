"""What Gemini CLI's line reader makes of a header, once its YAML parser has given up."""

import re
from collections.abc import Iterator

from skillcheck.readers.frontmatter.model import Trait

_STOPS_THE_PARSER = ("invalid-yaml", "unquoted", "tab-indent", "indicator", "unprintable", "repeated-key")
_OWN_KEY = re.compile(r"(\s*)(name|description):\s*(.*)")


def misreadings(header: str, traits: list[Trait]) -> list[Trait]:
    """Each stands at the fault in the YAML and carries its correction, since that cures both."""
    cause = next((trait for trait in traits if trait.id in _STOPS_THE_PARSER), None)
    if cause is None:
        return []
    return [
        Trait(
            trait,
            cause.line,
            f"{cause.message}, and a line reader then {effect}",
            cause.help,
            cause.fix,
            cause.key,
        )
        for trait, effect in _effects(header)
    ]


def _effects(header: str) -> Iterator[tuple[str, str]]:
    for line in header.split("\n"):
        match = _OWN_KEY.match(line)
        if not match:
            continue
        indent, key, value = match.groups()
        if key == "name" and indent:
            yield "fallback-name", "takes a nested `name:` for the skill's"
        elif key == "name" and value.startswith(("'", '"')):
            yield "fallback-name", "keeps the quotes of the name"
        elif key == "description" and value.startswith(("|", ">")):
            yield "fallback-description", "reads only the description's indicator and first paragraph"
