"""Parity, divisibility and remainders: the textbook facts about one statement at a time.

Divisibility by a numeral is restated with `%`, which linear arithmetic decides.
"""

from collections.abc import Iterator
from itertools import combinations

from leanside.notation.notions import bound
from leanside.proof.goals import Effort
from leanside.proof.terms import (
    INT,
    App,
    Lambda,
    Term,
    conjunction,
    disjunction,
    implies,
    integer,
    prop,
)
from leanside.prove.discrete.integers import (
    DIVISIBILITY,
    as_multiple,
    divides,
    divisors_in_play,
    factors,
    known_value,
    literal,
    operation,
)
from leanside.prove.facts import Fact, fact
from leanside.prove.polynomials import key, poly
from leanside.prove.shorthand import add, cast, eq, has_op, iff, le, lt, mul, ne, neg, sub
from leanside.prove.theory import Search, keep_folded, rule, survey

_MAX_LISTED = 400  # the largest number whose divisors are listed
_MAX_REGROUPED = 12

keep_folded("even", "odd", "divides", asserted=False)


@rule("even", "odd", generations=6)
def _parity_as_remainder(atom: App, _: Search) -> Iterator[Fact]:
    remainder = eq(operation("mod", atom.args[0], 2), int(atom.op == "odd"))
    yield fact(iff(atom, remainder), "Int.{}_iff", atom.op, work=1)


@rule("divides", generations=6)
def _divisibility_as_remainder(atom: App, search: Search) -> Iterator[Fact]:
    divisor, value = atom.args
    number = known_value(divisor, search)
    if number is None:
        return
    numeric = divides(number, value)
    if number > 0:
        statement = iff(numeric, eq(operation("mod", value, number), 0))
        yield fact(statement, "Int.dvd_iff_emod_eq_zero", work=1)
    elif number < 0:
        yield fact(
            iff(divides(neg(integer(-number)), value), divides(-number, value)), "Int.neg_dvd"
        )
    else:
        # Said of the numeral 0, the fact is one that Lean simplifies away before it can be used.
        if_zero = implies([eq(divisor, 0)], iff(atom, eq(value, 0)))
        yield fact(if_zero, "fun zero => Iff.trans (by rw [zero]) Int.zero_dvd")


@rule("mod", "quotient")
def _division_algorithm(atom: App, search: Search) -> Iterator[Fact]:
    value, modulus = atom.args
    remainder = operation("mod", value, modulus)
    numeric = (literal(modulus) or 0) > 0
    if atom.op == "quotient" or not numeric or search.generation(atom) == 0:
        whole = add(mul(modulus, operation("quotient", value, modulus)), remainder)
        yield fact(eq(whole, value), "Int.mul_ediv_add_emod _ _")
    if not numeric:
        below = disjunction([lt(remainder, modulus), lt(remainder, neg(modulus))])
        statement = implies([ne(modulus, 0)], conjunction([le(0, remainder), below]))
        yield fact(statement, "Int.emod_bounds _")


@rule("congruent", asserted=True, effort=Effort.ROUTINE, generations=1)
def _same_remainder(atom: App, search: Search) -> Iterator[Fact]:
    """For a step that names quotients and a common remainder."""
    a, b, modulus = atom.args
    if search.wanted("exists"):
        same = eq(operation("mod", a, modulus), operation("mod", b, modulus))
        yield fact(implies([atom], same), "Int.modEq_iff_emod_eq.1", work=1)


@rule("eq", asserted=False, generations=2)
def _equal_remainders(atom: App, search: Search) -> Iterator[Fact]:
    """Two remainders are equal once they are congruent."""
    for side in atom.args:
        if isinstance(side, App) and side.op == "mod" and search.generation(side) == 0:
            yield divisor_bounds(side.args[1], sub(*atom.args))
            return


@survey("divides", "mul", effort=Effort.ROUTINE)
def _unique_remainders(search: Search) -> Iterator[Fact]:
    """The same for a wanted r = s, where both are known to be less than a modulus."""
    for equation in search.wanted("eq"):
        if equation.args[0].type is INT and search.generation(equation) == 0:
            bounds = [
                each.args[1] for each in search.asserted("lt") if each.args[0] in equation.args
            ]
            for modulus in (*divisors_in_play(search), *bounds):
                if search.once("remainders", key(equation), key(modulus)) and search.holds(
                    conjunction(lt(side, modulus) for side in equation.args)
                ):
                    yield divisor_bounds(modulus, sub(*equation.args))


@rule("divides", asserted=True, effort=Effort.ROUTINE, generations=3)
def _divisors_are_smaller(atom: App, _: Search) -> Iterator[Fact]:
    if literal(atom.args[0]) is None:
        yield divisor_bounds(*atom.args)


