from pathlib import Path

from skillcheck.analysis import Analysis
from skillcheck.catalog.building import partial_catalog
from skillcheck.catalog.counts import TOTALS, Counts, counts_in_sight
from skillcheck.catalog.model import Catalog
from skillcheck.catalog.plain_data import described
from skillcheck.cli import console, output, session
from skillcheck.engine.checking import as_findings
from skillcheck.engine.extent import refuse_if_empty
from skillcheck.model.errors import Refusal
from skillcheck.model.escaping import for_terminal
from skillcheck.model.phrases import counted
from skillcheck.model.tools import Parameter, Tool
from skillcheck.reports import json, text


def run(path: Path, format: str, tracked: bool, no_cache: bool) -> int:
    with session.opened(path, tracked=tracked, no_cache=no_cache) as analysis:
        catalog = partial_catalog(analysis)
        if not catalog.obstacles:
            refuse_if_empty(analysis)
        counts = counts_in_sight(analysis)
        if format == "json":
            console.emit(_as_json(catalog, counts).encode())
        else:
            console.say("\n".join([*_table(catalog, analysis.config.noun), _summary(analysis, counts)]))
        if catalog.obstacles:
            output.show_on_stderr(analysis, as_findings(catalog.obstacles))
            raise Refusal("this inventory may be incomplete")
    return 0


def _as_json(catalog: Catalog, counts: Counts) -> str:
    return json.dumps(
        {
            "schema": 1,
            "counts": {name: counts.numbers[name] for name in TOTALS},
            "unknown": {name: counts.unknown[name] for name in TOTALS if name in counts.unknown},
            "categories": catalog.by_category,
            "skills": [described(tool) for tool in catalog.tools],
        }
    )


def _table(catalog: Catalog, noun: str) -> list[str]:
    if not catalog.tools:
        return []
    rows = [("category", noun, "declared", "parameters")]
    for tool in sorted(catalog.tools, key=lambda each: each.category or ""):
        span = tool.origin.span
        rows.append(
            (tool.category or "", tool.name, f"{span.path.rpartition('/')[2]}:{span.line}", _signature(tool))
        )
    first_column = 0 if catalog.in_category else 1
    return [*text.table([row[first_column:] for row in rows]), ""]


def _signature(tool: Tool) -> str:
    signature = (
        "out of sight" if tool.parameters is None else f"({', '.join(map(_as_code, tool.parameters))})"
    )
    return f"{signature}  #if {tool.origin.condition}" if tool.origin.condition else signature


def _as_code(parameter: Parameter) -> str:
    declared = f"{parameter.type} {parameter.name}"
    return f"{declared} = {parameter.default}" if parameter.default else declared


def _summary(analysis: Analysis, counts: Counts) -> str:
    numbers = counts.numbers
    parts = [
        f"{counted(numbers['skills'], analysis.config.noun)} from "
        f"{counted(numbers['attributes'], 'declaration')} in {counted(numbers['source_files'], 'file')}",
        counted(numbers["categories"], "category"),
        f"{counted(numbers['modules'], 'module')} ({numbers['advisory_modules']} advisory)",
        counted(numbers["skill_files"], "skill file"),
    ]
    summary = ", ".join(part for part in parts if not part.startswith("0 ")) or f"No {analysis.config.noun}s"
    if doubt := counts.unknown.get(counts.total_name):
        return for_terminal(f"{summary}. There may be more: {doubt}.")
    return for_terminal(f"{summary}.")
