"""A JSON schema that a member spells out, in a string or as an anonymous object, as its variables."""

import json
from typing import Any

import msgspec
from tree_sitter import Node

from skillcheck.model.tools import Value
from skillcheck.readers.csharp.model import Variable
from skillcheck.readers.csharp.parsing import File, operands
from skillcheck.readers.csharp.values import anonymous_members, value_of

# With one of these, `properties` is not all that a call may hold.
_OPEN_ENDED = frozenset(("oneOf", "anyOf", "allOf", "$ref", "patternProperties"))
_WRAPPERS = ("arrow_expression_clause", "parenthesized_expression", "cast_expression", "argument")
_HANDS_ON = ("RootElement", "Clone", "AsObject")


def variables_in(file: File, code: Node) -> tuple[Variable, ...] | None:
    """None unless the code is one such schema and nothing else."""
    schema = _as_data(file, _unwrapped(file, code))
    if isinstance(schema, str):
        schema = _parsed(schema)
    if not isinstance(schema, dict) or not _OPEN_ENDED.isdisjoint(schema):
        return None
    properties = schema.get("properties")
    if not isinstance(properties, dict) or schema.get("additionalProperties") is True:
        return None
    required = _words(schema.get("required"))
    return tuple(
        _variable(name, said if isinstance(said, dict) else {}, file.position(code), name in required)
        for name, said in properties.items()
    )


def _unwrapped(file: File, node: Node) -> Node:
    """The text in `JsonDocument.Parse(text).RootElement`, or in any other call that only converts it."""
    if node.type in _WRAPPERS:
        return _unwrapped(file, operands(node)[-1])
    if node.type == "postfix_unary_expression":
        return _unwrapped(file, operands(node)[0])
    if node.type == "member_access_expression" and file.name(node) in _HANDS_ON:
        return _unwrapped(file, operands(node)[0])
    if node.type != "invocation_expression":
        return node
    callee, arguments = operands(node)
    if not operands(arguments):
        return _unwrapped(file, callee)
    is_conversion = any(verb in file.text(callee).lower() for verb in ("parse", "serialize", "fromobject"))
    return _unwrapped(file, operands(arguments)[0]) if is_conversion else node


def _as_data(file: File, node: Node) -> object:
    """None for whatever is computed."""
    if node.type == "anonymous_object_creation_expression":
        return {name: _as_data(file, value) for name, value in anonymous_members(file, node).items()}
    return _plain(value_of(file, node))


def _plain(value: Value) -> object:
    if value.kind == "list":
        return [_plain(part) for part in value.parts]
    if value.kind == "join" and all(part.kind == "string" for part in value.parts):
        return "".join(part.text for part in value.parts)
    if value.kind in ("bool", "number"):
        return _parsed(value.text)
    return value.text if value.kind == "string" else None


def _parsed(text: str) -> object:
    try:
        return msgspec.json.decode(text)
    except msgspec.DecodeError:
        return None


def _words(listed: object) -> tuple[str, ...]:
    """Empty unless all of them are in sight."""
    if isinstance(listed, list) and all(isinstance(each, str) for each in listed):
        return tuple(listed)
    return ()


def _variable(name: str, said: dict[str, Any], position: tuple[int, int], is_required: bool) -> Variable:
    kind, description = said.get("type"), said.get("description")
    default = _default(said.get("default"))
    return Variable(
        name,
        kind if isinstance(kind, str) else "object",
        *position,
        "property",
        json.dumps(said["default"], ensure_ascii=False) if default else None,
        default,
        summary=description if isinstance(description, str) else "",
        is_required=is_required,
        values=_words(said.get("enum")),
        fields=_fields(said),
    )


def _default(given: object) -> Value | None:
    if isinstance(given, bool):
        return Value("bool", json.dumps(given))
    if isinstance(given, int | float):
        return Value("number", json.dumps(given))
    return Value("string", given) if isinstance(given, str) else None


def _fields(said: object) -> tuple[str, ...]:
    """Those of an object, or of the items of an array."""
    if not isinstance(said, dict):
        return ()
    properties = said.get("properties")
    return tuple(properties) if isinstance(properties, dict) else _fields(said.get("items"))
