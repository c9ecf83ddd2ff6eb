"""Arithmetic, and sums, products and extrema over a range of integers."""

from collections.abc import Iterator
from fractions import Fraction

from leanside.notation.notions.notion import ConditionKind, Level, M, N, Notion, SideCondition
from leanside.proof.terms import INT, REAL, App, Arrow, Matrix, Num, Term, integer, prop

_ZERO = Num(Fraction(0), REAL)
_MATRIX = Matrix(M, N)
_UNARY = ((INT, INT), (REAL, REAL))
_BINARY = ((INT, INT, INT), (REAL, REAL, REAL))
_ADDITIVE = (*_BINARY, (_MATRIX, _MATRIX, _MATRIX))
_POWER = ((INT, INT, INT), (REAL, INT, REAL))
_RANGED = ((INT, INT, Arrow(INT, REAL), REAL),)


def _divisor(_: Term, divisor: Term) -> Iterator[SideCondition]:
    if isinstance(divisor, App) and divisor.op == "cast":
        divisor = divisor.args[0]
    yield SideCondition(ConditionKind.DIVISOR, prop("ne", divisor, Num(Fraction(0), divisor.type)))


def _radicand(radicand: Term) -> Iterator[SideCondition]:
    yield SideCondition(ConditionKind.ROOT, prop("le", _ZERO, radicand))


def _exponent(base: Term, exponent: Term) -> Iterator[SideCondition]:
    natural = prop("le", integer(0), exponent)
    if base.type == INT:
        yield SideCondition(ConditionKind.EXPONENT, natural)
    else:
        yield SideCondition(ConditionKind.EXPONENT, prop("or", natural, prop("ne", base, _ZERO)))


def _nonempty(low: Term, high: Term, _: Term) -> Iterator[SideCondition]:
    yield SideCondition(ConditionKind.NONEMPTY, prop("le", low, high))


ENTRIES = (
    Notion("add", _ADDITIVE, "{0} + {1}", "{0:sum} + {1:big}", Level.SUM),
    Notion("sub", _ADDITIVE, "{0} - {1}", "{0:sum} − {1:big}", Level.SUM),
    Notion("neg", (*_UNARY, (_MATRIX, _MATRIX)), "-{0}", "−{0:big}", Level.SUM),
    Notion("mul", _BINARY, "{0} * {1}", "{0:product}·{1:product}", Level.PRODUCT),
    Notion(
        "div",
        ((REAL, REAL, REAL),),
        "{0} / {1}",
        "{0:product}/{1:power}",
        Level.QUOTIENT,
        conditions=_divisor,
    ),
    Notion("cast", ((INT, REAL),), "({0} : Int) : ℝ", "{0:atom}", Level.ATOM),
    Notion("pow", _POWER, "{0} ^ ({natural} : Nat)", "{0:atom}{1:raised}", Level.POWER),
    Notion(
        "zpow",
        _POWER,
        ("Int.ipow {0} {1}", "Real.zpow {0} {1}"),
        "{0:atom}{1:raised}",
        Level.POWER,
        conditions=_exponent,
    ),
    Notion(
        "sqrt", ((REAL, REAL),), "Real.sqrt {0}", "√{0:radicand}", Level.POWER, conditions=_radicand
    ),
    Notion("abs", _UNARY, ("Int.abs {0}", "abs {0}"), "|{0}|", Level.ATOM),
    Notion("max", _BINARY, "max {0} {1}", "max({0}, {1})", Level.ATOM),
    Notion("min", _BINARY, "min {0} {1}", "min({0}, {1})", Level.ATOM),
    Notion("floor", ((REAL, INT),), "Real.floor {0}", "⌊{0}⌋", Level.ATOM),
    Notion("ceil", ((REAL, INT),), "Real.ceil {0}", "⌈{0}⌉", Level.ATOM),
    Notion(
        "sum",
        (*_RANGED, (INT, INT, Arrow(INT, _MATRIX), _MATRIX)),
        ("sum {0} {1} {2}", "Mat.sum {0} {1} {2}"),
        "∑({var}={0}..{1}) {body:big}",
        Level.BIG,
    ),
    Notion("prod", _RANGED, "prod {0} {1} {2}", "∏({var}={0}..{1}) {body:big}", Level.BIG),
    *(
        Notion(
            name,
            _RANGED,
            name + " {0} {1} {2}",
            name[:3] + "({var}={0}..{1}) {body:big}",
            Level.BIG,
            conditions=_nonempty,
        )
        for name in ("maximum", "minimum")
    ),
)
