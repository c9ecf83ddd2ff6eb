"""Hypotheses that define a sequence from some index on, and the sequences that obey them.

    ∀ n ≥ 0, aₙ₊₁ = 2aₙ + 1   says: from index 1 on, term m is 2aₘ₋₁ + 1

No table of values meets such a hypothesis, so the sequence is built from the rule itself.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from leanside.notation.notions import build
from leanside.proof.terms import (
    INT,
    App,
    Lambda,
    Num,
    Term,
    Var,
    free_variables,
    integer,
    substitute,
)
from leanside.prove.refute.surds import NoValueError
from leanside.prove.refute.values import Table, Value

_MOST_STEPS = 20


class Recurrence(NamedTuple):
    sequence: Var
    start: int
    step: Lambda  # closed: from an index and the sequence, the term at that index


def recurrence(statement: Term) -> Recurrence | None:
    match statement:
        case App("forall", (Lambda(n, App("implies", (guard, App("eq", (left, right))))),)):
            first, defined = _lower_bound(guard, n), _defined_term(left, n)
            if n.type == INT and first is not None and defined:
                sequence, offset = defined
                body = substitute(right, {n: build("sub", n, integer(offset))})
                step = Lambda(n, Lambda(sequence, body))
                return None if free_variables(step) else Recurrence(sequence, first + offset, step)
    return None


def _lower_bound(guard: Term, n: Var) -> int | None:
    match guard:
        case App("le" | "lt" as op, (Num(low), m)) | App("ge" | "gt" as op, (m, Num(low))) if (
            m == n
        ):
            return int(low) + (op in ("lt", "gt"))
    return None


def _defined_term(left: Term, n: Var) -> tuple[Var, int] | None:
    match left:
        case App("apply", (Var() as sequence, App("add", (m, Num(offset))))) if m == n:
            return sequence, int(offset)
        case App("apply", (Var() as sequence, m)) if m == n:
            return sequence, 0
    return None


@dataclass(frozen=True, slots=True, eq=False)
class Recurrent(Table):
    """A sequence that obeys `rule`, and is `initial` before the rule starts."""

    rule: Recurrence = field(kw_only=True)
    initial: Table = field(kw_only=True)


def obeying(rule: Recurrence, step: Callable[[int], Value], initial: Table) -> Recurrent:
    """`step` is the value of `rule.step`."""

    def term(index: int) -> Value:
        def earlier(other: int) -> Value:
            if other >= index:
                raise NoValueError
            return sequence(other)

        if index - rule.start > _MOST_STEPS:
            raise NoValueError
        return initial(index) if index < rule.start else step(index)(earlier)

    sequence = Recurrent(term, rule=rule, initial=initial)
    return sequence
