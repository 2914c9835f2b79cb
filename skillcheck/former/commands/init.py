import json
import re
from contextlib import suppress
from importlib import metadata
from pathlib import Path

from skillcheck.former import console
from skillcheck.former.errors import Refusal
from skillcheck.former.escaping import for_terminal
from skillcheck.former.repo.listing import CONFIG_FILE
from skillcheck.former.session import open_project
from skillcheck.former.survey import Survey, survey

_NEXT = """
Next:
  skillcheck sync                     rewrite the counts that are stale today
  skillcheck check --write-baseline   accept the other findings of today, and add the files to git

For .pre-commit-config.yaml, followed by `pre-commit install`:

repos:
  - repo: {url}
    rev: {commit}
    hooks:
      - id: skillcheck

For .github/workflows/skillcheck.yml:

on: [push, pull_request]
permissions:
  contents: read
jobs:
  skillcheck:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: {name}@{commit}
"""


def run(path: Path) -> int:
    with open_project(path, progress=console.progress()) as project:
        target = project.repo.root / CONFIG_FILE
        if project.repo.is_export or target.exists() or target.is_symlink():
            raise Refusal(
                f"{target} cannot be written"
                if project.repo.is_export
                else f"{target} exists, and is left as it is"
            )
        found = survey(project)
    try:
        with open(target, "x", encoding="utf-8", errors="backslashreplace", newline="\n") as file:
            file.write(_configuration(found))
    except OSError as error:
        raise Refusal(f"did not write {target}: {error.strerror}") from None
    console.say(f"Wrote {for_terminal(str(target))}: {for_terminal(found.summary)}.\n{_next_steps()}")
    return 0


def _next_steps() -> str:
    """An install from a git URL knows where it came from, which makes the snippets ready to paste."""
    origin = {"url": "https://github.com/OWNER/skillcheck", "commit": "COMMIT"}
    with suppress(metadata.PackageNotFoundError, KeyError, ValueError):
        direct = json.loads(metadata.distribution("unity-skillcheck").read_text("direct_url.json") or "")
        origin = {
            "commit": direct["vcs_info"]["commit_id"],
            "url": re.sub(r"(?<=//)[^/@]*@", "", direct["url"]),
        }
    on_github = re.search(r"github\.com[:/]([^/]+/[^/]+?)(?:\.git)?$", origin["url"])
    return _NEXT.format(name=on_github[1] if on_github else "OWNER/skillcheck", **origin)


def _flow(value: object) -> str:
    """JSON is YAML, and quotes whatever the repository's text holds."""
    return json.dumps(value, ensure_ascii=False)


def _configuration(found: Survey) -> str:
    lines = ["# skillcheck's configuration. `skillcheck explain` lists the rules."]
    if found.preset:
        lines += [
            "",
            "# The preset knows this attribute, its docs and their counts.",
            f"extends: {found.preset}",
        ]
    if found.source:
        lines += ["", "# Which attribute declares a tool, and which of its arguments is the name.", "source:"]
        lines += [f"  {key}: {_flow(value)}" for key, value in found.source.items()]
    if found.sentences:
        lines += ["", "# Sentences whose numbers are kept true. `70+` stays while it is true.", "counts:"]
        for text, files in found.sentences.items():
            lines += [f"  - files: {_flow(files)}", f"    text: {_flow(text)}"]
    if found.doubtful:
        lines += ["", "# These may be stale copies of the total, or counts of something else."]
        lines += [
            f"#  - {{files: {_flow(files)}, text: {_flow(text)}}}" for text, files in found.doubtful.items()
        ]
    if found.tables:
        lines += ["", "# Tables with a count for each category.", "tables:"]
        lines += [
            f"  - {{files: {_flow([path])}, header: {_flow(header)}}}"
            for path, header in found.tables.items()
        ]
    if found.lists:
        lines += ["", "# Lists and tables that must name every tool.", "lists:", "  - files:"]
        lines += [f"      - {_flow(path)}" for path in found.lists]
    if found.audited:
        lines += [
            "",
            "# Documents whose headings, examples, parameters and links are checked against the code.",
            "docs:",
        ]
        lines += [f"  files: {_flow(found.audited)}", f"  wording: {{separator: {_flow(found.separator)}}}"]
    return "\n".join(
        [*lines, "", "# rules:", "#   undocumented-skill: warning   # error, warning, info or off", ""]
    )
