"""The maximum or minimum of a function of a vector, under constraints.

    p = max {f(x) : c(x)}      gives   c(v) → f(v) ≤ p for each vector v,  and  ∃ x, c(x) ∧ p = f(x)

Each point brings in the constraints and the objective, which would crowd out the many steps that
are not about `p`. So the less a step has to do with `p`, the later it hears of them.
"""

from collections.abc import Iterator

from leanside.notation.optima import Optimum, optimum
from leanside.notation.shapes import arguments
from leanside.proof.goals import Effort
from leanside.proof.terms import App, Term, for_all, free_variables, implies
from leanside.prove.facts import Fact
from leanside.prove.index import literals
from leanside.prove.linalg.rewriting import call, stated
from leanside.prove.linalg.shapes import mentions
from leanside.prove.logic import unfolded
from leanside.prove.shorthand import has_op, le
from leanside.prove.theory import Search, keep_folded, rule

_OPTIMA = ("is_greatest", "is_least")
_MAX_POINTS = 6

keep_folded(*_OPTIMA, asserted=True)


@rule(*_OPTIMA, asserted=True, generations=8, ages=False)
def _when_claimed(atom: App, search: Search) -> Iterator[Fact]:
    if (problem := optimum(atom)) is None:
        yield unfolded(atom)
    elif has_op(search.claim, "exists") or mentions(search.claim, *free_variables(problem.value)):
        yield from _at_points(atom, problem, search)


@rule(*_OPTIMA, asserted=True, effort=Effort.ROUTINE, generations=8, ages=False)
def _when_spoken_of(atom: App, search: Search) -> Iterator[Fact]:
    if (problem := optimum(atom)) and _is_spoken_of(atom, search):
        yield from _at_points(atom, problem, search)


@rule(*_OPTIMA, asserted=True, effort=Effort.INVENTIVE, generations=8, ages=False)
def _as_a_set(atom: App, search: Search) -> Iterator[Fact]:
    if _is_spoken_of(atom, search):
        yield unfolded(atom)


def _is_spoken_of(atom: App, search: Search) -> bool:
    letters = free_variables(atom.args[1])
    others = (line for line in (search.claim, *search.hypotheses) if line != atom)
    return not letters or any(mentions(line, *letters) for line in others)


def _at_points(atom: App, problem: Optimum, search: Search) -> Iterator[Fact]:
    yield from _bounded(atom, problem, search.claim)
    yield stated(problem.attained, call("given0.1"), atom, work=1)
    points = [point for point in search.terms(problem.point.type) if not search.generation(point)]
    for point in [p for p in points if not has_op(p, "matmul", "sum")][:_MAX_POINTS]:
        reached = problem.at(point)
        sides = (reached, problem.value) if atom.op == "is_greatest" else (problem.value, reached)
        proof = call("given0.2", reached, call("Exists.intro", point, "given1"))
        yield stated(le(*sides), proof, atom, problem.reaching(point), work=1)


def _bounded(atom: App, problem: Optimum, claim: Term) -> Iterator[Fact]:
    """A bound on the objective at every feasible point is a bound on the optimum."""
    order = 1 if atom.op == "is_greatest" else -1
    for comparison, _ in literals(claim):
        match arguments(comparison, "le", "eq")[::order]:
            case (value, limit) if value == problem.value and not mentions(limit, problem.point):
                within = le(*(problem.objective, limit)[::order])
                everywhere = for_all([problem.point], implies([problem.constraints], within))
                found = "match given0.1 with | ⟨x, found⟩ => by settle [found, given1 x]"
                yield stated(le(*(value, limit)[::order]), call(found), atom, everywhere, work=1)
