"""Forms: formulas with their spelling taken out, for telling whether two say the same thing.

    form(2·k + 1) == form(1 + k·2)          at every grain
    form(‖x‖₂²)   == form(∑ⱼ |xⱼ|²)         at a grain that unfolds
    form((k+1)²)  == form(k² + 2k + 1)      at a grain that expands

Forms only decide what a verified step counts for, so they need not be sound.
"""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import lru_cache, reduce
from itertools import product
from typing import NamedTuple

from leanside.notation.notions import bound, build, unfold
from leanside.proof.terms import (
    INT,
    App,
    Lambda,
    Matrix,
    Num,
    Term,
    Var,
    conjuncts,
    instantiate,
    integer,
)

_LARGEST_EXPANSION = 64  # summands; a larger product stays as it is written
_HIGHEST_POWER = 8
_NORMS = frozenset({"norm1", "norm2", "norm_inf", "frobenius"})
_UNORDERED = frozenset(
    {"+", "×", "and", "or", "iff", "eq", "max", "min", "gcd", "union", "intersection"}
)
_OPPOSITES = {"even": "odd", "odd": "even", "lt": "ge", "le": "gt", "gt": "le", "ge": "lt"}


class Grain(NamedTuple):
    """Which differences are overlooked, besides the order and grouping of operands."""

    expands: bool
    unfolds: bool


COARSEST, DEFINITIONS, FINEST = Grain(True, True), Grain(False, True), Grain(False, False)
GRAINS = (COARSEST, DEFINITIONS, Grain(True, False), FINEST)


class Form(NamedTuple):
    head: str
    parts: tuple[Form, ...] = ()

    @property
    def unordered(self) -> bool:
        return self.head in _UNORDERED

    def within(self) -> Iterator[Form]:
        yield self
        for part in self.parts:
            yield from part.within()


class _Monomial(NamedTuple):
    numbers: tuple[Form, ...] = ()  # sorted
    matrices: tuple[Form, ...] = ()  # in the order of the product


_Sum = dict[_Monomial, Fraction]


def joined(head: str, parts: Iterable[Form]) -> Form:
    return Form(head, tuple(sorted(parts) if head in _UNORDERED else parts))


def letter(var: Var) -> Form:
    return Form(f"${var.serial}:{var.name}")


@lru_cache(maxsize=1 << 13)
def form(term: Term, grain: Grain) -> Form:
    return _packed(_Reader(grain).value(term))


@lru_cache(maxsize=1 << 12)
def difference(left: Term, right: Term, grain: Grain) -> Form:
    """The form of `left − right`, up to a positive factor."""
    reader = _Reader(grain)
    rest = _added([reader.value(left), _scaled(reader.value(right), Fraction(-1))])
    common = math.gcd(*(c.numerator for c in rest.values())) or 1
    return _packed(
        _scaled(rest, Fraction(math.lcm(*(c.denominator for c in rest.values())), common))
    )


