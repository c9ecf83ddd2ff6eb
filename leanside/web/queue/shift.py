"""What a handler is given, and what it gives back."""

import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from typing import cast

from leanside.assemble import Reasoner
from leanside.checker import Checker
from leanside.lean import Pool
from leanside.web.models import Job

Store = Callable[[], object]
"""Writes a handler's results, in the transaction that finishes its job. Returns `Job.result`."""


@dataclass(frozen=True)
class Shift:
    job: Job
    checker: Checker
    cancel: threading.Event

    def reasoning(self) -> AbstractContextManager[Reasoner]:
        return self.checker.reasoning(cancel=self.cancel)

    @contextmanager
    def lean(self) -> Iterator[Pool]:
        """For the logic course, which asks nothing of a pool but `check`."""
        with self.reasoning() as reasoner:
            yield cast(Pool, reasoner.pool)
