"""Applies the edits that findings carry. `sync`, `sync --diff` and the job summary share this one path."""

import re
from collections.abc import Iterable, Iterator
from difflib import diff_bytes, unified_diff
from typing import NamedTuple

from skillcheck.former.errors import Unreadable
from skillcheck.former.findings import Edit, Finding
from skillcheck.former.repo import Repo
from skillcheck.former.repo.writing import write_atomically
from skillcheck.former.sync.edits import edited


class Change(NamedTuple):
    path: str
    old: bytes
    new: bytes
    fixes: int


def plan(repo: Repo, findings: Iterable[Finding]) -> list[Change]:
    by_path: dict[str, list[tuple[Edit, ...]]] = {}
    for finding in findings:
        if finding.edits:
            by_path.setdefault(finding.place.path, []).append(finding.edits)
    changes = (
        Change(
            path,
            repo.read(path),
            edited(repo.read(path), [edit for each in fixes for edit in each]),
            len(fixes),
        )
        for path, fixes in sorted(by_path.items())
    )
    return [change for change in changes if change.new != change.old]


def write(repo: Repo, change: Change) -> str | None:
    """Why the file was not written, if it was not."""
    try:
        target = repo.resolve(change.path)
        present = target.read_bytes()
        if present not in (change.old, change.new):  # a link and its target are written once
            return "it changed since it was read"
        if not target.stat().st_mode & 0o222:
            return "it is read-only"
        write_atomically(target, change.new)
    except Unreadable as error:
        return error.reason
    except OSError as error:
        return error.strerror or str(error)
    return None


def patch(changes: Iterable[Change]) -> bytes:
    """A diff that `git apply` takes."""
    return b"".join(line for change in changes for line in _diff(change))


def _diff(change: Change) -> Iterator[bytes]:
    old, new = (re.findall(rb"[^\n]*\n|[^\n]+", data) for data in (change.old, change.new))
    # Git ends a name that holds a space with a tab.
    name = change.path.encode(errors="surrogateescape") + b"\t" * (" " in change.path)
    for line in diff_bytes(unified_diff, old, new, b"a/" + name, b"b/" + name):
        yield line if line.endswith(b"\n") else line + b"\n\\ No newline at end of file\n"
