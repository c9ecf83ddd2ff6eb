"""Functions: their declarations, values, images and properties.

Lean's functions are total. One declared on part of a type (ℕ, an interval, a set) is a total
function with a `Restriction`, and everything said about it is said of that part only.
"""

from dataclasses import replace

from leanside.notation.notions import bound, build
from leanside.notation.to_text import text, type_text
from leanside.proof.expr import Expr, Head, Name, Node, has_head, names_in
from leanside.proof.span import Span
from leanside.proof.terms import (
    INT,
    REAL,
    TRUE,
    App,
    Arrow,
    Carrier,
    Lambda,
    Matrix,
    Pair,
    SetOf,
    Term,
    Type,
    Var,
    conjunction,
    exists,
    for_all,
    implies,
    instantiate,
    prop,
)
from leanside.scaffold.elaborate.coercion import (
    as_integer,
    as_set,
    described,
    fitted,
    initial_of,
    same_type,
)
from leanside.scaffold.elaborate.context import Context, Rule
from leanside.scaffold.elaborate.environment import Environment, Restriction
from leanside.scaffold.elaborate.errors import Unclear
from leanside.scaffold.elaborate.inference import Certainty
from leanside.scaffold.elaborate.sets import make_universe, set_space
from leanside.scaffold.elaborate.spaces import Space
from leanside.scaffold.elaborate.syntax import items


def restriction(env: Environment, function: Term) -> Restriction:
    match function:
        case App("compose", (outer, inner)):
            return Restriction(restriction(env, inner).domain, restriction(env, outer).codomain)
    return env.restrictions.get(function, Restriction())


def restrict(ctx: Context, function: Term, to: Restriction) -> None:
    if to != Restriction():
        ctx.env = replace(ctx.env, restrictions={**ctx.env.restrictions, function: to})


def within(part: Lambda | None, *points: Term) -> list[Term]:
    return [instantiate(part, point) for point in points] if part else []


def arrow_of(ctx: Context, function: Term, span: Span) -> Arrow:
    if not isinstance(function.type, Arrow):
        ctx.need(function, Arrow(REAL, REAL), Certainty.NOTATION)
        raise Unclear(f"A function is needed here, but {described(function)}.", span)
    return function.type


def _declaration(ctx: Context, node: Node, _: Type | None) -> Term:
    domain, codomain = (_end(ctx, arg) for arg in node.args[1:])
    facts = []
    for written in items(node.args[0]):
        function, type_ = ctx.term(written), Arrow(domain.type, codomain.type)
        ctx.need(function, type_, Certainty.DECLARATION)
        if not same_type(ctx, function.type, type_):
            raise Unclear(f"{described(function)}, which does not fit here.", node.span)
        if isinstance(function, Var) and function in ctx.keys:
            restrict(ctx, function, Restriction(domain.predicate(), codomain.predicate()))
        if target := codomain.predicate():
            x = bound("x", domain.type, function, domain.as_set(), target)
            lands = instantiate(target, build("apply", function, x))
            facts.append(for_all([x], implies(within(domain.predicate(), x), lands)))
    return conjunction(facts)


def _end(ctx: Context, expr: Expr) -> Space:
    abstract = not {"X", "Y"}.isdisjoint([*ctx.env.universes, *names_in(ctx.whole)])
    if isinstance(expr, Name) and expr.text not in ("RNQ" if abstract else "RNQZ"):
        make_universe(ctx, expr.text)
    return set_space(ctx, expr)


def applied(ctx: Context, function: Term, written: list[Expr], span: Span) -> Term:
    """f(x), f(a, b), or the image f(A)."""
    domain = arrow_of(ctx, function, span).domain
    if isinstance(domain, Pair | Matrix) and len(written) > 1:
        for part in written if isinstance(domain, Matrix) else ():
            ctx.need(ctx.term(part), REAL)
        written = [Node(Head.TUPLE, tuple(written), "()", span)]
    is_interval = domain == REAL and has_head(written[0], Head.TUPLE)
    argument = ctx.term(written[0], SetOf(REAL) if is_interval else domain)
    if not isinstance(domain, SetOf | Matrix) and (
        isinstance(argument.type, SetOf)
        or (
            ctx.is_open(argument) and isinstance(domain, Carrier) and initial_of(argument).isupper()
        )
    ):
        subset = _fit(ctx, function, argument, SetOf(domain), span)
        return build("image", function, _cut(subset, restriction(ctx.env, function).domain))
    value = build("apply", function, _fit(ctx, function, argument, domain, span))
    return applied(ctx, value, written[1:], span) if written[1:] else value


