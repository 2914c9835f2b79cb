"""What a Unity project has installed."""

from skillcheck.analysis.core import Analysis, value
from skillcheck.analysis.files import Files, folders_around, inside
from skillcheck.model.data import Data
from skillcheck.model.spans import Span
from skillcheck.model.text import line_quoting

_VERSION_FILE = "ProjectSettings/ProjectVersion.txt"
_MANIFEST = "Packages/manifest.json"


class Installed(Data, frozen=True):
    version: str
    span: Span


class UnityProject(Data, frozen=True):
    editor: Installed | None
    # None without a manifest.
    packages: dict[str, Installed] | None


def project_folder(files: Files, path: str) -> str | None:
    for folder in folders_around(path):
        prefix = f"{folder}/".lstrip("/")
        if files.has_file(prefix + _VERSION_FILE) or files.has_file(prefix + _MANIFEST):
            return folder
    return None


class UnityProjects:
    def __init__(self, analysis: Analysis) -> None:
        self._analysis = analysis

    def around(self, path: str) -> UnityProject | None:
        folder = project_folder(self._analysis.files, path)
        return None if folder is None else unity_project(self._analysis, folder)


@value
def unity_project(analysis: Analysis, folder: str) -> UnityProject:
    return UnityProject(
        _editor(analysis.files, inside(folder, _VERSION_FILE)), _packages(analysis.files, folder)
    )


def _editor(files: Files, path: str) -> Installed | None:
    lines = files.text(path).split("\n") if files.has_file(path) else []
    for number, line in enumerate(lines, 1):
        key, _, version = line.partition(":")
        if key.strip() == "m_EditorVersion":
            return Installed(version.strip(), Span(path, number))
    return None


def _packages(files: Files, folder: str) -> dict[str, Installed] | None:
    """The lock file knows better than the manifest, and an embedded package better than both."""
    if not files.has_file(inside(folder, _MANIFEST)):
        return None
    packages = {}
    for path in (inside(folder, _MANIFEST), inside(folder, "Packages/packages-lock.json")):
        listed = (files.json(path) or {}).get("dependencies")
        if not isinstance(listed, dict):
            continue
        text = files.text(path)
        for name, entry in listed.items():
            version = entry.get("version") if isinstance(entry, dict) else entry
            packages[name] = Installed(str(version), Span(path, line_quoting(text, name)))
    for path in files.glob([inside(folder, "Packages/*/package.json")]):
        embedded = files.json(path) or {}
        span = Span(path, line_quoting(files.text(path), "version"))
        packages[str(embedded.get("name"))] = Installed(str(embedded.get("version")), span)
    return packages
