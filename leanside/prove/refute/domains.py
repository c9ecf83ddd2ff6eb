"""The values of a type: all of them where they are few, else one made of unknowns."""

from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from itertools import combinations, product
from typing import TypeAlias

from leanside.notation.to_lean import identifier, lean_type
from leanside.proof.terms import INT, PROP, REAL, Arrow, Carrier, Matrix, Pair, SetOf, Type, Var
from leanside.prove.refute.polynomials import Polynomial, Scalar, Unknown
from leanside.prove.refute.values import FiniteSet, Grid, Table, Value

# The value of each variable and the size of each abstract set, by `slot`.
Environment: TypeAlias = Mapping[str, Value]
Shape: TypeAlias = Callable[[Matrix], tuple[int, int]]

_MOST_VALUES = 300


@lru_cache(maxsize=1 << 12)
def slot(name: Var | Carrier) -> str:
    """A key that is quick to hash, which a variable with a nested type is not."""
    if isinstance(name, Carrier):
        return lean_type(name)
    return f"{identifier(name)}:{lean_type(name.type)}"


def every_value(type_: Type, environment: Environment) -> list[Value] | None:
    """None if there are too many."""
    match type_:
        case Carrier():
            return list(range(environment[slot(type_)]))
        case SetOf(element):
            members = every_value(element, environment)
            if members and 2 ** len(members) <= _MOST_VALUES:
                sizes = range(len(members) + 1)
                return [FiniteSet(some) for size in sizes for some in combinations(members, size)]
        case Pair(first, second):
            left, right = every_value(first, environment), every_value(second, environment)
            return list(product(left, right)) if left and right else None
        case Arrow(first, second):
            left, right = every_value(first, environment), every_value(second, environment)
            if left and right and len(right) ** len(left) <= _MOST_VALUES:
                choices = product(right, repeat=len(left))
                tables = [dict(zip(left, chosen, strict=True)) for chosen in choices]
                return [Table(table.__getitem__, table) for table in tables]
    return [True, False] if type_ == PROP else None


def is_numeric(type_: Type) -> bool:
    """Whether a value of the type is so many scalars."""
    if isinstance(type_, Pair):
        return is_numeric(type_.first) and is_numeric(type_.second)
    return isinstance(type_, Matrix) or type_ in (INT, REAL)


def numeric_value(
    name: str, type_: Type, shape: Shape, scalar: Callable[[Unknown], Scalar]
) -> Value:
    """A value of a numeric type. Each scalar's unknown is named as Lean would refer to it."""
    match type_:
        case Matrix():
            return Grid.of(
                *shape(type_),
                lambda i, j: scalar(Unknown(f"(Mat.get {name} {i} {j})", integer=False)),
            )
        case Pair(first, second):
            return (
                numeric_value(f"{name}.1", first, shape, scalar),
                numeric_value(f"{name}.2", second, shape, scalar),
            )
    return scalar(Unknown(name, integer=type_ == INT))


def scalars_in(value: Value) -> Iterator[Scalar]:
    match value:
        case Grid():
            yield from value.entries
        case tuple():
            for part in value:
                yield from scalars_in(part)
        case FiniteSet(elements):
            yield from scalars_in(elements)
        case Table(_, entries):
            yield from scalars_in(tuple(entries.values()))
        case _ if isinstance(value, Polynomial) or not callable(value):
            yield value
