"""Tells whether the working tree still is what a snapshot of it saw."""

import os
from contextlib import suppress

from skillcheck.snapshot.disk import Disk, stamp_of


class Watch:
    def __init__(self, disk: Disk) -> None:
        """A folder's time changes when a file comes or goes. Empty folders are not listed, but may fill."""
        self.disk = disk
        self._listed = set(disk.paths)
        folders = {str(disk.root), *(os.path.dirname(f"{disk.root}/{path}") for path in disk.paths)}
        for folder in list(folders):
            while len(folder := os.path.dirname(folder)) > len(str(disk.root)):
                folders.add(folder)
        inner = {each for folder in folders for each in _folders_in(folder)}
        self._folders = {folder: stamp_of(folder) for folder in folders | inner}

    def is_listed(self, path: str) -> bool:
        return path in self._listed

    def has_changed(self) -> bool:
        stamps = self._folders | self.disk.stamps
        return any(stamp_of(location) != stamp for location, stamp in stamps.items())


def _folders_in(folder: str) -> list[str]:
    with suppress(OSError), os.scandir(folder) as entries:
        return [each.path for each in entries if each.is_dir(follow_symlinks=False) and each.name != ".git"]
    return []
