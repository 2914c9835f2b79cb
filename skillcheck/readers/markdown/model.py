"""The cached facts of one Markdown file."""

from typing import Literal

from skillcheck.model.data import Data
from skillcheck.model.spans import Word


class Hole(Data, frozen=True):
    expression: str
    # The name and key to look up, when the expression does nothing else.
    lookup: tuple[str, ...]
    is_key: bool


class Anchor(Data, frozen=True):
    """Hole n is the group `hn` of the pattern."""

    text: str
    pattern: str = ""
    holes: tuple[Hole, ...] = ()
    names: tuple[str, ...] = ()
    # A text that lacks one of these cannot match.
    words: tuple[str, ...] = ()
    fault: str = ""


class Layout(Data, frozen=True):
    headings: tuple[tuple[int, Word], ...]
    slugs: tuple[str, ...]
    # The first and last line of each block in which Markdown is only text.
    code: tuple[tuple[int, int], ...]
    html: tuple[tuple[int, int], ...]
    # Those of each paragraph, in which what looks like the definition of a link is none.
    paragraphs: tuple[tuple[int, int], ...]
    # What follows `skillcheck:` in each HTML comment.
    comments: tuple[Word, ...]


LinkForm = Literal["inline", "definition", "html", "bare"]
# Each takes in what stands before it. An anchor is a link within the file, and a path is one without markup.
Sought = Literal["other files", "anchors", "paths"]


class Link(Data, frozen=True):
    # As it is written.
    target: Word
    form: LinkForm
    # Nothing before it could make the scan mistake code or HTML for prose.
    is_certain: bool
