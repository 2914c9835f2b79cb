"""A .unitypackage, read as a repository without unpacking it to disk."""

import posixpath
import tarfile
import zlib
from pathlib import Path

from skillcheck.former import limits
from skillcheck.former.errors import Refusal
from skillcheck.former.repo.files import Repo, too_large

# An asset's name can come after its bytes. Of a binary asset, only the start is ever looked at.
_HEAD_BYTES = 4096


class Export(Repo):
    is_export = True

    def __init__(self, archive: Path) -> None:
        try:
            self._assets = _read_assets(archive)
        except (tarfile.TarError, EOFError, OSError, zlib.error) as error:
            raise Refusal(f"{archive.name} is not a readable .unitypackage: {error}") from None
        super().__init__(archive, self._assets)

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
            _within_limits(archive, number, unpacked, kept)
            guid, _, part = posixpath.normpath(entry.name).rpartition("/")
            if (
                part not in ("pathname", "asset")
                or not entry.isfile()
                or not (file := tar.extractfile(entry))
            ):
                continue
            data = file.read(_HEAD_BYTES)
            kept += len(data)
            if part == "pathname":
                first_line = data.decode("utf-8-sig", "replace").split("\n")[0].strip()
                names[guid] = posixpath.normpath(first_line.replace("\\", "/"))
            elif b"\0" in data or data.startswith(b"%YAML"):
                assets[guid] = data
            elif entry.size > limits.FILE_BYTES:
                assets[guid] = None
            else:
                assets[guid] = data + file.read()
                kept += entry.size - len(data)
    return {names[guid]: data for guid, data in assets.items() if guid in names}


def _within_limits(archive: Path, entries: int, unpacked: int, kept: int) -> None:
    for amount, limit, what in (
        (entries, limits.ARCHIVE_ENTRIES, "entries"),
        (unpacked, limits.ARCHIVE_BYTES, "bytes unpacked"),
        (kept, limits.ARCHIVE_TEXT_BYTES, "bytes of text"),
    ):
        if amount > limit:
            raise Refusal(f"{archive.name} is over the limit of {limit:,} {what}")
