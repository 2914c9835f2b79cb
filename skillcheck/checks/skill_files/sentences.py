"""What a skill's text says of a path: that the agent is to use the file, or something else."""

from itertools import takewhile
from typing import Literal

from skillcheck.config import vocabulary
from skillcheck.model.patterns import pattern
from skillcheck.model.spans import Word

_END_OF_SENTENCE = pattern(r"(?<!e\.g)(?<!i\.e)[.!?;。](?:\s|$)")
_PATH = pattern(r"[\w.-]*[/\\][\w./\\-]+")
# `stepN.md`, `my-notes.md` and `YYYY-MM.md`
_STANDS_FOR_A_NAME = pattern(r"[a-z_-](?:N{1,3}|X{1,3})(?![A-Za-z])|^(?:your|my|some)[-_]|YYYY")
_ONLY_MARKUP = pattern(r"[\W\d_]*")
_NEAR = 60


def role_of(lines: list[str], path: Word) -> Literal["used", "mentioned", "none"]:
    line = lines[path.line - 1]
    before = _PATH.sub("", _END_OF_SENTENCE.split(line[: path.column - 1])[-1])
    after = _PATH.sub("", _END_OF_SENTENCE.split(line[path.end - 1 :])[0])
    opens_an_entry = bool(_ONLY_MARKUP.fullmatch(before)) or before.rstrip("`* ").endswith("|")
    is_listed = opens_an_entry or line.lstrip().startswith(("- ", "* "))
    if _is_made_up(path.text) or vocabulary.says(f"{before} {after}", "denies_file"):
        return "none"
    if _is_an_illustration(before) or _is_supposed(before) or vocabulary.says(after, "only_imagined"):
        return "none"
    lead_in = _lead_in(lines[: path.line - 1]) if is_listed else ""
    if _is_to_be_written(before, after) or _introduces_examples(lead_in):
        return "none"
    if opens_an_entry and _asks_whether_it_exists(lead_in):
        return "none"
    if vocabulary.means(_title_of_column(lines, path), "examples_column"):
        return "none"
    return "used" if opens_an_entry or vocabulary.says(f"{before} {after}", "uses_file") else "mentioned"


def _title_of_column(lines: list[str], path: Word) -> str:
    """Empty outside a table."""
    rows = list(takewhile(lambda line: line.lstrip().startswith("|"), reversed(lines[: path.line])))
    if not rows:
        return ""
    column = rows[0].count("|", 0, path.column - 1)
    return "".join(rows[-1].split("|")[column : column + 1])


def _is_an_illustration(before: str) -> bool:
    """Not so in "Examples: see `references/examples.md`"."""
    return vocabulary.says(before, "illustrates_file") and not vocabulary.ends_with(before, "points_to")


def _is_supposed(before: str) -> bool:
    """In "If you need more, open `references/more.md`" the file is there, whatever is needed."""
    _, comma, main_clause = before.rpartition(",")
    is_an_instruction = bool(comma) and vocabulary.ends_with(main_clause, "uses_file")
    return vocabulary.says(main_clause if is_an_instruction else before, "condition")


def _is_made_up(path: str) -> bool:
    stem = path.replace("\\", "/").rpartition("/")[2].partition(".")[0]
    return vocabulary.means(stem, "made_up_files") or bool(_STANDS_FOR_A_NAME.search(stem))


def _is_to_be_written(before: str, after: str) -> bool:
    """The last verb before the path decides: "run it to write a.md", but "to write one, read a.md"."""
    makes = [end for _, end in vocabulary.spans(before[-_NEAR:], "makes_file")]
    uses = [end for _, end in vocabulary.spans(before[-_NEAR:], "uses_file")]
    return max(makes, default=0) > max(uses, default=0) or after.lstrip("`* ").startswith("created")


def _lead_in(lines: list[str]) -> str:
    """The sentence or heading that introduces the list or table with which these lines end."""
    written = (line for line in reversed(lines) if line.strip())
    return next((line for line in written if not line.lstrip().startswith(("- ", "* ", "|"))), "")


def _introduces_examples(lead_in: str) -> bool:
    return vocabulary.says(lead_in, "illustrates_file") or _is_to_be_written(lead_in, "")


def _asks_whether_it_exists(lead_in: str) -> bool:
    """As in "If a guide to the framework exists, read it:"."""
    clauses = [each for each in lead_in.split(",") if vocabulary.says(each, "condition")]
    return any(vocabulary.says(each, "is_there") for each in clauses)
