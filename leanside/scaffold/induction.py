"""The statement that an induction is about."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Self

from leanside.notation.shapes import binder, lower_bound, opened, without_premises
from leanside.proof.expr import Head, Name, Node, Number, walk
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
_NO_HYPOTHESIS = frozenset({Cue.FOR_CONTRADICTION, Cue.WLOG, Cue.CONDITIONAL})
_ONE = Number(Fraction(1))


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
    named = any(u.topic in INDUCTION_TOPICS or Cue.BY_INDUCTION in u.cues for u in units)
    return named or _has_shape_of_induction(units)


def _has_shape_of_induction(units: Sequence[Unit]) -> bool:
    """ "For n = 0, …. Assume … k …. Then … k + 1 …", where no word says what this is."""
    for position, unit in enumerate(units):
        plain = unit.move is Move.SUPPOSE and not unit.cues & _NO_HYPOTHESIS
        if not (plain and unit.consequent and any(map(_gives_value, units[:position]))):
            continue
        supposed = set(walk(unit.consequent))
        nexts = {Node(Head.ADD, (part, _ONE)) for part in supposed if isinstance(part, Name)}
        later = (part for u in units[position + 1 :] if u.consequent for part in walk(u.consequent))
        if not _is_about_one_letter(unit) and not (nexts - supposed).isdisjoint(later):
            return True
    return False


def _gives_value(unit: Unit) -> bool:
    match unit.consequent if unit.move in (Move.SUPPOSE, Move.LET, Move.CASE) else None:
        case Node(Head.CHAIN, (Node(Head.LINK, (Name(), Number()), "="),)):
            return True
    return False


def _is_about_one_letter(unit: Unit) -> bool:
    """As "suppose n > 0" and "assume n = 2k" are, which open a case."""
    match unit.consequent:
        case Node(Head.CHAIN, (Node(Head.LINK, (Name(), *_)), *_)) | Node(Head.SAID, (Name(), *_)):
            return True
    return False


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
