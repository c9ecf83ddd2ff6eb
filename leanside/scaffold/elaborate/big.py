"""Sums, products, maxima and minima over an index or over a set."""

from dataclasses import replace

from leanside.notation.notions import bound, build
from leanside.proof.expr import Expr, Head, Name, Node, has_head, names_in, walk
from leanside.proof.span import Span
from leanside.proof.terms import (
    INT,
    PROP,
    REAL,
    Lambda,
    Matrix,
    SetOf,
    Term,
    Type,
    Var,
    conjunction,
    conjuncts,
    exists,
    for_all,
    implies,
    integer,
    prop,
)
from leanside.scaffold.elaborate import conventions
from leanside.scaffold.elaborate.binders import bind, existential
from leanside.scaffold.elaborate.coercion import alike, as_integer, as_real, as_set, fitted
from leanside.scaffold.elaborate.context import Context, Rule
from leanside.scaffold.elaborate.errors import Unclear
from leanside.scaffold.elaborate.indices import indices
from leanside.scaffold.elaborate.inference import Certainty
from leanside.scaffold.elaborate.limits import limit
from leanside.scaffold.elaborate.plurals import listed
from leanside.scaffold.elaborate.ranges import Range, stated_range, used_range
from leanside.scaffold.elaborate.syntax import LIST, index_names, is_blank, items, links, ungrouped

_OVER_A_RANGE = {"max": "maximum", "sup": "maximum", "min": "minimum", "inf": "minimum"}


def _big(ctx: Context, node: Node, want: Type | None) -> Term:
    if node.word == "lim":
        return limit(ctx, node)
    if node.word in {LIST, "union", "intersection"}:
        return _of_a_list(ctx, node, want)
    if node.word in _OVER_A_RANGE:
        return _extreme(ctx, node, want)
    return _indexed(ctx, node, want)


def _extreme(ctx: Context, node: Node, want: Type | None) -> Term:
    below, above, body = node.args
    match ungrouped(body):
        case Node(Head.SET, (member,)) if index_names(member):  # max {|x_i|}
            body = member
        case _ if not is_blank(below):
            pass
        case Node(Head.SET_BUILDER, (member, condition)) if _runs_over_indices(member, condition):
            below, body = condition, member
        case values if has_head(values, Head.SET, Head.SET_BUILDER) or not index_names(values):
            return extremum(ctx, node.word, ctx.term(body, SetOf(REAL)), node.span)
    return _indexed(ctx, replace(node, args=(below, above, body)), want)


def _indexed(ctx: Context, node: Node, want: Type | None) -> Term:
    below, above, body = node.args
    letters, written = indices(ctx, below, body, node.span)
    variables = bind(ctx, node, letters)
    over_integers = node.word not in _OVER_A_RANGE
    for var in variables if over_integers else ():
        ctx.need(var, INT, Certainty.DECLARATION)
    stated = _limits(ctx, written, above, letters)
    with ctx.binding(variables):
        conditions = [part for term in ctx.statements(written) for part in conjuncts(term)]
        owed = len(ctx.owed)
        value = ctx.term(body, want)
    if any(fact for var, fact in ctx.owed[owed:] if var):
        raise Unclear("This is too deeply nested to read; name the inner part first.", body.span)
    if over_integers or all(var.type == INT for var in variables):
        found = _over_ranges(ctx, node, variables, stated, conditions, value)
        if found:
            return found
    if over_integers:
        raise Unclear("Say what this runs from and to, as in ∑_{i=1}^n.", node.span)
    value = as_real(ctx, value, body.span)
    t = bound("t", REAL, value, *conditions, *variables)
    attained = existential(
        ctx, variables, conjunction([stated.holds(variables[0]), *conditions]), prop("eq", t, value)
    )
    return extremum(ctx, node.word, build("set_of", Lambda(t, attained)), node.span)


def _runs_over_indices(member: Expr, condition: Expr) -> bool:
    """Whether a set is like {|x_i| : 1 ≤ i ≤ n}."""
    is_range = bool(links(condition)) and not any(
        has_head(p, Head.SUBSCRIPT) for p in walk(condition)
    )
    return is_range and not {*index_names(member)}.isdisjoint(names_in(condition))


