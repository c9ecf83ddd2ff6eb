"""Solving one comparison: for an unknown, by simpler comparisons, or by completing squares."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from leanside.prove.refute import surds
from leanside.prove.refute.constraints import Comparison, Truth, compare, conjunction, disjunction
from leanside.prove.refute.polynomials import (
    Pending,
    Polynomial,
    Scalar,
    Unknown,
    coefficients,
    of_atom,
    pending_in,
    roots,
    substitute,
    terms_of,
    total,
    unknowns_in,
)
from leanside.prove.refute.surds import Number


def degree(polynomial: Polynomial) -> int:
    return max(map(len, polynomial.terms))


def isolate(polynomial: Polynomial) -> tuple[Unknown, Scalar] | None:
    """An unknown, and its value in terms of the others, where `polynomial` is zero."""
    atoms = [atom for monomial in polynomial.terms for atom in monomial]
    hidden = unknowns_in(a for pending in pending_in(polynomial) for a in pending.arguments)
    for monomial, coefficient in polynomial.terms.items():
        match monomial:
            case (Unknown() as unknown,) if atoms.count(unknown) == 1 and unknown not in hidden:
                value = of_atom(unknown) - polynomial * surds.inverse(coefficient)
                if not unknown.integer or _is_integral(value):
                    return unknown, value
    return None


def _is_integral(scalar: Scalar) -> bool:
    return all(
        surds.whole(c) is not None and all(isinstance(a, Unknown) and a.integer for a in monomial)
        for monomial, c in terms_of(scalar).items()
    )


def simplify_equation(polynomial: Polynomial) -> Truth:
    """Simpler constraints that say `polynomial = 0`, or None if there are none."""
    constant = polynomial.terms.get((), 0)
    match [(monomial, c) for monomial, c in polynomial.terms.items() if monomial]:
        case [((Pending() as pending,), coefficient)]:
            return _undo(pending, -constant * surds.inverse(coefficient))
        case terms if len({surds.sign(c) for c in polynomial.terms.values()}) == 1:
            if all(_is_size(monomial) for monomial, _ in terms):
                zeros = (compare(of_atom(monomial[0]), "=") for monomial, _ in terms)
                return not constant and conjunction(zeros)
    return None


def _is_size(monomial: Sequence[Unknown | Pending]) -> bool:
    """Whether the monomial is never negative, and is zero only when its first atom is."""
    match monomial:
        case [Pending(operation="abs" | "sqrt")]:
            return True
        case [first, second]:
            return first == second
    return False


def _undo(pending: Pending, value: Number) -> Truth:
    argument = pending.arguments[0]
    match pending.operation:
        case "sqrt":
            return surds.sign(value) >= 0 and compare(argument - value * value, "=")
        case "abs":
            options = (compare(argument - v, "=") for v in dict.fromkeys((value, -value)))
            return surds.sign(value) >= 0 and disjunction(options)
        case "inverse":
            return bool(value) and compare(argument * value - 1, "=")
    return None


def turning_points(scalar: Scalar, unknown: Unknown, depth: int = 4) -> Iterator[Number]:
    """Places where a function of one unknown may change sign, found within `depth` splits."""
    if not isinstance(scalar, Polynomial) or depth < 0:
        return
    match pending_in(scalar):
        case []:
            yield from roots(scalar, unknown) or ()
        case [Pending(operation="abs" | "max" | "inverse") as atom, *others] if len(others) < 3:
            parts, first = coefficients(scalar, atom), atom.arguments[0]
            yield from turning_points(first, unknown, depth - 1)
            if atom.operation == "inverse":
                yield from turning_points(_horner(parts[::-1], first), unknown, depth - 1)
                return
            for branch in (first, -first) if atom.operation == "abs" else atom.arguments:
                yield from turning_points(_horner(parts, branch), unknown, depth - 1)


def _horner(ascending: Sequence[Scalar], point: Scalar) -> Scalar:
    value: Scalar = 0
    for coefficient in reversed(ascending):
        value = value * point + coefficient
    return value


class Squares(NamedTuple):
    """Given some equations, an inequality's polynomial is `constant` plus weighted squares."""

    inequality: Comparison
    constant: Number
    squares: tuple[tuple[Number, Scalar], ...]

    @property
    def consequence(self) -> Truth:
        if self.constant or self.inequality.relation == "<":
            return False
        return conjunction(compare(base, "=") for _, base in self.squares)


def as_squares(facts: Sequence[Truth]) -> Squares | None:
    """Find among `facts` a claim that a sum of squares is at most zero."""
    comparisons = [fact for fact in facts if isinstance(fact, Comparison)]
    equations: list[Scalar] = [c.polynomial for c in comparisons if c.relation == "="]
    for inequality in comparisons:
        if inequality.relation in ("<", "≤"):
            for variant in _modulo(inequality.polynomial, equations):
                if completed := _complete_squares(variant):
                    return Squares(inequality, *completed)
    return None


def _modulo(scalar: Scalar, equations: Sequence[Scalar]) -> Iterator[Scalar]:
    """Other ways to write `scalar`, given that each of `equations` is zero."""
    polynomials = [equation for equation in equations if isinstance(equation, Polynomial)]
    for position, equation in enumerate(polynomials):
        others = polynomials[:position] + polynomials[position + 1 :]
        if solved := isolate(equation):
            values = dict([solved])
            yield from _modulo(substitute(scalar, values), [substitute(e, values) for e in others])
            return
        if isinstance(simpler := simplify_equation(equation), Comparison):
            yield from _modulo(scalar, [simpler.polynomial, *others])
            return
    yield scalar
    # On a sphere, a constant is a quadratic form.
    for equation in polynomials:
        if constant := equation.terms.get(()):
            yield scalar - equation * (terms_of(scalar).get((), 0) * surds.inverse(constant))


def _complete_squares(scalar: Scalar) -> tuple[Number, tuple[tuple[Number, Scalar], ...]] | None:
    squares = []
    while isinstance(scalar, Polynomial):
        if degree(scalar) != 2 or pending_in(scalar):
            return None
        unknown = next(iter(scalar.unknowns))
        weight = scalar.terms.get((unknown, unknown), 0)
        if surds.sign(weight) <= 0:
            return None
        linear = coefficients(scalar, unknown)[1]
        base = total((of_atom(unknown), linear * surds.inverse(2 * weight)))
        squares.append((weight, base))
        scalar = scalar - base * base * weight
    return (scalar, tuple(squares)) if surds.sign(scalar) >= 0 else None
