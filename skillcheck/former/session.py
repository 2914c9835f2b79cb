"""Opens a path as a Project, and keeps what was learnt for the next run."""

import os
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from skillcheck.former.cache import Cache
from skillcheck.former.checks import RULES
from skillcheck.former.config import Presets
from skillcheck.former.errors import Refusal
from skillcheck.former.facts import Facts
from skillcheck.former.project import Project
from skillcheck.former.repo import Repo
from skillcheck.former.repo.listing import CONFIG_FILE, find_root, list_files
from skillcheck.former.text import nearest


@contextmanager
def open_project(
    path: Path,
    *,
    hosts: Sequence[str] = (),
    tracked: bool = False,
    use_cache: bool = True,
    progress: Callable[[str], None] | None = None,
) -> Iterator[Project]:
    shared = Cache("presets" if use_cache else None)
    presets = Presets(shared, RULES)
    shared.save()
    hosts = [known(name, presets.hosts.hosts, "host") for name in hosts]
    repo, scope = _open(path, [*presets.layouts().values()], tracked)
    facts = Facts(repo, Cache(str(repo.root) if use_cache else None), progress)
    try:
        project = Project(facts, presets.config_for(facts), presets.hosts, scope, hosts)
        # A cycle leaves the facts to the collector, which is off in a command, so that it exits sooner.
        cycle: list[object] = [project]
        cycle.append(cycle)
        yield project
    finally:
        facts.close()


def known(name: str, names: Collection[str], noun: str) -> str:
    if name.lower() not in names:
        raise Refusal(f"there is no {noun} `{name}`; did you mean `{nearest(name, names, cutoff=0)}`?")
    return name.lower()


def _open(path: Path, layouts: list[str], tracked: bool) -> tuple[Repo, str]:
    if not os.path.exists(path):
        raise Refusal(f"{path} does not exist")
    # A link to a file is judged where it stands.
    path = path.resolve() if path.is_dir() else path.parent.resolve() / path.name
    if path.suffix.lower() == ".unitypackage" and path.is_file():
        from skillcheck.former.repo.export import Export

        return Export(path), ""
    root = find_root(path, layouts)
    scope = "" if path == root else path.relative_to(root).as_posix()
    paths = list_files(root, scope, tracked=tracked)
    if ".skillcheck.yml" in paths:
        raise Refusal(f"the configuration is read from {CONFIG_FILE}; rename .skillcheck.yml")
    return Repo(root, paths), scope
