"""Find small values that meet constraints: solve what can be solved, and guess the rest.

    n = 2k + 1 ∧ 0 < k      n is eliminated, k is guessed: k = 1, n = 3

The search is seeded and counts its steps. It reports that there is no solution only when every
move that it made was forced.
"""

import math
import operator
from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import islice, pairwise
from random import Random
from typing import Literal, TypeAlias, TypeVar

from leanside.prove.refute import equations, polynomials, surds
from leanside.prove.refute.constraints import (
    Comparison,
    Junction,
    Quantified,
    Truth,
    conjunction,
    free_unknowns,
    join,
    negation,
    substitute,
)
from leanside.prove.refute.palettes import PALETTES, Palette
from leanside.prove.refute.polynomials import Scalar, Unknown, pending_in
from leanside.prove.refute.surds import NoValueError, Number, Surd

Solution: TypeAlias = dict[Unknown, Number]
Outcome: TypeAlias = Solution | Literal[False] | None  # False: there is none. None: cannot tell.
Oracle: TypeAlias = Callable[[Truth], Outcome]

Item = TypeVar("Item")

_BACKTRACKS = 40
_MOST_WORK = 6_000
_DECISION_WORK = 200
_GUESSES_PER_UNKNOWN = 3
# Their squares leave room for a rational last entry in a unit vector.
_UNIT_ENTRIES = (Fraction(3, 5), Fraction(4, 5), Fraction(-3, 5), 0)


class Solver:
    """One search. `oracle` is asked about quantified statements that the search leaves open."""

    def __init__(self, random: Random, palette: Palette, oracle: Oracle | None = None) -> None:
        self._random, self._palette, self._oracle = random, palette, oracle
        self._backtracks = _BACKTRACKS
        self.work = 0  # the monomials rewritten so far

    def solve(self, truth: Truth) -> Outcome:
        """Values under which `truth` holds. An unknown that is left out may have any value."""
        if truth is None or isinstance(truth, bool):
            return {} if truth else truth
        try:
            return self._solve(list(facts(truth)))
        except NoValueError:
            return None

    def _solve(self, parts: list[Truth]) -> Outcome:
        if None in parts or self.work > _MOST_WORK:
            return None
        simpler = [self._simplified(part) for part in parts]
        truth = conjunction(simpler)
        if any(map(operator.is_not, simpler, parts)):
            return self.solve(truth)
        zeros = sorted(
            (p.polynomial for p in parts if isinstance(p, Comparison) and p.relation == "="),
            key=lambda polynomial: len(polynomial.unknowns),
        )
        for polynomial in zeros:
            if solved := equations.isolate(polynomial):
                return self._assign(truth, *solved)
            if _has_no_integer_root(polynomial):
                return False
        for polynomial in zeros:
            if (forced := self._roots(polynomial)) is not None:
                return self._first(self._assign(truth, *root) for root in forced)
        for part in parts:
            if isinstance(part, Junction) and _worth_splitting(part):
                others = [other for other in parts if other is not part]
                cases = self._shuffled(part.parts)
                return self._first(self.solve(conjunction([case, *others])) for case in cases)
        unknowns = zeros[0].unknowns if zeros else min(map(free_unknowns, parts), key=len)
        return self._guess(parts, self._random.choice(list(unknowns)))

    def _simplified(self, part: Truth) -> Truth:
        if isinstance(part, Comparison) and part.relation == "=":
            simpler = equations.simplify_equation(part.polynomial)
            return part if simpler is None else simpler
        if isinstance(part, Quantified) and not free_unknowns(part):
            self.work += _DECISION_WORK
            return decide(part, self._oracle)
        return part

    def _roots(self, polynomial: polynomials.Polynomial) -> list[tuple[Unknown, Number]] | None:
        unknown, *others = polynomial.unknowns
        if others or (roots := polynomials.roots(polynomial, unknown)) is None:
            return None
        allowed = [r for r in roots if not unknown.integer or surds.whole(r) is not None]
        return [(unknown, root) for root in self._shuffled(allowed)]

    def _assign(self, truth: Truth, unknown: Unknown, value: Scalar) -> Outcome:
        self.work += _size(truth)
        solution = self.solve(substitute(truth, {unknown: value}))
        if not isinstance(solution, dict):
            return solution
        for other in polynomials.unknowns_in([value]):
            if other not in solution:
                solution[other] = self._palette.draw(self._random, integer=other.integer)
        solution[unknown] = polynomials.known(polynomials.substitute(value, solution))
        return solution

    def _first(self, outcomes: Iterable[Outcome]) -> Outcome:
        """The first solution, or False if every outcome is."""
        result: Outcome = False
        for outcome in outcomes:
            if isinstance(outcome, dict):
                return outcome
            self._backtracks -= 1
            if self._backtracks < 0:
                return None
            if outcome is None:
                result = None
        return result

    def _guess(self, parts: list[Truth], unknown: Unknown) -> Outcome:
        own = [p for p in parts if _is_plain(p) and free_unknowns(p).keys() == {unknown}]
        alone = conjunction(own)
        candidates = self._candidates(parts, own, unknown)
        allowed = (v for v in candidates if substitute(alone, {unknown: v}) is True)
        guesses = list(islice(allowed, _GUESSES_PER_UNKNOWN if len(own) < len(parts) else 1))
        if not guesses:
            # The candidates meet every interval between the roots of linear constraints.
            return False if all(map(_is_linear, _comparisons(own))) else None
        truth = conjunction(parts)
        outcome = self._first(self._assign(truth, unknown, guess) for guess in guesses)
        return None if outcome is False else outcome

    def _candidates(
        self, parts: list[Truth], own: list[Truth], unknown: Unknown
    ) -> Iterator[Number]:
        usual = self._palette.numbers(integer=unknown.integer)
        if not unknown.integer and any(_lies_on_sphere(part, unknown) for part in parts):
            usual = (*_UNIT_ENTRIES, 1, -1)
        yield from dict.fromkeys(self._shuffled(usual))
        turns = (
            t for c in _comparisons(own) for t in equations.turning_points(c.polynomial, unknown)
        )
        near = _around(sorted({near for t in turns for near in _rationals_near(t)}), unknown)
        yield from self._shuffled([value for value in near if value not in usual])
        yield from PALETTES[-1].numbers(integer=unknown.integer)

    def _shuffled(self, items: Sequence[Item]) -> list[Item]:
        return self._random.sample(items, len(items))


