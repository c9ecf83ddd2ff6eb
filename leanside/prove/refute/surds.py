"""Exact real numbers: rationals, and sums of their square roots such as 1 + 2√3.

Every value has one representation, the simplest of `int`, `Fraction` and `Surd`, so `==` is
equality of real numbers. `LeanSide/Evaluate/Surd.lean` does the same arithmetic in Lean.
"""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import TypeAlias

Rational: TypeAlias = int | Fraction

# Square factors are sought up to this root, as in Lean's `Surd.ofRoot`.
_LARGEST_FACTOR = 200


class NoValueError(Exception):
    """An expression is undefined, as 1/0 is, or beyond exact arithmetic, as a nested root is."""


@dataclass(frozen=True, slots=True)
class Surd:
    """An irrational sum of terms c√r, as pairs (r, c) with square-free r in rising order."""

    terms: tuple[tuple[int, Rational], ...]

    def __add__(self, other: Number) -> Number:
        if not isinstance(other, int | Fraction | Surd):
            return NotImplemented
        return _collect(self.terms + terms_of(other))

    def __mul__(self, other: Number) -> Number:
        if not isinstance(other, int | Fraction | Surd):
            return NotImplemented
        return _collect(
            (r * s // math.gcd(r, s) ** 2, c * d * math.gcd(r, s))
            for r, c in self.terms
            for s, d in terms_of(other)
        )

    __radd__ = __add__
    __rmul__ = __mul__

    def __neg__(self) -> Surd:
        return Surd(tuple((r, -c) for r, c in self.terms))

    def __sub__(self, other: Number) -> Number:
        return self + -other

    def __rsub__(self, other: Number) -> Number:
        return -self + other

    def __float__(self) -> float:
        return sum(float(c) * math.sqrt(r) for r, c in self.terms)


Number: TypeAlias = int | Fraction | Surd


def terms_of(number: Number) -> tuple[tuple[int, Rational], ...]:
    """The pairs (r, c) for which `number` is the sum of c√r."""
    return number.terms if isinstance(number, Surd) else ((1, number),)


def simplest(number: Rational) -> Rational:
    return number.numerator if number.denominator == 1 else number


def _collect(terms: Iterable[tuple[int, Rational]]) -> Number:
    total: dict[int, Rational] = {}
    for radicand, coefficient in terms:
        total[radicand] = total.get(radicand, 0) + coefficient
    kept = tuple((r, simplest(c)) for r, c in sorted(total.items()) if c)
    if any(radicand > 1 for radicand, _ in kept):
        return Surd(kept)
    return kept[0][1] if kept else 0


def _bounds(number: Surd) -> tuple[Fraction, Fraction]:
    """Rationals on either side of `number`."""
    scale = 1 << 24
    low = high = Fraction(0)
    for radicand, coefficient in number.terms:
        root = math.isqrt(radicand * scale**2)
        ends = coefficient * root, coefficient * (root + (radicand > 1))
        low, high = low + min(ends), high + max(ends)
    return low / scale, high / scale


def sign(number: Number) -> int:
    if not isinstance(number, Surd):
        return (number.numerator > 0) - (number.numerator < 0)
    low, high = _bounds(number)
    if low <= 0 <= high:
        raise NoValueError
    return sign(low)


def floor(number: Number) -> int:
    if not isinstance(number, Surd):
        return math.floor(number)
    low, high = map(math.floor, _bounds(number))
    if low != high:
        raise NoValueError
    return low


def inverse(number: Number) -> Number:
    if not isinstance(number, Surd):
        if not number:
            raise NoValueError
        return simplest(1 / Fraction(number))
    if len(number.terms) > 2:
        raise NoValueError
    first, *rest = number.terms
    conjugate = _collect([first, *((r, -c) for r, c in rest)])
    norm = number * conjugate
    if isinstance(norm, Surd):
        raise NoValueError
    return conjugate * inverse(norm)


def square_root(number: Number) -> Number:
    if isinstance(number, Surd) or number < 0:
        raise NoValueError
    radicand = number.numerator * number.denominator
    factor = math.isqrt(radicand)
    if factor**2 == radicand:
        return simplest(Fraction(factor, number.denominator))
    if factor > _LARGEST_FACTOR:
        raise NoValueError
    while radicand % factor**2:
        factor -= 1
    return _collect([(radicand // factor**2, Fraction(factor, number.denominator))])


def whole(number: Number) -> int | None:
    """`number` as an `int`, if it is one."""
    return None if isinstance(number, Surd) or number.denominator > 1 else number.numerator


def awkwardness(number: Number) -> float:
    """How hard `number` is to work with by hand: 1 is easiest, then 0, -1, 2, and so on."""
    if not number:
        return 1.2
    return sum(
        abs(c.numerator) + 2 * (c.denominator - 1) + (c < 0) / 2 + (4 + r) * (r > 1)
        for r, c in terms_of(number)
    )
