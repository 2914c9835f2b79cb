"""What a path says about its file: a test, a sample, a record of the past or a plan."""

from functools import lru_cache

from skillcheck.analysis.files import Files, folders_around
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


def shipped_code(files: Files) -> list[str]:
    """The C# files outside tests and samples."""
    return [path for path in files.glob(["**/*.cs"]) if not unshipped_folder(path)]


def scaffold_folder(files: Files, path: str) -> str | None:
    """The `dotnet new` template that a file is in. One that fills the repository is its product."""
    if not files.named("template.json"):
        return None
    folders = filter(None, folders_around(path))
    return next((each for each in folders if files.has_file(f"{each}/.template.config/template.json")), None)


def vendored_folder(path: str) -> str | None:
    """`third_party/puerts`, for a file in it."""
    folders = path.split("/")[:-1]
    for index, folder in enumerate(folders[:-1]):
        if vocabulary.means(folder, "vendored") and "skills" not in folders[:index]:
            return "/".join(folders[: index + 2])
    return None


def is_a_working_note(path: str) -> bool:
    """A file in a hidden folder that is no agent's, and outside any folder of skills."""
    folders = path.split("/")[:-1]
    hidden = [
        each for each in folders if each.startswith(".") and not vocabulary.means(each, "agent_folders")
    ]
    return bool(hidden) and "skills" not in folders


def is_changelog(path: str) -> bool:
    name = fold(path.rpartition("/")[2].partition(".")[0])
    return name == "changes" or name.startswith(("changelog", "releasenotes"))


def is_a_form(path: str) -> bool:
    """`_template.md`, or a file in `templates/`. Its names and links are made up."""
    *folders, name = path.split("/")
    is_among_forms = any(words_of(each) == ("templates",) for each in folders)
    return is_among_forms or words_of(name.rpartition(".")[0])[-1] == "template"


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
    return any(_names_another_time(each) or vocabulary.means(each, "folders_of_plans") for each in folders)


@lru_cache(maxsize=4096)
def _names_another_time(name: str) -> bool:
    return bool(_VERSION_NUMBER.fullmatch(name)) or vocabulary.says(" ".join(words_of(name)), "other_times")
