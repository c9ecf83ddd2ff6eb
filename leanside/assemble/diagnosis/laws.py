"""The false laws and misremembered definitions that students rely on, as rewriting rules.

    trace(A @ B) <-> trace(A) * trace(B)

A rule says that the student took one form for the other: in both directions with `<->`, and with
`->` only where the left form is written. Forms are Python expressions. A name that is called is a
notion, any other name stands for any term, and `<=` stands for any of the four inequalities.
"""

import ast
from collections.abc import Callable, Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import islice, product
from typing import NamedTuple

from leanside.assemble.diagnosis.slips import Slip
from leanside.notation.notions import TypeClashError, build
from leanside.notation.shapes import arguments, is_app
from leanside.proof.terms import INT, REAL, App, Matrix, Num, Term

Edit = Callable[[Term], Iterator[Term]]

_NORMS = ("norm1", "norm2", "norm_inf", "frobenius")

_LAWS = {
    Slip.DE_MORGAN: """
        not member(x, S & T) -> not member(x, S | T)
        not member(x, S | T) -> not member(x, S & T)
        not member(x, difference(S, T)) -> not member(x, S) and member(x, T)
        complement(S & T) <-> complement(S) & complement(T)
        complement(S | T) <-> complement(S) | complement(T)
        not (p and q) -> not p and not q
        not (p or q) -> not p or not q""",
    Slip.UNION_FOR_INTERSECTION: """
        member(x, S | T) <-> member(x, S & T)
        member(x, R & (S | T)) -> member(x, R & (S & T))""",
    Slip.IMAGE_AS_ONE_TO_ONE: """
        member(apply(f, x), image(f, S)) -> member(x, S)
        image(f, S & T) <-> image(f, S) & image(f, T)
        apply(f, x) == apply(f, y) -> x == y""",
    Slip.REVERSED_DIVIDES: """
        divides(a, b) -> divides(b, a)""",
    Slip.DIVISOR_OF_PARTS: """
        divides(a, b * c) -> divides(a, b) or divides(a, c)
        divides(a, b ** n) -> divides(a, b)
        divides(a, b + c) -> divides(a, b) and divides(a, c)
        divides(a, b - c) -> divides(a, b) and divides(a, c)
        even(a + b) -> even(a) and even(b)""",
    Slip.PRODUCT_OF_DIVISORS: """
        divides(a * b, c) -> divides(a, c) and divides(b, c)""",
    Slip.COPRIME_AS_ODD: """
        gcd(a, b) == 1 -> odd(a) and odd(b)""",
    Slip.PRODUCT_OF_SUMS: """
        (a + b) * (c + d) <-> a * c + b * d
        (a - b) * (c - d) <-> a * c - b * d""",
    Slip.BRACKET: """
        a * (b + c) -> a * b + c
        a * (b - c) -> a * b - c
        a - (b + c) -> a - b + c
        a - (b - c) -> a - b - c""",
    Slip.POWER_OF_PRODUCT: """
        (a * b) ** n <-> a * b ** n
        sqrt(a * b) <-> a * sqrt(b)""",
    Slip.LAW_OF_EXPONENTS: """
        a ** (m + n) <-> a ** m + a ** n
        a ** (m + 1) -> a ** m + a
        a ** (m + 1) -> a ** m + 1
        a ** m * a ** n -> a ** (m * n)
        (a ** m) ** n -> a ** (m + n)
        a * b ** n -> (a * b) ** n""",
    Slip.SUM_OF_FRACTIONS: """
        a / b + c / d -> (a + c) / (b + d)
        a / b - c / d -> (a - c) / (b - d)
        a / b + c / d -> (a + c) / (b * d)
        a / b + c -> (a + c) / b
        a / (b + c) -> a / b + a / c""",
    Slip.CANCELLED_TERM: """
        (a + b) / a -> b
        (a + b) / a -> 1 + b
        (a * c + b) / a -> c + b
        (a + b) / (a + c) -> b / c""",
    Slip.NEGATIVE_FACTOR: """
        c * a <= c * b -> a <= b
        a / c <= b / c -> a <= b""",
    Slip.SQUARED_INEQUALITY: """
        a ** 2 <= b ** 2 -> a <= b
        abs(a) <= abs(b) -> a <= b""",
    Slip.CANCELLED_FACTOR: """
        c * a == c * b -> a == b
        congruent(c * a, c * b, m) -> congruent(a, b, m)""",
    Slip.SINGULAR_MATRIX: """
        A @ x == A @ y -> x == y
        x @ A == y @ A -> x == y
        A @ x == 0 -> x == 0
        A @ B == 0 -> A == 0 or B == 0
        matpow(A, n) == 0 -> A == 0
        A @ x != 0 -> x != 0
        norm2(A @ x) <= 0 -> norm2(x) <= 0
        norm2(A @ x) ** 2 <= 0 -> norm2(x) ** 2 <= 0""",
    Slip.TRACE_OF_PRODUCT: """
        trace(A @ B) <-> trace(A) * trace(B)
        trace(A @ B @ C) <-> trace(A) * trace(B) * trace(C)
        trace(matpow(A, n)) <-> trace(A) ** n""",
    Slip.TRANSPOSE_OF_PRODUCT: """
        transpose(A @ B) <-> transpose(A) @ transpose(B)
        transpose(transpose(A) @ B) -> A @ transpose(B)
        transpose(A @ transpose(B)) -> transpose(A) @ B
        inverse(A @ B) <-> inverse(A) @ inverse(B)""",
    Slip.INVERSE_OF_SUM: """
        inverse(A + B) <-> inverse(A) + inverse(B)""",
    Slip.NORM_OF_SUM: "\n".join(
        f"{norm}(x + y) <-> {norm}(x) + {norm}(y)\n"
        f"{norm}(x + y) ** 2 <-> {norm}(x) ** 2 + {norm}(y) ** 2"
        for norm in _NORMS
    ),
    Slip.ONE_SIDED_INVERSE: """
        transpose(A) @ A == identity() <-> A @ transpose(A) == identity()""",
    Slip.SYMMETRIC_FOR_ORTHOGONAL: """
        symmetric(A) <-> orthogonal(A)""",
    Slip.SEMIDEFINITE_FOR_DEFINITE: """
        psd(A) -> positive_definite(A)""",
}

