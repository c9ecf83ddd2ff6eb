"""Multiples of equations, which carry substitution into products."""

from collections.abc import Iterable, Iterator

from leanside.proof.goals import Effort
from leanside.proof.terms import INT, REAL, Term, Type, implies
from leanside.prove.facts import Fact, fact
from leanside.prove.ideal import Ideal, Multipliers
from leanside.prove.polynomials import Poly, poly
from leanside.prove.shorthand import eq, has_op, mul, ne
from leanside.prove.theory import Search, survey

_MAX_TERMS = 120


@survey("eq")
def _reduce(search: Search) -> Iterator[Fact]:
    """Equate each polynomial with its normal form, where the open case has them differ."""
    for type_ in (REAL, INT):
        forms = [each.form for each in search.case.constraints if each.type is type_]
        forms += [poly(term) for term in search.arguments() if term.type is type_]
        # An equation that holds in the open case may still hide a product that can be rewritten.
        equations = [
            c.form for c in search.case.constraints if c.relation == "=" and c.type is type_
        ]
        forms += [Poly({m: 1}) for form in equations for m in form.terms if len(m) > 1]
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


@survey("mul", "pow", effort=Effort.ROUTINE)
def _cancel(search: Search) -> Iterator[Fact]:
    """From `c·a = c·b` to `a = b`, as an equation that other rules can take up."""
    for each in search.case.constraints:
        if each.relation == "=" and each.form.degree > 1 and len(each.form.terms) > 1:
            for atom in each.form.atoms:
                if all(atom in m for m in each.form.terms) and search.once(
                    "cancel", each.form, atom
                ):
                    rest = each.form.cofactor(atom).term(each.type)
                    premises = [ne(atom.term, 0), eq(mul(atom.term, rest), 0)]
                    yield fact(implies(premises, eq(rest, 0)), "LeanSide.cancel_factor", work=1)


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
            unwritten = type_ is INT and _finds_witness(term, search)
            effort = Effort.ROUTINE if unwritten else Effort.IMMEDIATE
            proof = "LeanSide.multiple_eq_zero"
            yield fact(statement, proof, effort=effort, work=int(unwritten), quiet=True)


def _finds_witness(zero: Term, search: Search) -> bool:
    """Whether multiplying this out does the computation that a proof of parity is meant to show."""
    about_multiples = has_op(search.claim, "even", "odd", "divides", "congruent")
    return about_multiples or not search.is_named(zero)
