"""Reads one file into Claims."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from skillcheck.analysis import Analysis, value
from skillcheck.analysis.markers import generated_lines
from skillcheck.claims import modes, parameters, prose, results, signatures
from skillcheck.claims.calls import Call, Calls
from skillcheck.claims.code import CSHARP, code_in, shown_as_wrong
from skillcheck.claims.columns import is_of_the_past
from skillcheck.claims.consulting import Consulted
from skillcheck.claims.entries import claims_of_entry
from skillcheck.claims.examples import Examples
from skillcheck.claims.lexicon import lexicon
from skillcheck.claims.model import Claims, Definition, Mention, ModeClaim, ParameterList, RaggedRow
from skillcheck.claims.places import ToolSlots, may_list_methods
from skillcheck.claims.topics import Piece, Topics
from skillcheck.config import vocabulary
from skillcheck.config.schema import Wording
from skillcheck.model.patterns import pattern
from skillcheck.model.spans import Word
from skillcheck.readers.markdown.document import Block, Document
from skillcheck.readers.markdown.inline import Passage

# The header's `allowed-tools`, to the next key.
_ALLOWED_TOOLS = pattern(r"^allowed-tools:((?:.|\n[ -])*)", re.MULTILINE)
_ALLOWED_NAME = pattern(r"\([^()]*\)|(?!mcp__)([A-Za-z][\w.-]*+)(?!\*)|\S+?(?=[\s,]|$)")
# An attribute with a name in it, as a tutorial would show.
_DECLARATION = pattern(r"""(?:\[\w+\(|Name\w* *=>? *)[^"\n]{0,40}"([\w.-]+)\"""")


@value
def claims(analysis: Analysis, path: str) -> Claims:
    with Consulted(analysis) as names:
        return _claims_in(analysis, path, names)


def _claims_in(analysis: Analysis, path: str, names: Consulted) -> Claims:
    wording = analysis.config.docs.wording
    if not path.lower().endswith((".md", ".mdx", ".markdown", ".txt")):
        return _of_client(analysis.files.text(path), path, names, wording)
    text = analysis.files.text(path)
    if not (_may_claim(text, names, wording) or may_list_methods(text) or _named_after(path, names)):
        return Claims()
    reader = _Reader(analysis.files.document(path), path, names, wording)
    found = reader.read(generated_lines(analysis.files, path))
    return replace(found, named=_named_in(analysis, path))


@value
def _named_in(analysis: Analysis, path: str) -> list[str]:
    return lexicon(analysis).named_in(analysis.content(path))


def _may_claim(text: str, names: Consulted, wording: Wording) -> bool:
    """Outside a tool's own section, a claim needs a name, a table, an example or the words about modes."""
    if "|" in text or "```" in text or "~~~" in text or names.shapes.may_be_named_in(text):
        return True
    return bool(wording.modes and re.search(wording.none_forbidden, text))


def of_other_times(document: Document) -> Iterator[tuple[int, int]]:
    """The first and last line of each section such as "Roadmap"."""
    for section in document.sections:
        title = section.title
        if vocabulary.says(title.text, "not_today") and vocabulary.says(Passage.of(title).prose, "not_today"):
            yield title.line, section.last_line


def _of_client(text: str, path: str, names: Consulted, wording: Wording) -> Claims:
    found = Claims()
    examples = Examples(found, names, wording)
    passage = Passage(text, 1)
    for call in Calls(names, wording, path).by_function(text):
        examples.add(passage, call)
    # A client may well read what only some results have.
    return replace(found, slots={slot: list(each) for slot, each in examples.slots.items()}, fields=[])


def _named_after(path: str, names: Consulted) -> str:
    """`lamp_find.md`, or the SKILL.md in `lamp_find/`."""
    *folders, name = path.split("/")
    return names.real(folders[-1] if name == "SKILL.md" and folders else name.rpartition(".")[0])


class _Reader:
    def __init__(self, document: Document, path: str, names: Consulted, wording: Wording) -> None:
        self._document = document
        self._lexicon = names
        self._wording = wording
        self._claims = Claims()
        self._topics = Topics(document, names, _named_after(path, names))
        self._calls = Calls(names, wording, path)
        self._examples = Examples(self._claims, names, wording)
        self._lists: list[ParameterList] = []
        self._declared_here: set[str] = set()

    def read(self, generated: set[int]) -> Claims:
        found = self._claims
        found.passed_over.extend((line, line) for line in sorted(generated))
        self._read_sections()
        self._read_header()
        previous = None
        for piece in self._topics.pieces(lambda text: _may_claim(text, self._lexicon, self._wording)):
            if piece.topic.tool:
                self._lists += parameters.lists_in(piece)
                self._lists += signatures.lists_in(piece)
                found.fields.extend(results.documented_fields(piece))
            if piece.block is not previous:
                self._read_block(piece)
            previous = piece.block
        self._read_slots()
        found.parameter_lists.extend(parameters.joined_up(self._lists))
        found.slots.update({slot: list(names) for slot, names in self._examples.slots.items()})
        return self._of_today(found)

    def _read_sections(self) -> None:
        for section in self._document.sections:
            if name := self._topics.defined_by(section):
                parent_line = section.parent.title.line if section.parent else 0
                last_line = self._document.last_written_line(section)
                tool = self._lexicon.real(name.text)
                self._claims.definitions.append(
                    Definition(tool, name, section.title.text, section.level, parent_line, last_line)
                )
        defining = {each.name.line for each in self._claims.definitions}
        self._claims.passed_over.extend(
            each for each in of_other_times(self._document) if each[0] not in defining
        )

    def _read_header(self) -> None:
        text = self._document.text
        header = Passage(text[: text.find("\n---") + 1] if text.startswith("---") else "", 1)
        for call in self._calls.by_server(header.text):
            self._examples.add(header, call)
        if allowed := _ALLOWED_TOOLS.search(header.text):
            for match in _ALLOWED_NAME.finditer(header.text, *allowed.span(1)):
                if match[1] and self._lexicon.shapes.could_be_one(match[1]):
                    self._examples.add(header, Call(match[1], match.start(1), "allowed-tools", []))

    def _read_block(self, piece: Piece) -> None:
        block = piece.block
        if block.table:
            self._read_table(piece)
        is_prose = block.kind in ("text", "heading", "table") or block.language in CSHARP
        if is_prose and not self._lexicon.shapes.may_be_named_in(block.passage.text):
            self._read_forbidden(block, [])
            return
        self._read_calls(block)
        if block.kind in ("text", "heading"):
            names = self._read_prose(block.passage, in_do_not_list=piece.label == "do_not")
            self._read_forbidden(block, names)
        elif block.kind == "fence" and block.language in CSHARP:
            self._declared_here.update(_DECLARATION.findall(block.passage.text))

    def _read_calls(self, block: Block) -> None:
        has_calls = False
        for code in code_in(block):
            for call in self._calls.find(code):
                self._examples.add(code.passage, call)
                has_calls = has_calls or self._lexicon.shapes.could_be_one(call.name)
        if has_calls:
            self._claims.passed_over.extend(shown_as_wrong(block.passage))

    def _read_table(self, piece: Piece) -> None:
        table = piece.block.table
        assert table
        is_about_tools = bool(piece.topic.tool)
        past = {column for column, title in enumerate(table.header.cells) if is_of_the_past(title.text)}
        for row in table.rows:
            for column, cell in enumerate(row.cells):
                if (
                    "`" in cell.text
                    and column not in past
                    and self._lexicon.shapes.may_be_named_in(cell.text)
                ):
                    names = self._read_prose(Passage.of(cell), in_do_not_list=False)
                    is_about_tools |= any(self._lexicon.real(each.word.text) for each in names)
        for row in filter(table.is_ragged, table.rows):
            ragged = RaggedRow(
                row.line, len(row.cells), len(table.header.cells), piece.topic.tool or None, is_about_tools
            )
            self._claims.ragged.append(ragged)

    def _read_prose(self, passage: Passage, *, in_do_not_list: bool) -> list[prose.Name]:
        names = prose.names_in(passage, self._lexicon)
        if names:
            self._claims.mentions.extend(
                prose.mentions(passage, names, self._lexicon, in_do_not_list=in_do_not_list)
            )
        if names and any(mode in passage.text for mode in self._wording.modes):
            self._claims.modes.extend(modes.mode_claims(passage, names, self._wording.modes))
        return names

    def _read_forbidden(self, block: Block, names: list[prose.Name]) -> None:
        if not self._wording.modes or block.kind != "text":
            return
        opens_a_list = block.passage.text.rstrip(" *").endswith((":", "："))
        below = (
            list(self._names_below(block))
            if opens_a_list and re.search(self._wording.forbidden_list, block.passage.text)
            else []
        )
        if claim := modes.forbidden_list(block.passage, names, below, self._wording):
            self._claims.forbidden.append(claim)

    def _names_below(self, block: Block) -> Iterator[Word]:
        """Those in the first sentence of each bullet that the block introduces."""
        blocks = self._document.blocks
        for each in blocks[blocks.index(block) + 1 :]:
            is_deeper = each.item and (not block.item or each.line <= block.item.last_line)
            if each.kind != "text" or not is_deeper:
                return
            first_sentence = each.passage.sentence_around(0)[1]
            names = prose.names_in(each.passage, self._lexicon)
            yield from (name.word for name in names if name.span.start < first_sentence)

    def _read_slots(self) -> None:
        slots = ToolSlots(self._document, self._lexicon, self._topics)
        self._claims.rosters.extend(slots.rosters())
        for slot, place, identifier in slots.real_entries():
            for claim in claims_of_entry(slot, place, identifier, self._lexicon, self._wording):
                if isinstance(claim, ModeClaim):
                    self._claims.modes.append(claim)
                else:
                    self._lists.append(claim)
        # One name gives one mention. A denial outweighs its place, and its place outweighs prose.
        by_word = {each.name: each for each in self._claims.mentions}
        for mention in slots.mentions():
            said = by_word.get(mention.name)
            if (said is None or said.standing != "denied") and not self._is_said_to_be_gone(mention):
                by_word[mention.name] = mention
        self._claims.mentions[:] = by_word.values()

    def _is_said_to_be_gone(self, mention: Mention) -> bool:
        return vocabulary.says(self._document.lines[mention.name.line - 1], "past")

    def _of_today(self, found: Claims) -> Claims:
        passed_over = {line for first, last in found.passed_over for line in range(first, last + 1)}
        mentions = [
            each
            for each in found.mentions
            if each.name.text not in self._declared_here or each.standing == "denied"
        ]
        return replace(
            found,
            mentions=[each for each in mentions if each.name.line not in passed_over],
            parameter_lists=[each for each in found.parameter_lists if each.line not in passed_over],
            fields=[each for each in found.fields if each.line not in passed_over],
            rosters=[each for each in found.rosters if each.entries[0].name.line not in passed_over],
            definitions=[each for each in found.definitions if each.name.line not in passed_over],
        )