_OPERATORS: dict[type[ast.AST], tuple[str, ...]] = {
    ast.Add: ("add",),
    ast.Sub: ("sub",),
    ast.Mult: ("mul", "smul"),
    ast.Div: ("div",),
    ast.Pow: ("pow", "zpow"),
    ast.MatMult: ("matmul",),
    ast.BitOr: ("union",),
    ast.BitAnd: ("intersection",),
    ast.And: ("and",),
    ast.Or: ("or",),
    ast.Not: ("not",),
    ast.Eq: ("eq",),
    ast.NotEq: ("ne",),
    ast.LtE: ("le", "lt", "ge", "gt"),
}
_EITHER_ORDER = frozenset({"add", "mul", "eq", "ne", "union", "intersection"})
_INEQUALITY = _OPERATORS[ast.LtE]


class _Form(NamedTuple):
    ops: tuple[str, ...]
    parts: tuple["_Pattern", ...]


_Pattern = _Form | str | int


class _Match(NamedTuple):
    terms: dict[str, Term]
    inequality: str = ""


def false_laws(slip: Slip) -> list[Edit]:
    """Each rewrites a term, at its top, as one of the slip's rules would."""
    return _EDITS.get(slip, [])


def _rule(written: _Pattern, meant: _Pattern) -> Edit:
    def edit(term: Term) -> Iterator[Term]:
        for found in _matches(written, term, _Match({})):
            fitting = (each for each in _fillings(meant, found) if each.type == term.type)
            yield from islice(fitting, 1)

    return edit


def _matches(pattern: _Pattern, term: Term, found: _Match) -> Iterator[_Match]:
    match pattern:
        case str():
            if found.terms.get(pattern, term) == term:
                yield found._replace(terms={**found.terms, pattern: term})
        case int():
            value = term.value if isinstance(term, Num) else None
            if value == pattern or (pattern == 0 and is_app(term, "zero_matrix")):
                yield found
        case _Form(ops, parts):
            (term,) = arguments(term, "cast") or (term,)
            if isinstance(term, App) and term.op in ops:
                found = found._replace(inequality=term.op) if ops == _INEQUALITY else found
                yield from _all_match(parts, term.args, found)
                if term.op in _EITHER_ORDER:
                    yield from _all_match(parts, term.args[::-1], found)


def _all_match(
    patterns: tuple[_Pattern, ...], terms: tuple[Term, ...], found: _Match
) -> Iterator[_Match]:
    if not patterns:
        yield found
        return
    for first in _matches(patterns[0], terms[0], found):
        yield from _all_match(patterns[1:], terms[1:], first)


def _fillings(pattern: _Pattern, found: _Match) -> Iterator[Term]:
    match pattern:
        case str():
            yield from _with_cast(found.terms[pattern])
        case int():
            yield from (Num(Fraction(pattern), type_) for type_ in (INT, REAL))
            if pattern == 0:
                yield from _constant_matrices("zero_matrix", found)
        case _Form(("identity",)):
            yield from _constant_matrices("identity", found)
        case _Form(ops, parts):
            ops = (found.inequality,) if ops == _INEQUALITY else ops
            for op, args in product(ops, product(*(_fillings(part, found) for part in parts))):
                if op != "pow" or isinstance(args[1], Num):
                    with suppress(TypeClashError):
                        yield from _with_cast(build(op, *args))


def _with_cast(term: Term) -> Iterator[Term]:
    yield term
    if term.type is INT:
        yield Num(term.value, REAL) if isinstance(term, Num) else build("cast", term)


def _constant_matrices(op: str, found: _Match) -> Iterator[Term]:
    """The zero or identity matrix, in each shape that the matched terms suggest."""
    shapes = [term.type for term in found.terms.values() if isinstance(term.type, Matrix)]
    squares = [Matrix(size, size) for shape in shapes for size in (shape.rows, shape.columns)]
    for shape in dict.fromkeys([*shapes, *squares]):
        with suppress(TypeClashError):
            yield build(op, type=shape)


def _pattern(node: ast.expr) -> _Pattern:
    match node:
        case ast.Name(name):
            return name
        case ast.Constant(int(value)):
            return value
        case ast.Call(ast.Name(notion), parts):
            return _Form((notion,), tuple(map(_pattern, parts)))
        case ast.BinOp(left, op, right) | ast.Compare(left, [op], [right]):
            return _Form(_OPERATORS[type(op)], (_pattern(left), _pattern(right)))
        case ast.BoolOp(joint, parts):
            return _Form(_OPERATORS[type(joint)], tuple(map(_pattern, parts)))
        case ast.UnaryOp(sign, inner):
            return _Form(_OPERATORS[type(sign)], (_pattern(inner),))
    raise ValueError(f"A law cannot contain {ast.unparse(node)}.")


def _rules(laws: str) -> Iterator[Edit]:
    for law in laws.strip().splitlines():
        sides = law.replace("<->", "->").split("->")
        first, second = (_pattern(ast.parse(side.strip(), mode="eval").body) for side in sides)
        yield _rule(first, second)
        if "<->" in law:
            yield _rule(second, first)


_EDITS = {slip: [*_rules(laws)] for slip, laws in _LAWS.items()}
