"""Building and recognising statements about integers."""

from typing import NamedTuple

from leanside.proof.terms import INT, App, Num, Term, integer, prop
from leanside.prove.facts import Fact, fact
from leanside.prove.polynomials import Poly, key, poly
from leanside.prove.shorthand import Operand, number, sub
from leanside.prove.theory import Search

DIVISIBILITY = ("even", "odd", "divides", "congruent")


class Multiple(NamedTuple):
    """`modulus` divides `value`."""

    modulus: Term
    value: Term


def as_multiple(atom: App) -> Multiple:
    """What a statement with one of the `DIVISIBILITY` operations comes to."""
    match atom:
        case App("even", (n,)):
            return Multiple(integer(2), n)
        case App("odd", (n,)):
            return Multiple(integer(2), sub(n, 1))
        case App("congruent", (a, b, m)):
            return Multiple(m, sub(a, b))
    return Multiple(*atom.args)


def operation(op: str, *args: Operand) -> App:
    return App(op, tuple(number(arg, INT) for arg in args), INT)


def divides(divisor: Operand, value: Operand) -> App:
    return prop("divides", number(divisor, INT), number(value, INT))


def constant(form: Poly) -> int | None:
    return int(form.constant) if not form.degree and form.is_integral else None


def literal(term: Term) -> int | None:
    """The value of a term that is an integer whatever its letters are."""
    return constant(poly(term))


def known_value(term: Term, search: Search) -> int | None:
    """The value of a literal, or of a term that the equations in play fix."""
    value = literal(term)
    return constant(search.reduced(term)) if value is None else value


def computed(statement: Term) -> Fact:
    """A statement about numerals that the kernel can evaluate."""
    return fact(statement, "by decide +kernel")


def difference(equation: App) -> Poly:
    return poly(equation.args[0]) - poly(equation.args[1])


def integer_equations(search: Search) -> list[App]:
    return [atom for atom in search.asserted("eq") if atom.args[0].type is INT and difference(atom)]


def divisors_in_play(search: Search) -> list[Term]:
    """Everything that is said to divide something, or not to."""
    found = [as_multiple(atom).modulus for atom in search.atoms(*DIVISIBILITY)]
    found += [atom.args[1] for atom in search.atoms("mod")]
    return list({key(divisor): divisor for divisor in found if literal(divisor) != 1}.values())


def factors(term: Term) -> list[Term]:
    """The factors of a product, as it is written."""
    match term:
        case App("mul", (left, right)):
            return factors(left) + factors(right)
        case App("pow", (base, Num(exponent))) if exponent:
            return factors(base)
    return [term]
