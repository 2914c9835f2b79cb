"""The other files of a skill: whether anything leads to them, and whether they can be read as they seem."""

import posixpath
import re
from collections.abc import Iterator

from skillcheck.analysis.files import Files, folders_around
from skillcheck.analysis.skills.files import SkillFile
from skillcheck.analysis.skills.folders import TEXT_ENDINGS, SkillFolders
from skillcheck.checks.registry import Results, check
from skillcheck.checks.skill_files import rules
from skillcheck.model.errors import Unreadable
from skillcheck.model.findings import Finding
from skillcheck.model.patterns import pattern
from skillcheck.model.phrases import counted
from skillcheck.model.searching import holds_any
from skillcheck.model.spans import Span
from skillcheck.model.text import Positions, decode

# In UTF-8, every character below starts with one of these.
_MAY_HIDE = (
    b"\xf3\xa0",
    b"\xe2\x80\xad",
    b"\xe2\x80\xae",
    b"\xe2\x80\x8b\xe2",
    b"\xe2\x80\x8c\xe2",
    b"\xe2\x81\xa0\xe2",
)
_FLAG = "\U0001f3f4[\U000e0030-\U000e007a]{2,7}\U000e007f"
# Tags, overrides of direction, and runs of selectors or of characters without width.
_HIDING = pattern(
    f"(?P<flag>{_FLAG})|[\U000e0000-\U000e007f\u202d\u202e]+|[\U000e0100-\U000e01ef]{{2,}}|[\u200b-\u200d\u2060]{{4,}}"
)
_SHELL_SCRIPT = pattern(rb"#![^\n]*\b(?:ba|z|da)?sh\b", re.ASCII)


@check(rules.UNREACHED_FILE)
def unreached_files(file: SkillFile, folders: SkillFolders) -> Results:
    """A folder of which nothing is reached is one finding."""
    reached, unreached = folders.reach(file.path)
    in_use = (
        {folder for path in [file.path, *reached] for folder in folders_around(path)} if unreached else set()
    )
    by_place: dict[str, list[str]] = {}
    for path in unreached:
        idle = [folder for folder in folders_around(path) if folder not in in_use]
        by_place.setdefault(idle[-1] if idle else posixpath.dirname(path), []).append(path)
    for place, paths in by_place.items():
        what = f"{len(paths)} files in {posixpath.basename(place)}/" if len(paths) > 1 else "this file"
        message = f"nothing in {file.folder_name} leads to {what}"
        yield rules.UNREACHED_FILE.at(
            Span(paths[0]), message, "mention it in SKILL.md, or delete it", subject=file.subject
        )


@check(rules.FILE_ENCODING, rules.HIDDEN_TEXT)
def readable_files(file: SkillFile, folders: SkillFolders, files: Files) -> Results:
    yield from _hidden_text(file.path, files.content(file.path))
    for path, data in files.readable(
        each for each in folders.own_files(file.path) if each.endswith(TEXT_ENDINGS)
    ):
        if not data.isascii() or b"\0" in data[:8]:
            yield from _not_utf8(path, data)
            yield from _hidden_text(path, data) if path.endswith((".md", ".txt")) else ()
        is_script = path.endswith(".sh") or (data.startswith(b"#!") and _SHELL_SCRIPT.match(data))
        if is_script and b"\r\n" in data and folders.is_committed_as_saved(path):
            help = "save it with LF, and add `*.sh text eol=lf` to .gitattributes"
            yield rules.FILE_ENCODING.at(
                Span(path), "this shell script has CRLF line ends, at which bash stops", help, about="crlf"
            )


def _not_utf8(path: str, data: bytes) -> Iterator[Finding]:
    """Windows PowerShell reads UTF-16 best."""
    try:
        decode(data, is_strict=True)
    except Unreadable as error:
        if not path.endswith(".ps1"):
            yield rules.FILE_ENCODING.at(
                Span(path, error.line), "this file is not UTF-8", "save it as UTF-8", about="utf-8"
            )


def _hidden_text(path: str, data: bytes) -> Iterator[Finding]:
    if data.isascii() or not holds_any(data, _MAY_HIDE):
        return
    text = data.decode("utf-8-sig", "replace")
    hidden = [match for match in _HIDING.finditer(text) if not match["flag"]]
    if hidden:
        count, first = sum(len(match[0]) for match in hidden), hidden[0]
        code_point = f"U+{ord(first[0][0]):04X}"
        amount = counted(count, "invisible character")
        message = f"the file has {amount}, from {code_point} on, hiding or reordering text"
        yield rules.HIDDEN_TEXT.at(
            Positions(text).word(first[0], first.start()).span(path), message, "delete them"
        )
