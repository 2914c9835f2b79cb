"""The little that is needed of every C# file, to know which ones to parse."""

from skillcheck.model.patterns import pattern
from skillcheck.model.text import decode
from skillcheck.readers.csharp.lexing import THREAD_HINT
from skillcheck.readers.csharp.model import Glance

# One pattern for each keyword, because a pattern that starts with a literal is many times faster.
_TYPES = [
    pattern(rf"{keyword}\s++@?(\w++)\s*+(?:[:{{<(;/#]|where\b)")
    for keyword in ("class", "struct", "enum", "record", "interface")
]
_OF_THREADS = (b"Thread", b"Task", b"ContinueWith")


def read(data: bytes, _: None) -> Glance:
    text = decode(data)
    types = tuple(dict.fromkeys(name for each in _TYPES for name in each.findall(text)))
    return Glance(types, any(word in data for word in _OF_THREADS) and bool(THREAD_HINT.search(data)))
