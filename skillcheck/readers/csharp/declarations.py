"""The types of one C# file, and whatever carries the wanted attributes."""

import re
from collections.abc import Iterator

from msgspec.structs import replace
from tree_sitter import Node

from skillcheck.model.searching import offsets_of
from skillcheck.model.spans import Word
from skillcheck.readers.csharp import attributes
from skillcheck.readers.csharp.members import METHODS, Members
from skillcheck.readers.csharp.model import Body, Member, Source, Type, Use, Wanted
from skillcheck.readers.csharp.parsing import TYPES, File
from skillcheck.readers.csharp.results import read_body
from skillcheck.readers.csharp.types import read_type

_MEMBERS = ("method_declaration", "field_declaration", "property_declaration", "constructor_declaration")
_PARTS_OF_A_NAME = ("identifier", "generic_name", "qualified_name", "alias_qualified_name")


def read(data: bytes, wanted: Wanted) -> Source:
    file = File(data)
    reader = _Reader(file, wanted)
    for root in file.variants():
        reader.read(root)
    return Source(
        tuple(each for _, each in sorted(reader.members.items())),
        tuple(reader.types.values()),
        file.usings(),
        file.static_imports(),
        tuple(each for _, each in sorted(reader.uses.items())),
        file.error,
    )


class _Reader:
    """Gathers the variants of a file. What they share has the same offset in each."""

    def __init__(self, file: File, wanted: Wanted) -> None:
        self._file = file
        self._wanted = wanted
        self._item_type = re.compile(wanted.item_type.encode())
        aliases = dict([*wanted.aliases, *attributes.aliases(file.data, wanted.attributes)])
        self._heads = Members(file, aliases)
        names = (*wanted.attributes, *aliases)
        self._attribute_offsets = [at for name in names for at in attributes.offsets(file.data, name)]
        self._watched = list(_watched_words(file.data, wanted))
        file.must_parse = self._attribute_offsets
        self.members: dict[int, Member] = {}
        self.types: dict[str, Type] = {}
        self.uses: dict[int, Use] = {}

    def read(self, root: Node) -> None:
        types = list(self._file.types(root))
        for name, node in types:
            self._add_type(
                read_type(self._file, self._heads, name, node, collections=self._wanted.collections)
            )
        holders = [each for offset in self._attribute_offsets if (each := _holder_of_attribute(root, offset))]
        if self._wanted.all_methods:
            holders += [each for _, node in types for each in _methods_of(node)]
        for node in {each.start_byte: each for each in holders}.values():
            self._add_member(_owner_of(node, types), node)
        for word, offset in self._watched:
            self._add_use(root, word, offset)

    def _add_type(self, new: Type) -> None:
        old = self.types.setdefault(new.name, new)
        if old is not new:
            known = {each.name for each in old.variables}
            more = tuple(each for each in new.variables if each.name not in known)
            self.types[new.name] = replace(
                old, values=new.values | old.values, variables=old.variables + more
            )

    def _add_member(self, owner: str, node: Node) -> None:
        # Its name is where it is, whichever attributes stand before it in this variant.
        key = (node.child_by_field_name("name") or node).start_byte
        earlier = self.members.get(key)
        if earlier and not self._file.varies(self._start_of_head(node), node.end_byte):
            return
        code = node.child_by_field_name("body") if node.type in METHODS else None
        body = read_body(self._file, code, self._item_type) if code and not code.has_error else Body()
        member = self._heads.member(owner, node, body)
        self.members[key] = _with_variant(earlier, member) if earlier else member

    def _start_of_head(self, node: Node) -> int:
        """With the gap before it, in which another variant may have attributes."""
        return node.prev_sibling.end_byte - 1 if node.prev_sibling else node.start_byte

    def _add_use(self, root: Node, word: str, offset: int) -> None:
        node = root.descendant_for_byte_range(offset, offset + len(word.encode()))
        if offset in self.uses or not node:
            return
        in_string = "string" in node.type
        if not in_string and (node.type != "identifier" or self._file.text(node) != word):
            return
        member: Node | None = node
        while member and member.type not in _MEMBERS:
            if member.type == "attribute" and in_string:
                return
            member = member.parent
        name = self._file.name(member) if member else ""
        self.uses[offset] = Use(
            Word(word, *self._file.position(node)), name, in_string, self._file.condition(node)
        )


def _methods_of(declaration: Node) -> list[Node]:
    body = declaration.child_by_field_name("body")
    return [each for each in body.named_children if each.type == "method_declaration"] if body else []


def _holder_of_attribute(root: Node, offset: int) -> Node | None:
    """What the attribute at this offset stands on: a method, a type, a lambda, or anything else."""
    node = root.descendant_for_byte_range(offset, offset + 1)
    while node and node.type in _PARTS_OF_A_NAME:
        node = node.parent
    if node and node.type == "attribute" and (brackets := node.parent):
        return brackets.parent
    return None


def _owner_of(node: Node, types: list[tuple[str, Node]]) -> str:
    for name, each in reversed(types):
        if each.start_byte <= node.start_byte < each.end_byte and (node.type not in TYPES or each == node):
            return name
    return ""


def _with_variant(earlier: Member, later: Member) -> Member:
    """What a member carries, takes or returns under any symbols counts."""
    places = {(each.line, each.column) for each in earlier.attributes}
    names = {each.name for each in earlier.parameters}
    body = replace(
        earlier.body,
        results=earlier.body.results + later.body.results,
        keys=tuple(sorted({*earlier.body.keys, *later.body.keys})),
        item_types=tuple(sorted({*earlier.body.item_types, *later.body.item_types})),
    )
    return replace(
        earlier,
        attributes=earlier.attributes
        + tuple(each for each in later.attributes if (each.line, each.column) not in places),
        parameters=earlier.parameters + tuple(each for each in later.parameters if each.name not in names),
        body=body,
    )


def _watched_words(code: bytes, wanted: Wanted) -> Iterator[tuple[str, int]]:
    lower = code.lower() if wanted.phrases else b""
    for phrase in wanted.phrases:
        yield from ((phrase, offset) for offset in offsets_of(phrase.lower().encode(), lower))
    for identifier in wanted.identifiers:
        yield from ((identifier, offset) for offset in offsets_of(identifier.encode(), code))
