"""Does work ahead of need, on every core. All that a job leaves behind is entries in the cache."""

import os
import signal
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar

from skillcheck.analysis.core import Analysis, Question
from skillcheck.model.data import Data
from skillcheck.model.errors import Refusal, Unknown
from skillcheck.readers import Reader

if TYPE_CHECKING:
    from multiprocessing.connection import Connection
    from multiprocessing.process import BaseProcess
    from multiprocessing.sharedctypes import Synchronized

S = TypeVar("S")

_MOST_WORKERS = 3
# Cost is measured in bytes of C#, about 2,500 to the millisecond. A spawned worker starts far slower than
# a forked one.
_START_METHOD = "fork" if sys.platform == "linux" else "spawn"
_WORTH_WORKERS = 200_000 if _START_METHOD == "fork" else 1_500_000
_is_sharing = False


class Job(Data, frozen=True):
    work: Callable[[Analysis], object]
    cost: float
    # Its cost cannot be foreseen, so it must not be the last to start.
    may_be_long: bool = False


def readings(analysis: Analysis, reader: Reader[S, Any], paths: Iterable[str], settings: S) -> Iterator[Job]:
    for path in paths:
        if not analysis.has_read(reader, path, settings):
            work = partial(Analysis.read, reader=reader, path=path, settings=settings)
            yield Job(work, reader.cost * analysis.snapshot.size(path))


def answering(cost: float, *questions: Question) -> Job:
    return Job(partial(_answer, questions=questions), cost)


def _answer(analysis: Analysis, questions: tuple[Question, ...]) -> None:
    for question in questions:
        analysis.answer(question)


def spare_cores() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(cores - 1, _MOST_WORKERS)


def work_alone() -> None:
    """From now on, this process starts no workers."""
    global _is_sharing
    _is_sharing = True


def share(analysis: Analysis, jobs: Iterable[Job]) -> None:
    """Where workers would not pay or cannot start, each value is left to be computed when asked for."""
    global _is_sharing
    if _is_sharing:
        return
    dearest_first = sorted(jobs, key=lambda job: (not job.may_be_long, -job.cost))
    costs = [job.cost for job in dearest_first]
    if sum(costs) - max(costs, default=0) < _WORTH_WORKERS or not spare_cores():
        return
    _is_sharing = True
    try:
        with suppress(OSError, NotImplementedError, EOFError):
            _share(analysis, dearest_first)
    finally:
        _is_sharing = False


def _share(analysis: Analysis, jobs: list[Job]) -> None:
    import multiprocessing

    context: Any = multiprocessing.get_context(_START_METHOD)
    taken = context.Value("i", 0)
    workers: list[tuple[BaseProcess, Connection]] = []
    try:
        for _ in range(spare_cores()):
            inbox, outbox = context.Pipe(duplex=False)
            process = context.Process(
                target=_work_elsewhere, args=(analysis, jobs, taken, outbox), daemon=True
            )
            process.start()
            outbox.close()
            workers.append((process, inbox))
        _work(analysis, jobs, taken)
        for _, inbox in workers:
            for key, entry in inbox.recv().items():
                analysis.cache.put(key, entry)
                analysis.trusted.add(key)
    finally:
        for process, inbox in workers:
            process.kill()
            inbox.close()


def _work(analysis: Analysis, jobs: list[Job], taken: "Synchronized[int]") -> None:
    while True:
        with taken.get_lock():
            index = taken.value
            taken.value += 1
        if index >= len(jobs):
            return
        # Whoever needs the result will meet the same fault.
        with suppress(Unknown, Refusal):
            jobs[index].work(analysis)


def _work_elsewhere(
    analysis: Analysis, jobs: list[Job], taken: "Synchronized[int]", outbox: "Connection"
) -> None:
    import threading

    work_alone()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    analysis.on_progress = lambda _: None
    analysis.cache.added = {}
    # The main process does whatever is not delivered, and reports any fault in it.
    with suppress(Exception):
        _work(analysis, jobs, taken)
        outbox.send(analysis.cache.added)
    os._exit(0)


def _end_with_parent() -> None:
    import multiprocessing

    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
