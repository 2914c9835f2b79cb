"""What a path says about its file: a test, a sample, a record of the past or a plan."""

from functools import lru_cache

from skillcheck.config import vocabulary
from skillcheck.model.names import fold, words_of
from skillcheck.model.patterns import pattern

_DATE = pattern(r"(?<!\d)20\d\d[-_.]?[01]\d[-_.]?[0-3]\d(?!\d)")
_VERSION_NUMBER = pattern(r"v?\d+\.\d+(?:\.\d+)?")


@lru_cache(maxsize=4096)
def _is_not_shipped(folder: str) -> bool:
    """`Tests`, `Kit.Tests.Core`, `llm-tests` and `Samples~` are not; `TestRunner` and `RunTests` are."""
    parts = [*folder.split("."), *(["tests"] if folder.lower().endswith(("-tests", "_tests")) else [])]
    return any(vocabulary.means(part, "not_shipped") for part in parts)


def unshipped_folder(path: str) -> str | None:
    """The folder of tests or samples that a file is in."""
    folders = path.split("/")[:-1]
    for index, folder in enumerate(folders):
        if _is_not_shipped(folder):
            return "/".join(folders[: index + 1])
    return None


def is_changelog(path: str) -> bool:
    name = fold(path.rpartition("/")[2].partition(".")[0])
    return name == "changes" or name.startswith(("changelog", "releasenotes"))


def is_a_form(path: str) -> bool:
    """`_template.md` or `SKILL.template.md`, whose names are made up."""
    return words_of(path.rpartition("/")[2].rpartition(".")[0])[-1] == "template"


def is_of_another_time(path: str) -> bool:
    """A changelog, a plan or a dated report names tools that rightly do not exist."""
    if is_changelog(path) or _DATE.search(path):
        return True
    *folders, name = path.split("/")
    # A skill may well be about history or planning.
    if "skills" in folders:
        folders = folders[: folders.index("skills")]
    elif _names_another_time(name.rpartition(".")[0]):
        return True
    return any(map(_names_another_time, folders))


@lru_cache(maxsize=4096)
def _names_another_time(name: str) -> bool:
    return bool(_VERSION_NUMBER.fullmatch(name)) or vocabulary.says(" ".join(words_of(name)), "other_times")
