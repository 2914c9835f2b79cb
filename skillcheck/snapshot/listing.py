"""Lists the files of a working tree, from git or by a walk."""

import os
import posixpath
from pathlib import Path

from skillcheck.model.errors import Refusal
from skillcheck.snapshot import git
from skillcheck.snapshot.roots import BASELINE_FILE, CONFIG_FILE

_UNITY_OUTPUT = ("Library", "Temp", "Logs")
_NEVER_SOURCE = ("obj", "node_modules", ".git")


class Listing:
    def __init__(self, root: Path) -> None:
        self.root = root
        self.paths: set[str] = set()
        self.links: set[str] = set()
        self.repositories: set[str] = set()
        self.submodules: dict[str, bool] = {}
        # Files outside a sparse checkout: the repository that has each, and its blob.
        self.absent: dict[str, tuple[str, str]] = {}
        self.doubt = ""

    def add_tracked(self) -> None:
        if not git.top_of(self.root):
            raise Refusal(f"--tracked needs git, and {self.root} is not in a git repository")
        try:
            self._from_git("", tracked=True)
        except git.GitFailed as error:
            raise Refusal(f"--tracked needs git to list the files of {self.root}: {error}") from None

    def add_all(self, scope: str) -> None:
        """What git ignores still counts if it is the configuration, or is what was asked for."""
        try:
            if git.top_of(self.root):
                self._from_git("", tracked=False)
        except git.GitFailed as error:
            self.paths.clear()
            self.doubt = f"git cannot list the files ({error}), so ignored ones may be among them"
        if not self.paths:
            self._walk("")
        elif scope and not any(f"{path}/".startswith(f"{scope}/") for path in self.paths):
            folder = scope if (self.root / scope).is_dir() else posixpath.dirname(scope)
            self._walk(f"{folder}/".lstrip("/"))
        for name in (CONFIG_FILE, BASELINE_FILE):
            if os.path.lexists(self.root / name):
                self._add(name)

    def _add(self, path: str) -> None:
        self.paths.add(path)
        if os.path.islink(f"{self.root}/{path}"):
            self.links.add(path)

    def _from_git(self, prefix: str, *, tracked: bool) -> None:
        folder = self.root / prefix
        options = ["-z", "-t", "--stage", "--cached", "--deleted"]
        if not tracked:
            options += ["--others", "--exclude-standard", *(f"--exclude={name}/" for name in _NEVER_SOURCE)]
            options += [f"--exclude=/{git.prefix_of(folder)}{name}/" for name in _UNITY_OUTPUT]
        entries = git.run(folder, "ls-files", *options).split("\0")[:-1]
        for entry in entries:
            if entry.startswith("?"):
                self._add_untracked(prefix + entry[2:])
            else:
                self._add_from_index(prefix, entry, tracked=tracked)
        self.paths -= {prefix + entry.partition("\t")[2] for entry in entries if entry.startswith("R")}

    def _add_untracked(self, path: str) -> None:
        if path.endswith("/"):
            self.repositories.add(path[:-1])
        self._add(path.removesuffix("/"))

    def _add_from_index(self, prefix: str, entry: str, *, tracked: bool) -> None:
        details, _, name = entry.partition("\t")
        status, mode, blob, _ = details.split()
        path = prefix + name
        if mode == git.SUBMODULE_MODE:
            self._add_submodule(path, tracked=tracked)
        elif status == "S" and not os.path.lexists(self.root / path):
            self.paths.add(path)
            self.absent[path] = (prefix, blob)
        elif mode != git.LINK_MODE:
            self.paths.add(path)
        else:
            self._add(path)

    def _add_submodule(self, path: str, *, tracked: bool) -> None:
        if path in self.submodules:
            return
        folder = self.root / path
        self.submodules[path] = os.path.exists(folder / ".git") and not folder.is_symlink()
        if self.submodules[path]:
            self._from_git(f"{path}/", tracked=tracked)
        else:
            self.paths.add(path)
            self.repositories.add(path)

    def _walk(self, start: str) -> None:
        pending = [start]
        while pending:
            folder = pending.pop()
            entries = self._entries(folder)
            if folder and "pyvenv.cfg" in entries:
                continue
            is_unity_project = not folder or "Assets" in entries or "ProjectSettings" in entries
            for name, entry in entries.items():
                if name in _NEVER_SOURCE or (is_unity_project and name in _UNITY_OUTPUT):
                    continue
                if entry.is_symlink():
                    self._add(folder + name)
                elif entry.is_dir():
                    pending.append(f"{folder}{name}/")
                else:
                    self.paths.add(folder + name)

    def _entries(self, folder: str) -> dict[str, os.DirEntry[str]]:
        try:
            return {entry.name: entry for entry in os.scandir(f"{self.root}/{folder}")}
        except OSError as error:
            raise Refusal(f"cannot list {folder or self.root}: {error.strerror}") from None
