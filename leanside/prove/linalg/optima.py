"""The maximum or minimum of a function of a vector, under constraints.

p = max {f(x) : c(x)}      gives   c(v) → f(v) ≤ p for each vector v,  and  ∃ x, c(x) ∧ p = f(x)
"""

from collections.abc import Iterator

from leanside.proof.terms import App, Lambda, Term, Var, conjuncts, instantiate, substitute
from leanside.prove.facts import Fact
from leanside.prove.linalg.rewriting import call, stated
from leanside.prove.linalg.shapes import is_matrix, mentions
from leanside.prove.shorthand import has_op, le
from leanside.prove.theory import Search, rule

_MAX_POINTS = 6


@rule("is_greatest", "is_least", asserted=True, generations=1, ages=False)
def _optimum(atom: App, search: Search) -> Iterator[Fact]:
    values, best = atom.args
    match values:
        case App("set_of", (Lambda(value, App("exists", (Lambda(x, body),))) as member,)):
            if not is_matrix(x) or (objective := _objective(value, body)) is None:
                return
            yield stated(instantiate(member, best), call("given0.1"), atom, work=1)
            points = [point for point in search.terms(x.type) if not search.generation(point)]
            for point in [p for p in points if not has_op(p, "matmul")][:_MAX_POINTS]:
                reached = substitute(objective, {x: point})
                feasible = substitute(body, {x: point, value: reached})
                sides = (reached, best) if atom.op == "is_greatest" else (best, reached)
                proof = call("given0.2", reached, call("Exists.intro", point, "given1"))
                yield stated(le(*sides), proof, atom, feasible, work=1)


def _objective(value: Var, description: Term) -> Term | None:
    for part in conjuncts(description):
        match part:
            case App("eq", (left, right)) if left == value and not mentions(right, value):
                return right
    return None
