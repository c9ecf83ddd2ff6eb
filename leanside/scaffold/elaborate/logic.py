"""Connectives and quantifiers."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from leanside.notation.notions import bound, build
from leanside.proof.expr import BLANK, Expr, Head, Name, Node, has_head, names_in, walk
from leanside.proof.terms import (
    TRUE,
    App,
    Lambda,
    Term,
    Type,
    Var,
    conjunction,
    disjunction,
    exists,
    for_all,
    implies,
    prop,
    substitute,
)
from leanside.scaffold.elaborate import conventions
from leanside.scaffold.elaborate.binders import bind, existential, sizes_in, universal
from leanside.scaffold.elaborate.coercion import alike
from leanside.scaffold.elaborate.context import Context, Rule
from leanside.scaffold.elaborate.errors import Unclear
from leanside.scaffold.elaborate.letters import introduced_letter
from leanside.scaffold.elaborate.plurals import listed
from leanside.scaffold.elaborate.syntax import index_names, is_blank, is_list, items


def _connective(ctx: Context, node: Node, _: Type | None) -> Term:
    if node.head == Head.IMPLIES and (letters := _own_letters(ctx, node)):
        return ctx.term(Node(Head.FOR_ALL, (Node(Head.TUPLE, letters), *node.args), span=node.span))
    parts = (
        _implication(ctx, *node.args) if node.head == Head.IMPLIES else ctx.statements(node.args)
    )
    match node.head:
        case Head.AND:
            return conjunction(parts)
        case Head.OR:
            return disjunction(parts)
        case Head.IMPLIES if parts[0] == TRUE:
            return parts[1]
    return build(node.head.value, *parts)


def _own_letters(ctx: Context, rule: Node) -> tuple[Name, ...]:
    """The x of "there is δ such that f(x) > 0 whenever |x| < δ". One δ must do for every x."""
    existentials = (part for part in walk(ctx.whole) if has_head(part, Head.EXISTS))
    if not (ctx.fresh or any(rule in walk(each) for each in existentials)):
        return ()
    inside, everywhere = Counter(walk(rule)), Counter(walk(ctx.whole))
    shared = (Name(name) for name in names_in(rule.args[0]) if name in names_in(rule.args[1]))
    return tuple(
        name
        for name in shared
        if name.text[0].islower() and name.text not in conventions.FUNCTION_LETTERS
        if ctx.is_free(name.text) and inside[name] == everywhere[name]
    )


def _implication(ctx: Context, premise: Expr, conclusion: Expr) -> list[Term]:
    """ "If x² = 4, then x is an integer" is a claim about x, and must not become its type."""

    def in_turn() -> Iterator[Expr]:
        yield premise
        outer, ctx.settled = ctx.settled, frozenset({*ctx.bound.values(), *ctx.unknowns.values()})
        yield conclusion
        ctx.settled = outer

    return ctx.statements(in_turn())


def _quantifier(ctx: Context, node: Node, _: Type | None) -> Term:
    names, *written = node.args
    names_ = [
        item
        for name in (
            names.args if isinstance(names, Node) and has_head(names, Head.TUPLE) else [names]
        )
        for item in items(name)
    ]
    letters = [introduced_letter(ctx, name) for name in names_]
    is_existential = node.head == Head.EXISTS
    if is_existential:
        written = [for_each_index(ctx, part, names_) for part in written]
    else:  # "every c_i is positive" is about every i
        letters = [
            index
            for name, letter in zip(names_, letters, strict=True)
            for index in (index_names(name) if not is_list(name) and ctx.lookup(letter) else [])
            or [letter]
        ]
    variables = bind(ctx, node, letters, lasting=is_existential)
    with ctx.binding(variables):
        parts = [ctx.quote(TRUE, node.span) if is_blank(part) else part for part in written]
        condition, body = ctx.statements(parts) if is_existential else _implication(ctx, *parts)
    if not is_existential:
        return universal(ctx, variables, condition, body, bare=is_blank(written[0]))
    # A size that nothing settles is read as arbitrary, though a witness may be meant to choose it.
    ctx.guessed |= not sizes_in(variables).isdisjoint(ctx.inference.invented)
    found = existential(ctx, variables, condition, body)
    return _unique(found, variables) if node.word == "unique" else found


def introduce(ctx: Context, name: Expr) -> None:
    """Make the variable for a name that is being introduced, even if nothing is said of it."""
    letter = introduced_letter(ctx, name)
    if is_list(name):
        listed(ctx, name)
    elif index_names(name):
        with ctx.binding(bind(ctx, ctx.whole, filter(ctx.is_free, index_names(name)))):
            ctx.term(name)
    elif not ctx.universe(letter):
        ctx.letter(letter)


def _unique(statement: Term, variables: list[Var]) -> Term:
    body = statement
    for _ in variables:
        match body:
            case App(_, (Lambda(_, inner),)):
                body = inner
    others = {var: bound(var.name + "'", var.type, body) for var in variables}
    same = conjunction(prop("eq", other, var) for var, other in others.items())
    only = for_all(others.values(), implies([substitute(body, others)], same))
    return exists(variables, conjunction([body, only]))


def for_each_index(ctx: Context, expr: Expr, names: list[Expr]) -> Expr:
    """What is said of the c_i in "for some scalars c_i" is said for every i."""
    indices = [i for name in names if not is_list(name) for i in index_names(name)]
    if isinstance(expr, Node) and expr.head == Head.AND:
        return replace(expr, args=tuple(for_each_index(ctx, arg, names) for arg in expr.args))
    indices = [i for i in dict.fromkeys(indices) if i in names_in(expr) and not ctx.lookup(i)]
    if not indices:
        return expr
    letters = Node(Head.TUPLE, tuple(map(Name, indices)))
    return Node(Head.FOR_ALL, (letters, BLANK, expr), span=expr.span)


def _piecewise(ctx: Context, node: Node, want: Type | None) -> Term:
    values = [ctx.term(value, want) for value in node.args[::2]]
    *written, last = node.args[1::2]
    conditions = ctx.statements(written)
    if not is_blank(last) and not _exhaustive([*conditions, ctx.statement(last)]):
        raise Unclear("End the cases with “otherwise”, so that none is left out.", node.span)
    result = values[-1]
    for condition, value in reversed([*zip(conditions, values, strict=False)]):
        result = build(
            "ite", condition, *alike(ctx, value, result, node.span, "two cases of one value")
        )
    return result


def _exhaustive(cases: list[Term]) -> bool:
    """Whether cases plainly cover everything, as x ≥ 0 and x < 0 do."""
    if all(isinstance(case, App) for case in cases):
        apps = [case for case in cases if isinstance(case, App)]
        if any(prop("not", case) in cases for case in cases):
            return True
        if len({case.args for case in apps}) == 1:
            covered = "".join(_OUTCOMES.get(case.op, "") for case in apps)
            return {*covered} in ({*"<=>"}, {*"01"})
    return False


_OUTCOMES = {
    "lt": "<",
    "le": "<=",
    "eq": "=",
    "ne": "<>",
    "ge": "=>",
    "gt": ">",
    "even": "0",
    "odd": "1",
}

RULES: dict[Head, Rule] = {
    **dict.fromkeys((Head.NOT, Head.AND, Head.OR, Head.IMPLIES, Head.IFF), _connective),
    Head.FOR_ALL: _quantifier,
    Head.EXISTS: _quantifier,
    Head.PIECEWISE: _piecewise,
}
