"""Finds the root that a path belongs to."""

import os
from collections.abc import Sequence
from pathlib import Path

from skillcheck.model import limits
from skillcheck.snapshot import git

CONFIG_FILE = ".skillcheck.yaml"
BASELINE_FILE = ".skillcheck-baseline.json"


def find_root(path: Path, layouts: Sequence[str]) -> Path:
    """A configuration governs all that is below it in its repository, a nested Unity project too."""
    start = path if path.is_dir() else path.parent
    top = git.top_of(start)
    upwards = [start, *start.parents]
    if top:
        upwards = upwards[: upwards.index(top) + 1]
    for folder in upwards:
        if os.path.exists(folder / CONFIG_FILE):
            return folder
    return _project_among(upwards, layouts) or top or start


def is_marked(root: Path) -> bool:
    """Whether anything says that a repository starts here."""
    return any(os.path.exists(root / name) for name in (CONFIG_FILE, ".git")) or _is_unity_project(root)


def nested_root(upwards: list[Path], layouts: Sequence[str]) -> Path:
    return _project_among(upwards, layouts) or upwards[0]


def _project_among(folders: list[Path], layouts: Sequence[str]) -> Path | None:
    for folder in folders:
        if _is_unity_project(folder) or any(os.path.exists(folder / layout) for layout in layouts):
            return folder
    return None


def config_in(root: Path) -> bytes:
    """Before the files are listed. A link is not followed."""
    file = root / CONFIG_FILE
    is_plain = not file.is_symlink() and file.is_file() and file.stat().st_size < limits.FILE_BYTES
    return file.read_bytes() if is_plain else b""


def _is_unity_project(folder: Path) -> bool:
    if os.path.exists(folder / "ProjectSettings/ProjectVersion.txt"):
        return True
    return os.path.isdir(folder / "Assets") and os.path.isdir(folder / "ProjectSettings")


def folders_above(root: Path) -> str:
    """A bare folder of skills is its own root, and the folders above it tell whose it is."""
    few_above = [root, *root.parents][:5][-1]
    return git.way_down(git.top_of(root) or few_above, root)
