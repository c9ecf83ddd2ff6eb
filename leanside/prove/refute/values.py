"""The values that terms take: scalars, truths, matrices, finite sets, pairs and functions.

An element of an abstract set is one of the integers 0, 1, …, and a pair is a tuple.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from leanside.proof.terms import Lambda
from leanside.prove.refute.constraints import Truth, compare, conjunction, disjunction
from leanside.prove.refute.polynomials import Scalar, apply, known, total
from leanside.prove.refute.surds import NoValueError

# Terms are well typed, so an operation may trust that its arguments are of the right kind.
Value: TypeAlias = Any


@dataclass(frozen=True, slots=True)
class Grid:
    """A matrix with at least one entry."""

    rows: tuple[tuple[Scalar, ...], ...]

    @staticmethod
    def of(height: int, width: int, entry: Callable[[int, int], Scalar]) -> Grid:
        """The matrix with `entry(i, j)` in row i and column j, counted from 1."""
        columns = range(1, width + 1)
        return Grid(tuple(tuple(entry(i, j) for j in columns) for i in range(1, height + 1)))

    @staticmethod
    def identity(size: int) -> Grid:
        return Grid.of(size, size, lambda i, j: int(i == j))

    @property
    def height(self) -> int:
        return len(self.rows)

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def entries(self) -> list[Scalar]:
        return [entry for row in self.rows for entry in row]

    def entry(self, i: int, j: int) -> Scalar:
        if not (1 <= i <= self.height and 1 <= j <= self.width):
            raise NoValueError
        return self.rows[i - 1][j - 1]

    def transpose(self) -> Grid:
        return Grid(tuple(zip(*self.rows, strict=True)))

    def map(self, change: Callable[[Scalar], Scalar]) -> Grid:
        return Grid(tuple(tuple(map(change, row)) for row in self.rows))

    def __add__(self, other: Grid) -> Grid:
        return Grid.of(self.height, self.width, lambda i, j: self.entry(i, j) + other.entry(i, j))

    def __neg__(self) -> Grid:
        return self.map(lambda entry: -entry)

    def __sub__(self, other: Grid) -> Grid:
        return self + -other

    def __matmul__(self, other: Grid) -> Grid:
        columns = other.transpose().rows
        return Grid(tuple(tuple(dot(row, column) for column in columns) for row in self.rows))

    def trace(self) -> Scalar:
        return total(row[i] for i, row in enumerate(self.rows))

    def determinant(self) -> Scalar:
        return total(a * self._cofactor(0, j) for j, a in enumerate(self.rows[0]))

    def inverse(self) -> Grid:
        scale = apply("inverse", self.determinant())
        return Grid.of(self.height, self.width, lambda i, j: self._cofactor(j - 1, i - 1) * scale)

    def _cofactor(self, i: int, j: int) -> Scalar:
        minor = tuple(row[:j] + row[j + 1 :] for row in self.rows[:i] + self.rows[i + 1 :])
        return (1 - (i + j) % 2 * 2) * Grid(minor).determinant() if minor else 1


def dot(left: tuple[Scalar, ...], right: tuple[Scalar, ...]) -> Scalar:
    return total(a * b for a, b in zip(left, right, strict=True) if a and b)


@dataclass(frozen=True, slots=True)
class FiniteSet:
    elements: tuple[Value, ...]

    def contains(self, value: Value) -> Truth:
        return disjunction(equal(value, element) for element in self.elements)


@dataclass(frozen=True, slots=True, eq=False)
class Table:
    """A function that chooses each value when it is first asked for."""

    choose: Callable[[Value], Value]
    entries: dict[Value, Value] = field(default_factory=dict)

    def __call__(self, argument: Value) -> Value:
        for scalar in argument.entries if isinstance(argument, Grid) else [argument]:
            known(scalar)
        if argument not in self.entries:
            self.entries[argument] = self.choose(argument)
        return self.entries[argument]


@dataclass(frozen=True, slots=True)
class Formula:
    """A function that is given by a closed term, and so can be applied to unknowns."""

    term: Lambda
    compute: Callable[[Value], Value]

    def __call__(self, argument: Value) -> Value:
        return self.compute(argument)


def equal(left: Value, right: Value) -> Truth:
    match left:
        case Grid():
            return conjunction(map(equal, left.entries, right.entries))
        case tuple():
            return conjunction(map(equal, left, right))
        case FiniteSet():
            both_ways = (*map(right.contains, left.elements), *map(left.contains, right.elements))
            return conjunction(both_ways)
    return None if callable(left) else compare(left - right, "=")
