"""Follows static calls from the code that runs on other threads. It parses only the files that it reaches."""

from collections import deque
from collections.abc import Iterator

from skillcheck.analysis.files import Files
from skillcheck.catalog.sources import Sources
from skillcheck.model.data import Data
from skillcheck.readers.csharp.model import Reference, Routine


class Step(Data, frozen=True):
    path: str
    routine: Routine
    # Where the thread starts; the step that calls this one, and the line on which it does.
    start: "Step | None" = None
    caller: "Step | None" = None
    line: int = 0


class CallGraph:
    def __init__(self, sources: Sources, files: Files) -> None:
        self._sources = sources
        self._files = files
        self._declaring = sources.threading().declaring
        self._routines: dict[str, dict[tuple[str, str, str], list[Routine]]] = {}

    def outside_calls(self) -> Iterator[tuple[Step, Reference]]:
        """Each use of something that the repository does not declare, by the shortest chain to it."""
        pending = deque(
            Step(path, each)
            for path in self._sources.threading().starting_threads
            for each in self._sources.calls(path).routines
            if each.use == "thread"
        )
        seen: set[tuple[str, str, str, int]] = set()
        while pending:
            step = pending.popleft()
            for reference in step.routine.references:
                targets = self._targets(step, reference)
                if targets is None:
                    yield step, reference
                for path, routine in targets or ():
                    if (key := (path, routine.name, routine.use, routine.line)) not in seen:
                        seen.add(key)
                        pending.append(Step(path, routine, step.start or step, step, reference.line))

    def _targets(self, step: Step, reference: Reference) -> list[tuple[str, Routine]] | None:
        """`A.B.C()` calls C of type B, or reads B of type A, or reads A of the enclosing type."""
        parts = reference.name.split(".")
        imported = [name.rpartition(".")[2] for name in self._sources.calls(step.path).static_imports]
        readings = [(owner, 0) for owner in (*reversed(step.routine.owner.split(".")), *imported)]
        readings += [(parts[index - 1], index) for index in range(len(parts) - 1, 0, -1)]
        for owner, index in readings:
            use = reference.use if index == len(parts) - 1 else "get"
            found = [each for each in self._named(owner, parts[index], use) if each[1].is_static or not index]
            if found:
                return found
        return [] if len(parts) > 1 and parts[0] in self._declaring else None

    def _named(self, owner: str, name: str, use: str) -> Iterator[tuple[str, Routine]]:
        for path in self._declaring.get(owner, ()):
            if path in self._routines or name.encode() in self._files.content(path):
                yield from ((path, each) for each in self._index(path).get((owner, name, use), ()))

    def _index(self, path: str) -> dict[tuple[str, str, str], list[Routine]]:
        if path not in self._routines:
            self._routines[path] = {}
            for each in self._sources.calls(path).routines:
                self._routines[path].setdefault(
                    (each.owner.rpartition(".")[2], each.name, each.use), []
                ).append(each)
        return self._routines[path]
