"""The traits of a header that show in its YAML nodes."""

import re
from collections.abc import Iterator
from typing import Any

import yaml

from skillcheck.model.names import nearest
from skillcheck.readers.frontmatter import fallback, repair
from skillcheck.readers.frontmatter.model import OWN_KEYS, Correction, Field, Reading, Trait
from skillcheck.readers.frontmatter.quoting import plain_type, quoted, scalar
from skillcheck.readers.yaml_nodes import BadYaml, compose

# YAML 1.1, and so PyYAML, breaks lines at these. The hosts do not.
_OLD_LINE_BREAKS = re.compile("[\x85\u2028\u2029]")
# `007` and `1.10`
_CHANGES_AS_A_NUMBER = re.compile(r"^0\d|\.\d*0$")


def read(header: str, first_line: int) -> Reading:
    header = as_typed = _OLD_LINE_BREAKS.sub("?", header)
    traits: list[Trait] = []
    root = _mapping(header)
    if root is None:
        header, traits = repair.mend(header, first_line)
        root = _mapping(header)
    if root is None:
        help = "write each field as `key: value`"
        return Reading(
            (*traits,) or (Trait("invalid-yaml", first_line, "the header is not valid YAML", help),)
        )
    reader = _Reader(header, first_line)
    fields = tuple(reader.field(key, value) for key, value in root.value)
    traits += reader.style_traits(root, set(), "")
    traits += reader.value_traits(root, fields)
    traits += fallback.misreadings(as_typed, traits)
    traits += absent(fields, first_line - 1)
    return Reading(tuple(traits), fields)


def absent(fields: tuple[Field, ...], line: int) -> Iterator[Trait]:
    keys = [field.key for field in fields]
    for key in OWN_KEYS:
        if key not in keys:
            close = nearest(key, keys, cutoff=0.75)
            help = f"did you mean `{key}` for `{close}`?" if close else f"add `{key}:` to the header"
            yield Trait(f"no-{key}", line, f"the header has no `{key}`", help, key=key)


def _mapping(header: str) -> yaml.MappingNode | None:
    try:
        node = compose(header) or yaml.MappingNode("", [])
    except BadYaml:
        return None
    return node if isinstance(node, yaml.MappingNode) else None


