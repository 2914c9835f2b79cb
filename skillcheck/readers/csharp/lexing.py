"""Tells C# code from its comments and strings, without a parser."""

import re
from collections.abc import Iterator

from skillcheck.model.patterns import pattern

_CHARACTER = rb"'(?:[^'\\\n]|\\[^\n][^'\n]{0,8})'"
_STRING = rb'"(?>[^"\\\n]++|\\[^\n])*+"'
_VERBATIM = rb'@"(?>[^"]++|"")*+"'
_RAW = rb'"{5}.*?(?:"{5}|\Z)|"{4}.*?(?:"{4}|\Z)|"{3}.*?(?:"{3}|\Z)'
# The code in `$"{Join(a, "/*")}"` may hold strings of its own.
_HOLE = rb"""\{(?>[^"'@{}]{1,500}+|%b|%b|%b|@|\{[^{}]{0,500}+\}){0,100}+\}""" % (
    _STRING,
    _VERBATIM,
    _CHARACTER,
)
_INTERPOLATED = rb'\$"(?!"")(?>[^"\\{\n]++|\\[^\n]|\{\{|%b)*+"' % _HOLE
_BOTH = rb'(?:\$@|@\$)"(?>[^"{]++|""|\{\{|%b)*+"' % _HOLE
_COMMENT = rb"//[^\n]*+|/\*(?>[^*]++|\*(?!/))*+(?:\*/)?"

# A string that is never closed ends with its line, or a verbatim one with the file.
COMMENT_OR_STRING = b"|".join(
    [_COMMENT, _INTERPOLATED, _BOTH, _VERBATIM + b"?", _RAW, _STRING + b"?", _CHARACTER]
)
# Any space of Unicode may indent a directive. These are the ones that keyboards give.
INDENT = rb"(?>[ \t\v\f]|\xc2\xa0|\xe3\x80\x80)*+"
BLANK = bytes(byte if byte == ord("\n") else ord(" ") for byte in range(256))

# `Thread(` and `Thread t = new(`, a pool's work item, a task, and what continues one.
THREAD_HINT = pattern(
    rb"Thread(?<!\wThread)(?:\s*\(|\??\s+\w+\s*=\s*new\s*\()|QueueUserWorkItem|Task\s*\.\s*Run|StartNew|ContinueWith"
)
THREAD_WORDS = (b"Thread", b"QueueUserWorkItem", b"Task", b"StartNew", b"ContinueWith")


def _skipping(dull: bytes) -> re.Pattern[bytes]:
    """One match skips all the code before a comment or string that is not dull, so Python sees only those."""
    code = rb"""[^"'/@$\#]++|%b|(?!%b)[/'@$]""" % (dull, COMMENT_OR_STRING)
    return pattern(rb"(?>%b)*+(\#[^\n]*+|%b|\Z)" % (code, COMMENT_OR_STRING), re.DOTALL)


_NEXT_TEXT = _skipping(b"(?!)")
# Most strings have no space, or no words that are joined by `_` or `-`.
_NEXT_SENTENCE = _skipping(rb"""//[^\n]*+|"(?:[^"\\\n_-]++|[^"\\\n ]++)"(?!")""")


def texts(code: bytes) -> Iterator[tuple[int, bytes]]:
    """Each comment, string and directive, with its offset."""
    for match in _NEXT_TEXT.finditer(code):
        if match[1]:
            yield match.start(1), match[1]


def strings(code: bytes) -> Iterator[tuple[int, bytes]]:
    return ((offset, text) for offset, text in texts(code) if text[0] in b'"$@')


def sentences_with_names(code: bytes) -> Iterator[tuple[int, bytes]]:
    for match in _NEXT_SENTENCE.finditer(code):
        text = match[1]
        if b" " in text and (b"_" in text or b"-" in text) and text[0] in b'"$@':
            yield match.start(1), text


def bare_code(code: bytes) -> bytes:
    """The code with its comments, strings and directives blanked, so that offsets stay."""
    bare = bytearray(code)
    for offset, text in texts(code):
        bare[offset : offset + len(text)] = text.translate(BLANK)
    return bytes(bare)


class Cursor:
    """Lines and columns for offsets that never go back."""

    def __init__(self, code: bytes) -> None:
        self._code = code
        self._offset = 0
        self._line = 1

    def at(self, offset: int) -> tuple[int, int]:
        self._line += self._code.count(b"\n", self._offset, offset)
        self._offset = offset
        start = self._code.rfind(b"\n", 0, offset) + 1
        return self._line, len(self._code[start:offset].decode(errors="replace")) + 1
