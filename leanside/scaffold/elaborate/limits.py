"""Limits. Writing one down says that it exists."""

from leanside.notation.notions import build
from leanside.proof.expr import Expr, Name, Node
from leanside.proof.span import Span
from leanside.proof.terms import INT, REAL, App, Arrow, Lambda, Term, Var, prop
from leanside.scaffold.elaborate.coercion import as_real
from leanside.scaffold.elaborate.context import Context
from leanside.scaffold.elaborate.errors import Unclear
from leanside.scaffold.elaborate.syntax import index_names, links, names_in, ungrouped


def limit(ctx: Context, node: Node) -> Term:
    below, _, body = node.args
    match links(below):
        case [Node(_, (Name(letter), point), "→")]:
            pass
        case _:
            letter, point = _sequence_index(body, node.span), Name("∞")
    value = ctx.new_variable("L", (node, node.span), lasting=True, type_=REAL)
    ctx.owed.append((value, _has_limit(ctx, node, letter, point, body, value)))
    return value


def tends_to(ctx: Context, node: Node, sequence: Expr, value: Expr) -> Term:
    """ "a_n → L"."""
    goal = as_real(ctx, ctx.term(value), value.span)
    var = ctx.lookup(sequence.text) if isinstance(sequence, Name) else None
    if var and var.type == Arrow(INT, REAL):
        return prop("converges", ctx.term(sequence), goal)
    letter = _sequence_index(sequence, node.span)
    return _has_limit(ctx, node, letter, Name("∞"), ungrouped(sequence), goal)


def _sequence_index(body: Expr, span: Span) -> str:
    letters = index_names(body) or [name for name in names_in(body) if name == "n"]
    if len(letters) != 1:
        raise Unclear("Say what tends to what, as in lim_{x → 2}.", span)
    return letters[0]


def _has_limit(ctx: Context, node: Node, letter: str, point: Expr, body: Expr, value: Term) -> Term:
    at_infinity = point == Name("∞")
    if at_infinity and letter not in "ijkmn":
        raise Unclear("LeanSide knows limits at infinity only for sequences.", node.span)
    key = (letter, node, node.span)
    var = ctx.new_variable(letter, key, lasting=False, type_=INT if at_infinity else REAL)
    with ctx.binding([var]):
        function = unapplied(Lambda(var, as_real(ctx, ctx.term(body), body.span)))
    if any(each.domain for each in ctx.env.restrictions.values()) and not at_infinity:
        raise Unclear("LeanSide knows limits only for functions on all of ℝ.", node.span)
    if at_infinity:
        return prop("converges", function, value)
    return build("limit", function, as_real(ctx, ctx.term(point), point.span), value)


def unapplied(function: Lambda) -> Term:
    """f, rather than x ↦ f(x)."""
    match function.body:
        case App("apply", (Var() as letter, argument)) if argument == function.var:
            return letter
    return function
