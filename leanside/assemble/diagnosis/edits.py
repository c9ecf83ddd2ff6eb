"""For each slip, the edits to a statement that would undo it."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from functools import reduce
from math import isqrt

from leanside.assemble.diagnosis.laws import Edit, false_laws
from leanside.assemble.diagnosis.slips import Slip
from leanside.notation.notions import TypeClashError, build
from leanside.notation.shapes import arguments, binder, is_app, is_bound, mentions
from leanside.proof.terms import (
    INT,
    REAL,
    App,
    Lambda,
    Matrix,
    Num,
    Term,
    Var,
    conjunction,
    conjuncts,
    exists,
    instantiate,
    integer,
    prop,
    subterms,
)

# The arguments that are indices, bounds or literal exponents, where no edit makes sense.
_FIXED = {"entry": (1, 2), "apply": (0, 1), "pow": (1,), "basis": (0,), "implies": (0,)}
_FIXED |= dict.fromkeys(("sum", "prod", "maximum", "minimum"), (0, 1))
_LARGEST_FACTORED = 10_000
_ORDERS = ("le", "lt", "ge", "gt")


def corrections(slip: Slip, claim: Term) -> Iterator[Term]:
    """The claims that differ from `claim` in one place, by this slip."""
    edits = [*false_laws(slip), *filter(None, [_EDITS.get(slip)])]
    return (edited for edit in edits for edited in _somewhere(edit, claim))


def _somewhere(edit: Edit, term: Term) -> Iterator[Term]:
    with suppress(TypeClashError):
        yield from (edited for edited in edit(term) if edited.type == term.type and edited != term)
    match term:
        case Lambda(var, body):
            yield from (Lambda(var, edited) for edited in _somewhere(edit, body))
        case App(op, args, type_):
            for place in (p for p in range(len(args)) if p not in _FIXED.get(op, ())):
                for edited in _somewhere(edit, args[place]):
                    yield App(op, (*args[:place], edited, *args[place + 1 :]), type_)


def _distributed(op: str) -> Edit:
    """Apply `op` to each term of a sum, in place of the whole."""

    def spread(inner: Term, rest: list[Term]) -> Term:
        match inner:
            case App("add" | "sub" as joint, (left, right)):
                return build(joint, spread(left, rest), spread(right, rest))
            case App("sum", (low, high, Lambda(index, body))):
                return build("sum", low, high, Lambda(index, spread(body, rest)))
        return build(op, inner, *rest)

    def edit(term: Term) -> Iterator[Term]:
        if found := arguments(term, op):
            yield spread(found[0], list(found[1:]))

    return edit


def _own_witnesses(term: Term) -> Iterator[Term]:
    """Values that serve two equations become values for each."""
    letters, body = [], term
    while (function := binder(body, "exists")) and function.var.type is INT:
        letters.append(function.var)
        body = function.body
    equations = [part for part in conjuncts(body) if is_app(part, "eq")]
    conditions = [part for part in conjuncts(body) if part not in equations]
    if any(sum(mentions(part, [var]) for part in equations) > 1 for var in letters):
        yield conjunction(exists(letters, conjunction([*conditions, part])) for part in equations)


def _factored_divisor(term: Term) -> Iterator[Term]:
    match term:
        case App("divides", (Num(divisor), number)) if 0 < divisor <= _LARGEST_FACTORED:
            whole = int(divisor)
            for factor in (f for f in range(2, isqrt(whole) + 1) if whole % f == 0):
                pair = (integer(factor), integer(whole // factor))
                yield conjunction(prop("divides", each, number) for each in pair)


def _product_of_sums(term: Term) -> Iterator[Term]:
    match term:
        case App("sum", (low, high, Lambda(index, App("mul", factors)))):
            yield build("mul", *(build("sum", low, high, Lambda(index, f)) for f in factors))


def _last_term_repeated(term: Term) -> Iterator[Term]:
    """A sum up to k + 1, with its term for k in place of its last."""
    match term:
        case App("sum", (low, App("add", (before, Num(1))), Lambda() as summand)):
            yield build("add", build("sum", low, before, summand), instantiate(summand, before))


def _counted(term: Term) -> Iterator[Term]:
    """A sum is compared with one term, in place of as many as it has."""
    if isinstance(term, App) and term.op in ("eq", *_ORDERS):
        for place, side in enumerate(term.args):
            match side:
                case App("sum", (Num(1), count, _)) if side.type is REAL:
                    other = build("mul", build("cast", count), term.args[1 - place])
                    yield prop(term.op, *((other, side) if place else (side, other)))


def _unscaled(term: Term) -> Iterator[Term]:
    if isinstance(term, App) and term.op in _ORDERS:
        yield prop(term.op, *map(_without_factor, term.args))


def _without_factor(side: Term) -> Term:
    match side:
        case App("mul", (Num(), rest)) | App("div", (rest, Num())):
            return rest
    return side


def _with_ties(term: Term) -> Iterator[Term]:
    """What is chosen is as large as all the others, in place of larger."""
    if is_app(term, "exists") and any(is_app(part, "forall") for part in subterms(term)):
        yield from _somewhere(_renamed(lt="le", gt="ge"), term)


def _renamed(**changes: str) -> Edit:
    def edit(term: Term) -> Iterator[Term]:
        if isinstance(term, App) and term.op in changes:
            yield from (build(op, *term.args) for op in changes[term.op].split())

    return edit


def _other_inclusion(term: Term) -> Iterator[Term]:
    if sides := arguments(term, "subset"):
        yield prop("subset", *reversed(sides))


def _converse(term: Term) -> Iterator[Term]:
    """The range of an index is no "if" that could be exchanged."""
    sides = arguments(term, "implies")
    if sides and not (is_app(sides[0], "and") and all(map(is_bound, conjuncts(sides[0])))):
        yield prop("implies", *reversed(sides))


def _factors(term: Term) -> list[Term]:
    return [f for part in arguments(term, "matmul") for f in _factors(part)] or [term]


def _commuted(term: Term) -> Iterator[Term]:
    factors = _factors(term)
    for i in range(len(factors) - 1):
        swapped = [*factors[:i], factors[i + 1], factors[i], *factors[i + 2 :]]
        with suppress(TypeClashError):
            yield reduce(lambda left, right: build("matmul", left, right), swapped)


def _transposed(term: Term) -> Iterator[Term]:
    yield from arguments(term, "transpose")
    if isinstance(term, Var) and isinstance(term.type, Matrix):
        yield build("transpose", term)


def _is_quantity(term: Term) -> bool:
    return term.type in (INT, REAL) and not isinstance(term, Num) and not is_app(term, "cast")


def _absolute(term: Term) -> Iterator[Term]:
    if _is_quantity(term) and not is_app(term, "abs", "sqrt"):
        yield build("abs", term)


def _squared(term: Term) -> Iterator[Term]:
    match term:
        case App("pow", (inner, Num(2))) | App("sqrt", (inner,)):
            yield inner
    if _is_quantity(term):
        yield build("pow", term, integer(2))
        if term.type is REAL:
            yield build("sqrt", term)


def _signed(term: Term) -> Iterator[Term]:
    yield from arguments(term, "neg")
    yield from _renamed(add="sub", sub="add")(term)
    if (sides := arguments(term, "eq")) and sides[1].type in (INT, REAL):
        yield prop("eq", sides[0], build("neg", sides[1]))


def _renumbered(term: Term) -> Iterator[Term]:
    if isinstance(term, Num) and term.value != 0:
        near = dict.fromkeys((term.value + 1, term.value - 1, term.value * 2, term.value / 2))
        fitting = (v for v in near if v != 0 and (term.type is REAL or v.denominator == 1))
        yield from (Num(Fraction(value), term.type) for value in fitting)
    match term:
        case App("add" | "eq" as op, (left, right)) if _is_quantity(right):
            two = Num(Fraction(2), right.type)
            yield build(op, left, build("mul", two, right))
            yield from [prop(op, build("mul", two, left), right)] if op == "eq" else ()


_EDITS: dict[Slip, Edit] = {
    Slip.REUSED_LETTER: _own_witnesses,
    Slip.PRODUCT_OF_DIVISORS: _factored_divisor,
    Slip.ROOT_OF_SUM: _distributed("sqrt"),
    Slip.POWER_OF_SUM: _distributed("pow"),
    Slip.ABSOLUTE_VALUE_OF_SUM: _distributed("abs"),
    Slip.PRODUCT_OF_SUMS: _product_of_sums,
    Slip.LAST_TERM: _last_term_repeated,
    Slip.TIE: _with_ties,
    Slip.STRICT_INEQUALITY: _renamed(lt="le", gt="ge"),
    Slip.REVERSED_INEQUALITY: _renamed(le="ge", ge="le", lt="gt ge", gt="lt le"),
    Slip.REVERSED_RELATION: _other_inclusion,
    Slip.CONVERSE: _converse,
    Slip.COMMUTED_MATRICES: _commuted,
    Slip.DROPPED_TRANSPOSE: _transposed,
    Slip.SIGN: _signed,
    Slip.DROPPED_ABSOLUTE_VALUE: _absolute,
    Slip.DROPPED_SQUARE: _squared,
    Slip.AND_FOR_OR: _renamed(**{"and": "or"}),
    Slip.TERMS_NOT_COUNTED: _counted,
    Slip.ONE_SIDED_FACTOR: _unscaled,
    Slip.CONSTANT: _renumbered,
    Slip.ONLY_AN_INEQUALITY: _renamed(eq="le ge"),
}
