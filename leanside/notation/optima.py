"""The parts of a statement such as `p = max {f(x) : c(x)}`, where `x` is a vector or matrix."""

from collections.abc import Iterable
from dataclasses import dataclass

from leanside.proof.terms import (
    App,
    Lambda,
    Matrix,
    Term,
    Var,
    conjunction,
    conjuncts,
    free_variables,
    instantiate,
    substitute,
    subterms,
)


@dataclass(frozen=True, slots=True)
class Optimum:
    point: Var  # x
    constraints: Term  # c(x)
    objective: Term  # f(x)
    value: Term  # p
    member: Lambda  # t ↦ ∃ x, c(x) ∧ t = f(x)
    body: Term  # c(x) ∧ t = f(x)

    @property
    def attained(self) -> Term:
        """That some feasible point has the optimal value."""
        return instantiate(self.member, self.value)

    def feasible(self, point: Term) -> Term:
        return substitute(self.constraints, {self.point: point})

    def at(self, point: Term) -> Term:
        return substitute(self.objective, {self.point: point})

    def reaching(self, point: Term) -> Term:
        """That `point` is feasible, in the form in which `member` wants it for a witness."""
        return substitute(self.body, {self.point: point, self.member.var: self.at(point)})


def optimum(statement: Term) -> Optimum | None:
    match statement:
        case App("is_greatest" | "is_least", (App("set_of", (Lambda() as member,)), value)):
            return _parts(member, value)
    return None


def first_optimum(statements: Iterable[Term]) -> Optimum | None:
    found = (optimum(part) for statement in statements for part in subterms(statement))
    return next(filter(None, found), None)


def _parts(member: Lambda, value: Term) -> Optimum | None:
    match member.body:
        case App("exists", (Lambda(Var(_, Matrix()) as x, body),)):
            for part in conjuncts(body):
                match part:
                    case App("eq", (t, f)) if t == member.var and t not in free_variables(f):
                        constraints = conjunction(c for c in conjuncts(body) if c != part)
                        return Optimum(x, constraints, f, value, member, body)
    return None
