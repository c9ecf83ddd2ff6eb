"""What is said in words of sets, functions and sequences."""

from dataclasses import replace
from functools import partial

from leanside.notation.notions import bound, build
from leanside.notation.shapes import arguments
from leanside.proof.expr import Expr, Head, Name, Node
from leanside.proof.span import Span
from leanside.proof.terms import (
    INT,
    REAL,
    TRUE,
    App,
    Arrow,
    Term,
    Var,
    conjunction,
    exists,
    for_all,
    implies,
    prop,
    subterms,
)
from leanside.scaffold.elaborate.binders import bind
from leanside.scaffold.elaborate.coercion import as_real, as_set
from leanside.scaffold.elaborate.context import Context
from leanside.scaffold.elaborate.errors import Unclear
from leanside.scaffold.elaborate.limits import tends_to
from leanside.scaffold.elaborate.maps import arrow_of, function_property, restriction, within
from leanside.scaffold.elaborate.plurals import each_pair
from leanside.scaffold.elaborate.ranges import Range, shift
from leanside.scaffold.elaborate.sets import make_universe
from leanside.scaffold.elaborate.spaces import Space, belongs
from leanside.scaffold.elaborate.syntax import items, links, spelled, ungrouped
from leanside.scaffold.elaborate.vocabulary import phrase, says


@says("set")
def _set(ctx: Context, span: Span, a: Term) -> Term:
    as_set(ctx, a, span)
    return TRUE


@phrase("within_universe")
def _within_universe(ctx: Context, node: Node) -> Term:
    """In "subsets of a set X", X is what complements are taken in."""
    make_universe(ctx, spelled(node.args[1]))
    return ctx.statement(
        Node(Head.CHAIN, (replace(node, head=Head.LINK, word="⊆"),), span=node.span)
    )


@says("empty")
def _empty(ctx: Context, span: Span, a: Term) -> Term:
    return prop("eq", a, build("empty", type=as_set(ctx, a, span).type))


@says("nonempty")
def _nonempty(ctx: Context, span: Span, a: Term) -> Term:
    return prop("ne", a, build("empty", type=as_set(ctx, a, span).type))


@phrase("disjoint")
def _disjoint(ctx: Context, node: Node) -> Term:
    span = node.span
    return each_pair(
        ctx, node, lambda *two: Node(Head.SAID, (Node(Head.INTERSECTION, two),), "empty", span)
    )


@says("function")
def _function(ctx: Context, span: Span, f: Term) -> Term:
    arrow_of(ctx, f, span)
    return TRUE


@phrase("the_function")
def _the_function(ctx: Context, node: Node) -> Term:
    """The one that was last said to be onto or the like; else that of the claim, or the latest."""
    told = (part for each in (ctx.env.previous, ctx.env.claim) if each for part in subterms(each))
    about = (arguments(part, "surjective", "injective", "bijective") for part in told)
    declared = [
        (ctx.env.values.get(var, var),)
        for var in reversed(ctx.env.variables)
        if isinstance(var.type, Arrow) and var not in ctx.env.families
    ]
    ctx.guessed |= len(declared) > 1
    if found := next(filter(None, (*about, *declared)), None):
        return found[0]
    raise Unclear("Say which function is meant.", node.span)


def _at_an_end(end: str, ctx: Context, span: Span, x: Term, f: Term | None = None) -> Term:
    """That something is in the domain or the codomain."""
    f = f or _the_function(ctx, Node(Head.SAID, span=span))
    space = Space(getattr(arrow_of(ctx, f, span), end))
    part = getattr(restriction(ctx.env, f), end)
    return belongs(ctx, x, space.narrowed(lambda it: conjunction(within(part, it))), span)


for _end in ("domain", "codomain"):
    says(f"in_{_end}")(partial(_at_an_end, _end))


@phrase("injective", "surjective", "bijective")
def _of_a_function(ctx: Context, node: Node) -> Term:
    functions = (_function_meant(ctx, item) for arg in node.args for item in items(arg))
    return conjunction(function_property(ctx, node.word, f, node.span) for f in functions)


def _monotone(op: str, ctx: Context, node: Node) -> Term:
    """A sequence is compared term by term, and a function at any two points."""
    f = _function_meant(ctx, node.args[0])
    domain, part = arrow_of(ctx, f, node.span).domain, restriction(ctx.env, f).domain
    if isinstance(f, Var) and f in ctx.env.families:
        n = bound("n", INT, f)
        premises = [Range(ctx.env.families[f].low).holds(n)]
        return for_all([n], implies(premises, build(op, _at(f, n), _at(f, shift(n, 1)))))
    x, y = (bound(name, domain, f) for name in "xy")
    premises = [*within(part, x, y), build("le" if op in {"le", "ge"} else "lt", x, y)]
    return for_all([x, y], implies(premises, build(op, _at(f, x), _at(f, y))))


def _at(function: Term, argument: Term) -> Term:
    return build("apply", function, argument)


for _word, _op in {
    "increasing": "le",
    "strictly_increasing": "lt",
    "decreasing": "ge",
    "strictly_decreasing": "gt",
}.items():
    phrase(_word)(partial(_monotone, _op))


@phrase("converges")
def _converges(ctx: Context, node: Node) -> Term:
    match node.args, ctx.env.problem:
        case (Node(Head.REFERENCE, _, "result"), *given), App("converges", (sequence, _)):
            # "The sequence" is that of the problem.
            limit = (
                as_real(ctx, ctx.term(given[0]), node.span) if given else bound("L", REAL, sequence)
            )
            tends = build("converges", sequence, limit)
            return exists([limit], tends) if isinstance(limit, Var) and not given else tends
    if len(node.args) == 2:
        return tends_to(ctx, node, *node.args)
    value = ctx.new_variable("L", (node, node.span), lasting=True, type_=REAL)
    return exists([value], tends_to(ctx, node, node.args[0], ctx.quote(value, node.span)))


@phrase("continuous_at", "continuous")
def _continuous(ctx: Context, node: Node) -> Term:
    subject, *points = node.args
    f = _function_meant(ctx, subject)
    if restriction(ctx.env, f).domain:
        raise Unclear("LeanSide knows continuity only for functions on all of ℝ.", node.span)
    if points:
        point = next((link.args[1] for link in links(points[0])), points[0])  # "at x = 3"
        return build("continuous_at", f, as_real(ctx, ctx.term(point), node.span))
    a = bound("a", REAL, f)
    return for_all([a], build("continuous_at", f, a))


def _function_meant(ctx: Context, subject: Expr) -> Term:
    """The f of "f is increasing", which may be written f(x) or f_n."""
    match ungrouped(subject):
        case Node(Head.JUXTAPOSE, (Name() as letter, Node(Head.GROUP, (Name(),)))):
            subject = letter
        case Node(Head.SUBSCRIPT, (_, Name(index))) as member:
            with ctx.binding(bind(ctx, member, [index])):
                subject = ctx.quote(
                    (arguments(ctx.term(member), "apply") or [TRUE])[0], member.span
                )
    function = ctx.term(subject)
    arrow_of(ctx, function, subject.span)
    return function
