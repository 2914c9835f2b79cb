"""The XML comment above a declaration."""

import re
from html import unescape

from skillcheck.model.data import Data
from skillcheck.model.patterns import pattern

_SUMMARY = pattern(r"<summary>(.*?)</summary>", re.DOTALL)
_PARAMETER = pattern(r"""<param\s+name=["']@?(\w+)["']\s*>(.*?)</param>""", re.DOTALL)
# `<see cref="Lamp"/>` stands for its name.
_REFERENCE = pattern(r"""<\w+\s+(?:cref|name|langword)=["']([^"']*)["']\s*/>""")
_TAG = pattern(r"</?\w[^<>]*>")
_LONGEST = 20_000


class Comment(Data, frozen=True):
    summary: str
    parameters: dict[str, str]


def comment_above(code: bytes, offset: int) -> Comment:
    lines: list[bytes] = []
    end = code.rfind(b"\n", 0, offset)
    while end > 0 and offset - end < _LONGEST:
        start = code.rfind(b"\n", 0, end)
        line = code[start + 1 : end].strip()
        if not line.startswith(b"///"):
            break
        lines.append(line[3:])
        end = start
    if not lines:
        return Comment("", {})
    text = b"\n".join(reversed(lines)).decode()
    summary = _SUMMARY.search(text)
    parameters = {name: _plain(said) for name, said in _PARAMETER.findall(text)}
    return Comment(_plain(summary[1]) if summary else "", parameters)


def _plain(xml: str) -> str:
    return " ".join(unescape(_TAG.sub("", _REFERENCE.sub(r"\1", xml))).split())
