"""Sums of powers of two numbers: the binomial theorem, and the factors of `aⁿ − bⁿ`.

met:  ∑(k=2..n) C(n, k) xᵏ        gives   (x + 1)ⁿ = ∑(k=0..n) C(n, k) xᵏ
"""

from collections.abc import Iterator
from functools import reduce

from leanside.proof.goals import Effort
from leanside.proof.terms import App, Term, Var, integer
from leanside.prove.facts import Fact
from leanside.prove.linalg.rewriting import stated, theorem
from leanside.prove.linalg.scope import Scope
from leanside.prove.linalg.shapes import ONE, at, is_sum, mentions, offset, real, total
from leanside.prove.polynomials import key, poly
from leanside.prove.shorthand import add, eq, le, mul, sub
from leanside.prove.theory import Search, rule

# By whether the powers of the first term, and those of the second, are written.
_FORMS = {
    (True, True): "add_zpow",
    (True, False): "add_one_zpow",
    (False, True): "one_add_zpow",
    (False, False): "sum_choose",
}


@rule("sum", generations=1, ages=False)
def _expansion(atom: App, search: Search) -> Iterator[Fact]:
    k = Scope.around(atom).unused
    factors = _factors(atom, k)
    for coefficient in factors:
        match coefficient:
            case App("cast", (App("choose", (n, index)),)) if index == k and not mentions(n, k):
                a, b = (_base(factors, exponent, k) for exponent in (k, sub(n, k)))
                powers = [real("zpow", t, e) for t, e in ((a, k), (b, sub(n, k))) if t]
                expansion = total(integer(0), n, k, reduce(mul, powers, coefficient))
                claim = eq(real("zpow", add(a or ONE, b or ONE), n), expansion)
                proof = theorem(_FORMS[bool(a), bool(b)], *filter(None, (a, b)), "given0")
                is_cited = "binomial_theorem" in search.rules.cited
                effort = Effort.ROUTINE if is_cited else Effort.INVENTIVE
                yield stated(claim, proof, le(0, n), effort=effort)


@rule("sum", effort=Effort.ROUTINE, generations=1)
def _difference_of_powers(atom: App, _: Search) -> Iterator[Fact]:
    k, last = Scope.around(atom).unused, atom.args[1]
    factors, n = _factors(atom, k), offset(last, 1)
    a, b = (_base(factors, exponent, k) for exponent in (k, sub(last, k)))
    if a and b and len(factors) == 2:
        summand = mul(real("zpow", a, k), real("zpow", b, sub(sub(n, 1), k)))
        factored = mul(sub(a, b), total(integer(0), sub(n, 1), k, summand))
        claim = eq(sub(real("zpow", a, n), real("zpow", b, n)), factored)
        yield stated(claim, theorem("zpow_sub_zpow", a, b, "given0"), le(0, n))


def _factors(atom: App, index: Var) -> list[Term]:
    summand = poly(at(atom.args[2], index)) if is_sum(atom) else None
    return [factor.term for factor in summand.leading] if summand else []


def _base(factors: list[Term], exponent: Term, index: Var) -> Term | None:
    """What is raised to this exponent."""
    for factor in factors:
        match factor:
            case App("zpow", (base, own)) if key(own) == key(exponent):
                return None if mentions(base, index) else base
    return None
