"""Finding the value of one bound variable from a term that is present.

    matches(f(k + 1), f(n), k)  gives  n − 1

Matching only proposes. An instance is true whatever the value, so a loose match costs only time.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from leanside.proof.terms import INT, App, Lambda, Term, Var, free_variables, instantiate
from leanside.prove.polynomials import Poly, key, over, poly, uncast
from leanside.prove.shorthand import cast, is_number


@dataclass(frozen=True, slots=True)
class Unknown:
    """The variable sought. `others` are bound further in, and match anything."""

    var: Var
    others: frozenset[Var]

    def occurs(self, term: Term) -> bool:
        return self.var in free_variables(term)

    def is_alone(self, term: Term) -> bool:
        return self.others.isdisjoint(free_variables(term))

    @lru_cache(maxsize=1 << 12)  # noqa: B019  # unknowns are small values
    def matches(self, pattern: Term, target: Term) -> tuple[Term, ...]:
        return tuple(dict.fromkeys(self._matches(pattern, target)))

    def _matches(self, pattern: Term, target: Term) -> Iterator[Term]:
        if not self.occurs(pattern) or pattern.type != target.type:
            return
        if pattern == self.var:
            yield target
        elif is_number(pattern) and (linear := self.linear(pattern)):
            slope, rest = linear
            if (value := self.quotient(poly(target) - rest, slope)) is not None:
                yield value
        elif isinstance(pattern, Lambda) and isinstance(target, Lambda):
            inner = Var("#match", pattern.var.type, len(free_variables(pattern)))
            values = self.matches(instantiate(pattern, inner), instantiate(target, inner))
            yield from (value for value in values if inner not in free_variables(value))
        elif isinstance(pattern, App) and isinstance(target, App) and pattern.op == target.op:
            yield from self._arguments(pattern.args, target.args)
            if pattern.op in ("add", "mul", "eq"):
                yield from self._arguments(pattern.args, target.args[::-1])
        elif isinstance(pattern, App) and pattern.op == "cast":
            whole = uncast(poly(target))
            if whole is not None and whole.is_integral:
                yield from self.matches(pattern.args[0], whole.term(INT))

    def _arguments(self, patterns: tuple[Term, ...], targets: tuple[Term, ...]) -> Iterator[Term]:
        pairs = list(zip(patterns, targets, strict=True))
        for pattern, target in pairs:
            fixed = self.is_alone(pattern) and not self.occurs(pattern)
            # Numbers and compound terms may be equal by the hypotheses; two letters seldom are.
            letters = isinstance(pattern, Var) and isinstance(target, Var) and not is_number(target)
            if fixed and letters and key(pattern) != key(target):
                return
        for pattern, target in pairs:
            yield from self.matches(pattern, target)

    @lru_cache(maxsize=1 << 12)  # noqa: B019
    def linear(self, number: Term) -> tuple[Poly, Poly] | None:
        """Slope and rest, if the number is linear in the variable and has no other unknown."""
        if not self.is_alone(number) or not is_number(self.var):
            return None
        if number.type is INT and self.var.type is not INT:
            return None
        own = poly(self.var if self.var.type is number.type else cast(self.var)).leading
        terms = poly(number).terms
        slope = Poly({q: c for m, c in terms.items() if (q := over(m, own)) is not None})
        rest = Poly({m: c for m, c in terms.items() if own[0] not in m})
        hidden = any(self.occurs(atom.term) for atom in (*slope.atoms, *rest.atoms))
        return (slope, rest) if slope and not hidden else None

    def quotient(self, top: Poly, bottom: Poly) -> Term | None:
        """As a value for the variable, if the division is exact."""
        if not bottom:
            return None
        value: Poly | None
        value, remainder = top.divided(bottom)
        if remainder:
            return None
        if self.var.type is INT and any(atom.term.type is not INT for atom in value.atoms):
            value = uncast(value)
        if value is None or (self.var.type is INT and not value.is_integral):
            return None
        return value.term(self.var.type)
