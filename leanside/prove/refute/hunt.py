"""The search for an instance that meets a goal's hypotheses and breaks its claim.

The claim is tried on the models of the given hypotheses, which are kept from step to step. The
other hypotheses are looked at only when the claim fails, since they mostly follow from those. A
thorough search also solves for the claim's negation, by guessing and then with Z3.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import chain, islice, product

from leanside.proof.goals import Goal, Relevance
from leanside.proof.terms import (
    FALSE,
    INT,
    Term,
    conjuncts,
    free_variables,
    prop,
)
from leanside.prove.refute.constraints import Truth
from leanside.prove.refute.domains import Environment, scalars_in, slot
from leanside.prove.refute.drawing import Draw, Vocabulary
from leanside.prove.refute.evaluator import compiled, with_names
from leanside.prove.refute.models import Budget, Models, layered, models_of
from leanside.prove.refute.opening import is_well_scoped, opened
from leanside.prove.refute.polynomials import known
from leanside.prove.refute.shrinking import simpler_values
from leanside.prove.refute.solver import Oracle, Outcome, decide
from leanside.prove.refute.surds import NoValueError, awkwardness
from leanside.prove.refute.values import Table

_QUICK = Budget(attempts=24, work=12_000)
_TIDYING = Budget(attempts=12, work=1_500)  # for a simpler instance than one already found
_THOROUGH = Budget(attempts=300, work=15_000)
_TIDYING_POINTS, _COUNTED_POINTS = 150, 600
_MOST_COUNTED = 3  # letters
_LARGEST_COUNTED = 64
_SHRINKING_STEPS = 40
_Z3_ATTEMPTS = (0, 6, 9)  # a tiny shape, a small one and a larger one
_Z3_QUESTIONS = 12
_ROUNDS = 3  # of taking in hypotheses that turned out not to follow from the given ones
_MOST_UNDECIDED = 6


@dataclass(frozen=True, slots=True)
class Instance:
    """Values that meet the hypotheses of `goal` and break its claim, as Python works it out."""

    goal: Goal  # as asked, but for `opened`
    values: Environment
    oracle: Oracle | None  # what it took to decide the quantifiers

    @property
    def awkwardness(self) -> float:
        """The claim's own letters count double: those are what the student will calculate with."""
        own = [self.values[slot(var)] for var in free_variables(self.goal.claim)]
        values = [*self.values.values(), *own]
        return sum(awkwardness(known(scalar)) for v in values for scalar in scalars_in(v))


def search(goal: Goal, *, thorough: bool = False) -> Instance | None:
    """The simplest counterexample that the search meets. None does not mean that there is none."""
    return next(iter(instances(goal, thorough=thorough)), None)


def instances(goal: Goal, *, thorough: bool = False) -> list[Instance]:
    """Counterexamples, simplest first."""
    if not is_well_scoped(goal):
        return []
    hunt = _Hunt(opened(goal), _Rationed() if thorough else None)
    found = hunt.among_models()
    if found:
        found += [*hunt.by_solving(_TIDYING), *islice(hunt.by_counting(_TIDYING_POINTS), 1)]
    elif thorough:
        found = list(islice(hunt.by_counting(_COUNTED_POINTS), 1))
        found = found or list(islice(hunt.by_solving(_THOROUGH), 4))
        found = found or list(islice(hunt.by_z3(), 1))
    found.sort(key=lambda instance: instance.awkwardness)
    return [hunt.shrunk(found[0]), *found] if found else []


def satisfiable(goal: Goal) -> bool:
    """Whether some instance is found to meet all the hypotheses. False means "cannot tell"."""
    return easily_broken(Goal(goal.hypotheses, FALSE))


@lru_cache(maxsize=1 << 9)
def easily_broken(goal: Goal) -> bool:
    """Whether one of the first models of the hypotheses breaks the claim. Lean is not asked."""
    return is_well_scoped(goal) and bool(_Hunt(opened(goal), None).among_models(enough=1))


def _ask_z3(truth: Truth) -> Outcome:
    from leanside.prove.refute.smt import ask_z3  # Z3 is slow to load, and seldom needed

    return ask_z3(truth)


class _Rationed:
    """Z3, asked each question once, and no more after too many or after one that was too hard."""

    def __init__(self) -> None:
        self._answers: dict[str, Outcome] = {}

    def __call__(self, truth: Truth) -> Outcome:
        question, answers = repr(truth), self._answers
        if (
            question not in answers
            and len(answers) < _Z3_QUESTIONS
            and None not in answers.values()
        ):
            answers[question] = _ask_z3(truth)
        answer = answers.get(question)
        return dict(answer) if answer else answer


