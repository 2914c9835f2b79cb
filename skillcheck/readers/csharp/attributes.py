"""Attribute names, and whether a file is worth parsing for one."""

from collections.abc import Iterable, Iterator

from skillcheck.model.patterns import pattern
from skillcheck.model.searching import offsets_of
from skillcheck.model.text import is_utf16
from skillcheck.readers.csharp.lexing import bare_code

_QUALIFIER = pattern(r"[.:@\s]")
# `using T = Kit.ToolAttribute;`
_ALIAS = pattern(rb"using\s+(\w+)\s*=\s*([\w.:]+)\s*;")
_AFTER_THE_NAME = pattern(rb"(?:Attribute)?\s*(?:[(\],/#<;]|\Z)")
_LINE_END = pattern(rb"[\r\n]")
_LONGEST_LOOK_BACK = 300


def plain_attribute(name: str) -> str:
    """`global::Tools.ToolAttribute<int>` and `Tool` are one attribute."""
    return _QUALIFIER.split(name.strip("[] ").partition("<")[0].strip())[-1].removesuffix("Attribute")


def aliases(
    code: bytes, attributes: Iterable[str], *, only_global: bool = False
) -> Iterator[tuple[str, str]]:
    for match in _ALIAS.finditer(code):
        name = plain_attribute(match[2].decode())
        is_global = code[max(match.start() - 20, 0) : match.start()].rstrip().endswith(b"global")
        if name in attributes and (is_global or not only_global):
            yield plain_attribute(match[1].decode()), name


def offsets(code: bytes, attribute: str) -> Iterator[int]:
    """Where the name stands as it would in an attribute or in an alias of one."""
    name = attribute.encode()
    for offset in offsets_of(name, code):
        before = code[offset - 1 : offset]
        if not before.isalnum() and before != b"_" and _AFTER_THE_NAME.match(code, offset + len(name)):
            yield offset


def may_use(data: bytes, attributes: Iterable[str]) -> bool:
    """It may say yes wrongly, but never no. Only a line that is all comment is passed over."""
    if is_utf16(data):  # it must be reported if it declares anything
        data = data.replace(b"\0", b"")
    for attribute in attributes:
        for offset in offsets(data, attribute):
            before = _LINE_END.split(data[max(offset - _LONGEST_LOOK_BACK, 0) : offset])[-1]
            if not before.lstrip().startswith(b"//") or b"*/" in before or b'"' in before:
                return True
    return False


def uses(data: bytes, attribute: str) -> bool:
    """Whether the name stands in square brackets, outside comments and strings."""
    if not may_use(data, [attribute]):
        return False
    bare = bare_code(data.replace(b"\0", b"").replace(b"\r", b"\n"))
    return any(
        bare.rfind(b"[", 0, offset) > bare.rfind(b";", 0, offset) for offset in offsets(bare, attribute)
    )
