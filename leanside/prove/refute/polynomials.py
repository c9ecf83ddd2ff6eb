"""Scalars that may hold unknowns, so that a hypothesis can be solved instead of guessed at.

A `Scalar` is a number or a `Polynomial` in atoms. An atom is an `Unknown`, or an operation that is
not polynomial, such as a root, waiting for the unknowns in its arguments.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Mapping
from typing import TypeAlias

from leanside.prove.refute import surds
from leanside.prove.refute.surds import NoValueError, Number

_MOST_TERMS = 400
_MOST_BITS = 256
_LARGEST_EXPONENT = 64
_LARGEST_PRIME = 10**6


class Unknown(str):
    """A scalar still to be chosen. Atoms are their own names, to hash and sort quickly."""

    integer: bool

    def __new__(cls, name: str, *, integer: bool) -> Unknown:
        unknown = super().__new__(cls, name)
        unknown.integer = integer
        return unknown


class Pending(str):
    """One of `OPERATIONS`, applied to arguments that are not all known."""

    operation: str
    arguments: tuple[Scalar, ...]

    def __new__(cls, operation: str, arguments: tuple[Scalar, ...]) -> Pending:
        pending = super().__new__(cls, f"{operation}{arguments}")
        pending.operation, pending.arguments = operation, arguments
        return pending


Atom: TypeAlias = Unknown | Pending
Monomial: TypeAlias = tuple[Atom, ...]


class NeedsValueError(NoValueError):
    """Evaluation cannot go on until these unknowns are chosen, as for the bound of a sum."""

    def __init__(self, unknowns: Iterable[Unknown]) -> None:
        self.unknowns = tuple(unknowns)


class Polynomial:
    """A sum of monomials, not all constant. A monomial lists its atoms in order, with repeats."""

    __slots__ = ("_unknowns", "terms")

    def __init__(self, terms: dict[Monomial, Number]) -> None:
        self.terms = terms
        self._unknowns: dict[Unknown, None] | None = None

    @property
    def unknowns(self) -> dict[Unknown, None]:
        """An ordered set, because iterating over a `set` of strings differs from run to run."""
        if self._unknowns is None:
            self._unknowns = {}
            for monomial in self.terms:
                for atom in monomial:
                    if isinstance(atom, Unknown):
                        self._unknowns[atom] = None
                    else:
                        self._unknowns.update(unknowns_in(atom.arguments))
        return self._unknowns

    def __add__(self, other: Scalar) -> Scalar:
        return total((self, other))

    def __mul__(self, other: Scalar) -> Scalar:
        factors = terms_of(other)
        if len(self.terms) * len(factors) > _MOST_TERMS:
            raise NeedsValueError(unknowns_in((self, other)))
        product: dict[Monomial, Number] = {}
        for left, c in self.terms.items():
            for right, d in factors.items():
                monomial = tuple(sorted(left + right))
                product[monomial] = product.get(monomial, 0) + c * d
        return _scalar(product)

    __radd__ = __add__
    __rmul__ = __mul__

    def __neg__(self) -> Polynomial:
        return Polynomial({monomial: -c for monomial, c in self.terms.items()})

    def __sub__(self, other: Scalar) -> Scalar:
        return self + -other

    def __rsub__(self, other: Scalar) -> Scalar:
        return -self + other

    def __repr__(self) -> str:
        return " + ".join(f"{self.terms[m]} {' '.join(m)}" for m in sorted(self.terms))


Scalar: TypeAlias = Number | Polynomial


def _scalar(terms: dict[Monomial, Number]) -> Scalar:
    kept = {monomial: c for monomial, c in terms.items() if c}
    return Polynomial(kept) if any(kept) else kept.get((), 0)


def of_atom(atom: Atom) -> Polynomial:
    return Polynomial({(atom,): 1})


def terms_of(scalar: Scalar) -> Mapping[Monomial, Number]:
    return scalar.terms if isinstance(scalar, Polynomial) else {(): scalar}


def unknowns_in(scalars: Iterable[Scalar]) -> dict[Unknown, None]:
    return {u: None for s in scalars if isinstance(s, Polynomial) for u in s.unknowns}


def known(scalar: Scalar) -> Number:
    if isinstance(scalar, Polynomial):
        raise NeedsValueError(scalar.unknowns)
    return scalar


def total(scalars: Iterable[Scalar]) -> Scalar:
    constant: Number = 0
    terms: dict[Monomial, Number] = {}
    for scalar in scalars:
        if isinstance(scalar, Polynomial):
            for monomial, c in scalar.terms.items():
                terms[monomial] = terms.get(monomial, 0) + c
        else:
            constant += scalar
    return _scalar({**terms, (): terms.get((), 0) + constant}) if terms else constant


def lone_atom(scalar: Scalar) -> Atom | None:
    """The atom that is all of `scalar`, if there is one."""
    match list(terms_of(scalar).items()):
        case [((atom,), 1)]:
            return atom
    return None


def power(base: Scalar, exponent: int) -> Scalar:
    if exponent < 0:
        return apply("inverse", power(base, -exponent))
    if exponent > _LARGEST_EXPONENT or (isinstance(base, int) and base.bit_length() > _MOST_BITS):
        raise NoValueError
    atom = lone_atom(base)
    if isinstance(atom, Pending) and exponent % 2 == 0 and atom.operation in ("sqrt", "abs"):
        return power(atom.arguments[0], exponent // 2 if atom.operation == "sqrt" else exponent)
    result: Scalar = 1
    for _ in range(exponent):
        result = result * base
    return result


def _divide(dividend: Number, divisor: Number) -> int:
    """The Euclidean quotient, which leaves a remainder that is never negative."""
    return surds.sign(divisor) * surds.floor(dividend * surds.inverse(_absolute(divisor)))


def _absolute(number: Number) -> Number:
    return -number if surds.sign(number) < 0 else number


def _is_prime(number: Number) -> bool:
    whole = surds.floor(number)
    if whole > _LARGEST_PRIME:
        raise NoValueError
    return whole >= 2 and all(whole % d for d in range(2, math.isqrt(whole) + 1))


# A property is an operation that gives 0 where it holds.
OPERATIONS: dict[str, Callable[..., Number]] = {
    "abs": _absolute,
    "floor": surds.floor,
    "gcd": lambda a, b: math.gcd(surds.floor(a), surds.floor(b)),
    "inverse": surds.inverse,
    "max": lambda a, b: b if surds.sign(b - a) > 0 else a,
    "prime": lambda a: int(not _is_prime(a)),
    "rational": lambda a: int(isinstance(a, surds.Surd)),
    "quotient": _divide,
    "sqrt": surds.square_root,
}


def apply(operation: str, *arguments: Scalar) -> Scalar:
    if any(isinstance(argument, Polynomial) for argument in arguments):
        return of_atom(Pending(operation, arguments))
    return OPERATIONS[operation](*arguments)


def _touches(scalars: Iterable[Scalar], values: Mapping[Unknown, Scalar]) -> bool:
    return not unknowns_in(scalars).keys().isdisjoint(values)


def substitute(scalar: Scalar, values: Mapping[Unknown, Scalar]) -> Scalar:
    if not isinstance(scalar, Polynomial) or scalar.unknowns.keys().isdisjoint(values):
        return scalar
    products = []
    for monomial, coefficient in scalar.terms.items():
        product: Scalar = coefficient
        untouched = []
        for atom in monomial:
            if isinstance(atom, Pending) and _touches(atom.arguments, values):
                product *= apply(atom.operation, *(substitute(a, values) for a in atom.arguments))
            elif isinstance(atom, Unknown) and atom in values:
                product *= values[atom]
            else:
                untouched.append(atom)
        if isinstance(product, Polynomial):
            products.append(product * Polynomial({tuple(untouched): 1}) if untouched else product)
        else:
            products.append(_scalar({tuple(untouched): product}))
    return total(products)


def coefficients(polynomial: Polynomial, atom: Atom) -> list[Scalar]:
    """The coefficients of `polynomial` in powers of `atom`, the constant one first."""
    by_degree: dict[int, dict[Monomial, Number]] = {}
    for monomial, c in polynomial.terms.items():
        rest = tuple(other for other in monomial if other != atom)
        by_degree.setdefault(len(monomial) - len(rest), {})[rest] = c
    return [_scalar(by_degree.get(degree, {})) for degree in range(max(by_degree) + 1)]


def pending_in(polynomial: Polynomial) -> list[Pending]:
    atoms = (atom for monomial in polynomial.terms for atom in monomial)
    return list(dict.fromkeys(atom for atom in atoms if isinstance(atom, Pending)))


def roots(polynomial: Polynomial, unknown: Unknown) -> list[Number] | None:
    """Every root of a polynomial in one unknown, or None if they are out of reach."""
    try:
        ascending = [known(c) for c in coefficients(polynomial, unknown)]
        found: list[Number] = [] if ascending[0] else [0]
        while not ascending[0]:
            del ascending[0]
        match ascending:
            case [_]:
                return found
            case [b, a]:
                return [*found, -b * surds.inverse(a)]
            case [c, b, a]:
                discriminant = b * b - 4 * a * c
                if surds.sign(discriminant) < 0:
                    return found
                root = surds.square_root(discriminant)
                both = ((r - b) * surds.inverse(2 * a) for r in (root, -root))
                return [*found, *dict.fromkeys(both)]
    except NoValueError:
        pass
    return None
