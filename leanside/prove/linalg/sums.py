"""The normal form of a finite sum whose body is in normal form already.

    ∑ᵢ (2 xᵢ ∑ⱼ Aᵢⱼ yⱼ + [i = k] xᵢ + c)   becomes   2 ∑ᵢ ∑ⱼ Aᵢⱼ xᵢ yⱼ + xₖ + n c

Whatever does not depend on the index comes out, and Kronecker deltas are used up. Each sum that is
left is a nest of `∑`s around one monomial, in the order that gives the least key.
"""

from collections.abc import Callable
from itertools import permutations

from leanside.notation.notions import between
from leanside.proof.terms import INT, REAL, App, Lambda, Term, Var, conjunction, integer, substitute
from leanside.prove.linalg.indicators import expected, tested
from leanside.prove.linalg.rewriting import (
    RFL,
    Rewrite,
    because,
    call,
    omega,
    reshaped,
    theorem,
)
from leanside.prove.linalg.scope import Binder, Scope, coefficient, margins
from leanside.prove.linalg.shapes import (
    ONE,
    ZERO,
    at,
    choice,
    is_linear,
    is_sum,
    mentions,
    offset,
    total,
    written,
)
from leanside.prove.polynomials import Monomial, Poly, TooLargeError, key, over, poly
from leanside.prove.shorthand import add, cast, has_op, le, mul, sub

Normalizer = Callable[[Term, Scope], Rewrite]

_MAX_NESTING = 5


def parts(ranged: Term) -> tuple[Binder, Term]:
    """The index, range and body of a sum that `Scope.under` has been through."""
    assert isinstance(ranged, App)
    low, high, function = ranged.args
    assert isinstance(function, Lambda)
    return Binder(function.var, low, high), function.body


def over_range(binder: Binder, body: Term) -> App:
    return total(binder.low, binder.high, binder.var, body)


def collected(term: Term, scope: Scope, normal: Normalizer) -> Rewrite:
    binder, body = parts(term)
    groups: dict[Monomial, Poly] = {}
    for monomial, c in poly(body).terms.items():
        varying = tuple(atom for atom in monomial if mentions(atom.term, binder.var))
        steady = Poly({over(monomial, varying) or (): c})
        groups[varying] = groups.get(varying, Poly({})) + steady
    if not groups:
        return _with_body(term, ZERO, scope).then(because("sum_const_zero", ZERO))
    if len(groups) == 1 and poly(body) == Poly({next(iter(groups)): 1}) and poly(body).degree:
        return _monomial_sum(term, scope, normal)
    summands = []
    for varying, steady in sorted(groups.items(), key=lambda group: group[0]):
        summand, step = (
            written(varying),
            _monomial_sum(over_range(binder, written(varying)), scope, normal),
        )
        if steady != poly(ONE):
            factor = steady.term(REAL)
            summand, step = (
                mul(factor, summand),
                because("Rewrite.sum_scaled", mul(factor, step.result), step.proof),
            )
        summands.append((summand, step))
    wanted, whole = summands[0]
    for summand, step in summands[1:]:
        wanted = add(wanted, summand)
        whole = because(
            "Rewrite.sum_added", add(whole.result, step.result), whole.proof, step.proof
        )
    return _with_body(term, wanted, scope).then(whole)


def _with_body(term: Term, wanted: Term, scope: Scope) -> Rewrite:
    return scope.under(term, lambda body, _: reshaped(body, wanted))


def _monomial_sum(term: Term, scope: Scope, normal: Normalizer) -> Rewrite:
    binder, body = parts(term)
    index, low, high = binder
    if body == ONE:
        proof = scope.expects(le(low, add(high, 1)))
        count = cast(sub(add(high, 1), low))
        return because("Rewrite.sum_one", count, proof) if proof else Rewrite(term)
    monomial = poly(body).leading
    for atom in monomial:
        if (place := _solution(tested(atom.term), index)) is not None:
            rest = written(over(monomial, (atom,)) or ())
            survivor = choice(between(low, place, high), substitute(rest, {index: place}))
            return (
                _with_body(term, mul(atom.term, rest), scope)
                .then(because("Rewrite.sum_delta", survivor, place, call("fun _ =>", omega())))
                .then(lambda result: expected(result, scope))
                .then(lambda result: normal(result, scope))
            )
    if is_linear(low) and is_linear(high) and (amount := _least_offset(monomial, index)):
        ends = offset(low, amount), offset(high, amount)
        moved = total(*ends, index, substitute(body, {index: add(index, -amount)}))
        step = Rewrite(moved, theorem("sum_shift", integer(-amount), *ends, omega()))
        return step.then(lambda result: normal(result, scope))
    return scope.under(term, _gathered).then(lambda nest: _ordered(nest, scope, normal))


