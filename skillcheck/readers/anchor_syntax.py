"""Turns an anchor, a Jinja string whose holes are numbers or keys, into a pattern that finds its sentence."""

import re
from typing import NamedTuple

from jinja2 import TemplateSyntaxError, nodes
from jinja2.sandbox import ImmutableSandboxedEnvironment

from skillcheck.readers.markdown.model import Anchor, Slot

_JINJA = ImmutableSandboxedEnvironment()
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
    node: nodes.Node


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
    used = (each for slot in slots for each in (slot.node, *slot.node.find_all(nodes.Name)))
    words = re.findall(
        r"[a-z]+|[\u4e00-\u9fff]", " ".join(each for each in pieces if isinstance(each, str)).lower()
    )
    return Anchor(
        _pattern(pieces, keys),
        tuple(Slot(slot.source, _lookup(slot.node), slot.source in keys) for slot in slots),
        tuple(sorted({each.name for each in used if isinstance(each, nodes.Name)} - keys)),
        tuple(words),
    )


def _pieces(anchor: str) -> list[str | _Slot]:
    pieces: list[str | _Slot] = []
    if "{%" in anchor or "{#" in anchor:
        raise _Invalid("an anchor holds only text and {{ }} holes")
    for number, piece in enumerate(re.split(r"(\{\{.*?\}\})", anchor.strip(), flags=re.DOTALL)):
        try:
            output = _JINJA.parse(piece).find(nodes.Output) if "{{" in piece else None
        except TemplateSyntaxError as error:
            raise _Invalid(error.message) from None
        if number % 2 and output:
            if pieces and isinstance(pieces[-1], _Slot):
                raise _Invalid("two holes need text between them")
            pieces.append(_Slot(piece[2:-2].strip("- "), output.nodes[0]))
        elif piece:
            pieces.append(piece)
    if not any(isinstance(piece, str) and piece.strip(". ") for piece in pieces):
        raise _Invalid("it needs some text beside its holes")
    return pieces


def _key_names(slots: list[_Slot]) -> set[str]:
    """The holes that another hole looks up, as `file` is in `files[file]`."""
    lookups = (item for slot in slots for item in (slot.node, *slot.node.find_all(nodes.Getitem)))
    used = {
        each.arg.name
        for each in lookups
        if isinstance(each, nodes.Getitem) and isinstance(each.arg, nodes.Name)
    }
    keys = used & {slot.source for slot in slots}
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


def _lookup(node: nodes.Node) -> tuple[str, ...]:
    if isinstance(node, nodes.Name):
        return (node.name,)
    if isinstance(node, nodes.Getattr | nodes.Getitem) and isinstance(node.node, nodes.Name):
        if isinstance(node, nodes.Getattr):
            return node.node.name, node.attr
        if isinstance(node.arg, nodes.Const):
            return node.node.name, str(node.arg.value)
        if isinstance(node.arg, nodes.Name):
            return node.node.name, node.arg.name
    return ()
