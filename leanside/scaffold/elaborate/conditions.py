"""The side conditions of a statement, each under the assumptions that surround its operation.

"if x > 0, then 1/x > 0"  needs  "if x > 0, then x ≠ 0"
"""

import operator
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from leanside.notation.notions import ConditionKind, SideCondition, between, side_conditions
from leanside.notation.shapes import among, mentions, negation
from leanside.proof.span import Span
from leanside.proof.terms import (
    App,
    Lambda,
    Matrix,
    Num,
    Term,
    Var,
    conjunction,
    conjuncts,
    for_all,
    implies,
    instantiate,
    integer,
    prop,
)
from leanside.scaffold.elaborate.context import Context
from leanside.scaffold.elaborate.environment import Environment
from leanside.scaffold.elaborate.ranges import ONE, Range, binder_range

_COMPARISONS = {"le": operator.le, "lt": operator.lt, "ne": operator.ne}


@dataclass(frozen=True, slots=True)
class Condition:
    kind: ConditionKind
    term: Term
    span: Span  # of the operation that needs it


def conditions_of(term: Term, ctx: Context, ranges: Sequence[Term]) -> tuple[Condition, ...]:
    found: dict[Term, Condition] = {}
    for operation, (kind, needed) in _under(conjunction(ranges), _needs(term, ctx.env), keep=False):
        found.setdefault(needed, Condition(kind, needed, ctx.spans.get(operation, ctx.whole.span)))
    return tuple(found.values())


def needs(term: Term, env: Environment) -> list[SideCondition]:
    return [condition for _, condition in _needs(term, env)]


_Need = tuple[Term, SideCondition]  # an operation, and what it needs


def _needs(term: Term, env: Environment) -> Iterator[_Need]:
    match term:
        case App("eq", (Var(), Lambda())):
            return  # a definition by a formula is checked wherever it is used
        case App("implies", (premise, conclusion)):
            yield from _needs(premise, env)
            yield from _under(premise, _needs(conclusion, env))
        case App("or", (first, second)):
            yield from _needs(first, env)
            yield from _under(negation(first), _needs(second, env))
        case App("and"):
            yield from _together(conjuncts(term), env)
        case App("ite", (test, then, otherwise)):
            yield from _needs(test, env)
            yield from _under(test, _needs(then, env))
            yield from _under(negation(test), _needs(otherwise, env))
        case App(_, args):
            for arg in args:
                yield from _bound(term, arg, env) if isinstance(arg, Lambda) else _needs(arg, env)
            yield from ((term, each) for each in _own(term, env) if not _is_plain(each.term))


def _together(parts: list[Term], env: Environment) -> Iterator[_Need]:
    """A part may rely on those before it, and on later ones that need nothing themselves."""
    found = [list(_needs(part, env)) for part in parts]
    for place, own in enumerate(found):
        others = [p for i, p in enumerate(parts) if i < place or not found[i]]
        yield from _under(conjunction(others), own)


def _bound(app: App, function: Lambda, env: Environment) -> Iterator[_Need]:
    var, body = function.var, function.body
    if isinstance(body, Lambda) and isinstance(app.type, Matrix):
        inner = _for_each(body.var, Range(ONE, app.type.columns).holds(body.var), body.body, env)
        return _closed(var, _under(Range(ONE, app.type.rows).holds(var), inner, about=var))
    guard = conjunction([])
    if app.op == "limit":
        guard = prop("ne", var, app.args[1])
    elif app.op == "converges":
        guard = prop("le", integer(_EVENTUALLY), var)
    elif app.op != "forall" and (found := binder_range(app)):
        guard = found[1].holds(var)
    return _for_each(var, guard, body, env)


_EVENTUALLY = 100  # a limit does not care whether the first terms exist


def _for_each(var: Var, guard: Term, body: Term, env: Environment) -> Iterator[_Need]:
    return _closed(var, _under(guard, _needs(body, env), about=var))


def _closed(var: Var, found: Iterable[_Need]) -> Iterator[_Need]:
    for operation, (kind, needed) in found:
        general = for_all([var], needed) if mentions(needed, [var]) else needed
        yield operation, SideCondition(kind, general)


def _under(
    assumption: Term, found: Iterable[_Need], *, keep: bool = True, about: Var | None = None
) -> Iterator[_Need]:
    """The needs that `assumption` does not state outright; if `keep`, with it as their premise."""
    stated = conjuncts(assumption)
    for operation, (kind, needed) in found:
        if all(among(part, stated) for part in conjuncts(needed)):
            continue
        relevant = keep and stated and (about is None or mentions(needed, [about]))
        yield operation, SideCondition(kind, implies([assumption] if relevant else [], needed))


def _own(app: App, env: Environment) -> Iterator[SideCondition]:
    yield from side_conditions(app)
    match app:
        case App("basis", (index,), Matrix(rows, _)):
            yield SideCondition(ConditionKind.INDEX, between(ONE, index, rows))
        case App("apply", (function, argument)) if function in env.restrictions:
            if domain := env.restrictions[function].domain:
                yield SideCondition(ConditionKind.DOMAIN, instantiate(domain, argument))


def _is_plain(needed: Term) -> bool:
    """Whether a condition only compares numerals, and rightly: 2 ≠ 0."""
    match needed:
        case App("and", parts):
            return all(map(_is_plain, parts))
        case App("or", parts):
            return any(map(_is_plain, parts))
        case App(op, (Num(a), Num(b))) if op in _COMPARISONS:
            return bool(_COMPARISONS[op](a, b))
    return False
