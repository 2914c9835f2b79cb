"""Reads configuration against the schema, so that each mistake is named with its line."""

import re
from functools import cache
from typing import Any, Literal, NewType, get_args, get_origin

import msgspec
import yaml

from skillcheck.former.errors import Unreadable
from skillcheck.former.readers.yaml_nodes import BadYaml, compose, line_of
from skillcheck.former.schema import Config, Counts, Entry, HostTable, Regex, Section
from skillcheck.former.text import decode, nearest

Names = dict[str, list[str]]

_BOOLEANS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_NOUNS = {"RuleId": "rule", "HostId": "host", "PresetId": "preset"}


def read_config(data: bytes, names: Names) -> dict[str, Any]:
    try:
        node = compose(decode(data))
    except BadYaml as error:
        raise Unreadable(f"invalid YAML: {error.reason}", error.line) from None
    return _section(node, Config, names) if node else {}


def read_host_table(data: bytes, _: None) -> HostTable:
    node = compose(decode(data))
    assert node
    return msgspec.convert(_section(node, HostTable, {}), HostTable)


def _value(node: yaml.Node, kind: Any, names: Names, key: str) -> Any:
    origin, arguments = get_origin(kind), get_args(kind)
    if origin is tuple:
        items = node.value if isinstance(node, yaml.SequenceNode) else [] if _is_empty(node) else [node]
        return [_value(item, arguments[0], names, key) for item in items]
    if origin is dict:
        return {
            _value(name, arguments[0], names, key): _value(value, arguments[1], names, name.value)
            for name, value in _pairs(node, key)
        }
    if isinstance(kind, type) and issubclass(kind, Section):
        return _section(node, kind, names, key)
    if not isinstance(node, yaml.ScalarNode):
        hint = "; put it in quotes" if getattr(node, "flow_style", False) else ""
        raise Unreadable(f"`{key}` takes a single value here{hint}", line_of(node))
    return _scalar(node, kind, names, key)


def _scalar(node: yaml.ScalarNode, kind: Any, names: Names, key: str) -> Any:
    text: str = node.value
    if kind is bool:
        return _BOOLEANS[_choice(node, [*_BOOLEANS], f"value for `{key}`")]
    if kind is int:
        if not re.fullmatch(r"[0-9][0-9_,]{0,15}", text):
            raise Unreadable(f"`{key}` takes a whole number, not `{text}`", line_of(node))
        return int(re.sub("[_,]", "", text))
    if get_origin(kind) is Literal:
        return _choice(node, [*get_args(kind)], f"value for `{key}`")
    if kind is Regex:
        try:
            re.compile(text)
        except re.error as error:
            raise Unreadable(f"`{key}` is not a regular expression: {error}", line_of(node)) from None
    elif isinstance(kind, NewType):
        return _choice(node, names[kind.__name__], _NOUNS[kind.__name__])
    return text


def _section(node: yaml.Node, kind: type[Section], names: Names, key: str = "the file") -> dict[str, Any]:
    fields = _fields(kind)
    section: dict[str, Any] = {"line": line_of(node)} if issubclass(kind, Entry) else {}
    for name, value in _pairs(node, key):
        known = _choice(name, [*fields], "key")
        section[known] = _value(value, fields[known].type, names, known)
    for field in fields.values():
        if field.required and field.name not in section:
            raise Unreadable(f"an entry of `{key}` needs `{field.name}`", line_of(node))
    if kind is Counts and not (section.get("text") or section.get("any_of")):
        raise Unreadable(f"an entry of `{key}` needs `text` or `any_of`", line_of(node))
    return section


@cache
def _fields(kind: type[Section]) -> dict[str, msgspec.structs.FieldInfo]:
    return {field.name: field for field in msgspec.structs.fields(kind) if field.name != "line"}


def _pairs(node: yaml.Node, key: str) -> list[tuple[yaml.ScalarNode, yaml.Node]]:
    if _is_empty(node):
        return []
    if not isinstance(node, yaml.MappingNode):
        raise Unreadable(f"{key} must hold `key: value` lines", line_of(node))
    seen = set()
    for name, _ in node.value:
        if not isinstance(name, yaml.ScalarNode):
            raise Unreadable("a value that starts with `{` must be in quotes", line_of(name))
        if name.value.lower() in seen:
            raise Unreadable(f"`{name.value}` is given twice", line_of(name))
        seen.add(name.value.lower())
    return list(node.value)


def _is_empty(node: yaml.Node) -> bool:
    return isinstance(node, yaml.ScalarNode) and not node.style and node.value in ("", "~", "null")


def _choice(node: yaml.ScalarNode, known: list[str], noun: str) -> str:
    word: str = node.value
    if match := next((each for each in known if each.lower() == word.lower()), None):
        return match
    hint = f"did you mean `{nearest(word, known, cutoff=0)}`?"
    raise Unreadable(f"unknown {noun} `{word}`; {hint}", line_of(node))
