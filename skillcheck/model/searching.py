"""Searches of whole files for a few bytes. Python's own takes several times as long."""

from collections.abc import Iterable, Iterator

import stringzilla


def holds(data: bytes, piece: bytes) -> bool:
    return bool(stringzilla.contains(data, piece))


def holds_any(data: bytes, pieces: Iterable[bytes]) -> bool:
    return any(stringzilla.contains(data, piece) for piece in pieces)


def offsets_of(piece: bytes, data: bytes) -> Iterator[int]:
    offset = -1
    while (offset := stringzilla.find(data, piece, offset + 1)) >= 0:
        yield offset