def _least_offset(monomial: Monomial, index: Var) -> int:
    """The least `c` of the subscripts `index + c`, if the index occurs in no other way."""
    pending, offsets = [atom.term for atom in monomial], []
    while pending:
        part = pending.pop()
        if not mentions(part, index):
            continue
        if has_op(part, "cast", "ite"):
            return 0
        if part.type is INT and (not isinstance(part, App) or part.op in ("add", "sub", "mul")):
            if (gap := poly(part) - poly(index)).degree:
                return 0
            offsets.append(int(gap.constant))
        else:
            pending += [part.body] if isinstance(part, Lambda) else getattr(part, "args", ())
    return min(offsets, default=0)


def _solution(condition: Term | None, index: Var) -> Term | None:
    """The one value of the index that meets an equation."""
    values = condition and margins(condition)
    if not values or len(values) != 2 or abs(slope := coefficient(values[0], index)) != 1:
        return None
    place = (poly(index) - values[0] * slope).term(INT)
    return None if mentions(place, index) else place


def _gathered(body: Term, scope: Scope) -> Rewrite:
    """Move the other factors of a monomial inside the sums among them."""
    monomial = poly(body).leading
    for atom in monomial:
        if not is_sum(atom.term) or not isinstance(atom.term, App):
            continue
        low, high, function = atom.term.args
        if mentions(add(low, high), *scope.indices):
            continue
        if len(monomial) == 1:
            return reshaped(body, atom.term).then(lambda nest: scope.under(nest, _gathered))
        rest = written(over(monomial, (atom,)) or ())
        inner = total(low, high, scope.unused, mul(at(function, scope.unused), rest))
        moved = reshaped(body, mul(atom.term, rest)).then(because("sum_mul", inner))
        return moved.then(lambda nest: scope.under(nest, _gathered))
    return Rewrite(body)


def nest_parts(term: Term, scope: Scope) -> tuple[Scope, Term]:
    """The scope inside the `∑`s that a term starts with, and the body there."""
    while isinstance(term, App) and is_sum(term):
        index, scope = scope.enter(*term.args[:2])
        term = at(term.args[2], index)
    return scope, term


def _ordered(nest: Term, scope: Scope, normal: Normalizer) -> Rewrite:
    inner, body = nest_parts(nest, scope)
    binders = inner.binders[len(scope.binders) :]
    indices = [binder.var for binder in binders]
    if len(binders) == 1 or any(mentions(add(low, high), *indices) for _, low, high in binders):
        return Rewrite(nest)
    if len(binders) > _MAX_NESTING:
        raise TooLargeError

    def ranges(order: tuple[Binder, ...]) -> list[str]:
        return [f"{key(low)}..{key(high)}" for _, low, high in order]

    def appearance(order: tuple[Binder, ...]) -> str:
        within = scope
        for _, low, high in order:
            _, within = within.enter(low, high)
        renamed = substitute(body, {old.var: new for old, new in zip(order, indices, strict=True)})
        return key(normal(renamed, within).result)

    by_range = sorted(ranges(binders))
    best = min(
        (order for order in permutations(binders) if ranges(order) == by_range), key=appearance
    )
    step, current = Rewrite(nest), list(binders)
    for target, binder in enumerate(best):
        for position in reversed(range(target, current.index(binder))):
            current[position : position + 2] = current[position + 1], current[position]
            step = step.then(_swapped(step.result, position, scope))
    return step.then(innermost(step.result, len(binders), scope, normal))


def innermost(nest: Term, depth: int, scope: Scope, step: Normalizer) -> Rewrite:
    if not depth:
        return step(nest, scope)
    return scope.under(nest, lambda body, inner: innermost(body, depth - 1, inner, step))


def _swapped(nest: Term, depth: int, scope: Scope) -> Rewrite:
    def swap(pair: Term, around: Scope) -> Rewrite:
        named = innermost(pair, 2, around, lambda body, _: Rewrite(body, RFL)).result
        outer, rest = parts(named)
        inner, body = parts(rest)
        return Rewrite(over_range(inner, over_range(outer, body)), theorem("sum_comm"))

    return innermost(nest, depth, scope, swap)


def widened(term: App, scope: Scope) -> Rewrite | None:
    """A sum whose range depends on an outer index, as one over a fixed range with a condition."""
    low, high, function = term.args
    outer = [binder for binder in scope.binders if mentions(add(low, high), binder.var)]
    if not outer:
        return None
    hull = scope.least(poly(low)).term(INT), (-scope.least(-poly(high))).term(INT)
    for first, last in ((outer[-1].low, outer[-1].high), (outer[-1].low, hull[1]), hull):
        proof = scope.shows(conjunction([le(first, low), le(high, last)]))
        if proof and not mentions(add(first, last), *scope.indices):
            body = choice(between(low, scope.unused, high), at(function, scope.unused))
            return because("sum_extend", total(first, last, scope.unused, body), first, last, proof)
    return None
