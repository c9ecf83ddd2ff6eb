"""Sequences whose terms are in order, such as eigenvalues that are listed from the largest.

    λ₀ > λ₁ > ⋯ > λₙ₋₁      gives   ∀ i ≥ 1, λᵢ ≤ λ₁

As a law about one index, that bounds a weighted sum term by term: `∑ λᵢcᵢ² ≤ λ₁ ∑ cᵢ²`.
"""

from collections.abc import Iterator
from itertools import permutations, product

from leanside.notation.notions import bound
from leanside.proof.goals import Effort
from leanside.proof.terms import (
    INT,
    REAL,
    App,
    Lambda,
    Term,
    Var,
    conjunction,
    conjuncts,
    for_all,
    implies,
    prop,
    substitute,
)
from leanside.prove.facts import Fact
from leanside.prove.index import literals
from leanside.prove.linalg.laws import applications
from leanside.prove.linalg.patterns import Law, laws_in, product_matches
from leanside.prove.linalg.rewriting import call, for_each, omega, stated
from leanside.prove.linalg.shapes import at, is_sum, mentions, range_of
from leanside.prove.linalg.surroundings import normal_form
from leanside.prove.polynomials import key, poly
from leanside.prove.shorthand import add, eq, has_op, le, lt, sub
from leanside.prove.theory import Search, rule

_WEAKENED = {"lt": "le", "gt": "ge"}


@rule("forall", asserted=True, generations=2, ages=False)
def _extreme_terms(atom: App, search: Search) -> Iterator[Fact]:
    """A term that the claim uses as a bound is one, for the terms on one side of it."""
    for law in filter(_compares_terms, laws_in(atom)):
        factors = list(_factors_compared(search.claim))
        for term, is_upper in factors:
            for values, _ in product_matches([law.right if is_upper else law.left], [term], {}):
                statement, proved = _bound(law, *next(iter(values.items())))
                yield proved
                yield from _inside_sums(statement, [each for each, _ in factors if is_sum(each)])


def _inside_sums(statement: Term, sums: list[Term]) -> Iterator[Fact]:
    for law, total in product(laws_in(statement), dict.fromkeys(sums)):
        for left, right, proof in applications(law, total):
            yield stated(le(left, right), proof, effort=Effort.ROUTINE, work=1)


def _compares_terms(law: Law) -> bool:
    """Whether it says `f(i) ≤ f(j)`."""
    if law.op != "le" or len(law.variables) != 2:
        return False
    return any(
        mentions(law.left, i) and substitute(law.left, {i: j}) == law.right
        for i, j in permutations(law.variables)
    )


def _factors_compared(claim: Term) -> Iterator[tuple[Term, bool]]:
    """The factors in an inequality, each with whether it stands on the larger side."""
    for atom, positive in literals(claim):
        if isinstance(atom, App) and has_op(atom, "le", "lt") and atom.args[0].type is REAL:
            gap = poly(normal_form(sub(atom.args[1], atom.args[0])).result)
            for monomial, c in gap.terms.items():
                yield from ((factor.term, (c > 0) == positive) for factor in monomial)


def _bound(law: Law, fixed: Var, place: Term) -> tuple[Term, Fact]:
    """The law with one index at `place`, and the other allowed to be there too."""
    i = bound("i", INT, law.source, place)
    values = {var: place if var == fixed else i for var in law.variables}
    guards = [
        App(_WEAKENED.get(guard.op, guard.op), guard.args, guard.type)
        if isinstance(guard, App) and mentions(general, fixed)
        else guard
        for guard, general in zip(law.guards(values), law.guards({}), strict=True)
        if mentions(guard, i)
    ]
    premises = [guard for guard in law.guards(values) if not mentions(guard, i)]
    sides = (substitute(side, values) for side in (law.left, law.right))
    claim = for_all([i], implies([conjunction(guards)], le(*sides)))
    apart = law.instance(values, omega(premises))
    proof = call("if same :", eq(i, place), "then by rw [same]; exact le_rfl else", apart)
    return claim, stated(claim, for_each(i, proof))


@rule("forall", asserted=True, effort=Effort.ROUTINE, generations=1)
def _monotone(atom: App, _: Search) -> Iterator[Fact]:
    """An order between neighbouring terms of a sequence holds between any two."""
    match atom.args[0]:
        case Lambda(i, App("implies", (guard, App("le" | "lt" | "ge" | "gt" as op, (now, later))))):
            if now.type is not REAL or not (ends := range_of(i, conjuncts(guard))):
                return
            low, high = ends
            turned = {"l": "g", "g": "l"}[op[0]] + op[1]
            for order, first, second in ((op, now, later), (turned, later, now)):
                if key(substitute(first, {i: add(i, 1)})) == key(second):
                    yield _chain(atom, order, Lambda(i, first), low, add(high, 1))


def _chain(neighbours: App, op: str, terms: Lambda, low: Term, high: Term) -> Fact:
    i, j = bound("i", INT, neighbours), bound("j", INT, neighbours)
    order = conjunction([le(low, i), lt(i, j), le(j, high)])
    claim = for_all([i, j], implies([order], prop(op, at(terms, i), at(terms, j))))
    sign = {"le": "≤", "lt": "<", "ge": "≥", "gt": ">"}[op]
    step = "(fun k _ => by settle [given0 k (by omega)])"
    proof = call(f"chain (· {sign} ·) (fun _ _ _ p q => by settle [p, q])", terms, low, high, step)
    return stated(claim, proof, neighbours, work=1)
