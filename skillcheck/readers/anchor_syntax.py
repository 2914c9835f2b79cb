"""Turns an anchor, a Jinja string whose holes are numbers or keys, into a pattern that finds its sentence.

The pattern is for text in lower case. That, and keeping it short, makes it several times faster to compile.
"""

import re
from collections.abc import Iterator

from skillcheck.model.data import Data
from skillcheck.model.text import lowered
from skillcheck.readers.markdown.model import Anchor, Hole

# `skills`, `by_category.Lamp`, `by_category["Lamp"]` or `files[file]`
_LOOKUP = re.compile(
    r"""(?P<name>[^\W\d]\w*)(?:\.(\w+)|\s*\[\s*(?:(?P<key>[^\W\d]\w*)|"([^"\\]+)"|'([^'\\]+)')\s*\])?"""
)
_TOKEN = re.compile(r"\s+|\.\.\.|[a-z0-9]+|.")

# Whether a word is a number is asked of each match.
_NUMBER = r"[0-9]{1,15}(?:,[0-9]{3}){0,4}(?![0-9])|[a-z]{3,9}"
_VERSION = r"[0-9]+\.[0-9]+(?:\.[0-9]+)?(?:-[0-9a-z]+(?:\.[0-9a-z]+)*)?"
_KEY = r"[a-z0-9_][a-z0-9_.-]{0,80}?"
_EMPHASIS = r"[*`]{0,3}"
# A sentence may wrap, also inside a quotation.
_SPACE = r"(?>\n[ >]*|\s)*+"
# Between two words or numbers a space cannot be left out, or `12tools.md` would hold a count.
_NOT_MID_WORD = r"(?!(?<=[a-z0-9])[a-z0-9])"
_SAME_MARK = {mark: f"[{pair}]" for pair in ("(（", ")）", ",，", ":：", ";；", "\"'") for mark in pair}


class _Hole(Data, frozen=True):
    source: str
    lookup: tuple[str, ...]
    names: set[str]
    # The names that stand between brackets.
    keys: set[str]


class _Invalid(Exception):
    pass


def read(_: bytes, texts: tuple[str, ...]) -> list[Anchor]:
    return [_anchor(text) for text in texts]


def _anchor(text: str) -> Anchor:
    try:
        pieces = _pieces(text)
        holes = [piece for piece in pieces if isinstance(piece, _Hole)]
        keys = _key_names(holes)
    except _Invalid as error:
        return Anchor(text, fault=str(error))
    prose = " ".join(piece for piece in pieces if isinstance(piece, str))
    return Anchor(
        text,
        _pattern(pieces, keys),
        tuple(Hole(hole.source, hole.lookup, hole.source in keys) for hole in holes),
        tuple(sorted({name for hole in holes for name in hole.names} - keys)),
        tuple(re.findall(r"[a-z]+|[^\W\x00-\x7f]", prose.lower())),
    )


def _pieces(anchor: str) -> list[str | _Hole]:
    pieces: list[str | _Hole] = []
    if "{%" in anchor or "{#" in anchor:
        raise _Invalid("an anchor holds only text and {{ }} holes")
    for number, piece in enumerate(re.split(r"\{\{(.*?)\}\}", anchor.strip(), flags=re.DOTALL)):
        if number % 2:
            if pieces and isinstance(pieces[-1], _Hole):
                raise _Invalid("two holes need text between them")
            pieces.append(_hole(piece.strip("- \t\n")))
        elif "{{" in piece:
            raise _Invalid("a `{{` has no `}}`")
        elif piece:
            pieces.append(piece)
    if not any(isinstance(piece, str) and piece.strip(". ") for piece in pieces):
        raise _Invalid("it needs some text beside its holes")
    return pieces


def _hole(source: str) -> _Hole:
    """Nearly every hole is a plain lookup, which spares a run the import of Jinja."""
    if plain := _LOOKUP.fullmatch(source):
        keys = {plain["key"]} if plain["key"] else set()
        return _Hole(source, tuple(filter(None, plain.groups())), {plain["name"], *keys}, keys)
    from jinja2 import Environment, TemplateSyntaxError, nodes

    try:
        tree = Environment().parse(f"{{{{ {source} }}}}")
    except TemplateSyntaxError as error:
        raise _Invalid(error.message) from None
    keys = {each.arg.name for each in tree.find_all(nodes.Getitem) if isinstance(each.arg, nodes.Name)}
    return _Hole(source, (), {each.name for each in tree.find_all(nodes.Name)}, keys)


def _key_names(holes: list[_Hole]) -> set[str]:
    """The holes that another hole looks up, as `file` is in `files[file]`."""
    keys = {key for hole in holes for key in hole.keys} & {hole.source for hole in holes}
    if all(hole.source in keys or hole.source == "_" for hole in holes):
        raise _Invalid("it has no hole for a count, such as {{ skills }}")
    return keys


def _pattern(pieces: list[str | _Hole], keys: set[str]) -> str:
    parts: list[str] = []
    holes = 0
    for piece in pieces:
        if isinstance(piece, _Hole):
            parts.append(_hole_pattern(piece, f"h{holes}", keys, opens=not parts))
            holes += 1
            continue
        parts += _text_patterns(lowered(piece))
    return "".join(parts).removeprefix(_SPACE).removesuffix(_SPACE) + _NOT_MID_WORD


def _hole_pattern(hole: _Hole, group: str, keys: set[str], *, opens: bool) -> str:
    if hole.source in keys:
        return rf"(?<![a-z0-9_])(?P<{group}>{_KEY})"
    if hole.source == "version":
        return rf"(?<![0-9.])(?P<{group}>{_VERSION})"
    number = rf"(?P<{group}>{_NUMBER})[+*`]{{0,4}}"
    return rf"(?<![a-z0-9]){number}" if opens else _EMPHASIS + number


def _text_patterns(text: str) -> Iterator[str]:
    """Spaces beside a mark or a Chinese character are free. Those between words and holes are needed."""
    tokens = ["", *_TOKEN.findall(text), ""]
    for before, token, after in zip(tokens, tokens[1:], tokens[2:], strict=False):
        if token == "...":
            yield r"[^\n]{0,200}?"
        elif token.isspace() and not _is_set_off(before) and not _is_set_off(after):
            yield _SPACE + _NOT_MID_WORD
        elif _is_set_off(token):
            opening = "" if _is_set_off(before) else _SPACE
            yield opening + (_SAME_MARK.get(token) or re.escape(token)) + _SPACE
        elif not token.isspace():
            yield re.escape(token)


def _is_set_off(token: str) -> bool:
    return token in _SAME_MARK or not (token.isascii() or token.isspace())
