"""Turns an anchor, a Jinja string whose holes are numbers or keys, into a pattern that finds its sentence."""

import re
from typing import NamedTuple

from skillcheck.config import vocabulary
from skillcheck.readers.markdown.model import Anchor, Hole

# `skills`, `by_category.Lamp`, `by_category["Lamp"]` or `files[file]`
_LOOKUP = re.compile(
    r"""(?P<name>[^\W\d]\w*)(?:\.(\w+)|\s*\[\s*(?:(?P<key>[^\W\d]\w*)|"([^"\\]+)"|'([^'\\]+)')\s*\])?"""
)
_TOKEN = re.compile(r"\s+|\.\.\.|[A-Za-z0-9]+|.")

_DIGITS = r"[0-9]{1,3}(?:,[0-9]{3}){1,4}|[0-9]{1,15}"
_VERSION = r"[0-9]+\.[0-9]+(?:\.[0-9]+)?(?:-[0-9A-Za-z]+(?:\.[0-9A-Za-z]+)*)?"
_KEY = r"[A-Za-z0-9_][A-Za-z0-9_.-]{0,80}?"
_EMPHASIS = r"[*`]{0,3}"
# A sentence may wrap, also inside a quotation, but not over an empty line.
_SPACE = r"[^\S\n]*+(?:\n(?:[^\S\n]|>)*+)?+"
# Between two words or numbers a space cannot be left out, or `12tools.md` would hold a count.
_NOT_MID_WORD = r"(?!(?<=[A-Za-z0-9])[A-Za-z0-9])"
_SAME_MARK = {mark: f"[{pair}]" for pair in ("(（", ")）", ",，", ":：", ";；", "\"'") for mark in pair}


class _Hole(NamedTuple):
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
        for token in _TOKEN.findall(piece):
            for part in _token_patterns(token):
                # Two spaces in a row would let a sentence run over an empty line.
                if part != _SPACE or (parts and parts[-1] != _SPACE):
                    parts.append(part)
    if parts[-1] == _SPACE:
        parts.pop()
    return "".join(part + _NOT_MID_WORD if part == _SPACE else part for part in parts) + _NOT_MID_WORD


def _hole_pattern(hole: _Hole, group: str, keys: set[str], *, opens: bool) -> str:
    if hole.source in keys:
        return rf"(?<![A-Za-z0-9_])(?P<{group}>{_KEY})"
    if hole.source == "version":
        return rf"(?<![0-9.])(?P<{group}>{_VERSION})"
    in_words = "|".join(vocabulary.phrases("numbers"))
    number = rf"(?<![0-9])(?P<{group}>{_DIGITS}|{in_words})(?![0-9])\+?{_EMPHASIS}\+?"
    return number if opens else _EMPHASIS + number


def _token_patterns(token: str) -> list[str]:
    if token == "...":
        return [r"[^\n]{0,200}?"]
    if token.isspace():
        return [_SPACE]
    if token in _SAME_MARK or not token.isascii():
        return [_SPACE, _SAME_MARK.get(token) or re.escape(token), _SPACE]
    return [re.escape(token)]
