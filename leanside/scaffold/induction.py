"""The statement that an induction is about."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from leanside.notation.shapes import binder, lower_bound, opened, without_premises
from leanside.proof.expr import Name
from leanside.proof.terms import (
    INT,
    Lambda,
    Term,
    Var,
    free_variables,
    instantiate,
)
from leanside.proof.tree import Theorem
from leanside.proof.units import Cue, Move, Topic, Unit

INDUCTION_TOPICS = frozenset(
    {Topic.INDUCTION, Topic.STRONG_INDUCTION, Topic.BASE, Topic.HYPOTHESIS, Topic.STEP}
)


@dataclass(frozen=True, slots=True)
class Induction:
    predicate: Lambda
    start: int | None

    @property
    def variable(self) -> Var:
        return self.predicate.var

    def at(self, value: Term) -> Term:
        return instantiate(self.predicate, value)

    @property
    def body(self) -> Term:
        return self.predicate.body

    def renamed(self, var: Var | None) -> Self:
        """The same induction, on an integer that is already in scope."""
        return (
            replace(self, predicate=Lambda(var, self.at(var))) if var and var.type is INT else self
        )


def mentions_induction(units: Sequence[Unit]) -> bool:
    return any(unit.topic in INDUCTION_TOPICS or Cue.BY_INDUCTION in unit.cues for unit in units)


def find_induction(units: Sequence[Unit], theorem: Theorem) -> Induction | None:
    """The induction that the proof speaks of anywhere, if its statement allows one."""
    if not mentions_induction(units):
        return None
    named = {
        name.text
        for unit in units
        if unit.move is Move.METHOD
        for name in unit.names
        if isinstance(name, Name)
    }
    used = free_variables(theorem.conclusion)
    candidates = [var for var in theorem.variables if var.type is INT and var in used]
    if not candidates:
        return under_quantifier(theorem.conclusion)

    def likelihood(var: Var) -> tuple[bool, bool, int]:
        bounded = lower_bound(var, theorem.hypotheses) is not None
        return var.name in named, bounded, candidates.index(var)

    var = max(candidates, key=likelihood)
    return Induction(Lambda(var, theorem.conclusion), lower_bound(var, theorem.hypotheses))


def under_quantifier(conclusion: Term) -> Induction | None:
    function = binder(opened(conclusion), "forall")
    if function is None or function.var.type is not INT:
        return None
    premises, body = without_premises(function.body)
    return Induction(Lambda(function.var, body), lower_bound(function.var, premises))
