"""Where a link leads, and whether anything is there."""

import posixpath
from html import unescape
from urllib.parse import quote, unquote

from skillcheck.analysis.files import Files, inside
from skillcheck.config.hosts import HostTable
from skillcheck.model.data import Data
from skillcheck.model.findings import Severity
from skillcheck.model.names import nearest, suggesting
from skillcheck.model.patterns import pattern
from skillcheck.readers.markdown.model import Link

_ESCAPE = pattern(r"\\(?=[()_\[\]<>#&])")
_ENTITY = pattern(r"&#?\w+;")
_QUERY_OR_ANCHOR = pattern("[#?]")
_MOST_NEIGHBOURS = 200


class Fault(Data, frozen=True):
    what: str
    help: str
    severity: Severity = "error"
    # The file that was surely meant.
    meant: str | None = None


def as_meant(link: Link) -> str:
    """The target without Markdown's escapes."""
    text = link.target.text
    if link.form == "bare":
        return text
    return _ENTITY.sub(lambda entity: unescape(entity[0]), _ESCAPE.sub("", text))


def without_variables(table: HostTable, target: str) -> str:
    """A host's name for the skill's own folder."""
    first, slash, rest = target.partition("/")
    return rest if slash and first in table.variables else target


def destination(source: str, target: str) -> str:
    name = unquote(_QUERY_OR_ANCHOR.split(target)[0])
    if not name:
        return source
    if name.startswith("/"):
        return inside("", name.lstrip("/"))
    return inside(source.rpartition("/")[0], name)


def way_to(source: str, path: str) -> str:
    """What a link in source would say."""
    return quote(posixpath.relpath(f"/{path}", posixpath.dirname(f"/{source}")), safe="/~", errors="replace")


def exists(files: Files, path: str) -> bool:
    """What lies outside the root, or in a folder that is not listed, is taken on trust."""
    if path.startswith("..") or files.has_file(path) or files.has_folder(path):
        return True
    return files.opaque_folder_of(path) is not None


def missing_file(files: Files, path: str) -> Fault | None:
    if exists(files, path):
        return None
    if spelt := files.spelling(path):
        return Fault("differs in letter case from the file", f"the file is {spelt}", meant=spelt)
    folder, name = posixpath.split(path)
    beside = [each.rpartition("/") for each in files.under(folder)[:_MOST_NEIGHBOURS]]
    # An ending that two names share makes them no more alike.
    by_stem = {posixpath.splitext(each)[0]: each for around, _, each in beside if around == folder}
    close = nearest(posixpath.splitext(name)[0], by_stem, cutoff=0.7)
    what = "is not in the export" if files.is_archive else "does not exist"
    return Fault(what, suggesting(close and by_stem[close], "correct the path, or add the file"))


def is_live(files: Files, path: str, link: Link) -> bool:
    """The parser's word that the scan did not take code or prose for a link."""
    if link.is_certain:
        return True
    layout = files.layout(path)
    only_text = layout.code
    if link.form != "html":  # in raw HTML, tags link and Markdown does not
        only_text += layout.html
    if link.form == "definition":
        only_text += layout.paragraphs
    return not any(first <= link.target.line <= last for first, last in only_text)
