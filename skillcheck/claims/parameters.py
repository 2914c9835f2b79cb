"""Claims that a tool takes a parameter: from table rows, bullets and lists in a sentence."""

from collections.abc import Iterator

from msgspec.structs import replace

from skillcheck.claims import columns, details
from skillcheck.claims.model import ListForm, ParameterClaim, ParameterList, Role
from skillcheck.claims.prose import are_adjacent
from skillcheck.claims.topics import Piece, is_entry
from skillcheck.config import vocabulary
from skillcheck.model.patterns import pattern
from skillcheck.model.spans import Word
from skillcheck.readers.markdown.inline import CodeSpan, Passage
from skillcheck.readers.markdown.slots import leading_identifiers
from skillcheck.readers.markdown.tables import Row, Table

_OF_PARAMETERS = ("parameters", "some_parameters", "items")
# A dash, a colon or a word between two names shows that an explanation has begun.
_EXPLANATION = pattern(r"[—–:=]|\s-\s|\w\s*$")
# The parentheses straight after a name.
_NOTES = pattern(r"\**\s*[(（]((?>[^()（）`]|`[^`]*`|\([^()]*\))*+)[)）]")
_AND = pattern(lambda: vocabulary.any_of("and"))
_ONE_NOTE = pattern(r"[^,，;\s](?:[^,，;]*[^,，;\s])?")
_GOES_ON_AS_A_SENTENCE = pattern(r"\**\s+\w")
_BETWEEN_DEFAULTS = pattern(r"\s*[,/]\s*")


def lists_in(piece: Piece) -> Iterator[ParameterList]:
    if piece.label not in ("", *_OF_PARAMETERS):
        return
    block = piece.block
    if block.table:
        yield from _from_table(piece, block.table)
    elif piece.is_beside_label:
        yield from _beside_label(piece)
    elif block.opens_item and piece.depth == 1:
        yield from _from_bullet(piece)
    elif block.opens_item and piece.topic.lines[0] == block.line:
        yield from _beside_tool(piece)
    elif block.kind == "text" and _says_none(block.passage.text, piece):
        yield _list(piece, "inline", [])


def _list(
    piece: Piece, form: ListForm, claims: list[ParameterClaim], *, is_whole: bool = True
) -> ParameterList:
    block = piece.block
    last_line = block.item.last_line if form == "bullets" and block.item else block.last_line
    if form == "bullets" and piece.end:
        last_line = block.passage.word("", piece.end - 1).line
    within = piece.topic.lines if is_whole and piece.label != "some_parameters" else None
    return ParameterList(
        piece.topic.tool, form, block.line, last_line, tuple(claims), piece.label == "items", True, within
    )


def _says_none(text: str, piece: Piece) -> bool:
    """Without a label, a bare "None" could be about anything."""
    return (
        len(text) < 40 and vocabulary.means(text, "nothing") and (bool(piece.label) or len(text.split()) > 1)
    )


def _beside_label(piece: Piece) -> Iterator[ParameterList]:
    passage = piece.block.passage
    rest = passage.text[piece.start : piece.end]
    if not piece.label or not rest.strip():
        return
    claims = inline_list(passage, piece.start, min(piece.end or 0, passage.sentence_around(piece.start)[1]))
    if vocabulary.says(passage.prose[piece.start : piece.end], "partial"):
        yield replace(_list(piece, "inline", claims, is_whole=False), is_labelled=False)
    elif claims or _says_none(rest, piece):
        yield _list(piece, "inline", claims)


def _beside_tool(piece: Piece) -> Iterator[ParameterList]:
    """ "- `lamp_find` - `name` (string), `limit` (int, default 20)" """
    passage = piece.block.passage
    if len(passage.spans) > 1 and not any(
        map(str.isalnum, passage.prose[passage.spans[0].end : passage.spans[1].start])
    ):
        claims = inline_list(passage, passage.spans[1].start)
        is_labelled = piece.label == "parameters" or _are_typed(claims)
        yield replace(_list(piece, "inline", claims, is_whole=False), is_labelled=is_labelled)


