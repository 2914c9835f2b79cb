"""The UPM packages of the repository's own."""

import posixpath
import re

from skillcheck.analysis.files import Files, inside, is_within
from skillcheck.analysis.ownership import Foreign, is_what_the_repository_is_about
from skillcheck.model.data import Data
from skillcheck.model.patterns import pattern

_SKIPPED_BY_UNITY = pattern(r"(?:^|/)(?:\.[^/]*|[^/]*~|cvs)(?:/|$)|\.tmp$", re.IGNORECASE)


class Package(Data, frozen=True):
    folder: str
    manifest: str
    # The files in it that Unity imports, with their .meta files.
    paths: list[str]


def is_skipped(path: str, start: int = 0) -> bool:
    return bool(_SKIPPED_BY_UNITY.search(path, start))


def own_packages(files: Files, foreign: Foreign) -> list[Package]:
    packages: list[Package] = []
    for manifest in sorted(files.named("package.json"), key=len):
        folder = posixpath.dirname(manifest)
        is_nested = any(is_within(folder, each.folder) for each in packages)
        if not is_nested and not foreign.holds(manifest) and _may_be_a_package(files, folder):
            paths = [path for path in files.under(folder) if not is_skipped(path, len(folder))]
            if _is_upm(files, manifest, paths):
                packages.append(Package(folder, manifest, paths))
    return packages


def _may_be_a_package(files: Files, folder: str) -> bool:
    if files.is_archive or files.has_folder(inside(folder, "ProjectSettings")) or "~/" in f"{folder}/":
        return False
    project, is_in_assets, _ = f"/{folder}/".partition("/Assets/")
    if not is_in_assets:
        return True
    # Many a package is developed in the Assets of a project, and many another is imported there.
    manifest = files.json(f"{folder}/package.json") or {}
    return is_what_the_repository_is_about(files, project.lstrip("/"), manifest)


def _is_upm(files: Files, manifest: str, paths: list[str]) -> bool:
    if files.has_file(manifest + ".meta"):
        return True
    if not any(path.endswith((".meta", ".asmdef")) for path in paths):
        return False
    content = files.json(manifest) or {}
    return "unity" in content or str(content.get("name")).count(".") >= 2
