"""Unity APIs that are reached from another thread."""

from collections.abc import Iterator
from fnmatch import fnmatchcase

from skillcheck.former.checks.registry import check
from skillcheck.former.findings import Finding, Place, Related, Rule
from skillcheck.former.project import Project
from skillcheck.former.project.call_graph import CallGraph, Step

OFF_THREAD_CALL = Rule(
    "off-thread-call",
    "warning",
    "A Unity API is reached from another thread",
    "Most of Unity throws off the main thread. Static calls are followed from what is handed to `new "
    "Thread`, `ThreadPool` and `Task.Run`. A lambda that is stored or queued, and the right side of `??` or "
    "`??=`, are not followed; nor are calls on instances.",
)

_LONGEST_CHAIN = 12


@check(OFF_THREAD_CALL, needs="files")
def off_thread_calls(project: Project) -> Iterator[Finding]:
    settings = project.config.threading
    graph = CallGraph(project.facts, project.code, project.repo.glob(settings.files))
    denied = set(settings.deny)
    reported = set()
    for step, reference in graph.outside_calls():
        parts = reference.name.split(".")
        if parts[0] in ("UnityEngine", "UnityEditor"):
            parts = parts[next((n for n, part in enumerate(parts) if part in denied), 0) :]
        api = ".".join(parts[:2])
        place = Place(step.path, reference.line, reference.column, len(reference.name))
        if len(parts) < 2 or parts[0] not in denied or place in reported:
            continue
        if not any(fnmatchcase(api, allowed) for allowed in settings.allow):
            reported.add(place)
            yield _finding(place, api, step)


def _finding(place: Place, api: str, step: Step) -> Finding:
    chain = [step]
    while chain[0].caller and len(chain) < _LONGEST_CHAIN:
        chain.insert(0, chain[0].caller)
    is_cut = bool(chain[0].caller)
    chain[0] = step.start or step
    names = [f"{each.member.owner.rpartition('.')[2]}.{each.member.name}" for each in chain]
    names[1:1] = ["..."] * is_cut
    related = [Related(chain[0].path, chain[0].member.line, "the thread starts")]
    related += [
        Related(each.caller.path, each.line, f"{each.member.name} is called")
        for each in chain[1:]
        if each.caller
    ]
    return OFF_THREAD_CALL.at(
        place,
        f"`{api}` runs off the main thread: {' -> '.join([f'a thread of {names[0]}', *names[1:], api])}",
        "queue the work for the main thread, or read the value there beforehand",
        about=f"{api} {names[-1]}",
        related=related,
    )
