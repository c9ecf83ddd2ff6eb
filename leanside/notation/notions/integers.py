"""Parity, divisibility, counting, and the integers and rationals among the reals."""

from collections.abc import Iterator

from leanside.notation.notions.notion import (
    ConditionKind,
    Level,
    Notion,
    SideCondition,
    bound,
    build,
)
from leanside.proof.terms import INT, PROP, REAL, Term, exists, for_all, implies, integer, prop

_PROPERTY = ((INT, PROP),)
_OPERATION = ((INT, INT, INT),)


def _divides(a: Term, b: Term) -> Term:
    k = bound("k", INT, a, b)
    return exists([k], prop("eq", b, build("mul", a, k)))


def _odd(n: Term) -> Term:
    k = bound("k", INT, n)
    return exists([k], prop("eq", n, build("add", build("mul", integer(2), k), integer(1))))


def _prime(p: Term) -> Term:
    d = bound("d", INT, p)
    divisor = [prop("le", integer(1), d), prop("divides", d, p)]
    trivial = prop("or", prop("eq", d, integer(1)), prop("eq", d, p))
    return prop("and", prop("le", integer(2), p), for_all([d], implies(divisor, trivial)))


def _is_integer(x: Term) -> Term:
    k = bound("k", INT, x)
    return exists([k], prop("eq", x, build("cast", k)))


def _rational(x: Term) -> Term:
    p, q = bound("p", INT, x), bound("q", INT, x)
    ratio = build("div", build("cast", p), build("cast", q))
    return exists([p, q], prop("and", prop("ne", q, integer(0)), prop("eq", x, ratio)))


def _modulus(_: Term, modulus: Term) -> Iterator[SideCondition]:
    yield SideCondition(ConditionKind.DIVISOR, prop("ne", modulus, integer(0)))


def _natural(n: Term, *_: Term) -> Iterator[SideCondition]:
    yield SideCondition(ConditionKind.DOMAIN, prop("le", integer(0), n))


ENTRIES = (
    Notion(
        "even",
        _PROPERTY,
        "Even {0}",
        "{0} is even",
        negated="{0} is not even",
        definition=lambda n: _divides(integer(2), n),
    ),
    Notion("odd", _PROPERTY, "Odd {0}", "{0} is odd", negated="{0} is not odd", definition=_odd),
    Notion(
        "divides",
        ((INT, INT, PROP),),
        "{0} ∣ {1}",
        "{0} divides {1}",
        negated="{0} does not divide {1}",
        definition=_divides,
    ),
    Notion(
        "congruent",
        ((INT, INT, INT, PROP),),
        "Int.ModEq {2} {0} {1}",
        "{0} ≡ {1} (mod {2})",
        negated="{0} ≢ {1} (mod {2})",
        definition=lambda a, b, m: prop("divides", m, build("sub", a, b)),
    ),
    Notion(
        "mod",
        _OPERATION,
        "{0} % {1}",
        "({0:product} mod {1:product})",
        Level.ATOM,
        conditions=_modulus,
    ),
    Notion(
        "quotient",
        _OPERATION,
        "{0} / {1}",
        "({0:product} div {1:product})",
        Level.ATOM,
        conditions=_modulus,
    ),
    Notion("gcd", _OPERATION, "Int.igcd {0} {1}", "gcd({0}, {1})", Level.ATOM),
    Notion("lcm", _OPERATION, "Int.ilcm {0} {1}", "lcm({0}, {1})", Level.ATOM),
    Notion(
        "prime",
        _PROPERTY,
        "Int.Prime {0}",
        "{0} is prime",
        negated="{0} is not prime",
        definition=_prime,
    ),
    Notion(
        "factorial",
        ((INT, INT),),
        "Int.factorial {0}",
        "{0:atom}!",
        Level.POWER,
        conditions=_natural,
    ),
    Notion(
        "choose", _OPERATION, "Int.choose {0} {1}", "C({0}, {1})", Level.ATOM, conditions=_natural
    ),
    Notion(
        "is_integer",
        ((REAL, PROP),),
        "IsInteger {0}",
        "{0} is an integer",
        negated="{0} is not an integer",
        definition=_is_integer,
    ),
    Notion(
        "rational",
        ((REAL, PROP),),
        "IsRational {0}",
        "{0} is rational",
        negated="{0} is irrational",
        definition=_rational,
    ),
)
