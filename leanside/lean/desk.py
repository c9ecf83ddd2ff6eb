"""One caller's place at the pool: a priority, a way to cancel, and requests sent ahead."""

import threading
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from typing import Protocol, Self

from leanside.lean.pool import Pool, Priority
from leanside.lean.protocol import Cancelled, Reply, Request
from leanside.memory import Memory


class Referee(Protocol):
    """Whatever answers requests: a `Pool`, a `Desk`, or a desk's `hopeful` side."""

    def check(self, request: Request) -> Reply: ...


class Desk:
    """Serves one proof, from one thread. Lean is asked each request once.

    It is not asked at all what the desks that share `memory` have lately had an answer to.
    """

    def __init__(
        self,
        pool: Pool,
        memory: Memory[bytes, Reply],
        priority: Priority = Priority.INTERACTIVE,
        cancel: threading.Event | None = None,
    ) -> None:
        self._pool, self._memory, self._priority, self._cancel = pool, memory, priority, cancel
        self.workers = pool.settings.workers
        self._clerks = ThreadPoolExecutor(self.workers)
        self.lost_an_answer = False  # a worker died or hung, so another run may find more
        self._replies: dict[Request, Future[Reply]] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._clerks.shutdown(wait=False, cancel_futures=True)

    def check(self, request: Request) -> Reply:
        reply = self.send(request).result()
        self.lost_an_answer |= reply.status == "crashed"
        return reply

    def send(self, request: Request) -> Future[Reply]:
        if self._pool.closed or (self._cancel and self._cancel.is_set()):
            raise Cancelled("The check was cancelled.")
        if request not in self._replies:
            self._replies[request] = self._recalled(request) or self._clerks.submit(
                self._ask, request
            )
        return self._replies[request]

    @property
    def hopeful(self) -> Referee:
        """Sends requests ahead and guesses that they hold. Its answers must decide nothing."""
        return _Hopeful(self)

    def _recalled(self, request: Request) -> Future[Reply] | None:
        if (reply := self._memory.recall(request.digest)) is None:
            return None
        answered = Future[Reply]()
        answered.set_result(reply)
        return answered

    def _ask(self, request: Request) -> Reply:
        reply = self._pool.check(request, priority=self._priority, cancel=self._cancel)
        if reply.status != "crashed":
            self._memory.keep(request.digest, reply)
        return reply


@dataclass(frozen=True, slots=True)
class _Hopeful:
    desk: Desk

    def check(self, request: Request) -> Reply:
        reply = self.desk.send(request)
        return reply.result() if reply.done() else Reply("proved")