def facts(truth: Truth) -> Iterator[Truth]:
    """The conjuncts of `truth`, with the witnesses of existential ones as new unknowns."""
    match truth:
        case Junction(True, parts):
            for part in parts:
                yield from facts(part)
        case Quantified(False, _, body):
            yield from facts(body)
        case _:
            yield truth


def satisfy(truth: Truth, oracle: Oracle | None = None) -> Outcome:
    """A small solution, or False if it can be shown that there is none."""
    try:
        if squares := equations.as_squares(list(facts(truth))):
            truth = conjunction((squares.consequence, truth))
    except NoValueError:
        return None
    for palette in (PALETTES[0], PALETTES[-1]):
        if (outcome := Solver(Random(0), palette, oracle).solve(truth)) is not None:
            return outcome
    return oracle(truth) if oracle else None


def decide(truth: Truth, oracle: Oracle | None = None) -> bool | None:
    """Whether a statement with no free unknowns holds."""
    match truth:
        case Junction(every, parts):
            return decide(join(every, (decide(part, oracle) for part in parts)))
        case Quantified(every, _, body):
            outcome = satisfy(negation(body) if every else body, oracle)
            return None if outcome is None else (outcome is False) == every
    return truth if isinstance(truth, bool) else None


def _rationals_near(point: Number) -> list[int | Fraction]:
    if not isinstance(point, Surd):
        return [point]
    return [Fraction(surds.floor(point * 10) + step, 10) for step in (0, 1)]


def _around(points: Sequence[int | Fraction], unknown: Unknown) -> Sequence[Number]:
    """The points, and values on either side of each."""
    if unknown.integer:
        return sorted({math.floor(point) + step for point in points for step in (-1, 0, 1, 2)})
    between = (a + (b - a) * Fraction(k, 4) for a, b in pairwise(points) for k in (1, 2, 3))
    outside = [points[0] - 1, points[-1] + 1] if points else []
    return [surds.simplest(value) for value in (*points, *between, *outside)]


def _comparisons(truths: Iterable[Truth]) -> Iterator[Comparison]:
    for truth in truths:
        if isinstance(truth, Comparison):
            yield truth
        elif isinstance(truth, Junction):
            yield from _comparisons(truth.parts)


def _size(truth: Truth) -> int:
    match truth:
        case Comparison(polynomial):
            return 2 + len(polynomial.terms) + 5 * len(pending_in(polynomial))
        case Junction(_, parts):
            return sum(map(_size, parts))
        case Quantified(_, _, body):
            return _size(body)
    return 0


def _is_plain(truth: Truth) -> bool:
    if isinstance(truth, Junction):
        return all(map(_is_plain, truth.parts))
    return isinstance(truth, Comparison)


def _is_linear(comparison: Comparison) -> bool:
    polynomial = comparison.polynomial
    rational = not any(isinstance(c, Surd) for c in polynomial.terms.values())
    return rational and equations.degree(polynomial) == 1 and not pending_in(polynomial)


def _worth_splitting(cases: Junction) -> bool:
    """A guess can meet an inequality, but seldom an equation."""
    return not _is_plain(cases) or any(c.relation == "=" for c in _comparisons([cases]))


def _lies_on_sphere(truth: Truth, unknown: Unknown) -> bool:
    if not isinstance(truth, Comparison) or truth.relation != "=":
        return False
    terms = truth.polynomial.terms
    return (unknown, unknown) in terms and terms.get(()) in (1, -1)


def _has_no_integer_root(polynomial: polynomials.Polynomial) -> bool:
    """Whether a common factor of the coefficients misses the constant, as in 2x + 4y = 1."""
    if pending_in(polynomial) or not all(unknown.integer for unknown in polynomial.unknowns):
        return False
    factors = [surds.whole(c) for monomial, c in polynomial.terms.items() if monomial]
    constant = surds.whole(polynomial.terms.get((), 0))
    if constant is None or None in factors:
        return False
    return constant % math.gcd(*filter(None, factors)) != 0
