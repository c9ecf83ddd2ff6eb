"""The normal form of arithmetic: polynomials over atoms, with rational coefficients.

    poly((x + 1)²/2)  ==  x²/2 + x + 1/2
    key(|3x + 1 − 7|) == key(|3x − 6|)

Casts are pushed to the leaves, and `a / b` is `a` times the atom `1 / b`. Terms with equal keys are
also equal for the tactic `settle`, whose normal form (`Tactic/Normalize.lean`) mirrors this one.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from functools import lru_cache, reduce
from itertools import groupby

from leanside.proof.terms import (
    INT,
    App,
    Carrier,
    Lambda,
    Matrix,
    Num,
    Term,
    Type,
    Var,
    instantiate,
    type_parts,
)
from leanside.prove.shorthand import add, cast, div, is_number, mul, number, power

Coefficient = int | Fraction

RING_OPS = frozenset({"add", "sub", "mul", "neg", "div", "pow", "cast"})

_MAX_PRODUCT_SIZE = 20_000
_MAX_DEGREE = 200
_MAX_BITS = 8200


class TooLargeError(Exception):
    """Expanding a term would take more than any step is allowed."""


class Atom(str):
    """A number that is no sum or product. It is its own key, so it hashes and sorts quickly."""

    term: Term

    @classmethod
    def of(cls, name: str, term: Term) -> Atom:
        atom = cls(name)
        atom.term = term
        return atom


Monomial = tuple[Atom, ...]  # sorted, with repeats for powers


def times(first: Monomial, second: Monomial) -> Monomial:
    return tuple(sorted(first + second)) if first and second else first or second


def over(monomial: Monomial, divisor: Monomial) -> Monomial | None:
    """The quotient, if the division is exact."""
    rest = list(monomial)
    for atom in divisor:
        if atom not in rest:
            return None
        rest.remove(atom)
    return tuple(rest)


def graded(monomial: Monomial) -> tuple[int, Monomial]:
    """An order on monomials that multiplication keeps."""
    return len(monomial), monomial


def ratio(top: Coefficient, bottom: Coefficient) -> Coefficient:
    """A quotient that is an `int` where it can be, since fractions are slow."""
    return top // bottom if top % bottom == 0 else Fraction(top) / bottom


class Poly:
    """An immutable polynomial. It has the arithmetic operators, also with Python numbers."""

    __slots__ = ("_hash", "terms")

    def __init__(self, terms: Mapping[Monomial, Coefficient]) -> None:
        """It keeps `terms`, which must not be changed afterwards."""
        self.terms = terms if all(terms.values()) else {m: c for m, c in terms.items() if c}
        self._hash: int | None = None

    def __bool__(self) -> bool:
        return bool(self.terms)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Poly) and self.terms == other.terms

    def __hash__(self) -> int:
        if self._hash is None:
            self._hash = hash(frozenset(self.terms.items()))
        return self._hash

    def __repr__(self) -> str:
        parts = (f"{c}*{'*'.join(monomial)}" for monomial, c in sorted(self.terms.items()))
        return f"({'+'.join(parts)})"

    def __add__(self, other: Poly | Coefficient) -> Poly:
        terms = dict(self.terms)
        for monomial, c in _lifted(other).terms.items():
            terms[monomial] = terms.get(monomial, 0) + c
        return Poly(terms)

    def __neg__(self) -> Poly:
        return Poly({monomial: -c for monomial, c in self.terms.items()})

    def __sub__(self, other: Poly | Coefficient) -> Poly:
        terms = dict(self.terms)
        for monomial, c in _lifted(other).terms.items():
            terms[monomial] = terms.get(monomial, 0) - c
        return Poly(terms)

    def __mul__(self, other: Poly | Coefficient) -> Poly:
        if not isinstance(other, Poly):
            return Poly({monomial: c * other for monomial, c in self.terms.items()})
        if len(self.terms) * len(other.terms) > _MAX_PRODUCT_SIZE:
            raise TooLargeError
        terms: dict[Monomial, Coefficient] = {}
        for first, c in self.terms.items():
            for second, d in other.terms.items():
                monomial = times(first, second)
                terms[monomial] = terms.get(monomial, 0) + c * d
        return Poly(terms)

    def __truediv__(self, divisor: Coefficient) -> Poly:
        return Poly({monomial: ratio(c, divisor) for monomial, c in self.terms.items()})

    def __pow__(self, exponent: int) -> Poly:
        size = max((abs(c.numerator * c.denominator) for c in self.terms.values()), default=1)
        if exponent * self.degree > _MAX_DEGREE or exponent * size.bit_length() > _MAX_BITS:
            raise TooLargeError
        if not self.degree:
            return Poly({(): self.constant**exponent})
        return reduce(Poly.__mul__, [self] * exponent, ONE)

    @property
    def degree(self) -> int:
        return max(map(len, self.terms), default=0)

    @property
    def constant(self) -> Coefficient:
        return self.terms.get((), 0)

    @property
    def leading(self) -> Monomial:
        return max(self.terms, key=graded)

    @property
    def atoms(self) -> list[Atom]:
        return sorted({atom for monomial in self.terms for atom in monomial})

    @property
    def is_integral(self) -> bool:
        return all(c.denominator == 1 for c in self.terms.values())

    def primitive(self) -> Poly:
        """The positive multiple whose coefficients are integers with no common factor."""
        common = math.gcd(*(c.numerator for c in self.terms.values())) or 1
        scale = math.lcm(*(c.denominator for c in self.terms.values()))
        return Poly({m: int(c * scale) // common for m, c in self.terms.items()})

    def divided(self, divisor: Poly) -> tuple[Poly, Poly]:
        """Quotient and remainder, by the divisor's leading monomial."""
        head = divisor.leading
        quotient, rest = ZERO, self
        while multiples := [m for m in rest.terms if over(m, head) is not None]:
            top = max(multiples, key=graded)
            step = Poly({over(top, head) or (): ratio(rest.terms[top], divisor.terms[head])})
            quotient, rest = quotient + step, rest - step * divisor
        return quotient, rest

    def cofactor(self, atom: Atom) -> Poly:
        """What multiplies the atom, in the terms that have it."""
        quotients = ((over(monomial, (atom,)), c) for monomial, c in self.terms.items())
        return Poly({monomial: c for monomial, c in quotients if monomial is not None})

    def term(self, type_: Type) -> Term:
        """Written out. An integer term needs `is_integral`."""
        parts = [
            _product(self.terms[monomial], monomial, type_)
            for monomial in sorted(self.terms, key=graded, reverse=True)
        ]
        return _balanced_sum(parts) if parts else number(0, type_)


