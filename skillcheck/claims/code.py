"""The stretches of a document in which a call could be shown."""

from collections.abc import Iterator
from typing import Literal

from skillcheck.config import vocabulary
from skillcheck.model.data import Data
from skillcheck.model.patterns import pattern
from skillcheck.readers.markdown.document import Block
from skillcheck.readers.markdown.inline import Passage

Kind = Literal["span", "plain", "shell", "program", "csharp", "markup"]

_SHELLS = frozenset(
    ["bash", "sh", "shell", "zsh", "console", "powershell", "pwsh", "ps1", "cmd", "bat", "terminal"]
)
_PLAIN = frozenset(("", "text", "txt", "plain", "plaintext", "markdown", "md", "http", "xml", "yaml", "yml"))
CSHARP = frozenset(("csharp", "cs", "c#"))
_HTML_CODE = pattern(r"<code[^<>]*>([^<>]+)</code>")
# The start of a comment, or a mark of wrong or right.
_REMARK = pattern(r"(?:^|\s)(?:#|//)\s*|(?=[❌✗✅✓])")


class Code(Data, frozen=True):
    kind: Kind
    passage: Passage


def code_in(block: Block) -> Iterator[Code]:
    if block.kind == "fence":
        yield Code(_kind_of(block.language), Passage("\n".join(_inside_fence(block.lines)), block.line + 1))
        return
    passage = block.passage
    if block.kind == "code":
        yield Code("plain", passage)
    else:
        yield Code("markup", passage)
        spans = [
            (span.text, span.text_start) for span in passage.spans if " " in span.text or "(" in span.text
        ]
        yield from (Code("span", Passage.of(passage.word(*each))) for each in spans)
    if "<code" in passage.text:
        yield from (
            Code("span", Passage.of(passage.word(each[1], each.start(1))))
            for each in _HTML_CODE.finditer(passage.text)
        )


def _inside_fence(lines: list[str]) -> list[str]:
    is_closed = len(lines) > 1 and not lines[-1].strip(" \t>`~")
    return lines[1:-1] if is_closed else lines[1:]


def _kind_of(language: str) -> Kind:
    if language in _SHELLS:
        return "shell"
    if language in CSHARP:
        return "csharp"
    return "plain" if language in _PLAIN else "program"


def shown_as_wrong(passage: Passage) -> Iterator[tuple[int, int]]:
    """The lines that an example shows as a mistake: beside such a comment, or in the paragraph under it."""
    is_under = False
    for number, line in enumerate(passage.text.split("\n"), passage.line):
        remark = _REMARK.search(line)
        said = line[remark.end() :] if remark else ""
        is_marked = bool(said) and _marks_a_mistake(said)
        if not line.strip() or said.startswith(("✅", "✓")) or _starts_with(said, "shown_as_right"):
            is_under = False
        elif is_marked and remark and not line[: remark.start()].strip():
            is_under = True
        if is_marked or is_under:
            yield number, number


def _marks_a_mistake(said: str) -> bool:
    is_marked = said.startswith(("❌", "✗")) or _starts_with(said, "shown_as_wrong")
    return is_marked and not vocabulary.says(said, "shown_as_slow")


def _starts_with(text: str, meaning: str) -> bool:
    return text.lower().startswith(vocabulary.phrases(meaning))
