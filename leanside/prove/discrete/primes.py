"""Primes: numerals by trial division, their few divisors, and Euclid's lemma."""

import math
from collections.abc import Iterator

from leanside.notation.notions import bound
from leanside.proof.goals import Effort
from leanside.proof.terms import (
    INT,
    App,
    Term,
    conjunction,
    disjunction,
    exists,
    implies,
    integer,
    prop,
)
from leanside.prove.discrete.integers import (
    divides,
    divisors_in_play,
    factors,
    integer_equations,
    known_value,
    literal,
)
from leanside.prove.facts import Fact, fact
from leanside.prove.logic import folded
from leanside.prove.polynomials import Poly, key, poly
from leanside.prove.shorthand import add, eq, has_op, le, lt, mul, neg, not_
from leanside.prove.theory import Search, keep_folded, rule, survey

_MAX_TRIAL = 3000  # the largest divisor tried
_MAX_PRODUCTS = 6
_SMALL = 30  # a prime known to be below this is one of a list

keep_folded("prime", asserted=True)
keep_folded("prime", asserted=False)


def _prime(term: Term) -> App:
    return prop("prime", term)


def _smallest_factor(number: int) -> int | None:
    limit = min(math.isqrt(max(number, 0)), _MAX_TRIAL)
    return next((d for d in range(2, limit + 1) if number % d == 0), None)


def _is_prime(number: int) -> bool:
    return 2 <= number < _MAX_TRIAL**2 and _smallest_factor(number) is None


def _decided(number: int) -> Iterator[Fact]:
    statement = _prime(integer(number))
    if _is_prime(number):
        yield fact(
            statement, "Int.prime_of_trial {} (by decide +kernel)", str(math.isqrt(number) + 1)
        )
    elif factor := _smallest_factor(number):
        proof = "fun h => absurd (h.2 {} (by decide) (by decide +kernel)) (by decide)"
        yield fact(not_(statement), proof, str(factor))
    elif number < 2:
        yield fact(not_(statement), "fun h => absurd h.1 (by decide)")


@rule("prime", asserted=True)
def _at_least_two(atom: App, _: Search) -> Iterator[Fact]:
    yield fact(implies([atom], le(2, atom.args[0])), "Int.Prime.two_le")


@rule("prime", asserted=False, generations=1)
def _by_definition(atom: App, search: Search) -> Iterator[Fact]:
    if literal(atom.args[0]) is None and search.asserted("forall", "exists"):
        yield folded(atom)


@survey("prime")
def _numerals(search: Search) -> Iterator[Fact]:
    for atom in search.atoms("prime"):
        number = known_value(atom.args[0], search)
        if number is not None and search.once("prime", number):
            yield from _decided(number)


@rule("prime", effort=Effort.ROUTINE, generations=2)
def _small(atom: App, search: Search) -> Iterator[Fact]:
    (p,) = atom.args
    if literal(p) is None and search.holds(lt(p, _SMALL)):
        for number in range(2, _SMALL):
            yield from _decided(number)


@survey("prime")
def _trivial_divisors(search: Search) -> Iterator[Fact]:
    for atom in search.asserted("prime"):
        (p,) = atom.args
        for d in _candidates(p, search) if literal(p) is None else ():
            if key(d) != key(p) and search.once("trivial", key(p), key(d)):
                trivial = disjunction([eq(d, 1), eq(d, p), eq(d, neg(integer(1))), eq(d, neg(p))])
                yield fact(implies([atom, divides(d, p)], trivial), "Int.Prime.eq_of_dvd", work=1)


def _candidates(p: Term, search: Search) -> Iterator[Term]:
    """Possible divisors of p: those spoken of, and the factors of what it is written as."""
    for divisor in divisors_in_play(search):
        yield divisor
        number = literal(divisor) or 0
        yield from (integer(d) for d in range(2, min(number, _SMALL)) if number % d == 0)
    yield from factors(p)
    for equation in integer_equations(search):
        for side in equation.args if search.generation(equation) == 0 else ():
            if has_op(side, "mul", "pow"):
                yield from factors(side)


@rule("prime", asserted=True, effort=Effort.ROUTINE, generations=1)
def _factored(atom: App, search: Search) -> Iterator[Fact]:
    (p,) = atom.args
    written = [product.args for product in search.atoms("mul") if product.type is INT]
    for a, b in [*written[:_MAX_PRODUCTS], *_linear_factors(poly(p))]:
        units = disjunction(eq(factor, unit) for factor in (a, b) for unit in (1, -1))
        yield fact(implies([atom, eq(p, mul(a, b))], units), "LeanSide.prime_factors", work=1)


def _linear_factors(form: Poly) -> Iterator[tuple[Term, Term]]:
    for atom in form.atoms if form.degree > 1 else ():
        for factor in (poly(atom.term) + shift for shift in range(-5, 6)):
            quotient, remainder = form.divided(factor)
            if not remainder:
                yield factor.term(INT), quotient.term(INT)


@rule("prime", asserted=False, effort=Effort.ROUTINE, generations=1)
def _composite(atom: App, _: Search) -> Iterator[Fact]:
    (n,) = atom.args
    if literal(n) is None:
        a, b = bound("a", INT, n), bound("b", INT, n)
        proper = conjunction([eq(n, mul(a, b)), lt(1, a), lt(a, n), lt(1, b), lt(b, n)])
        statement = implies([le(2, n), not_(atom)], exists([a, b], proper))
        yield fact(statement, "Int.exists_mul_of_not_prime", theorem="Int.exists_mul_of_not_prime")


@survey("divides", effort=Effort.ROUTINE)
def _euclid(search: Search) -> Iterator[Fact]:
    for atom in search.asserted("divides"):
        p, product = atom.args
        if not _may_be_prime(p, search) or not search.once("euclid", atom):
            continue
        match product:
            case App("mul", (a, b)):
                proof, some_factor = "dvd_mul", disjunction([divides(p, a), divides(p, b)])
            case App("pow" | "zpow" as op, (base, _)):
                proof = "dvd_of_dvd_pow" if op == "pow" else "dvd_of_dvd_ipow"
                some_factor = divides(p, base)
            case _:
                continue
        statement = implies([_prime(p), atom], some_factor)
        yield fact(statement, "fun p h => Int.Prime.{} p h", proof, theorem="Int.Prime.dvd_mul")


def _may_be_prime(p: Term, search: Search) -> bool:
    if (number := literal(p)) is not None:
        return number > 2 and _is_prime(number)  # 2 is left to the rules on parity
    return any(key(atom.args[0]) == key(p) for atom in search.asserted("prime"))


@survey("prime", effort=Effort.INVENTIVE)
def _invertible(search: Search) -> Iterator[Fact]:
    """Euclid's lemma for a product that is not written out: p cancels what it does not divide."""
    for atom in search.wanted("divides"):
        p, a = atom.args
        if literal(p) is None and _may_be_prime(p, search) and search.generation(atom) < 1:
            x, y = bound("x", INT, atom), bound("y", INT, atom)
            inverse = exists([x, y], eq(1, add(mul(p, x), mul(a, y))))
            statement = implies([_prime(p)], disjunction([atom, inverse]))
            proof = "fun h => h.dvd_or_exists_bezout _"
            yield fact(statement, proof, theorem="Int.Prime.dvd_mul")
