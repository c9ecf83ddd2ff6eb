"""The side conditions of a statement, each under the assumptions that surround its operation.

"if x > 0, then 1/x > 0"  needs  "if x > 0, then x ≠ 0"
"""

import operator
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from leanside.notation.notions import ConditionKind, SideCondition, between, side_conditions
from leanside.notation.shapes import among, is_app, mentions, negation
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
    subterms,
)
from leanside.scaffold.elaborate.context import Context
from leanside.scaffold.elaborate.environment import Environment
from leanside.scaffold.elaborate.ranges import ONE, Range, binder_range

_COMPARISONS = {"le": operator.le, "lt": operator.lt, "ne": operator.ne}
_MAGNITUDES = ("abs", "norm1", "norm2", "norm_inf", "frobenius")
_EVENTUALLY = integer(100)  # a limit does not care whether the first terms exist


@dataclass(frozen=True, slots=True)
class Condition:
    kind: ConditionKind
    term: Term
    span: Span  # of the operation that needs it


class _Premise(NamedTuple):
    term: Term
    incidental: bool = False  # kept only if it shares a letter with the condition


_Scope = tuple[Var | _Premise, ...]  # what surrounds an operation, outermost first
_Need = tuple[Term, SideCondition]  # an operation, and what it needs


def conditions_of(term: Term, ctx: Context, ranges: Sequence[Term]) -> tuple[Condition, ...]:
    given = [part for each in ranges for part in conjuncts(each)]
    found: dict[Term, Condition] = {}
    for operation, (kind, needed) in _needs(term, (), ctx.env):
        if not _is_stated(needed, given):
            span = ctx.spans.get(operation, ctx.whole.span)
            found.setdefault(needed, Condition(kind, needed, span))
    return tuple(found.values())


def needs(term: Term, env: Environment) -> list[SideCondition]:
    return [condition for _, condition in _needs(term, (), env)]


def _needs(term: Term, scope: _Scope, env: Environment) -> Iterator[_Need]:
    match term:
        case App("eq", (Var(), Lambda())):
            return  # a definition by a formula is checked wherever it is used
        case App("implies" | "or" as op, (first, second)):
            yield from _needs(first, scope, env)
            premise = first if op == "implies" else negation(first)
            yield from _needs(second, (*scope, _Premise(premise)), env)
        case App("and"):
            yield from _together(conjuncts(term), scope, env)
        case App("ite", (test, then, otherwise)):
            yield from _needs(test, scope, env)
            yield from _needs(then, (*scope, _Premise(test)), env)
            yield from _needs(otherwise, (*scope, _Premise(negation(test))), env)
        case App(_, args):
            for arg in args:
                body, inner = _entered(term, arg, scope)
                yield from _needs(body, inner, env)
            stated = [
                p for each in scope if isinstance(each, _Premise) for p in conjuncts(each.term)
            ]
            for kind, needed in _own(term, env):
                if open_parts := [p for p in conjuncts(needed) if not _is_stated(p, stated)]:
                    yield term, SideCondition(kind, _closed(conjunction(open_parts), scope))


def _together(parts: list[Term], scope: _Scope, env: Environment) -> Iterator[_Need]:
    """A part may rely on those before it, and on later ones that need nothing themselves."""
    needy = [_is_partial(part, env) for part in parts]
    for place, part in enumerate(parts):
        if needy[place]:
            others = (p for i, p in enumerate(parts) if i < place or not needy[i])
            yield from _needs(part, (*scope, *(_Premise(p, incidental=True) for p in others)), env)


def _is_partial(term: Term, env: Environment) -> bool:
    """Whether it has an operation that needs something."""
    own = (each for part in subterms(term) if isinstance(part, App) for each in _own(part, env))
    return any(not _is_stated(each.term, ()) for each in own)


def _entered(app: App, arg: Term, scope: _Scope) -> tuple[Term, _Scope]:
    """The body of an argument that binds letters, and the scope of that body."""
    over: Range | None = None
    while isinstance(arg, Lambda):
        if over and isinstance(app.type, Matrix):
            over = Range(ONE, app.type.columns)
        elif app.op == "converges":
            over = Range(_EVENTUALLY)
        else:
            over = found[1] if app.op != "forall" and (found := binder_range(app)) else Range()
        guard = prop("ne", arg.var, app.args[1]) if app.op == "limit" else over.holds(arg.var)
        scope, arg = (*scope, arg.var, _Premise(guard, incidental=True)), arg.body
    return arg, scope


def _closed(needed: Term, scope: _Scope) -> Term:
    for layer in reversed(scope):
        if isinstance(layer, Var):
            needed = for_all([layer], needed) if mentions(needed, [layer]) else needed
        elif conjuncts(layer.term) and (not layer.incidental or _bears_on(layer.term, needed)):
            needed = implies([layer.term], needed)
    return needed


def _bears_on(premise: Term, needed: Term) -> bool:
    letters = {part for part in subterms(needed) if isinstance(part, Var)}
    match premise:
        case App("and", (App("le", (_, Var() as index)), App("le", (same, _)))) if index == same:
            return index in letters
    return not letters.isdisjoint(subterms(premise))


def _own(app: App, env: Environment) -> Iterator[SideCondition]:
    yield from side_conditions(app)
    match app:
        case App("basis", (index,), Matrix(rows, _)):
            yield SideCondition(ConditionKind.INDEX, between(ONE, index, rows))
        case App("apply", (function, argument)) if function in env.restrictions:
            if domain := env.restrictions[function].domain:
                yield SideCondition(ConditionKind.DOMAIN, instantiate(domain, argument))


def _is_stated(needed: Term, premises: Sequence[Term]) -> bool:
    """Whether a condition is one of the premises, or is as plain as 2 ≠ 0 and 0 ≤ x² + y²."""
    match needed:
        case App("and", parts):
            return all(_is_stated(part, premises) for part in parts)
        case App("or", parts) if any(_is_stated(part, premises) for part in parts):
            return True
        case App(op, (Num(a), Num(b))) if op in _COMPARISONS:
            return bool(_COMPARISONS[op](a, b))
        case App("le", (Num(least), value)) if least == 0 and _is_never_negative(value):
            return True
        case App("ne", (value, Num(zero))) if zero == 0 and _is_positive(value):
            return True
        case App("ne", sides) if among(prop("gt", *sides), premises):
            return True
    return among(needed, premises)


def _is_never_negative(term: Term) -> bool:
    match term:
        case App("pow", (_, Num(exponent))) if exponent % 2 == 0:
            return True
        case App("add" | "mul", parts):
            return all(map(_is_never_negative, parts))
        case App("sum", (_, _, Lambda(_, summand))):
            return _is_never_negative(summand)
    return is_app(term, *_MAGNITUDES) or _is_positive(term)


def _is_positive(term: Term) -> bool:
    match term:
        case App("add" | "mul" | "sqrt", parts):
            return all(map(_is_positive, parts))
        case App("pow" | "zpow", (base, _)):
            return _is_positive(base)
    return isinstance(term, Num) and term.value > 0
