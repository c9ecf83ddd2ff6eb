"""Counterexamples that Lean has confirmed."""

from leanside.lean import Referee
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
        asked = set()
        for instance in instances(goal, thorough=thorough):
            try:
                request = confirmation(instance)
                if request in asked:
                    continue
                if self._referee.check(request).proved:
                    return counterexample(instance)
            except NoValueError:
                continue
            asked.add(request)
            if len(asked) == _MOST_REQUESTS:
                break
        return None
