"""Short names for building the terms of facts. A Python number takes the type of its neighbour."""

from fractions import Fraction

from leanside.proof.interning import Interned
from leanside.proof.terms import INT, REAL, App, Num, Term, Type, prop

Operand = Term | int | Fraction


def is_number(term: Term) -> bool:
    return term.type is REAL or term.type is INT


def has_op(term: Term, *ops: str) -> bool:
    return isinstance(term, App) and term.op in ops


def number(value: Operand, type_: Type) -> Term:
    return value if isinstance(value, Interned) else Num(value, type_)


def _pair(left: Operand, right: Operand) -> tuple[Term, Term]:
    if isinstance(left, Interned):
        return left, number(right, left.type)
    assert isinstance(right, Interned)
    return Num(left, right.type), right


def _operation(op: str, left: Operand, right: Operand) -> App:
    args = _pair(left, right)
    return App(op, args, args[0].type)


def add(left: Operand, right: Operand) -> App:
    return _operation("add", left, right)


def sub(left: Operand, right: Operand) -> App:
    return _operation("sub", left, right)


def mul(left: Operand, right: Operand) -> App:
    return _operation("mul", left, right)


def div(left: Operand, right: Operand) -> App:
    return _operation("div", left, right)


def neg(term: Term) -> App:
    return App("neg", (term,), term.type)


def power(base: Term, exponent: int) -> App:
    return App("pow", (base, number(exponent, INT)), base.type)


def absolute(term: Term) -> App:
    return App("abs", (term,), term.type)


def root(term: Term) -> App:
    return App("sqrt", (term,), REAL)


def cast(term: Term) -> App:
    return App("cast", (term,), REAL)


def eq(left: Operand, right: Operand) -> App:
    return prop("eq", *_pair(left, right))


def ne(left: Operand, right: Operand) -> App:
    return prop("ne", *_pair(left, right))


def le(left: Operand, right: Operand) -> App:
    return prop("le", *_pair(left, right))


def lt(left: Operand, right: Operand) -> App:
    return prop("lt", *_pair(left, right))


def not_(statement: Term) -> App:
    return prop("not", statement)


def iff(left: Term, right: Term) -> App:
    return prop("iff", left, right)
