"""Greatest common divisors and least common multiples, by their defining properties."""

import math
from collections.abc import Iterator

from leanside.notation.notions import bound
from leanside.proof.goals import Effort
from leanside.proof.terms import INT, App, Term, conjunction, exists, implies, integer
from leanside.prove.discrete.integers import (
    computed,
    divides,
    divisors_in_play,
    factors,
    integer_equations,
    known_value,
    literal,
    operation,
)
from leanside.prove.facts import Fact, fact
from leanside.prove.polynomials import key
from leanside.prove.shorthand import absolute, add, eq, has_op, iff, le, mul
from leanside.prove.theory import Search, rule, survey


@rule("gcd", "lcm")
def _value(atom: App, search: Search) -> Iterator[Fact]:
    a, b = (known_value(arg, search) for arg in atom.args)
    if a is not None and b is not None:
        value = math.gcd(a, b) if atom.op == "gcd" else math.lcm(a, b)
        yield computed(eq(operation(atom.op, a, b), value))


def _is_symbolic(atom: App) -> bool:
    return any(literal(arg) is None for arg in atom.args)


@rule("gcd")
def _common_divisor(atom: App, _: Search) -> Iterator[Fact]:
    a, b = atom.args
    if _is_symbolic(atom):
        yield fact(le(0, atom), "Int.igcd_nonneg _ _")
        yield fact(iff(eq(atom, 0), conjunction([eq(a, 0), eq(b, 0)])), "Int.igcd_eq_zero_iff")
        yield fact(divides(atom, a), "Int.igcd_dvd_left _ _", work=1)
        yield fact(divides(atom, b), "Int.igcd_dvd_right _ _", work=1)


@survey("gcd")
def _greatest(search: Search) -> Iterator[Fact]:
    for atom in filter(_is_symbolic, search.atoms("gcd")):
        for divisor in _candidates(search):
            if key(divisor) != key(atom) and search.once("greatest", key(atom), key(divisor)):
                common = [divides(divisor, arg) for arg in atom.args]
                yield fact(implies(common, divides(divisor, atom)), "Int.dvd_igcd", work=1)


def _candidates(search: Search) -> Iterator[Term]:
    """Possible common divisors: those spoken of, and the factors of the student's products."""
    yield from divisors_in_play(search)
    for equation in integer_equations(search):
        for side in equation.args if search.generation(equation) == 0 else ():
            if has_op(side, "mul"):
                yield from factors(side)
    if search.effort > Effort.IMMEDIATE:
        yield integer(2)


@rule("gcd", effort=Effort.ROUTINE, generations=3)
def _bezout(atom: App, search: Search) -> Iterator[Fact]:
    a, b = atom.args
    # Its witnesses make every later round slower, and fractions in lowest terms do without them.
    if search.atoms("cast") and search.effort is Effort.ROUTINE and not search.rules.cited:
        return
    x, y = bound("x", INT, atom), bound("y", INT, atom)
    combination = exists([x, y], eq(atom, add(mul(a, x), mul(b, y))))
    yield fact(combination, "Int.exists_bezout _ _", theorem="Int.exists_bezout")


@rule("lcm")
def _common_multiple(atom: App, _: Search) -> Iterator[Fact]:
    a, b = atom.args
    if _is_symbolic(atom):
        yield fact(le(0, atom), "Int.ilcm_nonneg _ _")
        yield fact(divides(a, atom), "Int.dvd_ilcm_left _ _", work=1)
        yield fact(divides(b, atom), "Int.dvd_ilcm_right _ _", work=1)


@survey("lcm")
def _least(search: Search) -> Iterator[Fact]:
    for atom in filter(_is_symbolic, search.atoms("lcm")):
        multiples = [each.args[1] for each in search.atoms("divides")]
        for multiple in multiples:
            if key(multiple) != key(atom) and search.once("lcm", key(atom), key(multiple)):
                common = [divides(arg, multiple) for arg in atom.args]
                yield fact(implies(common, divides(atom, multiple)), "Int.ilcm_dvd", work=1)


@rule("lcm", effort=Effort.ROUTINE)
def _product(atom: App, _: Search) -> Iterator[Fact]:
    statement = eq(mul(operation("gcd", *atom.args), atom), absolute(mul(*atom.args)))
    yield fact(statement, "Int.igcd_mul_ilcm _ _", theorem="Int.igcd_mul_ilcm")
