"""Changes as a diff that `git apply` takes, at the git top level."""

import re
from collections.abc import Iterable, Iterator
from difflib import diff_bytes, unified_diff

from skillcheck.engine.syncing import Change
from skillcheck.model.patterns import pattern

_NEEDS_AN_ESCAPE = pattern(rb'[\x00-\x1f\x7f"\\]')
_NO_FILE = b"/dev/null"


def patch(changes: Iterable[Change], prefix: str) -> bytes:
    return b"".join(line for change in changes for line in _diff(change, prefix + change.path))


def _diff(change: Change, path: str) -> Iterator[bytes]:
    old, new = (re.findall(rb"[^\n]*\n|[^\n]+", data or b"") for data in (change.old, change.new))
    old_name = _NO_FILE if change.old is None else _name(f"a/{path}")
    new_name = _NO_FILE if change.new is None else _name(f"b/{path}")
    for line in diff_bytes(unified_diff, old, new, old_name, new_name):
        yield line if line.endswith(b"\n") else line + b"\n\\ No newline at end of file\n"


def _name(path: str) -> bytes:
    """As git writes it: quoted if it is odd, and ended by a tab if it holds a space."""
    name = path.encode(errors="surrogateescape")
    if _NEEDS_AN_ESCAPE.search(name):
        return b'"%b"' % _NEEDS_AN_ESCAPE.sub(lambda odd: b"\\%03o" % odd[0][0], name)
    return name + b"\t" if b" " in name else name
