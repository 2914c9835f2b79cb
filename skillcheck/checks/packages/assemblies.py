"""Which assembly a script is compiled into, and the symbols that it defines."""

import posixpath
from typing import Any

from skillcheck.analysis.files import Files, folders_around
from skillcheck.model.patterns import pattern

_WORD = pattern(r"\w+")
_DEFINE_OPTION = pattern(r"""(?m)^[^#\n]*?[-/]d(?:efine)?:([^#\n]*)""")
_DEFINED = pattern(r"""(?:^|[-/]d(?:efine)?:)["']?([\w;,]+)""")


class Assemblies:
    def __init__(self, files: Files) -> None:
        self._files = files
        self._definitions = files.glob(["**/*.asmdef"])
        self._by_folder = {
            posixpath.dirname(path): path for path in (*files.glob(["**/*.asmref"]), *self._definitions)
        }

    def of(self, script: str) -> str | None:
        """Its asmdef. None where Unity skips the script, or its assembly is out of sight."""
        folder = next((each for each in folders_around(script) if each in self._by_folder), None)
        if folder is None or "~/" in script[len(folder) :]:
            return None
        nearest = self._by_folder[folder]
        return self._referred_to(nearest) if nearest.endswith(".asmref") else nearest

    def _referred_to(self, asmref: str) -> str | None:
        reference = str(self._content(asmref).get("reference"))
        for path in self._definitions:
            if reference.startswith("GUID:") and self._files.has_file(f"{path}.meta"):
                if reference.removeprefix("GUID:") in self._files.text(f"{path}.meta"):
                    return path
            elif self._content(path).get("name") == reference:
                return path
        return None

    def _content(self, path: str) -> dict[str, Any]:
        return self._files.json(path) or {}

    def version_defines(self, asmdef: str) -> list[tuple[str, str]]:
        """Each symbol, with the package that defines it."""
        listed = self._content(asmdef).get("versionDefines")
        entries = [each for each in listed if isinstance(each, dict)] if isinstance(listed, list) else []
        return [(str(each.get("define")), str(each.get("name"))) for each in entries]

    def constraints(self, asmdef: str) -> set[str]:
        return set(_WORD.findall(str(self._content(asmdef).get("defineConstraints", ""))))

    def symbols(self, asmdef: str) -> set[str]:
        symbols = {define for define, _ in self.version_defines(asmdef)} | self.constraints(asmdef)
        options = posixpath.join(posixpath.dirname(asmdef), "csc.rsp")
        for line in (
            _DEFINE_OPTION.findall(self._files.text(options)) if self._files.has_file(options) else ()
        ):
            symbols.update(_WORD.findall(" ".join(_DEFINED.findall(line))))
        return symbols
