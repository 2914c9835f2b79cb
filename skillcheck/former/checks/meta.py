""".meta files of UPM packages."""

import posixpath
import re
from collections.abc import Iterator

from skillcheck.former.checks.registry import check
from skillcheck.former.findings import Finding, Place, Related, Rule
from skillcheck.former.project import Project

META_MISSING = Rule(
    "meta-missing",
    "error",
    "An asset of a UPM package has no .meta file",
    "An installed package is read-only, so Unity cannot create the file and ignores the asset. Folders that "
    "Unity skips need none. A package with no .meta file at all is taken not to keep them in the repository.",
)
META_GUID = Rule(
    "meta-guid",
    "error",
    "A GUID is missing, repeated, patterned by hand or known to be taken",
    "When two assets in a project share a GUID, Unity drops one, and the package stops compiling. Patterned "
    "GUIDs collide across packages. Fewer than one random GUID in ten million is taken for patterned.",
)

_IGNORED = re.compile(r"(?i)(?:^|/)(?:\.[^/]*|[^/]*~|cvs)(?:/|$)|\.tmp$")
# Unity imports such a folder as one asset.
_INSIDE_PLUGIN = re.compile(r"\.(?:bundle|framework|xcframework|plugin|androidlib|androidpack)/.*")
_GUID = re.compile(rb"(?m)^(?:\xef\xbb\xbf)?guid:[ \t]*[\"']?([0-9a-fA-F]{32})\b")
_RUN = 9
# The step from one hex digit to the next, by the byte that the two spell. People count 8, 9, 0 and
# e, f, a as readily as 9, a, b.
_STEPS = bytes(
    ord("+" if pair in (0x90, 0xFA) else {0: "=", 1: "+", 15: "-"}.get((pair - pair // 16) % 16, "?"))
    for pair in range(256)
)
_NEW_GUID = "give it a random GUID, and update what refers to it"


def _packages(project: Project) -> dict[str, list[str]]:
    """Each package's folder, with the files in it that Unity imports."""
    packages: dict[str, list[str]] = {}
    for manifest in project.repo.glob(["**/package.json"]):
        folder = posixpath.dirname(manifest)
        files = [path for path in project.repo.under(folder) if not _IGNORED.search(path, len(folder))]
        is_nested = any(f"{folder}/".startswith(f"{outer}/".lstrip("/")) for outer in packages)
        # Under Assets, the editor writes .meta files by itself.
        if is_nested or "Assets" in folder.split("/") or not any(path.endswith(".meta") for path in files):
            continue
        is_project = project.repo.has_folder(posixpath.join(folder, "ProjectSettings"))
        if not is_project and (project.repo.has_file(manifest + ".meta") or _is_upm(project, manifest)):
            packages[folder] = files
    return packages


def _is_upm(project: Project, manifest: str) -> bool:
    content = project.json(manifest) or {}
    return "unity" in content or str(content.get("name")).count(".") >= 2


@check(META_MISSING, META_GUID, needs="files")
def meta_files(project: Project) -> Iterator[Finding]:
    for folder, files in () if project.repo.is_export else _packages(project).items():
        assets = {
            _INSIDE_PLUGIN.sub(lambda inside: inside[0].partition("/")[0], path)
            for path in files
            if not path.endswith(".meta")
        }
        folders = {
            path[: slash.start()]
            for path in assets
            for slash in re.finditer("/", path)
            if slash.start() > len(folder)
        }
        for asset in sorted(assets | folders):
            if not project.repo.has_file(asset + ".meta"):
                spelt = project.repo.spelling(asset + ".meta")
                cure = (
                    f"rename {spelt} to match"
                    if spelt
                    else "open the package in Unity, and commit the file that it writes"
                )
                yield META_MISSING.at(Place(asset), f"{posixpath.basename(asset)} has no .meta file", cure)
        yield from _guids(project, [path for path in files if path.endswith(".meta")])


def _guids(project: Project, paths: list[str]) -> Iterator[Finding]:
    denied = {guid.lower(): owner for guid, owner in project.config.meta.deny.items()}
    firsts: dict[str, Related] = {}
    for path in paths:
        if (data := project.facts.content(path)) is None:
            continue
        if not (match := _GUID.search(data)):
            yield META_GUID.at(
                Place(path), "there is no GUID of 32 hex digits", "let Unity write the file again"
            )
            continue
        guid = match[1].decode().lower()
        place = Place(path, data.count(b"\n", 0, match.start()) + 1, len("guid: ") + 1, len(guid))
        first = firsts.setdefault(guid, Related(path, place.line, "also used"))
        if first.path != path:
            yield META_GUID.at(
                place, f"the GUID {guid} is also that of {first.path}", _NEW_GUID, about=guid, related=[first]
            )
        elif guid in denied:
            yield META_GUID.at(place, f"the GUID {guid} belongs to {denied[guid]}", _NEW_GUID, about=guid)
        elif is_patterned(guid):
            yield META_GUID.at(place, f"the GUID {guid} is patterned by hand", _NEW_GUID, about=guid)


def is_patterned(guid: str) -> bool:
    """Whether digits count up, count down or repeat: side by side, or interleaved as in `a1b2c3d4`."""
    for stride in (1, 2, 3, 4, 8):
        pairs = bytearray(2 * (len(guid) - stride))
        pairs[::2], pairs[1::2] = guid[:-stride].encode(), guid[stride:].encode()
        steps = bytes.fromhex(pairs.decode()).translate(_STEPS).decode()
        if any(step * _RUN in steps for step in "+-=") or steps.count("?") <= len(steps) // 5:
            return True
    return False
