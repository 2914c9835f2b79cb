"""Unity APIs that are reached from another thread."""

from fnmatch import fnmatchcase

from skillcheck.analysis.files import Files
from skillcheck.catalog.sources import Sources
from skillcheck.checks.packages import rules
from skillcheck.checks.packages.call_graph import CallGraph, Step
from skillcheck.checks.registry import Results, check
from skillcheck.config import schema
from skillcheck.config.schema import Config
from skillcheck.model.findings import Finding
from skillcheck.model.spans import Related, Span

_LONGEST_CHAIN = 12


@check(rules.OFF_THREAD_CALL)
def off_thread_calls(sources: Sources, files: Files, config: Config) -> Results:
    reported = set()
    for step, reference in CallGraph(sources, files).outside_calls():
        span = Span(step.path, reference.line, reference.column, len(reference.name))
        api = _denied_api(reference.name, config.threading)
        if api and span not in reported:
            reported.add(span)
            yield _finding(span, api, step)


def _denied_api(name: str, settings: schema.Threading) -> str | None:
    parts = name.split(".")
    if parts[0] in ("UnityEngine", "UnityEditor"):
        parts = parts[next((index for index, part in enumerate(parts) if part in settings.deny), 0) :]
    api = ".".join(parts[:2])
    if len(parts) < 2 or parts[0] not in settings.deny:
        return None
    return None if any(fnmatchcase(api, allowed) for allowed in settings.allow) else api


def _finding(span: Span, api: str, step: Step) -> Finding:
    chain = [step]
    while chain[0].caller and len(chain) < _LONGEST_CHAIN:
        chain.insert(0, chain[0].caller)
    gap = ["..."] if chain[0].caller else []
    chain[0] = step.start or step
    first, *rest = [f"{each.routine.owner.rpartition('.')[2]}.{each.routine.name}" for each in chain]
    related = [Related(chain[0].path, chain[0].routine.line, "the thread starts")]
    related += [
        Related(each.caller.path, each.line, f"{each.routine.name} is called")
        for each in chain[1:]
        if each.caller
    ]
    return rules.OFF_THREAD_CALL.at(
        span,
        f"`{api}` runs off the main thread: {' -> '.join([f'a thread of {first}', *gap, *rest, api])}",
        "queue the work for the main thread, or read the value there beforehand",
        about=f"{api} {[first, *rest][-1]}",
        related=related,
    )
