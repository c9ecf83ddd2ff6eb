"""Inequalities with a name. They are applied only to a step that cites or sets up for them."""

from collections.abc import Iterator
from itertools import combinations

from leanside.notation.notions import build
from leanside.notation.shapes import arguments, mentions
from leanside.proof.goals import Effort
from leanside.proof.terms import REAL, App, Lambda, Term, implies
from leanside.prove.arithmetic.casts import cast_laws
from leanside.prove.facts import Fact, fact
from leanside.prove.polynomials import Poly, poly
from leanside.prove.shorthand import add, cast, le, mul, number, power, root, sub
from leanside.prove.theory import Search, rule

_MAX_SUMMANDS = 4


@rule("lt", "le", effort=Effort.ROUTINE, generations=1)
def _means(atom: App, search: Search) -> Iterator[Fact]:
    if "am_gm" not in search.rules.cited or atom.args[0].type is not REAL:
        return
    for a, b in _pairs(atom, search):
        statement = implies([le(0, a), le(0, b)], le(mul(2, root(mul(a, b))), add(a, b)))
        yield fact(statement, "Real.two_mul_sqrt_le_add", theorem="Real.two_mul_sqrt_le_add")


def _pairs(comparison: App, search: Search) -> Iterator[tuple[Term, ...]]:
    """The factors under a root, and any two summands of a side."""
    for radical in list(search.atoms("sqrt")):
        inside = radical.args[0]
        if isinstance(inside, App) and inside.op == "mul" and not search.generation(radical):
            yield inside.args
    for side in comparison.args:
        terms = list(poly(side).primitive().terms.items())[:_MAX_SUMMANDS]
        yield from combinations((Poly({m: c}).term(REAL) for m, c in terms if c > 0), 2)


@rule("forall", asserted=True, effort=Effort.ROUTINE, generations=1)
def _discriminant(atom: App, search: Search) -> Iterator[Fact]:
    """A quadratic that is never negative has `b² ≤ 4ac`."""
    match atom.args[0]:
        case Lambda(t, App("le" | "lt" | "ge" | "gt" as op, (left, right))) if t.type is REAL:
            gap = poly(sub(right, left) if op[0] == "l" else sub(left, right))
            linear, c = gap.divided(poly(t))
            a, b = linear.divided(poly(t))
            p, q, r = (part.term(REAL) for part in (a, b / 2, c))
            is_wanted = any(m in poly(_gap(search.claim)).terms for m in (b * b).terms)
            if a and is_wanted and not mentions(add(add(p, q), r), [t]):
                proof = "fun h => sq_le_mul_of_quadratic_nonneg fun t => by settle [h t]"
                statement = implies([atom, le(0, p)], le(power(q, 2), mul(p, r)))
                yield fact(statement, proof, theorem="sq_le_mul_of_quadratic_nonneg")


def _gap(claim: Term) -> Term:
    sides = arguments(claim, "le", "lt", "ge", "gt")
    return sub(*sides) if sides else number(0, REAL)


@rule("zpow", effort=Effort.ROUTINE, generations=2)
def _bernoulli(atom: App, search: Search) -> Iterator[Fact]:
    base, n = atom.args
    if "bernoulli" in search.rules.cited:
        x = sub(base if base.type is REAL else cast(base), 1)
        bound = le(add(1, mul(cast(n), x)), build("zpow", add(1, x), n))
        statement = implies([le(-1, x), le(0, n)], bound)
        yield fact(statement, "one_add_mul_le_zpow", theorem="one_add_mul_le_zpow")
        if base.type is not REAL:
            yield from cast_laws(cast(atom))
