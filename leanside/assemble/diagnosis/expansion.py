"""Finds the terms in which the two sides of a miscalculated equation disagree.

(2k + 1)² = 4k² + 2k + 1   ->   the term in k
"""

from collections.abc import Iterator, Sequence

from leanside.notation.shapes import arguments, is_app, is_atom, mentions
from leanside.proof.terms import Term, Var, free_variables, substitute
from leanside.prove.polynomials import Poly, TooLargeError, poly
from leanside.prove.shorthand import is_number

MOST_TERMS = 3  # with more, the step is hardly a slip in multiplying out


def disagreeing_terms(claim: Term, known: Sequence[Term]) -> tuple[Term, ...]:
    """The monomials, if the claim is meant as an identity once `known` values are put in."""
    sides = arguments(claim, "eq")
    if not (sides and is_number(sides[0])):
        return ()
    try:
        for equation, others in _substitutions(claim, [t for t in known if is_app(t, "eq")]):
            left, right = map(poly, arguments(equation, "eq"))
            letters = set(free_variables(equation))
            constrained = any(letters.issuperset(free_variables(other)) for other in others)
            if not constrained and _is_near_identity(left, right):
                monomials = sorted((left - right).terms, key=len, reverse=True)
                return tuple(Poly({each: 1}).term(sides[0].type) for each in monomials)
    except TooLargeError:
        pass
    return ()


def with_values(statement: Term, known: Sequence[Term]) -> Term:
    """The statement with each letter that a known equation gives, as n = 2k does, put in."""
    for equation in reversed(known):
        statement = substitute(statement, _value(equation))
    return statement


def _value(equation: Term) -> dict[Var, Term]:
    match arguments(equation, "eq"):
        case (Var() as letter, value) if not (mentions(value, [letter]) or isinstance(value, Var)):
            return {letter: value}
    return {}


def _substitutions(claim: Term, equations: list[Term]) -> Iterator[tuple[Term, list[Term]]]:
    """The claim with more and more letters put in, beside the equations that remain."""
    while True:
        equations = [each for each in equations if not _is_identity(each)]
        yield claim, equations
        values = map(_value, reversed(equations))
        value = next((value for value in values if mentions(claim, value)), None)
        if value is None:
            return
        claim, equations = substitute(claim, value), [substitute(e, value) for e in equations]


def _is_identity(equation: Term) -> bool:
    left, right = arguments(equation, "eq")
    return is_number(left) and poly(left) == poly(right)


def _is_near_identity(left: Poly, right: Poly) -> bool:
    difference = left - right
    plain = all(is_atom(atom.term) for atom in difference.atoms)
    alike = left.atoms == right.atoms and not left.terms.keys().isdisjoint(right.terms)
    return plain and alike and 0 < len(difference.terms) <= MOST_TERMS
