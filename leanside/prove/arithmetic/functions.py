"""Reciprocals, square roots, absolute values, maxima, minima, floors and ceilings."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import combinations, permutations
from math import isqrt

from leanside.notation.notions import build
from leanside.proof.goals import Effort
from leanside.proof.terms import INT, REAL, App, Num, Term, implies
from leanside.prove.facts import Fact, fact
from leanside.prove.polynomials import key, poly
from leanside.prove.shorthand import (
    absolute,
    add,
    cast,
    div,
    eq,
    le,
    lt,
    mul,
    ne,
    neg,
    number,
    power,
    root,
    sub,
)
from leanside.prove.theory import Search, rule, survey

_MAX_COMPARED = 6


def _law(statement: Term, name: str, arguments: str = "") -> Fact:
    return fact(statement, f"{name} {arguments}", theorem=name)


@rule("div", generations=6)
def _reciprocal(atom: App, _: Search) -> Iterator[Fact]:
    bottom = atom.args[1]
    if not poly(bottom).degree:
        return
    inverse = div(1, bottom)
    yield fact(implies([ne(bottom, 0)], eq(mul(bottom, inverse), 1)), "LeanSide.mul_one_div")
    yield fact(implies([lt(0, bottom)], lt(0, inverse)), "LeanSide.one_div_pos", work=1)
    yield fact(implies([lt(bottom, 0)], lt(inverse, 0)), "LeanSide.one_div_neg", work=1)
    match bottom:
        case App("mul", (a, b)):
            yield fact(eq(inverse, mul(div(1, a), div(1, b))), "LeanSide.one_div_mul _ _")
        case App("div", (a, b)):
            yield fact(eq(inverse, div(b, a)), "LeanSide.one_div_div _ _")
        case App("pow", (a, Num(k))):
            yield fact(eq(inverse, power(div(1, a), int(k))), "LeanSide.one_div_pow _ _")


@rule("sqrt", generations=6)
def _root(atom: App, _: Search) -> Iterator[Fact]:
    inside = atom.args[0]
    yield fact(le(0, atom), "Real.sqrt_nonneg _")
    yield fact(implies([le(0, inside)], eq(power(atom, 2), inside)), "Real.sq_sqrt", work=1)
    if not poly(inside).degree and (value := Fraction(poly(inside).constant)) >= 0:
        exact = number(Fraction(isqrt(value.numerator), isqrt(value.denominator)), REAL)
        if poly(power(exact, 2)) == poly(inside):
            premises = [le(0, exact), eq(power(exact, 2), inside)]
            yield fact(implies(premises, eq(atom, exact)), "Real.sqrt_eq_of_sq_eq")


@rule("sqrt", effort=Effort.ROUTINE, generations=3)
def _root_of_product(atom: App, _: Search) -> Iterator[Fact]:
    yield _law(implies([lt(0, atom.args[0])], lt(0, atom)), "Real.sqrt_pos.2")
    match atom.args[0]:
        case App("mul", (a, b)):
            yield from _split_root(a, b)
        case App("div", (a, b)):
            statement = implies([le(0, a)], eq(atom, div(root(a), root(b))))
            yield fact(statement, "fun h => Real.sqrt_div h _", theorem="Real.sqrt_div")
        case App("pow", (a, Num(k))) if k == 2:
            yield _law(eq(atom, absolute(a)), "Real.sqrt_sq_eq_abs", "_")


def _split_root(a: Term, b: Term) -> Iterator[Fact]:
    for first, second in ((a, b), (b, a)):
        statement = implies(
            [le(0, first)], eq(root(mul(first, second)), mul(root(first), root(second)))
        )
        yield fact(statement, "fun h => Real.sqrt_mul h _", theorem="Real.sqrt_mul")


def _pairs(op: str, search: Search) -> Iterator[tuple[Term, Term]]:
    """The arguments of two terms with this operation, once in each order."""
    atoms = [atom for atom in search.atoms(op) if search.generation(atom) <= 2]
    for first, second in permutations(atoms[:_MAX_COMPARED], 2):
        if first.type is second.type and search.once("pair", first, second):
            yield first.args[0], second.args[0]


@survey("sqrt", "abs")
def _equal_arguments(search: Search) -> Iterator[Fact]:
    """Z3 knows that `√a = √b` if `a = b`, but a product is rewritten only by what is stated."""
    factors = {a for c in search.case.constraints for m in c.form.terms if len(m) > 1 for a in m}
    for op in ("sqrt", "abs"):
        atoms = [a for a in search.atoms(op) if a.type is REAL and search.generation(a) <= 2]
        for first, second in combinations(atoms[:_MAX_COMPARED], 2):
            same = eq(first.args[0], second.args[0])
            is_factor = key(first) in factors or key(second) in factors
            is_likely = is_factor and not search.case.value(poly(sub(*same.args)))
            if is_likely and search.holds(same):
                yield fact(implies([same], eq(first, second)), "fun h => by settle [h]")


def _cofactor(whole: Term, part: Term) -> Term | None:
    if poly(part).degree:
        quotient, remainder = poly(whole).divided(poly(part))
        if not remainder and (whole.type is REAL or quotient.is_integral):
            return quotient.term(whole.type)
    return None


def _multiplied(op: str, search: Search) -> Iterator[tuple[Term, Term]]:
    """The arguments of two different terms with this operation that occur as a product."""
    written = [c for c in search.case.constraints if search.generation(c.source) == 0]
    for monomial in (monomial for each in written for monomial in each.form.terms):
        factors = [a.term for a in dict.fromkeys(monomial) if isinstance(a.term, App)]
        match [factor.args[0] for factor in factors if factor.op == op]:
            case [a, b] if search.once("multiplied", op, a, b):
                yield a, b


@survey("sqrt", effort=Effort.ROUTINE)
def _compare_roots(search: Search) -> Iterator[Fact]:
    for a, b in _pairs("sqrt", search):
        yield _law(implies([le(a, b)], le(root(a), root(b))), "Real.sqrt_le_sqrt")
        yield _law(implies([le(0, a), lt(a, b)], lt(root(a), root(b))), "Real.sqrt_lt_sqrt")
        if other := _cofactor(a, b):
            yield from _split_root(b, other)
    for a, b in _multiplied("sqrt", search):
        yield from _split_root(a, b)


@rule("abs", generations=8)
def _absolute(atom: App, _: Search) -> Iterator[Fact]:
    inside = atom.args[0]
    cases = f"by have := {'Int.' if atom.type is INT else ''}abs_cases {{}}; settle [this]"
    if atom.type is REAL:
        proofs = ["abs_nonneg {}", "@abs_of_nonneg {}", "@abs_of_nonpos {}"]
    else:
        proofs = [cases] * 3
    yield fact(le(0, atom), proofs[0], inside)
    yield fact(implies([le(0, inside)], eq(atom, inside)), proofs[1], inside, work=1)
    yield fact(implies([le(inside, 0)], eq(atom, neg(inside))), proofs[2], inside, work=1)
    yield from _above(inside)


def _above(x: Term) -> Iterator[Fact]:
    """Bounds that follow from the two cases, and that spare Lean from splitting them."""
    if x.type is REAL:
        yield fact(le(x, absolute(x)), "le_abs_self _", work=1, quiet=True)
        yield fact(le(neg(x), absolute(x)), "neg_le_abs _", work=1, quiet=True)


@rule("abs", effort=Effort.ROUTINE, generations=3)
def _absolute_of_product(atom: App, _: Search) -> Iterator[Fact]:
    match atom.args[0]:
        case App("mul", (a, b)):
            yield _split_absolute(a, b)
        case App("div", (a, b)):
            yield _law(eq(atom, div(absolute(a), absolute(b))), "abs_div", "_ _")
        case App("pow", (a, Num(k))) if atom.type is REAL:
            yield _law(eq(atom, power(absolute(a), int(k))), "abs_pow", "_ _")
        case App("zpow", (a, n)) if atom.type is REAL:
            yield _law(eq(atom, build("zpow", absolute(a), n)), "abs_zpow", "_ _")


@survey("abs")
def _squared_absolute(search: Search) -> Iterator[Fact]:
    monomials = (m for each in search.case.constraints for m in each.form.terms)
    squared = [atom for m in monomials for atom in m if m.count(atom) > 1]
    if squared and search.effort > Effort.IMMEDIATE:
        squared += [poly(a).leading[0] for a in search.atoms("abs") if not search.generation(a)]
    for atom in dict.fromkeys(squared):
        if isinstance(term := atom.term, App) and term.op == "abs" and term.type is REAL:
            yield fact(eq(power(term, 2), power(term.args[0], 2)), "sq_abs _", work=1)


def _split_absolute(a: Term, b: Term) -> Fact:
    statement = eq(absolute(mul(a, b)), mul(absolute(a), absolute(b)))
    return _law(statement, "Int.abs_mul" if a.type is INT else "abs_mul", "_ _")


@survey("abs", effort=Effort.ROUTINE)
def _factor_absolute(search: Search) -> Iterator[Fact]:
    for a, b in _pairs("abs", search):
        if (other := _cofactor(a, b)) and poly(other).degree:
            yield _split_absolute(b, other)
    for a, b in _multiplied("abs", search):
        yield from (_split_absolute(a, b), *_above(mul(a, b)))


@rule("max", "min", generations=8)
def _extremum(atom: App, _: Search) -> Iterator[Fact]:
    a, b = atom.args
    for chosen, other, side in ((a, b, "left"), (b, a, "right")):
        premise = le(other, chosen) if atom.op == "max" else le(chosen, other)
        name = f"{'Int.' if atom.type is INT else ''}{atom.op}_eq_{side}"
        yield fact(implies([premise], eq(atom, chosen)), name)


@rule("floor", "ceil")
def _rounded(atom: App, _: Search) -> Iterator[Fact]:
    exact, whole = atom.args[0], cast(atom)
    if atom.op == "floor":
        yield fact(le(whole, exact), "Real.floor_le _", work=1)
        yield fact(lt(exact, add(whole, 1)), "Real.lt_floor_add_one _", work=1)
    else:
        yield fact(le(exact, whole), "Real.le_ceil _", work=1)
        yield fact(lt(whole, add(exact, 1)), "Real.ceil_lt_add_one _", work=1)
