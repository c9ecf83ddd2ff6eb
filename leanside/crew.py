"""Many proofs on all cores: one process a core, each with a checker of its own.

    with Crew(Checker, settings) as crew:
        reports = list(crew.map(check_one, submissions, lost=apologise))

Proofs are searched for in Python, so threads would take turns on one core.
"""

import gc
import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from dataclasses import replace
from itertools import islice
from typing import Self, TypeVar

from leanside.checker import Checker
from leanside.lean.build import ensure_build
from leanside.settings import Settings

_Job = TypeVar("_Job")
_Result = TypeVar("_Result")

_AHEAD = 16  # jobs handed out a process: enough that one slow proof leaves no core idle

_checker: Checker  # set in each member of the crew


class Crew:
    """`hire`, tasks, jobs and results pass between processes, so they must be picklable."""

    def __init__(self, hire: Callable[[Settings], Checker], settings: Settings) -> None:
        self._hire, self._settings = hire, settings
        self._members: ProcessPoolExecutor | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        members, self._members = self._members, None
        if members:
            members.shutdown(cancel_futures=True)

    def map(
        self,
        task: Callable[[Checker, _Job], _Result],
        jobs: Iterable[_Job],
        *,
        lost: Callable[[_Job], _Result],
    ) -> Iterator[_Result]:
        """Each job's result, in order. `lost` answers for a job that kills its process."""
        waiting = iter(jobs)
        started: deque[tuple[_Job, Future[_Result]]] = deque()
        while True:
            room = _AHEAD * self._settings.workers - len(started)
            started.extend((job, self._start(task, job)) for job in islice(waiting, room))
            if not started:
                return
            job, future = started.popleft()
            if not _was_lost(future):
                yield future.result()
                continue
            # A death fails every job in hand. Trying this one alone shows whether it is to blame.
            self.close()
            alone = self._start(task, job)
            if _was_lost(alone):
                self.close()
            yield lost(job) if _was_lost(alone) else alone.result()
            started = deque((j, self._start(task, j) if _was_lost(f) else f) for j, f in started)

    def _start(self, task: Callable[[Checker, _Job], _Result], job: _Job) -> Future[_Result]:
        if self._members is None:
            ensure_build(self._settings)  # here, where its progress is shown once
            self._members = ProcessPoolExecutor(
                self._settings.workers,
                multiprocessing.get_context("spawn"),
                _join,
                (self._hire, replace(self._settings, workers=1), gc.get_threshold()),
            )
        try:
            return self._members.submit(_work, task, job)
        except BrokenProcessPool as error:
            failed = Future[_Result]()
            failed.set_exception(error)
            return failed


def _was_lost(future: Future[_Result]) -> bool:
    return future.cancelled() or isinstance(future.exception(), BrokenProcessPool)


def _join(
    hire: Callable[[Settings], Checker], settings: Settings, thresholds: tuple[int, ...]
) -> None:
    global _checker
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C is the parent's to report
    end_with_parent()
    gc.set_threshold(*thresholds)
    _checker = hire(settings)


def end_with_parent() -> None:
    """Do not outlive a parent that was killed. The Lean worker ends when its input closes."""

    def follow() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=follow, daemon=True).start()


def _work(task: Callable[[Checker, _Job], _Result], job: _Job) -> _Result:
    return task(_checker, job)
