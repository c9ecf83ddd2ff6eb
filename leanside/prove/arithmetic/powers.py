"""Powers whose exponent is not a literal, of integers and of reals."""

from collections.abc import Iterator, Sequence
from itertools import permutations

from leanside.notation.notions import build
from leanside.proof.goals import Effort
from leanside.proof.terms import INT, REAL, App, Num, Term, implies
from leanside.prove.facts import Fact, fact
from leanside.prove.polynomials import Poly, key, poly
from leanside.prove.shorthand import add, div, eq, le, lt, mul, ne, neg, number, power
from leanside.prove.theory import Search, rule, survey

_MAX_LITERAL = 64
_MAX_COMPARED = 6


def _raised(base: Term, exponent: Term) -> Term:
    return build("zpow", base, exponent)


def _law(name: str, base: Term, premises: Sequence[Term], conclusion: Term, work: int = 1) -> Fact:
    """A law of `LeanSide/Tactic/Powers.lean`, which has each for both types."""
    full = f"LeanSide.{'IntPower' if base.type is INT else 'RealPower'}.{name}"
    return fact(implies(premises, conclusion), full, work=work)


def _literal(atom: App, k: int) -> Fact:
    base, exponent = atom.args
    law = _law("literal", base, [eq(exponent, k)], eq(atom, power(base, k)), work=0)
    return fact(law.term, f"{law.template} {k}")


@rule("zpow", generations=6)
def _exponent_laws(atom: App, _: Search) -> Iterator[Fact]:
    base, exponent = atom.args
    form = poly(exponent)
    if not form.degree and 0 <= form.constant <= _MAX_LITERAL:
        yield _literal(atom, int(form.constant))
        return
    yield _law("pos", base, [lt(0, base)], lt(0, atom))
    yield _law("nonneg", base, [le(0, base)], le(0, atom))
    yield _law("ne_zero", base, [ne(base, 0)], ne(atom, 0))
    if all(c < 0 for c in form.terms.values()):
        if base.type is REAL:
            positive = (-form).term(INT)
            yield _law(
                "neg", base, [], eq(_raised(base, neg(positive)), div(1, _raised(base, positive)))
            )
    elif parts := _summands(form):
        yield from _sum_law(base, *(part.term(INT) for part in parts))


def _summands(form: Poly) -> tuple[Poly, Poly] | None:
    """Two simpler exponents, whose sum is either `form` or simpler too."""
    last = min(form.terms, key=lambda monomial: (form.terms[monomial] > 0, len(monomial)))
    part = Poly({last: form.terms[last]})
    if form.terms[last] < 0:
        return form, -part
    if part != form:
        return form - part, part
    unit = Poly({last: 1})
    return (form - unit, unit) if last and 1 < form.terms[last] <= 5 else None


def _sum_law(base: Term, m: Term, n: Term) -> Iterator[Fact]:
    law = eq(_raised(base, add(m, n)), mul(_raised(base, m), _raised(base, n)))
    yield _law("add", base, [le(0, m), le(0, n)], law)
    if base.type is REAL:
        yield _law("add_of_ne_zero", base, [ne(base, 0)], law)


@rule("zpow", generations=4)
def _base_laws(atom: App, _: Search) -> Iterator[Fact]:
    base, n = atom.args
    if not poly(n).degree:
        return
    match base:
        case App("mul", (a, b)):
            yield _product_law(a, b, n)
        case App("pow", (a, Num(k))) if 1 < k <= 4:
            yield _product_law(a, power(a, int(k) - 1) if k > 2 else a, n)
        case App("div", (a, b)):
            yield _law("div", base, [], eq(atom, div(_raised(a, n), _raised(b, n))))
        case App("zpow", (a, m)):
            yield _law("mul", base, [le(0, m), le(0, n)], eq(_raised(a, mul(m, n)), atom))
        case Num(value) if value == 1:
            yield _law("one", base, [], eq(atom, 1))
        case Num(value) if value == 0:
            yield _law("zero", base, [lt(0, n)], eq(atom, 0))
        case Num(value) if value.denominator == 1:
            if factor := next((d for d in (2, 3, 5, 7) if value % d == 0 and value > d), None):
                yield _product_law(number(factor, base.type), number(value / factor, base.type), n)


def _product_law(a: Term, b: Term, n: Term) -> Fact:
    return _law("of_mul", a, [], eq(_raised(mul(a, b), n), mul(_raised(a, n), _raised(b, n))))


@survey("zpow")
def _known_exponent(search: Search) -> Iterator[Fact]:
    for atom in search.atoms("zpow"):
        if poly(atom.args[1]).degree:
            form = search.reduced(atom.args[1])
            value = search.case.value(poly(atom.args[1]))
            if 0 <= value <= (1 if form.degree else _MAX_LITERAL) and value == int(value):
                yield _literal(atom, int(value))


@rule("zpow", effort=Effort.ROUTINE, generations=3)
def _bounds(atom: App, _: Search) -> Iterator[Fact]:
    base, n = atom.args
    if poly(n).degree:
        one = number(1, base.type)
        for k in (number(0, INT), number(1, INT)):
            yield from _in_exponent(base, k, n)
        if poly(base).degree:
            yield from _in_base(one, base, n)
            yield from _in_base(base, one, n)


@survey("zpow", effort=Effort.ROUTINE)
def _compare(search: Search) -> Iterator[Fact]:
    atoms = [atom for atom in search.atoms("zpow") if search.generation(atom) == 0]
    for first, second in permutations(atoms[:_MAX_COMPARED], 2):
        (a, m), (b, n) = first.args, second.args
        if a.type is b.type and search.once("powers", first, second):
            yield from _in_exponent(a, m, n) if key(m) != key(n) else ()
            yield from _in_base(a, b, n) if key(a) != key(b) else ()


def _in_exponent(a: Term, m: Term, n: Term) -> Iterator[Fact]:
    low, high = _raised(a, m), _raised(a, n)
    yield _law("le_right", a, [le(1, a), le(0, m), le(m, n)], le(low, high))
    yield _law("lt_right", a, [lt(1, a), le(0, m), lt(m, n)], lt(low, high))
    if a.type is REAL:
        yield _law("ge_right", a, [le(0, a), le(a, 1), le(0, m), le(m, n)], le(high, low))


def _in_base(a: Term, b: Term, n: Term) -> Iterator[Fact]:
    low, high = _raised(a, n), _raised(b, n)
    yield _law("le_left", a, [le(0, a), le(a, b), le(0, n)], le(low, high))
    yield _law("lt_left", a, [le(0, a), lt(a, b), lt(0, n)], lt(low, high))
