"""A pool of warm workers, shared by any number of threads."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from enum import IntEnum
from typing import Self

from leanside.lean.build import Build, ensure_build
from leanside.lean.protocol import MAX_REQUEST_BYTES, Cancelled, Reply, Request
from leanside.lean.results import ResultCache
from leanside.lean.worker import Worker, WorkerLost
from leanside.settings import Settings

_ATTEMPTS = 2
_POLL_SECONDS = 0.1


class Priority(IntEnum):
    """A request queues as if it had come this many seconds later, so none waits for ever."""

    INTERACTIVE = 0
    BATCH = 30


class Pool:
    """Checks requests in Lean. Nothing is installed, built or started until one needs it."""

    def __init__(self, settings: Settings | None = None) -> None:
        self.settings = settings or Settings()
        self._preparing = threading.Lock()
        self._build: Build | None = None
        self._results: ResultCache | None = None
        # Guards the fields below, and is notified when a turn ends.
        self._changed = threading.Condition()
        self._queue: list[tuple[float, int]] = []
        self._turns = 0
        self._idle: list[Worker] = []
        self._busy: set[Worker] = set()
        self._closed = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def prepare(self) -> Build:
        """Install and build whatever is missing. Raises `SetupError` if that cannot be done."""
        with self._preparing:
            if self._build is None:
                self._build = ensure_build(self.settings)
                if self.settings.cache:
                    self._results = ResultCache(self._build.storage.results, self._build.identity)
            return self._build

    def check(
        self,
        request: Request,
        *,
        priority: Priority = Priority.INTERACTIVE,
        cancel: threading.Event | None = None,
    ) -> Reply:
        """Wait for Lean's answer. Raises `Cancelled` once `cancel` is set or the pool is closed."""

        def cancelled() -> bool:
            return self._closed or (cancel is not None and cancel.is_set())

        _stop_if(cancelled)
        line = request.encode()
        if len(line) > MAX_REQUEST_BYTES:
            return Reply("refused", error=f"the request is over {MAX_REQUEST_BYTES:,} bytes")
        self.prepare()
        if stored := self._stored(line):
            return stored
        with self._turn(priority, cancelled):
            # An equal request may have been answered while this one waited.
            return self._stored(line) or self._ask(line, cancelled)

    @property
    def closed(self) -> bool:
        return self._closed

    @property
    def worker_pids(self) -> list[int]:
        with self._changed:
            return [worker.pid for worker in (*self._idle, *self._busy)]

    def close(self) -> None:
        with self._changed:
            self._closed = True
            idle, self._idle = self._idle, []
            for worker in self._busy:
                worker.kill()
            self._changed.notify_all()
        for worker in idle:
            worker.close()
        if self._results is not None:
            self._results.close()

    def _stored(self, line: bytes) -> Reply | None:
        return self._results.get(line) if self._results else None

    def _ask(self, line: bytes, cancelled: Callable[[], bool]) -> Reply:
        reason = ""
        for _ in range(_ATTEMPTS):
            try:
                with self._worker() as worker:
                    reply = worker.ask(line, cancelled)
            except WorkerLost as loss:
                _stop_if(cancelled)
                reason = str(loss)
            else:
                if self._results is not None:
                    self._results.put(line, reply)
                return reply
        return Reply("crashed", error=reason)

    @contextmanager
    def _turn(self, priority: Priority, cancelled: Callable[[], bool]) -> Iterator[None]:
        """Wait to be first in the queue with a worker's place free."""
        ticket = (time.monotonic() + priority, threading.get_ident())
        with self._changed:
            self._queue.append(ticket)
            try:
                while self._turns >= self.settings.workers or ticket != min(self._queue):
                    self._changed.wait(_POLL_SECONDS)
                    _stop_if(cancelled)
                self._turns += 1
            finally:
                self._queue.remove(ticket)
                self._changed.notify_all()
        try:
            yield
        finally:
            with self._changed:
                self._turns -= 1
                self._changed.notify_all()

    @contextmanager
    def _worker(self) -> Iterator[Worker]:
        """Lend a worker, which returns to the pool only if it answered."""
        worker = self._idle_worker() or self._new_worker()
        answered = False
        with self._changed:
            self._busy.add(worker)
        try:
            yield worker
            answered = True
        finally:
            with self._changed:
                self._busy.remove(worker)
                if reusable := answered and not self._closed:
                    self._idle.append(worker)
            if not reusable:
                worker.close()

    def _idle_worker(self) -> Worker | None:
        with self._changed:
            while self._idle:
                worker = self._idle.pop()
                if worker.alive:
                    return worker
                worker.close()
        return None

    def _new_worker(self) -> Worker:
        build = self.prepare()
        # The cache folder may have been cleared since the last worker started.
        build.ensure()
        return Worker(build, self.settings)


def _stop_if(cancelled: Callable[[], bool]) -> None:
    if cancelled():
        raise Cancelled("The check was cancelled.")
