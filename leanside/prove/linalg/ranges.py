"""Changing the range of a sum, product or maximum: taking a term off either end."""

from leanside.proof.terms import App, Term
from leanside.prove.linalg.rewriting import Rewrite, because, omega
from leanside.prove.linalg.scope import Scope
from leanside.prove.linalg.shapes import ONE, ZERO, at, offset, real
from leanside.prove.polynomials import poly
from leanside.prove.shorthand import le, lt

_JOINS = {"sum": "add", "prod": "mul", "maximum": "max"}
_MAX_LISTED = 12


def without_last(term: App, *premises: Term) -> Rewrite:
    low, high, function = term.args
    before = offset(high, -1)
    result = real(_JOINS[term.op], real(term.op, low, before, function), at(function, high))
    return because(f"{term.op}_last'", result, before, omega(premises))


def without_first(term: App, *premises: Term) -> Rewrite:
    low, high, function = term.args
    after = offset(low, 1)
    result = real(_JOINS[term.op], at(function, low), real(term.op, after, high, function))
    return because(f"{term.op}_first", result, after, omega(premises))


def has_term_to_spare(term: App) -> Term:
    """The condition for taking a term off."""
    return (lt if term.op == "maximum" else le)(*term.args[:2])


def empty(term: App, *premises: Term) -> Rewrite:
    return because(f"{term.op}_empty", ONE if term.op == "prod" else ZERO, omega(premises))


def single(term: App, *premises: Term) -> Rewrite:
    """For a range whose ends are equal."""
    low, _, function = term.args
    return because(f"Rewrite.{term.op}_single", at(function, low), omega(premises))


def listed(term: App, scope: Scope) -> Rewrite | None:
    """One step of writing out a range with a small, known number of terms."""
    low, high, _ = term.args
    if scope.shows(lt(high, low)):
        return empty(term)
    span = poly(high) - poly(low)
    if span.degree or span.constant >= _MAX_LISTED or not scope.shows(le(low, high)):
        return None
    return without_last(term) if span else single(term)
