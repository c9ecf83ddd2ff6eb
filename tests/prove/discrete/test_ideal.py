"""Division modulo equations, apart from the search."""

import pytest

from leanside.proof.terms import INT, Var
from leanside.prove.discrete.ideal import Ideal
from leanside.prove.polynomials import ONE, ZERO, poly

a, b, c, d, m, x, y = (poly(Var(name, INT)) for name in "abcdmxy")

MULTIPLES = {
    "transitivity": ([b - a * x, c - b * y], a, c),
    "product of congruences": ([a - b - m * x, c - d - m * y], m, a * c - b * d),
    "odd square": ([a - x * 2 - 1], ONE * 4, a**2 - 1),
    "common factor in an equation": ([a**2 * 4 - b**2 * 2], ONE * 2, b**2),
    "coprime coefficients": ([a * 2 - m * x, a * 3 - m * y], m, a),
    "Bézout": ([a * x + b * y - 1, b * c - a * d], a, c),
    "compound modulus": ([c - (a - b) * x], a - b, a * c + a**3 - b**3),
}


@pytest.mark.parametrize(("equations", "modulus", "value"), MULTIPLES.values(), ids=MULTIPLES)
def test_the_certificate_adds_up(equations, modulus, value):
    division = Ideal(equations, modulus).divide(value)
    combination = sum((equations[n] * each for n, each in division.cofactors.items()), ZERO)
    assert not division.remainder
    assert division.quotient.is_integral
    assert modulus * division.quotient + combination == value


def test_no_quotient_is_found_by_halving():
    assert Ideal([a * 2 - m * x], m).divide(a).remainder


def test_a_linear_ideal_reads_witnesses_off_but_does_not_compute_them():
    assert Ideal([c - b * y, b * y - a * x * y], a, linear=True).divide(c).quotient == x * y
    assert Ideal([c - b * y, b - a * x], a, linear=True).divide(c).remainder


def test_what_divides_n_and_n_plus_two_divides_two():
    assert Ideal([a - m * x, a + 2 - m * y], m).least_number == 2
