"""The little that is needed of every C# file, to know which ones to parse."""

from skillcheck.model.patterns import pattern
from skillcheck.model.text import decode
from skillcheck.readers.csharp.lexing import THREAD_HINT, THREAD_WORDS, offsets_of
from skillcheck.readers.csharp.model import Glance

_KEYWORDS = ("class", "struct", "enum", "record", "interface")
_TYPE = pattern(rf"(?:{'|'.join(_KEYWORDS)})\s++@?(\w++)\s*+(?:[:{{<(;/#]|where\b)")


def read(data: bytes, _: None) -> Glance:
    text = decode(data)
    found = [_TYPE.match(text, offset) for word in _KEYWORDS for offset in offsets_of(word, text)]
    threads = (THREAD_HINT.match(data, offset) for word in THREAD_WORDS for offset in offsets_of(word, data))
    return Glance(tuple(dict.fromkeys(each[1] for each in found if each)), any(threads))
