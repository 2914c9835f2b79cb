"""The three ways to mark a tool: an attribute on it, an attribute on its provider, or its base type."""

from collections.abc import Collection, Iterable, Iterator

from skillcheck.catalog.code import Code, Part, Scope, plain_type
from skillcheck.config import schema
from skillcheck.model.data import Data
from skillcheck.model.spans import Span
from skillcheck.model.tools import Value
from skillcheck.readers.csharp.attributes import plain_attribute
from skillcheck.readers.csharp.model import Attribute, Member


class Declaration(Data, frozen=True):
    path: str
    member: Member
    # The one that marks it, or its provider.
    attribute: Attribute | None = None
    is_provided: bool = False

    @property
    def scope(self) -> Scope:
        return Scope(self.path, self.member.owner)

    @property
    def span(self) -> Span:
        if self.attribute and not self.is_provided:
            return Span(self.path, self.attribute.line, self.attribute.column, len(self.attribute.name))
        return Span(self.path, self.member.line, self.member.column, len(self.member.name))


def own_parts(code: Code, declaration: Declaration) -> list[Part]:
    """Of a tool that is a type."""
    if declaration.member.kind != "type":
        return []
    name = declaration.member.owner
    here = [Part(declaration.path, each) for each in code.source(declaration.path).types if each.name == name]
    if "partial" not in declaration.member.modifiers:
        return here
    return [each for each in code.parts(name, declaration.path) if each.type.name == name] or here


def argument(code: Code, declaration: Declaration, keys: Iterable[str]) -> Value | None:
    """The first key that is given, as an argument, an attribute beside it, or a member of its type."""
    for key in keys:
        found = _given(code, declaration, key)
        if found and found.kind != "null":
            return found
    return None


def _given(code: Code, declaration: Declaration, key: str) -> Value | None:
    if declaration.attribute and key in declaration.attribute.arguments:
        return code.resolve(declaration.attribute.arguments[key], declaration.scope)
    beside = declaration.member.attribute(key)
    if beside and "0" in beside.arguments:
        return code.resolve(beside.arguments["0"], declaration.scope)
    parts = own_parts(code, declaration)
    if key.isdigit():
        passed = [each for part in parts for each in part.type.base_arguments]
        is_passed = declaration.attribute is None and int(key) < len(passed)
        return code.resolve(passed[int(key)], declaration.scope) if is_passed else None
    for part in code.lineage(parts)[0]:
        if key in part.type.values:
            return code.resolve(part.type.values[key].value, part.scope)
    return None


def declared(
    code: Code, source: schema.Source, paths: list[str], bases: Collection[str] = ()
) -> Iterator[Declaration]:
    """`bases` are the source's own, with every type that comes from one."""
    yield from _with_attribute(code, set(map(plain_attribute, source.attribute)), paths)
    yield from _provided(code, set(map(plain_attribute, source.provider)), paths)
    yield from _derived(code, set(map(plain_type, source.base)), set(bases), paths)


def _with_attribute(code: Code, names: set[str], paths: list[str]) -> Iterator[Declaration]:
    for path in paths:
        for member in code.source(path).members:
            yield from (Declaration(path, member, each) for each in member.attributes if each.name in names)


def _provided(code: Code, names: set[str], paths: list[str]) -> Iterator[Declaration]:
    for provider in _with_attribute(code, names, paths):
        for path in dict.fromkeys(part.path for part in own_parts(code, provider)):
            for member in code.source(path).members:
                is_own_method = member.kind == "method" and member.owner == provider.member.owner
                if is_own_method and {"public", "static"} <= set(member.modifiers):
                    yield Declaration(path, member, provider.attribute, is_provided=True)


def _derived(code: Code, roots: set[str], bases: set[str], paths: list[str]) -> Iterator[Declaration]:
    def derives(part: Part) -> bool:
        return not bases.isdisjoint(map(plain_type, part.type.bases))

    for part in (Part(path, each) for path in paths for each in code.source(path).types):
        head = part.type.head
        is_concrete = part.type.keyword != "interface" and "abstract" not in head.modifiers
        if not is_concrete or head.name in roots or not derives(part):
            continue
        # Each part of a partial class may name the base.
        declaration = Declaration(part.path, head)
        if part.path == min(each.path for each in [part, *own_parts(code, declaration)] if derives(each)):
            yield declaration


def descendants(bases: set[str], parts: list[Part]) -> set[str]:
    """The names of the bases, and of every type that comes from one."""
    names = set(bases)
    while more := {
        each.head.name
        for _, each in parts
        if each.head.name not in names and not names.isdisjoint(map(plain_type, each.bases))
    }:
        names |= more
    return names
