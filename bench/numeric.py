"""A second opinion on whether a claim is false, in floating point and by blind sampling.

It shares no code with the refuter or the registry of notions, so that the two cannot be wrong in
the same way. It answers only when it has a clear example: anything that it cannot decide raises
`UndecidedError`, and the sample is thrown away.
"""

import math
import operator
from collections.abc import Callable, Iterator, Sequence
from functools import reduce
from random import Random
from typing import Any

import numpy as np

from leanside.proof.terms import (
    INT,
    REAL,
    App,
    Arrow,
    Carrier,
    Lambda,
    Matrix,
    Num,
    SetOf,
    Term,
    Type,
    Var,
    conjuncts,
    free_variables,
)

Values = dict[Var, Any]

SAMPLES = 150
RETRIES = 60  # draws for the new letters of one hypothesis
TOLERANCE = 1e-7
ELEMENTS = range(3)  # of every abstract set
INTEGERS = range(-12, 13)
LIKELY_INTEGERS = (1, 2, 3, 1, 2, 3, 0, 4, 5, 6, -1, -2, -3)
REALS = (0.0, 0.0, 1.0, 1.0, -1.0, 2.0, -2.0, 0.5, 3.0)


class UndecidedError(Exception):
    pass


def is_false(hypotheses: Sequence[Term], claim: Term, seed: str) -> bool:
    """Whether some sample meets the hypotheses and breaks the claim."""
    chance = Random(seed)
    parts = [part for hypothesis in hypotheses for part in conjuncts(hypothesis)]
    parts.sort(key=_defines_a_matrix)
    for _ in range(SAMPLES):
        try:
            values = reduce(lambda so_far, part: _meeting(part, so_far, chance), parts, {})
            if not _value(claim, _drawn(claim, values, chance)):
                return True
        except (UndecidedError, ArithmeticError, ValueError, np.linalg.LinAlgError):
            continue
    return False


def _defines_a_matrix(part: Term) -> bool:
    """Such a hypothesis waits until the matrices that it is built from have met theirs."""
    is_equation = isinstance(part, App) and part.op == "eq"
    return is_equation and isinstance(part.args[0], Var) and isinstance(part.args[0].type, Matrix)


def _meeting(hypothesis: Term, values: Values, chance: Random) -> Values:
    match hypothesis:
        case App("eq", (Var() as var, value)) if var not in {*values, *free_variables(value)}:
            values = _drawn(value, values, chance)
            return {**values, var: _value(value, values)}
    is_settled = all(var in values for var in free_variables(hypothesis))
    for _ in range(1 if is_settled else RETRIES):
        if _value(hypothesis, trial := _drawn(hypothesis, values, chance)):
            return trial
    raise UndecidedError


def _drawn(term: Term, values: Values, chance: Random) -> Values:
    values, letters = dict(values), free_variables(term)
    sizes = {size for var in letters for size in free_variables(var)[:-1]}
    for var in letters:
        if var not in values:
            values[var] = chance.randint(1, 3) if var in sizes else _any(var.type, values, chance)
    return values


def _any(type_: Type, values: Values, chance: Random) -> Any:
    match type_:
        case Matrix():
            rows, columns = _shape(type_, values)
            return np.array([chance.choices(REALS, k=columns) for _ in range(rows)])
        case Carrier():
            return chance.choice(ELEMENTS)
        case SetOf(Carrier()):
            return frozenset(x for x in ELEMENTS if chance.random() < 0.5)
        case Arrow(_, codomain):
            seed = chance.random()
            return lambda x: _any(codomain, values, Random(f"{seed} {x}"))
    if type_ not in (INT, REAL):
        raise UndecidedError
    return chance.choice(LIKELY_INTEGERS if type_ is INT else REALS)


def _shape(type_: Matrix, values: Values) -> tuple[int, int]:
    rows, columns = _value(type_.rows, values), _value(type_.columns, values)
    if not (1 <= rows <= 3 and 1 <= columns <= 3):
        raise UndecidedError
    return rows, columns


def _value(term: Term, values: Values) -> Any:
    match term:
        case Num(value, type_):
            return int(value) if type_ is INT else float(value)
        case Var():
            return values[term]
        case Lambda(var, body):
            return lambda x: _value(body, {**values, var: x})
        case App("and" | "or" as op, parts):
            return (all if op == "and" else any)(_value(part, values) for part in parts)
        case App("implies", (premise, conclusion)):
            return not _value(premise, values) or _value(conclusion, values)
        case App("ite", (condition, then, otherwise)):
            return _value(then if _value(condition, values) else otherwise, values)
        case App("forall" | "exists" as op, (Lambda() as predicate,)):
            return _quantified(predicate, values, every=op == "forall")
        case App(op, args, Matrix() as shape) if op in _ENTRIES:
            given, (rows, columns) = [_value(arg, values) for arg in args], _shape(shape, values)
            cells = [[(i + 1, j + 1) for j in range(columns)] for i in range(rows)]
            return np.array([[float(_ENTRIES[op](*at, *given)) for at in row] for row in cells])
        case App(op, args) if op in _OPERATIONS:
            return _OPERATIONS[op](*(_value(arg, values) for arg in args))
    raise UndecidedError


