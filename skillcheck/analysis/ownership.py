"""Which folders hold someone else's work: submodules, and packages copied into a Unity project."""

from typing import Any

from skillcheck.analysis.core import Analysis, value
from skillcheck.analysis.files import Files, inside, is_within
from skillcheck.analysis.roles import vendored_folder
from skillcheck.analysis.unity import project_folder
from skillcheck.model.data import Data
from skillcheck.model.errors import Unknown
from skillcheck.model.names import fold
from skillcheck.model.patterns import pattern
from skillcheck.snapshot import globs

# The Package Manager writes these into what it has downloaded.
_DOWNLOAD_MARKS = ("_fingerprint", "_upm")
_NAME = pattern(rb"""\nname: *["']?([\w-]+)""")
_PUBLICATION_MARKS = ("repository", "homepage", "documentationUrl", "changelogUrl", "licensesUrl")


class Foreign(Data, frozen=True):
    """No finding is reported in these, and nothing is written there."""

    packages: tuple[str, ...] = ()
    submodules: tuple[str, ...] = ()

    @property
    def folders(self) -> tuple[str, ...]:
        return self.packages + self.submodules

    def holds(self, path: str) -> bool:
        return any(is_within(path, folder) for folder in self.folders)

    def is_in_package(self, path: str) -> bool:
        return any(is_within(path, folder) for folder in self.packages)


@value
def foreign(analysis: Analysis) -> Foreign:
    """What was asked for by its path is checked, whoever owns it."""
    files = analysis.files
    folders = [path.rpartition("/")[0] for path in files.named("package.json")]
    packages = [folder for folder in folders if folder and _is_foreign(analysis, folder)]
    own = analysis.config.packages.own
    packages += [folder for folder in _copied_skills(files, packages) if not globs.matches(folder, own)]
    submodules = [
        folder
        for folder, is_listed in sorted(analysis.snapshot.submodules.items())
        if is_listed and folder not in packages and not globs.matches(folder, own)
    ]
    scope = analysis.settings.scope
    return Foreign(
        tuple(folder for folder in packages if not is_within(scope, folder)),
        tuple(folder for folder in submodules if not is_within(scope, folder)),
    )


def _copied_skills(files: Files, packages: list[str]) -> list[str]:
    """The folders of skills that were vendored, or that one of the packages has installed."""
    skills = files.named("SKILL.md")
    theirs = [path for path in skills if any(is_within(path, folder) for folder in packages)]
    others = sorted(set(skills) - set(theirs))
    copies = [folder for path in others if (folder := vendored_folder(path))]
    if theirs:
        names = set(map(_declared_name, (data for _, data in files.readable(theirs)))) - {b""}
        copies += [
            path.rpartition("/")[0] for path, data in files.readable(others) if _declared_name(data) in names
        ]
    return [
        each
        for each in dict.fromkeys(copies)
        if each and not any(each.startswith(f"{other}/") for other in copies)
    ]


def _declared_name(skill: bytes) -> bytes:
    match = _NAME.search(skill, 0, 1000)
    return match[1] if match else b""


def _is_foreign(analysis: Analysis, folder: str) -> bool:
    files, settings = analysis.files, analysis.config.packages
    project = project_folder(files, folder)
    is_embedded = project is not None and folder.rpartition("/")[0] == inside(project, "Packages")
    if not is_embedded and not settings.foreign:
        return False
    try:
        manifest = files.json(f"{folder}/package.json") or {}
    except Unknown:  # it is reported as the user's own
        manifest = {}
    names = (folder, str(manifest.get("name")))
    if any(globs.matches(name, settings.own) for name in names):
        return False
    if any(globs.matches(name, settings.foreign) for name in names):
        return True
    return is_embedded and _looks_foreign(files, project or "", folder, manifest)


def _looks_foreign(files: Files, project: str, folder: str, manifest: dict[str, Any]) -> bool:
    name = str(manifest.get("name"))
    if name.startswith("com.unity.") or any(mark in manifest for mark in _DOWNLOAD_MARKS):
        return True
    has_a_game = any(path.endswith((".cs", ".unity")) for path in files.under(inside(project, "Assets")))
    if not has_a_game or is_what_the_repository_is_about(files, project, manifest):
        return False
    author = manifest.get("author")
    has_an_address = any(mark in manifest for mark in _PUBLICATION_MARKS) or (
        isinstance(author, dict) and "url" in author
    )
    return has_an_address or _shares_a_publisher_with_a_download(files, folder, name)


def _publisher(name: str) -> str:
    """`acme` of `com.acme.lamps`."""
    parts = name.split(".")
    return fold(parts[1]) if len(parts) > 2 else ""


def is_what_the_repository_is_about(files: Files, project: str, manifest: dict[str, Any]) -> bool:
    """Its publisher is the project's company or holds the licence, or the README has it as its title."""
    publisher = _publisher(str(manifest.get("name")))
    owners = _lines_with(files, [inside(project, "ProjectSettings/ProjectSettings.asset")], b"companyName")
    owners += _lines_with(files, files.glob(["LICENSE*"]), b"Copyright")
    if publisher and any(publisher in fold(line) for line in owners):
        return True
    shown_as = fold(str(manifest.get("displayName") or manifest.get("name")))
    titles = _lines_with(files, ["README.md"], b"# ")[:1]
    return any(shown_as in fold(title) for title in titles)


def _lines_with(files: Files, paths: list[str], word: bytes) -> list[str]:
    contents = files.readable(filter(files.has_file, paths))
    return [
        line.decode(errors="replace") for _, data in contents for line in data.splitlines() if word in line
    ]


def _shares_a_publisher_with_a_download(files: Files, folder: str, name: str) -> bool:
    publisher = _publisher(name)
    neighbours = (
        files.glob([f"{folder.rpartition('/')[0]}/*.{publisher}.*/package.json"]) if publisher else []
    )
    return any(mark.encode() in data for _, data in files.readable(neighbours) for mark in _DOWNLOAD_MARKS)
