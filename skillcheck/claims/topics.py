"""What each block of a document is about: which tool, and under which label."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import groupby
from operator import attrgetter

from skillcheck.claims.consulting import Consulted
from skillcheck.config import vocabulary
from skillcheck.model.data import Data
from skillcheck.model.names import is_plain_word
from skillcheck.model.patterns import pattern
from skillcheck.model.spans import Word
from skillcheck.readers.markdown.document import Block, Document, Item, Section
from skillcheck.readers.markdown.inline import Passage
from skillcheck.readers.markdown.slots import Identifier, leading_identifiers

_LABELS = ("parameters", "some_parameters", "items", "returns", "do_not", "remarks")
# What follows a result explains it. A note that has said its piece is about nothing that follows.
_AFTER_A_WHOLE_SENTENCE = {"returns": "remarks", "remarks": ""}
# "**Returns**:", "**Returns:**", "**Returns** (two shapes):" or "Returns:", at the start of a line
_LABEL = pattern(
    r"^[ \t>]*+(?:[-*+] +)?"
    r"(?:(\*\*|__|\*)([^*_:：`\n]{1,24})[:：]?\1|([^\W\d_][^*:：`\n(]{0,23})(?=[:：]| \())"
    r"(?> *\([^()\n]*\))?+ *(?P<colon>[:：])?",
    re.MULTILINE,
)
# What makes an item an entry about its first word, as against a sentence that starts with it.
_OPENS_A_DESCRIPTION = pattern(r"\s*(?:$|[:：(（—–|]|-+\s|[^\w\s\x00-\x7f→])")
_NOTE = pattern(r"\s*[(（].*")


class Topic(Data, frozen=True):
    tool: str = ""
    # The first and last line of all that is about the tool.
    lines: tuple[int, int] = (0, 0)


class Piece(Data, frozen=True):
    """A block, or the stretch of one that follows a label."""

    block: Block
    topic: Topic
    label: str
    start: int = 0
    end: int | None = None
    is_beside_label: bool = False
    # How many lists deeper it is than its label, or else than its tool.
    depth: int = 0


@lru_cache(maxsize=4096)
def label_of(title: str) -> str:
    plain = _NOTE.sub("", title)
    return next((label for label in _LABELS if vocabulary.means(plain, label)), "")


def is_entry(identifier: Identifier) -> bool:
    return bool(_OPENS_A_DESCRIPTION.match(identifier.rest.text))


def _depth(item: Item | None) -> int:
    return 1 + _depth(item.parent) if item else 0


class Topics:
    def __init__(self, document: Document, lexicon: Consulted, own_tool: str) -> None:
        """`own_tool` is the one that the file is named after."""
        self._document = document
        self._lexicon = lexicon
        self._of_file = Topic(own_tool or self._introduced(), (1, len(document.lines)))
        self._defined: dict[Section, Word | None] = {}
        self._of_item: dict[Item, Topic] = {}
        # A label holds for the bullets, table or fence that follow it.
        self._label = ""
        self._label_depth = 0
        self._topic = Topic()

    def _introduced(self) -> str:
        """The tool that starts the page's first sentence, as in "`lamp_find` lists the lamps"."""
        if [each.kind for each in self._document.blocks[:2]] != ["heading", "text"]:
            return ""
        opening = self._document.blocks[1]
        if opening.item or not opening.lines[0].startswith("`") or opening.section.level != 1:
            return ""
        named = [self._lexicon.real(span.text) for span in opening.passage.spans]
        is_alone = len(set(filter(None, named))) == 1
        return named[0] if is_alone and not is_plain_word(named[0]) else ""

    def defined_by(self, section: Section) -> Word | None:
        """The one real tool that a heading is about."""
        if section not in self._defined:
            self._defined[section] = self._name_in_title(section.title)
        return self._defined[section]

    def _name_in_title(self, title: Word) -> Word | None:
        if not self._lexicon.shapes.may_be_named_in(title.text):
            return None
        leading = leading_identifiers(title)
        passage = Passage.of(title)
        spans = [passage.word(span.text.partition("(")[0], span.text_start) for span in passage.spans]
        real = [word for word in spans if self._lexicon.real(word.text)]
        if len(leading) > 1 or len(real) > 1:
            return None
        if leading and self._lexicon.real(leading[0].name.text) and is_entry(leading[0]):
            return leading[0].name
        # "Search opinions (`search_opinions`)" or "Tool: `echo`"
        is_set_apart = real and title.text[: real[0].column - title.column].rstrip("` ").endswith(
            ("(", ":", "-", "—", "–")
        )
        return real[0] if is_set_apart and len(spans) == 1 else None

    def of_section(self, section: Section) -> Topic:
        if name := self.defined_by(section):
            return Topic(self._lexicon.real(name.text), (section.title.line, section.last_line))
        if not section.parent or section.level == 1:
            return self._of_file
        return self.of_section(section.parent) if label_of(section.title.text) else Topic()

    def of_item(self, item: Item) -> Topic:
        """The tool whose entry the item is."""
        if item not in self._of_item:
            tool = self._entry_for(item.lead)
            self._of_item[item] = Topic(tool, (item.lead.line, item.last_line))
        return self._of_item[item]

    def _entry_for(self, text: Word) -> str:
        leading = leading_identifiers(text) if self._lexicon.shapes.may_be_named_in(text.text) else []
        if len(leading) != 1 or leading[0].markup == "plain" or not is_entry(leading[0]):
            return ""
        return self._lexicon.real(leading[0].name.text)

    def pieces(self, is_wanted: Callable[[str], bool]) -> Iterator[Piece]:
        """Those of each section that is about a tool, or whose own text is wanted."""
        for section, group in groupby(self._document.blocks, attrgetter("section")):
            blocks = list(group)
            self._topic = self.of_section(section)
            lines = self._document.lines[blocks[0].line - 1 : blocks[-1].last_line]
            if self._topic.tool or is_wanted("\n".join(lines)):
                yield from self._pieces_of_section(blocks)

    def _pieces_of_section(self, blocks: list[Block]) -> Iterator[Piece]:
        for block in blocks:
            if block.kind == "heading":
                self._set_label(label_of(block.section.title.text), 0)
                yield Piece(block, self._topic, "")
            elif block.kind == "text":
                yield from self._pieces_of_text(block)
            else:
                yield Piece(block, self._topic_of(block)[0], self._label)
                self._set_label(label_of(block.section.title.text) if block.kind == "table" else "", 0)

    def _set_label(self, label: str, depth: int) -> None:
        self._label, self._label_depth = label, depth

    def _topic_of(self, block: Block) -> tuple[Topic, int]:
        """With the depth of the item that gives it. In a tool's own section, a bullet is about that tool."""
        item = block.item
        while item and not self._topic.tool:
            if self.of_item(item).tool:
                return self.of_item(item), _depth(item)
            item = item.parent
        return self._topic if self._topic.tool else self._of_fold_around(block.line), 0

    def _of_fold_around(self, line: int) -> Topic:
        folds = self._document.folds
        index = bisect_left(folds, line, key=lambda fold: fold.lead.line) - 1
        if index < 0 or line > folds[index].last_line:
            return self._topic
        fold = folds[index]
        name = self._name_in_title(fold.lead)
        return Topic(self._lexicon.real(name.text), (fold.lead.line, fold.last_line)) if name else self._topic

    def _pieces_of_text(self, block: Block) -> Iterator[Piece]:
        depth = _depth(block.item)
        if not depth:
            self._follow_title_in_bold(block)
        topic, topic_depth = self._topic_of(block)
        text = block.passage.text
        labels = [(match, label) for match in _LABEL.finditer(text) if (label := _label_in(match))]
        # A label typed straight under a bullet is part of that bullet to the parser.
        first_label = labels[0][0].start() if labels else None
        if not labels or (block.opens_item and first_label):
            if depth <= self._label_depth and not self._keeps_label(block):
                self._set_label("", 0)
            label = self._label if self._label_depth >= topic_depth or topic_depth == depth else ""
            yield Piece(
                block, topic, label, 0, first_label, depth=depth - max(self._label_depth, topic_depth)
            )
        if not labels:
            return
        ends = [*(match.start() for match, _ in labels[1:]), len(text)]
        for (match, label), end in zip(labels, ends, strict=True):
            self._set_label(label, depth)
            yield Piece(block, topic, label, match.end(), end, is_beside_label=True)
        if text[labels[-1][0].end() :].strip() and not text.rstrip(" *").endswith((":", "：")):
            self._set_label(_AFTER_A_WHOLE_SENTENCE.get(self._label, self._label), depth)

    def _keeps_label(self, block: Block) -> bool:
        """A sentence that introduces what the label announced, or that is it."""
        if block.item:
            return False
        return self._label == label_of(block.section.title.text) or block.lines[0].startswith("`{")

    def _follow_title_in_bold(self, block: Block) -> None:
        """A paragraph that is only a tool's name serves as its heading, up to the next one."""
        if not block.lines[0].startswith(("**", "`")) or self.of_section(block.section).tool:
            return
        leading = leading_identifiers(Word(block.lines[0], block.line, 1))
        if len(leading) == 1 and is_entry(leading[0]) and not label_of(leading[0].name.text):
            tool = self._lexicon.real(leading[0].name.text)
            self._topic = Topic(tool, (block.line, block.section.last_line))


def _label_in(match: re.Match[str]) -> str:
    if match[3] and not match["colon"]:
        return ""
    return label_of(match[2] or match[3])
