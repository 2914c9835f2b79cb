"""markdown-it's block pass, less the work whose result nothing here reads."""

import re
from functools import cache

from markdown_it import MarkdownIt, rules_block
from markdown_it.rules_block import StateBlock
from markdown_it.token import Token

# A rule is tried on every block and on every line of a paragraph, so one that cannot match is left out.
_SIGNS = {
    "lheading": re.compile(r"\n(?<!\n\n)[ \t>]*+(?:=++|-++)[ \t]*+(?:\n|\Z)"),
    "html_block": re.compile(r"<(?<![^\s>]<)[A-Za-z/!?]"),
    "reference": re.compile(r"\]:"),
}


def tokens_of(text: str) -> list[Token]:
    return _parser(*(rule for rule, sign in _SIGNS.items() if not sign.search(text))).parse(text)


@cache
def _parser(*needless: str) -> MarkdownIt:
    parser = MarkdownIt("commonmark").enable("table").disable(["normalize", "inline", "text_join", *needless])
    parser.block.ruler.at("table", _whole_table, {"alt": ["paragraph", "reference"]})
    return parser


def _whole_table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """One token for a table. Three for each cell would be half of all the work."""
    if not rules_block.table(state, start, end, True):
        return False
    if not silent:
        # What can start a list depends on the block that it would end.
        outer, state.parentType = state.parentType, "table"
        state.line = next((line for line in range(start + 2, end) if _ends_table(state, line, end)), end)
        state.parentType = outer
        state.push("table", "table", 0).map = [start, state.line]
    return True


def _ends_table(state: StateBlock, line: int, end: int) -> bool:
    if state.isEmpty(line) or state.sCount[line] < state.blkIndent or state.is_code_block(line):
        return True
    if state.src[state.bMarks[line] + state.tShift[line]] == "|":
        return False
    return any(starts(state, line, end, True) for starts in state.md.block.ruler.getRules("blockquote"))
