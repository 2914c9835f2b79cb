"""What a Unity project has installed, and the tools that its code declares."""

import posixpath
from typing import Any, NamedTuple

from skillcheck.former import readers
from skillcheck.former.facts import Facts
from skillcheck.former.project.code import Code
from skillcheck.former.readers.csharp.model import Wanted
from skillcheck.former.schema import Words
from skillcheck.former.text import decode, line_quoting


class Installed(NamedTuple):
    version: str
    path: str
    line: int = 1


class UnityProject(NamedTuple):
    editor: Installed | None
    # None without a manifest.
    packages: dict[str, Installed] | None


def project_around(facts: Facts, path: str) -> UnityProject | None:
    folder = path
    while folder:
        folder = posixpath.dirname(folder)
        version, manifest = (
            posixpath.join(folder, name)
            for name in ("ProjectSettings/ProjectVersion.txt", "Packages/manifest.json")
        )
        if facts.repo.has_file(version) or facts.repo.has_file(manifest):
            return UnityProject(_editor(facts, version), _packages(facts, manifest))
    return None


def _editor(facts: Facts, path: str) -> Installed | None:
    data = facts.content(path) if facts.repo.has_file(path) else None
    for number, line in enumerate((data or b"").decode("utf-8-sig", "replace").splitlines(), 1):
        key, _, version = line.partition(":")
        if key.strip() == "m_EditorVersion":
            return Installed(version.strip(), path, number)
    return None


def _packages(facts: Facts, manifest: str) -> dict[str, Installed] | None:
    """The lock file knows better than the manifest, and an embedded package better than both."""
    if not facts.repo.has_file(manifest):
        return None
    folder = posixpath.dirname(manifest)
    packages = {}
    for path in [
        manifest,
        *facts.repo.glob([f"{folder}/packages-lock.json"]),
        *facts.repo.glob([f"{folder}/*/package.json"]),
    ]:
        content = facts.one(readers.JSON, path, None)
        if content is None:
            return None
        listed: Any = content.get("dependencies")
        if path.endswith("/package.json"):
            listed = {str(content.get("name")): content}
        text = decode(facts.repo.read(path))
        for name, entry in listed.items() if isinstance(listed, dict) else ():
            version = entry.get("version") if isinstance(entry, dict) else entry
            packages[name] = Installed(str(version), path, line_quoting(text, name))
    return packages


def declared_tools(facts: Facts, code: Code, attributes: dict[str, Words]) -> dict[str, bool] | None:
    """Each tool's id, and whether its method is static. None if some id is out of sight."""
    tools = {}
    paths = code.using(attributes, facts.repo.glob(["**/*.cs"]))
    for path, source in code.sources(paths, Wanted(tuple(attributes))):
        for declaration in source.declarations:
            value = code.argument(declaration, attributes[declaration.attribute], path)
            if value and value.kind != "string":
                return None
            if value:
                tools[value.text] = declaration.is_static
    return None if any(path in code.syntax_errors or path in facts.unreadable for path in paths) else tools
