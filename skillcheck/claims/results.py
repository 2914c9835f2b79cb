"""Claims about what a tool returns: from a documented object, and from what an example reads."""

from collections.abc import Iterator

from skillcheck.claims.calls import Call
from skillcheck.claims.model import FieldClaim
from skillcheck.claims.topics import Piece
from skillcheck.config import vocabulary
from skillcheck.model.patterns import pattern
from skillcheck.readers.markdown import objects
from skillcheck.readers.markdown.inline import CodeSpan, Passage

# `result = await client.`, up to the name of the call
_ASSIGNED = pattern(r"^[ \t]*(?:(?:const|let|var) +)?(\w+) *= *(?:await +)?[\w.]*\Z")
# ["name"] or .get("name"
_READ = r"""(?:\[|\.get\()\s*["'](?P<field>\w+)["']\s*[,)\]](?!\s*=[^=])"""
_READ_AT_ONCE = pattern(_READ)
_READ_OF_A_VARIABLE = pattern(rf"(?<![\w.])(?P<variable>\w++){_READ}")
# `result = `, or `for key, result in`
_BINDING = pattern(r"(?m)^[ \t]*(\w+) *=(?!=)|\b(?:for|as|lambda|def)\b([\w, ()]*?)(?: in\b|:)")
_WORD = pattern(r"\w+")


def documented_fields(piece: Piece) -> Iterator[FieldClaim]:
    if piece.label != "returns":
        return
    block = piece.block
    if block.kind == "fence":
        passage = Passage("\n".join(block.lines[1:-1]), block.line + 1)
        if passage.text.lstrip().startswith("{"):
            yield from _fields(piece.topic.tool, passage, passage.text, 0)
    elif block.kind == "text" and piece.depth <= 1:
        for span in _whole_results(piece):
            yield from _fields(piece.topic.tool, block.passage, span.text, span.text_start)


def _whole_results(piece: Piece) -> Iterator[CodeSpan]:
    """The first object, and those offered beside it. Others describe what is inside a field."""
    passage = piece.block.passage
    spans = passage.spans_within(piece.start, piece.end or len(passage.text))
    if spans and not piece.is_beside_label and _is_about_one_field(passage, spans[0]):
        return
    previous: CodeSpan | None = None
    for number, span in enumerate(each for each in spans if each.text.startswith("{")):
        before = passage.text[max(piece.start, span.start - 12) : span.start].rstrip()
        opens = span is spans[0] and not before[-1:].isalnum()
        leads = number == 0 and (opens or before.endswith("):"))
        is_alternative = previous and vocabulary.means(passage.main[previous.end : span.start], "or")
        if leads or is_alternative or vocabulary.ends_with(before, "adds_fields"):
            previous = span
            yield span


def _is_about_one_field(passage: Passage, first: CodeSpan) -> bool:
    return not passage.text[: first.start].strip(" -*+>") and not first.text.startswith("{")


def _fields(tool: str, passage: Passage, text: str, offset: int) -> Iterator[FieldClaim]:
    start = text.index("{")
    line = passage.word("", offset + start).line
    for key in objects.keys(text, start):
        name = passage.word(key.path[-1], offset + key.offset)
        is_bare = not key.has_value and text[key.offset + len(name.text) :].lstrip("? ")[:1] in (",", "}")
        yield FieldClaim(tool, key.path, name, line, "bare" if is_bare else "valued")


def read_fields(tool: str, passage: Passage, call: Call) -> Iterator[FieldClaim]:
    """What the example takes from the call's result, for as long as its variable holds that."""
    text = passage.text
    end = objects.end_of(text, call.bracket)
    reads = [match] if (match := _READ_AT_ONCE.match(text, end)) else []
    assigned = _ASSIGNED.match(text[text.rfind("\n", 0, call.start) + 1 : call.start])
    if assigned and not text[end:].partition("\n")[0].partition("#")[0].strip(" ;"):
        later = _READ_OF_A_VARIABLE.finditer(text, end, _end_of_use(text, assigned[1], end))
        reads += [each for each in later if each["variable"] == assigned[1]]
    for each in reads:
        name = passage.word(each["field"], each.start("field"))
        if "#" not in text[text.rfind("\n", 0, each.start()) + 1 : each.start()].lstrip()[:1]:
            yield FieldClaim(tool, (name.text,), name, name.line, "read")


def _end_of_use(text: str, variable: str, start: int) -> int:
    """A comprehension uses its variable before it binds it, so the whole line is given up."""
    for binding in _BINDING.finditer(text, start):
        if variable in _WORD.findall(binding[1] or binding[2]):
            return text.rfind("\n", 0, binding.start() + 1) + 1
    return len(text)
