"""Turns an anchor, a Jinja string whose holes are numbers or keys, into a pattern that finds its sentence."""

import re
from typing import NamedTuple

from skillcheck.former.readers.markdown.model import Anchor, Slot

_LOOKUP = re.compile(
    r"""(?P<name>[^\W\d]\w*)(?:\.(\w+)|\s*\[\s*(?:(?P<key>[^\W\d]\w*)|"([^"\\]+)"|'([^'\\]+)')\s*\])?"""
)
_NUMBER = (
    r"(?<![0-9])(?<![0-9][.,])(?P<{}>[0-9]{{1,3}}(?:,[0-9]{{3}}){{1,4}}|[0-9]{{1,15}})(?![0-9]|[.,][0-9])"
)
_VERSION = r"(?<![0-9.])(?P<{}>[0-9]+\.[0-9]+(?:\.[0-9]+)?(?:-[0-9A-Za-z]+(?:\.[0-9A-Za-z]+)*)?)"
_KEY = r"(?<![A-Za-z0-9_])(?P<{}>[A-Za-z0-9_][A-Za-z0-9_.-]{{0,80}}?)"
# A sentence may wrap, also inside a quotation, but not over an empty line.
_SPACE = r"[^\S\n]*+(?:\n(?:[^\S\n]|>)*+)?+"
_SAME_MARK = {mark: f"[{pair}]" for pair in ("(（", ")）", ",，", ":：", ";；", "\"'") for mark in pair}
_TOKEN = re.compile(r"\s+|\.\.\.|[A-Za-z0-9]+|.")


class _Slot(NamedTuple):
    source: str
    lookup: tuple[str, ...]
    names: set[str]
    # The names that stand between brackets.
    keys: set[str]


class _Invalid(Exception):
    pass


def read(_: bytes, texts: list[str]) -> list[Anchor]:
    return [_anchor(text) for text in texts]


def _anchor(text: str) -> Anchor:
    try:
        pieces = _pieces(text)
        slots = [piece for piece in pieces if isinstance(piece, _Slot)]
        keys = _key_names(slots)
    except _Invalid as error:
        return Anchor(fault=str(error))
    prose = " ".join(piece for piece in pieces if isinstance(piece, str))
    return Anchor(
        _pattern(pieces, keys),
        tuple(Slot(slot.source, slot.lookup, slot.source in keys) for slot in slots),
        tuple(sorted({name for slot in slots for name in slot.names} - keys)),
        tuple(re.findall(r"[a-z]+|[\u4e00-\u9fff]", prose.lower())),
    )


def _pieces(anchor: str) -> list[str | _Slot]:
    pieces: list[str | _Slot] = []
    if "{%" in anchor or "{#" in anchor:
        raise _Invalid("an anchor holds only text and {{ }} holes")
    for number, piece in enumerate(re.split(r"\{\{(.*?)\}\}", anchor.strip(), flags=re.DOTALL)):
        if number % 2:
            if pieces and isinstance(pieces[-1], _Slot):
                raise _Invalid("two holes need text between them")
            pieces.append(_slot(piece.strip("- \t\n")))
        elif "{{" in piece:
            raise _Invalid("a `{{` has no `}}`")
        elif piece:
            pieces.append(piece)
    if not any(isinstance(piece, str) and piece.strip(". ") for piece in pieces):
        raise _Invalid("it needs some text beside its holes")
    return pieces


def _slot(source: str) -> _Slot:
    """Nearly every hole is a plain lookup, which spares a run the import of Jinja."""
    if plain := _LOOKUP.fullmatch(source):
        keys = {plain["key"]} if plain["key"] else set()
        return _Slot(source, tuple(filter(None, plain.groups())), {plain["name"], *keys}, keys)
    from jinja2 import Environment, TemplateSyntaxError, nodes

    try:
        tree = Environment().parse(f"{{{{ {source} }}}}")
    except TemplateSyntaxError as error:
        raise _Invalid(error.message) from None
    keys = {each.arg.name for each in tree.find_all(nodes.Getitem) if isinstance(each.arg, nodes.Name)}
    return _Slot(source, (), {each.name for each in tree.find_all(nodes.Name)}, keys)


def _key_names(slots: list[_Slot]) -> set[str]:
    """The holes that another hole looks up, as `file` is in `files[file]`."""
    keys = {key for slot in slots for key in slot.keys} & {slot.source for slot in slots}
    if all(slot.source in keys or slot.source == "_" for slot in slots):
        raise _Invalid("it has no hole for a count, such as {{ skills }}")
    return keys


def _pattern(pieces: list[str | _Slot], keys: set[str]) -> str:
    parts: list[str] = []
    slots = 0
    for piece in pieces:
        if isinstance(piece, _Slot):
            shape = (
                _KEY if piece.source in keys else _VERSION if piece.source == "version" else _NUMBER + r"\+?"
            )
            parts.append(shape.format(f"h{slots}"))
            slots += 1
            continue
        for token in _TOKEN.findall(piece):
            if token == "...":
                parts.append(r"[^\n]{0,200}?")
            elif token.isspace():
                parts.append(_SPACE)
            elif token in _SAME_MARK or not token.isascii():
                parts += [_SPACE, _SAME_MARK.get(token) or re.escape(token), _SPACE]
            else:
                parts.append(re.escape(token))
    # Two spaces in a row would let a sentence run over an empty line.
    parts = [part for n, part in enumerate(parts) if part != _SPACE or (n and parts[n - 1] != _SPACE)]
    if parts[-1] == _SPACE:
        parts.pop()
    ends_in_word = parts[-1].isalnum() or parts[-1].endswith("80}?)")
    return "".join(parts) + ("(?![A-Za-z0-9_])" if ends_in_word else "")
