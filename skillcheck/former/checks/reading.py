"""What could not be read. It runs after the other checks, which is when all of it is known."""

from collections.abc import Iterator

from skillcheck.former.findings import Finding, Place, Rule
from skillcheck.former.project import Project

UNREADABLE_FILE = Rule(
    "unreadable-file",
    "error",
    "A file that a check needs cannot be read",
    "It is UTF-16, is not the format that its name promises, is over a limit, or is a link that leaves the "
    "repository. Checks that depend on it are skipped, and sync writes nothing. To leave a file out on "
    "purpose, list it under `exclude`.",
    blocking=True,
)
CSHARP_SYNTAX = Rule(
    "csharp-syntax",
    "error",
    "A C# file does not parse",
    "A truncated file, conflict markers or an unbalanced `#if` can hide skills, so every count might be "
    "wrong. Checks that need the list of skills are skipped, and sync writes nothing.",
    blocking=True,
)
UNRESOLVED_NAME = Rule(
    "unresolved-name",
    "error",
    "A skill's name cannot be worked out",
    "A name may be a string literal, `nameof`, a constant declared in the repository, or a concatenation of "
    "these. Without it the list of skills is incomplete, and sync writes nothing.",
    blocking=True,
)


def blockers(project: Project) -> Iterator[Finding]:
    for path, declaration, text in project.inventory.unresolved:
        place = Place(path, declaration.line, declaration.column, len(declaration.attribute))
        cause = f"`{text}` is no string constant in sight" if text.strip() else "it is given none"
        message = f"the name of {declaration.member} cannot be resolved: {cause}"
        yield UNRESOLVED_NAME.at(place, message, "use a string literal, or a const of this repository")
    for path, problem in project.code.syntax_errors.items():
        message = f"the file does not parse: {problem.message}"
        yield CSHARP_SYNTAX.at(Place(path, problem.line, problem.column), message, "make it compile")
    for path, error in project.facts.unreadable.items():
        message = f"the file cannot be read: {error.reason}"
        yield UNREADABLE_FILE.at(Place(path, error.line), message, "correct it, or list it under `exclude`")
