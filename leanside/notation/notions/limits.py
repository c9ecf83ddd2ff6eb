"""Limits of real functions and sequences, by their ε definitions."""

from fractions import Fraction

from leanside.notation.notions.notion import Notion, bound, build
from leanside.proof.terms import INT, PROP, REAL, Arrow, Num, Term, Var, exists, for_all, prop

_FUNCTION = Arrow(REAL, REAL)


def _positive(x: Term) -> Term:
    return prop("lt", Num(Fraction(0), REAL), x)


def _distance(a: Term, b: Term) -> Term:
    return build("abs", build("sub", a, b))


def _stays_near(f: Term, x: Var, where: Term, value: Term, epsilon: Var) -> Term:
    close = prop("lt", _distance(build("apply", f, x), value), epsilon)
    return for_all([x], prop("implies", where, close))


def _tends_to(f: Term, a: Term, value: Term, *, punctured: bool) -> Term:
    epsilon, delta, x = (bound(name, REAL, f, a, value) for name in "εδx")
    near: Term = prop("lt", _distance(x, a), delta)
    if punctured:
        near = prop("and", _positive(_distance(x, a)), near)
    answer = exists([delta], prop("and", _positive(delta), _stays_near(f, x, near, value, epsilon)))
    return for_all([epsilon], prop("implies", _positive(epsilon), answer))


def _converges(sequence: Term, value: Term) -> Term:
    epsilon = bound("ε", REAL, sequence, value)
    start, n = (bound(name, INT, sequence, value) for name in "Nn")
    answer = exists([start], _stays_near(sequence, n, prop("le", start, n), value, epsilon))
    return for_all([epsilon], prop("implies", _positive(epsilon), answer))


ENTRIES = (
    Notion(
        "limit",
        ((_FUNCTION, REAL, REAL, PROP),),
        "HasLimit {0} {1} {2}",
        "{body} tends to {2} as {var} → {1}",
        definition=lambda f, a, value: _tends_to(f, a, value, punctured=True),
    ),
    Notion(
        "converges",
        ((Arrow(INT, REAL), REAL, PROP),),
        "Converges {0} {1}",
        "{body} tends to {1} as {var} → ∞",
        definition=_converges,
    ),
    Notion(
        "continuous_at",
        ((_FUNCTION, REAL, PROP),),
        "ContinuousAt {0} {1}",
        "{0} is continuous at {1}",
        negated="{0} is not continuous at {1}",
        definition=lambda f, a: _tends_to(f, a, build("apply", f, a), punctured=False),
    ),
)