def _quantified(predicate: Lambda, values: Values, *, every: bool) -> bool:
    var, body = predicate.var, predicate.body
    if any(bool(_value(body, {**values, var: x})) != every for x in _trials(var.type, values)):
        return not every
    if isinstance(var.type, Carrier) or _is_bounded(predicate, values):
        return every
    raise UndecidedError


def _trials(type_: Type, values: Values) -> Iterator[Any]:
    if type_ is INT or isinstance(type_, Carrier):
        return iter(INTEGERS if type_ is INT else ELEMENTS)
    chance = Random(0)
    return (_any(type_, values, chance) for _ in range(12))


def _is_bounded(predicate: Lambda, values: Values) -> bool:
    """Whether it starts with "low ≤ i ≤ high", and all such i were tried."""
    body = predicate.body
    guard = conjuncts(body.args[0] if isinstance(body, App) and body.op == "implies" else body)
    match guard:
        case [App("le", (low, a)), App("le", (b, high)), *_] if a == b == predicate.var:
            ends = (low, high)
            return all(a not in free_variables(e) and _value(e, values) in INTEGERS for e in ends)
    return False


def _equal(a: Any, b: Any) -> bool:
    if callable(a):
        raise UndecidedError
    if isinstance(a, frozenset | int) and isinstance(b, frozenset | int):
        return a == b
    return bool(np.all(np.abs(a - b) < TOLERANCE))


def _less(a: float, b: float) -> bool:
    return a < b and not _equal(a, b)


def _entry(matrix: Any, i: int, j: int) -> float:
    if not (1 <= i <= matrix.shape[0] and 1 <= j <= matrix.shape[1]):
        raise UndecidedError
    return float(matrix[i - 1, j - 1])


def _ranged(combine: Callable[[list[Any]], Any]) -> Callable[..., Any]:
    return lambda low, high, term: combine([term(i) for i in range(low, high + 1)])


def _divides(a: int, b: int) -> bool:
    return b % a == 0 if a else b == 0


def _injective(f: Callable[[int], int]) -> bool:
    return len(set(map(f, ELEMENTS))) == len(ELEMENTS)


def _small_fraction(x: float) -> bool:
    if not any(_equal(x * q, round(x * q)) for q in range(1, 40)):
        raise UndecidedError
    return True


_ENTRIES: dict[str, Callable[..., float]] = {
    "zero_matrix": lambda i, j: 0,
    "ones": lambda i, j: 1,
    "identity": operator.eq,
    "basis": lambda i, j, k: i == k,
    "diag": lambda i, j, d: d(i) if i == j else 0,
    "of_entries": lambda i, j, f: f(i)(j),
    "of_columns": lambda i, j, v: _entry(v(j), i, 1),
    "vec": lambda i, j, a: a.flatten("F")[i - 1],
}

_OPERATIONS: dict[str, Callable[..., Any]] = {
    **{name: getattr(operator, name) for name in ("add", "sub", "neg", "mul", "matmul", "abs")},
    "true": lambda: True,
    "not": operator.not_,
    "iff": lambda p, q: bool(p) == bool(q),
    "eq": _equal,
    "ne": lambda a, b: not _equal(a, b),
    "lt": _less,
    "gt": lambda a, b: _less(b, a),
    "le": lambda a, b: not _less(b, a),
    "ge": lambda a, b: not _less(a, b),
    "div": lambda a, b: float(a) / float(b),
    "pow": operator.pow,
    "zpow": operator.pow,
    "cast": float,
    "sqrt": math.sqrt,
    "max": max,
    "min": min,
    "sum": _ranged(sum),
    "prod": _ranged(math.prod),
    "maximum": _ranged(max),
    "minimum": _ranged(min),
    "even": lambda n: n % 2 == 0,
    "odd": lambda n: n % 2 == 1,
    "divides": _divides,
    "congruent": lambda a, b, m: _divides(m, a - b),
    "gcd": math.gcd,
    "rational": _small_fraction,
    "apply": lambda f, x: f(x),
    "compose": lambda g, f: lambda x: g(f(x)),
    "injective": _injective,
    "member": lambda x, values: x in values,
    "subset": operator.le,
    "union": operator.or_,
    "intersection": operator.and_,
    "difference": operator.sub,
    "entry": _entry,
    "smul": operator.mul,
    "transpose": np.transpose,
    "trace": np.trace,
    "scalar": np.trace,
    "inner": np.vdot,
    "norm1": lambda x: np.abs(x).sum(),
    "norm_inf": lambda x: np.abs(x).max(),
    "norm2": np.linalg.norm,
    "frobenius": np.linalg.norm,
    "symmetric": lambda a: _equal(a, a.T),
    "psd": lambda a: not _less(np.linalg.eigvalsh(a + a.T).min(), 0),
    "eigenpair": lambda a, value, v: not _equal(v, 0.0) and _equal(a @ v, value * v),
}
