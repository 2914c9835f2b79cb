"""Claims that a skill takes a parameter: from table rows, bullets and inline lists."""

import re
from collections.abc import Iterator

from skillcheck.former.readers.markdown.inline import Passage, Span
from skillcheck.former.readers.markdown.model import ParameterClaim, Row, Word
from skillcheck.former.readers.markdown.names import are_adjacent

_NAMES = re.compile(
    r"(@?[A-Za-z_]\w*\??(?:\s*[/,]\s*\w+\??)*)\*?(?:\[\])?(?:\s*=\s*(.*)|\s*:.*)?", re.DOTALL | re.ASCII
)
_LAST_HUMP = re.compile(r"[A-Z][a-z0-9]*$")
_STATED_DEFAULT = re.compile(
    r"""[(（,，]\s*(?:default|默认)(?:s to| is)?\s*[:=：]?\s*(`[^`]+`|"[^"]*"|-?[\d.]+|true|false)\s*[)）]""",
    re.IGNORECASE,
)
_BULLET_START = re.compile(r"[\s>]*(?:[-*+]|\d+[.)])\s+\**")
_COLUMNS = {
    "type": ("type", "类型"),
    "required": ("required", "req", "必填", "必需", "是否必填"),
    "default": ("default", "default value", "默认", "默认值"),
}


def expand(passage: Passage, text: str, offset: int) -> Iterator[tuple[Word, str]]:
    """The names in `posX/Y/Z?` or `limit=50`, each with the default written after it."""
    if not (match := _NAMES.fullmatch(text)):
        return
    previous = ""
    for piece in re.finditer(r"\w+", match[1]):
        name = piece[0]
        if previous and name[0].isupper() and not previous[0].isupper():
            name = _LAST_HUMP.sub("", previous) + name
        yield passage.word(name, offset + piece.start()), (match[2] or "") if piece[0] == match[1] else ""
        previous = name


def inline_list(passage: Passage, start: int = 0, end: int | None = None) -> list[ParameterClaim]:
    """Code spans up to the end of the sentence. Those in parentheses are values, not names."""
    end = passage.sentence_around(start)[1] if end is None else end
    claims = []
    previous: Span | None = None
    for span in passage.spans_within(start, end):
        if passage.aside_around(span.start):
            continue
        lead = passage.main[previous.end if previous else start : span.start]
        if previous and re.search(r"[—–:=]|\s-\s|\w\s*$", re.sub(r"\b(?:and|or|plus|optional)\b", "", lead)):
            break  # an explanation has begun
        stated = _STATED_DEFAULT.match(passage.text, span.end + 1)
        for name, default in expand(passage, span.text, span.text_start):
            is_optional = span.text.endswith("?") or bool(default)
            claims.append(ParameterClaim(name, "", is_optional, default or (stated[1] if stated else "")))
        previous = span
    return claims


def bullet(passage: Passage) -> list[ParameterClaim]:
    """ "- `x`, `y` (float, optional): ..." A bullet that starts with words declares nothing."""
    opening = _BULLET_START.match(passage.text)
    spans = passage.spans
    if not opening or not spans or spans[0].start != opening.end():
        return []
    count = next(
        (n for n in range(1, len(spans)) if not are_adjacent(passage, spans[n - 1], spans[n])), len(spans)
    )
    rest = passage.text[spans[count - 1].end :]
    if re.match(r"\**\s+\w", rest):
        return []
    notes = re.match(r"\**\s*[(（]([^()（）]*)", rest)
    kind, *remarks = re.split(r"\s*[,，]\s*", notes[1].strip()) if notes else [""]
    stated = _STATED_DEFAULT.search(rest)
    names = [name for span in spans[:count] for name, _ in expand(passage, span.text, span.text_start)]
    default = stated[1] if stated and len(names) == 1 else ""
    return [ParameterClaim(name, kind, "optional" in (kind, *remarks), default) for name in names]


def table(header: Row, rows: list[Row]) -> list[ParameterClaim]:
    titles = [cell.text.strip("*`?. ").lower() for cell in header.cells]
    columns = {key: n for n, title in enumerate(titles) for key in _COLUMNS if title in _COLUMNS[key]}
    claims = []
    for row in rows:
        names = _names_in_cell(row.cells[0]) if row.cells else []
        # In a row that is short or long, no one can tell which cell is which.
        cells = {key: row.cells[n] for key, n in columns.items() if len(row.cells) == len(titles)}
        kind, required, default = (cells[key].text if key in cells else "" for key in _COLUMNS)
        is_optional = required.lower() in ("no", "optional", "false", "否", "可选")
        claims += [
            ParameterClaim(name, kind, is_optional, each, cells.get("default"))
            for name, each in zip(names, _defaults(default, len(names)), strict=True)
        ]
    return claims


def _names_in_cell(cell: Word) -> list[Word]:
    passage = Passage.of(cell)
    if passage.spans:
        return [claim.name for claim in inline_list(passage, 0, len(cell.text))]
    text = cell.text.strip("*")
    if text.lower() in ("none", "n/a"):
        return []
    return [name for name, _ in expand(passage, text, cell.text.find(text))]


def _defaults(cell: str, count: int) -> list[str]:
    """One default for each name of a merged row: `0,3,0` pairs up, and a single value serves all."""
    if count < 2:
        return [cell] * count
    values = re.split(r"\s*[,/]\s*", cell.replace("`", "").strip("()"))
    return values if len(values) == count else [cell if len(values) == 1 else ""] * count
