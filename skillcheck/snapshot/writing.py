"""Writes a file so that it is either the old one or the new one, whatever happens meanwhile."""

import os
import stat
from contextlib import suppress
from pathlib import Path


def write_atomically(target: Path, data: bytes, *, durable: bool = True) -> None:
    # Unity imports no file whose name starts with a dot or ends in .tmp.
    temporary = target.with_name(f".skillcheck-{os.urandom(6).hex()}.tmp")
    try:
        with open(temporary, "xb") as file:
            with suppress(FileNotFoundError):
                os.chmod(temporary, stat.S_IMODE(target.stat().st_mode))
            file.write(data)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        os.replace(temporary, target)
    finally:
        with suppress(OSError):
            temporary.unlink()
