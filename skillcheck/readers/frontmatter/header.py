"""Finds the header where each host finds it, and notes the traits of the file around it."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from skillcheck.model.text import BOM, is_mostly_not_ascii, is_utf16, with_lf
from skillcheck.readers.frontmatter import line_header, yaml_header
from skillcheck.readers.frontmatter.model import Correction, Dialect, Dialects, Header, Reading, Trait

_OPENING = re.compile(r"((?:\s|(?><!--.*?-->))*?)([ \t]*)---([ \t]*)\n", re.DOTALL)
_FENCE = re.compile(r"(?m)^---")
_NOT_CONTROL = b"\t\n\r" + bytes(range(32, 256))
_CONTROL_WINDOW = 4096
_SAVE_AS_UTF8 = "save the file as UTF-8 without a BOM"


def read(data: bytes, dialects: Dialects) -> Header:
    if is_utf16(data):
        return _unread(Trait("utf-16", 1, "the file is UTF-16", _SAVE_AS_UTF8), data, dialects)
    text = data.removeprefix(BOM).decode(errors="replace")
    traits = list(_encoding_traits(data, text))
    text = with_lf(text)
    opening = _OPENING.match(text[:2000])
    if not opening:
        help = "start the file with `---`, a name, a description and `---`, each on its own line"
        return _unread(Trait("no-header", 1, "the file has no header", help), data, dialects)
    traits += _opening_traits(opening)
    by_end: dict[tuple[str, int], int] = {}
    readings: list[Reading] = []
    reading_of = {}
    # Whatever ends a header has three dashes, so the search starts at the first line that does.
    first_possible = max(text.rfind("\n", 0, text.find("---", opening.end())) + 1, opening.end())
    for host, dialect in dialects.items():
        closing = re.compile(dialect.header_end).search(text, first_possible)
        way = (dialect.parser, closing.start() if closing else -1)
        if way not in by_end:
            by_end[way] = len(readings)
            readings.append(_reading(text, opening.end(), closing, dialect))
        reading_of[host] = by_end[way]
    lines = text.count("\n") + (not text.endswith("\n"))
    return Header(tuple(traits), tuple(readings), reading_of, len(data), lines)


def _unread(trait: Trait, data: bytes, dialects: Dialects) -> Header:
    lines = data.count(b"\n") + (not data.endswith(b"\n"))
    return Header((trait,), (Reading(),), dict.fromkeys(dialects, 0), len(data), lines)


def _encoding_traits(data: bytes, text: str) -> Iterator[Trait]:
    if data.startswith(BOM):
        yield Trait("bom", 1, "the file starts with a byte order mark", _SAVE_AS_UTF8, Correction(0, 0, None))
    if "\ufffd" in text and text.count("\ufffd") != data.count("\ufffd".encode()):
        line = text.count("\n", 0, text.index("\ufffd")) + 1
        yield Trait("invalid-utf-8", line, "the file is not valid UTF-8", _SAVE_AS_UTF8)
    if re.search(rb"---[ \t]*\r(?!\n)", data[:16]):
        yield Trait("cr-line-ends", 1, "lines end in a bare CR", "save the file with LF or CRLF line ends")
    if is_mostly_not_ascii(data):
        message = "5% or more of the file's start is not ASCII, which is taken for binary"
        yield Trait("not-ascii", 1, message, "update the host, or write the start in English")
    if controls := data[:_CONTROL_WINDOW].translate(None, _NOT_CONTROL):
        line = data.count(b"\n", 0, data.index(controls[0])) + 1
        yield Trait(
            "control-character", line, f"there is a control character, U+{controls[0]:04X}", "delete it"
        )


def _opening_traits(opening: re.Match[str]) -> Iterator[Trait]:
    before, indent, after = opening.groups()
    line = before.count("\n") + 1
    help = "make `---` the whole first line"
    if before:
        fix = None if before.strip() else Correction(1, line, "---")
        yield Trait("late-header", 1, "something stands before the opening `---`", help, fix)
    elif indent:
        yield Trait("indented-opening", 1, "the opening `---` is indented", help, Correction(1, 1, "---"))
    elif after:
        yield Trait(
            "spaced-opening", 1, "the opening `---` is followed by a space", help, Correction(1, 1, "---")
        )


def _reading(text: str, start: int, closing: re.Match[str] | None, dialect: Dialect) -> Reading:
    first_line = text.count("\n", 0, start) + 1
    if not closing:
        help = "end it with a line that holds exactly `---`"
        return Reading((Trait("unclosed", first_line - 1, "the header is never closed", help),))
    header = text[start : closing.start()]
    reading = yaml_header.read(header, first_line)
    if dialect.parser == "lines":
        reading = line_header.read(header, first_line, reading)
    if _is_cut_short(text, closing):
        line = first_line + header.count("\n")
        cut = Trait("cut-short", line, "`---` inside a value ends the header", "write `—` or `--` instead")
        return replace(reading, traits=(cut, *reading.traits))
    return reading


def _is_cut_short(text: str, closing: re.Match[str]) -> bool:
    dashes = text.index("---", closing.start())
    before = text[text.rfind("\n", 0, dashes) + 1 : dashes]
    if not before or not _FENCE.search(text, closing.end()):
        return False
    # An indented `---` with the body after it is only a fence that was typed badly.
    return bool(before.strip() or re.match(r"[^\n]*\n+(?:[ \t]|[\w-]+:|---)", text[dashes : dashes + 500]))
