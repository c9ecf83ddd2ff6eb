"""Typed mathematics: the form in which claims are printed, proved and refuted.

Every operation is an `App` of a notion, named as in the registry of `leanside.notation.notions`.
`Lambda` is the only binder: "for all x, p" is `App("forall", (Lambda(x, p),), PROP)`.
Natural numbers, indices and dimensions are integers with a hypothesis; vectors are n×1 matrices.
Equal terms, and equal types, are one object: see `interning.py`.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from enum import Enum
from fractions import Fraction
from functools import lru_cache, reduce
from typing import Any, Self

from leanside.proof.interning import Interned, intern


class Basic(Enum):
    PROP = "statement"
    INT = "integer"
    REAL = "real number"

    __hash__ = object.__hash__


PROP, INT, REAL = Basic.PROP, Basic.INT, Basic.REAL


@dataclass(frozen=True, slots=True, init=False, eq=False)
class Carrier(Interned):
    """A set about which nothing is known, such as the X of f : X → Y."""

    name: str

    def __new__(cls, name: str) -> Self:
        return intern(cls, name)


@dataclass(frozen=True, slots=True, init=False, eq=False)
class Matrix(Interned):
    rows: Term
    columns: Term

    def __new__(cls, rows: Term, columns: Term) -> Self:
        return intern(cls, rows, columns)


@dataclass(frozen=True, slots=True, init=False, eq=False)
class SetOf(Interned):
    element: Type

    def __new__(cls, element: Type) -> Self:
        return intern(cls, element)


@dataclass(frozen=True, slots=True, init=False, eq=False)
class Arrow(Interned):
    """Functions. Sequences and indexed families are functions on the integers."""

    domain: Type
    codomain: Type

    def __new__(cls, domain: Type, codomain: Type) -> Self:
        return intern(cls, domain, codomain)


@dataclass(frozen=True, slots=True, init=False, eq=False)
class Pair(Interned):
    first: Type
    second: Type

    def __new__(cls, first: Type, second: Type) -> Self:
        return intern(cls, first, second)


Type = Basic | Carrier | Matrix | SetOf | Arrow | Pair


@dataclass(frozen=True, slots=True, init=False, eq=False)
class Var(Interned):
    name: str
    type: Type
    serial: int  # tells apart variables that were given the same letter

    def __new__(cls, name: str, type: Type, serial: int = 0) -> Self:
        return intern(cls, name, type, serial)


@dataclass(frozen=True, slots=True, init=False, eq=False)
class Num(Interned):
    value: Fraction
    type: Type  # INT or REAL

    def __new__(cls, value: Fraction | int, type: Type) -> Self:
        # A fraction is slow to make, to hash and to compare.
        return intern(cls, value.numerator, value.denominator, type)

    @staticmethod
    def fields_from(*identity: Any) -> tuple[object, ...]:
        numerator, denominator, type_ = identity
        return Fraction(numerator, denominator), type_


@dataclass(frozen=True, slots=True, init=False, eq=False)
class App(Interned):
    op: str
    args: tuple[Term, ...]
    type: Type

    def __new__(cls, op: str, args: tuple[Term, ...], type: Type) -> Self:
        return intern(cls, op, args, type)


@dataclass(frozen=True, slots=True, init=False, eq=False)
class Lambda(Interned):
    var: Var
    body: Term

    def __new__(cls, var: Var, body: Term) -> Self:
        return intern(cls, var, body)

    @property
    def type(self) -> Type:
        return Arrow(self.var.type, self.body.type)


Term = Var | Num | App | Lambda

TRUE = App("true", (), PROP)
FALSE = App("false", (), PROP)


def integer(value: int) -> Num:
    return Num(value, INT)


def prop(op: str, *args: Term) -> App:
    return App(op, args, PROP)


def conjunction(parts: Iterable[Term]) -> Term:
    return _nested("and", [part for part in parts if part != TRUE]) or TRUE


def disjunction(parts: Iterable[Term]) -> Term:
    return _nested("or", list(parts)) or FALSE


def _nested(op: str, parts: list[Term]) -> Term | None:
    return reduce(lambda rest, part: prop(op, part, rest), reversed(parts)) if parts else None


def implies(premises: Iterable[Term], conclusion: Term) -> Term:
    return reduce(lambda rest, p: prop("implies", p, rest), reversed([*premises]), conclusion)


def for_all(variables: Iterable[Var], body: Term) -> Term:
    return reduce(lambda rest, v: prop("forall", Lambda(v, rest)), reversed([*variables]), body)


def exists(variables: Iterable[Var], body: Term) -> Term:
    return reduce(lambda rest, v: prop("exists", Lambda(v, rest)), reversed([*variables]), body)


def conjuncts(term: Term) -> list[Term]:
    if isinstance(term, App) and term.op == "and":
        return [part for arg in term.args for part in conjuncts(arg)]
    return [] if term == TRUE else [term]


def subterms(term: Term) -> Iterator[Term]:
    """The term and everything inside it, parents first, under binders too."""
    waiting = [term]
    while waiting:
        yield (term := waiting.pop())
        if isinstance(term, App):
            waiting += reversed(term.args)
        elif isinstance(term, Lambda):
            waiting.append(term.body)


def type_parts(type_: Type) -> Iterator[Type]:
    yield type_
    match type_:
        case SetOf(element):
            yield from type_parts(element)
        case Arrow(first, second) | Pair(first, second):
            yield from type_parts(first)
            yield from type_parts(second)


@lru_cache(maxsize=1 << 10)
def carriers(term: Term) -> tuple[Carrier, ...]:
    types = (part for sub in subterms(term) for part in type_parts(sub.type))
    return tuple(sorted({t for t in types if isinstance(t, Carrier)}, key=lambda c: c.name))


@lru_cache(maxsize=1 << 12)
def free_variables(term: Term) -> tuple[Var, ...]:
    """In order of appearance, each after the dimensions that its type mentions."""
    match term:
        case Num():
            return ()
        case Var():
            found = [*_dimensions(term.type), term]
        case App():
            found = [*_dimensions(term.type), *(v for a in term.args for v in free_variables(a))]
        case Lambda(var, body):
            found = [*_dimensions(var.type), *(v for v in free_variables(body) if v != var)]
    return tuple(dict.fromkeys(found))


def _dimensions(type_: Type) -> Iterator[Var]:
    for part in type_parts(type_):
        if isinstance(part, Matrix):
            yield from free_variables(part.rows)
            yield from free_variables(part.columns)


def fresh(var: Var, taken: Iterable[Var]) -> Var:
    """A variable with the letter and type of `var` that is none of `taken`."""
    serials = [other.serial for other in taken if other.name == var.name]
    return replace(var, serial=max(serials) + 1) if var.serial in serials else var


def substitute(term: Term, values: Mapping[Var, Term]) -> Term:
    """Replace free variables, in dimensions too, without capture; applied lambdas are reduced."""
    free = free_variables(term)
    values = {var: value for var, value in values.items() if var in free}
    if not values:
        return term

    def inside(part: Term) -> Term:
        return substitute(part, values)

    match term:
        case Var():
            return values.get(term) or replace(term, type=_retyped(term.type, inside))
        case App(op, args, type_):
            args = tuple(map(inside, args))
            if op == "apply" and isinstance(args[0], Lambda):
                return instantiate(args[0], args[1])
            return App(op, args, _retyped(type_, inside))
        case Lambda(var, body):
            taken = [*free, *(v for value in values.values() for v in free_variables(value))]
            bound = fresh(replace(var, type=_retyped(var.type, inside)), taken)
            return Lambda(bound, substitute(body, {**values, var: bound}))
    return term


@lru_cache(maxsize=1 << 11)
def instantiate(function: Lambda, argument: Term) -> Term:
    return substitute(function.body, {function.var: argument})


def _retyped(type_: Type, change: Callable[[Term], Term]) -> Type:
    match type_:
        case Matrix(rows, columns):
            return Matrix(change(rows), change(columns))
        case SetOf(element):
            return SetOf(_retyped(element, change))
        case Arrow(first, second) | Pair(first, second):
            return type(type_)(_retyped(first, change), _retyped(second, change))
    return type_


def with_carriers(term: Term, types: Mapping[Carrier, Type]) -> Term:
    """The term about particular sets, in place of those about which nothing is known."""

    def particular(type_: Type) -> Type:
        match type_:
            case Carrier():
                return types.get(type_, type_)
            case SetOf(element):
                return SetOf(particular(element))
            case Arrow(first, second) | Pair(first, second):
                return type(type_)(particular(first), particular(second))
        return type_

    match term:
        case Var():
            return replace(term, type=particular(term.type))
        case App(op, args, type_):
            return App(op, tuple(with_carriers(arg, types) for arg in args), particular(type_))
        case Lambda(var, body):
            return Lambda(replace(var, type=particular(var.type)), with_carriers(body, types))
    return term


@lru_cache(maxsize=1 << 11)
def canonical(term: Term, depth: int = 0) -> Term:
    """The term with bound variables named by depth, so that renamings compare equal."""
    match term:
        case App(op, args, type_):
            return App(op, tuple(canonical(arg, depth) for arg in args), type_)
        case Lambda(var, _):
            bound = Var("#", var.type, depth)
            return Lambda(bound, canonical(instantiate(term, bound), depth + 1))
    return term
