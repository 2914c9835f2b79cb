"""A scan for relative links and bare paths. The parser confirms what would be reported."""

import re
from collections.abc import Iterator

from skillcheck.model.patterns import pattern
from skillcheck.model.searching import offsets_of
from skillcheck.model.spans import Word
from skillcheck.model.text import decode, is_utf16
from skillcheck.readers.markdown.document import without_frontmatter
from skillcheck.readers.markdown.inline import CODE, Passage
from skillcheck.readers.markdown.model import Link, LinkForm, Sought

Found = tuple[int, str, LinkForm]

# A pattern that starts with a literal is many times faster than one that tries each line.
_FENCES = {"`": pattern(r"````*+(?=[^`\n]*+\n)"), "~": pattern(r"~~~~*+")}
_BEFORE_FENCE = pattern(r"\n[ \t>]*+(?:[-*+] +|\d+\. +)?")
# From an HTML block or a nested fence on, only a parser knows which lines are prose.
_IN_DOUBT = pattern(r"\n(?=[ \t>*+\d.)<-])(?:[ \t>*+\d.)-]*+<|[ \t>*+\d.)-]++(?:```|~~~))")
_MAY_BE_CODE = pattern(r"[ >*+\d.)-]*?(?:\t|    )")
_LOCAL = r"(?![a-zA-Z][\w+.-]+:|//)"
# `](a.md "title")` or `](<a b.md>)`
_INLINE = pattern(
    rf"""\]\(\s*+(?:<{_LOCAL}([^<>\n]+)>|{_LOCAL}((?>\\[()]|[^\s()]|\([^\s()]*\))++))"""
    r"""(?:\s+["'(][^\n]{0,300}?)?\s*\)"""
)
# `[name]: a.md`
_DEFINITION = pattern(
    rf"\n {{0,3}}\[(?!\^)[^\]\n]+\]:[ \t]*+<?+{_LOCAL}([^\s<>]*[./#][^\s<>]+)>?[ \t]*(?=[\"'(]|\n|\Z)"
)
_HTML = pattern(rf"""<(?:a|img)\s[^<>]*?\b(?:href|src)=["']{_LOCAL}([^"'\n]+)["']""")
# `/name.ext`, from which a path is read backwards.
_PATH_ENDS = {
    slash: pattern(re.escape(slash) + r"[\w-][\w.-]*\.[A-Za-z]\w{0,9}(?![\w/\\<{-]|\.\w)") for slash in "/\\"
}
_PATH_BACKWARDS = pattern(r"[A-Za-z0-9_./\\~${}<>*:@%-]*")
# Every link has one of these before its target.
_SIGNS: dict[bytes, LinkForm] = {b"](": "inline", b"]:": "definition", b"href=": "html", b"src=": "html"}
_PATTERNS: dict[LinkForm, re.Pattern[str]] = {"inline": _INLINE, "definition": _DEFINITION, "html": _HTML}
_TO_THE_WEB = pattern(rb"""[ "']?https?://""")
_TO_NO_OTHER_FILE = pattern(rb"""[ "']?(?:https?://|#)""")
_DEEPEST_FENCE = 200
_LONGEST_PATH = 200
_LONGEST_LABEL = 2000


def read(data: bytes, sought: Sought) -> list[Link]:
    if sought == "paths" and is_utf16(data):
        return []  # its hosts' verdict says so already
    forms = _forms_in(data, sought)
    if sought != "paths" and not forms and not is_utf16(data):
        return []
    whole = f"\n{without_frontmatter(decode(data))}\n"
    text = _without_fences(whole)
    found = list(_links(text, forms))
    if sought == "paths":
        found += _bare_paths(text)
    if sought == "other files":
        found = [each for each in found if not each[1].startswith("#")]
    doubt = _IN_DOUBT.search(whole) if found else None
    doubt_line = whole.count("\n", 0, doubt.end()) if doubt else len(whole)
    links = []
    line = counted_to = 0
    for offset, target, form in sorted(found):
        line += text.count("\n", counted_to, offset)
        counted_to = offset
        start = text.rfind("\n", 0, offset)
        is_certain = line < doubt_line and form != "definition" and not _MAY_BE_CODE.match(text, start + 1)
        links.append(Link(Word(target, line, offset - start), form, is_certain))
    return links


def _forms_in(data: bytes, sought: Sought) -> set[LinkForm]:
    """The forms of link that the file may have. Most files link only to the web."""
    unsought = _TO_NO_OTHER_FILE if sought == "other files" else _TO_THE_WEB
    return {
        form
        for sign, form in _SIGNS.items()
        if not all(unsought.match(data, offset + len(sign)) for offset in offsets_of(sign, data))
    }


def _without_fences(text: str) -> str:
    pieces = []
    start = 0
    opening = ""
    fences = [fence.span() for mark in _FENCES if mark in text for fence in _FENCES[mark].finditer(text)]
    for at, end in sorted(fences):
        line = at - 1
        if text[line] != "\n":
            line = text.rfind("\n", max(at - _DEEPEST_FENCE, 0), at)
            if line < 0 or not _BEFORE_FENCE.fullmatch(text, line, at):
                continue
        if not opening:
            pieces.append(text[start:line])
            start, opening = line, text[at:end]
        elif text.startswith(opening, at) and not text[end : text.find("\n", end)].strip(" \t"):
            pieces.append("\n" * text.count("\n", start, end))
            start, opening = end, ""
    return "".join(pieces) + ("" if opening else text[start:])


def _links(text: str, forms: set[LinkForm]) -> Iterator[Found]:
    matches = [
        (match.start(), match.start(match.lastindex or 1), match[match.lastindex or 1], form)
        for form in forms
        for match in _PATTERNS[form].finditer(text)
    ]
    start = end = 0
    prose = ""
    for opening, offset, target, form in sorted(matches):
        if offset >= end:
            start = max(text.rfind("\n\n", end, offset), end)
            end = text.find("\n\n", offset) % (len(text) + 1)
            prose = Passage(text[start:end], 1).prose
        if form == "inline" and not _has_label(prose, opening - start):
            continue
        if prose[offset - start] != CODE and not _is_in_comment(prose, offset - start):
            yield offset, target, form


def _has_label(prose: str, close: int) -> bool:
    """`\\[x](y)` is no link."""
    opening = prose.rfind("[", max(0, close - _LONGEST_LABEL), close)
    return opening >= 0 and "\\" not in (prose[opening - 1], prose[close - 1])


def _is_in_comment(prose: str, offset: int) -> bool:
    window = max(0, offset - _LONGEST_LABEL)
    return prose.rfind("<!--", window, offset) > prose.rfind("-->", window, offset)


def _bare_paths(text: str) -> Iterator[Found]:
    for slash in (each for each in _PATH_ENDS if each in text):
        for end in _PATH_ENDS[slash].finditer(text):
            head = _PATH_BACKWARDS.match(text[max(0, end.start() - _LONGEST_PATH) : end.start()][::-1])
            assert head
            start = end.start() - head.end()
            path = text[start : end.end()].lstrip("*_")
            is_part_of_a_link = text.endswith(("](", "[", "[`", "]: "), 0, start) or "://" in path
            if head.end() and not is_part_of_a_link:
                yield end.end() - len(path), path, "bare"