class _Reader:
    def __init__(self, header: str, first_line: int) -> None:
        self.lines = [*header.split("\n"), ""]
        self.first_line = first_line
        self.may_mark_scalars = any(mark in header for mark in "\t&!")

    def line(self, node: yaml.Node) -> int:
        return self.first_line + int(node.start_mark.line)

    def field(self, key: yaml.Node, value: yaml.Node) -> Field:
        start, end = value.start_mark, value.end_mark
        # A block's end mark is at the start of whatever follows it.
        last = max(end.line - (end.column == 0), key.start_mark.line)
        while last > key.start_mark.line and not self.lines[last].strip():
            last -= 1
        kind: Any = "list" if isinstance(value, yaml.SequenceNode) else "map"
        if is_scalar := isinstance(value, yaml.ScalarNode):
            kind = "string" if value.style else plain_type(value.value)
        name = key.value if isinstance(key.value, str) else ""
        typed = kind != "string" and self.lines[start.line][start.column : end.column]
        as_text = quoted(typed) if typed else ""
        return Field(
            name, self.line(key), self.first_line + last, kind, value.value if is_scalar else "", as_text
        )

    def style_traits(self, node: yaml.Node, seen: set[int], key: str) -> Iterator[Trait]:
        if id(node) in seen or node.start_mark is None:
            return
        seen.add(id(node))
        line, column = self.line(node), node.start_mark.column
        source = self.lines[node.start_mark.line]
        if source.startswith(("&", "!"), column):
            yield Trait(
                "anchor", line, "a value has a YAML anchor or tag", "write it out, in quotes", key=key
            )
        if isinstance(node, yaml.ScalarNode):
            if not node.style and "\t" in source[max(column - 1, 0) :].rstrip():
                yield Trait(
                    "tab", line, "an unquoted value has a tab in or before it", "use a space", key=key
                )
        elif getattr(node, "flow_style", False):
            fix = None if key in (*OWN_KEYS, "argument-hint") else self._as_block(node)
            yield Trait(
                "flow", line, f"`{key}` is written in flow style", "write one item on each line", fix, key
            )
        elif isinstance(node, yaml.MappingNode):
            yield from self._traits_of_pairs(node, seen, key)
        else:
            for item in node.value:
                yield from self.style_traits(item, seen, key)

    def _traits_of_pairs(self, node: yaml.MappingNode, seen: set[int], key: str) -> Iterator[Trait]:
        names = set()
        for name, value in node.value:
            text = name.value if isinstance(name, yaml.ScalarNode) else ""
            if text in names:
                is_read_by_hosts = not key and text in (*OWN_KEYS, "metadata")
                kind = f"repeated-{text}" if is_read_by_hosts else "repeated-key"
                yield Trait(kind, self.line(name), f"`{text}` is given twice", "keep one of them", key=text)
            names.add(text)
            if self.may_mark_scalars or not isinstance(value, yaml.ScalarNode):
                yield from self.style_traits(value, seen, text or key)

    def _as_block(self, node: yaml.Node) -> Correction | None:
        source = self.lines[node.start_mark.line]
        lead = source[: node.start_mark.column].rstrip()
        after = self.lines[node.end_mark.line][node.end_mark.column :]
        is_list = isinstance(node, yaml.SequenceNode)
        groups = [(each,) for each in node.value] if is_list else node.value
        is_flat = all(isinstance(each, yaml.ScalarNode) for group in groups for each in group)
        inside = self.lines[node.start_mark.line : node.end_mark.line]
        if not groups or not is_flat or after.strip() or any("#" in each for each in inside):
            return None
        if not (key := re.fullmatch(r"( *)[\w.-]+:", lead)):
            return None
        items = (": ".join(_rewritten(each) for each in group) for group in groups)
        text = "".join(f"\n{key[1]}  {'- ' * is_list}{item}" for item in items)
        return Correction(self.line(node), self.first_line + node.end_mark.line, lead + text)

    def value_traits(self, root: yaml.MappingNode, fields: tuple[Field, ...]) -> Iterator[Trait]:
        for field, (_, node) in zip(fields, root.value, strict=True):
            if field.key == "metadata" and field.type not in ("map", "null"):
                message = f"`metadata` is a {field.type}, not a map"
                yield Trait(
                    "metadata-not-a-map",
                    field.line,
                    message,
                    "put `key: value` lines under it",
                    key=field.key,
                )
            elif field.key in OWN_KEYS and (trait := _not_text(field)):
                yield trait
            elif field.key == "description" and not node.style:
                yield from self._cut_by_hash(field, node)

    def _cut_by_hash(self, field: Field, node: yaml.Node) -> Iterator[Trait]:
        rest = self.lines[node.end_mark.line][node.end_mark.column :].strip()
        # `Done. # note` is a comment on purpose; `#ff8800` and `the # of` are not.
        if rest.startswith("#") and (rest[1:2].strip() or field.text[-1] not in ".!?。)"):
            fix = Correction(field.line, field.last_line, f"description: {scalar(f'{field.text} {rest}')}")
            message = "` #` starts a comment, which cuts the description short"
            yield Trait("hash", field.last_line, message, "put the value in quotes", fix, field.key)


def _not_text(field: Field) -> Trait | None:
    key, line = field.key, field.line
    in_quotes = Correction(line, line, f"{key}: {field.as_text}") if line == field.last_line else None
    if field.type in ("list", "map"):
        return Trait(
            "collection-for-text",
            line,
            f"`{key}` is a {field.type}, not text",
            "put it in quotes",
            in_quotes,
            key,
        )
    if not field.text.strip():
        kind = "null" if field.type == "null" else "empty"
        return Trait(f"{kind}-{key}", line, f"`{key}` is empty", "write one", key=key)
    if field.type == "null":
        return Trait(f"word-null-{key}", line, f"`{field.text}` is YAML for no {key}", "write one", key=key)
    if field.type == "number" and _CHANGES_AS_A_NUMBER.search(field.text):
        return Trait("number", line, f"`{key}` is read as a number", "put it in quotes", in_quotes, key)
    return None


def _rewritten(node: yaml.ScalarNode) -> str:
    text: str = node.value
    return scalar(text) if node.style else text
