"""Finds the sentences that anchors describe. An anchor is a Jinja string whose holes are numbers or keys."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from jinja2 import TemplateSyntaxError, nodes
from jinja2.sandbox import ImmutableSandboxedEnvironment

from skillcheck.readers.markdown.model import Anchored, Hole, Word
from skillcheck.text import Positions, decode

_NUMBER = (
    r"(?<![0-9])(?<![0-9][.,])(?P<{}>[0-9]{{1,3}}(?:,[0-9]{{3}}){{1,4}}|[0-9]{{1,15}})(?![0-9]|[.,][0-9])"
)
_VERSION = r"(?<![0-9.])(?P<{}>[0-9]+\.[0-9]+(?:\.[0-9]+)?(?:-[0-9A-Za-z]+(?:\.[0-9A-Za-z]+)*)?)"
_KEY = r"(?<![A-Za-z0-9_])(?P<{}>[A-Za-z0-9_][A-Za-z0-9_.-]{{0,80}}?)"
# A sentence may wrap, also inside a quotation, but not over an empty line.
_SPACE = r"[^\S\n]*+(?:\n(?:[^\S\n]|>)*+)?+"
_SAME_MARK = {mark: f"[{pair}]" for pair in ("(（", ")）", ",，", ":：", ";；", "\"'") for mark in pair}
_TOKEN = re.compile(r"\s+|\.\.\.|[A-Za-z0-9]+|.")
_ABOUT = re.compile(
    r"(?:[~≈～]|\b(?:about|around|roughly|nearly)|约)[\s`*]*(?:\d+\s*[-–]\s*)?$", re.IGNORECASE
)
_OVER = re.compile(r"(?:\bover|\bmore than|\bat least|超过)[\s`*]*$", re.IGNORECASE)


class _Slot(NamedTuple):
    source: str
    node: nodes.Node


class _Invalid(Exception):
    pass


def read(data: bytes, anchors: list[str]) -> Anchored:
    text = decode(data)
    lower = text.lower()
    positions = Positions(text)
    holes: list[Hole] = []
    invalid = {}
    names: set[str] = set()
    for index, anchor in enumerate(anchors):
        try:
            pieces = _pieces(anchor)
            slots = [piece for piece in pieces if isinstance(piece, _Slot)]
            keys = _key_names(slots)
        except _Invalid as error:
            invalid[index] = str(error)
            continue
        used = (each for slot in slots for each in (slot.node, *slot.node.find_all(nodes.Name)))
        names |= {each.name for each in used if isinstance(each, nodes.Name)} - keys
        words = (
            word for piece in pieces if isinstance(piece, str) for word in re.findall("[a-z]+", piece.lower())
        )
        if all(word in lower for word in words):
            for match in re.finditer(_pattern(pieces, keys), text, re.IGNORECASE):
                holes += _holes(match, slots, keys, positions)
    return Anchored(tuple(holes), frozenset(names), invalid)


def _pieces(anchor: str) -> list[str | _Slot]:
    environment = ImmutableSandboxedEnvironment()
    pieces: list[str | _Slot] = []
    if "{%" in anchor or "{#" in anchor:
        raise _Invalid("an anchor holds only text and {{ }} holes")
    for number, piece in enumerate(re.split(r"(\{\{.*?\}\})", anchor.strip(), flags=re.DOTALL)):
        try:
            output = environment.parse(piece).find(nodes.Output) if "{{" in piece else None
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


def _holes(match: re.Match[str], slots: list[_Slot], keys: set[str], positions: Positions) -> Iterator[Hole]:
    found = {slot.source: match[f"h{n}"] for n, slot in enumerate(slots) if slot.source in keys}
    for number, slot in enumerate(slots):
        if slot.source not in keys:
            start, end = match.span(f"h{number}")
            word = Word(match[f"h{number}"], *positions.at(start))
            yield Hole(slot.source, _lookup(slot.node, found), found, word, _bound(match.string, start, end))


def _bound(text: str, start: int, end: int) -> Literal["exact", "at least", "about"]:
    before = text[max(0, start - 24) : start]
    if _ABOUT.search(before):
        return "about"
    return "at least" if re.match(r"[`*]*\+(?!\d)", text[end : end + 5]) or _OVER.search(before) else "exact"


def _lookup(node: nodes.Node, keys: dict[str, str]) -> tuple[str, ...]:
    if isinstance(node, nodes.Name):
        return (node.name,)
    if isinstance(node, nodes.Getattr | nodes.Getitem) and isinstance(node.node, nodes.Name):
        if isinstance(node, nodes.Getattr):
            return node.node.name, node.attr
        if isinstance(node.arg, nodes.Const):
            return node.node.name, str(node.arg.value)
        if isinstance(node.arg, nodes.Name) and node.arg.name in keys:
            return node.node.name, keys[node.arg.name]
    return ()
