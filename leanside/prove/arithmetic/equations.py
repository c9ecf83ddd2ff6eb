"""Multiples of equations, which carry substitution into products."""

from collections.abc import Iterable, Iterator

from leanside.proof.terms import INT, REAL, Type, implies
from leanside.prove.facts import Fact, fact
from leanside.prove.ideal import Ideal, Multipliers
from leanside.prove.polynomials import Poly, poly
from leanside.prove.shorthand import eq, mul
from leanside.prove.theory import Search, survey

_MAX_TERMS = 120


@survey("eq")
def _reduce(search: Search) -> Iterator[Fact]:
    """Equate each polynomial with its normal form, where the open case has them differ."""
    for type_ in (REAL, INT):
        forms = [each.form for each in search.case.constraints if each.type is type_]
        forms += [poly(term) for term in search.arguments() if term.type is type_]
        if all(form.degree <= 1 for form in forms):
            continue
        for ideal in search.case.ideals(type_):
            facts = list(links(dict.fromkeys(forms), ideal, type_, search))
            for row in ideal.consequences:
                if not search.case.knows(row.zero) or search.case.value(row.zero):
                    facts += _multiples(row.multipliers, ideal, type_, search)
            if facts:
                yield from facts
                break


def links(forms: Iterable[Poly], ideal: Ideal, type_: Type, search: Search) -> Iterator[Fact]:
    """The facts from which it follows linearly that each of `forms` equals its normal form."""
    for form in forms:
        difference = form - ideal.reduce(form)
        if not search.case.knows(difference) or search.case.value(difference):
            yield from _multiples(ideal.multipliers(form), ideal, type_, search)


def _multiples(by: Multipliers, ideal: Ideal, type_: Type, search: Search) -> Iterator[Fact]:
    for position, multiplier in by.items():
        zero, factor = ideal.equations[position], (multiplier - multiplier.constant).primitive()
        if not factor or len(factor.terms) > _MAX_TERMS:
            continue
        if search.once("multiple", zero, factor if factor.terms[factor.leading] > 0 else -factor):
            term = zero.term(type_)
            statement = implies([eq(term, 0)], eq(mul(factor.term(type_), term), 0))
            yield fact(statement, "LeanSide.multiple_eq_zero", quiet=True)
