"""Ranges of integers, and how to read one off the conditions and uses of an index."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from leanside.notation.notions import between, build
from leanside.proof.terms import (
    INT,
    App,
    Lambda,
    Matrix,
    Num,
    Term,
    Var,
    conjunction,
    conjuncts,
    free_variables,
    integer,
    prop,
)

ONE = integer(1)


class Range(NamedTuple):
    """Both ends are included; None is no end."""

    low: Term | None = None
    high: Term | None = None

    @property
    def finite(self) -> bool:
        return self.low is not None and self.high is not None

    def holds(self, index: Term) -> Term:
        if self.low and self.high:
            return between(self.low, index, self.high)
        ends = ((self.low, index), (index, self.high))
        return conjunction(prop("le", a, b) for a, b in ends if a and b)

    def shifted(self, amount: int) -> "Range":
        return Range(*(end and shift(end, amount) for end in self))

    def filled(self, other: "Range") -> "Range":
        """With the missing ends taken from `other`."""
        return Range(self.low or other.low, self.high or other.high)


def offset(term: Term) -> tuple[Term | None, int]:
    """An integer term as a base and a constant: n − 1 is (n, −1), and 3 is (None, 3)."""
    match term:
        case Num(value) if term.type == INT:
            return None, int(value)
        case App("add" | "sub" as op, (rest, Num(value))) if term.type == INT:
            base, amount = offset(rest)
            return base, amount + int(value if op == "add" else -value)
    return term, 0


def shift(term: Term, amount: int) -> Term:
    base, constant = offset(term)
    constant += amount
    if base is None:
        return integer(constant)
    if constant == 0:
        return base
    return build("add" if constant > 0 else "sub", base, integer(abs(constant)))


def gap(a: Term, b: Term) -> int | None:
    """b − a, if that is plainly a constant."""
    (base_a, constant_a), (base_b, constant_b) = offset(a), offset(b)
    return constant_b - constant_a if base_a == base_b else None


def comparison(term: Term) -> tuple[Term, Term, bool] | None:
    """An inequality as its smaller side, its larger side, and whether it is strict."""
    match term:
        case App("le" | "lt" as op, (small, large)) | App("ge" | "gt" as op, (large, small)):
            return small, large, op in {"lt", "gt"}
    return None


def stated_range(
    index: Var, conditions: Iterable[Term], others: Sequence[Var] = ()
) -> tuple[Range, list[Term]]:
    """The ends that conditions give an index without mentioning `others`, and those left over."""
    low = high = None
    rest = []
    for condition in conditions:
        small, large, strict = comparison(condition) or (None, None, False)
        end = small if large == index else large if small == index else None
        if end is None or index.type != INT or {index, *others} & {*free_variables(end)}:
            rest.append(condition)
        elif large == index and low is None:
            low = shift(end, strict)
        elif small == index and high is None:
            high = shift(end, -strict)
        else:
            rest.append(condition)
    return Range(low, high), rest


def used_range(index: Var, terms: Iterable[Term], families: Mapping[Var, Range]) -> Range | None:
    """The values at which everything that `index` indexes exists."""
    found = [
        allowed.shifted(-(offset(place)[1] if allowed.finite else min(offset(place)[1], 0)))
        for term in terms
        for place, allowed in _indexings(term, index, families)
        if offset(place)[0] == index
    ]
    found = [each for each in found if each.finite] or found
    if not found:
        return None
    low, high = found[0]
    for other in found[1:]:
        if low and other.low and (gap(low, other.low) or 0) > 0:
            low = other.low
        if high and other.high and (gap(high, other.high) or 0) < 0:
            high = other.high
    return Range(low, high)


def _indexings(
    term: Term, index: Var, families: Mapping[Var, Range]
) -> Iterator[tuple[Term, Range]]:
    match term:
        case Lambda(var, body) if var != index:
            yield from _indexings(body, index, families)
        case App(op, args, type_):
            if op == "apply" and isinstance(args[0], Var) and args[0] in families:
                yield args[1], families[args[0]]
            elif op == "basis" and isinstance(type_, Matrix):
                yield args[0], Range(ONE, type_.rows)
            elif op in {"entry", "row", "column"} and isinstance(shape := args[0].type, Matrix):
                sizes = [shape.columns] if op == "column" else [shape.rows, shape.columns]
                yield from zip(args[1:], (Range(ONE, size) for size in sizes), strict=False)
            for arg in args:
                yield from _indexings(arg, index, families)


def binder_range(app: Term) -> tuple[Lambda, Range] | None:
    """The function that a sum, quantifier or construction runs over a range, with that range."""
    match app:
        case App("sum" | "prod" | "maximum" | "minimum" | "orthonormal", (lo, hi, Lambda() as f)):
            return f, Range(lo, hi)
        case App("diag" | "of_entries", (Lambda() as f,), Matrix(rows, _)):
            return f, Range(ONE, rows)
        case App("of_columns", (Lambda() as f,), Matrix(_, columns)):
            return f, Range(ONE, columns)
        case App("forall", (Lambda(var, App("implies", (premise, _))) as f,)):
            return f, stated_range(var, conjuncts(premise))[0]
    return None
