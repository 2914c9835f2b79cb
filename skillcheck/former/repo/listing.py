"""Finds the root, and lists its files from git or by a walk."""

import os
import posixpath
from collections.abc import Iterator, Sequence
from pathlib import Path

from skillcheck.former.errors import Refusal

CONFIG_FILE = ".skillcheck.yaml"
BASELINE_FILE = ".skillcheck-baseline.json"
_UNITY_OUTPUT = ("Library", "Temp", "Logs")
_NEVER_SOURCE = ("obj", "node_modules", ".git")


def find_root(path: Path, layouts: Sequence[str]) -> Path:
    start = path if path.is_dir() else path.parent
    markers = (CONFIG_FILE, ".git", "ProjectSettings/ProjectVersion.txt", *layouts)
    for folder in (start, *start.parents):
        if any(os.path.exists(folder / marker) for marker in markers):
            return folder
        if os.path.isdir(folder / "Assets") and os.path.isdir(folder / "ProjectSettings"):
            return folder
    return start


def git_top(folder: Path) -> Path | None:
    return next((each for each in (folder, *folder.parents) if os.path.exists(each / ".git")), None)


def way_down(top: Path, folder: Path) -> str:
    """What makes a path in the folder relative to top: nothing, or a prefix that ends in a slash."""
    return "" if folder == top else f"{folder.relative_to(top).as_posix()}/"


def list_files(root: Path, scope: str, *, tracked: bool) -> list[str]:
    try:
        paths = _from_git(root, tracked)
    except OSError as error:
        if tracked:
            raise Refusal(f"--tracked needs git to list the files of {root}: {error}") from None
        paths = []
    if tracked:
        return paths
    # What git ignores still counts if it is the configuration, or is what was asked for.
    if not any(f"{path}/".startswith(f"{scope}/".lstrip("/")) for path in paths):
        folder = scope if (root / scope).is_dir() else posixpath.dirname(scope)
        paths += _walk(str(root), f"{folder}/".lstrip("/") if paths else "")
    return list({*paths, *(name for name in (CONFIG_FILE, BASELINE_FILE) if (root / name).is_file())})


def _from_git(root: Path, tracked: bool) -> list[str]:
    top = git_top(root)
    if top is None:
        raise OSError("it is not in a git repository")
    import subprocess

    command = ["git", "-c", "core.fsmonitor=false", "ls-files", "-z", "-t", "--cached", "--deleted"]
    if not tracked:
        command += ["--others", "--exclude-standard", *(f"--exclude={name}/" for name in _NEVER_SOURCE)]
        command += [f"--exclude=/{way_down(top, root)}{name}/" for name in _UNITY_OUTPUT]
    done = subprocess.run(command, cwd=root, env=_git_environment(top), capture_output=True, check=False)
    if done.returncode:
        raise OSError(done.stderr.decode(errors="replace").strip())
    entries = os.fsdecode(done.stdout).split("\0")[:-1]
    deleted = {entry[2:] for entry in entries if entry[0] == "R"}
    return list({entry[2:].removesuffix("/") for entry in entries} - deleted)


def _git_environment(top: Path) -> dict[str, str]:
    """A hook inherits git's variables. Only the index counts, and only for the hook's own repository."""
    environment = dict(os.environ)
    for name in ("GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR"):
        environment.pop(name, None)
    index = environment.pop("GIT_INDEX_FILE", None)
    if index and git_top(Path.cwd().resolve()) == top:
        environment["GIT_INDEX_FILE"] = str(top / index)
    return environment


def _walk(root: str, prefix: str) -> Iterator[str]:
    pending = [prefix]
    while pending:
        folder = pending.pop()
        try:
            entries = {entry.name: entry for entry in os.scandir(f"{root}/{folder}")}
        except OSError as error:
            raise Refusal(f"cannot list {folder or root}: {error.strerror}") from None
        if "pyvenv.cfg" in entries and folder:
            continue
        unity_project = not folder or "Assets" in entries or "ProjectSettings" in entries
        for name, entry in entries.items():
            if not entry.is_dir(follow_symlinks=False):
                yield folder + name
            elif name not in _NEVER_SOURCE and not (unity_project and name in _UNITY_OUTPUT):
                pending.append(f"{folder}{name}/")
