"""Runs batches of work in other processes, and in this one whenever it would otherwise wait."""

import os
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from concurrent.futures import Future, ProcessPoolExecutor

_MAX_WORKERS = 3


class Batch:
    def __init__(self, work: Callable[[], list[bytes]]) -> None:
        self.work = work
        self.future: Future[list[bytes]] | None = None
        self.result: list[bytes] | None = None


def spare_cores() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(cores - 1, _MAX_WORKERS)


class Workers:
    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None
        self._waiting: deque[Batch] = deque()

    @property
    def have_started(self) -> bool:
        return self._pool is not None

    def submit(self, work: Callable[[], list[bytes]]) -> Batch:
        from concurrent.futures import BrokenExecutor, ProcessPoolExecutor

        batch = Batch(work)
        # Where workers cannot start, as in some sandboxes, this process does the work when it is needed.
        with suppress(OSError, NotImplementedError, BrokenExecutor):
            self._pool = self._pool or ProcessPoolExecutor(spare_cores())
            batch.future = self._pool.submit(work)
            self._waiting.append(batch)
        return batch

    def result(self, batch: Batch) -> list[bytes]:
        future = batch.future
        if batch.result is None and future and not future.cancel():
            while not future.done() and self._waiting:
                # The earliest is needed soonest, and leaves the workers the rest while checks run here.
                other = self._waiting.popleft()
                if other.result is None and other.future and other.future.cancel():
                    other.result = other.work()
            batch.result = None if future.exception() else future.result()
        if batch.result is None:
            batch.result = batch.work()
        return batch.result

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)
