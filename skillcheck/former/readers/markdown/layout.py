"""A document's headings, the anchors that they give, and where its Markdown is only text."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from html import unescape

from skillcheck.former.readers.markdown.blocks import blocks_of
from skillcheck.former.readers.markdown.inline import Passage
from skillcheck.former.readers.markdown.model import Layout, Word
from skillcheck.former.text import decode

_COMMENT = re.compile(r"<(?<!\\<)!--[ \t]*skillcheck[ \t]*:([^<>\n]*)-->", re.IGNORECASE)
_HTML_ANCHOR = re.compile(r"""\b(?:id|name)\s*=\s*["']?([^"'\s>]+)""", re.IGNORECASE)
_HTML_HEADING = re.compile(r"<h[1-6][^<>]*>([^\n]{0,500}?)</h[1-6]>", re.IGNORECASE)
_CUSTOM_ID = re.compile(r"\{#([\w.:-]+)\}\s*$")
_MARKUP = re.compile(r"!\[[^\[\]]*\]\([^()]*\)|(?<=\])\([^()]*\)|</?[a-zA-Z][^<>]*>")
_EMPHASIS = re.compile(r"(?<!\w)(_{1,2})([^_]+)\1(?!\w)")


def read(data: bytes, _: None) -> Layout:
    headings, comments = [], []
    code: list[tuple[int, int]] = []
    html: list[tuple[int, int]] = []
    titles: list[str] = []
    explicit: set[str] = set()
    for block in blocks_of(decode(data, "replace")):
        if block.kind in ("fence", "code", "html"):
            (html if block.kind == "html" else code).append((block.line, block.last_line))
        if block.kind == "heading":
            headings.append((block.level, Word(block.info, block.line, 1)))
            titles.append(block.info)
        text = "\n".join(block.lines)
        if block.kind not in ("fence", "code") and "<" in text:
            passage = Passage(text, block.line)
            comments += [
                passage.word(each[1].strip(), each.start()) for each in _COMMENT.finditer(passage.prose)
            ]
            titles += _HTML_HEADING.findall(passage.prose)
            explicit.update(name.lower() for name in _HTML_ANCHOR.findall(passage.prose))
    return Layout(tuple(headings), slugs_of(titles) | explicit, tuple(code), tuple(html), tuple(comments))


def slugs_of(titles: Iterable[str]) -> frozenset[str]:
    """GitHub's anchors for these headings, and the `{#id}` that other renderers honour."""
    slugs = set()
    seen: Counter[str] = Counter()
    for title in titles:
        slug = _slug(title)
        slugs.add(f"{slug}-{seen[slug]}" if seen[slug] else slug)
        seen[slug] += 1
        if custom := _CUSTOM_ID.search(title):
            slugs.update((custom[1].lower(), _slug(title[: custom.start()].strip())))
    return frozenset(slugs)


def _slug(title: str) -> str:
    pieces = title.split("`")
    pieces[::2] = [unescape(_EMPHASIS.sub(r"\2", _MARKUP.sub("", piece))) for piece in pieces[::2]]
    text = "".join(pieces).lower().replace(" ", "-")
    return re.sub(r"[^\w-]", lambda other: other[0] * unicodedata.category(other[0]).startswith("M"), text)
