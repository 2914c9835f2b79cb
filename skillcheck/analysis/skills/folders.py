"""The files in a skill's folder, and which of them its text leads to."""

from functools import lru_cache

from skillcheck.analysis.core import Analysis
from skillcheck.analysis.skills.places import NAME
from skillcheck.model.errors import Unknown
from skillcheck.model.patterns import pattern
from skillcheck.model.searching import holds, offsets_of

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
_START_OF_A_NAME = pattern(rb"[\w.]")
_NOT_FOR_THE_AGENT = ("/.", "/test", "/eval", "/agents/")


class SkillFolders:
    def __init__(self, analysis: Analysis) -> None:
        self._analysis = analysis
        self._files = analysis.files
        # Several checks ask about one skill, one after the other.
        self.own_files = lru_cache(maxsize=1)(self._own_files)
        self.reach = lru_cache(maxsize=1)(self._reach)

    def _own_files(self, skill: str) -> list[str]:
        """Without those of the skills nested in it. A skill at the root shares its folder with everything."""
        folder = skill.rpartition("/")[0]
        paths = [path for path in self._files.under(folder) if path != skill] if folder else []
        nested = tuple(path.removesuffix(NAME) for path in paths if path.endswith(f"/{NAME}"))
        return [path for path in paths if not path.startswith(nested) and not path.endswith(".meta")]

    def _reach(self, skill: str) -> tuple[list[str], list[str]]:
        """The files that some text which the agent is led to names, and the rest."""
        start = len(skill) - len(NAME)
        own = self.own_files(skill)
        by_sign = _by_sign(own, start)
        reached: dict[str, None] = {}
        pending = [skill]
        while pending and len(reached) < len(own):
            text = b"\n".join(map(self._text, pending))
            open_signs = [sign for sign in by_sign if any(path not in reached for path in by_sign[sign])]
            signs = [sign for sign in open_signs if holds(text, sign) and _stands_by_itself(sign, text)]
            named = sorted({path for sign in signs for path in by_sign.pop(sign) if path not in reached})
            reached.update(dict.fromkeys(named))
            pending = [path for path in named if path.endswith(TEXT_ENDINGS)]
        unreached = [path for path in own if path not in reached and not _needs_no_mention(path[start - 1 :])]
        return [*reached], unreached

    def _text(self, path: str) -> bytes:
        try:
            return self._files.content(path)
        except Unknown:
            return b""

    def is_committed_as_saved(self, path: str) -> bool:
        return self._analysis.is_committed_as_saved(path)


def _by_sign(paths: list[str], start: int) -> dict[bytes, list[str]]:
    """A text leads to a file by a folder around it, or by its name. A script imports by the stem."""
    by_sign: dict[bytes, list[str]] = {}
    for path in paths:
        *folders, name = path[start:].split("/")
        stem = name.rpartition(".")[0]
        word = stem if len(stem) > 3 else name
        for sign in {word, word.replace(" ", "%20"), *(f"{each}/" for each in folders)}:
            by_sign.setdefault(sign.encode(errors="replace"), []).append(path)
    return by_sign


def _stands_by_itself(sign: bytes, text: bytes) -> bool:
    """A folder does in "see references/" or "templates/<name>.md", but not on the way to one file."""
    if not sign.endswith(b"/"):
        return True
    return not all(_START_OF_A_NAME.match(text, offset + len(sign)) for offset in offsets_of(sign, text))


def _needs_no_mention(path: str) -> bool:
    lower = path.lower()
    return lower.rpartition("/")[2].startswith(_SUPPORTING) or any(
        mark in lower for mark in _NOT_FOR_THE_AGENT
    )
