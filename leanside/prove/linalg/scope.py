"""The indices that are bound around a term, and what their ranges say about a condition.

Under `∑(i=1..n)`, the condition `i ≤ m` holds if `n ≤ m` does: each bound index is replaced by the
end of its range that is worst for the condition. What is left is a premise for the search.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple

from leanside.proof.terms import INT, App, Lambda, Term, Var, conjuncts, free_variables
from leanside.prove.linalg.rewriting import (
    RFL,
    Proof,
    Rewrite,
    because,
    call,
    for_each,
    given,
    omega,
)
from leanside.prove.linalg.shapes import at, each, is_linear, is_matrix, mentions
from leanside.prove.polynomials import Poly, poly
from leanside.prove.shorthand import le

# Normal forms break ties by name. Indices are numbered outside in, from a serial that is large
# enough for their names to sort in that order too.
_LETTER, _FIRST_SERIAL = "ι", 10


class Binder(NamedTuple):
    var: Var
    low: Term
    high: Term


@dataclass(frozen=True, slots=True)
class Scope:
    by_entries: bool  # whether products of matrices are written out as sums
    serial: int  # of the next index to be bound
    binders: tuple[Binder, ...] = ()

    @classmethod
    def around(cls, *terms: Term, by_entries: bool = False) -> Scope:
        taken = (v.serial + 1 for term in terms for v in free_variables(term) if v.name == _LETTER)
        return cls(by_entries, max([_FIRST_SERIAL, *taken]))

    @property
    def indices(self) -> tuple[Var, ...]:
        return tuple(binder.var for binder in self.binders)

    @property
    def unused(self) -> Var:
        return Var(_LETTER, INT, self.serial)

    def enter(self, low: Term, high: Term) -> tuple[Var, Scope]:
        binders = (*self.binders, Binder(self.unused, low, high))
        return self.unused, replace(self, serial=self.serial + 1, binders=binders)

    def under(self, ranged: Term, step: Callable[[Term, Scope], Rewrite]) -> Rewrite:
        """Rewrite the body of a sum, product or maximum."""
        assert isinstance(ranged, App)
        low, high, function = ranged.args
        index, inner = self.enter(low, high)
        body = step(at(function, index), inner)
        result = App(ranged.op, (low, high, Lambda(index, body.result)), ranged.type)
        if body.proof is RFL:
            return Rewrite(result)
        lemma = "Mat.sum_congr" if is_matrix(ranged) else f"{ranged.op}_congr"
        return because(lemma, result, for_each(index, body.proof))

    def least(self, value: Poly) -> Poly:
        """A lower bound of a linear integer term in which no bound index is left on its own."""
        for index, low, high in reversed(self.binders):
            if slope := coefficient(value, index):
                value += (poly(low if slope > 0 else high) - poly(index)) * slope
        return value

    def always(self, value: Poly) -> bool:
        """Whether the ranges alone show that `0 ≤ value`."""
        bound = self.least(value)
        return not bound.degree and bound.constant >= 0

    def shows(self, condition: Term) -> Proof | None:
        """A proof of a conjunction of comparisons, from the ranges alone."""
        proof = self.expects(condition)
        return proof if proof and not proof.premises else None

    def expects(self, condition: Term) -> Proof | None:
        """Like `shows`, with premises, for what holds in any sensible text: `k` is in range."""
        premises = []
        for part in conjuncts(condition):
            if (values := margins(part)) is None:
                return None
            if not (bounds := self._ground(values)):
                return None
            premises += [le(0, bound.term(INT)) for bound in bounds if bound.degree]
        return omega(premises)

    def assumes(self, statement: Term) -> Proof:
        """A proof from the premise that the statement holds throughout the ranges."""
        used = [binder for binder in self.binders if mentions(statement, binder.var)]
        for index, low, high in reversed(used):
            statement = each(low, high, index, statement)
        return call(given(statement), *(part for b in used for part in (b.var, omega())))

    def refutes(self, condition: Term) -> bool:
        """Whether the ranges alone contradict a conjunction of comparisons."""
        values = (value for part in conjuncts(condition) for value in margins(part) or ())
        return any(self.always(-value - 1) for value in values)

    def _ground(self, values: list[Poly]) -> list[Poly] | None:
        bounds = [self.least(value) for value in values]
        for bound in bounds:
            if mentions(bound.term(INT), *self.indices) or not (
                bound.degree or bound.constant >= 0
            ):
                return None
        return bounds


def coefficient(value: Poly, index: Var) -> int:
    return int(value.terms.get(poly(index).leading, 0))


def margins(comparison: Term) -> list[Poly] | None:
    """The terms that are non-negative exactly when a linear comparison of integers holds."""
    match comparison:
        case App("eq" | "le" | "lt" | "ge" | "gt" as op, (left, right)) if left.type is INT:
            if is_linear(left) and is_linear(right):
                gap = poly(right) - poly(left)
                cases = {"le": [gap], "lt": [gap - 1], "ge": [-gap], "gt": [-gap - 1]}
                return cases.get(op, [gap, -gap])
    return None
