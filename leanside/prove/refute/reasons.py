"""Why a statement holds or fails on an instance: which side of an "or", and which witness.

    ∀ i in 1..2, xᵢ > 0   fails on x = (1, 0)   because it fails at i = 2

`reason` takes one step down. The Lean script follows every step; the message follows the path
to the one relation that fails.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from leanside.notation.notions import unfold
from leanside.proof.terms import App, Term, Var
from leanside.prove.refute.constraints import negation
from leanside.prove.refute.domains import Environment, is_numeric, numeric_value, slot
from leanside.prove.refute.evaluator import Quantifier, shape, value_of
from leanside.prove.refute.expansion import Expansion, expand
from leanside.prove.refute.polynomials import NeedsValueError
from leanside.prove.refute.solver import Oracle, decide, satisfy
from leanside.prove.refute.surds import NoValueError
from leanside.prove.refute.values import Value

# Lean's `evaluate` settles these faster than their definitions could be walked.
_SETTLED_WHOLE = {"congruent", "divides", "even", "is_integer", "odd", "prime", "rational"}
_SETTLED_WHOLE |= {"converges", "diagonal"}


@dataclass(frozen=True, slots=True)
class Verdict:
    """That `statement` holds, or that it fails, in an environment."""

    statement: Term
    holds: bool
    environment: Environment


class ByParts(NamedTuple):
    parts: Sequence[tuple[int, Verdict]]  # with their positions among the connective's arguments


class ByExpansion(NamedTuple):
    lemma: str
    verdict: Verdict


class ByWitness(NamedTuple):
    var: Var
    verdict: Verdict


class ByCases(NamedTuple):
    var: Var
    cases: Sequence[Verdict]


class ByAlgebra(NamedTuple):
    """It is so for all of infinitely many values."""


class ByConstruction(NamedTuple):
    """It is the recurrence that its sequence was built from."""


Reason = ByConstruction | ByParts | ByExpansion | ByWitness | ByCases | ByAlgebra


def unfolded(statement: Term) -> Expansion | None:
    if isinstance(statement, App) and statement.op in _SETTLED_WHOLE:
        return None
    definition = unfold(statement)
    return expand(statement) or (Expansion(definition) if definition else None)


def reason(verdict: Verdict, oracle: Oracle | None) -> Reason | None:
    """None if the statement is to be worked out as it stands."""
    statement, environment = verdict.statement, verdict.environment
    match statement:
        case App("forall" | "exists"):
            return _quantified(Quantifier(statement), verdict, oracle)
        case App("not" | "and" | "or" | "implies" | "iff"):
            return ByParts(_deciding_parts(statement, verdict, oracle))
    if expansion := unfolded(statement):
        return ByExpansion(
            expansion.lemma, Verdict(expansion.statement, verdict.holds, environment)
        )
    return None


def _deciding_parts(
    statement: App, verdict: Verdict, oracle: Oracle | None
) -> list[tuple[int, Verdict]]:
    def truth(part: Term) -> bool | None:
        return decide(value_of(part, verdict.environment), oracle)

    holds, parts = verdict.holds, statement.args
    wanted = [holds] * len(parts)
    if statement.op in ("not", "implies"):
        wanted[0] = not holds
    elif statement.op == "iff":
        wanted = [bool(truth(part)) for part in parts]
    every = [(i, Verdict(parts[i], wanted[i], verdict.environment)) for i in range(len(parts))]
    if statement.op in ("not", "iff") or holds == (statement.op == "and"):
        return every
    return [every[0] if truth(parts[0]) is wanted[0] else every[1]]


def _quantified(quantifier: Quantifier, verdict: Verdict, oracle: Oracle | None) -> Reason:
    def at(value: Value) -> Verdict:
        environment = {**verdict.environment, slot(quantifier.var): value}
        return Verdict(quantifier.statement, verdict.holds, environment)

    if quantifier.holds_by_construction(verdict.environment):
        return ByConstruction()
    cases = quantifier.cases(verdict.environment)
    if quantifier.every == verdict.holds:
        return ByAlgebra() if cases is None else ByCases(quantifier.var, [*map(at, cases)])
    for value in _candidates(quantifier, verdict.environment, oracle) if cases is None else cases:
        if decide(quantifier.at(value, verdict.environment), oracle) is verdict.holds:
            return ByWitness(quantifier.var, at(value))
    raise NoValueError


def _candidates(
    quantifier: Quantifier, environment: Environment, oracle: Oracle | None
) -> list[Value]:
    samples, type_ = quantifier.samples(environment), quantifier.var.type
    if not is_numeric(type_):
        return samples
    try:
        body = quantifier.at(quantifier.unknown("witness", environment), environment)
    except NeedsValueError:
        return samples
    solution = satisfy(negation(body) if quantifier.every else body, oracle)
    if not isinstance(solution, dict):
        return samples
    sizes = partial(shape, environment=environment)
    return [numeric_value("witness", type_, sizes, lambda u: solution.get(u, 0)), *samples]
