"""Which real numbers are integers, which are rational, and which are known not to be."""

import math
from collections.abc import Iterator

from leanside.notation.notions import bound
from leanside.proof.goals import Effort
from leanside.proof.terms import (
    FALSE,
    INT,
    REAL,
    App,
    Num,
    Term,
    conjunction,
    exists,
    implies,
    integer,
    prop,
    subterms,
)
from leanside.prove.discrete.integers import divides, literal, operation
from leanside.prove.facts import Fact, fact
from leanside.prove.logic import unfolded
from leanside.prove.polynomials import Atom, Poly, key, poly, uncast
from leanside.prove.shorthand import add, cast, div, eq, has_op, iff, lt, mul, ne, not_, power, sub
from leanside.prove.theory import Search, keep_folded, rule, survey

keep_folded("rational", asserted=True)
keep_folded("rational", asserted=False)


def _rational(x: Term) -> App:
    return prop("rational", x)


def _as_fraction(x: Term) -> tuple[Term, Term] | None:
    """Numerator and denominator, if x is written as one fraction of integers."""
    match x:
        case App("div", (App("cast", (top,)), Num(size))) if size.denominator == 1 and size:
            return top, integer(int(size))
        case App("div", (App("mul", factors), Num(size))) if size.denominator == 1 and size:
            # The factors are kept, since they may show that the division is exact.
            a, b = (uncast(poly(factor)) for factor in factors)
            if a and b and a.is_integral and b.is_integral:
                return mul(a.term(INT), b.term(INT)), integer(int(size))
    if (form := uncast(poly(x))) is not None:
        scale = math.lcm(*(c.denominator for c in form.terms.values()))
        return (form * scale).term(INT), integer(scale)
    match x:
        case App("div", (top, bottom)):
            p, q = uncast(poly(top)), uncast(poly(bottom))
            if p is not None and q and p.is_integral and q.is_integral:
                return p.term(INT), q.term(INT)
        case App("neg", (inner,)) if fraction := _as_fraction(inner):
            return (-poly(fraction[0])).term(INT), fraction[1]
    return None


def _equated(search: Search) -> Iterator[Term]:
    """The sides of the student's equations between real numbers."""
    for equation in search.asserted("eq"):
        if equation.args[0].type is REAL and search.generation(equation) == 0:
            yield from equation.args


@survey("rational")
def _as_fractions(search: Search) -> Iterator[Fact]:
    """Where a number is to be shown rational, the laws of closure have their turn first."""
    if search.wanted("exists") or not search.wanted("rational") or search.effort > Effort.ROUTINE:
        for atom in search.asserted("rational"):
            if search.generation(atom) == 0 and search.once("unfolded", key(atom)):
                yield unfolded(atom)


@survey("rational", "is_integer")
def _fractions(search: Search) -> Iterator[Fact]:
    """By the definitions. Congruence carries the result to whatever equals such a fraction."""
    subjects = [atom.args[0] for atom in search.atoms("rational", "is_integer")]
    for x in [*subjects, *_equated(search)]:
        if not (fraction := _as_fraction(x)) or not search.once("fraction", key(x)):
            continue
        p, q = fraction
        quotient = div(cast(p), cast(q))
        if search.wanted("rational"):
            yield fact(implies([ne(q, 0)], _rational(quotient)), "fun h => ⟨_, _, h, rfl⟩", work=1)
        if literal(q) == 1:
            yield fact(prop("is_integer", cast(p)), "IsInteger.intCast _")
        elif search.atoms("is_integer"):
            whole = iff(prop("is_integer", quotient), divides(q, p))
            yield fact(implies([ne(q, 0)], whole), "IsInteger.div_iff_dvd", work=1)


@survey("rational", effort=Effort.ROUTINE)
def _evaluated(search: Search) -> Iterator[Fact]:
    """A number that the equations reduce to a fraction, such as √2 · √2."""
    for atom in search.wanted("rational"):
        (x,) = atom.args
        if search.generation(atom) == 0 and not _as_fraction(x):
            value = search.reduced(x).term(REAL)
            if _as_fraction(value):
                yield fact(implies([eq(value, x), _rational(value)], atom), "Eq.subst")


@rule("rational", asserted=False)
def _integers_are_rational(atom: App, search: Search) -> Iterator[Fact]:
    if search.asserted("is_integer"):
        yield fact(implies([prop("is_integer", *atom.args)], atom), "IsInteger.isRational")


@rule("is_integer", asserted=False)
def _integer_closure(atom: App, _: Search) -> Iterator[Fact]:
    (x,) = atom.args
    if isinstance(x, App) and x.op in ("add", "sub", "mul") and not _as_fraction(x):
        yield fact(implies((prop("is_integer", a) for a in x.args), atom), "IsInteger.{}", x.op)


