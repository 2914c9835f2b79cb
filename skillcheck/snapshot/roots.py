"""Finds the root that a path belongs to."""

import os
from collections.abc import Sequence
from pathlib import Path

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
    for folder in upwards:
        if _is_unity_project(folder) or any(os.path.exists(folder / layout) for layout in layouts):
            return folder
    return top or start


def _is_unity_project(folder: Path) -> bool:
    if os.path.exists(folder / "ProjectSettings/ProjectVersion.txt"):
        return True
    return os.path.isdir(folder / "Assets") and os.path.isdir(folder / "ProjectSettings")


def folders_above(root: Path) -> str:
    """A bare folder of skills is its own root, and the folders above it tell whose it is."""
    few_above = [root, *root.parents][:5][-1]
    return git.way_down(git.top_of(root) or few_above, root)
