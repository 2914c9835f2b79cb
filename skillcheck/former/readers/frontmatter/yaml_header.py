"""The traits of a header that show in its YAML nodes."""

import re
from collections.abc import Iterator
from typing import Any

import yaml

from skillcheck.former.readers.frontmatter import repair
from skillcheck.former.readers.frontmatter.model import OWN_KEYS, Entry, Fix, Reading, Trait
from skillcheck.former.readers.frontmatter.quoting import plain_type, quoted, scalar
from skillcheck.former.readers.yaml_nodes import BadYaml, compose
from skillcheck.former.text import nearest

# YAML 1.1, and so PyYAML, breaks lines at these. The hosts do not.
_OLD_LINE_BREAKS = re.compile("[\x85\u2028\u2029]")


def read(header: str, first_line: int) -> Reading:
    header = _OLD_LINE_BREAKS.sub("?", header)
    traits: list[Trait] = []
    root = _mapping(header)
    if root is None:
        header, traits = repair.mend(header, first_line)
        root = _mapping(header)
    if root is None:
        cure = "write each field as `key: value`"
        return Reading(
            (*traits,) or (Trait("invalid-yaml", first_line, "the header is not valid YAML", cure),)
        )
    reader = _Reader(header, first_line)
    entries = tuple(reader.entry(key, value) for key, value in root.value)
    traits += reader.style_traits(root, set(), "")
    traits += reader.value_traits(root, entries)
    traits += absent(entries, first_line - 1)
    return Reading(tuple(traits), entries)


def absent(entries: tuple[Entry, ...], line: int) -> Iterator[Trait]:
    keys = [entry.key for entry in entries]
    for key in OWN_KEYS:
        if key not in keys:
            close = nearest(key, keys, cutoff=0.75)
            cure = f"did you mean `{key}` for `{close}`?" if close else f"add `{key}:` to the header"
            yield Trait(f"no-{key}", line, f"the header has no `{key}`", cure, key=key)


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

    def entry(self, key: yaml.Node, value: yaml.Node) -> Entry:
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
        return Entry(
            name, self.line(key), self.first_line + last, kind, value.value if is_scalar else "", as_text
        )

    def style_traits(self, node: yaml.Node, seen: set[int], key: str) -> Iterator[Trait]:
        if id(node) in seen or node.start_mark is None:
            return
        seen.add(id(node))
        source = self.lines[node.start_mark.line]
        column = node.start_mark.column
        if (
            isinstance(node, yaml.ScalarNode)
            and not node.style
            and "\t" in source[max(column - 1, 0) :].rstrip()
        ):
            yield Trait(
                "tab", self.line(node), "an unquoted value has a tab in or before it", "use a space", key=key
            )
        if source.startswith(("&", "!"), column):
            yield Trait(
                "anchor",
                self.line(node),
                "a value has a YAML anchor or tag",
                "write it out, in quotes",
                key=key,
            )
        if isinstance(node, yaml.ScalarNode):
            return
        if getattr(node, "flow_style", False):
            cure = "write one item on each line"
            fix = None if key in (*OWN_KEYS, "argument-hint") else self._as_block(node)
            yield Trait("flow", self.line(node), f"`{key}` is written in flow style", cure, fix, key)
            return
        names = set()
        for name, value in (
            node.value if isinstance(node, yaml.MappingNode) else [(None, each) for each in node.value]
        ):
            text = name.value if isinstance(name, yaml.ScalarNode) else None
            if name and text is not None and text in names:
                kind = f"repeated-{text}" if not key and text in (*OWN_KEYS, "metadata") else "repeated-key"
                yield Trait(kind, self.line(name), f"`{text}` is given twice", "keep one of them", key=text)
            names.add(text)
            if self.may_mark_scalars or not isinstance(value, yaml.ScalarNode):
                yield from self.style_traits(value, seen, text or key)

    def _as_block(self, node: yaml.Node) -> Fix | None:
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
        return Fix(self.line(node), self.first_line + node.end_mark.line, lead + text)

    def value_traits(self, root: yaml.MappingNode, entries: tuple[Entry, ...]) -> Iterator[Trait]:
        for entry, (_, node) in zip(entries, root.value, strict=True):
            key, line = entry.key, entry.line
            if key == "metadata" and entry.type not in ("map", "null"):
                cure = "put `key: value` lines under it"
                yield Trait(
                    "metadata-not-a-map", line, f"`metadata` is a {entry.type}, not a map", cure, key=key
                )
            if key not in OWN_KEYS:
                continue
            if entry.type in ("list", "map"):
                fix = Fix(line, line, f"{key}: {entry.as_text}") if line == entry.last_line else None
                message = f"`{key}` is a {entry.type}, not text"
                yield Trait("collection-for-text", line, message, "put it in quotes", fix, key)
            elif not entry.text.strip():
                kind = "null" if entry.type == "null" else "empty"
                yield Trait(f"{kind}-{key}", line, f"`{key}` is empty", "write one", key=key)
            elif entry.type == "null":
                yield Trait(
                    f"word-null-{key}", line, f"`{entry.text}` is YAML for no {key}", "write one", key=key
                )
            elif entry.type == "number" and re.search(r"^0\d|\.\d*0$", entry.text):
                fix = Fix(line, line, f"{key}: {quoted(entry.text)}") if line == entry.last_line else None
                yield Trait("number", line, f"`{key}` is read as a number", "put it in quotes", fix, key)
            elif key == "description" and not node.style:
                yield from self._cut_by_hash(entry, node)

    def _cut_by_hash(self, entry: Entry, node: yaml.Node) -> Iterator[Trait]:
        rest = self.lines[node.end_mark.line][node.end_mark.column :].strip()
        # `Done. # note` is a comment on purpose; `#ff8800` and `the # of` are not.
        if rest.startswith("#") and (rest[1:2].strip() or entry.text[-1] not in ".!?。)"):
            fix = Fix(entry.line, entry.last_line, f"description: {scalar(f'{entry.text} {rest}')}")
            message = "` #` starts a comment, which cuts the description short"
            yield Trait("hash", entry.last_line, message, "put the value in quotes", fix, entry.key)


def _rewritten(node: yaml.ScalarNode) -> str:
    text: str = node.value
    return scalar(text) if node.style else text
