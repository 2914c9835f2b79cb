import json
import os
from contextlib import suppress
from importlib import metadata
from pathlib import Path

from skillcheck.cli import console, session
from skillcheck.model.errors import Refusal, Unreadable
from skillcheck.model.escaping import for_terminal
from skillcheck.model.patterns import pattern
from skillcheck.snapshot.disk import Disk
from skillcheck.snapshot.roots import CONFIG_FILE
from skillcheck.survey import survey
from skillcheck.survey.writing import configuration, summary

_CREDENTIALS = pattern(r"(?<=//)[^/@]*@")
_ON_GITHUB = pattern(r"github\.com[:/]([^/]+/[^/]+?)(?:\.git)?$")
_NEXT = """
Next:
  skillcheck inventory    see the tools as an agent does
  skillcheck check        see what is wrong today
  skillcheck sync --all   mend what the code can settle

The hook and the workflow below stop only what is new, so today's findings can wait.

For .pre-commit-config.yaml, followed by `pre-commit install`:

repos:
  - repo: {url}
    rev: {commit}
    hooks:
      - id: skillcheck
        args: [--since, HEAD]

For .github/workflows/skillcheck.yml:

on: pull_request
permissions:
  contents: read
jobs:
  skillcheck:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 2
          persist-credentials: false
      - uses: {name}@{commit}
        with:
          since: HEAD^1
"""


def run(path: Path) -> int:
    with session.opened(path) as analysis:
        disk = analysis.snapshot
        target = disk.root / CONFIG_FILE
        if not isinstance(disk, Disk):
            raise Refusal("a .unitypackage cannot have a configuration")
        if os.path.lexists(target):
            raise Refusal(f"{target} exists, and is left as it is")
        found = survey(analysis)
        try:
            disk.write(CONFIG_FILE, None, configuration(found).encode(errors="backslashreplace"))
        except Unreadable as error:
            raise Refusal(f"did not write {target}: {error}") from None
    lines = [f"Wrote {target}.", *summary(found)]
    console.say("\n".join([*map(for_terminal, lines), _next_steps()]))
    return 0


def _next_steps() -> str:
    url, commit = _origin()
    on_github = _ON_GITHUB.search(url)
    return _NEXT.format(name=on_github[1] if on_github else "OWNER/skillcheck", url=url, commit=commit)


def _origin() -> tuple[str, str]:
    """An install from a git URL knows where it came from, which makes the snippets ready to paste."""
    with suppress(metadata.PackageNotFoundError, KeyError, ValueError):
        direct = json.loads(metadata.distribution("unity-skillcheck").read_text("direct_url.json") or "")
        return _CREDENTIALS.sub("", direct["url"]), direct["vcs_info"]["commit_id"]
    return "https://github.com/OWNER/skillcheck", "COMMIT"