def divisor_bounds(divisor: Term, value: Term) -> Fact:
    """What `divisor ∣ value` says of their sizes. For a small numeral, the list of its divisors."""
    number = literal(value)
    if number and abs(number) <= _MAX_LISTED:
        d, size = bound("d", INT), abs(number)
        listed = [k for k in range(-size, size + 1) if k and not number % k]
        return fact(
            implies([divides(divisor, number)], disjunction(eq(divisor, k) for k in listed)),
            "Int.forall_dvd {} {} (by decide +kernel)",
            str(size),
            Lambda(d, disjunction(eq(d, k) for k in listed)),
            theorem="Int.le_of_dvd",
        )
    ends = [(neg(value), value), (value, neg(value))]
    within = disjunction(conjunction([le(low, divisor), le(divisor, high)]) for low, high in ends)
    bounds = disjunction([eq(value, 0), conjunction([ne(divisor, 0), within])])
    statement = implies([divides(divisor, value)], bounds)
    return fact(statement, "Int.bounds_of_dvd", theorem="Int.le_of_dvd")


@rule("eq", asserted=True, effort=Effort.ROUTINE, generations=1)
def _factors_of_numeral(atom: App, _: Search) -> Iterator[Fact]:
    """In ab = 3, each factor is ±1 or ±3."""
    for product, total in (atom.args, atom.args[::-1]):
        if product.type is INT and has_op(product, "mul") and literal(total):
            for factor in factors(product):
                if literal(factor) is None:
                    yield divisor_bounds(factor, total)


@rule(*DIVISIBILITY, effort=Effort.ROUTINE)
def _parity_of_product(atom: App, _: Search) -> Iterator[Fact]:
    modulus, value = as_multiple(atom)
    if literal(modulus) != 2:
        return
    product = value if atom.op == "divides" else atom.args[0]
    even = prop("even", product)
    match product:
        case App("mul", (a, b)) if literal(a) is None and literal(b) is None:
            either = disjunction([prop("even", a), prop("even", b)])
            yield fact(iff(even, either), "Int.even_mul", theorem="Int.even_mul")
        case App("pow", (base, exponent)) if literal(exponent):
            proof = "Int.even_pow.trans (and_iff_left (by decide))"
            yield fact(iff(even, prop("even", base)), proof, theorem="Int.even_pow")


@rule("zpow", effort=Effort.ROUTINE)
def _alternating_sign(atom: App, _: Search) -> Iterator[Fact]:
    base, exponent = atom.args
    if literal(base) == -1:
        sign = sub(1, mul(2, operation("mod", exponent, 2)))
        power = App("zpow", (neg(integer(1)) if base.type is INT else base, exponent), base.type)
        if base.type is INT:
            yield fact(implies([le(0, exponent)], eq(power, sign)), "Int.neg_one_ipow", work=1)
        else:
            yield fact(eq(power, cast(sign)), "Int.neg_one_zpow _", work=1)


@survey("zpow", effort=Effort.ROUTINE)
def _congruent_powers(search: Search) -> Iterator[Fact]:
    """aⁿ is congruent to bⁿ when a is to b: for the powers at hand, and for b = 0, 1 and −1."""
    powers = [a for a in search.atoms("zpow") if a.type is INT and search.generation(a) < 3]
    moduli = divisors_in_play(search)
    if search.effort is Effort.INVENTIVE and not moduli:
        moduli = [power.args[0] for power in powers[:2] if (literal(power.args[0]) or 0) > 1]
    for modulus in moduli if powers else ():
        yield from (each for power in powers for each in _regrouped(power))
        pairs = [(a, b.args[0]) for a, b in combinations(powers, 2) if a.args[1] == b.args[1]]
        pairs += [(power, integer(unit)) for power in powers for unit in (0, 1, -1)]
        for power, other in pairs:
            base = power.args[0]
            bases = divides(modulus, sub(base, other))
            if key(base) != key(other) and _may_hold(bases, search):
                yield from _raised(bases, power, other)


def _regrouped(power: App) -> Iterator[Fact]:
    """2³ᵏ as 8ᵏ, whose base may be congruent to 1."""
    base, exponent = power.args
    form = poly(exponent)
    if literal(base) and len(form.terms) == form.degree == 1:
        size = int(form.terms[form.leading])
        if 1 < size <= _MAX_REGROUPED:
            c, k = integer(size), form.leading[0].term
            sides = (
                operation("zpow", base, mul(c, k)),
                operation("zpow", operation("zpow", base, c), k),
            )
            yield fact(implies([le(0, c), le(0, k)], eq(*sides)), "LeanSide.IntPower.mul", work=1)


def _may_hold(statement: App, search: Search) -> bool:
    modulus, value = statement.args
    if size := literal(modulus):
        return search.holds(eq(operation("mod", value, abs(size)), 0))
    return not literal(value)


def _raised(bases: App, power: App, other: Term) -> Iterator[Fact]:
    exponent = power.args[1]
    small = operation("zpow", other, exponent)
    statement = implies([bases], divides(bases.args[0], sub(power, small)))
    yield fact(statement, "Int.ModEq.ipow _", theorem="Int.ModEq.ipow")
    if literal(other) == 1:
        yield fact(eq(small, 1), "Int.one_ipow _")
    elif literal(other) == 0:
        yield fact(implies([lt(0, exponent)], eq(small, 0)), "Int.zero_ipow")
