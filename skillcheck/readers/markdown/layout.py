"""A document's headings, the anchors that they give, and where its Markdown is only text."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from html import unescape

from skillcheck.model.patterns import pattern
from skillcheck.model.text import decode
from skillcheck.readers.markdown.document import Document
from skillcheck.readers.markdown.model import Layout
from skillcheck.readers.markdown.tables import Table

_COMMENT = pattern(r"<(?<!\\<)!--[ \t]*skillcheck[ \t]*:([^<>\n]*)-->", re.IGNORECASE)
_HTML_ANCHOR = pattern(r"""\b(?:id|name)\s*=\s*["']?([^"'\s>]+)""", re.IGNORECASE)
_HTML_HEADING = pattern(r"<h[1-6][^<>]*>([^\n]{0,500}?)</h[1-6]>", re.IGNORECASE)
_CUSTOM_ID = pattern(r"\{#([\w.:-]+)\}\s*$")
# What a heading does not show: an image, the target of a link, and a tag.
_UNSEEN = pattern(r"!\[[^\[\]]*\]\([^()]*\)|(?<=\])\([^()]*\)|(?<=\])\[[^\[\]]*\]|</?[a-zA-Z][^<>]*>")
_EMPHASIS = pattern(r"(?<!\w)(_{1,2})([^_]+)\1(?!\w)")


def read(data: bytes, _: None) -> Layout:
    document = Document(decode(data))
    comments = []
    titles = []
    explicit = []
    for block in document.blocks:
        if block.kind == "heading":
            titles.append(block.section.title.text)
        if block.kind not in ("fence", "code") and any("<" in line for line in block.lines):
            passage = block.passage
            comments += [
                passage.word(each[1].strip(), each.start()) for each in _COMMENT.finditer(passage.prose)
            ]
            titles += _HTML_HEADING.findall(passage.prose)
            explicit += [name.lower() for name in _HTML_ANCHOR.findall(passage.prose)]

    def stretches(*kinds: str) -> tuple[tuple[int, int], ...]:
        return tuple((block.line, block.last_line) for block in document.blocks if block.kind in kinds)

    return Layout(
        tuple((section.level, section.title) for section in document.sections),
        (*slugs_of(titles), *explicit),
        stretches("fence", "code"),
        stretches("html"),
        stretches("text", "table"),
        tuple(comments),
    )


def read_tables(data: bytes, _: None) -> list[Table]:
    return [table for table, _ in Document(decode(data)).tables]


def slugs_of(titles: Iterable[str]) -> list[str]:
    """GitHub's anchors for these headings, and the `{#id}` that other renderers honour."""
    slugs = []
    seen: Counter[str] = Counter()
    for title in titles:
        slug = slug_of(title)
        slugs.append(f"{slug}-{seen[slug]}" if seen[slug] else slug)
        seen[slug] += 1
        if custom := _CUSTOM_ID.search(title):
            slugs += [custom[1].lower(), slug_of(title[: custom.start()].strip())]
    return slugs


def slug_of(title: str) -> str:
    pieces = title.split("`")
    pieces[::2] = [unescape(_EMPHASIS.sub(r"\2", _UNSEEN.sub("", piece))) for piece in pieces[::2]]
    return "".join(filter(_is_kept, "".join(pieces).lower().replace(" ", "-")))


def _is_kept(character: str) -> bool:
    """Letters, marks and digits, but not numbers such as ② or ½."""
    category = unicodedata.category(character)
    return character == "-" or category[0] in "LM" or category in ("Nd", "Nl", "Pc")
