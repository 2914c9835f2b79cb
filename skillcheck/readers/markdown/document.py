"""A Document: the sections, paragraphs, lists, tables and fences of one file, each with its place."""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate
from operator import indexOf
from typing import Any, Literal

from msgspec import Struct

from skillcheck.model.lazy import lazy
from skillcheck.model.patterns import pattern
from skillcheck.model.spans import Word
from skillcheck.readers.markdown.inline import Passage
from skillcheck.readers.markdown.tables import Table, table_of

Kind = Literal["heading", "text", "table", "fence", "code", "html"]

# The `start` and `end` of an event, in bytes.
Range = dict[str, int]

_FRONTMATTER = pattern(r"\s*---[ \t]*\n(?=\s*(?:#.*\n\s*)*[\w\"'-]+\s*:)(?:.*+\n)+?---+[ \t]*(?=\n|\Z)")
_ITEM_MARK = pattern(r"[\s>]*+(?:(?:[-*+]|\d+[.)])\s++)*")
_BEFORE_TITLE = pattern(r"[\s>]*+(?:[-*+] +)?#*\s*")
_SUMMARY = pattern(r"\s*(?:<details[^<>]*>\s*)?<summary>\s*(.*?)\s*</summary>")
_LONGEST_HEADING = 2000
_LEAVES = frozenset(("Paragraph", "Heading", "Table", "CodeBlock", "HtmlBlock"))
_BLOCKS = _LEAVES | {"List", "Item", "BlockQuote"}


class Section(Struct, eq=False):
    """A heading and all that stands under it. The whole document is a section of level 0."""

    title: Word
    level: int
    parent: "Section | None"
    last_line: int = 0

    def with_parents(self) -> Iterator["Section"]:
        section: Section | None = self
        while section:
            yield section
            section = section.parent


class Item(Struct, eq=False):
    """An item of a list. Its last line is that of all that is nested in it."""

    # Its first line, from after the bullet.
    lead: Word
    last_line: int
    parent: "Item | None"
    section: Section


class Block(Struct, eq=False):
    kind: Kind
    line: int
    lines: list[str]
    section: Section
    # The innermost item that it is in.
    item: Item | None
    language: str = ""
    table: Table | None = None
    _passage: Passage | None = None

    @property
    def last_line(self) -> int:
        return self.line + len(self.lines) - 1

    @property
    def opens_item(self) -> bool:
        return bool(self.item and self.item.lead.line == self.line)

    @property
    def passage(self) -> Passage:
        if self._passage is None:
            self._passage = Passage("\n".join(self.lines), self.line)
        return self._passage


class Document:
    def __init__(self, text: str) -> None:
        self.text = text
        self.lines = text.split("\n")
        self.root = Section(Word("", 0, 1), 0, None, len(self.lines))
        self.sections: list[Section] = []
        self.blocks: list[Block] = []
        self.lists: list[list[Item]] = []
        _Builder(self).build()

    @property
    def tables(self) -> list[tuple[Table, Section]]:
        return [(block.table, block.section) for block in self.blocks if block.table]

    @lazy
    def folds(self) -> list[Item]:
        """Each `<details>` element, as an item whose lead is its summary."""
        found: list[Item] = []
        for block in (each for each in self.blocks if each.kind == "html"):
            for number, line in enumerate(block.lines, block.line):
                if found and "</details>" in line:
                    found[-1].last_line = min(found[-1].last_line, number)
                if summary := _SUMMARY.match(line):
                    lead = Word(line, number, 1).part(*summary.span(1))
                    found.append(Item(lead, block.section.last_line, None, block.section))
        return found

    def last_written_line(self, section: Section) -> int:
        """Where the section's own words end, before empty lines and a closing rule."""
        line = section.last_line
        while line > section.title.line and not self.lines[line - 1].strip(" \t-*_"):
            line -= 1
        return line


def without_frontmatter(text: str) -> str:
    header = _FRONTMATTER.match(text)
    return "\n" * header[0].count("\n") + text[header.end() :] if header else text


