"""Sets: listed, built and combined, and what it is to belong to one."""

from functools import partial

from leanside.notation.notions import bound, build
from leanside.notation.shapes import arguments
from leanside.proof.expr import Expr, Head, Name, Node, Number, has_head, names_in, walk
from leanside.proof.span import Span
from leanside.proof.terms import (
    INT,
    REAL,
    TRUE,
    App,
    Carrier,
    Lambda,
    Pair,
    SetOf,
    Term,
    Type,
    Var,
    conjunction,
    disjunction,
    exists,
    free_variables,
    instantiate,
    prop,
)
from leanside.scaffold.elaborate.binders import bind, existential
from leanside.scaffold.elaborate.coercion import (
    NUMBERS,
    alike,
    as_real,
    as_set,
)
from leanside.scaffold.elaborate.context import Context, Rule
from leanside.scaffold.elaborate.conventions import EVERYTHING, element_type
from leanside.scaffold.elaborate.errors import Unclear
from leanside.scaffold.elaborate.inference import Certainty, Revised
from leanside.scaffold.elaborate.plurals import listed
from leanside.scaffold.elaborate.ranges import ONE, Range
from leanside.scaffold.elaborate.spaces import NATURALS, Space, belongs, space_of
from leanside.scaffold.elaborate.syntax import index_names, is_list, items, links, ungrouped

_OPERATIONS = {Head.UNION: "union", Head.INTERSECTION: "intersection", Head.SET_MINUS: "difference"}
_INFINITIES = (Name("∞"), Node(Head.NEGATE, (Name("∞"),)))
UNIVERSE_LETTERS = frozenset("U𝒰Ω")


def make_universe(ctx: Context, letter: str) -> None:
    """Let a letter name a whole type, provided that nothing has been said about it as a set."""
    if (
        ctx.universe(letter)
        or letter in ctx.bound
        or space_of(ctx, Name(letter), plain_letters=False)
    ):
        return
    var = None if letter in ctx.fresh else ctx.env.lookup(letter)
    if var is not None:
        mentioned = any(var in free_variables(fact) for fact in ctx.env.facts)
        if mentioned or ctx.env.claim is not None or not isinstance(var.type, SetOf):
            return
    ctx.inference.universes.add(letter)
    raise Revised


def set_space(ctx: Context, expr: Expr, element: Type | None = None) -> Space:
    """Any set, as a type and a condition. Listed sets and intervals are spelt out."""
    match expr:
        case Node(Head.GROUP, (Name(letter),), "[]") if (
            last := ctx.lookup(letter)
        ) and last.type == INT:
            return Space(INT, Range(ONE, last).holds)
    expr = ungrouped(expr)
    if space := space_of(ctx, expr):
        return space
    match expr:
        case Node(Head.TUPLE, (_, _), brackets) if brackets:
            return _interval(ctx, expr)
        case Node(Head.SET, members) if members:
            return _listed(ctx, expr, element)
        case Node(Head.SET_MINUS | Head.SUBTRACT, (whole, part)) if space := space_of(ctx, whole):
            return space.narrowed(lambda x: _outside(ctx, x, part))
        case Node(Head.UNION, (whole, Node(Head.SET, (Number(value),)))) if not value:
            if space_of(ctx, whole) == NATURALS:
                return NATURALS
        case Node(Head.CROSS, (first, second)):
            a, b = set_space(ctx, first), set_space(ctx, second)
            if not (a.predicate() or b.predicate()):
                return Space(Pair(a.type, b.type))
    term = as_set(ctx, ctx.term(expr, SetOf(element or EVERYTHING)), expr.span, element)
    assert isinstance(term.type, SetOf)
    if element and element != term.type.element:
        ctx.need(term, SetOf(element))
    if isinstance(term, App) and term.op == "universe":
        return Space(term.type.element)
    return Space(term.type.element, partial(_member, term))


def _outside(ctx: Context, x: Term, part: Expr) -> Term:
    inside = membership(ctx, ctx.quote(x, part.span), part, part.span)
    return prop("ne", *equal) if (equal := arguments(inside, "eq")) else prop("not", inside)


def _member(subset: Term, x: Term) -> Term:
    if subset.type == SetOf(x.type):
        return prop("member", x, subset)
    k = bound("k", INT, subset, x)  # a real number in a set of integers
    return exists([k], prop("and", prop("eq", x, build("cast", k)), prop("member", k, subset)))


def membership(ctx: Context, element: Expr, container: Expr, span: Span) -> Term:
    read_last = has_head(ungrouped(element), Head.TUPLE) or element == Name("∅")
    standard = space_of(ctx, container) if has_head(element, Head.GROUP) else None
    known = None if read_last else ctx.term(element, standard.type if standard else None)
    hint = known.type if known and not ctx.is_open(known) else None
    space = set_space(ctx, container, hint)
    x = ctx.term(element, space.type) if known is None else known
    if (
        has_head(container, Head.SET)
        and x.type == REAL
        and space.type == INT
        and not ctx.is_open(x)
    ):
        return space.condition(x)
    return belongs(ctx, x, space, span)


def _interval(ctx: Context, node: Node) -> Space:
    low, high = (
        None if end in _INFINITIES else as_real(ctx, ctx.term(end), end.span) for end in node.args
    )
    if node.args[0] == _INFINITIES[0] or node.args[1] == _INFINITIES[1]:
        raise Unclear("This interval is written backwards.", node.span)

    def condition(x: Term) -> Term:
        above = prop("le" if node.word[0] == "[" else "lt", low, x) if low else TRUE
        below = prop("le" if node.word[-1] == "]" else "lt", x, high) if high else TRUE
        return conjunction([above, below])

    return Space(REAL, condition)


