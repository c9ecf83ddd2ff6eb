"""What each notion computes from the values of its arguments.

A defined notion needs no entry here, since its definition can be evaluated. Where it has one all
the same, that is for speed. Connectives and quantifiers are in `evaluator`, and operations on sets
in `expansion`.
"""

import math
import operator
from collections.abc import Callable
from functools import reduce

from leanside.prove.refute import surds
from leanside.prove.refute.constraints import Truth, compare, conjunction, negation
from leanside.prove.refute.polynomials import Scalar, apply, known, power, total
from leanside.prove.refute.surds import NoValueError
from leanside.prove.refute.values import Grid, Value, equal

LONGEST_RANGE = 64


def integer(scalar: Scalar) -> int:
    return surds.floor(known(scalar))


def span(low: Scalar, high: Scalar) -> range:
    """The integers from `low` to `high`."""
    first, last = integer(low), integer(high)
    if last - first >= LONGEST_RANGE:
        raise NoValueError
    return range(first, last + 1)


def _natural(scalar: Scalar) -> int:
    if not 0 <= integer(scalar) <= LONGEST_RANGE:
        raise NoValueError
    return integer(scalar)


def _maximum(a: Scalar, b: Scalar) -> Scalar:
    return apply("max", a, b)


def _minimum(a: Scalar, b: Scalar) -> Scalar:
    return -_maximum(-a, -b)


def _fold(combine: Callable[[Value, Value], Value], *start: Value) -> Callable[..., Value]:
    def over_range(low: Scalar, high: Scalar, term: Callable[[int], Value]) -> Value:
        terms = [*start, *map(term, span(low, high))]
        if not terms:
            raise NoValueError
        return reduce(combine, terms)

    return over_range


def _lcm(a: Scalar, b: Scalar) -> Scalar:
    return math.lcm(integer(a), integer(b))


def _choose(n: Scalar, k: Scalar) -> Scalar:
    return math.comb(_natural(n), integer(k)) if integer(k) >= 0 else 0


def _length(a: Grid) -> Scalar:
    return apply("sqrt", total(entry * entry for entry in a.entries))


def _is_diagonal(a: Grid) -> Truth:
    rows = enumerate(a.rows)
    return conjunction(equal(e, 0) for i, row in rows for j, e in enumerate(row) if i != j)


def _divides(divisor: Scalar, dividend: Scalar) -> bool:
    a, b = integer(divisor), integer(dividend)
    return b % a == 0 if a else b == 0


OPERATIONS: dict[str, Callable[..., Value]] = {
    "true": lambda: True,
    "false": lambda: False,
    "eq": equal,
    "ne": lambda a, b: negation(equal(a, b)),
    "lt": lambda a, b: compare(a - b, "<"),
    "le": lambda a, b: compare(a - b, "≤"),
    "gt": lambda a, b: compare(b - a, "<"),
    "ge": lambda a, b: compare(b - a, "≤"),
    "apply": lambda f, x: f(x),
    "compose": lambda g, f: lambda x: g(f(x)),
    "pair": lambda a, b: (a, b),
    "first": operator.itemgetter(0),
    "second": operator.itemgetter(1),
    "member": lambda x, values: values.contains(x),
    # Numbers
    "add": operator.add,
    "sub": operator.sub,
    "neg": operator.neg,
    "mul": operator.mul,
    "div": lambda a, b: a * apply("inverse", b),
    "cast": lambda a: a,
    "pow": lambda a, n: power(a, integer(n)),
    "zpow": lambda a, n: power(a, integer(n)),
    "sqrt": lambda a: apply("sqrt", a),
    "abs": lambda a: apply("abs", a),
    "max": _maximum,
    "min": _minimum,
    "floor": lambda a: apply("floor", a),
    "ceil": lambda a: -apply("floor", -a),
    "sum": lambda low, high, term: total(map(term, span(low, high))),
    "prod": _fold(operator.mul, 1),
    "maximum": _fold(_maximum),
    "minimum": _fold(_minimum),
    # Integers
    "mod": lambda a, m: a - m * apply("quotient", a, m),
    "quotient": lambda a, m: apply("quotient", a, m),
    "gcd": lambda a, b: apply("gcd", a, b),
    "lcm": _lcm,
    "factorial": lambda n: math.factorial(_natural(n)),
    "choose": _choose,
    "prime": lambda p: equal(apply("prime", p), 0),
    "rational": lambda x: equal(apply("rational", x), 0),
    "is_integer": lambda x: equal(x, apply("floor", x)),
    # Matrices
    "entry": lambda a, i, j: a.entry(integer(i), integer(j)),
    "column": lambda a, j: Grid.of(a.height, 1, lambda i, _: a.entry(i, integer(j))),
    "row": lambda a, i: Grid.of(1, a.width, lambda _, j: a.entry(integer(i), j)),
    "matmul": operator.matmul,
    "smul": lambda c, a: a.map(lambda entry: c * entry),
    "transpose": Grid.transpose,
    "matpow": lambda a, k: reduce(operator.matmul, [a] * _natural(k), Grid.identity(a.height)),
    "inverse": Grid.inverse,
    "trace": Grid.trace,
    "scalar": Grid.trace,
    "norm2": _length,
    "frobenius": _length,
    "diagonal": _is_diagonal,
    "invertible": lambda a: compare(a.determinant(), "≠"),
}

# These apply to known integers. With unknowns, the definition gives an equation to solve.
SHORTCUTS: dict[str, Callable[..., bool]] = {
    "divides": _divides,
    "even": lambda n: integer(n) % 2 == 0,
    "odd": lambda n: integer(n) % 2 == 1,
}

# These build a matrix, and give its entry in row i and column j.
ENTRIES: dict[str, Callable[..., Scalar]] = {
    "zero_matrix": lambda i, j: 0,
    "ones": lambda i, j: 1,
    "identity": lambda i, j: int(i == j),
    "basis": lambda i, j, k: int(i == integer(k)),
    "diag": lambda i, j, d: d(i) if i == j else 0,
    "of_entries": lambda i, j, f: f(i)(j),
    "of_columns": lambda i, j, v: v(j).entry(i, 1),
    "vec": lambda i, j, a: a.entry((i - 1) % a.height + 1, (i - 1) // a.height + 1),
    "sum": lambda i, j, low, high, term: total(term(k).entry(i, j) for k in span(low, high)),
}
