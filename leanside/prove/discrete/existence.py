"""The theorems that a "there is" may rest on, chosen by what is said to exist.

∃ k, n = 3k + 1               the quotient of n − 1 by 3
∃ N, 1/N < ε                  the Archimedean property
∃ p q, gcd(p, q) = 1 ∧ …      lowest terms
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from leanside.notation.notions import bound
from leanside.proof.goals import Effort
from leanside.proof.terms import (
    INT,
    REAL,
    App,
    Lambda,
    Term,
    Var,
    conjunction,
    conjuncts,
    exists,
    for_all,
    free_variables,
    implies,
    instantiate,
    prop,
    substitute,
    subterms,
)
from leanside.prove.discrete.ideal import bezout
from leanside.prove.discrete.integers import constant, difference, divides, operation
from leanside.prove.discrete.rationals import lowest_terms
from leanside.prove.facts import Fact, fact
from leanside.prove.polynomials import Poly, key, poly
from leanside.prove.shorthand import add, cast, div, eq, has_op, le, lt, mul
from leanside.prove.theory import Search, rule

_ORDER = ("lt", "le", "gt", "ge")


@dataclass(frozen=True, slots=True)
class _Sought:
    """A wanted `∃ var, body`."""

    statement: App
    predicate: Lambda

    @property
    def var(self) -> Var:
        return self.predicate.var

    def parts(self, *ops: str) -> list[App]:
        """The subterms with these operations that mention the variable."""
        found = (t for t in subterms(self.predicate.body) if isinstance(t, App) and t.op in ops)
        return [part for part in found if self.var in free_variables(part)]

    def is_given(self, term: Term) -> bool:
        """Whether the term is free of all that the statement binds."""
        return set(free_variables(term)) <= set(free_variables(self.statement))

    def given_part(self, form: Poly) -> Poly:
        return Poly({m: c for m, c in form.terms.items() if all(self.is_given(a.term) for a in m)})

    def coefficient(self, form: Poly, unknown: Term) -> Poly:
        """The given factor that multiplies `unknown` in `form`."""
        return self.given_part(form.divided(poly(unknown))[0])

    def witnessed_by(self, witness: Term, effort: Effort = Effort.IMMEDIATE) -> Fact:
        statement = implies([instantiate(self.predicate, witness)], self.statement)
        return fact(statement, "fun h => ⟨{}, h⟩", witness, effort=effort, work=1)


def _sought(atom: App, type_: object) -> Iterator[_Sought]:
    (predicate,) = atom.args
    if isinstance(predicate, Lambda) and predicate.var.type == type_:
        yield _Sought(atom, predicate)


@rule("exists", asserted=False, effort=Effort.ROUTINE, generations=2)
def _quotients(atom: App, search: Search) -> Iterator[Fact]:
    for sought in _sought(atom, INT):
        for equation in sought.parts("eq"):
            if equation.args[0].type is INT:
                yield from _solutions(sought, difference(equation))
                yield from _combinations(sought, difference(equation), search)


def _solutions(sought: _Sought, form: Poly) -> Iterator[Fact]:
    """Solve modulus · var = value by the division algorithm, ignoring the other unknowns."""
    slope, value = sought.coefficient(form, sought.var), -sought.given_part(form)
    if not slope:
        return
    if slope.terms[slope.leading] < 0:
        slope, value = -slope, -value
    if constant(slope) == 1:
        return
    modulus, dividend = slope.term(INT), value.term(INT)
    quotient = operation("quotient", dividend, modulus)
    yield sought.witnessed_by(quotient)
    exact = implies([divides(modulus, dividend)], eq(mul(modulus, quotient), dividend))
    yield fact(exact, "Int.mul_ediv_cancel_of_dvd")


def _combinations(sought: _Sought, form: Poly, search: Search) -> Iterator[Fact]:
    """Small solutions for m of am + bn = value, where a and b are numerals."""
    unknown = form - sought.given_part(form)
    own = poly(sought.var).leading
    if unknown.degree != 1 or len(unknown.terms) != 2 or own not in unknown.terms:
        return
    a, b = (int(unknown.terms[m]) for m in sorted(unknown.terms, key=lambda m: m != own))
    value = search.reduced((-sought.given_part(form)).term(INT))
    common, x, _ = bezout(a, b)
    period = abs(b) // common
    if abs(a) == 1:
        remainder = operation("mod", (value * a).term(INT), abs(b))
        yield sought.witnessed_by(remainder)
    elif (value / common).is_integral:
        # A term that is a multiple of a goes to m whole, and any other as little as possible.
        least = {
            m: c // a if c % a == 0 else c // common * x % period for m, c in value.terms.items()
        }
        for shift in (0, -period, period):
            yield sought.witnessed_by((Poly(least) + shift).term(INT), Effort.INVENTIVE)


@rule("exists", asserted=False, generations=1)
def _coprime_fractions(atom: App, search: Search) -> Iterator[Fact]:
    """Nothing cheaper gives a fraction in lowest terms, so this does not wait for its turn."""
    if any(sought.parts("gcd") for sought in _sought(atom, INT)) and not search.atoms("gcd"):
        yield from (replace(each, effort=Effort.ROUTINE) for each in _fractions(atom, search))


@rule("exists", asserted=False, effort=Effort.ROUTINE, generations=1)
def _fractions(atom: App, search: Search) -> Iterator[Fact]:
    for sought in _sought(atom, INT):
        numbers = [each.args[0] for each in search.asserted("rational")]
        for equation in sought.parts("eq"):
            if any(has_op(side, "div") for side in equation.args):
                numbers += filter(sought.is_given, equation.args)
        if sought.parts("cast"):
            yield from map(lowest_terms, {key(x): x for x in numbers}.values())


@rule("exists", asserted=False, effort=Effort.ROUTINE, generations=1)
def _primes(atom: App, _: Search) -> Iterator[Fact]:
    for sought in _sought(atom, INT):
        if not sought.parts("prime"):
            continue
        p = sought.var
        for part in sought.parts("divides", "eq", *_ORDER):
            for n in (side for side in part.args if side.type is INT and sought.is_given(side)):
                if part.op in _ORDER:
                    larger = exists([p], conjunction([prop("prime", p), lt(n, p)]))
                    name = "Int.exists_infinite_primes"
                    yield fact(larger, "{} _", name, theorem=name)
                else:
                    factor = exists([p], conjunction([prop("prime", p), divides(p, n)]))
                    name = "Int.exists_prime_and_dvd"
                    yield fact(implies([le(2, n)], factor), name, theorem=name)


@rule("exists", asserted=False, effort=Effort.ROUTINE, generations=1)
def _well_ordering(atom: App, _: Search) -> Iterator[Fact]:
    """For `∃ m, P m ∧ ∀ n, …`: a property of natural numbers has a least instance, if any."""
    for sought in _sought(atom, INT):
        parts = conjuncts(sought.predicate.body)
        if len(parts) < 2 or not any(has_op(t, "forall", "exists") for t in subterms(parts[-1])):
            continue
        m, n = sought.var, bound("n", INT, atom, sought.var)
        holds = conjunction(parts[:-1])
        also = substitute(holds, {m: n})
        least = exists([m], conjunction([holds, for_all([n], implies([also], le(m, n)))]))
        premises = [for_all([n], implies([also], le(0, n))), exists([n], also)]
        name = "Int.exists_least_of_bdd"
        yield fact(implies(premises, least), "{} 0 {}", name, Lambda(m, holds), theorem=name)


@rule("exists", asserted=False, effort=Effort.ROUTINE, generations=2)
def _archimedean(atom: App, _: Search) -> Iterator[Fact]:
    """For an integer that is large enough: x < nε, or x/n < ε."""
    for sought in _sought(atom, INT):
        n = cast(sought.var)
        for comparison in sought.parts(*_ORDER):
            if comparison.args[0].type is not REAL:
                continue
            gap = difference(comparison) * (1 if comparison.op in ("gt", "ge") else -1)
            given = sought.given_part(gap)
            if step := sought.coefficient(gap, n):
                yield _large_integer(-given, step)
                edge = (-given if step.degree else -given / step.constant).term(REAL)
                yield from (sought.witnessed_by(App(op, (edge,), INT)) for op in ("floor", "ceil"))
            for part in gap.atoms if given else ():
                shrinking = has_op(part.term, "div") and not sought.is_given(part.term)
                if shrinking and (size := -sought.coefficient(gap, part.term)):
                    yield _large_integer(size, given)


def _large_integer(size: Poly, step: Poly) -> Fact:
    x, epsilon = size.term(REAL), step.term(REAL)
    k = bound("n", INT, x, epsilon)
    n = cast(k)
    large = [lt(0, k), lt(x, mul(n, epsilon)), lt(div(x, epsilon), n)]
    small = [lt(div(x, n), epsilon), lt(div(x, add(n, 1)), epsilon), lt(0, div(1, n))]
    statement = implies([lt(0, epsilon)], exists([k], conjunction([*large, *small])))
    return fact(statement, "exists_int_div_lt _", theorem="exists_int_gt")


@rule("exists", asserted=False, effort=Effort.ROUTINE, generations=1)
def _density(atom: App, _: Search) -> Iterator[Fact]:
    for sought in _sought(atom, REAL):
        r = sought.var
        sides = [c.args if c.op in ("lt", "le") else c.args[::-1] for c in sought.parts(*_ORDER)]
        lows = [low for low, high in sides if high == r and sought.is_given(low)]
        highs = [high for low, high in sides if low == r and sought.is_given(high)]
        if lows and highs and sought.parts("rational"):
            between = conjunction([prop("rational", r), lt(lows[0], r), lt(r, highs[0])])
            statement = implies([lt(lows[0], highs[0])], exists([r], between))
            yield fact(statement, "exists_rat_btwn", theorem="exists_rat_btwn")
