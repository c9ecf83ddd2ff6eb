"""Mathematics as the student wrote it: untyped, with spans, ambiguities left open.

`a(b+c)` and `f(x)` are both a `JUXTAPOSE` of a name and a `GROUP`; only types can tell them apart.
Spans take no part in equality.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from fractions import Fraction

from leanside.proof.span import NOWHERE, Span


class Head(StrEnum):
    """The shapes of a `Node`. Each comment gives the arguments, and what `word` holds."""

    ADD = auto()  # a, b
    SUBTRACT = auto()  # a, b (also set difference)
    NEGATE = auto()  # a
    PLUS_MINUS = auto()  # a, or a, b
    MULTIPLY = auto()  # a, b, with a dot or a star
    CROSS = auto()  # a, b, with ×: a product, a shape or a Cartesian product
    JUXTAPOSE = auto()  # two or more factors side by side, flat
    DIVIDE = auto()  # a, b
    POWER = auto()  # base, exponent (which may be the name T or c, or -1)
    TRANSPOSE = auto()  # a, where the mark can mean nothing else
    SUBSCRIPT = auto()  # base, then the indices; `A_{ij}` has one index, a JUXTAPOSE of i and j
    FACTORIAL = auto()  # a
    GROUP = auto()  # a, in brackets; word is the brackets, such as "()" or "[]"
    TUPLE = auto()  # the items; word is the brackets, such as "()" or "[)", or "" for a bare list
    MATRIX = auto()  # the rows, each a TUPLE
    ELLIPSIS = auto()  # none: the dots in a sum, product, list or chain
    ABSOLUTE = auto()  # a
    NORM = auto()  # a; word is "", "1", "2", "inf" or "F"
    INNER = auto()  # a, b
    FUNCTION = auto()  # the arguments; word names it: sqrt, trace, diag, gcd, max, binom, floor…
    BIG = auto()  # below, above, body, BLANK if absent; word: sum, prod, max, min, sup, inf, lim
    PIECEWISE = auto()  # value, condition, value, condition…; "otherwise" is BLANK
    SET = auto()  # the elements listed
    SET_BUILDER = auto()  # element, condition
    UNION = auto()  # a, b
    INTERSECTION = auto()  # a, b
    SET_MINUS = auto()  # a, b
    COMPLEMENT = auto()  # a
    COMPOSE = auto()  # g, f
    MODULO = auto()  # a, m: `a mod m` as an operation
    MAPS = auto()  # f, domain, codomain
    CHAIN = auto()  # one or more LINKs, each starting with the end of the one before
    LINK = auto()  # left, right and perhaps a modulus; word is one of RELATIONS
    NOT = auto()  # p
    AND = auto()  # two or more statements
    OR = auto()  # two or more statements
    IMPLIES = auto()  # p, q
    IFF = auto()  # p, q
    FOR_ALL = auto()  # a TUPLE of names, their condition or BLANK, body
    EXISTS = auto()  # a TUPLE of names, their condition or BLANK, body or BLANK; word: "unique"
    SAID = auto()  # the arguments, subject first; word is a notion or construction said in words
    REFERENCE = auto()  # none; word: it, left, right, result, previous, claim, hypothesis, (label)
    EITHER = auto()  # parses that the grammar cannot choose between, likeliest first
    BLANK = auto()  # none: an optional part left out, or the absent left side of `= b`


RELATIONS = frozenset(
    {"=", "≠", "<", "≤", ">", "≥", "≡", "≢", "∣", "∤", "∈", "∉", "⊆", "⊈", "⊂", "⊇", "⊃"}
    | {"⊥", "⪰", "≻", "→"}
)


@dataclass(frozen=True, slots=True)
class Name:
    """A letter in its Unicode spelling: x, λ, x', p*, ℝ, ∅, ∞. Arrows and bold are dropped."""

    text: str
    span: Span = field(default=NOWHERE, compare=False)


@dataclass(frozen=True, slots=True)
class Number:
    value: Fraction
    span: Span = field(default=NOWHERE, compare=False)


@dataclass(frozen=True, slots=True)
class Node:
    head: Head
    args: tuple[Expr, ...] = ()
    word: str = ""
    span: Span = field(default=NOWHERE, compare=False)


Expr = Name | Number | Node

BLANK = Node(Head.BLANK)


def walk(expr: Expr) -> Iterator[Expr]:
    """The expression and everything inside it, parents first."""
    pending = [expr]
    while pending:
        yield (part := pending.pop())
        if isinstance(part, Node):
            pending += reversed(part.args)


def has_head(expr: Expr | None, *heads: Head) -> bool:
    return isinstance(expr, Node) and expr.head in heads


def names_in(expr: Expr) -> list[str]:
    """Its letters, bound or free, in the order in which they first occur."""
    return list(dict.fromkeys(part.text for part in walk(expr) if isinstance(part, Name)))


def rewritten(expr: Expr, change: Callable[[Expr], Expr]) -> Expr:
    """The expression with `change` applied to every part, innermost first."""
    if isinstance(expr, Node) and expr.args:
        expr = replace(expr, args=tuple(rewritten(arg, change) for arg in expr.args))
    return change(expr)


def substituted(expr: Expr, old: Expr, new: Expr) -> Expr:
    return rewritten(expr, lambda part: new if part == old else part)
