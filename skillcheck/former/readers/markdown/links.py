"""A scan for relative links and bare paths. The parser only confirms what would be reported."""

import re
from collections.abc import Iterator

from skillcheck.former.readers.markdown.blocks import without_frontmatter
from skillcheck.former.readers.markdown.inline import CODE, Passage
from skillcheck.former.readers.markdown.layout import slugs_of
from skillcheck.former.readers.markdown.model import Link, LinkForm
from skillcheck.former.text import decode, is_utf16

# A pattern that starts with a literal is many times faster than one that tries each line.
_FENCES = (re.compile(r"````*+(?=[^`\n]*+\n)"), re.compile(r"~~~~*+"))
_BEFORE_FENCE = re.compile(r"\n[ \t>]*+(?:[-*+] +|\d+\. +)?")
# From an HTML block or a nested fence on, only a parser knows which lines are prose.
_IN_DOUBT = re.compile(r"\n(?=[ \t>*+\d.)<-])(?:[ \t>*+\d.)-]*+<|[ \t>*+\d.)-]++(?:```|~~~))")
_MAY_BE_CODE = re.compile(r"[ >*+\d.)-]*?(?:\t|    )")
_LOCAL = r"(?![a-zA-Z][\w+.-]+:|//)"
_INLINE = re.compile(
    rf"""\]\(\s*+(?:<{_LOCAL}([^<>\n]+)>|{_LOCAL}((?:[^\s()]|\([^\s()]*\))++))(?:\s+["'(][^\n]{{0,300}}?)?\s*\)"""
)
_DEFINITION = re.compile(
    rf"\n {{0,3}}\[(?!\^)[^\]\n]+\]:[ \t]*+<?+{_LOCAL}([^\s<>]*[./#][^\s<>]+)>?[ \t]*(?=[\"'(]|\n|\Z)"
)
_HTML = re.compile(rf"""<(?:a|img)\s[^<>]*?\b(?:href|src)=["']{_LOCAL}([^"'\n]+)["']""")
_PATH_ENDS = [
    re.compile(rf"{slash}[\w-][\w.-]*\.[A-Za-z]\w{{0,9}}(?![\w/\\<{{-]|\.\w)") for slash in ("/", r"\\")
]
_PATH_START_BACKWARDS = re.compile(r"[\w./\\~${}<>*:@%-]*")
_MADE_UP = re.compile(r"(?i)[/\\](?:foo|bar|baz|xxx?|file(?:name)?|name|(?:your|my|some)[-_][\w-]*)\.\w+$")
_SHOWN_OR_MADE = re.compile(
    r"(?i)(?:e\.g\.|\b(?:for example|like|such as|creates?"
    r"|(?:write|save|output|put)s?\b[\w ]{0,30}\b(?:to|in|into|as)))\W*$"
)
_DEEPEST_FENCE = 200
_HEADING = re.compile(r"\n#{1,6} +([^\n]*)")


def read(data: bytes, is_skill_file: bool) -> list[Link]:
    if is_skill_file and is_utf16(data):
        return []  # its hosts' verdict says so already
    whole = "\n" + without_frontmatter(decode(data, "replace")) + "\n"
    text = _without_fences(whole)
    found = list(_links(text))
    if is_skill_file:
        found += _bare_paths(text)
    if any(target.startswith("#") for _, target, _ in found):
        own = slugs_of(title.strip() for title in _HEADING.findall(text))
        found = [each for each in found if not (each[1].startswith("#") and each[1][1:] in own)]
    links = []
    line = counted_to = 0
    doubt = _IN_DOUBT.search(whole) if found else None
    doubt_line = whole.count("\n", 0, doubt.end()) if doubt else len(whole)
    for offset, target, form in sorted(found):
        line += text.count("\n", counted_to, offset)
        counted_to = offset
        start = text.rfind("\n", 0, offset)
        is_certain = line < doubt_line and not _MAY_BE_CODE.match(text, start + 1)
        links.append(Link(target, line, offset - start, form, is_certain))
    return links


def _without_fences(text: str) -> str:
    pieces, start, opening = [], 0, ""
    for at, end in sorted(fence.span() for pattern in _FENCES for fence in pattern.finditer(text)):
        line = text.rfind("\n", max(at - _DEEPEST_FENCE, 0), at)
        if line != at - 1 and (line < 0 or not _BEFORE_FENCE.fullmatch(text, line, at)):
            continue
        if not opening:
            pieces.append(text[start:line])
            start, opening = line, text[at:end]
        elif text.startswith(opening, at) and not text[end : text.find("\n", end)].strip(" \t"):
            pieces.append("\n" * text.count("\n", start, end))
            start, opening = end, ""
    return "".join(pieces) + ("" if opening else text[start:])


def _links(text: str) -> Iterator[tuple[int, str, LinkForm]]:
    matches = [*_INLINE.finditer(text), *_DEFINITION.finditer(text), *_HTML.finditer(text)]
    start = end = 0
    prose = ""
    for match in sorted(matches, key=lambda each: each.start()):
        group = match.lastindex or 1
        at = match.start(group)
        if at >= end:
            start = max(text.rfind("\n\n", end, at), end)
            end = text.find("\n\n", at) % (len(text) + 1)
            prose = Passage(text[start:end], 1).prose
        opens = match[0][0] != "]" or _has_opening(prose, match.start() - start)
        if opens and prose[at - start] != CODE and not _in_comment(prose, at - start):
            yield at, match[group], "html" if match.re is _HTML else "markdown"


def _has_opening(prose: str, close: int) -> bool:
    """`\\[x](y)` is no link, and in `handlers[0](event)` the target is no file."""
    opening = prose.rfind("[", max(0, close - 2000), close)
    return opening >= 0 and "\\" not in (prose[opening - 1], prose[close - 1])


def _in_comment(prose: str, at: int) -> bool:
    window = max(0, at - 2000)
    return prose.rfind("<!--", window, at) > prose.rfind("-->", window, at)


def _bare_paths(text: str) -> Iterator[tuple[int, str, LinkForm]]:
    for pattern in _PATH_ENDS:
        for end in pattern.finditer(text):
            before = text[max(0, end.start() - 200) : end.start()][::-1]
            head = _PATH_START_BACKWARDS.match(before)
            assert head
            start = end.start() - head.end()
            path = text[start : end.end()].lstrip("*_")
            is_link = text.endswith(("](", "[", "[`", "]: "), 0, start)
            if (
                head.end()
                and not is_link
                and "://" not in path
                and not _is_illustration(text, start, end.end())
            ):
                yield end.end() - len(path), path, "bare"


def _is_illustration(text: str, start: int, end: int) -> bool:
    """A path that is only an example, or that the agent is to create."""
    before = text[max(0, start - 50) : start].rpartition("\n")[2]
    is_made = text[end : end + 12].lstrip("`* ").startswith("created")
    return bool(is_made or _MADE_UP.search(text, start, end) or _SHOWN_OR_MADE.search(before))
