"""A .unitypackage, read without unpacking it to disk."""

import posixpath
import tarfile
import zlib
from pathlib import Path
from typing import IO

from skillcheck.model import limits
from skillcheck.model.errors import Refusal
from skillcheck.snapshot.base import Snapshot, too_large

# An asset's name can come after its bytes. Of a binary asset, only the start is ever looked at.
_HEAD_BYTES = 4096


class Archive(Snapshot):
    kind = "archive"

    def __init__(self, file: Path) -> None:
        try:
            self._assets = _read_assets(file)
        except (tarfile.TarError, EOFError, OSError, zlib.error) as error:
            raise Refusal(f"{file.name} is not a readable .unitypackage: {error}") from None
        super().__init__(file, self._assets)

    def _load(self, path: str) -> bytes:
        data = self._assets[path]
        if data is None:
            raise too_large()
        return data


def _read_assets(archive: Path) -> dict[str, bytes | None]:
    names: dict[str, str] = {}
    assets: dict[str, bytes | None] = {}
    unpacked = kept = 0
    with tarfile.open(archive, "r:gz") as tar:
        for number, entry in enumerate(tar, 1):
            unpacked += entry.size
            _refuse_if_over(archive, number, limits.ARCHIVE_ENTRIES, "entries")
            _refuse_if_over(archive, unpacked, limits.ARCHIVE_BYTES, "bytes unpacked")
            _refuse_if_over(archive, kept, limits.ARCHIVE_TEXT_BYTES, "bytes of text")
            guid, _, part = posixpath.normpath(entry.name).rpartition("/")
            file = tar.extractfile(entry) if entry.isfile() else None
            if file and part == "pathname":
                names[guid] = _pathname(file)
                kept += len(names[guid])
            elif file and part == "asset":
                assets[guid] = _asset(file, entry.size)
                kept += len(assets[guid] or b"")
    return {names[guid]: data for guid, data in assets.items() if guid in names}


def _pathname(file: IO[bytes]) -> str:
    first_line = file.read(_HEAD_BYTES).decode("utf-8-sig", "replace").split("\n")[0]
    return posixpath.normpath(first_line.strip().replace("\\", "/"))


def _asset(file: IO[bytes], size: int) -> bytes | None:
    """None for text that is too large."""
    head = file.read(_HEAD_BYTES)
    if b"\0" in head or head.startswith(b"%YAML"):
        return head
    if size > limits.FILE_BYTES:
        return None
    return head + file.read()


def _refuse_if_over(archive: Path, amount: int, limit: int, what: str) -> None:
    if amount > limit:
        raise Refusal(f"{archive.name} is over the limit of {limit:,} {what}")