def _of_a_list(ctx: Context, node: Node, want: Type | None) -> Term:
    """P(1), …, P(k), and A_1 ∪ … ∪ A_n."""
    if node.word == LIST and want != PROP:
        raise Unclear("A list cannot stand here.", node.span)
    if len(links(node.args[0])) != 1 or is_blank(node.args[1]):
        raise Unclear("Say what this runs from and to, as in ⋃_{i=1}^n.", node.span)
    function, over = listed(ctx, node, want)
    i, body = function.var, function.body
    if node.word == LIST:
        return for_all([i], implies([over.holds(i)], body))
    subset = as_set(ctx, body, node.span)
    assert isinstance(subset.type, SetOf)
    x = bound("x", subset.type.element, function)
    inside = prop("member", x, subset)
    if node.word == "union":
        return build("set_of", Lambda(x, exists([i], conjunction([over.holds(i), inside]))))
    return build("set_of", Lambda(x, for_all([i], implies([over.holds(i)], inside))))


def _limits(ctx: Context, conditions: list[Expr], above: Expr, letters: list[str]) -> Range:
    """The ends of ∑_{i=1}^n, which are read outside its scope. Takes `i = 1` off `conditions`."""
    low = None
    for condition in conditions:
        match links(condition):
            case [Node(_, (left, right), "=")] if (
                all(isinstance(item, Name) and item.text in letters for item in items(left))
                and not has_head(right, Head.TUPLE, Head.BIG)
                and not is_blank(above)
            ):
                low = as_integer(ctx, ctx.term(right), right.span)
                conditions.remove(condition)
                break
    if above == Name("∞"):
        raise Unclear("LeanSide does not know infinite sums or products.", above.span)
    return Range(low, None if is_blank(above) else as_integer(ctx, ctx.term(above), above.span))


def _over_ranges(
    ctx: Context, node: Node, variables: list[Var], stated: Range, rest: list[Term], value: Term
) -> Term | None:
    ranges = []
    for var in variables:
        given, rest = (stated, rest) if stated.finite else stated_range(var, rest, variables)
        over = stated.filled(given)
        over = over.filled(used_range(var, [value], ctx.env.families) or Range())
        if not over.finite and (usual := conventions.usual_range(ctx.env, var.name)):
            ctx.guessed |= len(conventions.dimensions(ctx.env)) != 1 or over.low not in (
                None,
                usual.low,
            )
            over = over.filled(usual)
        if not (over.low and over.high):
            return None
        ranges.append((var, over.low, over.high))
    if not (node.word == "sum" and isinstance(value.type, Matrix)):
        value = as_real(ctx, value, node.span)
    if rest:
        if node.word in _OVER_A_RANGE:
            return None
        neutral = integer(0 if node.word == "sum" else 1)
        value = build("ite", conjunction(rest), *alike(ctx, value, neutral, node.span, "added"))
    for var, low, high in reversed(ranges):
        value = build(_OVER_A_RANGE.get(node.word, node.word), low, high, Lambda(var, value))
    return value


def extremum(ctx: Context, word: str, values: Term, span: Span) -> Term:
    """The maximum, minimum, supremum or infimum of a set. Writing it says that it exists."""
    reals = fitted(ctx, as_set(ctx, values, span, REAL), SetOf(REAL))
    if reals is None:
        raise Unclear("Only a set of numbers has a maximum or a minimum.", span)
    if word in {"sup", "inf"}:
        b, y = bound("b", REAL, reals), bound("y", REAL, reals)
        beyond = prop("le", y, b) if word == "sup" else prop("le", b, y)
        reals = build(
            "set_of", Lambda(b, for_all([y], implies([prop("member", y, reals)], beyond)))
        )
    var = ctx.new_variable("M", (word, span, len(ctx.owed)), lasting=True, type_=REAL)
    ctx.owed.append(
        (var, prop("is_greatest" if word in {"max", "inf"} else "is_least", reals, var))
    )
    return var


RULES: dict[Head, Rule] = {Head.BIG: _big}
