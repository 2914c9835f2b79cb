"""Text as every reader sees it: no BOM, LF line ends, and positions in code points from 1."""

from bisect import bisect_right
from itertools import accumulate

from skillcheck.model.errors import Unreadable
from skillcheck.model.spans import Word

BOM = b"\xef\xbb\xbf"
_STRAY_BYTES = dict.fromkeys(range(0xDC80, 0xDD00), "\ufffd")
_PRINTABLE = bytes([9, 10, 13, *range(32, 127)])


def is_utf16(data: bytes) -> bool:
    return data.startswith((b"\xff\xfe", b"\xfe\xff")) or b"\0" in data[:8]


def decode(data: bytes, *, is_strict: bool = False) -> str:
    """Unless it is strict, each byte that is not UTF-8 takes one column, as it does in an edit."""
    tidy = _tidied(data)
    try:
        return tidy.decode()
    except UnicodeDecodeError as error:
        if is_strict:
            line = tidy.count(b"\n", 0, error.start) + 1
            raise Unreadable("it is not valid UTF-8; save it as UTF-8", line) from None
        return tidy.decode(errors="surrogateescape").translate(_STRAY_BYTES)


def as_utf8(data: bytes) -> bytes:
    """The bytes of the decoded text."""
    tidy = _tidied(data)
    try:
        tidy.decode()
    except UnicodeDecodeError:
        return decode(data).encode()
    return tidy


def _tidied(data: bytes) -> bytes:
    """Bytes are searched several times as fast as text that is not all ASCII."""
    if is_utf16(data):
        raise Unreadable("it is UTF-16, or not text; save it as UTF-8")
    if b"\r" in data:
        data = data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    if b"\0" in data:
        data = data.replace(b"\0", "\ufffd".encode())
    return data.removeprefix(BOM)


def with_lf(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def lowered(text: str) -> str:
    """In lower case, with every offset as it was. Only this one letter would grow."""
    lower = text.lower()
    return lower if len(lower) == len(text) else text.replace("\u0130", "i").lower()


class Positions:
    """Turns offsets in a text into lines and columns."""

    def __init__(self, text: str, first_line: int = 1, first_column: int = 1) -> None:
        self._starts = [1 - first_column, *accumulate(len(line) + 1 for line in text.split("\n"))]
        self._first_line = first_line

    def at(self, offset: int) -> tuple[int, int]:
        index = bisect_right(self._starts, offset) - 1
        return index + self._first_line, offset - self._starts[index] + 1

    def word(self, text: str, offset: int) -> Word:
        return Word(text, *self.at(offset))


def line_quoting(text: str, word: str) -> int:
    """Where a JSON file first has the word as a key or a value. Its parser gives no positions."""
    return text.count("\n", 0, max(text.find(f'"{word}"'), 0)) + 1


def is_mostly_not_ascii(data: bytes) -> bool:
    """How older versions of Unity Assistant tell a binary file: 5% of its first 4,096 bytes."""
    start = data[:4096]
    return 20 * len(start.translate(None, _PRINTABLE)) >= len(start) > 0
