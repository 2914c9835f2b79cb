"""A commit, read from git's objects."""

import posixpath
from pathlib import Path

from skillcheck.model.errors import Refusal
from skillcheck.snapshot import git
from skillcheck.snapshot.base import Snapshot


class Revision(Snapshot):
    kind = "revision"

    def __init__(self, root: Path, name: str) -> None:
        super().__init__(root, ())
        self._blobs: dict[str, tuple[git.Objects, str]] = {}
        written_links: dict[str, str] = {}
        try:
            if commit := _commit_named(root, name):
                self._add_tree("", commit, written_links)
        except git.GitFailed as error:
            raise Refusal(f"git cannot read the revision `{name}`: {error}") from None
        self.paths = sorted({*self._blobs, *self.opaque})
        for path, written in written_links.items():
            target = posixpath.normpath(posixpath.join(posixpath.dirname(path), written))
            is_file = target in self._blobs and target not in written_links
            self.links[path] = target if is_file else ""
            if any(each.startswith(f"{target}/") for each in self.paths):
                self.opaque.add(path)
        self._digests = {
            path: bytes.fromhex(blob) for path, (_, blob) in self._blobs.items() if path not in self.links
        }

    def _add_tree(self, prefix: str, commit: str, written_links: dict[str, str]) -> None:
        objects = git.Objects(self.root / prefix)
        for entry in git.run(self.root / prefix, "ls-tree", "-r", "-z", commit).split("\0")[:-1]:
            details, _, name = entry.partition("\t")
            mode, _, blob = details.split()
            path = prefix + name
            if mode == git.SUBMODULE_MODE:
                self._add_submodule(path, blob, written_links)
                continue
            self._blobs[path] = (objects, blob)
            if mode == git.LINK_MODE:
                written_links[path] = objects.read(blob).decode(errors="replace")

    def _add_submodule(self, path: str, commit: str, written_links: dict[str, str]) -> None:
        folder = self.root / path
        self.submodules[path] = (folder / ".git").exists() and bool(_resolved(folder, commit))
        if self.submodules[path]:
            self._add_tree(f"{path}/", commit, written_links)
        else:
            self.opaque.add(path)

    def _load(self, path: str) -> bytes:
        if path not in self._blobs:
            return b""
        objects, blob = self._blobs[path]
        return objects.read(blob)


def _resolved(folder: Path, name: str) -> str:
    try:
        return git.run(folder, "rev-parse", "--verify", "--quiet", f"{name}^{{commit}}").strip()
    except git.GitFailed as error:
        if str(error):
            raise
        return ""


def _commit_named(root: Path, name: str) -> str:
    """Empty for HEAD before the first commit."""
    if not git.top_of(root):
        raise Refusal(f"the revision `{name}` needs git, and {root} is not in a git repository")
    if name.startswith("-"):
        raise Refusal(f"`{name}` is not a revision")
    commit = _resolved(root, name)
    if commit or name == "HEAD":
        return commit
    if git.run(root, "rev-parse", "--is-shallow-repository").strip() == "true":
        raise Refusal(
            f"this shallow clone lacks the revision `{name}`; run `git fetch --unshallow --tags`, "
            "or give actions/checkout `fetch-depth: 0`"
        )
    raise Refusal(f"there is no revision `{name}`; check its spelling, or get it with `git fetch --tags`")
