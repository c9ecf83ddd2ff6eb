"""Divisibility by algebra: the witness is computed from the equations that hold.

    a − b = mx, c − d = my ⊢ m ∣ ac − bd

The facts are the equations times their cofactors, and that `value = modulus · witness` gives
`modulus ∣ value`. What is left is linear.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from leanside.proof.goals import Effort
from leanside.proof.terms import INT, App, Num, Term, implies, integer
from leanside.prove.discrete.divisibility import divisor_bounds
from leanside.prove.discrete.ideal import Division, Ideal
from leanside.prove.discrete.integers import (
    Multiple,
    constant,
    difference,
    divides,
    integer_equations,
    literal,
)
from leanside.prove.facts import Fact, fact
from leanside.prove.polynomials import Poly, key, poly
from leanside.prove.shorthand import eq, has_op, mul
from leanside.prove.theory import Search, survey

_MAX_EQUATIONS = 14


@survey("divides")
def _read_off(search: Search) -> Iterator[Fact]:
    """A symbolic modulus, and a witness that stands in the equations as they are written."""
    targets = _symbolic_targets(search)
    for equations in _cases(search) if targets else ():
        for target in targets:
            ideal = _ideal(equations, poly(target.modulus), linear=True)
            division = ideal.divide(poly(target.value))
            if not division.remainder:
                yield _witnessed(target, division)


@survey("divides", "mod", effort=Effort.ROUTINE)
def _computed(search: Search) -> Iterator[Fact]:
    for equations in _cases(search):
        found = False
        for target in [*_symbolic_targets(search), *_numeric_targets(search)]:
            division = _paid_ideal(equations, target.modulus, search).divide(poly(target.value))
            numeric = literal(target.modulus) is not None
            if division.remainder.degree if numeric else division.remainder:
                continue
            for each in _certificate(target, division, equations, search):
                if each.effort <= search.effort and search.once("witness", key(each.term)):
                    found = True
                    yield each
        if found:
            return


@survey("divides", effort=Effort.ROUTINE)
def _bounded_divisors(search: Search) -> Iterator[Fact]:
    """What divides n and n + 2 divides 2, which leaves it few values."""
    moduli = {key(a.args[0]): a.args[0] for a in search.asserted("divides")}
    for modulus in (each for each in moduli.values() if literal(each) is None):
        for equations in _cases(search):
            ideal = _paid_ideal(equations, modulus, search)
            if (least := ideal.least_number) and search.once("least", key(modulus), least):
                target = Multiple(modulus, integer(least))
                yield from _certificate(target, ideal.divide(poly(target.value)), equations, search)
                yield divisor_bounds(*target)
                break


def _symbolic_targets(search: Search) -> list[Multiple]:
    return [
        Multiple(*atom.args)
        for atom in search.wanted("divides")
        if not literal(atom.args[0]) and not search.current(atom)
    ]


def _numeric_targets(search: Search) -> list[Multiple]:
    """Remainders by a numeral. Linear arithmetic needs only the products to see what they are."""
    remainders = (Multiple(*reversed(atom.args)) for atom in search.atoms("mod"))
    return [each for each in remainders if isinstance(each.modulus, Num) and each.modulus.value]


def _cases(search: Search) -> Iterator[tuple[App, ...]]:
    """The equations that are certain, and then all those of the case that is open."""
    current = [
        equation
        for equation in integer_equations(search)
        if search.current(equation) and not _names_remainder(equation, search)
    ]
    holding = set(search.holding(current))
    certain = [equation for equation in current if equation in holding]
    yield tuple(certain[:_MAX_EQUATIONS])
    if len(certain) < len(current) <= _MAX_EQUATIONS:
        yield tuple(current)


def _names_remainder(equation: App, search: Search) -> bool:
    """Whether it only restates a divisibility, whose witness has an equation of its own."""
    return has_op(equation.args[0], "mod") and search.generation(equation.args[0]) > 0


def _paid_ideal(equations: tuple[App, ...], modulus: Term, search: Search) -> Ideal:
    ideal = _ideal(equations, poly(modulus))
    search.spend(ideal.size // 4 if search.once("ideal", equations, key(modulus)) else 1)
    return ideal


@lru_cache(maxsize=64)
def _ideal(equations: tuple[App, ...], modulus: Poly, *, linear: bool = False) -> Ideal:
    return Ideal([difference(equation) for equation in equations], modulus, linear=linear)


def _witnessed(target: Multiple, division: Division) -> Fact:
    witness = division.quotient.term(INT)
    statement = implies([eq(target.value, mul(target.modulus, witness))], divides(*target))
    return fact(statement, "fun h => ⟨_, h⟩", work=1)


def _certificate(
    target: Multiple, division: Division, equations: Sequence[App], search: Search
) -> Iterator[Fact]:
    scaled = {
        equations[position]: cofactor.primitive().term(INT)
        for position, cofactor in division.cofactors.items()
        if constant(cofactor.primitive()) is None
    }
    for equation, cofactor in scaled.items():
        left, right = equation.args
        statement = implies([equation], eq(mul(cofactor, left), mul(cofactor, right)))
        effort, theorem = _credit(equation, len(scaled), target.modulus, search)
        yield fact(statement, "congrArg _", effort=effort, theorem=theorem, work=1)
    if not literal(target.modulus):
        yield _witnessed(target, division)


def _credit(equation: App, used: int, modulus: Term, search: Search) -> tuple[Effort, str | None]:
    """Scaling a witness that the student never named is a theorem on divisibility in disguise.

    Scaling the student's own equation is the computation that they were meant to show.
    """
    if search.is_named(equation):
        return Effort.INVENTIVE, None
    if not _is_multiple(poly(equation.args[1]), poly(modulus)):
        return Effort.ROUTINE, "Int.dvd_trans"
    return Effort.ROUTINE, "Int.ModEq.mul" if used > 1 else "Int.dvd_mul_of_dvd_right"


def _is_multiple(side: Poly, modulus: Poly) -> bool:
    if not modulus:
        return False
    quotient, remainder = (side - side.constant).divided(modulus)
    return quotient.is_integral and not remainder
