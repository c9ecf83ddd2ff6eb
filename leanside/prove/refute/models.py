"""Models: small values of the variables under which some statements hold.

An attempt first fixes what shapes everything else: dimensions, the bounds of sums, abstract sets
and the functions between them. It leaves the other scalars unknown, evaluates the statements down
to constraints, and has the solver meet those. Attempt k always gives the same model.
"""

from __future__ import annotations

import threading
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from leanside.proof.terms import (
    INT,
    REAL,
    App,
    Term,
    carriers,
    conjunction,
    conjuncts,
    free_variables,
    subterms,
)
from leanside.prove.refute import constraints
from leanside.prove.refute.constraints import Truth, compare
from leanside.prove.refute.domains import (
    Environment,
    slot,
)
from leanside.prove.refute.drawing import Draw, Vocabulary
from leanside.prove.refute.evaluator import LARGEST_DIMENSION, value_of, with_names
from leanside.prove.refute.polynomials import NeedsValueError, Scalar, Unknown, of_atom
from leanside.prove.refute.solver import Oracle, Solution, Solver
from leanside.prove.refute.surds import NoValueError

# With no model after this many attempts, a quick search takes there to be none in reach.
_PATIENCE = 12
# To check these takes a search of its own, so models are built on top of theirs.
_COSTLY = frozenset({"psd", "positive_definite", "is_greatest", "is_least"})


class Budget(NamedTuple):
    attempts: int
    work: int  # as the solver counts it: about a hundred to the millisecond


_BASE_BUDGET = Budget(attempts=32, work=40_000)


class _Attempt(NamedTuple):
    model: Environment | None
    work: int


class Models:
    """The models of some statements, found as they are asked for and then kept.

    With a `base`, each model extends one of its models, which meet some further statements.
    """

    def __init__(
        self, statements: tuple[Term, ...], oracle: Oracle | None = None, base: Models | None = None
    ) -> None:
        self._statement, self._oracle, self._base = conjunction(statements), oracle, base
        self._size = sum(1 for _ in subterms(self._statement))
        self._vocabulary = Vocabulary(statements)
        self._scalars = [var for var in self._vocabulary.variables if var.type in (INT, REAL)]
        self._arithmetic = [
            part
            for part in conjuncts(self._statement)
            if set(free_variables(part)) <= set(self._scalars) and not carriers(part)
        ]
        # The unknowns that have to be chosen before the statements can be evaluated.
        self._early = [Unknown(slot(v), integer=True) for v in self._vocabulary.dimension_variables]
        self._attempts: list[_Attempt] = []
        self._lock = threading.Lock()

    def within(self, budget: Budget) -> Iterator[tuple[int, Environment]]:
        """The attempts that succeed, with their models. Work counts even if it was done before."""
        spent, successes = 0, 0
        for number in range(budget.attempts):
            if spent > budget.work or (
                not successes and number > max(_PATIENCE, budget.attempts // 2)
            ):
                return
            with self._lock:
                if number == len(self._attempts):
                    self._attempts.append(self._attempt(number))
            model, work = self._attempts[number]
            spent += work
            if model is not None:
                successes += 1
                yield number, model

    def solved_by(self, oracle: Oracle, attempt: int) -> Environment | None:
        """A model with the shape of this attempt, in which `oracle` chooses the scalars."""
        return self._attempt(attempt, oracle).model

    def _attempt(self, number: int, solve: Oracle | None = None) -> _Attempt:
        given: Environment = {}
        if self._base is not None:
            if not (bases := [model for _, model in self._base.within(_BASE_BUDGET)]):
                return _Attempt(None, 0)
            given = bases[number % len(bases)]
        draw = Draw(self._vocabulary, number, given)
        solver = Solver(draw.random("solver"), self._vocabulary.palette(number), self._oracle)
        outline = self._outline(draw, solver, given)
        model = None if outline is None else self._model(draw, outline, solve or solver.solve)
        return _Attempt(model, self._size + solver.work)

    def _model(self, draw: Draw, outline: Solution, solve: Oracle) -> Environment | None:
        fixed = {u: outline[u] if u in outline else draw.number(u) for u in self._early}
        try:
            solution = solve(value_of(self._statement, draw.environment(fixed, complete=False)))
            if isinstance(solution, dict):
                return draw.environment(fixed | solution, complete=True)
        except NeedsValueError as needed:
            if new := [unknown for unknown in needed.unknowns if unknown not in fixed]:
                self._early += new
                return self._model(draw, outline, solve)
        except NoValueError:
            pass
        return None

    def _outline(self, draw: Draw, solver: Solver, given: Environment) -> Solution | None:
        """Values for the numbers, meeting what can be said of them alone, with small dimensions."""
        if not self._early and self._attempts:
            return {}
        unknown = {slot(v): of_atom(Unknown(slot(v), integer=v.type == INT)) for v in self._scalars}
        unknown.update(given)
        facts = list(_evaluable(self._arithmetic, unknown))
        sizes = [(value_of(d, unknown), draw.size(repr(d))) for d in self._vocabulary.dimensions]
        wishes = (
            [compare(size - wanted, "=") for size, wanted in sizes],
            [truth for size, _ in sizes for truth in _between(1, size, 3)],
            [truth for size, _ in sizes for truth in _between(1, size, LARGEST_DIMENSION)],
        )
        for wish in wishes if sizes else [[]]:
            if isinstance(found := solver.solve(constraints.conjunction(facts + wish)), dict):
                return found
        return None if self._early else {}


def _evaluable(statements: list[Term], environment: Environment) -> Iterator[Truth]:
    """The constraints of those statements that need nothing more to be chosen."""
    shared = with_names(environment)
    for statement in statements:
        with suppress(NoValueError):
            if (truth := value_of(statement, shared)) is not None:
                yield truth


def _between(low: int, size: Scalar, high: int) -> tuple[Truth, Truth]:
    return compare(low - size, "≤"), compare(size - high, "≤")


@lru_cache(maxsize=256)
def models_of(statements: tuple[Term, ...]) -> Models:
    """Consecutive steps of a proof share their hypotheses, and so their models."""
    return layered(statements)


def layered(statements: tuple[Term, ...], oracle: Oracle | None = None) -> Models:
    """Models that are built on those of the last costly statement and the ones before it."""
    costly = [position for position, each in enumerate(statements, 1) if _is_costly(each)]
    if not costly or costly[-1] == len(statements):
        return Models(statements, oracle)
    return Models(statements[costly[-1] :], oracle, models_of(statements[: costly[-1]]))


def _is_costly(statement: Term) -> bool:
    return any(isinstance(part, App) and part.op in _COSTLY for part in conjuncts(statement))