class _Hunt:
    def __init__(self, goal: Goal, oracle: Oracle | None) -> None:
        self._goal, self._oracle = goal, oracle
        self._claim = compiled(goal.claim)
        self._vocabulary = Vocabulary([*(h.term for h in goal.hypotheses), goal.claim])
        self._assumed = [h.term for h in goal.hypotheses if h.relevance == Relevance.GIVEN]
        self._violated: list[Term] = []
        self._undecided = 0

    def among_models(self, enough: int = 4) -> list[Instance]:
        for _ in range(_ROUNDS):
            self._violated = []
            models = models_of(tuple(self._assumed))
            found = list(islice(self._checked(models.within(_QUICK)), enough))
            if found or not (missed := [t for t in self._violated if t not in self._assumed]):
                return found
            self._assumed += dict.fromkeys(missed)
        return []

    def by_solving(self, budget: Budget) -> Iterator[Instance]:
        return self._checked(layered(self._against_claim(), self._oracle).within(budget))

    def by_counting(self, points: int) -> Iterator[Instance]:
        """With nothing but a few integers, try them all: n² + n + 41 is prime up to n = 39."""
        letters = self._vocabulary.variables
        if len(letters) > _MOST_COUNTED or any(var.type != INT for var in letters):
            return iter(())
        chosen = (dict(zip(map(slot, letters), p, strict=True)) for p in _points(len(letters)))
        return self._checked((0, values) for values in islice(chosen, points))

    def by_z3(self) -> Iterator[Instance]:
        models, z3 = Models(self._against_claim()), _Rationed()
        solved = ((attempt, models.solved_by(z3, attempt)) for attempt in _Z3_ATTEMPTS)
        return self._checked((attempt, model) for attempt, model in solved if model is not None)

    def shrunk(self, instance: Instance) -> Instance:
        """The instance with one value after another made simpler, while it still serves."""
        steps = _SHRINKING_STEPS
        for var in self._vocabulary.variables:
            name, improved = slot(var), var not in self._vocabulary.dimension_variables
            while improved and steps > 0:
                simpler = list(islice(simpler_values(instance.values[name], var.type), steps))
                trials = ((0, {**instance.values, name: value}) for value in simpler)
                better = next(self._checked(trials), None)
                steps -= len(simpler) if better is None else 1
                improved, instance = better is not None, better or instance
        return instance

    def _against_claim(self) -> tuple[Term, ...]:
        required = (h.term for h in self._goal.hypotheses if h.relevance != Relevance.EARLIER)
        return (*dict.fromkeys(chain(self._assumed, required)), prop("not", self._goal.claim))

    def _checked(self, models: Iterator[tuple[int, Environment]]) -> Iterator[Instance]:
        self._undecided = 0
        for attempt, model in models:
            if self._undecided >= _MOST_UNDECIDED:
                return
            try:
                values = Draw(self._vocabulary, attempt, model).environment({}, complete=True)
                values = {name: _untouched(value) for name, value in values.items()}
                if self._breaks_claim(values) and self._meets_hypotheses(values):
                    yield Instance(self._goal, values, self._oracle and _ask_z3)
            except NoValueError:
                continue

    def _breaks_claim(self, values: Environment) -> bool:
        truth = self._claim(with_names(values))
        holds = decide(truth, self._oracle)
        self._undecided += holds is None and truth is not None
        return holds is False

    def _meets_hypotheses(self, values: Environment) -> bool:
        for hypothesis in self._goal.hypotheses:
            follows = hypothesis.relevance == Relevance.EARLIER
            for part in conjuncts(hypothesis.term):
                truth = compiled(part)(with_names(values))
                holds = decide(truth, None if follows else self._oracle)
                if holds is False or (holds is None and not follows):
                    self._violated.append(hypothesis.term)
                    return False
        return True


def _points(dimension: int) -> Iterator[tuple[int, ...]]:
    """Tuples of integers, the smallest first. Negatives come late, and only small ones."""
    for size in range(_LARGEST_COUNTED + 1):
        coordinates = [*range(size + 1), *range(-1, -(size // 4) - 1, -1)]
        new = {size, -(size // 4)} if size % 4 == 0 else {size}
        yield from (p for p in product(coordinates, repeat=dimension) if not new.isdisjoint(p))


def _untouched(value: object) -> object:
    """A table that has not been asked anything yet, so as to note just what this goal uses."""
    return replace(value, entries={}) if isinstance(value, Table) else value
