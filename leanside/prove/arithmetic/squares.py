"""Squares that nobody wrote down: by completing the square, and by guessing."""

from collections.abc import Iterator
from itertools import combinations

from leanside.proof.goals import Effort
from leanside.proof.terms import INT, REAL, Type
from leanside.prove.arithmetic.equations import links
from leanside.prove.facts import Fact, fact
from leanside.prove.polynomials import Monomial, Poly, graded, over, ratio, times
from leanside.prove.shorthand import le, power
from leanside.prove.theory import Search, survey

_MAX_BASES = 6


def square_facts(base: Poly, type_: Type, effort: Effort) -> Iterator[Fact]:
    statement = le(0, power(base.term(type_), 2))
    yield fact(statement, "LeanSide.square_nonneg", effort=effort, theorem="sq_nonneg", quiet=True)


def _half(monomial: Monomial) -> Monomial | None:
    return monomial[::2] if times(monomial[::2], monomial[::2]) == monomial else None


def completed_squares(form: Poly) -> list[Poly]:
    """Sums whose squares, with positive weights, make up as much of `form` as they can."""
    halves = {half for monomial in form.terms if (half := _half(monomial)) is not None} | {()}
    bases = []
    for half in sorted(halves, key=graded, reverse=True)[:_MAX_BASES]:
        weight = form.terms.get(times(half, half), 0)
        if not half or weight <= 0:
            continue
        base = Poly({half: 1})
        for monomial, c in form.terms.items():
            other = over(monomial, half)
            if other in halves and graded(other) < graded(half):
                base += Poly({other: ratio(c, 2 * weight)})
        form -= base * base * weight
        bases += [base.primitive()] if len(base.terms) > 1 else []
    return bases


@survey("mul", "pow", effort=Effort.INVENTIVE)
def _differences(search: Search) -> Iterator[Fact]:
    """`(a ± b)² ≥ 0`, for any two monomials whose squares occur."""
    for type_ in (REAL, INT):
        forms = [each.form for each in search.case.constraints if each.type is type_][:8]
        if all(form.degree <= 1 for form in forms):
            continue
        ideal = next(search.case.ideals(type_))
        monomials = (m for form in (*forms, *map(ideal.reduce, forms)) for m in form.terms)
        halves = dict.fromkeys(half for m in monomials if (half := _half(m)))
        for first, second in combinations([*list(halves)[:_MAX_BASES], ()], 2):
            for base in (Poly({first: 1, second: sign}) for sign in (-1, 1)):
                if search.once("square", base):
                    yield from square_facts(base, type_, Effort.INVENTIVE)
                    yield from links([base * base], ideal, type_, search)
