"""The values worth trying for one bound variable.

First come those that match a term that is present or solve an equation, then the variables in
scope, and last of all guesses.
"""

from collections.abc import Iterator
from functools import lru_cache
from math import isqrt
from typing import NamedTuple

from leanside.notation.notions import build
from leanside.proof.goals import Effort
from leanside.proof.terms import (
    INT,
    PROP,
    REAL,
    App,
    Lambda,
    Matrix,
    Term,
    Var,
    free_variables,
    integer,
    substitute,
    subterms,
)
from leanside.prove.index import literals
from leanside.prove.matching import Unknown
from leanside.prove.polynomials import RING_OPS, key, poly
from leanside.prove.shorthand import add, div, has_op, is_number, number, root, sub
from leanside.prove.theory import Search
from leanside.prove.witnesses import inhabitant

_FEW = 4


class Value(NamedTuple):
    term: Term
    effort: Effort


def candidates(op: str, predicate: Lambda, search: Search) -> Iterator[Value]:
    """For the variable of a given `∀` or a wanted `∃`, the likeliest first."""
    type_ = predicate.var.type
    if op == "forall" and _is_dimension(predicate):
        yield from (Value(size, Effort.IMMEDIATE) for size in _dimensions(search))
        return
    unknown, relations, patterns = _patterns(predicate)
    equations = [each for each in relations if each.op == "eq"]
    found = [
        *(value for each in equations for value in _solutions(each, unknown, op, search)),
        *_matched(patterns, unknown, search),
    ]
    if op == "forall":
        found += _matched(_quantified_parts(predicate), unknown, search)
    if op == "exists" or not found:
        found += _matched(relations, unknown, search)
    read_off = [value for value in found if value.type == type_ and _is_modest(value, search)]
    offered = [value for value in search.offered if value.type == type_]
    present = [each for each in search.terms(type_) if search.generation(each) <= 3]
    letters = [each for each in present if isinstance(each, Var)]
    few = len(letters) <= _FEW and not (patterns and is_number(predicate.var))
    blind = letters if not read_off or few else []
    yield from (Value(value, Effort.IMMEDIATE) for value in (*read_off, *offered, *blind))
    if op == "exists" and type_ is INT and _is_threshold(predicate):
        yield from (Value(add(letter, 1), Effort.IMMEDIATE) for letter in letters[::-1][:_FEW])
    last = not has_op(predicate.body, op) or search.effort > Effort.IMMEDIATE
    if last and not letters and not read_off and (some := inhabitant(type_, [])):
        yield Value(some, Effort.IMMEDIATE)
    if search.effort >= Effort.ROUTINE:
        solved = (v for each in relations for v in _derived(each, unknown, op, search))
        yield from (Value(value, Effort.ROUTINE) for value in (*solved, *letters, *present))
    if (
        search.effort >= Effort.INVENTIVE
        and is_number(predicate.var)
        and (op == "exists" or not patterns)
    ):
        yield from (
            Value(value, Effort.INVENTIVE) for value in _guesses(relations, unknown, letters)
        )


@lru_cache(maxsize=1 << 10)
def _patterns(predicate: Lambda) -> tuple[Unknown, list[App], list[App]]:
    """The comparisons of numbers in which the variable occurs, and the other terms to match."""
    parts = list(dict.fromkeys(subterms(predicate.body)))
    inner = frozenset(part.var for part in parts if isinstance(part, Lambda))
    unknown = Unknown(predicate.var, inner - {predicate.var})
    apps = [part for part in parts if isinstance(part, App) and unknown.occurs(part)]
    atoms = [atom for app in apps if app.type is PROP for atom, _ in literals(app)]
    statements = [a for a in dict.fromkeys(atoms) if isinstance(a, App) and unknown.occurs(a)]
    relations = [each for each in statements if has_op(each, "eq", "le", "lt")]
    patterns = [
        each for each in statements if not has_op(each, "eq", "le", "lt", "forall", "exists")
    ]
    patterns += [app for app in apps if app.type is not PROP and app.op not in RING_OPS]
    # With nothing but arithmetic to go by, a square or a quotient is the telltale.
    return unknown, relations, patterns or [app for app in apps if app.op in ("pow", "div")]


@lru_cache(maxsize=1 << 10)
def _is_dimension(predicate: Lambda) -> bool:
    """Whether it speaks of all sizes, for the sake of the matrices that come next."""
    inner = (part.var.type for part in subterms(predicate.body) if isinstance(part, Lambda))
    return any(isinstance(t, Matrix) and predicate.var in (t.rows, t.columns) for t in inner)


def _dimensions(search: Search) -> list[Term]:
    """The sizes of the matrices and vectors in the claim."""
    shapes = (part.type for part in subterms(search.claim) if isinstance(part.type, Matrix))
    sizes = (size for shape in shapes for size in (shape.rows, shape.columns))
    return [size for size in dict.fromkeys(sizes) if size != integer(1)]


