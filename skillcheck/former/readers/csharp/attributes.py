"""Attribute names, and whether a file is worth parsing for one."""

import re
from collections.abc import Iterable

from skillcheck.former.text import is_utf16


def plain_attribute(name: str) -> str:
    """`global::Tools.ToolAttribute` and `Tool` are one attribute."""
    return re.split(r"[.:@\s]", name.strip("[] "))[-1].removesuffix("Attribute")


def may_use(data: bytes, attributes: Iterable[str]) -> bool:
    """Rules out files that name the attribute nowhere, or only in comments and in other words."""
    if is_utf16(data):  # it must be reported if it declares anything
        data = data.replace(b"\0", b"")
    for attribute in attributes:
        for match in re.finditer(re.escape(attribute.encode()) + rb"(?:Attribute)?\s*(?:[(\],/#]|\Z)", data):
            before = data[max(data.rfind(b"\n", 0, match.start()) + 1, match.start() - 300) : match.start()]
            if not before.lstrip().startswith(b"//") and not before[-1:].isalnum():
                return True
    return False
