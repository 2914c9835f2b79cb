"""Follows static calls from the code that runs on other threads. It parses only the files that it reaches."""

from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

from skillcheck.former import readers
from skillcheck.former.facts import Facts
from skillcheck.former.project.code import Code, files_by_type
from skillcheck.former.readers.csharp.model import Member, Reference


class Step(NamedTuple):
    path: str
    member: Member
    # Where the thread starts; the step that calls this one, and the line on which it does.
    start: "Step | None" = None
    caller: "Step | None" = None
    line: int = 0


class CallGraph:
    def __init__(self, facts: Facts, code: Code, paths: list[str]) -> None:
        self._facts = facts
        self._outlines = dict(code.outlines(paths))
        self._declaring = files_by_type(self._outlines)
        self._members: dict[str, dict[tuple[str, str, str], list[Member]]] = {}
        self._imports: dict[str, tuple[str, ...]] = {}

    def outside_calls(self) -> Iterator[tuple[Step, Reference]]:
        """Each use of something that the repository does not declare, by the shortest chain to it."""
        starters = [path for path, outline in self._outlines.items() if outline.starts_threads]
        self._facts.start(readers.CALLS, starters, None)
        pending = deque(
            Step(path, member)
            for path in starters
            for members in self._index(path).values()
            for member in members
            if member.use == "thread"
        )
        seen: set[tuple[str, str, str, int]] = set()
        while pending:
            step = pending.popleft()
            for reference in self._references(step):
                targets = self._targets(step, reference)
                if targets is None:
                    yield step, reference
                for path, member in targets or ():
                    if (key := (path, member.name, member.use, member.line)) not in seen:
                        seen.add(key)
                        pending.append(Step(path, member, step.start or step, step, reference.line))

    def _references(self, step: Step) -> list[Reference]:
        references = [*step.member.references]
        for member in self._facts.derived(readers.METHOD, step.member).members if step.member.unread else ():
            if (member.name, member.line) == (step.member.name, step.member.line):
                references += member.references
            else:
                self._add(step.path, member)
        return references

    def _targets(self, step: Step, reference: Reference) -> list[tuple[str, Member]] | None:
        parts = reference.name.split(".")
        imported = [name.rpartition(".")[2] for name in self._imports[step.path]]
        # `A.B.C()` calls C of type B, or reads B of type A, or reads A of the enclosing type.
        readings = [(owner, 0) for owner in (*reversed(step.member.owner.split(".")), *imported)]
        readings += [(parts[at - 1], at) for at in range(len(parts) - 1, 0, -1)]
        for owner, at in readings:
            use = reference.use if at == len(parts) - 1 else "get"
            found = [
                (path, member)
                for path in self._declaring.get(owner, ())
                if path in self._members or parts[at].encode() in (self._facts.content(path) or b"")
                for member in self._index(path).get((owner, parts[at], use), ())
                if member.is_static or not at
            ]
            if found:
                return found
        return [] if len(parts) > 1 and parts[0] in self._declaring else None

    def _index(self, path: str) -> dict[tuple[str, str, str], list[Member]]:
        if path not in self._members:
            calls = self._facts.one(readers.CALLS, path, None)
            self._imports[path] = calls.static_imports if calls else ()
            self._members[path] = {}
            for member in calls.members if calls else ():
                self._add(path, member)
        return self._members[path]

    def _add(self, path: str, member: Member) -> None:
        key = (member.owner.rpartition(".")[2], member.name, member.use)
        self._members[path].setdefault(key, []).append(member)