ZERO, ONE = Poly({}), Poly({(): 1})


def _lifted(value: Poly | Coefficient) -> Poly:
    return value if isinstance(value, Poly) else Poly({(): value})


def _product(coefficient: Coefficient, monomial: Monomial, type_: Type) -> Term:
    factors = [number(coefficient, type_)] if coefficient != 1 or not monomial else []
    for atom, repeats in groupby(monomial):
        exponent = len(list(repeats))
        factors.append(atom.term if exponent == 1 else power(atom.term, exponent))
    return reduce(mul, factors)


def _balanced_sum(parts: list[Term]) -> Term:
    half = (len(parts) + 1) // 2
    if len(parts) == 1:
        return parts[0]
    return add(_balanced_sum(parts[:half]), _balanced_sum(parts[half:]))


def product(factors: Iterable[Poly]) -> Poly:
    return reduce(Poly.__mul__, factors, ONE)


@lru_cache(maxsize=1 << 12)
def poly(term: Term) -> Poly:
    """The normal form of an integer or real term."""
    match term:
        case Num(value):
            return Poly({(): ratio(value, 1)})
        case App("add", (left, right)):
            return poly(left) + poly(right)
        case App("sub", (left, right)):
            return poly(left) - poly(right)
        case App("mul", (left, right)):
            return poly(left) * poly(right)
        case App("neg", (inner,)):
            return -poly(inner)
        case App("pow", (base, Num(exponent))):
            return poly(base) ** int(exponent)
        case App("div", (top, bottom)):
            if (divisor := poly(bottom)) and not divisor.degree:
                return poly(top) / divisor.constant
            return poly(top) * Poly({(Atom.of(f"/{divisor}", div(1, bottom)),): 1})
        case App("cast", (inner,)):
            return Poly({_cast(monomial): c for monomial, c in poly(inner).terms.items()})
    return Poly({(Atom.of(_structure(term), term),): 1})


def _cast(monomial: Monomial) -> Monomial:
    return tuple(Atom.of(f"↑{atom}", cast(atom.term)) for atom in monomial)


def uncast(real: Poly) -> Poly | None:
    """The polynomial over the integer atoms whose cast this is. Coefficients may be fractions."""
    result = ZERO
    for monomial, c in real.terms.items():
        inner = [a.term.args[0] for a in monomial if isinstance(a.term, App) and a[0] == "↑"]
        if len(inner) < len(monomial):
            return None
        result += product(map(poly, inner)) * c
    return result


@lru_cache(maxsize=1 << 12)
def key(term: Term) -> str:
    """Equal for terms that differ by ring laws, bound names, `>` for `<`, or `≠` for `¬ =`."""
    if not is_number(term):
        return _structure(term)
    form = poly(term)
    if len(form.terms) == 1 and form.degree == 1 and form.terms[form.leading] == 1:
        return str(form.leading[0])
    return f"{'Z' if term.type is INT else 'R'}{form}"


def _structure(term: Term) -> str:
    match term:
        case Var(name, type_, serial):
            return f"{name!r}{serial}{type_key(type_)}"
        case Lambda(var, _):
            bound = Var("#", var.type, _binder_height(term))
            return f"λ{key(bound)}[{key(instantiate(term, bound))}]"
        case App("gt" | "ge" as op, (left, right)):
            return f"l{op[1]}[{key(right)},{key(left)}]"
        case App("ne", (left, right)):
            return f"not[eq[{key(left)},{key(right)}]]"
    assert isinstance(term, App)
    shape = "" if isinstance(term.type, type(INT)) else type_key(term.type)
    return f"{term.op}{shape}[{','.join(map(key, term.args))}]"


@lru_cache(maxsize=1 << 10)
def type_key(type_: Type) -> str:
    return "".join(map(_type_part_key, type_parts(type_)))


def _type_part_key(part: Type) -> str:
    if isinstance(part, Matrix):
        return f"<{key(part.rows)},{key(part.columns)}>"
    if isinstance(part, Carrier):
        return f"<{part.name!r}>"
    return part.name[0] if isinstance(part, type(INT)) else f"<{type(part).__name__}>"


@lru_cache(maxsize=1 << 12)
def _binder_height(term: Term) -> int:
    if isinstance(term, Lambda):
        return 1 + _binder_height(term.body)
    return max(map(_binder_height, term.args), default=0) if isinstance(term, App) else 0


def summands(term: Term) -> Iterator[tuple[Coefficient, Term]]:
    """The normal form as a list of coefficients and monomials."""
    for monomial, c in poly(term).terms.items():
        yield c, _product(1, monomial, term.type)