class _Reader(NamedTuple):
    grain: Grain

    def value(self, term: Term) -> _Sum:
        match term := self._respelled(term):
            case Num(number):
                return _scaled({_Monomial(): Fraction(1)}, number)
            case Var():
                return _atom(letter(term), term)
            case Lambda(var, body):
                return _atom(_bound(var, form(body, self.grain)))
            case App("add", parts):
                return _added(map(self.value, parts))
            case App("sub", (left, right)):
                return _added([self.value(left), _scaled(self.value(right), Fraction(-1))])
            case App("neg", (inner,)):
                return _scaled(self.value(inner), Fraction(-1))
            case App("mul" | "smul" | "matmul", (left, right)):
                return self._times(self._factor(left), self._factor(right))
            case App("div", (top, bottom)):
                return self._times(self._factor(top), _reciprocal(self.value(bottom)))
            case App("pow" | "zpow" | "matpow", (base, Num(n))) if 0 <= n <= _HIGHEST_POWER:
                return self._power(base, int(n))
            case App("transpose", (inner,)):
                return {_transposed(each): c for each, c in self._factor(inner).items()}
            case App("trace" | "scalar" | "entry" as op, (matrix, *place)):
                return self._linear(op, matrix, place)
            case App("sum", (low, high, Lambda() as summand)) if self.grain.expands:
                return self._sum(low, high, summand)
            case App("abs", (inner,)):
                return _atom(Form("abs", (form(self._unsigned(inner), self.grain),)))
            case App("and"):
                return _atom(joined("and", (form(part, self.grain) for part in conjuncts(term))))
        assert isinstance(term, App)
        return _atom(joined(term.op, (form(arg, self.grain) for arg in term.args)), term)

    def _respelled(self, term: Term) -> Term:
        rewritten = _spelled_plainly(term) or (_unfolded(term) if self.grain.unfolds else None)
        return self._respelled(rewritten) if rewritten else term

    def _factor(self, term: Term) -> _Sum:
        value = self.value(term)
        return value if self.grain.expands or len(value) < 2 else _atom(_packed(value), term)

    def _times(self, first: _Sum, second: _Sum) -> _Sum:
        if len(first) * len(second) > _LARGEST_EXPANSION:
            first, second = _atom(_packed(first)), _atom(_packed(second))
        return _added(
            {_Monomial(tuple(sorted(a.numbers + b.numbers)), a.matrices + b.matrices): c * d}
            for (a, c), (b, d) in product(first.items(), second.items())
        )

    def _power(self, base: Term, exponent: int) -> _Sum:
        match self._respelled(base):
            case App("abs", (inner,)) if exponent % 2 == 0:
                return self._power(inner, exponent)
            case App("sqrt", (inner,)) if exponent == 2 and self.grain.unfolds:
                return self.value(inner)
            case App("mul", (left, right)):
                return self._times(self._power(left, exponent), self._power(right, exponent))
        factor = self._factor(base if exponent % 2 else self._unsigned(base))
        return reduce(self._times, [factor] * exponent, {_Monomial(): Fraction(1)})

    def _unsigned(self, term: Term) -> Term:
        """The same one of a − b and b − a, whichever is given."""
        # Letters differ from proof to proof, so the signs alone decide wherever they can.
        options = [term, App("neg", (term,), term.type)]
        return max(options, key=lambda t: (sum(self.value(t).values()), form(t, self.grain)))

    def _linear(self, op: str, matrix: Term, place: list[Term]) -> _Sum:
        indices = [form(index, self.grain) for index in place]

        def applied(each: _Monomial) -> Form:
            if op == "entry":
                return Form(op, (Form("·", each.matrices), *indices))
            # A product and its transpose have one trace, but that is a step to be shown.
            mirrored = _transposed(each).matrices if len(each.matrices) == 2 else each.matrices
            return Form("trace", min(each.matrices, mirrored))

        value = self.value(matrix) if op == "entry" else self._factor(matrix)
        return _added(
            {_Monomial(tuple(sorted((*each.numbers, applied(each))))): c}
            for each, c in value.items()
        )

    def _sum(self, low: Term, high: Term, summand: Lambda) -> _Sum:
        index, ends = letter(summand.var), (form(low, self.grain), form(high, self.grain))
        count = self.value(App("add", (App("sub", (high, low), INT), integer(1)), INT))
        pieces = []
        for each, c in self.value(summand.body).items():
            inside = tuple(part for part in each.numbers if index in part.within())
            outside = {_Monomial(tuple(part for part in each.numbers if part not in inside)): c}
            body = _packed({_Monomial(inside, each.matrices): Fraction(1)})
            total = _atom(Form("sum", (*ends, _bound(summand.var, body))), summand.body)
            pieces.append(self._times(outside, total if inside or each.matrices else count))
        return _added(pieces)


