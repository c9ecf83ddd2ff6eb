"""Statements about sets and functions as plain logic, and the ranges of integer quantifiers.

    x ∈ A ∪ B            becomes   x ∈ A ∨ x ∈ B
    ∀ i, 1 ≤ i ≤ n → p   ranges over 1..n

The evaluator and the Lean script both take statements apart in this way, so they stay in step.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from leanside.notation.notions import bound, build
from leanside.proof.terms import (
    FALSE,
    PROP,
    TRUE,
    App,
    Arrow,
    Lambda,
    SetOf,
    Term,
    Var,
    conjuncts,
    exists,
    for_all,
    free_variables,
    integer,
    prop,
)
from leanside.prove.refute.limits import is_continuous


def _member(x: Term, values: Term) -> Term:
    return prop("member", x, values)


def _in_image(y: Term, f: Term, values: Term) -> Term:
    assert isinstance(f.type, Arrow)
    x = bound("x", f.type.domain, y, f, values)
    return exists([x], prop("and", _member(x, values), prop("eq", build("apply", f, x), y)))


def _in_product(pair: Term, a: Term, b: Term) -> Term:
    return prop("and", _member(build("first", pair), a), _member(build("second", pair), b))


# What it is to belong to each kind of set, exactly as Lean defines it.
MEMBERSHIP: dict[str, Callable[..., Term]] = {
    "union": lambda x, a, b: prop("or", _member(x, a), _member(x, b)),
    "intersection": lambda x, a, b: prop("and", _member(x, a), _member(x, b)),
    "difference": lambda x, a, b: prop("and", _member(x, a), prop("not", _member(x, b))),
    "complement": lambda x, a: prop("not", _member(x, a)),
    "empty": lambda x: FALSE,
    "universe": lambda x: TRUE,
    "set_of": lambda x, predicate: build("apply", predicate, x),
    "powerset": lambda x, a: prop("subset", x, a),
    "product": _in_product,
    "image": _in_image,
    "preimage": lambda x, f, b: _member(build("apply", f, x), b),
}


class Expansion(NamedTuple):
    statement: Term
    lemma: str = ""  # the Lean `Iff` that gives it, unless Lean unfolds it unaided


def expand(term: Term) -> Expansion | None:
    match term:
        case App("member", (x, App(op, args))) if op in MEMBERSHIP:
            return Expansion(MEMBERSHIP[op](x, *args))
        case App("ne", (a, b)) if expand(prop("eq", a, b)):
            return Expansion(prop("not", prop("eq", a, b)))
        case App("eq", (a, b)) if isinstance(a.type, SetOf):
            x = bound("x", a.type.element, a, b)
            return Expansion(for_all([x], prop("iff", _member(x, a), _member(x, b))), "Set.ext_iff")
        case App("eq", (f, g)) if isinstance(f.type, Arrow):
            x = bound("x", f.type.domain, f, g)
            agree = prop("eq", build("apply", f, x), build("apply", g, x))
            return Expansion(for_all([x], agree), "funext_iff")
        case App("eq", (p, q)) if p.type == PROP:
            return Expansion(prop("iff", p, q), "eq_iff_iff")
        case App("limit", (f, a, value)) if is_continuous(f):
            reached = prop("eq", build("apply", f, a), value)
            return Expansion(reached, "(Evaluate.hasLimit_iff (by formula_is_continuous))")
        case App("continuous_at", (f, _)) if is_continuous(f):
            return Expansion(TRUE, "(Evaluate.continuousAt_iff (by formula_is_continuous))")
    return None


def as_lambda(function: Term) -> Lambda:
    if isinstance(function, Lambda):
        return function
    assert isinstance(function.type, Arrow)
    x = bound("x", function.type.domain, function)
    return Lambda(x, build("apply", function, x))


def index_range(predicate: Lambda, *, every: bool) -> tuple[Term, Term] | None:
    """Bounds on a quantified integer, outside which the statement's own guards fail."""
    inner = [predicate.var]
    below: list[tuple[Term, Term, bool]] = []  # (a, b, strict) for each guard a < b or a ≤ b
    for guard in _guards(predicate.body, every, inner):
        match guard:
            case App("lt" | "le" as op, (a, b)) | App("gt" | "ge" as op, (b, a)):
                below.append((a, b, op in ("lt", "gt")))
    low = _limit(predicate.var, [(b, a, strict) for a, b, strict in below], inner, "add")
    high = _limit(predicate.var, below, inner, "sub")
    return (low, high) if low and high else None


def _guards(body: Term, every: bool, inner: list[Var]) -> Iterator[Term]:
    match body:
        case App("forall" | "exists" as op, (Lambda(var, rest),)) if every == (op == "forall"):
            if var not in inner:
                inner.append(var)
                yield from _guards(rest, every, inner)
        case App("implies", (premise, rest)) if every:
            yield from conjuncts(premise)
            yield from _guards(rest, every, inner)
        case App("and", parts) if not every:
            for part in parts:
                yield from _guards(part, every, inner)
        case _ if not every:
            yield body


def _limit(
    var: Term, links: list[tuple[Term, Term, bool]], inner: list[Var], tighten: str
) -> Term | None:
    """Follow links from `var` until they reach a term that has no quantified variable."""
    for link in links:
        start, end, strict = link
        if start != var:
            continue
        if not any(free in inner for free in free_variables(end)):
            return build(tighten, end, integer(1)) if strict else end
        if further := _limit(end, [other for other in links if other != link], inner, tighten):
            return further
    return None
