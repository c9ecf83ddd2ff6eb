"""Values that are one step simpler than a given one."""

from collections.abc import Iterator

from leanside.proof.terms import INT, REAL, Matrix, SetOf, Type
from leanside.prove.refute.polynomials import known
from leanside.prove.refute.surds import Number, awkwardness
from leanside.prove.refute.values import FiniteSet, Grid, Value


def simpler_values(value: Value, type_: Type) -> Iterator[Value]:
    if type_ in (INT, REAL):
        yield from _simpler_numbers(value)
    elif isinstance(type_, Matrix):
        yield from _simpler_matrices(value)
    elif isinstance(type_, SetOf):
        for dropped in value.elements:
            yield FiniteSet(tuple(kept for kept in value.elements if kept != dropped))


def _simpler_numbers(number: Number) -> list[Number]:
    return [other for other in (1, 0, -1, 2) if awkwardness(other) < awkwardness(number)]


def _simpler_matrices(matrix: Grid) -> Iterator[Grid]:
    for i, row in enumerate(matrix.rows):
        for j, entry in enumerate(row):
            for number in _simpler_numbers(known(entry)):
                changed = (*row[:j], number, *row[j + 1 :])
                yield Grid((*matrix.rows[:i], changed, *matrix.rows[i + 1 :]))
