"""Reads configuration against the schema, so that each mistake is named with its line."""

import re
from functools import cache
from typing import Any, Literal, NewType, get_args, get_origin

import msgspec
import yaml

from skillcheck.config.hosts import HostTable
from skillcheck.config.migrations import RETIRED_KEYS
from skillcheck.config.schema import Config, Counts, Entry, Regex, Section, Source, Table
from skillcheck.model.errors import Unreadable
from skillcheck.model.names import nearest
from skillcheck.model.text import decode
from skillcheck.readers.yaml_nodes import BadYaml, compose, line_of

Names = dict[str, list[str]]

_BOOLEANS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_NOUNS = {"RuleId": "rule", "HostId": "host", "PresetId": "preset"}
_SET_BY_THE_READER = ("line", "lines")


def read_config(data: bytes, names: Names) -> dict[str, Any]:
    """`names` holds what each kind of id may be."""
    try:
        node = compose(decode(data, is_strict=True))
    except BadYaml as error:
        raise Unreadable(f"invalid YAML: {error.reason}", error.line) from None
    reader = _Reader(names)
    return reader.section(node, Config, "") | {"lines": reader.lines} if node else {}


def read_host_table(data: bytes, _: None) -> HostTable:
    node = compose(decode(data, is_strict=True))
    assert node
    return msgspec.convert(_Reader({}).section(node, HostTable, ""), HostTable)


class _Reader:
    """Each method takes the dotted key of what it reads."""

    def __init__(self, names: Names) -> None:
        self._names = names
        self.lines: dict[str, int] = {}

    def section(self, node: yaml.Node, kind: type[Section], key: str) -> dict[str, Any]:
        fields = _fields(kind)
        section: dict[str, Any] = {"line": line_of(node)} if issubclass(kind, Entry) else {}
        for name, value in _pairs(node, key or "the file"):
            if f"{key}.{name.value}".lower() in RETIRED_KEYS:
                continue
            known = _choice(name, [*fields], "key")
            inner = f"{key}.{known}".removeprefix(".")
            self.lines.setdefault(inner, line_of(name))
            section[known] = self._value(value, fields[known].type, inner)
        if lacking := _lacking(kind, section, key):
            raise Unreadable(f"an entry of `{key}` needs {lacking}", line_of(node))
        return section

    def _value(self, node: yaml.Node, kind: Any, key: str) -> Any:
        origin, arguments = get_origin(kind), get_args(kind)
        if type(None) in arguments:
            return self._value(node, arguments[0], key)
        if origin is tuple:
            return [self._value(item, arguments[0], key) for item in _items(node)]
        if origin is dict:
            return {
                self._value(name, arguments[0], key): self._named(name, value, arguments[1], key)
                for name, value in _pairs(node, key)
            }
        if isinstance(kind, type) and issubclass(kind, Section):
            return self.section(node, kind, key)
        last = key.rpartition(".")[2]
        if not isinstance(node, yaml.ScalarNode):
            hint = "; put it in quotes" if getattr(node, "flow_style", False) else ""
            raise Unreadable(f"`{last}` takes a single value here{hint}", line_of(node))
        return _scalar(node, kind, self._names, last)

    def _named(self, name: yaml.ScalarNode, value: yaml.Node, kind: Any, key: str) -> Any:
        self.lines[f"{key}.{name.value}"] = line_of(name)
        return self._value(value, kind, f"{key}.{name.value}")


def _items(node: yaml.Node) -> list[yaml.Node]:
    """Wherever a list is expected, a single value will do."""
    if isinstance(node, yaml.SequenceNode):
        return list(node.value)
    return [] if _is_empty(node) else [node]


def _lacking(kind: type[Section], section: dict[str, Any], key: str) -> str:
    for field in _fields(kind).values():
        if field.required and section.get(field.name) in (None, [], ""):
            return f"`{field.name}`"
    if kind is Counts and not (section.get("text") or section.get("any_of")):
        return "`text` or `any_of`"
    if kind is Table and len(section["header"]) < 2:
        return "a `header` of two titles: that of the labels, and that of the counts"
    if kind is Source and key == "sources" and section.keys().isdisjoint(("attribute", "base", "provider")):
        return "`attribute`, `base` or `provider`"
    return ""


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


@cache
def _fields(kind: type[Section]) -> dict[str, msgspec.structs.FieldInfo]:
    return {
        field.name: field for field in msgspec.structs.fields(kind) if field.name not in _SET_BY_THE_READER
    }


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
