"""How much an agent has to read: byte caps and line budgets."""

from collections.abc import Iterator

from skillcheck.analysis.files import Files, inside
from skillcheck.analysis.skills.files import SkillFile
from skillcheck.catalog.modules import Modules
from skillcheck.catalog.registries import Registries
from skillcheck.checks.registry import Results, check
from skillcheck.checks.skill_files import rules
from skillcheck.config.hosts import HostTable
from skillcheck.config.schema import Config
from skillcheck.model.findings import Finding
from skillcheck.model.spans import Related, Span

_SECTIONS_SHOWN = 3


@check(rules.BYTE_CAP)
def byte_caps(modules: Modules, registries: Registries, files: Files, config: Config) -> Results:
    caps = {path: entry.bytes for entry in config.caps for path in files.glob(entry.files)}
    for path, cap in caps.items():
        module = modules.of(path)
        yield from _over_cap(files, path, cap, module.name if module else None, [])
    names = config.modules.registries
    budgets = {
        key: (cap, name) for name in reversed(names.budgets) for key, cap in registries.numbers(name).items()
    }
    usual = registries.number(names.default_budget)
    for module in modules.by_name.values():
        budget, name = budgets.get(module.name.lower(), (usual, names.default_budget))
        if budget is not None and module.entry not in caps:
            yield from _over_cap(
                files, module.entry, budget, module.name, [registries.spans[name].labelled(f"{name} is")]
            )


def _over_cap(
    files: Files, path: str, cap: int, subject: str | None, related: list[Related]
) -> Iterator[Finding]:
    data = files.content(path).replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    size = len(data)
    if cap < 0:
        message, help = (
            f"its budget is {cap}, which means undecided; it has {size} bytes",
            "register a budget",
        )
    elif size > cap:
        message = f"{size} bytes is over the cap of {cap}{_largest_sections(files, path, data)}"
        help = f"move {size - cap} bytes or more into another file"
    else:
        return
    yield rules.BYTE_CAP.at(
        Span(path), message, help, subject=subject, about=f"{size} {cap}", related=related
    )


def _largest_sections(files: Files, path: str, data: bytes) -> str:
    titles = [title for level, title in files.layout(path).headings if level <= 3]
    lines = data.splitlines(keepends=True)
    ends = [*(title.line - 1 for title in titles[1:]), len(lines)]
    sizes = [
        (sum(map(len, lines[title.line - 1 : end])), title.text)
        for title, end in zip(titles, ends, strict=False)
    ]
    largest = [f'"{title[:60]}" ({size})' for size, title in sorted(sizes, reverse=True)[:_SECTIONS_SHOWN]]
    return f"; the largest sections are {', '.join(largest)}" if largest else ""


@check(rules.LINE_BUDGET)
def line_budget(file: SkillFile, config: Config) -> Results:
    lines, budget = file.header.lines, config.skill_files.max_lines
    if lines > budget:
        message = f"{lines} lines is over the budget of {budget}"
        yield rules.LINE_BUDGET.at(
            Span(file.path), message, "move detail into files beside it", about=str(lines)
        )


@check(rules.BYTE_CAP)
def cut_in_plugin(file: SkillFile, files: Files, table: HostTable) -> Results:
    size = file.header.size
    for host in (table.hosts[name] for name in file.audience.hosts):
        if not 0 < host.plugin_bytes < size or file.path.split("/")[-3:-2] != ["skills"]:
            continue
        manifest = inside(file.folder, "../../plugin.json")
        if str((files.json(manifest) or {}).get("$schema")).startswith(host.plugin_schema):
            yield rules.BYTE_CAP.at(
                Span(file.path, files.content(file.path).count(b"\n", 0, host.plugin_bytes) + 1),
                f"{host.title} cuts a plugin's skill here, at {host.plugin_bytes} of its {size} bytes",
                "move the rest into files beside it",
                about="plugin",
                severity="warning",
                related=[Span(manifest).labelled("the plugin is declared")],
            )