class _Builder:
    """The parser gives a stream of starts and ends, each with its range of bytes."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self._body = without_frontmatter(document.text)
        self._line_starts = [0, *accumulate(map(len, self._body.encode().splitlines(keepends=True)))]
        self._section = document.root
        self._item: Item | None = None
        self._open_lists: list[list[Item]] = []
        # An item of a tight list has its text in no paragraph.
        self._loose_text: list[Range] = []

    def build(self) -> None:
        import pyromark

        events: Iterator[Any] = pyromark.events_with_range(self._body, options=pyromark.Options.ENABLE_TABLES)
        for event, place in events:
            if "Start" in event:
                name, details = _named(event["Start"])
                self._start(name, details, place)
                if name in _LEAVES:
                    # Its inline content is of no interest, and its end has the range of its start.
                    indexOf(events, (_end_of(name, details), place))
            elif "End" in event:
                self._end(_named(event["End"])[0], place)
            elif event == "Rule":
                self._end_loose_text()
            else:
                self._loose_text.append(place)
        for section in self._section.with_parents():
            section.last_line = len(self._document.lines)

    def _start(self, name: str, details: Any, place: Range) -> None:
        if name not in _BLOCKS:
            self._loose_text.append(place)
            return
        self._end_loose_text()
        if name == "List":
            self._open_lists.append([])
            self._document.lists.append(self._open_lists[-1])
        elif name == "Item":
            self._open_item(*self._lines_of(place["start"], place["end"]))
        elif name in _LEAVES:
            self._add_leaf(name, details, *self._lines_of(place["start"], place["end"]))

    def _end(self, name: str, place: Range) -> None:
        if name not in _BLOCKS:
            self._loose_text.append(place)
            return
        self._end_loose_text()
        if name == "List":
            self._open_lists.pop()
        elif name == "Item" and self._item:
            self._item = self._item.parent

    def _lines_of(self, start: int, end: int) -> tuple[int, int]:
        first = bisect_right(self._line_starts, start)
        if first == len(self._line_starts) or end <= self._line_starts[first]:
            return first, min(first, len(self._document.lines))
        lines = self._document.lines
        last = min(bisect_right(self._line_starts, end - 1), len(lines))
        # A range may reach into the indent of what follows it.
        if not lines[last - 1].encode()[: end - self._line_starts[last - 1]].strip(b" \t>"):
            last -= 1
        while last > first and not lines[last - 1].strip(" \t>"):
            last -= 1
        while first < last and not lines[first - 1].strip():
            first += 1
        return first, last

    def _open_item(self, first: int, last: int) -> None:
        source = self._document.lines[first - 1]
        mark = _ITEM_MARK.match(source)
        assert mark
        lead = Word(source[mark.end() :], first, mark.end() + 1)
        self._item = Item(lead, last, self._item, self._section)
        self._open_lists[-1].append(self._item)

    def _end_loose_text(self) -> None:
        if self._loose_text:
            self._add("text", *self._lines_of(self._loose_text[0]["start"], self._loose_text[-1]["end"]))
            self._loose_text = []

    def _add_leaf(self, name: str, details: Any, first: int, last: int) -> None:
        if name == "Heading":
            self._open_section(int(details["level"][1]), first)
            self._add("heading", first, last)
        elif name == "Table":
            self._add_table(first, last)
        elif name == "CodeBlock" and details == "Indented":
            self._add("code", first, last)
        elif name == "CodeBlock":
            self._add("fence", first, last).language = (details["Fenced"].lower().split() or [""])[0]
        else:
            self._add("html" if name == "HtmlBlock" else "text", first, last)

    def _add(self, kind: Kind, first: int, last: int) -> Block:
        block = Block(kind, first, self._document.lines[first - 1 : last], self._section, self._item)
        self._document.blocks.append(block)
        return block

    def _open_section(self, level: int, line: int) -> None:
        while self._section.parent and self._section.level >= level:
            self._section.last_line = line - 1
            self._section = self._section.parent
        self._section = Section(_title_in(self._document.lines[line - 1], line), level, self._section)
        self._document.sections.append(self._section)

    def _add_table(self, first: int, last: int) -> None:
        """A sentence typed straight under a table is a row to the parser, but not to its author."""
        lines = self._document.lines
        end = first + 1
        while end < last and _is_row(lines[end], lines[first - 1]):
            end += 1
        block = self._add("table", first, end)
        block.table = table_of(first, block.lines)
        if end < last:
            self._add("text", end + 1, last)


def _title_in(source: str, line: int) -> Word:
    opening = _BEFORE_TITLE.match(source)
    assert opening
    title = source[opening.end() : _LONGEST_HEADING].rstrip()
    unclosed = title.rstrip("#")
    return Word(unclosed.rstrip() if unclosed[-1:].isspace() else title, line, opening.end() + 1)


def _is_row(line: str, header: str) -> bool:
    is_labelled_sentence = line.startswith("**") and header.startswith("|")
    return "|" in line and not is_labelled_sentence


def _named(tag: Any) -> tuple[str, Any]:
    """A tag is a name, or a map from its name to its details."""
    if isinstance(tag, dict):
        return next(iter(tag.items()))
    return tag or "", None


def _end_of(leaf: str, details: Any) -> dict[str, Any]:
    return {"End": {leaf: details["level"]} if leaf == "Heading" else leaf}
