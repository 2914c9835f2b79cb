"""How much an agent has to read: byte caps and line budgets."""

import posixpath
import re
from collections.abc import Iterator

from skillcheck.former.checks.entries import ANCHOR_MISSING, absent_files
from skillcheck.former.checks.registry import check
from skillcheck.former.findings import Finding, Place, Related, Rule
from skillcheck.former.project import Project
from skillcheck.former.project.skill_files import SkillFile
from skillcheck.former.text import with_lf

BYTE_CAP = Rule(
    "byte-cap",
    "error",
    "A document is over its byte cap",
    "Size is measured with LF line ends, so a Windows checkout gives the same answer, and a file of exactly "
    "the cap passes. Codex cuts a skill of an Agent Plugin at 8,000 bytes as saved; that is a warning.",
)
LINE_BUDGET = Rule(
    "line-budget",
    "warning",
    "A SKILL.md is longer than the Agent Skills specification advises",
    "The whole file enters the agent's context each time the skill is used. Move detail into files beside "
    "it.",
)

_LARGEST = 3


def caps(project: Project) -> Iterator[tuple[str, int, list[Related]]]:
    """Each capped file, its cap, and where that is registered."""
    by_path = {path: entry.bytes for entry in project.config.caps for path in project.repo.glob(entry.files)}
    yield from ((path, cap, []) for path, cap in by_path.items())
    names, registries = project.config.modules.registries, project.registries
    budgets = {
        key: (cap, name) for name in reversed(names.budgets) for key, cap in registries.numbers(name).items()
    }
    usual = registries.number(names.default_budget)
    for module in project.modules.by_name.values():
        cap, name = budgets.get(module.name.lower(), (usual, names.default_budget))
        if cap is not None and module.entry not in by_path:
            place = registries.place(name)
            yield module.entry, cap, [Related(place.path, place.line, f"{name} is")]


def lf_bytes(data: bytes) -> bytes:
    return with_lf(data.decode("latin-1")).encode("latin-1")


def over_cap(project: Project, path: str, data: bytes, cap: int, related: list[Related]) -> Iterator[Finding]:
    data = lf_bytes(data)
    if len(data) <= cap:
        return
    module = project.modules.of(path)
    message = f"{len(data)} bytes is over the cap of {cap}{_largest_sections(project, path, data)}"
    cure = f"move {len(data) - cap} bytes or more into another file"
    if cap < 0:
        message, cure = (
            f"its budget is {cap}, which means undecided; it has {len(data)} bytes",
            "register a budget",
        )
    subject = module.name if module else None
    yield BYTE_CAP.at(
        Place(path), message, cure, subject=subject, about=f"{len(data)} {cap}", related=related
    )


def _largest_sections(project: Project, path: str, data: bytes) -> str:
    layout = project.layout(path)
    headings = [title for level, title in layout.headings if level <= 3] if layout else []
    lines = data.splitlines(keepends=True)
    ends = [*(title.line - 1 for title in headings[1:]), len(lines)]
    sizes = [
        (sum(map(len, lines[title.line - 1 : end])), title.text)
        for title, end in zip(headings, ends, strict=False)
    ]
    largest = ", ".join(f'"{title[:60]}" ({size})' for size, title in sorted(sizes, reverse=True)[:_LARGEST])
    return largest and f"; the largest sections are {largest}"


@check(BYTE_CAP, ANCHOR_MISSING, needs="code")
def byte_caps(project: Project) -> Iterator[Finding]:
    for entry in project.config.caps:
        yield from absent_files(project, entry)
    for path, cap, related in caps(project):
        yield from over_cap(project, path, project.facts.content(path) or b"", cap, related)


@check(BYTE_CAP, LINE_BUDGET, needs="files")
def skill_sizes(project: Project) -> Iterator[Finding]:
    budget = project.config.skill_files.max_lines
    plugins = {posixpath.dirname(path): path for path in project.repo.glob(["**/plugin.json"])}
    for file in project.judged_skills:
        if file.header.lines > budget:
            message = f"{file.header.lines} lines is over the budget of {budget}"
            yield LINE_BUDGET.at(Place(file.path), message, "move detail into files beside it")
        if plugins:
            yield from _cut_in_plugin(project, file, plugins)


def _cut_in_plugin(project: Project, file: SkillFile, plugins: dict[str, str]) -> Iterator[Finding]:
    manifest = plugins.get(re.sub(r"(?:^|/)skills/[^/]+/SKILL\.md$", "", file.path))
    for host in (project.host_table.hosts[name] for name in file.hosts):
        cap, size = host.plugin_bytes, file.header.size
        if (
            manifest
            and 0 < cap < size
            and str((project.json(manifest) or {}).get("$schema")).startswith(host.plugin_schema)
        ):
            line = (project.facts.content(file.path) or b"").count(b"\n", 0, cap) + 1
            yield BYTE_CAP.at(
                Place(file.path, line),
                f"{host.title} cuts a plugin's skill here, at {cap} of its {size} bytes",
                "move the rest into files beside it",
                about="plugin",
                severity="warning",
                related=[Related(manifest, 1, "the plugin is declared")],
            )
