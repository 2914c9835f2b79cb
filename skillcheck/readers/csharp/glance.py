"""The little that is needed of every C# file, to know which ones to parse."""

from skillcheck.model.patterns import pattern
from skillcheck.model.searching import offsets_of
from skillcheck.model.text import as_utf8
from skillcheck.readers.csharp.lexing import THREAD_HINT, THREAD_WORDS
from skillcheck.readers.csharp.model import Glance

_KEYWORDS = (b"class", b"struct", b"enum", b"record", b"interface")
_TYPE = pattern(rb"(?:%b)\s++@?([\w\x80-\xff]++)\s*+(?:[:{<(;/#]|where\b)" % b"|".join(_KEYWORDS))


def read(data: bytes, _: None) -> Glance:
    code = as_utf8(data)
    found = [_TYPE.match(code, offset) for word in _KEYWORDS for offset in offsets_of(word, code)]
    threads = (THREAD_HINT.match(data, offset) for word in THREAD_WORDS for offset in offsets_of(word, data))
    return Glance(tuple(dict.fromkeys(each[1].decode() for each in found if each)), any(threads))
