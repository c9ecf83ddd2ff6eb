"""Counterexamples that Lean has confirmed."""

from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache

from leanside.lean import Referee, Request
from leanside.proof.goals import Counterexample, Goal
from leanside.prove.refute.hunt import instances
from leanside.prove.refute.report import counterexample
from leanside.prove.refute.script import confirmation
from leanside.prove.refute.surds import NoValueError

_MOST_REQUESTS = 3


class Refuter:
    def __init__(self, referee: Referee) -> None:
        self._referee = referee

    def refute(self, goal: Goal, *, thorough: bool = True) -> Counterexample | None:
        """The simplest instance found for which Lean proves the hypotheses and denies the claim."""
        proposed = _proposals(goal, thorough=thorough).items()
        return next(
            (example for proof, example in proposed if self._referee.check(proof).proved), None
        )


# Lean's answer is left to the referee, which knows what may be kept and what must be retried.
@lru_cache(maxsize=1 << 9)
def _proposals(goal: Goal, *, thorough: bool) -> Mapping[Request, Counterexample]:
    """The simplest examples, each by the request that would confirm it."""
    found: dict[Request, Counterexample] = {}
    for instance in instances(goal, thorough=thorough):
        with suppress(NoValueError):
            if (request := confirmation(instance)) not in found:
                found[request] = counterexample(instance)
        if len(found) == _MOST_REQUESTS:
            break
    return found
