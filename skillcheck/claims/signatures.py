"""The parameters of a C# signature that a tool's section shows in a fence."""

from collections.abc import Iterator

from skillcheck.claims import details
from skillcheck.claims.code import CSHARP, code_in
from skillcheck.claims.model import ParameterClaim, ParameterList
from skillcheck.claims.topics import Piece
from skillcheck.model.names import words_of
from skillcheck.model.patterns import pattern
from skillcheck.readers.csharp.lexing import COMMENT_OR_STRING
from skillcheck.readers.markdown.inline import Passage

_COMMENT_OR_STRING = pattern(COMMENT_OR_STRING.decode())
# `public Task<Lamp> FindAsync(...)`, and nothing else
_SIGNATURE = pattern(r"\s*+(?>[\w.<>\[\]?,]++ ++)++(\w++)\s*+\(([^{};]*)\)\s*;?\s*")
# `int limit = 50`, from the start of the list or a comma
_PARAMETER = pattern(
    r"[(,]\s*+(?>\[[^\[\]]*\]\s*)*+([\w\[\]?]++) ++(\w++)\s*+(?:=\s*+([^,()\s]++)\s*)?(?=[,)])"
)


def lists_in(piece: Piece) -> Iterator[ParameterList]:
    block, tool = piece.block, piece.topic.tool
    if block.kind != "fence" or block.language not in CSHARP:
        return
    passage = next(code_in(block)).passage
    code = _COMMENT_OR_STRING.sub(lambda found: _masked(found[0]), passage.text)
    signature = _SIGNATURE.fullmatch(code)
    if not signature or not _is_its_method(signature[1], tool):
        return
    if claims := tuple(_claims(passage, code, signature.start(2) - 1)):
        yield ParameterList(tool, "signature", passage.line, block.last_line, claims)


def _masked(text: str) -> str:
    """A comment becomes space, and a string one word."""
    return (" " if text.startswith("/") else "_") * len(text)


def _is_its_method(method: str, tool: str) -> bool:
    """The section may show the API that the tool calls instead."""
    return set(words_of(method.removesuffix("Async"))) <= set(words_of(tool))


def _claims(passage: Passage, code: str, start: int) -> Iterator[ParameterClaim]:
    """A parameter of any but a basic type may be a service, which the agent does not see."""
    for match in _PARAMETER.finditer(code, start):
        if not details.is_basic_type(match[1]):
            continue
        kind, name = (passage.word(match[group], match.start(group)) for group in (1, 2))
        default = passage.word(passage.text[slice(*match.span(3))], match.start(3)) if match[3] else None
        yield ParameterClaim(name, kind, default=default.text if default else "", default_at=default)
