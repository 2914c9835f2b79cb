"""The files in a skill's folder, and which of them its text leads to."""

import re
from functools import lru_cache

from skillcheck.analysis.core import Analysis
from skillcheck.analysis.skills.places import NAME
from skillcheck.model.errors import Unknown

TEXT_ENDINGS = (
    ".md",
    ".txt",
    ".py",
    ".sh",
    ".js",
    ".mjs",
    ".ts",
    ".json",
    ".yaml",
    ".yml",
    ".cs",
    ".ps1",
    ".html",
    ".toml",
)
# These are for people, for package managers or for hosts, and need no mention.
_SUPPORTING = (
    "license",
    "licence",
    "notice",
    "readme",
    "changelog",
    "requirements",
    "package",
    "metadata",
    "openai.yaml",
    "__",
    "pyproject",
)
_NOT_FOR_THE_AGENT = ("/.", "/test", "/eval", "/agents/")


class SkillFolders:
    def __init__(self, analysis: Analysis) -> None:
        self._analysis = analysis
        self._files = analysis.files
        self.reach = lru_cache(maxsize=1)(self._reach)

    def own_files(self, skill: str) -> list[str]:
        """Without those of the skills nested in it. A skill at the root shares its folder with everything."""
        folder = skill.rpartition("/")[0]
        paths = [path for path in self._files.under(folder) if path != skill] if folder else []
        nested = tuple(path.removesuffix(NAME) for path in paths if path.endswith(f"/{NAME}"))
        return [path for path in paths if not path.startswith(nested) and not path.endswith(".meta")]

    def _reach(self, skill: str) -> tuple[list[str], list[str]]:
        """The files that some text which the agent is led to names, and the rest."""
        unreached = self.own_files(skill)
        reached: list[str] = []
        start = len(skill) - len(NAME)
        pending = [skill]
        while pending and unreached:
            text = self._text(pending.pop())
            folders = {path[start:].rpartition("/")[0] for path in unreached}
            whole = tuple(f"{skill[:start]}{each}/" for each in folders if each and _names_folder(text, each))
            named = {path for path in unreached if path.startswith(whole) or _names_file(text, path)}
            reached += sorted(named)
            pending += sorted(path for path in named if path.endswith(TEXT_ENDINGS))
            unreached = [path for path in unreached if path not in named]
        return reached, [path for path in unreached if not _needs_no_mention(path[start - 1 :])]

    def _text(self, path: str) -> bytes:
        try:
            return self._files.content(path)
        except Unknown:
            return b""

    def is_committed_as_saved(self, path: str) -> bool:
        return self._analysis.is_committed_as_saved(path)


def _names_file(text: bytes, path: str) -> bool:
    """A script imports another by its name alone."""
    name = path.rpartition("/")[2]
    stem = name.rpartition(".")[0]
    word = stem if len(stem) > 3 else name
    return word.encode(errors="replace") in text or word.replace(" ", "%20").encode(errors="replace") in text


def _names_folder(text: bytes, folder: str) -> bool:
    """As in "see references/" or "templates/<name>.md", but not as the way to one file."""
    for name in (each.encode(errors="replace") + b"/" for each in folder.split("/")):
        start = -1
        while (start := text.find(name, start + 1)) >= 0:
            if not re.match(rb"[\w.]", text[start + len(name) : start + len(name) + 1]):
                return True
    return False


def _needs_no_mention(path: str) -> bool:
    lower = path.lower()
    return lower.rpartition("/")[2].startswith(_SUPPORTING) or any(
        mark in lower for mark in _NOT_FOR_THE_AGENT
    )
