"""What a tool's own heading, row or item says beside its name: a signature, key parameters, a mode."""

from collections.abc import Iterator

from skillcheck.claims.consulting import Consulted
from skillcheck.claims.model import ModeClaim, ParameterClaim, ParameterList
from skillcheck.claims.parameters import inline_list
from skillcheck.config import vocabulary
from skillcheck.config.schema import Wording
from skillcheck.model.spans import Word
from skillcheck.readers.markdown import objects
from skillcheck.readers.markdown.inline import Passage
from skillcheck.readers.markdown.slots import Identifier, Place, Slot
from skillcheck.readers.markdown.tables import Row


def claims_of_entry(
    slot: Slot, place: Place, identifier: Identifier, lexicon: Consulted, wording: Wording
) -> Iterator[ParameterList | ModeClaim]:
    tool, line = lexicon.real(identifier.name.text), identifier.name.line
    if identifier.signature and (claims := _in_signature(identifier.signature)):
        yield ParameterList(tool, "signature", line, line, claims)
    row = place.holder
    if not slot.table or not isinstance(row, Row) or slot.table.is_ragged(row) or len(place.identifiers) > 1:
        return
    if slot.column and not vocabulary.means(slot.title, "tool_column"):
        return
    for title, cell in zip(slot.table.header.cells, row.cells, strict=True):
        mode = cell.text.strip("`*").rpartition(".")[2]
        if vocabulary.means(title.text, "parameters") or vocabulary.means(title.text, "some_parameters"):
            yield ParameterList(tool, "inline", line, line, tuple(inline_list(Passage.of(cell))))
        elif mode in wording.modes:
            start = cell.text.rindex(mode)
            yield ModeClaim(identifier.name, mode, cell.part(start, start + len(mode)))


def _in_signature(signature: Word) -> tuple[ParameterClaim, ...]:
    """The bare names. One that has a value is read as the argument of a call."""
    keys = [key for key in objects.keys(signature.text) if len(key.path) == 1 and not key.has_value]
    return tuple(
        ParameterClaim(
            signature.part(key.offset, key.offset + len(key.path[0])),
            is_required=False if key.is_optional else None,
        )
        for key in keys
        if key.path[0].lower() not in ("true", "false", "null", "none")
    )
