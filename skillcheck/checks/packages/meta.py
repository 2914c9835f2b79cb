""".meta files of UPM packages."""

import posixpath
from collections.abc import Iterator

from skillcheck.analysis.files import Files, folders_around
from skillcheck.analysis.ownership import Foreign
from skillcheck.analysis.packages import Package, own_packages
from skillcheck.checks.packages import rules
from skillcheck.checks.packages.guids import is_patterned
from skillcheck.checks.registry import Results, check
from skillcheck.config.schema import Config
from skillcheck.model.findings import Finding
from skillcheck.model.fixes import Fix, NewFile, Template
from skillcheck.model.patterns import pattern
from skillcheck.model.spans import Span

# Unity imports such a folder as one asset.
_PLUGIN = pattern(r"\.(?:bundle|framework|xcframework|plugin|androidlib|androidpack)(?=/)")
_GUID = pattern(rb"(?m)^(?:\xef\xbb\xbf)?guid:[ \t]*[\"']?([0-9a-fA-F]{32})\b")
_NEW_GUID = "give it a random GUID, and update what refers to it"
# Git is often told to ignore what is built, though it is shipped.
_OFTEN_BUILT = (".dll", ".pdb", ".so", ".dylib", ".xml")


@check(rules.META_MISSING, rules.META_ORPHAN)
def meta_files(files: Files, foreign: Foreign) -> Results:
    for package in own_packages(files, foreign):
        described = {path.removesuffix(".meta") for path in package.paths if path.endswith(".meta")}
        orphans = sorted(
            each for each in described if not files.has_file(each) and not files.has_folder(each)
        )
        left_behind = {posixpath.basename(each).lower() for each in orphans}
        for asset in sorted(_assets(package)) if described else ():
            if not files.has_file(f"{asset}.meta"):
                yield _missing(files, asset, is_moved=posixpath.basename(asset).lower() in left_behind)
        for asset in orphans:
            if not files.spelling(asset) and not asset.endswith(_OFTEN_BUILT):
                message = f"there is no {posixpath.basename(asset)} for this .meta file"
                yield rules.META_ORPHAN.at(Span(f"{asset}.meta"), message, "delete it, or commit the asset")


def _assets(package: Package) -> set[str]:
    """Files and folders."""
    assets = set()
    for path in package.paths:
        plugin = _PLUGIN.search(path, len(package.folder) + 1)
        if plugin or not path.endswith(".meta"):
            assets.add(path[: plugin.end()] if plugin else path)
    return assets | {
        folder for path in assets for folder in folders_around(path) if len(folder) > len(package.folder)
    }


def _missing(files: Files, asset: str, *, is_moved: bool) -> Finding:
    """A fresh GUID for an asset that had one would break whatever refers to it."""
    message = f"{posixpath.basename(asset)} has no .meta file"
    if spelt := files.spelling(f"{asset}.meta"):
        return rules.META_MISSING.at(Span(asset), message, f"rename {spelt} to match")
    if is_moved:
        return rules.META_MISSING.at(Span(asset), message, "move its old .meta file with it")
    new = NewFile(f"{asset}.meta", Template("meta-file", {"is_folder": files.has_folder(asset)}))
    help = "open the package in Unity, and commit the file that it writes"
    return rules.META_MISSING.at(Span(asset), message, help, fix=Fix(f"Write {new.path}", new_files=(new,)))


@check(rules.META_GUID)
def guids(files: Files, foreign: Foreign, config: Config) -> Results:
    denied = {guid.lower(): owner for guid, owner in config.meta.deny.items()}
    for package in own_packages(files, foreign):
        yield from _guids(files, [path for path in package.paths if path.endswith(".meta")], denied)


def _guids(files: Files, paths: list[str], denied: dict[str, str]) -> Iterator[Finding]:
    firsts: dict[str, Span] = {}
    for path in paths:
        data = files.content(path)
        match = _GUID.search(data)
        if not match:
            yield rules.META_GUID.at(
                Span(path), "there is no GUID of 32 hex digits", "let Unity write the file again"
            )
            continue
        guid = match[1].decode().lower()
        span = Span(path, data.count(b"\n", 0, match.start()) + 1, len("guid: ") + 1, len(guid))
        first = firsts.setdefault(guid, span)
        if first != span:
            message = f"the GUID {guid} is also that of {first.path}"
            yield rules.META_GUID.at(
                span, message, _NEW_GUID, about=guid, related=[first.labelled("also used")]
            )
        elif guid in denied:
            yield rules.META_GUID.at(
                span, f"the GUID {guid} belongs to {denied[guid]}", _NEW_GUID, about=guid
            )
        elif is_patterned(guid):
            yield rules.META_GUID.at(span, f"the GUID {guid} is patterned by hand", _NEW_GUID, about=guid)