def _from_bullet(piece: Piece) -> Iterator[ParameterList]:
    passage = piece.block.passage
    claims = _bullet(piece)
    if not claims and piece.label == "items" and (colon := passage.main.find(":")) > 0:
        claims = inline_list(passage, colon + 1)
    if claims or (piece.label and _says_none(passage.text, piece)):
        yield replace(_list(piece, "bullets", claims), is_labelled=bool(piece.label) or _are_typed(claims))


def _are_typed(claims: list[ParameterClaim]) -> bool:
    return bool(claims) and all(each.type and details.is_basic_type(each.type.text) for each in claims)


def inline_list(passage: Passage, start: int = 0, end: int | None = None) -> list[ParameterClaim]:
    """Code spans up to the end of the sentence. Those in parentheses are values, not names."""
    end = passage.sentence_around(start)[1] if end is None else end
    claims = []
    previous: CodeSpan | None = None
    for span in passage.spans_within(start, end):
        if passage.aside_around(span.start):
            continue
        if previous and _EXPLANATION.search(_AND.sub("", passage.main[previous.end : span.start])):
            break
        names = list(details.expand(passage, span.text, span.text_start))
        for name, default in names:
            claim = _with_notes(ParameterClaim(name), passage, span.end, is_alone=len(names) == 1)
            if default:
                claim = replace(claim, default=default.text, default_at=default, is_required=False)
            elif span.text.endswith("?"):
                claim = replace(
                    claim, required=passage.word("?", span.text_start + len(span.text) - 1), is_required=False
                )
            claims.append(claim)
        previous = span
    return claims


def _with_notes(claim: ParameterClaim, passage: Passage, offset: int, *, is_alone: bool) -> ParameterClaim:
    """ "(float, optional, default 1)" """
    notes = _NOTES.match(passage.text, offset)
    if not notes:
        return claim
    for number, note in enumerate(_ONE_NOTE.finditer(passage.text, *notes.span(1))):
        word = passage.word(note[0], note.start())
        is_required = details.says_yes(note[0]) if len(note[0]) > 5 or not note[0].isascii() else None
        if is_required is not None:
            claim = replace(claim, required=word, is_required=is_required)
        elif number == 0 and details.is_type(note[0]):
            claim = replace(claim, type=word)
    default = details.stated_default(passage, *notes.span(1)) if is_alone else None
    return (
        replace(claim, default=default.text, default_at=default, is_default_in_prose=True)
        if default
        else claim
    )


def _bullet(piece: Piece) -> list[ParameterClaim]:
    """ "- `x`, `y` (float, optional): ..." A bullet that goes on as a sentence declares nothing."""
    passage = piece.block.passage
    names, end = _names_that_open(piece)
    if not names or _GOES_ON_AS_A_SENTENCE.match(passage.text, end):
        return []
    claims = [_with_notes(ParameterClaim(name), passage, end, is_alone=False) for name in names]
    return [_with_description(claims[0], passage, end)] if len(claims) == 1 else claims


def _names_that_open(piece: Piece) -> tuple[list[Word], int]:
    """With the offset at which they end."""
    passage, item = piece.block.passage, piece.block.item
    assert item
    start = item.lead.column - 1
    spans = passage.spans
    if spans and not passage.text[start : spans[0].start].strip("*"):
        count = next(
            (n for n in range(1, len(spans)) if not are_adjacent(passage, spans[n - 1], spans[n])), len(spans)
        )
        names = [
            name for span in spans[:count] for name, _ in details.expand(passage, span.text, span.text_start)
        ]
        return names, spans[count - 1].end
    # In bold, a capital shows a title: "**Note**: ...".
    bold = [each for each in leading_identifiers(item.lead) if each.markup == "bold" and is_entry(each)]
    if bold and bold[0].name.text.isidentifier() and bold[0].name.text[0].islower():
        return [each.name for each in bold], bold[0].rest.column - 1
    return [], 0


