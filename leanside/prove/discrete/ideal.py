"""Finding the k in `value = modulus · k`, given polynomial equations over the integers.

    Ideal([b − a·s, c − b·t], modulus=a).divide(c)    quotient s·t, cofactors {0: t, 1: 1}

This is Buchberger's algorithm over ℤ, keeping track of how each polynomial was made. It stops when
its budget is spent, so it may miss a quotient; one that it gives is right.
"""

from __future__ import annotations

import heapq
import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count

from leanside.prove.polynomials import ONE, ZERO, Monomial, Poly, graded, over

_MODULUS = -1  # its place among the generators
_MAX_PAIRS = 120
_MAX_TERMS = 120
_EXTRA_DEGREE = 2


@dataclass(frozen=True)
class _Row:
    """`value` is the sum of the generators, each times its cofactor."""

    value: Poly
    cofactors: dict[int, Poly]

    @cached_property
    def head(self) -> Monomial:
        return self.value.leading

    @property
    def lead(self) -> int:
        return int(self.value.terms[self.head])

    def times(self, factor: Poly) -> _Row:
        return _Row(self.value * factor, {n: c * factor for n, c in self.cofactors.items()})

    def plus(self, other: _Row) -> _Row:
        sums = {n: self.cofactors.get(n, ZERO) + c for n, c in other.cofactors.items()}
        return _Row(self.value + other.value, self.cofactors | sums)


@dataclass(frozen=True, slots=True)
class Division:
    """value = modulus · `quotient` + `remainder` + Σ cofactor · equation."""

    quotient: Poly
    remainder: Poly
    cofactors: dict[int, Poly]  # by the equation's position; may have fractional coefficients


class Ideal:
    """The multiples of `modulus`, where each of `equations` is zero.

    If `linear`, equations are only added and scaled by numbers, so a quotient is found just when it
    can be read off them.
    """

    def __init__(self, equations: Sequence[Poly], modulus: Poly, *, linear: bool = False) -> None:
        self._linear = linear
        self._rows: list[_Row] = []
        self._pairs: list[tuple[int, int, _Row, _Row]] = []
        self._serials = count()
        self._degree = max(each.degree for each in [modulus, *equations]) + _EXTRA_DEGREE
        for position in sorted(range(len(equations)), key=lambda n: equations[n].degree):
            self._insert(_Row(equations[position], {position: ONE}))
        self._complete(same_heads_only=True)
        self._insert(_Row(modulus, {_MODULUS: ONE}))
        self._complete(same_heads_only=False)

    def divide(self, value: Poly) -> Division:
        row = self._reduced(_Row(value, {}))
        cofactors = {n: -cofactor for n, cofactor in row.cofactors.items() if cofactor}
        return Division(cofactors.pop(_MODULUS, ZERO), row.value, cofactors)

    @property
    def least_number(self) -> int | None:
        """The least positive number that was found to be a multiple of the modulus."""
        return min((row.lead for row in self._rows if not row.head), default=None)

    @property
    def size(self) -> int:
        """A measure of the work that it took."""
        return sum(len(each.terms) for row in self._rows for each in row.cofactors.values())

    def _scalable(self, row: _Row) -> bool:
        return not self._linear or row.cofactors.keys() == {_MODULUS}

    def _shift(self, row: _Row, monomial: Monomial) -> Monomial | None:
        """What takes the row's head to `monomial`."""
        if row.head == monomial:
            return ()
        return over(monomial, row.head) if self._scalable(row) else None

    def _reduced(self, row: _Row) -> _Row:
        done: set[Monomial] = set()
        while (rest := row.value.terms.keys() - done) and len(rest) < _MAX_TERMS:
            top = max(rest, key=graded)
            done.add(top)
            # The modulus comes last among the rows and first here, so that no equation is used
            # on a term that is a multiple already.
            for divisor in reversed(self._rows):
                if (shift := self._shift(divisor, top)) is not None and (
                    quotient := row.value.terms.get(top, 0) // divisor.lead
                ):
                    row = row.plus(divisor.times(Poly({shift: -quotient})))
        return row

    def _insert(self, row: _Row) -> None:
        if row.cofactors.keys() != {_MODULUS}:
            row = self._reduced(row)
        if not row.value:
            return
        scale = ONE if row.lead > 0 else -ONE
        if _MODULUS not in row.cofactors:
            scale /= math.gcd(*map(int, row.value.terms.values()))
        row = row.times(scale)
        for other in self._rows:
            degree = len(_common_multiple(row.head, other.head))
            if degree <= self._degree:
                heapq.heappush(self._pairs, (degree, next(self._serials), row, other))
        self._rows.append(row)

    def _complete(self, *, same_heads_only: bool) -> None:
        postponed, spent = [], 0
        while self._pairs and spent < _MAX_PAIRS:
            *_, first, second = pair = heapq.heappop(self._pairs)
            if same_heads_only and first.head != second.head:
                postponed.append(pair)
                continue
            for row in self._critical(first, second):
                spent += 1
                self._insert(row)
        self._pairs = postponed

    def _critical(self, first: _Row, second: _Row) -> Iterator[_Row]:
        """The combinations in which the heads cancel, and in which they leave their gcd."""
        head = _common_multiple(first.head, second.head)
        up, across = self._shift(first, head), self._shift(second, head)
        a, b = first.lead, second.lead
        common, x, y = bezout(a, b)
        if up is None or across is None:
            return
        if common not in (a, b):
            yield first.times(Poly({up: x})).plus(second.times(Poly({across: y})))
        if common > 1 or self._linear or set(first.head) & set(second.head):
            cancelling = second.times(Poly({across: -a // common}))
            yield first.times(Poly({up: b // common})).plus(cancelling)


def _common_multiple(first: Monomial, second: Monomial) -> Monomial:
    return tuple(sorted((Counter(first) | Counter(second)).elements()))


def bezout(a: int, b: int) -> tuple[int, int, int]:
    """gcd(a, b), and x and y that give it as ax + by, for non-zero a and b."""
    common = math.gcd(a, b)
    x = pow(a // common, -1, abs(b) // common)
    return common, x, (common - a * x) // b