@survey("is_integer")
def _integers_through_equations(search: Search) -> Iterator[Fact]:
    for x in _equated(search) if search.wanted("is_integer") else ():
        if search.once("integer closure", x):
            yield from _integer_closure(prop("is_integer", x), search)


@rule("rational", asserted=False, effort=Effort.ROUTINE, generations=6)
def _closure(atom: App, search: Search) -> Iterator[Fact]:
    (x,) = atom.args
    if not isinstance(x, App) or _as_fraction(x):
        return
    name = f"IsRational.{x.op}"
    if x.op in ("add", "sub", "mul", "div", "neg"):
        yield fact(implies(map(_rational, x.args), atom), name, theorem=name)
    elif x.op in ("pow", "zpow"):
        yield fact(implies([_rational(x.args[0])], atom), "fun h => {} h _", name, theorem=name)


@survey("rational", effort=Effort.ROUTINE)
def _closure_through_equations(search: Search) -> Iterator[Fact]:
    for x in _equated(search) if search.wanted("rational") else ():
        if search.once("closure", x):
            yield from _closure(_rational(x), search)


@survey("rational", effort=Effort.ROUTINE)
def _solved_for(search: Search) -> Iterator[Fact]:
    """x is rational if ax + b is, or is 0, for rational a ≠ 0 and b."""
    known = [atom.args[0] for atom in search.asserted("rational") if search.generation(atom) == 0]
    for equation in search.asserted("eq"):
        if equation.args[0].type is REAL and search.generation(equation) == 0:
            known.append(sub(*equation.args))
    unknowns = {key(atom.args[0]) for atom in search.wanted("rational")}
    for form in map(poly, known):
        for x in form.atoms:
            if (x in unknowns or has_op(x.term, "sqrt")) and search.once("solved", form, x):
                yield from _linear_in(form, x)


def _linear_in(form: Poly, x: Atom) -> Iterator[Fact]:
    slope = form.cofactor(x)
    rest = form - slope * poly(x.term)
    if x in slope.atoms or form == poly(x.term):
        return
    a, b = slope.term(REAL), rest.term(REAL)
    premises = [*map(_rational, [add(mul(a, x.term), b), a, b]), ne(a, 0)]
    name = "IsRational.of_linear"
    yield fact(implies(premises, _rational(x.term)), name, theorem=name)
    yield fact(_rational(cast(integer(0))), "IsRational.intCast _")


@rule("rational", asserted=True, effort=Effort.ROUTINE, generations=1)
def _squared(atom: App, search: Search) -> Iterator[Fact]:
    (x,) = atom.args
    if has_op(x, "sqrt") and search.wanted("rational"):
        name = "IsRational.pow"
        yield fact(implies([atom], _rational(power(x, 2))), "fun h => {} h _", name, theorem=name)


@rule("rational", asserted=True, effort=Effort.ROUTINE)
def _irrational_roots(atom: App, search: Search) -> Iterator[Fact]:
    (x,) = atom.args
    # Under "suppose √2 is rational" this fact would prove every line, so it is kept for the lines
    # that are about rationality, and for the contradiction.
    about = search.claim == FALSE or any(has_op(t, "rational") for t in subterms(search.claim))
    if not (about and isinstance(x, App) and x.op == "sqrt"):
        return
    (radicand,) = x.args
    n = literal(radicand)
    if n and n > 0 and math.isqrt(n) ** 2 < n:
        value = eq(radicand, cast(integer(n)))
        yield fact(
            implies([value], not_(atom)),
            "fun h => irrational_sqrt_of_between _ {} h (by decide)",
            str(math.isqrt(n)),
            theorem="irrational_sqrt_two" if n == 2 else "irrational_sqrt_of_between",
        )
    elif isinstance(radicand, App) and radicand.op == "cast" and search.atoms("prime"):
        name = "Int.Prime.irrational_sqrt"
        yield fact(implies([prop("prime", *radicand.args)], not_(atom)), name, theorem=name)


def lowest_terms(x: Term) -> Fact:
    p, q = bound("p", INT, x), bound("q", INT, x)
    reduced = [lt(0, q), eq(operation("gcd", p, q), 1), eq(x, div(cast(p), cast(q)))]
    signs = [iff(lt(0, x), lt(0, p)), iff(eq(x, 0), eq(p, 0))]
    body = conjunction([*reduced, eq(mul(x, cast(q)), cast(p)), *signs])
    return fact(
        implies([_rational(x)], exists([p, q], body)),
        "IsRational.exists_lowest_terms'",
        theorem="IsRational.exists_lowest_terms",
    )
