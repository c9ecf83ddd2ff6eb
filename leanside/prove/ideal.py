"""Polynomials modulo equations, with the multiples of the equations that were subtracted.

Modulo `n − 2k − 1`, the normal form of `n²` is `4k² + 4k + 1`, and the multiplier is `n + 2k + 1`.
Equations that can be solved for an atom are substituted; the rest are completed by a bounded run
of Buchberger's algorithm.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from leanside.prove.polynomials import (
    ONE,
    ZERO,
    Coefficient,
    Monomial,
    Poly,
    TooLargeError,
    graded,
    over,
    times,
)

_MAX_STEPS = 5000
_MAX_PAIRS = 30
_MAX_DEGREE = 6
_MAX_TERMS = 40

Multipliers = dict[int, Poly]  # by the position of the equation


@dataclass(frozen=True, slots=True)
class Consequence:
    """A polynomial that is zero, as a combination of the equations."""

    zero: Poly
    multipliers: Multipliers

    def scaled(self, factor: Poly) -> Consequence:
        return Consequence(self.zero * factor, _combined({}, self.multipliers, factor))

    def minus(self, other: Consequence) -> Consequence:
        multipliers = _combined(self.multipliers, other.multipliers, -ONE)
        return Consequence(self.zero - other.zero, multipliers)


def _combined(first: Multipliers, second: Multipliers, factor: Poly) -> Multipliers:
    return first | {n: first.get(n, ZERO) + each * factor for n, each in second.items()}


class Ideal:
    """Earlier equations are preferred. If `integral`, substitution brings in no fractions."""

    def __init__(self, equations: Sequence[Poly], *, integral: bool) -> None:
        self.equations = equations
        self.consequences: list[Consequence] = []
        self._rules: dict[Monomial, Consequence] = {}  # each has its head with coefficient 1
        self._normal: dict[Monomial, Poly] = {}
        self._multipliers: dict[Monomial, Multipliers] = {}
        self.steps, self._limit = 0, _MAX_STEPS
        rows = [Consequence(each, {n: ONE}) for n, each in enumerate(equations)]
        for _ in range(2):
            rows = [row for row in rows if not self._eliminate(row, integral)]
        # The rules found so far hold, even if there is no time to find the rest.
        with suppress(TooLargeError):
            self._complete(rows)
        self._limit = self.steps + _MAX_STEPS

    def reduce(self, form: Poly) -> Poly:
        if not self._rules:
            return form
        terms: dict[Monomial, Coefficient] = {}
        for monomial, c in form.terms.items():
            for each, d in self.normal(monomial).terms.items():
                terms[each] = terms.get(each, 0) + c * d
        return Poly(terms)

    def multipliers(self, form: Poly) -> Multipliers:
        """What to multiply each equation by, so that the sum is `form − reduce(form)`."""
        total: Multipliers = {}
        for monomial, c in form.terms.items():
            explained = self._explain(monomial)
            self._spend(sum(len(each.terms) for each in explained.values()) // 4)
            total = _combined(total, explained, ONE * c)
        return total

    def normal(self, monomial: Monomial) -> Poly:
        if monomial not in self._normal:
            step = self._step(monomial)
            self._normal[monomial] = self.reduce(step[2]) if step else Poly({monomial: 1})
        return self._normal[monomial]

    def _spend(self, steps: int) -> None:
        self.steps += steps
        if self.steps > self._limit:
            raise TooLargeError

    def _explain(self, monomial: Monomial) -> Multipliers:
        if monomial not in self._multipliers:
            found: Multipliers = {}
            if step := self._step(monomial):
                row, factor, rest = step
                found = _combined(self.multipliers(rest), row.multipliers, factor)
            self._multipliers[monomial] = found
        return self._multipliers[monomial]

    def _step(self, monomial: Monomial) -> tuple[Consequence, Poly, Poly] | None:
        """A rule, the factor that makes its head `monomial`, and what that is rewritten to."""
        for head, row in self._rules.items():
            if head[0] in monomial and (quotient := over(monomial, head)) is not None:
                self._spend(len(row.zero.terms))
                factor = Poly({quotient: 1})
                return row, factor, Poly({monomial: 1}) - row.zero * factor
        return None

    def _reduced(self, row: Consequence, rest: Poly) -> Consequence:
        return row.minus(Consequence(row.zero - rest, self.multipliers(row.zero)))

    def _adopt(self, head: Monomial, row: Consequence) -> None:
        self.consequences.append(row)
        if head:
            self._rules[head] = row.scaled(ONE / row.zero.terms[head])
            self._normal, self._multipliers = {}, {}

    def _eliminate(self, row: Consequence, integral: bool) -> bool:
        """Use the row to remove an atom, if it is linear in one."""
        rest = self.reduce(row.zero)
        uses = Counter(atom for monomial in rest.terms for atom in monomial)
        for head, c in rest.terms.items():
            if len(head) == 1 and uses[head[0]] == 1 and (abs(c) == 1 or not integral):
                self._adopt(head, self._reduced(row, rest))
                return True
        return not rest

    def _complete(self, rows: list[Consequence]) -> None:
        heads: list[Monomial] = []
        pairs: list[tuple[Monomial, Monomial, Monomial]] = []
        for _ in range(len(rows) + _MAX_PAIRS):
            if not rows and not pairs:
                return
            row = rows.pop(0) if rows else self._difference(*pairs.pop(0))
            if not (rest := self.reduce(row.zero)) or len(rest.terms) > _MAX_TERMS:
                continue
            self._adopt(head := rest.leading, self._reduced(row, rest))
            for other in heads if head else ():
                common = tuple(sorted((Counter(head) | Counter(other)).elements()))
                highest = max(_MAX_DEGREE, len(head) + 1, len(other) + 1)
                if len(common) < min(len(times(head, other)), highest + 1):
                    pairs.append((common, head, other))
            heads += [head] if head else []
            pairs.sort(key=lambda pair: graded(pair[0]))

    def _difference(self, common: Monomial, *heads: Monomial) -> Consequence:
        first, second = (self._rules[h].scaled(Poly({over(common, h) or (): 1})) for h in heads)
        return first.minus(second)
