"""Formulas for whole sums and products, checked by the change that each term makes to them.

    wanted:  2 ∑(i=1..n) i − n = n²        proved apart:  i = g(i + 1) − g(i),  g(i) = i(i − 1)/2

This is induction in all but name, so it counts as inventive, and a problem may forbid it.
"""

from collections.abc import Iterator

from leanside.notation.notions import bound
from leanside.proof.goals import Effort
from leanside.proof.terms import INT, REAL, App, Lambda, Term, free_variables, implies, substitute
from leanside.prove.facts import Fact, fact
from leanside.prove.linalg.shapes import at, each, mentions, offset, total
from leanside.prove.linalg.surroundings import normal_form, unknowns
from leanside.prove.polynomials import Poly, poly
from leanside.prove.shorthand import add, div, eq, has_op, le, mul, sub
from leanside.prove.theory import Search, method


@method("eq", effort=Effort.INVENTIVE)
def _closed_form(claim: App, search: Search) -> Fact | None:
    if claim.args[0].type is not REAL:
        return None
    gap = sub(*claim.args)
    for form in dict.fromkeys([poly(gap), poly(normal_form(gap).result)]):
        for ranged, formula in _solved(form):
            if proof := _by_differences(ranged, formula, search):
                return proof
    return None


@method("eq", effort=Effort.ROUTINE)
def _cited_form(claim: App, search: Search) -> Fact | None:
    return _closed_form(claim, search) if "geometric_sum" in search.rules.cited else None


def _solved(zero: Poly) -> Iterator[tuple[App, Term]]:
    """The one sum or product in an equation, and what the equation says that it is."""
    match [atom for atom in zero.atoms if has_op(atom.term, "sum", "prod")]:
        case [atom] if isinstance(ranged := atom.term, App):
            slope, rest = zero.divided(poly(ranged))
            if atom in slope.atoms or unknowns(rest.term(REAL)):
                return
            if not slope.degree:
                yield ranged, (-rest / slope.constant).term(REAL)
                return
            (low, high, function), factor = ranged.args, slope.term(REAL)
            if ranged.op == "sum":
                # The factor may be 0, as in (x − 1) ∑ xⁱ = xⁿ − 1, so it goes inside the sum.
                index = bound("i", INT, ranged, factor)
                yield total(low, high, index, mul(factor, at(function, index))), (-rest).term(REAL)
            yield ranged, div((-rest).term(REAL), factor)


def _by_differences(ranged: App, formula: Term, search: Search) -> Fact | None:
    low, high, function = ranged.args
    ends = [var for var in free_variables(high) if not (poly(high) - poly(var)).degree]
    if len(ends) != 1 or mentions(function, *ends):
        return None
    index = bound("i", INT, ranged, formula)
    last = offset(index, -1 - int(poly(high).constant))
    before = Lambda(index, substitute(formula, {ends[0]: last}))
    now, after, term = before.body, at(before, add(index, 1)), at(function, index)
    start, end = at(before, low), at(before, add(high, 1))
    if ranged.op == "sum":
        name, change = "sum_closed_form", eq(term, sub(after, now))
        result = eq(ranged, sub(end, start))
    else:
        name, change = "prod_telescope", eq(mul(term, now), after)
        result = eq(mul(ranged, start), end)
    proof = search.prove(each(low, high, index, change), Effort.ROUTINE)
    statement, template = (
        implies([le(low, add(high, 1))], result),
        f"fun h => {name} (g := {{}}) h {{}}",
    )
    return proof and fact(statement, template, before, proof, theorem=name)
