"""Counterexamples that Lean has confirmed."""

import threading

from leanside.lean import Pool, Priority
from leanside.proof.goals import Counterexample, Goal
from leanside.prove.refute.hunt import instances
from leanside.prove.refute.report import counterexample
from leanside.prove.refute.script import confirmation
from leanside.prove.refute.surds import NoValueError

_MOST_REQUESTS = 3


class Refuter:
    def __init__(self, pool: Pool) -> None:
        self._pool = pool

    def refute(
        self,
        goal: Goal,
        *,
        thorough: bool = False,
        priority: Priority = Priority.INTERACTIVE,
        cancel: threading.Event | None = None,
    ) -> Counterexample | None:
        """The simplest instance found for which Lean proves the hypotheses and denies the claim."""
        asked = set()
        for instance in instances(goal, thorough=thorough):
            try:
                request = confirmation(instance)
                if request in asked:
                    continue
                if self._pool.check(request, priority=priority, cancel=cancel).proved:
                    return counterexample(instance)
            except NoValueError:
                continue
            asked.add(request)
            if len(asked) == _MOST_REQUESTS:
                break
        return None
