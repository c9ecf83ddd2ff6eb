"""Factorials and binomial coefficients."""

import math
from collections.abc import Iterator
from itertools import permutations

from leanside.proof.goals import Effort
from leanside.proof.terms import INT, App, Term, disjunction, implies
from leanside.prove.discrete.integers import (
    computed,
    divides,
    divisors_in_play,
    known_value,
    literal,
    operation,
)
from leanside.prove.facts import Fact, fact
from leanside.prove.polynomials import key, poly
from leanside.prove.shorthand import add, eq, le, lt, mul, sub
from leanside.prove.theory import Search, rule, survey

_MAX_FACTORIAL = 200  # that is evaluated
_MAX_PASCAL_ROW = 8  # beyond it the recursion is slow, and the factorial formula takes over
_MAX_PEELED = 4


def _factorial(n: Term | int) -> App:
    return operation("factorial", n)


def _choose(n: Term | int, k: Term | int) -> App:
    return operation("choose", n, k)


@survey("factorial")
def _factorial_values(search: Search) -> Iterator[Fact]:
    for atom in search.atoms("factorial"):
        n = known_value(atom.args[0], search)
        if n is not None and 0 <= n <= _MAX_FACTORIAL and search.once("factorial", n):
            yield computed(eq(_factorial(n), math.factorial(n)))


@rule("factorial")
def _positive(atom: App, _: Search) -> Iterator[Fact]:
    yield fact(lt(0, atom), "Int.factorial_pos _")


@survey("factorial")
def _recurrence(search: Search) -> Iterator[Fact]:
    """Peel factors off a factorial until it meets a smaller one."""
    for low, high in _symbolic_pairs(search):
        gap = known_value(sub(high, low), search) or 0
        for step in range(gap if gap <= _MAX_PEELED else 0):
            n = (poly(low) + step).term(INT)
            if search.once("peel", key(n)):
                peeled = eq(_factorial(add(n, 1)), mul(add(n, 1), _factorial(n)))
                yield fact(implies([le(0, n)], peeled), "Int.factorial_add_one", work=1)


def _symbolic_pairs(search: Search) -> Iterator[tuple[Term, ...]]:
    arguments = [atom.args[0] for atom in search.atoms("factorial")]
    return (pair for pair in permutations(arguments, 2) if literal(pair[1]) is None)


@survey("factorial", effort=Effort.ROUTINE)
def _growth(search: Search) -> Iterator[Fact]:
    for low, high in _symbolic_pairs(search):
        if search.once("growth", key(low), key(high)) and search.holds(le(low, high)):
            ordered, ends = [le(0, low), le(low, high)], (_factorial(low), _factorial(high))
            yield fact(implies(ordered, le(*ends)), "Int.factorial_le", theorem="Int.factorial_le")
            if search.atoms("divides"):
                name = "Int.factorial_dvd_factorial"
                yield fact(implies(ordered, divides(*ends)), name, theorem=name)


@rule("factorial", effort=Effort.ROUTINE, generations=2)
def _divisors(atom: App, search: Search) -> Iterator[Fact]:
    (n,) = atom.args
    if literal(n) is None:
        yield fact(le(n, atom), "Int.self_le_factorial _", theorem="Int.self_le_factorial")
        for d in divisors_in_play(search):
            statement = implies([lt(0, d), le(d, n)], divides(d, atom))
            yield fact(statement, "Int.dvd_factorial", theorem="Int.dvd_factorial")


@rule("choose")
def _binomial_value(atom: App, search: Search) -> Iterator[Fact]:
    """By the formula with factorials, which many courses take as the definition, or at the edge."""
    n, k = atom.args
    row, place = known_value(n, search), known_value(k, search)
    if row is not None and place is not None and 0 <= row <= _MAX_PASCAL_ROW:
        yield computed(eq(_choose(row, place), math.comb(row, place) if place >= 0 else 0))
        return
    natural = [le(0, n)]
    outside = disjunction([lt(k, 0), lt(n, k)])
    yield fact(implies([*natural, outside], eq(atom, 0)), "Int.choose_eq_zero")
    yield fact(implies([le(0, k), le(k, n)], lt(0, atom)), "Int.choose_pos")
    if place == 0:
        yield fact(implies(natural, eq(_choose(n, 0), 1)), "Int.choose_zero_right")
    elif place == 1:
        yield fact(implies(natural, eq(_choose(n, 1), n)), "Int.choose_one_right")
    elif place == 2:
        pairs = eq(mul(2, _choose(n, 2)), mul(n, sub(n, 1)))
        yield fact(implies(natural, pairs), "Int.two_mul_choose_two", work=1)
    elif known_value(sub(n, k), search) == 0:
        yield fact(implies(natural, eq(_choose(n, n), 1)), "Int.choose_self")
    if search.atoms("factorial") or (row is not None and place is not None):
        yield _formula(n, k)


def _formula(n: Term, k: Term) -> Fact:
    product = mul(mul(_choose(n, k), _factorial(k)), _factorial(sub(n, k)))
    statement = implies([le(0, k), le(k, n)], eq(product, _factorial(n)))
    return fact(statement, "Int.choose_mul_factorial_mul_factorial", work=1)


@rule("choose", effort=Effort.ROUTINE, generations=1)
def _identities(atom: App, _: Search) -> Iterator[Fact]:
    n, k = atom.args
    above = (poly(n) - 1).term(INT)
    pascal = eq(_choose(add(above, 1), k), add(_choose(above, sub(k, 1)), _choose(above, k)))
    proof = "fun h => Int.choose_add_one h _"
    yield fact(implies([le(0, above)], pascal), proof, theorem="Int.choose_add_one")
    mirrored = implies([le(0, k), le(k, n)], eq(_choose(n, sub(n, k)), atom))
    yield fact(mirrored, "Int.choose_symm", theorem="Int.choose_symm")


@rule("choose", effort=Effort.INVENTIVE, generations=1)
def _by_formula(atom: App, _: Search) -> Iterator[Fact]:
    yield _formula(*atom.args)
