"""A skill as plain data, for templates and for `inventory --format json`."""

import math
from typing import Any

from skillcheck.former.project.code import words_of
from skillcheck.former.project.inventory import Skill
from skillcheck.former.readers.csharp.model import Value


def described(skill: Skill) -> dict[str, Any]:
    declaration = skill.declaration
    named = {key: value for key, value in declaration.arguments.items() if not key.isdigit()}
    return {
        "name": skill.name,
        "category": skill.category,
        "description": skill.description,
        "path": skill.path,
        "line": declaration.line,
        "member": f"{declaration.owner}.{declaration.member}",
        "condition": declaration.condition or None,
        "properties": {key: _plain(skill.resolve(value)) for key, value in named.items()},
        "parameters": [
            {
                "name": each.name,
                "type": each.type,
                "default": each.written,
                "default_value": each.default and _plain(skill.resolve(each.default)),
            }
            for each in declaration.parameters
        ],
    }


def _plain(value: Value) -> object:
    if value.kind == "list":
        return [_plain(part) for part in value.parts]
    if value.kind == "bool":
        return value.text == "true"
    if value.kind == "number" and math.isfinite(number := float(value.text)):
        return int(value.text) if value.text.lstrip("-").isdigit() else number
    return next(iter(words_of(value)), None)
