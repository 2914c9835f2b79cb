"""Reads a document into claims about skills, whichever form each comes in. It knows nothing of the code."""

import re
from collections.abc import Iterator

from skillcheck.former.readers.markdown import modes, parameters, shapes
from skillcheck.former.readers.markdown.blocks import Block, blocks_of, table_rows
from skillcheck.former.readers.markdown.examples import Examples
from skillcheck.former.readers.markdown.inline import Passage
from skillcheck.former.readers.markdown.model import (
    Claims,
    FieldClaim,
    Mention,
    ModeClaim,
    ParameterClaim,
    ParameterList,
    RaggedRow,
    Row,
    Word,
)
from skillcheck.former.readers.markdown.names import Names, mentions
from skillcheck.former.schema import Wording
from skillcheck.former.text import decode, fold

_LABELS = {
    "parameters": "parameters?|params|arguments|参数",
    "items": "item (?:properties|fields)|items? 字段",
    "returns": "returns?|response|返回值?",
    "do_not": "do not|don't",
    "example": "examples?|usage|notes?|示例",
}
_ANY_LABEL = "|".join(f"(?P<{name}>{words})" for name, words in _LABELS.items())
_LABEL = re.compile(
    rf"(?m)^[\s>]*+(?:[-*+] )?\*\*(?:{_ANY_LABEL})\s*[:：]?\*\*(?:\s*\([^()]*\))?\s*[:：]?", re.IGNORECASE
)
_LABEL_HEADING = re.compile(rf"(?:{_ANY_LABEL})\s*[:：]?(?:\s*\(.*)?", re.IGNORECASE)
_SKILL_COLUMN = re.compile(r"(?:.*skill|tool)s?(?:name)?|single(?:object)?|batch(?:version)?|技能")
_PARAMETER_COLUMN = re.compile(r"(?:parameter|param|argument)s?(?:name)?|参数名?")
_KEY_PARAMETERS_COLUMN = re.compile(r"(?:key|main)?param(?:eter)?s|(?:关键|主要)?参数")
_ADDS_FIELDS = re.compile(r"\b(?:plus|adds|returns)$", re.IGNORECASE)
_INCLUDES_OTHERS = re.compile(r"all param|same as|same param|params of|同上|\.\.\.|…|\betc\b", re.IGNORECASE)


def read(data: bytes, wording: Wording) -> Claims:
    text = decode(data)
    reader = _Reader(text, wording)
    if reader.may_claim():
        reader.read(list(blocks_of(text)))
    return reader.claims