def _is_modest(value: Term, search: Search) -> bool:
    """An instance at `Ax` brings in `AᵀAx`, and so on for ever. Long products must be written."""
    if sum(has_op(part, "matmul") for part in subterms(value)) < 2:
        return True
    return any(value in subterms(line) for line in (search.claim, *search.hypotheses))


def _is_threshold(predicate: Lambda) -> bool:
    """Whether it speaks of all numbers from some N on, where "above N" is "from N + 1"."""
    return any(has_op(atom, "forall") for atom, _ in literals(predicate.body))


def _quantified_parts(predicate: Lambda) -> list[App]:
    """In `∀ y, ∃ x, f(x) = y`, the `∃`, which may be just what is wanted for some `y`."""
    atoms = (atom for atom, _ in literals(predicate.body))
    return [atom for atom in atoms if isinstance(atom, App) and atom.op == "exists"]


def _matched(patterns: list[App], unknown: Unknown, search: Search) -> Iterator[Term]:
    for pattern in patterns:
        targets = search.atoms(pattern.op)
        if pattern.op == "eq":
            targets = sorted(targets, key=lambda each: set(each.args).isdisjoint(pattern.args))
        for target in targets:
            for value in unknown.matches(pattern, target):
                # Without a limit, `∀ k, f(k) ≤ f(k + 1)` would feed on its own instances.
                young = search.generation(target) <= (5 if isinstance(value, Var) else 2)
                if young and not _is_stray(value, pattern, target, unknown):
                    yield value


def _is_stray(value: Term, pattern: App, target: App, unknown: Unknown) -> bool:
    """A product from a loose match, such as n² for k from `k² + k` and `n² + n`, only does harm."""
    if not is_number(value) or poly(value).degree < 2 or not unknown.is_alone(pattern):
        return False
    loose = not has_op(pattern, "eq", "le", "lt")
    return loose and key(substitute(pattern, {unknown.var: value})) != key(target)


def _solutions(equation: App, unknown: Unknown, op: str, search: Search) -> Iterator[Term]:
    """What makes an equation true as it stands, or makes it one of those that are given."""
    left, right = equation.args
    for side, other in ((left, right), (right, left)):
        if side == unknown.var and unknown.is_alone(other) and not unknown.occurs(other):
            if search.once("defined", other):
                search.offer(other)
            yield other
    if not is_number(left) or not (linear := unknown.linear(sub(left, right))):
        return
    slope, rest = linear
    known = [
        poly(sub(*each.args))
        for each in search.asserted("eq")
        if each.args[0].type is left.type and search.generation(each) <= 2
    ]
    tops = [-rest, *(sign - rest for each in known for sign in (each, -each))]
    values = [value for top in tops if (value := unknown.quotient(top, slope)) is not None]
    # Over the reals every division is exact, so only the shortest answers mean anything.
    yield from sorted(values, key=lambda value: len(poly(value).terms))[
        : 3 if op == "exists" else 1
    ]


def _derived(relation: App, unknown: Unknown, op: str, search: Search) -> Iterator[Term]:
    """What solves an equation modulo those that are given, or meets a bound."""
    left, right = relation.args
    if op != "exists" or not is_number(left):
        return
    if not (linear := unknown.linear(sub(left, right))):
        yield from _roots(relation, unknown)
        return
    slope, rest = linear
    for ideal in search.case.ideals(left.type):
        for bottom in (ideal.reduce(slope), slope):
            if (value := unknown.quotient(-ideal.reduce(rest), bottom)) is not None:
                yield value
    if unknown.var.type is REAL and slope.degree:
        yield div((-rest).term(REAL), slope.term(REAL))


def _roots(relation: App, unknown: Unknown) -> Iterator[Term]:
    """For `x² = c`."""
    for side, other in (relation.args, relation.args[::-1]):
        if unknown.occurs(other) or not unknown.is_alone(other):
            continue
        if poly(side) == poly(unknown.var) ** 2:
            if side.type is REAL:
                yield root(other)
            elif not poly(other).degree:
                yield number(isqrt(abs(int(poly(other).constant))), INT)


def _guesses(relations: list[App], unknown: Unknown, letters: list[Var]) -> Iterator[Term]:
    """Values near a bound, and small numbers."""
    type_ = unknown.var.type
    edges = []
    for left, right in (each.args for each in relations if is_number(each.args[0])):
        if linear := unknown.linear(sub(left, right)):
            slope, rest = linear
            edge = unknown.quotient(-rest, slope)
            if edge is None and left.type is REAL and type_ is INT:
                edge = build("floor", div((-rest).term(REAL), slope.term(REAL)))
            edges += [edge] if edge else []
    if type_ is REAL:
        yield from (div(add(a, b), 2) for n, a in enumerate(edges) for b in edges[:n])
    for edge in sorted(edges, key=lambda each: not free_variables(each)):
        yield from (add(edge, 1), sub(edge, 1), edge)
    yield from (number(each, type_) for each in (0, 1, -1, 2, 3, 4, 5))
    if type_ is REAL:
        yield from (div(letter, each) for letter in letters[:2] for each in (2, 10))
