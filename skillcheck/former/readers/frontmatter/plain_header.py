"""Most headers are a few `key: text` lines with no trait at all. A scan tells, and spares them the parser."""

import re

from skillcheck.former.readers.frontmatter.model import OWN_KEYS, Entry, Reading
from skillcheck.former.readers.frontmatter.quoting import plain_type

_LINE = re.compile(r"""([A-Za-z][\w-]{0,60}): (?:"([^"\\]+)"|'([^']+)'|(\w(?:[^:#]++|:(?=\S))*+(?<! )))""")


def read(header: str, first_line: int) -> Reading | None:
    entries: dict[str, Entry] = {}
    for number, line in enumerate(header.removesuffix("\n").split("\n"), first_line):
        match = _LINE.fullmatch(line)
        if not match or not line.isprintable() or (match[4] and plain_type(match[4]) != "string"):
            return None
        key, text = match[1], match[2] or match[3] or match[4]
        if key in entries or key == "metadata" or text.isspace():
            return None
        entries[key] = Entry(key, number, number, "string", text)
    return Reading(entries=tuple(entries.values())) if all(key in entries for key in OWN_KEYS) else None