def preimage(ctx: Context, function: Term, written: Expr, span: Span) -> Term:
    wanted = SetOf(arrow_of(ctx, function, span).codomain)
    target = ctx.term(written, wanted)
    if not isinstance(target.type, SetOf) and initial_of(target).islower():
        raise Unclear("LeanSide knows preimages of sets, but not inverse functions.", span)
    target = _fit(ctx, function, as_set(ctx, target, span, wanted.element), wanted, span)
    return _cut(build("preimage", function, target), restriction(ctx.env, function).domain)


def _cut(subset: Term, part: Lambda | None) -> Term:
    return build("intersection", subset, build("set_of", part)) if part else subset


def _fit(ctx: Context, function: Term, argument: Term, type_: Type, span: Span) -> Term:
    if not ctx.is_open(function):
        ctx.need(argument, type_)
    if found := fitted(ctx, argument, type_):
        return found
    if type_ == INT and argument.type == REAL:
        return as_integer(ctx, argument, span)
    message = f"{text(function)} is defined on {type_text(type_)}, but {described(argument)}."
    if isinstance(type_, Carrier) and isinstance(argument.type, Carrier):
        raise ctx.clash(message, span, function, argument)
    raise Unclear(message, span)


def _compose(ctx: Context, node: Node, _: Type | None) -> Term:
    return composition(ctx, ctx.term(node.args[0]), ctx.term(node.args[1]), node.span)


def composition(ctx: Context, outer: Term, inner: Term, span: Span) -> Term:
    message = f"{described(inner)} and {described(outer)}, so they cannot be composed this way."
    start, end = arrow_of(ctx, outer, span).domain, arrow_of(ctx, inner, span).codomain
    if not same_type(ctx, start, end):
        if isinstance(start, Carrier) and isinstance(end, Carrier):
            raise ctx.clash(message, span, outer, inner)
        raise Unclear(message, span)
    if restriction(ctx.env, outer).domain not in (None, restriction(ctx.env, inner).codomain):
        raise Unclear(message, span)
    return build("compose", outer, inner)


def equal_functions(ctx: Context, f: Term, g: Term, span: Span) -> Term:
    if isinstance(f, Var) and ctx.unknowns.get(f.name) == f and f not in ctx.env.restrictions:
        restrict(ctx, f, restriction(ctx.env, g))
        return prop("eq", f, g)
    domain = restriction(ctx.env, f).domain
    if domain != restriction(ctx.env, g).domain:
        raise Unclear("These functions have different domains.", span)
    if domain is None:
        return prop("eq", f, g)
    x = bound("x", domain.var.type, f, g, domain)
    agree = prop("eq", build("apply", f, x), build("apply", g, x))
    return for_all([x], implies(within(domain, x), agree))


def function_property(ctx: Context, word: str, f: Term, span: Span) -> Term:
    """Injective, surjective or bijective."""
    type_ = arrow_of(ctx, f, span)
    domain, codomain = restricted = restriction(ctx.env, f)
    if restricted == Restriction():
        return prop(word, f)
    around = [f, *filter(None, restricted)]
    a, b = (bound(name, type_.domain, *around) for name in "ab")
    y = bound("y", type_.codomain, *around)
    collide = prop("eq", build("apply", f, a), build("apply", f, b))
    injective = for_all([a, b], implies([*within(domain, a, b), collide], prop("eq", a, b)))
    hit = exists([a], conjunction([*within(domain, a), prop("eq", build("apply", f, a), y)]))
    surjective = for_all([y], implies(within(codomain, y), hit))
    return conjunction(
        [TRUE if word == "surjective" else injective, TRUE if word == "injective" else surjective]
    )


RULES: dict[Head, Rule] = {Head.MAPS: _declaration, Head.COMPOSE: _compose}