def _spelled_plainly(term: Term) -> Term | None:
    """Another way to write the term, if that is the one that forms use."""
    match term:
        case App("cast", (inner,)) | App("not", (App("not", (inner,)),)):
            return inner
        case App("not", (App(op, args),)) if op in _OPPOSITES:
            return App(_OPPOSITES[op], args, term.type)
        case App("gt" | "ge" as op, args):
            return App(f"l{op[1]}", args[::-1], term.type)
        case App("ne", args):
            return App("not", (App("eq", args, term.type),), term.type)
        case App("even", (number,)):
            return App("divides", (integer(2), number), term.type)
        case App("congruent" | "inner"):
            return unfold(term)
        case App("sum", (low, high, Lambda(i, App("sum", (start, end, Lambda(j, body)))))) if (
            low == start and isinstance(end, Var) and end != i and repr(end) < repr(high)
        ):
            inner = App("sum", (low, high, Lambda(i, body)), term.type)
            return App("sum", (start, end, Lambda(j, inner)), term.type)
    return None


def _unfolded(term: Term) -> Term | None:
    match term:
        case App(op) if op in _NORMS or op == "symmetric":
            return unfold(term)
        case App("apply", (App("compose", (outer, inner)), point)):
            return build("apply", outer, build("apply", inner, point))
        case App("sum", (low, high, Lambda() as summand)) if low == high:
            return instantiate(summand, low)
        case App(
            "trace" | "scalar", (App("matmul", (App("transpose", (Var() as a,)), Var() as b)),)
        ):
            assert isinstance(a.type, Matrix)
            i, j = bound("i", INT, term), bound("j", INT, term)
            entries = build("mul", build("entry", a, i, j), build("entry", b, i, j))
            row = entries if a.type.columns != integer(1) else None
            body = instantiate(Lambda(j, entries), integer(1))
            if row:
                body = build("sum", integer(1), a.type.columns, Lambda(j, row))
            return build("sum", integer(1), a.type.rows, Lambda(i, body))
    return None


def _atom(atom: Form, like: Term | None = None) -> _Sum:
    is_matrix = like is not None and isinstance(like.type, Matrix)
    return {_Monomial(matrices=(atom,)) if is_matrix else _Monomial((atom,)): Fraction(1)}


def _added(parts: Iterable[_Sum]) -> _Sum:
    total: _Sum = defaultdict(Fraction)
    for part in parts:
        for monomial, c in part.items():
            total[monomial] += c
    return {monomial: c for monomial, c in total.items() if c}


def _scaled(value: _Sum, factor: Fraction) -> _Sum:
    return {monomial: c * factor for monomial, c in value.items() if factor}


def _reciprocal(value: _Sum) -> _Sum:
    if len(value) != 1:
        return _atom(Form("1/", (_packed(value),)))
    ((monomial, c),) = value.items()
    return {_Monomial(tuple(Form("1/", (part,)) for part in monomial.numbers)): 1 / c}


def _transposed(monomial: _Monomial) -> _Monomial:
    turned = (m.parts[0] if m.head == "ᵀ" else Form("ᵀ", (m,)) for m in monomial.matrices[::-1])
    return _Monomial(monomial.numbers, tuple(turned))


def _packed(value: _Sum) -> Form:
    summands = []
    for (numbers, matrices), c in value.items():
        chained = [Form("·", matrices)] if len(matrices) > 1 else matrices
        factors = [*([Form(str(c))] if c != 1 else []), *numbers, *chained] or [Form("1")]
        summands.append(joined("×", factors) if len(factors) > 1 else factors[0])
    return joined("+", summands) if len(summands) > 1 else next(iter(summands), Form("0"))


def _bound(var: Var, body: Form) -> Form:
    """A function, with its variable named by how many functions lie within it."""
    name, index = Form(f"^{sum(part.head == 'λ' for part in body.within())}"), letter(var)

    def renamed(part: Form) -> Form:
        return name if part == index else joined(part.head, map(renamed, part.parts))

    return Form("λ", (renamed(body),))