def _with_description(claim: ParameterClaim, passage: Passage, start: int) -> ParameterClaim:
    claim = replace(claim, values=details.listed_values(passage, start))
    default = None if claim.default else details.stated_default(passage, start)
    return (
        replace(claim, default=default.text, default_at=default, is_default_in_prose=True)
        if default
        else claim
    )


def _from_table(piece: Piece, table: Table) -> Iterator[ParameterList]:
    titled, named = columns.parameter_column(table), columns.name_column(table)
    column = next(each for each in (titled, named, 0) if each is not None)
    if not table.header.cells:
        return
    roles = columns.roles_of(table, column)
    describes_inputs = "required" in roles or "default" in roles
    is_labelled = titled is not None or (named is not None and (bool(piece.label) or describes_inputs))
    claims = [claim for row in table.rows for claim in _from_row(table, row, roles)]
    # Code that is no parameter's name, such as a program's flags, does not say that there are none.
    is_empty = not any("`" in cell.text for row in table.rows for cell in row.cells[column : column + 1])
    if claims or (is_labelled and is_empty):
        is_whole = not vocabulary.means(table.header.cells[column].text, "some_parameters")
        yield replace(_list(piece, "table", claims, is_whole=is_whole), is_labelled=is_labelled, roles=roles)


def _from_row(table: Table, row: Row, roles: tuple[Role, ...]) -> list[ParameterClaim]:
    # In a row that is short or long, no one can tell which cell is which.
    known = roles[:1] if table.is_ragged(row) else roles
    cells = dict(zip(known, row.cells, strict=False))
    names = _names_in_cell(cells["name"]) if "name" in cells else []
    required, default = cells.get("required"), cells.get("default")
    is_required = details.says_yes(required.text) if required else None
    defaults = _defaults(default.text if default else "", len(names))
    claims = [
        ParameterClaim(name, cells.get("type"), required, is_required, each, default)
        for name, each in zip(names, defaults, strict=True)
    ]
    if len(claims) == 1 and "description" in cells:
        described = _with_description(claims[0], Passage.of(cells["description"]), 0)
        return [replace(claims[0], values=described.values) if default else described]
    return claims


def _names_in_cell(cell: Word) -> list[Word]:
    passage = Passage.of(cell)
    if len(passage.spans) == 1:
        return [
            name for name, _ in details.expand(passage, passage.spans[0].text, passage.spans[0].text_start)
        ]
    if passage.spans:
        return [claim.name for claim in inline_list(passage, 0, len(cell.text))]
    text = cell.text.strip("*")
    if vocabulary.means(text, "nothing"):
        return []
    return [name for name, _ in details.expand(passage, text, cell.text.find(text))]


def _defaults(cell: str, count: int) -> list[str]:
    """One default for each name of a merged row: `0,3,0` pairs up, and a single value serves all."""
    if count < 2:
        return [cell] * count
    values = _BETWEEN_DEFAULTS.split(cell.replace("`", "").strip("()"))
    if len(values) == count:
        return values
    return [cell if len(values) == 1 else ""] * count


def joined_up(lists: list[ParameterList]) -> list[ParameterList]:
    """The bullets of one list become one. So do the labelled tables, bullets and lines of one section."""
    joined: list[ParameterList] = []
    open_lists: dict[object, int] = {}
    for each in lists:
        key = (
            each.tool,
            each.whole_within,
            each.of_items,
            each.is_labelled or (each.form, each.form == "table" and each.line),
        )
        if each.whole_within is None or key not in open_lists:
            open_lists[key] = len(joined)
            joined.append(each)
            continue
        first = joined[open_lists[key]]
        # A new parameter goes after the last that has the form of the first.
        is_like_the_first = (each.form, each.roles) == (first.form, first.roles)
        last_line = each.last_line if is_like_the_first else first.last_line
        joined[open_lists[key]] = replace(
            first, last_line=last_line, parameters=first.parameters + each.parameters
        )
    return joined