class _Reader:
    def __init__(self, text: str, wording: Wording) -> None:
        self.text = text
        self.wording = wording
        self.names = Names(wording.separator)
        self.claims = Claims(self.names.anywhere(text))
        self.examples = Examples(self.claims, wording)
        # The skill whose section this is, and the bold label that the coming bullets or table belong to.
        self.skill = ""
        self.skill_level = 0
        self.skill_line = 0
        self.section_words = ""
        self.label = ""
        self.label_level = 0

    def may_claim(self) -> bool:
        """Parsing is the dear part, and most guides name no skill."""
        text, wording = self.text, self.wording
        if any(sign in text for sign in (wording.call, wording.route, '"skill"')):
            return True
        mark = re.escape(wording.separator)
        signs = (
            rf"`[a-z][a-z0-9*]*{mark}[a-z0-9*]",
            rf"# [\d. *]*[a-z][a-z0-9]*\\?{mark}",
            rf"\| *[a-z][a-z0-9]*{mark}",
        )
        return any(re.search(sign, text) for sign in (*signs, wording.none_forbidden)) or _has_uneven_rows(
            text
        )

    def read(self, blocks: list[Block]) -> None:
        for index, block in enumerate(blocks):
            if block.kind == "heading":
                self._heading(block, _following(blocks, index))
            elif block.kind == "table":
                self._table(block)
            elif block.kind == "text":
                self._text(block, _following(blocks, index))
            elif block.kind == "fence":
                self._fence(block)
            if block.kind != "html":
                self.examples.read_text("\n".join(block.lines), block.line)

    def _heading(self, block: Block, following: Iterator[Block]) -> None:
        label = _LABEL_HEADING.fullmatch(block.info.strip("*"))
        self.label, self.label_level = (label.lastgroup or "") if label else "", 0
        if name := self.names.defined_by(block.info):
            self.skill, self.skill_level, self.skill_line = name, block.level, block.line
            word = Word(name, block.line, block.lines[0].find(name.partition(self.wording.separator)[0]) + 1)
            self.claims.mentions.append(Mention(word, "heading"))
            section = []
            for each in following:
                if each.kind == "heading" and (each.level <= block.level or self.names.defined_by(each.info)):
                    break
                section += each.lines if each.kind != "fence" else []
            words = re.findall(r"[a-z_]\w*\*?", " ".join(section).lower(), re.ASCII)
            self.section_words = f" {' '.join(words)} "
            return
        if not label or block.level <= self.skill_level:
            self.skill = ""
        self._prose(Passage(block.lines[0], block.line))

    def _text(self, block: Block, following: Iterator[Block]) -> None:
        text = "\n".join(block.lines)
        passage = Passage(text, block.line)
        labels = list(_LABEL.finditer(text)) if "**" in text else []
        if not labels and self.label and block.level > self.label_level:
            self._under_label(passage, block.level - self.label_level)
        elif self.label == "returns" and not labels and text.startswith("`{"):
            self._returns(passage, 0, len(text))
        else:
            self.label = ""
        for label, after in zip(labels, [*labels[1:], None], strict=False):
            self.label, self.label_level = label.lastgroup or "", block.level
            self._beside_label(passage, label.end(), after.start() if after else len(text))
        self._prose(passage)
        self._forbidden(passage, block, following)

    def _beside_label(self, passage: Passage, start: int, end: int) -> None:
        rest = passage.text[start:end]
        if not self.skill or not rest.strip():
            return
        if self.label == "returns":
            self._returns(passage, start, end)
            self.label = "returns" if rest.rstrip().endswith(":") else ""
        elif self.label in ("parameters", "items"):
            listed = parameters.inline_list(passage, start, min(end, passage.sentence_around(start)[1]))
            if _INCLUDES_OTHERS.search(passage.prose, start, end):
                listed = [each for each in listed if not self.names.defined_by(each.name.text)]
                self._list(self.skill, passage.line, listed, is_whole=False)
            elif listed or fold(rest) in ("none", "无"):
                self._list(self.skill, passage.line, listed, is_whole=True)

    def _under_label(self, passage: Passage, depth: int) -> None:
        if not self.skill or depth > 1:
            return
        if (self.label == "returns" and not passage.text.lstrip(" -*+").startswith("`")) or (
            self.label == "returns" and passage.spans and passage.spans[0].text.startswith("{")
        ):
            self._returns(passage, 0, len(passage.text))
        elif self.label in ("parameters", "items"):
            listed = parameters.bullet(passage)
            if not listed and self.label == "items" and (colon := passage.main.find(":")) > 0:
                listed = parameters.inline_list(passage, colon + 1)
            if listed or fold(passage.text) == "none":
                self._list(self.skill, passage.line, listed, is_whole=True)

    def _list(self, skill: str, line: int, listed: list[ParameterClaim], *, is_whole: bool) -> None:
        """The bullets, tables and lines of one section add up to one list."""
        lists = self.claims.parameter_lists
        of_items = self.label == "items"
        words = self.section_words if is_whole else None
        for index in range(len(lists) - 1, max(len(lists) - 8, 0) - 1, -1):
            earlier = lists[index]
            is_same_list = earlier.line >= self.skill_line and earlier.of_items == of_items
            if is_whole and is_same_list and earlier.section_words is not None:
                lists[index] = ParameterList(
                    skill, earlier.line, of_items, (*earlier.parameters, *listed), False, words
                )
                return
        lists.append(ParameterList(skill, line, of_items, tuple(listed), False, words))

    def _returns(self, passage: Passage, start: int, end: int) -> None:
        """The first object, and those offered beside it. Others describe what is inside a field."""
        spans = passage.spans_within(start, end)
        objects = [span for span in spans if span.text.startswith("{")]
        accepted_to = -1
        for span in objects:
            before = passage.text[max(start, span.start - 12) : span.start].rstrip()
            leads = span is objects[0] and (
                before.endswith("):") or (span is spans[0] and not before[-1:].isalnum())
            )
            is_alternative = accepted_to >= 0 and fold(passage.main[accepted_to : span.start]) in ("or", "或")
            if leads or is_alternative or _ADDS_FIELDS.search(before):
                self._shape(passage, span.text, span.text_start)
                accepted_to = span.end

    def _shape(self, passage: Passage, text: str, offset: int) -> None:
        for path, at in shapes.fields(text):
            word = passage.word("", offset + at)
            self.claims.fields.append(FieldClaim(self.skill, path, word.line, word.column))

    def _fence(self, block: Block) -> None:
        text = "\n".join(block.lines[1:-1])
        if self.label == "returns" and self.skill and text.lstrip().startswith("{"):
            self._shape(Passage(text, block.line + 1), text, 0)
        elif block.info.strip().lower() in ("python", "py", "python3", ""):
            self.examples.read_python(block.lines[1:-1], block.line + 1)
        self.label = ""

    def _table(self, block: Block) -> None:
        header, rows = table_rows(block)
        titles = [fold(cell.text) for cell in header.cells]
        self.claims.ragged.extend(
            RaggedRow(row.line, len(row.cells), len(titles), self.skill or None)
            for row in rows
            if len(row.cells) != len(titles)
        )
        is_labelled = self.label in ("parameters", "items")
        if (
            self.skill
            and titles
            and self.label != "returns"
            and (is_labelled or _PARAMETER_COLUMN.fullmatch(titles[0]))
        ):
            self._list(self.skill, block.line, parameters.table(header, rows), is_whole=True)
        self.label = ""
        for row in rows:
            self._row(row, titles if len(row.cells) == len(titles) else titles[:1])

    def _row(self, row: Row, titles: list[str]) -> None:
        skills: list[Word] = []
        for cell, title in zip(row.cells, titles + [""] * len(row.cells), strict=False):
            if _SKILL_COLUMN.fullmatch(title) and (listed := self._skills_in(cell)):
                skills += listed
                self.claims.mentions.extend(Mention(name, "table") for name in listed)
            elif len(skills) == 1 and _KEY_PARAMETERS_COLUMN.fullmatch(title):
                claimed = parameters.inline_list(Passage.of(cell))
                self._list(skills[0].text, row.line, claimed, is_whole=False)
            elif (
                len(skills) == 1 and (mode := cell.text.strip("`*").rpartition(".")[2]) in self.wording.modes
            ):
                self.claims.modes.append(ModeClaim(skills[0], mode))
            elif "`" in cell.text:
                self._prose(Passage.of(cell))

    def _skills_in(self, cell: Word) -> list[Word]:
        passage = Passage.of(cell)
        if not passage.spans:
            name = self.names.defined_by(cell.text)
            return [passage.word(name, max(cell.text.find(name), 0))] if name else []
        if re.search(r"\w", passage.main):
            return []
        names = self.names.in_spans(passage)
        return [
            name.word for name in names if not name.is_shorthand and not passage.aside_around(name.span.start)
        ]

    def _prose(self, passage: Passage) -> None:
        names = self.names.in_spans(passage)
        self.examples.read_inline_calls(passage, names)
        if not names:
            return
        self.claims.mentions.extend(mentions(passage, names, in_do_not_list=self.label == "do_not"))
        if any(mode in passage.text for mode in self.wording.modes):
            self.claims.modes.extend(modes.mode_claims(passage, names, self.wording.modes))

    def _forbidden(self, passage: Passage, block: Block, following: Iterator[Block]) -> None:
        wording = self.wording
        has_list_below = passage.text.rstrip(" *").endswith((":", "："))
        may_name_skills = has_list_below or (passage.spans and wording.separator in passage.text)
        signs = (wording.forbidden, wording.forbidden_list) if may_name_skills else ()
        if not any(re.search(sign, passage.text) for sign in (wording.none_forbidden, *signs)):
            return
        below: list[Word] = []
        for each in following if has_list_below else ():
            if each.kind != "text" or each.level <= block.level:
                break
            item = Passage("\n".join(each.lines), each.line)
            first_sentence = item.sentence_around(0)[1]
            below += [name.word for name in self.names.in_spans(item) if name.span.start < first_sentence]
        if claim := modes.forbidden_list(passage, self.names.in_spans(passage), below, wording):
            self.claims.forbidden.append(claim)


def _following(blocks: list[Block], index: int) -> Iterator[Block]:
    return (blocks[later] for later in range(index + 1, len(blocks)))


def _has_uneven_rows(text: str) -> bool:
    lines = text.replace("\\|", "").split("\n")
    pipes = {
        n: line.strip(" \t>").removeprefix("|").removesuffix("|").count("|")
        for n, line in enumerate(lines)
        if "|" in line
    }
    return any(pipes.get(number + 1, count) != count for number, count in pipes.items())