def _listed(ctx: Context, node: Node, element: Type | None) -> Space:
    written = [item for member in node.args for item in items(member)]
    runs = [listed(ctx, item) for item in written if is_list(item)]
    singles = [ctx.term(item, element) for item in written if not is_list(item)]
    types = [term.type for term in (*singles, *(run.function.body for run in runs))]
    type_ = REAL if REAL in types and {*types} <= {*NUMBERS} else types[0]
    if element and element not in NUMBERS:
        type_ = element

    def is_(x: Term, member: Term) -> Term:
        ctx.need(member, type_)
        return prop("eq", *alike(ctx, x, member, node.span, "in one set"))

    def condition(x: Term) -> Term:
        options = [is_(x, member) for member in singles]
        for function, over in runs:
            if function.body == function.var and x.type == INT:
                options.append(over.holds(x))
            else:
                i = bound(function.var.name, INT, x, function)
                options.append(
                    exists([i], conjunction([over.holds(i), is_(x, instantiate(function, i))]))
                )
        return disjunction(options)

    return Space(type_, condition)


def _set(ctx: Context, node: Node, want: Type | None) -> Term:
    element = want.element if isinstance(want, SetOf) and want.element != EVERYTHING else None
    if not node.args:
        return build("empty", type=SetOf(element or element_type(ctx.env) or EVERYTHING))
    space = _listed(ctx, node, element)
    return (Space(REAL, space.condition) if element == REAL else space).as_set()


def _builder(ctx: Context, node: Node, _: Type | None) -> Term:
    element, condition = node.args
    if typed := links(element):  # {x ∈ ℝ : …}
        element, condition = typed[0].args[0], Node(Head.AND, (element, condition), span=node.span)
    variables = bind(ctx, node, _running_letters(ctx, element, condition))
    with ctx.binding(variables):
        holds, value = ctx.statement(condition), ctx.term(element, None)
    if variables == [value] and isinstance(value, Var):
        return build("set_of", Lambda(value, holds))
    t = bound("t", value.type, holds, value, *variables)
    attained = existential(ctx, variables, holds, prop("eq", t, value))
    return build("set_of", Lambda(t, attained))


def _running_letters(ctx: Context, element: Expr, condition: Expr) -> list[str]:
    """The letters that a set builder binds."""
    if isinstance(element, Name):
        return [element.text]
    summed = {name for p in walk(element) if has_head(p, Head.BIG) for name in index_names(p)}
    shared = [name for name in names_in(element) if name in {*names_in(condition)} - {"T", *summed}]
    new = [name for name in shared if ctx.is_free(name) and name[0].isalpha()]
    declared = [var.name for var in reversed(ctx.env.variables) if var.name in shared]
    if not new and len(declared) != 1:
        ctx.guessed = True
    return new or declared[:1]


def set_operation(ctx: Context, op: str, a: Term, b: Term, span: Span) -> Term:
    hint = next((t.type.element for t in (a, b) if isinstance(t.type, SetOf)), None)
    a, b = as_set(ctx, a, span, hint), as_set(ctx, b, span, hint)
    return build(op, *alike(ctx, a, b, span, "combined"))


def _operation(ctx: Context, node: Node, want: Type | None) -> Term:
    want = want if isinstance(want, SetOf) else SetOf(EVERYTHING)
    a, b = sides(ctx, node.args[0], node.args[1], want)
    return set_operation(ctx, _OPERATIONS[node.head], a, b, node.span)


def sides(ctx: Context, left: Expr, right: Expr, want: Type | None = None) -> tuple[Term, Term]:
    """Two terms of one type. One that takes its meaning from the other, such as ∅, is read last."""
    if ungrouped(left) == Name("∅") or has_head(ungrouped(left), Head.TUPLE, Head.SET):
        b = ctx.term(right, want)
        return ctx.term(left, b.type), b
    a = ctx.term(left, want)
    match a.type, ungrouped(right):
        case SetOf(Carrier() as element), Node(Head.SET, (_, *_)) as members if not ctx.is_open(a):
            return a, _listed(ctx, members, element).as_set()
    return a, ctx.term(right, want if ctx.is_open(a) and a.type in NUMBERS else a.type)


def complement(ctx: Context, subset: Term) -> Term:
    """Within the set U, if there is one, and otherwise within the whole type."""
    for letter in sorted(UNIVERSE_LETTERS):
        if (universe := ctx.lookup(letter)) and universe.type == subset.type:
            return build("difference", universe, subset)
    return build("complement", subset)


def _complement(ctx: Context, node: Node, want: Type | None) -> Term:
    return complement(ctx, as_set(ctx, ctx.term(node.args[0], want), node.span))


def inclusion(ctx: Context, small: Expr, large: Expr, span: Span) -> Term:
    is_new = ctx.is_open(ctx.term(small, SetOf(EVERYTHING)), Certainty.DECLARATION)
    if is_new and isinstance(large, Name) and large.text in UNIVERSE_LETTERS:
        make_universe(ctx, large.text)
    a, b = sides(ctx, small, large, SetOf(EVERYTHING))
    if isinstance(b.type, SetOf) and not ctx.is_open(b):
        ctx.need(a, b.type, Certainty.DECLARATION)
    if isinstance(b, App) and b.op == "universe" and a.type == b.type:
        return TRUE
    joined = set_operation(ctx, "union", a, b, span)
    assert isinstance(joined, App)
    return prop("subset", *joined.args)


RULES: dict[Head, Rule] = {
    Head.SET: _set,
    Head.SET_BUILDER: _builder,
    Head.COMPLEMENT: _complement,
    **dict.fromkeys(_OPERATIONS, _operation),
}
