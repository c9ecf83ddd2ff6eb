"""The search for an instance that meets a goal's hypotheses and breaks its claim.

The claim is tried on the models of the given hypotheses, which are kept from step to step. The
other hypotheses are looked at only when the claim fails, since they mostly follow from those. A
thorough search also solves for the claim's negation, by guessing and then with Z3.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice

from leanside.proof.goals import Goal, Hypothesis, Relevance
from leanside.proof.terms import (
    FALSE,
    INT,
    App,
    Arrow,
    Lambda,
    SetOf,
    Term,
    Var,
    conjuncts,
    free_variables,
    fresh,
    instantiate,
    prop,
    substitute,
)
from leanside.prove.refute.constraints import Truth
from leanside.prove.refute.domains import Environment, scalars_in
from leanside.prove.refute.evaluator import compiled, with_names
from leanside.prove.refute.expansion import index_range
from leanside.prove.refute.models import Draw, Models, Vocabulary, models_of
from leanside.prove.refute.polynomials import known
from leanside.prove.refute.solver import Oracle, Outcome, decide
from leanside.prove.refute.surds import NoValueError, awkwardness
from leanside.prove.refute.values import Table

_ATTEMPTS = 24
_THOROUGH_ATTEMPTS = 48
_Z3_ATTEMPTS = (0, 6, 9)  # a tiny shape, a small one and a larger one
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
        return sum(awkwardness(known(s)) for v in self.values.values() for s in scalars_in(v))


def search(goal: Goal, *, thorough: bool = False) -> Instance | None:
    """The simplest counterexample that the search meets. None does not mean that there is none."""
    return next(iter(instances(goal, thorough=thorough)), None)


def instances(goal: Goal, *, thorough: bool = False) -> list[Instance]:
    """Counterexamples, simplest first."""
    hunt = _Hunt(opened(goal), _ask_z3 if thorough else None)
    found = hunt.among_models()
    if found or thorough:
        found += islice(hunt.by_solving(_ATTEMPTS if found else _THOROUGH_ATTEMPTS), 8)
    if thorough and not found:
        found += islice(hunt.by_z3(), 1)
    return sorted(found, key=lambda instance: instance.awkwardness)


def satisfiable(goal: Goal) -> bool:
    """Whether some instance is found to meet all the hypotheses. False means "cannot tell"."""
    return bool(_Hunt(opened(Goal(goal.hypotheses, FALSE)), None).among_models(enough=1))


def _ask_z3(truth: Truth) -> Outcome:
    from leanside.prove.refute.smt import ask_z3  # Z3 is slow to load, and seldom needed

    return ask_z3(truth)


def opened(goal: Goal) -> Goal:
    """The same goal, with the claim's "for all" and "if" moved out, and definitions put in."""
    hypotheses, claim = goal.hypotheses, goal.claim
    match claim:
        case App("implies", (premise, conclusion)):
            return opened(Goal((*hypotheses, Hypothesis(premise)), conclusion))
        case App("forall", (Lambda(var, _) as predicate,)):
            if var.type != INT or not index_range(predicate, every=True):
                return opened(Goal(hypotheses, instantiate(predicate, fresh(var, goal.variables))))
    for hypothesis in hypotheses:
        if definition := _definition(hypothesis.term):
            rest = (h for h in hypotheses if h is not hypothesis)
            kept = tuple(Hypothesis(substitute(h.term, definition), h.relevance) for h in rest)
            return opened(Goal(kept, substitute(claim, definition)))
    return goal


def _definition(term: Term) -> dict[Var, Term] | None:
    """A set or function that `term` gives outright. Numbers are left to the solver."""
    match term:
        case App("eq", (Var(_, SetOf() | Arrow()) as name, value)):
            pass
        case App("forall", (Lambda(x, App("eq", (App("apply", (Var() as name, y)), body))),)):
            if x != y:
                return None
            value = Lambda(x, body)
        case _:
            return None
    return None if name in free_variables(value) else {name: value}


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
            models = models_of(tuple(self._assumed)).first(_ATTEMPTS)
            found = list(islice(self._checked(models), enough))
            if found or not (missed := [t for t in self._violated if t not in self._assumed]):
                return found
            self._assumed += dict.fromkeys(missed)
        return []

    def by_solving(self, attempts: int) -> Iterator[Instance]:
        return self._checked(self._against_claim().first(attempts))

    def by_z3(self) -> Iterator[Instance]:
        models = self._against_claim()
        solved = ((attempt, models.solved_by(_ask_z3, attempt)) for attempt in _Z3_ATTEMPTS)
        return self._checked((attempt, model) for attempt, model in solved if model is not None)

    def _against_claim(self) -> Models:
        self._undecided = 0
        required = (h.term for h in self._goal.hypotheses if h.relevance != Relevance.EARLIER)
        statements = dict.fromkeys(chain(self._assumed, required))
        return Models((*statements, prop("not", self._goal.claim)), self._oracle)

    def _checked(self, models: Iterator[tuple[int, Environment]]) -> Iterator[Instance]:
        for attempt, model in models:
            if self._undecided >= _MOST_UNDECIDED:
                return
            try:
                values = Draw(self._vocabulary, attempt, model).environment({}, complete=True)
                values = {name: _untouched(value) for name, value in values.items()}
                if self._breaks_claim(values) and self._meets_hypotheses(values):
                    yield Instance(self._goal, values, self._oracle)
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


def _untouched(value: object) -> object:
    """A table that has not been asked anything yet, so as to note just what this goal uses."""
    return Table(lambda x: _untouched(value(x))) if isinstance(value, Table) else value
