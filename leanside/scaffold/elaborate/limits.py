"""Limits. Writing one down says that it exists.

The two common kinds are notions of their own. One that is one-sided, infinite, at the infinity of
the reals, or of a function on part of ℝ is spelt out with its ε and δ.
"""

from typing import NamedTuple

from leanside.notation.notions import bound, build
from leanside.proof.expr import Expr, Head, Name, Node, names_in
from leanside.proof.span import Span
from leanside.proof.terms import (
    INT,
    REAL,
    App,
    Arrow,
    Lambda,
    Term,
    Var,
    conjunction,
    exists,
    for_all,
    implies,
    prop,
)
from leanside.scaffold.elaborate.binders import domain_of
from leanside.scaffold.elaborate.coercion import as_real
from leanside.scaffold.elaborate.context import Context
from leanside.scaffold.elaborate.errors import Unclear
from leanside.scaffold.elaborate.spaces import compared
from leanside.scaffold.elaborate.syntax import index_names, links, ungrouped

_INFINITY = Name("∞")
INFINITIES = {_INFINITY: "gt", Node(Head.NEGATE, (_INFINITY,)): "lt"}
_SIDES = {Name("+"): "gt", Name("-"): "lt", Name("−"): "lt"}


class _Approach(NamedTuple):
    letter: str
    point: Expr


def is_limit(expr: Expr) -> bool:
    return isinstance(expr, Node) and expr.head == Head.BIG and expr.word == "lim"


def limit(ctx: Context, node: Node) -> Term:
    value = ctx.new_variable("L", (node, node.span), lasting=True, type_=REAL)
    ctx.owed.append((value, tends_to(ctx, node, node, ctx.quote(value, node.span))))
    return value


def tends_to(ctx: Context, node: Node, subject: Expr, value: Expr) -> Term:
    """ "a_n → L", or "lim f(x) = L" where the subject is the whole limit."""
    var = ctx.lookup(subject.text) if isinstance(subject, Name) else None
    if var and var.type == Arrow(INT, REAL):
        subject = Node(Head.SUBSCRIPT, (subject, Name("n")), span=subject.span)
    below, body = (
        subject.args[::2] if isinstance(subject, Node) and is_limit(subject) else (subject, subject)
    )
    match links(below):
        case [Node(_, (Name(letter), point), "→")]:
            approach = _Approach(letter, point)
        case _:
            approach = _Approach(_sequence_index(body, node.span), _INFINITY)
    return _has_limit(ctx, node, approach, ungrouped(body), value)


def _sequence_index(body: Expr, span: Span) -> str:
    letters = index_names(body) or [name for name in names_in(body) if name == "n"]
    if len(letters) != 1:
        raise Unclear("Say what tends to what, as in lim_{x → 2}.", span)
    return letters[0]


def _has_limit(ctx: Context, node: Node, approach: _Approach, body: Expr, written: Expr) -> Term:
    letter, point = approach
    is_sequence = point == _INFINITY and letter in "ijkmn"
    key = (letter, node, node.span)
    x = ctx.new_variable(letter, key, lasting=False, type_=INT if is_sequence else REAL)
    with ctx.binding([x]):
        function = Lambda(x, as_real(ctx, ctx.term(body), body.span))
    domain = None if is_sequence else domain_of(ctx, x, [function.body])
    if written not in INFINITIES:
        value = as_real(ctx, ctx.term(written), written.span)
        if is_sequence:
            return prop("converges", unapplied(function), value)
        if not (domain or point in INFINITIES or _side(point)[1]):
            return build(
                "limit", unapplied(function), as_real(ctx, ctx.term(point), point.span), value
            )
        epsilon = bound("ε", REAL, function, value, *ctx.env.variables)
        close = prop("lt", build("abs", build("sub", function.body, value)), epsilon)
        return for_all(
            [epsilon], implies([compared("gt", epsilon)], _eventually(ctx, x, point, domain, close))
        )
    mark = bound("M", REAL, function, *ctx.env.variables)
    beyond = prop(INFINITIES[written], function.body, mark)
    return for_all([mark], _eventually(ctx, x, point, domain, beyond))


def _side(point: Expr) -> tuple[Expr, str]:
    """0⁺ is the point 0, and the relation of x to it."""
    match point:
        case Node(Head.POWER, (centre, mark)) if mark in _SIDES:
            return centre, _SIDES[mark]
    return point, ""


def _eventually(ctx: Context, x: Var, point: Expr, domain: Term | None, fact: Term) -> Term:
    """That `fact` holds for every x near enough to the point."""
    within = [domain] if domain else []
    if point in INFINITIES:
        start = bound("N", x.type, fact, *ctx.env.variables)
        far = prop("le", start, x) if x.type == INT else prop(INFINITIES[point], x, start)
        return exists([start], for_all([x], implies([*within, far], fact)))
    written, side = _side(point)
    centre = as_real(ctx, ctx.term(written), point.span)
    delta = bound("δ", REAL, fact, centre, *ctx.env.variables)
    distance = build("abs", build("sub", x, centre))
    apart = prop(side, x, centre) if side else compared("gt", distance)
    near = conjunction([apart, prop("lt", distance, delta)])
    return exists(
        [delta], conjunction([compared("gt", delta), for_all([x], implies([*within, near], fact))])
    )


def unapplied(function: Lambda) -> Term:
    """f, rather than x ↦ f(x)."""
    match function.body:
        case App("apply", (Var() as letter, argument)) if argument == function.var:
            return letter
    return function
