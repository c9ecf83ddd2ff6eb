"""Bound letters, and the ranges that they have without anyone saying so."""

from collections.abc import Iterable, Sequence

from leanside.notation.shapes import mentions
from leanside.proof.expr import Node
from leanside.proof.terms import (
    INT,
    TRUE,
    App,
    Matrix,
    Num,
    Term,
    Var,
    conjunction,
    conjuncts,
    exists,
    for_all,
    free_variables,
    implies,
    instantiate,
    integer,
    prop,
    subterms,
    type_parts,
)
from leanside.scaffold.elaborate import conventions
from leanside.scaffold.elaborate.context import Context
from leanside.scaffold.elaborate.inference import Certainty
from leanside.scaffold.elaborate.ranges import (
    ONE,
    Range,
    binder_range,
    comparison,
    stated_range,
    used_range,
)


def bind(ctx: Context, node: Node, letters: Iterable[str], *, lasting: bool = False) -> list[Var]:
    """The variables that one quantifier, sum or set binds."""
    return in_order(
        [
            ctx.new_variable(letter, (letter, node, node.span), lasting=lasting)
            for letter in dict.fromkeys(letters)
        ]
    )


def in_order(variables: Sequence[Var]) -> list[Var]:
    """Each variable after the dimensions that its type mentions."""
    mentioned = dict.fromkeys(each for var in variables for each in free_variables(var))
    return [var for var in mentioned if var in variables]


def sizes_in(terms: Iterable[Term]) -> set[Term]:
    parts = (part for term in terms for sub in subterms(term) for part in type_parts(sub.type))
    return {
        size for part in parts if isinstance(part, Matrix) for size in (part.rows, part.columns)
    }


def implicit_range(ctx: Context, var: Var, terms: Sequence[Term]) -> Range | None:
    """The range of an integer that is used as an index or as a dimension."""
    if var.type != INT:
        return None
    if var in sizes_in(terms):
        return Range(ONE)
    found = used_range(var, terms, ctx.env.families)
    open_ended = found is not None and not found.finite and var.name != "n"
    if (found is None and var in ctx.indices) or (open_ended and ctx.env.shapes):
        ctx.guessed |= len(conventions.dimensions(ctx.env)) != 1
        return conventions.usual_range(ctx.env, var.name) or found
    return found


def least_value(ctx: Context, var: Var, term: Term) -> Term | None:
    """Where a count starts, if a problem does not say: the n of ∑ᵢ₌₁ⁿ, x₁, …, xₙ, 2ⁿ or n!."""
    parts = [part for part in subterms(term) if isinstance(part, App)]
    if var.type != INT or any(_is_lower_bound(part, var) for part in parts):
        return None
    runs = [over for over in ctx.env.families.values() if over.high == var]
    if ctx.is_open(var, Certainty.DECLARATION):
        runs += [found[1] for found in map(binder_range, parts) if found and found[1].high == var]
        powers = (part.args[1:] for part in parts if part.op in {"zpow", "matpow"})
        counted = (part.args[:1] for part in parts if part.op in {"factorial", "choose"})
        runs += [Range(integer(0)) for args in (*powers, *counted) if mentions(args[0], [var])]
    return next((prop("le", over.low, var) for over in runs if isinstance(over.low, Num)), None)


def _is_lower_bound(fact: Term, var: Var) -> bool:
    small, large, _ = comparison(fact) or (None, None, False)
    return large == var and isinstance(small, Num)


def ranged(
    ctx: Context, variables: Sequence[Var], condition: Term, body: Term
) -> tuple[dict[Var, Term], Term]:
    """The range of each variable that has one, and the rest of the condition."""
    ranges, rest = {}, conjuncts(condition)
    for var in variables:
        implicit = implicit_range(ctx, var, [condition, body, *variables])
        stated, remaining = stated_range(var, rest, variables)
        if var in sizes_in([condition, body, *variables]):
            ranges[var] = Range(ONE).holds(var)
            rest = [part for part in rest if comparison(part) != (ONE, var, False)]
        elif implicit or stated.finite:
            ranges[var], rest = stated.filled(implicit or Range()).holds(var), remaining
        elif (domain := domain_of(ctx, var, [condition, body])) and domain not in rest:
            ranges[var] = domain
    return ranges, conjunction(rest)


def domain_of(ctx: Context, var: Var, terms: Iterable[Term]) -> Term | None:
    """That a letter lies in the domain of a function that is applied to it."""
    for part in (part for term in terms for part in subterms(term)):
        match part:
            case App("apply", (function, argument)) if argument == var:
                restricted = ctx.env.restrictions.get(function)
                if restricted and restricted.domain:
                    return instantiate(restricted.domain, var)
    return None


def universal(
    ctx: Context, variables: Sequence[Var], condition: Term, body: Term, *, bare: bool = False
) -> Term:
    """With `bare`, as in "for all n", a letter of the problem keeps the range that it has there."""
    if body == TRUE:
        return TRUE
    used = {*free_variables(condition), *free_variables(body)}
    variables = [var for var in variables if var in used]
    ranges, rest = ranged(ctx, variables, condition, body)
    result = implies([rest] if rest != TRUE else [], body)
    for var in reversed(variables):
        inherited = conventions.inherited_range(ctx.env, var) if bare else None
        if bare and ctx.env.claim is None:
            inherited = inherited or least_value(ctx, var, body)
        premise = ranges.get(var) or inherited
        result = for_all([var], implies([premise] if premise else [], result))
    return result


def existential(ctx: Context, variables: Sequence[Var], condition: Term, body: Term) -> Term:
    ranges, rest = ranged(ctx, variables, condition, body)
    stated = [*ranges.values(), rest, body]
    nonzero = denominators(variables, conjunction(stated))
    return exists(variables, conjunction([*stated[:-1], *nonzero, body]))


def denominators(variables: Sequence[Var], term: Term) -> list[Term]:
    """ "x = a/b for integers a and b" says that b is not 0, unless it says something else of b."""
    divisors = {
        part.args[1].args[0]
        for fact in conjuncts(term)
        if isinstance(fact, App) and fact.op == "eq"
        for part in fact.args
        if isinstance(part, App) and part.op == "div"
        if isinstance(part.args[1], App) and part.args[1].op == "cast"
    }
    spoken_of = {arg for fact in conjuncts(term) if isinstance(fact, App) for arg in fact.args}
    return [prop("ne", var, integer(0)) for var in variables if var in divisors - spoken_of]
